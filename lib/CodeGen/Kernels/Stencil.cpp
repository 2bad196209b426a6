//===- Stencil.cpp - Recognize convolutions and their like ----------------===//

#include "CodeGen/Kernels/Stencil.h"

#include "CodeGen/Kernels/Staging.h"
#include "CodeGen/Kernels/Step.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::codegen {

int64_t Axis::getInteriorBegin() const {
  return std::clamp<int64_t>(llvm::divideCeilSigned(begin - shift, stride), 0,
                             outputs);
}

int64_t Axis::getInteriorEnd() const {
  return std::clamp<int64_t>(
      llvm::divideCeilSigned(end - getInput(0, taps - 1), stride), 0, outputs);
}

static ArrayRef<int64_t> getShape(Value tensor) {
  return cast<ShapedType>(tensor.getType()).getShape();
}

static Axis getAxis(int64_t size, int64_t outputs, int64_t taps,
                    int64_t stride = 1, int64_t dilation = 1) {
  return {outputs, taps, stride, taps == 1 ? 1 : dilation, 0, size, 0, size};
}

/// Reads the shapes of an op on (N, H, W, C) whose second operand is (KH, KW,
/// ...), or the same with a depth. Fails on a step that is not positive.
static bool matchImage(linalg::LinalgOp op, Match &match) {
  ArrayRef<int64_t> in = getShape(match.input);
  ArrayRef<int64_t> window = getShape(op->getOperand(1));
  ArrayRef<int64_t> out = getShape(op->getResult(0));
  auto getStep = [&](StringRef name, unsigned i) -> int64_t {
    auto steps = op->getAttrOfType<DenseIntElementsAttr>(name);
    return steps ? steps.getValues<int64_t>()[i] : 1;
  };
  std::array axes = {&match.z, &match.y, &match.x};
  for (auto [i, axis] :
       llvm::enumerate(ArrayRef(axes).take_back(in.size() - 2))) {
    *axis = getAxis(in[i + 1], out[i + 1], window[i], getStep("strides", i),
                    getStep("dilations", i));
    if (axis->stride < 1 || axis->dilation < 1)
      return false;
  }
  match.batch = in[0] * match.z.outputs;
  match.channels = in.back();
  match.filters = ShapedType::getNumElements(out.drop_front(in.size() - 1));
  return true;
}

static bool matchMatmul(linalg::LinalgOp op, Match &match) {
  auto cast = op->getAttrOfType<linalg::TypeFnAttr>("cast");
  if (op.hasUserDefinedMaps() ||
      (cast && cast.getValue() != linalg::TypeFn::cast_signed))
    return false;
  ArrayRef<int64_t> in = getShape(match.input);
  int64_t rows = in[in.size() - 2];
  match.batch = in.size() == 3 ? in[0] : 1;
  match.hasBatchedWeights = match.batch > 1;
  match.x = getAxis(rows, rows, 1);
  match.channels = in.back();
  match.filters = getShape(match.weights).back();
  return true;
}

static bool matchDepthwise(linalg::LinalgOp op, Match &match) {
  if (!matchImage(op, match))
    return false;
  if (match.channels > 1) {
    match.kind = Stencil::Window;
    match.multiplier = match.filters / match.channels;
  }
  return true;
}

/// Matches a body that combines its two arguments, over neighbouring loops.
static bool matchReduction(linalg::LinalgOp op, Match &match) {
  Block &body = *op.getBlock();
  SmallVector<unsigned> loops;
  op.getReductionDims(loops);
  if (op->getNumOperands() != 2 || loops.empty() ||
      loops.back() - loops.front() + 1 != loops.size() ||
      body.getOperations().size() != 2)
    return false;
  Operation &combiner = body.front();
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  std::optional<vector::CombiningKind> kind =
      linalg::getCombinerOpKind(&combiner);
  if (!kind || !maps[0].isIdentity() ||
      maps[1] != maps[0].dropResults(
                     SmallVector<int64_t>(loops.begin(), loops.end())) ||
      !llvm::is_contained(combiner.getOperands(), body.getArgument(0)) ||
      !llvm::is_contained(combiner.getOperands(), body.getArgument(1)) ||
      body.back().getOperand(0) != combiner.getResult(0))
    return false;

  ArrayRef<int64_t> shape = getShape(match.input);
  int64_t outer = ShapedType::getNumElements(shape.take_front(loops.front()));
  int64_t inner =
      ShapedType::getNumElements(shape.drop_front(loops.back() + 1));
  int64_t depth =
      ShapedType::getNumElements(shape.slice(loops.front(), loops.size()));
  match.combiner = *kind;
  match.batch = outer;
  if (inner == 1) {
    match.kind = Stencil::Row;
    match.channels = depth;
  } else {
    match.kind = Stencil::Window;
    match.y = getAxis(depth, 1, depth);
    match.channels = match.filters = inner;
  }
  return true;
}

