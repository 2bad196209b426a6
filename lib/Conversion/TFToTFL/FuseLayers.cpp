//===- FuseLayers.cpp - Fold arithmetic into layers -----------------------===//
//
// TensorFlow spells a layer as a convolution, a BiasAdd, a batch norm and an
// activation. By now these are tfl ops with folded constants, so one rewrite
// serves FusedBatchNorm and the separate Mul and Add that Keras emits.
//
//===----------------------------------------------------------------------===//

#include "Conversion/TFToTFL/FuseLayers.h"

#include "Conversion/TFToTFL/Rules/RuleContext.h"
#include "Support/Constants.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/ADT/TypeSwitch.h"

#include <cmath>

namespace mlir::tosa_opt::tf {

using namespace tfl;

static constexpr StringLiteral kActivation = "fused_activation_function";

static bool hasActivation(Operation *op) {
  auto activation = op->getAttrOfType<StringAttr>(kActivation);
  return activation && activation != "NONE";
}

static std::optional<Dims> getPermutation(TransposeOp op) {
  std::optional<Dims> order = ShapeQuery(op).getInts(op.getPerm());
  return order && isPermutationVector(*order) ? order : std::nullopt;
}

namespace {

/// A convolution or fully connected op, and the arithmetic absorbed so far:
/// its result is to be multiplied by `scale`, and `shift` added.
class Layer {
public:
  Layer(Operation *op, int64_t filterAxis, int64_t channels);
  void fuse();

private:
  OpOperand &getFilter() { return op->getOpOperand(1); }
  OpOperand &getBias() { return op->getOpOperands().back(); }
  /// Whether a tensor of this type varies only with the channel of `output`.
  bool isPerChannel(Type type) const;
  /// The value for each channel of a finite constant of such a type.
  std::optional<SmallVector<double>> getChannelValues(Value value) const;
  bool absorbArithmetic(Operation *user);
  bool absorb(Operation *user);
  ElementsAttr scaleFilter();

