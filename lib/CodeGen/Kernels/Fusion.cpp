//===- Fusion.cpp - Which ops share a kernel ------------------------------===//

#include "CodeGen/Kernels/Fusion.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::codegen {

/// Limits that keep the time to compile a kernel, and to fuse a graph, bounded.
static constexpr size_t kMaxScalarOps = 400;
static constexpr unsigned kMaxUses = 16;

namespace {
/// An op that computes each element of its result by itself.
struct Step {
  struct Input {
    /// A scalar, or a tensor that is not a reshape.
    Value value;
    Access access;
    /// Null for a slice, which has no body.
    BlockArgument argument;

    /// Whether each element is read once, in order.
    bool isInOrder() const {
      auto type = dyn_cast<ShapedType>(value.getType());
      return type && access.isInOrder(type.getNumElements());
    }
  };

  Operation *op;
  SmallVector<Input> inputs = {};
  Block *body = nullptr;

  /// The access whose offsets are the values of `linalg.index`.
  Access getAccess(linalg::IndexOp index) const {
    auto type = cast<ShapedType>(op->getResult(0).getType());
    SmallVector<int64_t> strides(type.getRank());
    strides[index.getDim()] = 1;
    return Access(type.getShape(), strides);
  }
};
} // namespace

static int64_t countElements(Value tensor) {
  return cast<ShapedType>(tensor.getType()).getNumElements();
}

static bool isVectorizable(Operation &op) {
  if (!llvm::all_of(op.getResultTypes(), isVectorElement))
    return false;
  if (auto extract = dyn_cast<tensor::ExtractOp>(op))
    return isKernelTensor(extract.getTensor().getType());
  return llvm::all_of(op.getOperandTypes(), isVectorElement) &&
         (isa<arith::ConstantOp, linalg::IndexOp, linalg::YieldOp>(op) ||
          (OpTrait::hasElementwiseMappableTraits(&op) &&
           op.getNumRegions() == 0 && isMemoryEffectFree(&op)));
}

/// How loops of `shape` visit `type` through `map`, if that is linear.
static std::optional<Access> getAccess(AffineMap map, ArrayRef<int64_t> shape,
                                       ShapedType type) {
  bool linear = map.getNumSymbols() == 0;
  for (AffineExpr result : map.getResults())
    result.walk([&](AffineExpr expr) {
      linear &= expr.isPureAffine() && (!isa<AffineBinaryOpExpr>(expr) ||
                                        expr.getKind() <= AffineExprKind::Mul);
    });
  if (!linear)
    return std::nullopt;
  SmallVector<int64_t> layout = computeStrides(type.getShape());
  SmallVector<int64_t> point(shape.size()), strides;
  int64_t offset = linearize(map.compose(point), layout);
  for (int64_t &coordinate : point) {
    coordinate = 1;
    strides.push_back(linearize(map.compose(point), layout) - offset);
    coordinate = 0;
  }
  return Access(shape, strides, offset);
}

static std::optional<Step> getSliceStep(tensor::ExtractSliceOp op) {
  if (op->getNumOperands() != 1 || !isKernelTensor(op.getSourceType()))
    return std::nullopt;
  Access access =
      Access::box(op.getSourceType().getShape(), op.getStaticOffsets(),
                  op.getStaticSizes(), op.getStaticStrides());
  return Step{op, {{skipReshapes(op.getSource()), access, nullptr}}};
}

static std::optional<Step> getStep(Operation *op) {
  if (!op || op->getNumResults() != 1 ||
      !isKernelTensor(op->getResult(0).getType()))
    return std::nullopt;
  if (auto slice = dyn_cast<tensor::ExtractSliceOp>(op))
    return getSliceStep(slice);
  auto generic = dyn_cast<linalg::LinalgOp>(op);
  if (!generic || !generic.hasPureTensorSemantics() ||
      generic.getNumReductionLoops() != 0 ||
      !generic.getIndexingMapsArray().back().isIdentity() ||
      !llvm::all_of(*generic.getBlock(), isVectorizable))
    return std::nullopt;

  Step step{op, {}, generic.getBlock()};
  auto shape = cast<ShapedType>(op->getResult(0).getType()).getShape();
  for (auto [operand, argument] : llvm::zip(
           generic.getOpOperandsMatchingBBargs(), step.body->getArguments())) {
    Value value = operand->get();
    std::optional<Access> access = Access();
    if (argument.use_empty())
      continue;
    if (isKernelTensor(value.getType()))
      access = getAccess(generic.getMatchingIndexingMap(operand), shape,
                         cast<ShapedType>(value.getType()));
    else if (!isVectorElement(value.getType()))
      return std::nullopt;
    if (!access)
      return std::nullopt;
    step.inputs.push_back({skipReshapes(value), *access, argument});
  }
  return step;
}