static bool matchPooling(linalg::LinalgOp op, Match &match) {
  std::optional<vector::CombiningKind> kind = linalg::getCombinerOpKind(
      op.getBlock()->getTerminator()->getOperand(0).getDefiningOp());
  if (!kind)
    return false;
  match.kind = Stencil::Window;
  match.combiner = *kind;
  return matchImage(op, match);
}

static bool matchShapes(linalg::LinalgOp op, Match &match) {
  using namespace linalg;
  if (isa<PoolingNhwcSumOp, PoolingNhwcMaxOp, PoolingNhwcMinOp>(op))
    return matchPooling(op, match);
  if (isa<ReduceOp, GenericOp>(op))
    return matchReduction(op, match);
  if (op.getNumDpsInputs() < 2)
    return false;
  match.weights = op->getOperand(1);
  if (isa<MatmulOp, QuantizedMatmulOp, BatchMatmulOp, QuantizedBatchMatmulOp>(
          op))
    return matchMatmul(op, match);
  if (isa<Conv2DNhwcHwcfOp, Conv2DNhwcHwcfQOp, Conv3DNdhwcDhwcfOp,
          Conv3DNdhwcDhwcfQOp>(op))
    return matchImage(op, match);
  return isa<DepthwiseConv2DNhwcHwcOp, DepthwiseConv2DNhwcHwcQOp,
             DepthwiseConv2DNhwcHwcmOp, DepthwiseConv2DNhwcHwcmQOp>(op) &&
         matchDepthwise(op, match);
}

/// Whether elements of `tensor` reach `accumulator` unchanged or sign-extended.
static bool canAccumulate(Value tensor, Type accumulator) {
  Type element = getElementTypeOrSelf(tensor);
  if (!isKernelTensor(tensor.getType()))
    return false;
  return element == accumulator ||
         (element.isInteger() && !element.isInteger(1) &&
          accumulator.isInteger() &&
          element.getIntOrFloatBitWidth() <
              accumulator.getIntOrFloatBitWidth());
}

static bool matchArithmetic(linalg::LinalgOp op, Match &match) {
  match.initial = getUniformConstant(op.getDpsInits()[0]);
  if (!match.initial || !canAccumulate(match.input, match.initial.getType()) ||
      (match.weights && !canAccumulate(match.weights, match.initial.getType())))
    return false;
  if (match.initial.getType().isInteger(1))
    return match.kind == Stencil::Row &&
           (match.combiner == vector::CombiningKind::AND ||
            match.combiner == vector::CombiningKind::OR);
  if (op.getNumDpsInputs() != 4)
    return true;
  // Zero points must fit their tensors' types, so that subtracting one needs
  // only one more bit.
  auto readZero = [&](unsigned i, int64_t &zero) {
    Type element = getElementTypeOrSelf(op->getOperand(i));
    std::optional<int64_t> value = getConstantIntValue(op->getOperand(i + 2));
    zero = value.value_or(0);
    return value && element.isInteger() &&
           llvm::isIntN(element.getIntOrFloatBitWidth(), zero);
  };
  return readZero(0, match.inputZero) && readZero(1, match.weightZero);
}

