//===- FloatFallback.cpp - Quantized operators in float -------------------===//

#include "Devices/FloatFallback.h"

#include "Conversion/TFLToTosa/Core/PatternContext.h"
#include "Devices/Operators.h"
#include "Dialect/TFL/IR/BuiltinInfo.h"
#include "Dialect/TFL/IR/CustomOps.h"
#include "Support/Constants.h"
#include "Support/DeadOps.h"

#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::devices {

using namespace tfl;

static bool isQuantizedTensor(Type type) {
  return isa<quant::UniformQuantizedType, quant::UniformQuantizedPerAxisType>(
      getElementTypeOrSelf(type));
}

static TensorType getFloatType(Type type) {
  return cast<TensorType>(type).clone(Float32Type::get(type.getContext()));
}

bool hasFloatForm(Operation *op) {
  if (auto quantize = dyn_cast<QuantizeOp>(op))
    return isQuantizedTensor(quantize.getInput().getType()) &&
           isQuantizedTensor(quantize.getType());
  if (auto custom = dyn_cast<CustomOp>(op);
      custom ? custom.getCustomCode() != kDetection
             : !isa<BuiltinOpInterface>(op))
    return false;
  // These work on the stored integers, or only hand a value on.
  if (isa<AssignVariableOp, BitcastOp, CastOp, DensifyOp, DequantizeOp,
          MatrixDiagOp, ReadVariableOp, ScatterNdOp>(op) ||
      llvm::any_of(op->getRegions(), [](Region &r) { return !r.empty(); }))
    return false;
  return llvm::any_of(op->getOperandTypes(), isQuantizedTensor) ||
         llvm::any_of(op->getResultTypes(), isQuantizedTensor);
}

Value FloatFallback::dequantize(Value value, Location loc) {
  Value &real = dequantized[value];
  if (real)
    return real;
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPointAfterValue(value);
  TensorType type = getFloatType(value.getType());
  if (!isVariable(value))
    return real = DequantizeOp::create(rewriter, loc, type, value);

  // An operator's state becomes float, and starts at zero as before.
  maybeUnused.insert(value.getDefiningOp());
  real = createConstant(rewriter, value.getLoc(), type,
                        DenseElementsAttr::get(type, 0.0f));
  real.getDefiningOp()->setDiscardableAttr(kIsVariableAttrName,
                                           rewriter.getUnitAttr());
  return real;
}

/// An int64 bias, and some others, have no scale of their own. Theirs is the
/// product of the input's and the filter's.
static Value scaleBias(RewriterBase &rewriter, const Layer &layer) {
  Location loc = layer.bias.getLoc();
  float inputScale =
      getSignedQuantizations(getElementTypeOrSelf(layer.input))[0].scale;
  auto filter = getSignedQuantizations(getElementTypeOrSelf(layer.filter));
  auto getScale = [&](int64_t i) {
    return double{inputScale} * filter[i % filter.size()].scale;
  };
  TensorType type = getFloatType(layer.bias.getType());
  // One value for all channels becomes one for each, as their scales differ.
  bool isShared =
      filter.size() > 1 && type.hasStaticShape() && type.getNumElements() == 1;
  if (ElementsAttr elements = getConstant(layer.bias);
      isFoldable(elements) && !isShared) {
    ConstantBytes bytes = *ConstantBytes::get(elements);
    return createConstant(
        rewriter, loc, type,
        makeFloatConstant(getFloatType(bytes.getType()), [&](int64_t i) {
          return getScale(i) * static_cast<double>(bytes.getInt(i));
        }));
  }
  auto channels = RankedTensorType::get(filter.size(), type.getElementType());
  Value real = CastOp::create(rewriter, loc, type, layer.bias);
  Value scales = createConstant(rewriter, loc, channels,
                                makeFloatConstant(channels, getScale));
  if (isShared) {
    SmallVector<int64_t> shape(std::max<int64_t>(type.getRank(), 1), 1);
    shape.back() = channels.getNumElements();
    type = channels.clone(shape);
  }
  return MulOp::create(rewriter, loc, TypeRange(type), {real, scales});
}