/// Collects the ops that read `tensor` or a reshape of it, once for each use.
/// Fails if there are too many.
static bool collectReaders(Value tensor, SmallVector<Operation *> &readers) {
  SmallVector<Value> views = {tensor};
  while (!views.empty()) {
    for (Operation *user : views.pop_back_val().getUsers()) {
      if (isa<tensor::CollapseShapeOp, tensor::ExpandShapeOp>(user))
        views.push_back(user->getResult(0));
      else
        readers.push_back(user);
      if (readers.size() + views.size() > kMaxUses)
        return false;
    }
  }
  return true;
}

/// Whether a few ops before `step` there is a tensor of narrower elements. It
/// is cheaper to store that one and recompute `step`.
static bool widens(Step step) {
  auto getWidth = [](Value value) {
    return getElementTypeOrSelf(value).getIntOrFloatBitWidth();
  };
  unsigned width = getWidth(step.op->getResult(0));
  for (int distance = 0; distance < 3; ++distance) {
    if (step.inputs.empty() || !step.inputs.front().isInOrder())
      return false;
    Value input = step.inputs.front().value;
    if (getWidth(input) < width)
      return true;
    std::optional<Step> producer = getStep(input.getDefiningOp());
    if (!producer)
      return false;
    step = *producer;
  }
  return false;
}

/// Builds one layer, from its last op back.
class Fusion::Grower {
public:
  /// Fuses the stencil numbered `origin` and the elementwise ops after it, but
  /// no other stencil.
  Grower(const Fusion &fusion, Value tensor, const Access &output,
         unsigned origin)
      : fusion(fusion), origin(origin), nest(countElements(tensor)),
        b(tensor.getLoc(), tensor.getContext()) {
    layer.formula.size = countElements(tensor);
    layer.formula.output = output;
    nest.refine(output);
    b.setInsertionPointToEnd(layer.formula.body.get());
  }

  /// With `isRoot`, the producer of `tensor` is fused even if other ops read it
  /// too.
  Layer run(Value tensor, bool isRoot);

private:
  void noteRead(Value tensor);
  void absorb(Operation *op, bool isRoot);
  Value getScalar(Value value);
  Value getElement(const Step::Input &input);
  Value inlineStep(const Step &step);

  const Fusion &fusion;
  unsigned origin;
  LoopNest nest;
  ImplicitLocOpBuilder b;
  Layer layer;
  /// Consumers come before their producers.
  SmallVector<Step> steps;
  size_t scalarOps = 0;
  DenseMap<Value, unsigned> reads;
  SmallVector<Operation *> ready;
  /// For tensors read in order, and for scalars, the value in the formula.
  DenseMap<Value, Value> elements;
};

void Fusion::Grower::noteRead(Value tensor) {
  Operation *op = tensor.getDefiningOp();
  SmallVector<Operation *> readers;
  if (op && op->getBlock() == &fusion.block &&
      collectReaders(tensor, readers) && ++reads[tensor] == readers.size())
    ready.push_back(op);
}

void Fusion::Grower::absorb(Operation *op, bool isRoot) {
  unsigned own = fusion.origins.lookup(op);
  if (auto found = fusion.stencils.find(op); found != fusion.stencils.end()) {
    if (own != origin)
      return;
    layer.stencil = &found->second;
    Value result = op->getResult(0);
    elements[result] =
        layer.formula.addOperand({Formula::Operand::Accumulator, {}, {}},
                                 getElementTypeOrSelf(result), op->getLoc());
    return;
  }

  std::optional<Step> step = getStep(op);
  if (!step)
    return;
  size_t size = step->body ? step->body->getOperations().size() : 1;
  if (!isRoot && (scalarOps + size > kMaxScalarOps ||
                  (own != 0 && own != origin && !widens(*step))))
    return;
  LoopNest refined = nest;
  for (const Step::Input &input : step->inputs)
    if (!refined.refine(input.access))
      return;
  if (step->body)
    for (auto index : step->body->getOps<linalg::IndexOp>())
      if (!refined.refine(step->getAccess(index)))
        return;
  nest = refined;
  scalarOps += size;
  steps.push_back(*step);
  for (const Step::Input &input : step->inputs)
    if (input.isInOrder())
      noteRead(input.value);
}

/// `value`, which comes from outside the fused ops.
Value Fusion::Grower::getScalar(Value value) {
  if (TypedAttr constant; matchPattern(value, m_Constant(&constant)))
    return arith::ConstantOp::create(b, constant);
  Value &scalar = elements[value];
  if (!scalar)
    scalar = layer.formula.addOperand({Formula::Operand::Scalar, value, {}},
                                      value.getType(), value.getLoc());
  return scalar;
}