  Operation *op;
  int64_t filterAxis;
  int64_t channels;
  /// The result, or a transpose or reshape of it, and the dimensions of that
  /// which make up the channel.
  Value output;
  int64_t firstAxis, lastAxis;
  bool hasConstantBias = true;
  SmallVector<double> scale, shift;
};

} // namespace

Layer::Layer(Operation *op, int64_t filterAxis, int64_t channels)
    : op(op), filterAxis(filterAxis), channels(channels),
      output(op->getResult(0)), scale(channels, 1.0), shift(channels, 0.0) {
  firstAxis = lastAxis = cast<ShapedType>(output.getType()).getRank() - 1;
  if (!output.hasOneUse())
    return;
  Operation *user = *output.user_begin();
  if (auto transpose = dyn_cast<TransposeOp>(user)) {
    if (std::optional<Dims> order = getPermutation(transpose)) {
      firstAxis = lastAxis = llvm::find(*order, lastAxis) - order->begin();
      output = transpose;
    }
  } else if (auto reshape = dyn_cast<ReshapeOp>(user)) {
    Dims shape = getRankedShape(reshape.getType()).value_or(Dims());
    for (size_t n = 1; n <= shape.size() && output != reshape; ++n) {
      if (multiplySizes(ArrayRef(shape).take_back(n)) != channels)
        continue;
      firstAxis = shape.size() - n;
      lastAxis = shape.size() - 1;
      output = reshape;
    }
  }
}

bool Layer::isPerChannel(Type type) const {
  auto result = cast<ShapedType>(output.getType());
  std::optional<Dims> shape = getRankedShape(type);
  if (!shape || static_cast<int64_t>(shape->size()) > result.getRank() ||
      getElementTypeOrSelf(type) != result.getElementType())
    return false;
  shape->insert(shape->begin(), result.getRank() - shape->size(), 1);
  Dims expected(result.getRank(), 1);
  for (int64_t axis = firstAxis; axis <= lastAxis; ++axis)
    expected[axis] = result.getDimSize(axis);
  return multiplySizes(*shape) == 1 || *shape == expected;
}

std::optional<SmallVector<double>> Layer::getChannelValues(Value value) const {
  ElementsAttr elements = getConstant(value);
  if (!elements || !isPerChannel(elements.getType()))
    return std::nullopt;
  SmallVector<double> values = readFloats(elements);
  values.resize(channels, values.front());
  if (!llvm::all_of(values, [](double x) { return std::isfinite(x); }))
    return std::nullopt;
  return values;
}

bool Layer::absorbArithmetic(Operation *user) {
  bool isLeft = user->getOperand(0) == output;
  if (!hasConstantBias || (!isLeft && isa<SubOp, DivOp>(user)))
    return false;
  Value other = user->getOperand(isLeft);
  std::optional<SmallVector<double>> values = getChannelValues(other);
  if (!values) {
    // A bias that is not constant can be fused only if the layer has none yet.
    if (!isa<AddOp>(user) || output != op->getResult(0) ||
        user->getBlock() != op->getBlock() ||
        getRankedShape(other.getType()) != Dims{channels} ||
        !isPerChannel(other.getType()) || !areAll(shift, 0))
      return false;
    op->moveBefore(user);
    getBias().set(other);
    hasConstantBias = false;
    return true;
  }
  if (isa<MulOp, DivOp>(user) &&
      (!isFoldable(getConstant(getFilter().get())) ||
       (isa<DivOp>(user) && llvm::is_contained(*values, 0))))
    return false;
  for (auto [value, factor, term] : llvm::zip_equal(*values, scale, shift)) {
    if (isa<AddOp, SubOp>(user)) {
      term += isa<AddOp>(user) ? value : -value;
      continue;
    }
    double by = isa<MulOp>(user) ? value : 1 / value;
    factor *= by;
    term *= by;
  }
  return true;
}

bool Layer::absorb(Operation *user) {
  if (isa<AddOp, SubOp, MulOp, DivOp>(user))
    return !hasActivation(user) && absorbArithmetic(user);
  if (!isa<ReluOp, Relu6Op>(user))
    return false;
  op->setAttr(
      kActivation,
      StringAttr::get(op->getContext(), isa<ReluOp>(user) ? "RELU" : "RELU6"));
  return true;
}

ElementsAttr Layer::scaleFilter() {
  ConstantBytes weights = *ConstantBytes::get(getConstant(getFilter().get()));
  ShapedType type = weights.getType();
  int64_t run = multiplySizes(type.getShape().drop_front(filterAxis + 1));
  if (!type.getElementType().isF32())
    return makeFloatConstant(type, [&](int64_t i) {
      return weights.getFloat(i) * scale[i / run % channels];
    });
  // This loop runs over nearly every weight of a typical model, so it must be
  // fast.
  return makeConstant(type, [&](MutableArrayRef<char> bytes) {
    const char *from = weights.getBytes().data();
    for (char *to = bytes.begin(); to != bytes.end();) {
      for (double factor : scale) {
        for (char *end = to + run * sizeof(float); to != end;
             to += sizeof(float), from += sizeof(float)) {
          float weight;
          std::memcpy(&weight, from, sizeof(float));
          weight = static_cast<float>(weight * factor);
          std::memcpy(to, &weight, sizeof(float));
        }
      }
    }
  });
}

void Layer::fuse() {
  while (!hasActivation(op) && output.hasOneUse()) {
    Operation *user = *output.user_begin();
    if (!absorb(user))
      break;
    user->replaceAllUsesWith(ValueRange(output));
    user->erase();
  }
  OpBuilder builder(op);
  auto set = [&](OpOperand &operand, ElementsAttr value) {
    operand.set(
        createConstant(builder, op->getLoc(), value.getShapedType(), value));
  };
  if (!areAll(scale, 1))
    set(getFilter(), scaleFilter());
  if (!areAll(shift, 0))
    set(getBias(),
        makeFloatConstant(
            RankedTensorType::get(channels, getElementTypeOrSelf(output)),
            [&](int64_t i) { return shift[i]; }));
}

static void fuseLayer(Operation *op, int64_t filterAxis) {
  auto result = cast<ShapedType>(op->getResult(0).getType());
  std::optional<Dims> filter = getRankedShape(op->getOperand(1).getType());
  if (result.hasRank() && isa<FloatType>(result.getElementType()) && filter &&
      multiplySizes(*filter) > 0 &&
      (*filter)[filterAxis] <= kMaxGeneratedElements &&
      getElementTypeOrSelf(op->getOperand(1)) == result.getElementType() &&
      isa<NoneType>(op->getOperands().back().getType()))
    Layer(op, filterAxis, (*filter)[filterAxis]).fuse();
}

/// Between two NCHW layers, the transposes cancel.
static void cancelTransposes(TransposeOp op) {
  auto inner = op.getInput().getDefiningOp<TransposeOp>();
  std::optional<Dims> order = getPermutation(op);
  if (inner && order &&
      getPermutation(inner) == Dims(invertPermutationVector(*order)))
    op.replaceAllUsesWith(inner.getInput());
}

//===----------------------------------------------------------------------===//
// GELU
//===----------------------------------------------------------------------===//

static std::optional<double> getScalar(Value value) {
  ElementsAttr elements = getConstant(value);
  if (!elements || elements.getShapedType().getRank() != 0 ||
      !isa<FloatType>(elements.getElementType()))
    return std::nullopt;
  return readFloats(elements).front();
}

/// Finds `x` and `factor` such that `value` is their product.
static std::pair<Value, double> removeFactors(Value value) {
  double factor = 1;
  while (Operation *op = value.getDefiningOp()) {
    if (!isa<NegOp, MulOp, DivOp>(op) || hasActivation(op))
      break;
    bool isLeft = isa<MulOp>(op) && getScalar(op->getOperand(0));
    std::optional<double> by =
        isa<NegOp>(op) ? -1 : getScalar(op->getOperand(!isLeft));
    if (!by)
      break;
    factor *= isa<DivOp>(op) ? 1 / *by : *by;
    value = op->getOperand(isLeft);
  }
  return {value, factor};
}

/// The `x` of `1 + erf(x / sqrt(2))`, or of the equal `1 - erf(-x / sqrt(2))`.
static Value matchGate(Value value) {
  Operation *sum = value.getDefiningOp();
  if (!isa_and_present<AddOp, SubOp>(sum) || hasActivation(sum))
    return {};
  bool isSwapped = isa<AddOp>(sum) && getScalar(sum->getOperand(1));
  Operation *erf = sum->getOperand(!isSwapped).getDefiningOp();
  if (getScalar(sum->getOperand(isSwapped)) != 1.0 ||
      !isOperator(erf, {"Erf"}) || erf->getNumOperands() != 1)
    return {};
  auto [x, factor] = removeFactors(erf->getOperand(0));
  double expected = isa<AddOp>(sum) ? M_SQRT1_2 : -M_SQRT1_2;
  return std::abs(factor - expected) < 1e-7 ? x : Value();
}

/// LiteRT has GELU, x * (1 + erf(x / sqrt(2))) / 2, but not erf.
static void recognizeGelu(MulOp op) {
  auto [a, factorA] = removeFactors(op.getLhs());
  auto [b, factorB] = removeFactors(op.getRhs());
  Value x = matchGate(b) == a ? a : matchGate(a) == b ? b : Value();
  if (!x || factorA * factorB != 0.5 || hasActivation(op))
    return;
  OpBuilder builder(op);
  op.replaceAllUsesWith(
      GeluOp::create(builder, op.getLoc(), op.getType(), x).getOutput());
}

void fuseLayers(func::FuncOp function,
                function_ref<bool(Operation *)> isFromTF) {
  // Fusing erases later ops, so the walk only collects.
  SmallVector<std::pair<Operation *, int64_t>> layers;
  function.walk([&](Operation *op) {
    if (!isFromTF(op))
      return;
    if (isa<Conv2DOp, TransposeConvOp, FullyConnectedOp>(op))
      layers.emplace_back(op, 0);
    else if (isa<DepthwiseConv2DOp, Conv3DTransposeOp>(op))
      layers.emplace_back(op, 3);
    else if (isa<Conv3DOp>(op))
      layers.emplace_back(op, 4);
    else if (auto product = dyn_cast<MulOp>(op))
      recognizeGelu(product);
  });
  for (auto [op, filterAxis] : layers)
    fuseLayer(op, filterAxis);
  function.walk([&](TransposeOp op) {
    if (isFromTF(op))
      cancelTransposes(op);
  });
}

} // namespace mlir::tosa_opt::tf