/// Whether an input of `value` leaves the accumulator as it is.
static bool isNeutral(Value value, const Match &match) {
  using Kind = vector::CombiningKind;
  if (!value)
    return false;
  if (match.combiner != Kind::ADD) {
    TypedAttr constant;
    return matchPattern(value, m_Constant(&constant)) &&
           constant == match.initial;
  }
  return matchPattern(value, m_AnyZeroFloat()) ||
         getConstantIntValue(value) == match.inputZero;
}

/// Reads past one pad or slice of the spatial axes, if the input is one.
static bool skipBorder(Match &match) {
  auto pad = match.input.getDefiningOp<tensor::PadOp>();
  auto slice = match.input.getDefiningOp<tensor::ExtractSliceOp>();
  if ((!pad && !slice) || match.input.getDefiningOp()->getNumOperands() != 1)
    return false;
  Value source = match.input.getDefiningOp()->getOperand(0);
  if (!isKernelTensor(source.getType()))
    return false;
  ArrayRef<int64_t> from = getShape(source), to = getShape(match.input);
  ArrayRef<int64_t> low = pad ? pad.getStaticLow() : slice.getStaticOffsets();
  if (from.size() != 4 || from[0] != to[0] || from[3] != to[3] || low[0] != 0 ||
      low[3] != 0 ||
      !(pad ? isNeutral(pad.getConstantPaddingValue(), match)
            : slice.hasUnitStride()))
    return false;
  for (auto [i, axis] : llvm::enumerate(std::array{&match.y, &match.x})) {
    int64_t move = pad ? -low[i + 1] : low[i + 1];
    axis->size = from[i + 1];
    axis->shift += move;
    axis->begin = std::max<int64_t>(axis->begin + move, 0);
    axis->end = std::min(axis->end + move, axis->size);
  }
  match.input = source;
  return true;
}

static bool canSkipPadding(const Match &match, const CPU &target) {
  // Each output near the left or right edge gets code of its own.
  constexpr int64_t kMaxEdgeTaps = 128;
  const Axis &x = match.x;
  // A dot product of vectors of bytes takes them as they are stored. The zero
  // point is corrected for afterwards.
  bool takesBytes = match.product == Product::Sixteens ||
                    (match.product == Product::Quads && !target.hasScalarDot);
  int64_t zero = match.inputZero + (target.triple.isX86() ? 128 : 0);
  if (takesBytes && zero != 0 && (x.isPadded() || match.y.isPadded()))
    return false;
  int64_t edges = x.getInteriorBegin() + x.outputs - x.getInteriorEnd();
  return !x.isPadded() || (edges * x.taps <= kMaxEdgeTaps &&
                           match.channels % match.getGroup() == 0);
}

/// Puts a placeholder in the place of the first of `ops`, and erases those that
/// are then unused.
static Stencil replaceOps(ImplicitLocOpBuilder &b, Match &match,
                          ArrayRef<Operation *> ops) {
  SmallVector<Value> operands = {match.input};
  if (match.weights)
    operands.push_back(match.weights);
  match.op = UnrealizedConversionCastOp::create(
      b, ops.front()->getResultTypes(), operands);
  ops.front()->replaceAllUsesWith(match.op);
  for (Operation *old : ops)
    if (old->use_empty())
      old->erase();
  return match;
}

std::optional<Stencil> matchStencil(Operation *op, const CPU &target) {
  auto linalgOp = dyn_cast<linalg::LinalgOp>(op);
  if (!linalgOp || op->getNumResults() != 1 ||
      linalgOp.getNumDpsInputs() == 0 || !linalgOp.hasPureTensorSemantics() ||
      linalgOp.hasDynamicShape() ||
      !isKernelTensor(op->getResult(0).getType()) ||
      !isKernelTensor(op->getOperand(0).getType()))
    return std::nullopt;
  Match match;
  match.input = op->getOperand(0);
  if (!matchShapes(linalgOp, match) || !matchArithmetic(linalgOp, match) ||
      match.getDepth() == 0)
    return std::nullopt;
  ImplicitLocOpBuilder b(op->getLoc(), op);
  stageWeights(b, match, target);

  SmallVector<Operation *> skipped = {op};
  bool isSoleReader = match.input.hasOneUse();
  if (isa<linalg::ConvolutionOpInterface>(op)) {
    for (Match next = match;
         skipBorder(next) && canSkipPadding(next, target);) {
      skipped.push_back(match.input.getDefiningOp());
      match = next;
      isSoleReader &= match.input.hasOneUse();
    }
  }

  match.partials = choosePartials(match, target);
  stageInput(b, match, target, isSoleReader);
  return replaceOps(b, match, skipped);
}