void FloatFallback::moveToFloat(Operation *op) {
  rewriter.setInsertionPoint(op);
  Location loc = op->getLoc();
  std::optional<Layer> layer = Layer::get(op);
  SmallVector<Value> operands(op->getOperands());
  for (Value &operand : operands) {
    if (isQuantizedTensor(operand.getType())) {
      operand = dequantize(operand, loc);
    } else if (layer && operand == layer->bias &&
               getElementTypeOrSelf(operand).isInteger()) {
      if (getConstant(operand))
        maybeUnused.insert(operand.getDefiningOp());
      operand = scaleBias(rewriter, *layer);
    }
  }

  SmallVector<Value> results = operands;
  if (!isa<QuantizeOp>(op)) {
    OperationState state(loc, op->getName());
    state.addOperands(operands);
    for (Type type : op->getResultTypes())
      state.addTypes(isQuantizedTensor(type) ? getFloatType(type) : type);
    // The attributes that are types describe integer arithmetic.
    for (NamedAttribute attribute : op->getAttrDictionary())
      if (!isa<TypeAttr>(attribute.getValue()))
        state.attributes.push_back(attribute);
    for (unsigned i = 0; i < op->getNumRegions(); ++i)
      state.addRegion();
    results = rewriter.create(state)->getResults();
  }
  for (auto [result, old] : llvm::zip_equal(results, op->getResults())) {
    dequantized.erase(old);
    if (Type type = old.getType(); isQuantizedTensor(type))
      result =
          QuantizeOp::create(rewriter, loc, type, result, TypeAttr::get(type));
  }
  rewriter.replaceOp(op, results);
}

void FloatFallback::replace(DequantizeOp op, Value value) {
  Value input = op.getInput();
  folded[input] = value;
  dequantized.erase(input);
  maybeUnused.insert(input.getDefiningOp());
  rewriter.replaceOp(op, value);
}

LogicalResult FloatFallback::foldConstant(DequantizeOp op) {
  Value input = op.getInput();
  Type element = getElementTypeOrSelf(input);
  ElementsAttr elements = getConstant(input);
  if (!isFoldable(elements) || !isa<FloatType>(op.getType().getElementType()) ||
      !isa<RankedTensorType>(input.getType()) ||
      (!isQuantizedTensor(element) && !isa<FloatType>(element)))
    return failure();
  if (Value known = folded.lookup(input);
      known && known.getType() == op.getType()) {
    replace(op, known);
    return success();
  }

  ConstantBytes bytes = *ConstantBytes::get(elements);
  auto channels = getSignedQuantizations(element);
  int64_t inner =
      channels.size() == 1
          ? 1
          : getProduct(getShape(input).drop_front(getChannelAxis(input) + 1));
  // The zero points are those of signed values.
  int64_t half = isUnsignedElement(element)
                     ? -llvm::minIntN(bytes.getType().getElementTypeBitWidth())
                     : 0;
  auto getReal = [&](int64_t i) {
    if (isa<FloatType>(element))
      return bytes.getFloat(i);
    int64_t stored = bytes.getInt(i);
    if (half != 0)
      stored = (stored & (2 * half - 1)) - half;
    const Quantization &q = channels[i / inner % channels.size()];
    return double{q.scale} * static_cast<double>(stored - q.zeroPoint);
  };
  rewriter.setInsertionPointAfterValue(input);
  ShapedType type = bytes.getType().clone(op.getType().getElementType());
  replace(op, createConstant(rewriter, input.getLoc(), op.getType(),
                             makeFloatConstant(type, getReal)));
  return success();
}

namespace {
struct Interval {
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
};
} // namespace

/// The real numbers that a type with one scale can hold.
static Interval getQuantizedRange(Type element) {
  Quantization q = getSignedQuantizations(element).front();
  return {q.scale * (static_cast<double>(q.min) - q.zeroPoint),
          q.scale * (static_cast<double>(q.max) - q.zeroPoint)};
}

/// The bounds that `op` puts on its result, whatever its operands are.
static Interval getOwnBounds(Operation *op) {
  auto attribute = op->getAttrOfType<StringAttr>("fused_activation_function");
  bool isFused =
      attribute &&
      (Layer::get(op) ||
       isa<AddOp, AveragePool2DOp, DivOp, MaxPool2DOp, MulOp, SubOp>(op));
  StringRef activation = isFused ? attribute.getValue() : "";
  if (isa<Relu6Op>(op) || activation == "RELU6")
    return {0, 6};
  if (isa<Relu1Op, TanhOp>(op) || activation == "RELU_N1_TO_1")
    return {-1, 1};
  if (isa<LogisticOp, Relu0To1Op, SoftmaxOp>(op))
    return {0, 1};
  Interval bounds;
  if (isa<ReluOp>(op) || activation == "RELU")
    bounds.min = 0;
  if (isa<DequantizeOp>(op))
    if (Type element = getElementTypeOrSelf(op->getOperand(0));
        isa<quant::UniformQuantizedType>(element))
      return getQuantizedRange(element);
  if (isa<MaximumOp, MinimumOp>(op))
    if (auto limit = dyn_cast_if_present<SplatElementsAttr>(
            getConstant(op->getOperand(1))))
      (isa<MaximumOp>(op) ? bounds.min : bounds.max) =
          limit.getSplatValue<APFloat>().convertToDouble();
  return bounds;
}

