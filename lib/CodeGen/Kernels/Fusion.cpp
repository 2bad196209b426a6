//===- Fusion.cpp - Which ops share a kernel ------------------------------===//

#include "CodeGen/Kernels/Fusion.h"

#include "CodeGen/Kernels/Step.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::codegen {

/// Limits that keep the time to compile a kernel, and to fuse a graph, bounded.
static constexpr size_t kMaxScalarOps = 400;
static constexpr unsigned kMaxUses = 16;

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
  // A sum of blocks goes first, since it takes in a product of matrices.
  for (auto match : {matchSumOfBlocks, matchStencil})
    for (Operation &op : llvm::make_early_inc_range(block))
      if (std::optional<Stencil> stencil = match(&op, target))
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
  if (layer.stencil && !layer.formula.fits(layer.stencil->getShape()))
    return Grower(*this, tensor, output, /*origin=*/0).run(tensor, isRoot);
  if (!layer.stencil || layer.stencil->kind != Stencil::Row)
    return layer;
  Value input = skipReshapes(layer.stencil->getInput());
  int64_t count = countElements(input);
  Access all = Access::inOrder(count);
  layer.source = Grower(*this, input, all, /*origin=*/0)
                     .run(input, /*isRoot=*/false)
                     .formula;
  if (!layer.source->fits({layer.stencil->batch, layer.stencil->channels}))
    layer.source =
        Formula::forward({Formula::Operand::Element, input, all}, count, all);
  return layer;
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