Value Fusion::Grower::getElement(const Step::Input &input) {
  Value tensor = input.value;
  if (!isa<ShapedType>(tensor.getType()))
    return getScalar(tensor);
  if (input.isInOrder() && elements.contains(tensor))
    return elements[tensor];
  if (TypedAttr constant = getUniformConstant(tensor))
    return arith::ConstantOp::create(b, constant);
  Value element = layer.formula.addOperand(
      {Formula::Operand::Element, tensor, input.access},
      getElementTypeOrSelf(tensor), tensor.getLoc());
  if (input.isInOrder())
    elements[tensor] = element;
  return element;
}

Value Fusion::Grower::inlineStep(const Step &step) {
  if (!step.body)
    return getElement(step.inputs.front());
  IRMapping mapping;
  for (const Step::Input &input : step.inputs)
    mapping.map(input.argument, getElement(input));
  for (Operation &op : *step.body) {
    for (Value value : op.getOperands()) {
      if (mapping.contains(value))
        continue;
      mapping.map(value, isa<ShapedType>(value.getType())
                             ? layer.formula.addOperand(
                                   {Formula::Operand::Table, value, {}},
                                   value.getType(), value.getLoc())
                             : getScalar(value));
    }
    if (auto index = dyn_cast<linalg::IndexOp>(op))
      mapping.map(index.getResult(),
                  layer.formula.addOperand(
                      {Formula::Operand::Position, {}, step.getAccess(index)},
                      index.getType(), op.getLoc()));
    else if (!isa<linalg::YieldOp>(op))
      b.clone(op, mapping);
  }
  return mapping.lookup(step.body->getTerminator()->getOperand(0));
}

Layer Fusion::Grower::run(Value tensor, bool isRoot) {
  if (isRoot)
    absorb(tensor.getDefiningOp(), /*isRoot=*/true);
  else
    noteRead(tensor);
  while (!ready.empty())
    absorb(ready.pop_back_val(), /*isRoot=*/false);

  for (const Step &step : llvm::reverse(steps)) {
    Value element = inlineStep(step);
    elements[step.op->getResult(0)] = element;
  }
  linalg::YieldOp::create(
      b, getElement({tensor, Access::inOrder(layer.formula.size), nullptr}));
  simplify(layer.formula);
  return std::move(layer);
}

Fusion::Fusion(Block &block, const CPU &target) : block(block) {
  for (Operation &op : llvm::make_early_inc_range(block))
    if (std::optional<Stencil> stencil = matchStencil(&op, target))
      stencils[stencil->op] = *stencil;

  // An op that feeds anything but elementwise ops ends an epilogue.
  auto passesOn = [](Value tensor) {
    SmallVector<Operation *> readers;
    return collectReaders(tensor, readers) &&
           llvm::all_of(readers, [](Operation *reader) {
             auto generic = dyn_cast<linalg::LinalgOp>(reader);
             return generic && generic.getNumReductionLoops() == 0;
           });
  };
  unsigned count = 0;
  for (Operation &op : block) {
    unsigned origin = 0;
    if (stencils.contains(&op))
      origin = ++count;
    else if (std::optional<Step> step = getStep(&op))
      for (const Step::Input &input : step->inputs)
        if (unsigned own = origins.lookup(input.value.getDefiningOp());
            own > origin && input.isInOrder() && passesOn(input.value))
          origin = own;
    if (origin != 0)
      origins[&op] = origin;
  }
}

bool Fusion::canCompute(Operation *op) const {
  return stencils.contains(op) || getStep(op);
}

Layer Fusion::grow(Value tensor, const Access &output, bool isRoot) const {
  unsigned origin = origins.lookup(tensor.getDefiningOp());
  Layer layer = Grower(*this, tensor, output, origin).run(tensor, isRoot);
  if (!layer.stencil || layer.formula.fits(layer.stencil->getShape()))
    return layer;
  return Grower(*this, tensor, output, /*origin=*/0).run(tensor, isRoot);
}

Layer Fusion::compute(Operation *op) const {
  Value result = op->getResult(0);
  return grow(result, Access::inOrder(countElements(result)), /*isRoot=*/true);
}

Layer Fusion::copy(Value tensor, const Access &output) const {
  return grow(skipReshapes(tensor), output, /*isRoot=*/false);
}

void Fusion::forget(Operation *op) {
  stencils.erase(op);
  origins.erase(op);
}

} // namespace mlir::tosa_opt::codegen