/// The step that makes `tensor`, for this use alone, by one `Op` on its inputs.
template <typename Op>
static std::optional<Step> getSoleStep(Value tensor) {
  std::optional<Step> step = getStep(tensor.getDefiningOp());
  auto op = step && step->body
                ? step->body->getTerminator()->getOperand(0).getDefiningOp<Op>()
                : nullptr;
  if (!op || !tensor.hasOneUse() ||
      !llvm::equal(op->getOperands(),
                   llvm::map_range(step->inputs,
                                   [](const Step::Input &input) {
                                     return input.argument;
                                   })) ||
      !step->inputs.front().isInOrder())
    return std::nullopt;
  return step;
}

std::optional<Stencil> matchSumOfBlocks(Operation *op, const CPU &target) {
  auto sum = dyn_cast<linalg::ReduceOp>(op);
  if (!sum || op->getNumResults() != 1 ||
      sum.getDimensions() != ArrayRef<int64_t>{0} ||
      !getElementTypeOrSelf(op->getResult(0)).isF32())
    return std::nullopt;
  auto scaling = getSoleStep<arith::MulFOp>(op->getOperand(0));
  auto widening = scaling
                      ? getSoleStep<arith::SIToFPOp>(scaling->inputs[0].value)
                      : std::nullopt;
  auto product =
      widening
          ? widening->inputs[0].value.getDefiningOp<linalg::BatchMatmulOp>()
          : nullptr;
  if (!product || product.hasDynamicShape() ||
      !isKernelTensor(product->getResult(0).getType()) ||
      getShape(product->getResult(0)) != getShape(op->getOperand(0)))
    return std::nullopt;
  Match total, match;
  total.input = op->getOperand(0);
  match.input = product->getOperand(0);
  if (!matchReduction(sum, total) || !matchArithmetic(sum, total) ||
      total.combiner != vector::CombiningKind::ADD ||
      !matchShapes(product, match) || !matchArithmetic(product, match) ||
      !matchPattern(match.initial, m_Zero()) ||
      !match.getAccumulatorType().isInteger(32))
    return std::nullopt;

  // The blocks must be the parts of each row of one matrix.
  int64_t blocks = match.batch, rows = match.x.outputs, length = match.channels;
  View input = findView(match.input);
  auto weights = ConstantTensor::match(match.weights);
  auto scales = ConstantTensor::match(scaling->inputs[1].value,
                                      scaling->inputs[1].access);
  auto strides =
      scales ? scales->stored.access.getStrides({blocks, rows, match.filters})
             : std::nullopt;
  if (!(input.access ==
        Access({blocks, rows, length}, {length, blocks * length, 1})) ||
      !weights ||
      !weights->stored.access.getStrides({blocks * length, match.filters}) ||
      !strides || (*strides)[1] != 0 || scales->zero || scales->scale)
    return std::nullopt;
  weights->scale = scales->stored;
  weights->scale->access = Access({blocks, length, match.filters}, *strides,
                                  scales->stored.access.getOffset());
  match.constant = weights;
  match.input = input.source;
  match.batch = 1;
  match.hasBatchedWeights = false;
  match.channels *= blocks;
  match.initial = total.initial;
  match.scalesSums = true;

  ImplicitLocOpBuilder b(op->getLoc(), op);
  stageWeights(b, match, target);
  stageInput(b, match, target, /*isSoleReader=*/false);
  // The moves of the input would keep its producer from staging it.
  SmallVector<Operation *> ops = {op, scaling->op, widening->op, product};
  for (Value x = product->getOperand(0); x != input.source;
       x = ops.back()->getOperand(0))
    ops.push_back(x.getDefiningOp());
  return replaceOps(b, match, ops);
}

} // namespace mlir::tosa_opt::codegen