/// Bounds of the float `value`, from the last few ops that lead to it.
static Interval findBounds(Value value, int depth = 8) {
  Operation *op = value.getDefiningOp();
  if (!op)
    return {};
  Interval own = getOwnBounds(op);
  auto isFloat = [](Type type) {
    return isa<FloatType>(getElementTypeOrSelf(type));
  };
  bool copiesInput = onlyMovesData(op) &&
                     !isa<PadOp, PadV2Op, SpaceToBatchNdOp>(op) &&
                     isFloat(op->getOperand(0).getType()) &&
                     llvm::count_if(op->getOperandTypes(), isFloat) == 1;
  bool staysWithinInput =
      copiesInput ||
      isa<AveragePool2DOp, MaxPool2DOp, MeanOp, ReduceMaxOp, ReduceMinOp,
          Relu6Op, ReluOp, ResizeBilinearOp>(op) ||
      (isa<MaximumOp, MinimumOp>(op) &&
       (std::isfinite(own.min) || std::isfinite(own.max)));
  if (!staysWithinInput || depth == 0)
    return own;
  Interval input = findBounds(op->getOperand(0), depth - 1);
  return {std::clamp(input.min, own.min, own.max),
          std::clamp(input.max, own.min, own.max)};
}

/// Limits `x` to the range of the quantized `element`. What is within half a
/// step of a bound was rounded to it, and needs no clamp.
static Value clampToRange(RewriterBase &rewriter, Location loc, Value x,
                          quant::UniformQuantizedType element) {
  Interval range = getQuantizedRange(element), known = findBounds(x);
  double slack = element.getScale() / 2;
  Type type = x.getType();
  bool raises = known.min < range.min - slack;
  bool lowers = known.max > range.max + slack;
  if (range.min == 0 && std::abs(range.max - 6) <= slack && (raises || lowers))
    return Relu6Op::create(rewriter, loc, type, x);
  auto getBound = [&](double bound) {
    auto scalar = RankedTensorType::get({}, getElementTypeOrSelf(x));
    return createConstant(
        rewriter, loc, scalar,
        makeFloatConstant(scalar, [&](int64_t) { return bound; }));
  };
  if (raises && range.min == 0)
    x = ReluOp::create(rewriter, loc, type, x);
  else if (raises)
    x = MaximumOp::create(rewriter, loc, type, x, getBound(range.min));
  if (lowers)
    x = MinimumOp::create(rewriter, loc, type, x, getBound(range.max));
  return x;
}

LogicalResult FloatFallback::cancelQuantize(DequantizeOp op) {
  auto quantize = op.getInput().getDefiningOp<QuantizeOp>();
  auto element = dyn_cast<quant::UniformQuantizedType>(
      getElementTypeOrSelf(op.getInput()));
  if (!quantize || !element || quantize.getInput().getType() != op.getType() ||
      !isa<FloatType>(op.getType().getElementType()))
    return failure();
  Value clamped = folded.lookup(quantize);
  if (!clamped) {
    rewriter.setInsertionPoint(quantize);
    clamped =
        clampToRange(rewriter, quantize.getLoc(), quantize.getInput(), element);
  }
  replace(op, clamped);
  return success();
}

void FloatFallback::eraseUnused() {
  for (Operation *op : maybeUnused.takeVector())
    if (op->use_empty())
      rewriter.eraseOp(op);
  dequantized.clear();
  folded.clear();
}

/// A quantize gives back the integers that a dequantize took.
static void cancelDequantize(RewriterBase &rewriter, QuantizeOp op) {
  auto source = op.getInput().getDefiningOp<DequantizeOp>();
  if (source && source.getInput().getType() == op.getType() &&
      source.getType().getElementType().isF32() &&
      getElementBytes(getStorageElement(op.getType().getElementType())) <= 2)
    rewriter.replaceOp(op, source.getInput());
}

void foldQuantization(Operation *root) {
  IRRewriter rewriter(root->getContext());
  FloatFallback fallback(rewriter);
  root->walk([&](DequantizeOp op) {
    if (failed(fallback.foldConstant(op)))
      (void)fallback.cancelQuantize(op);
  });
  fallback.eraseUnused();
  root->walk([&](QuantizeOp op) { cancelDequantize(rewriter, op); });
  eraseDeadOps(root, llvm::IsaPred<DequantizeOp, QConstOp, QuantizeOp>);
}

} // namespace mlir::tosa_opt::devices
