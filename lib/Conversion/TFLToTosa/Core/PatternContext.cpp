//===- PatternContext.cpp - What a pattern works with ---------------------===//

#include "Conversion/TFLToTosa/Core/PatternContext.h"

#include "Dialect/TFL/IR/ShapeQuery.h"
#include "Support/Constants.h"
#include "Support/WeightCasts.h"

#include "llvm/Support/FormatVariadic.h"

#include <cmath>

namespace mlir::tosa_opt {

static constexpr float kInfinity = std::numeric_limits<float>::infinity();

Shape getStorageShape(Value original) {
  Shape shape(getShape(original));
  if (isComplex(original))
    shape.push_back(2);
  return shape;
}

int64_t getChannelAxis(Value original) {
  auto perAxis =
      dyn_cast<quant::UniformQuantizedPerAxisType>(getElementType(original));
  // Some models give a vector the axis of the filter that it belongs to.
  return perAxis && getRank(original) > 1 ? perAxis.getQuantizedDimension() : 0;
}

/// The element type in few words, without scales.
static std::string describeElement(Value original) {
  auto quantized = dyn_cast<quant::QuantizedType>(getElementType(original));
  if (!quantized)
    return llvm::formatv("{0}", getElementType(original));
  return llvm::formatv("quantized {0}{1}", quantized.isSigned() ? "i" : "u",
                       quantized.getStorageTypeIntegralWidth());
}

PatternContext::PatternContext(Operation *op, ArrayRef<Value> operands,
                               ConversionPatternRewriter &rewriter,
                               const TFLToTosaPatternOptions &options)
    : TosaBuilder(rewriter, op->getLoc(),
                  options.rounding == RescaleRounding::Double),
      rewriter(rewriter), op(op), operands(operands) {
  for (OpOperand &operand : op->getOpOperands())
    positions[operand.get()] = operand.getOperandNumber();
}

Results PatternContext::refuse(const Twine &reason) {
  recordRefusal(reason);
  return {};
}

Results PatternContext::refuseType(Value original) {
  return refuse("it has no form for " + describeElement(original));
}

bool PatternContext::requireSameElements(ValueRange originals) {
  Value first = originals.front();
  for (Value other : originals.drop_front())
    if (getElementType(other) != getElementType(first) &&
        (!isQuantized(first) || !isQuantized(other) ||
         isUnsigned(first) != isUnsigned(other) ||
         getStorageElement(first) != getStorageElement(other)))
      return require(false, "it mixes " + describeElement(first) + " and " +
                                describeElement(other));
  return true;
}

bool PatternContext::requireStatic(Value original, const Twine &what) {
  return require(getTensorType(original).hasStaticShape(),
                 "the shape of its " + what + " is not static");
}

Value PatternContext::getBytes(Value original) {
  assert(positions.contains(original) && "not an operand of the op");
  require(!llvm::is_contained(getShape(original), 0),
          "TOSA has no tensor without elements");
  return operands[positions.lookup(original)];
}

Value PatternContext::get(Value original) {
  Value bytes = getBytes(original);
  return isQuantized(original) && isUnsigned(original) ? toSigned(bytes)
                                                       : bytes;
}

Value PatternContext::getLike(Value original, Value result) {
  if (requireSameElements({original, result}))
    return get(original);
  // The op is refused, but the pattern still runs to its end. So give it a
  // value of the rank and type that it expects.
  Shape shape(getShape(original));
  if (isComplex(result))
    shape.push_back(2);
  return create<tosa::IdentityOp>(shape, getStorageElement(result),
                                  get(original));
}

Value PatternContext::getInt32(Value original) {
  if (isQuantized(original))
    return center(get(original), getQuantization(original).zeroPoint);
  if (!getElementType(original).isInteger())
    refuseType(original);
  else if (isUnsigned(original))
    return zeroExtend(get(original));
  return center(get(original), 0);
}

static bool isUInt32(Value original) {
  return getElementType(original).isUnsignedInteger(32);
}

Value PatternContext::getOrdered(Value original) {
  if (isUInt32(original))
    return binary<tosa::BitwiseXorOp>(get(original), INT32_MIN);
  if (isPlainInteger(original) && isUnsigned(original))
    return getInt32(original);
  return get(original);
}

Value PatternContext::fromOrdered(Value x, Value result) {
  if (isUInt32(result))
    return binary<tosa::BitwiseXorOp>(x, INT32_MIN);
  return cast(x, getStorageElement(result));
}

/// The real numbers for `x`, quantized per tensor or along `axis`.
static Value dequantize(TosaBuilder &b, Value x,
                        ArrayRef<Quantization> quantizations, int64_t axis,
                        Type element) {
  ArrayRef<int64_t> shape = getShape(x);
  int64_t count = quantizations.size();
  if (ElementsAttr elements = getTosaConstant(x)) {
    int64_t inner = getProduct(shape.drop_front(count == 1 ? 0 : axis + 1));
    if (getElementType(x) == b.i8 && element == b.f32)
      return b.constant(dequantizeBytes(
          elements,
          llvm::map_to_vector(quantizations,
                              [](Quantization q) { return q.scale; }),
          llvm::map_to_vector(quantizations,
                              [](Quantization q) { return q.zeroPoint; }),
          inner));
    ConstantBytes bytes = *ConstantBytes::get(elements);
    return b.constant(
        makeFloatConstant(bytes.getType().clone(element), [&](int64_t i) {
          const Quantization &q = quantizations[i / inner % count];
          return double{q.scale} * (bytes.getInt(i) - q.zeroPoint);
        }));
  }

  Shape channels(shape.size(), 1);
  if (count > 1)
    channels[axis] = count;
  SmallVector<double> scales, zeroPoints;
  for (const Quantization &q : quantizations) {
    scales.push_back(q.scale);
    zeroPoints.push_back(q.zeroPoint);
  }
  x = b.cast(getElementType(x) == b.i48 ? b.center(x, 0) : x, b.f32);
  if (llvm::count(zeroPoints, 0) != count)
    x = b.sub(x, b.floats(b.f32, channels, zeroPoints));
  return b.cast(b.mul(x, b.floats(b.f32, channels, scales)), element);
}

Value PatternContext::getFloat(Value original, Type element) {
  if (isComplex(original))
    refuseType(original);
  if (!isQuantized(original)) {
    if (!isUnsigned(original))
      return cast(get(original), element);
    Value x = getInt32(original);
    if (!getElementType(original).isInteger(32))
      return cast(cast(x, f32), element);
    // Each half is exact in f32, so only their sum rounds.
    Value high = cast(binary<tosa::LogicalRightShiftOp>(x, 16), f32);
    Value low = cast(bitwiseAnd(x, 0xFFFF), f32);
    return cast(add(mul(high, 0x1p16), low), element);
  }
  int64_t axis = getChannelAxis(original);
  return dequantize(*this, get(original), getQuantizations(original, axis),
                    axis, element);
}

ElementsAttr PatternContext::findConstant(Value original) {
  if (ElementsAttr elements = tfl::getConstant(original))
    return isFoldable(elements) ? elements : ElementsAttr();
  return getTosaConstant(operands[positions.lookup(original)]);
}

std::optional<Shape> PatternContext::findInts(Value original) {
  if (getProduct(getShape(original)) == 0)
    return Shape();
  return tfl::ShapeQuery(op).getInts(original);
}

std::optional<Shape> PatternContext::getInts(Value original, StringRef what) {
  std::optional<Shape> values = findInts(original);
  require(values.has_value(),
          "its " + what + " must be a constant of integers");
  return values;
}

Quantization PatternContext::getQuantization(Value original) {
  auto all = getSignedQuantizations(getElementType(original));
  require(llvm::all_of(all,
                       [&](Quantization q) { return q.isSameScaleAs(all[0]); }),
          "it needs one scale for a tensor that has one for each channel");
  return all.front();
}

SmallVector<Quantization, 1> PatternContext::getQuantizations(Value original,
                                                              int64_t axis) {
  if (getChannelAxis(original) == axis)
    return getSignedQuantizations(getElementType(original));
  return {getQuantization(original)};
}

Value PatternContext::rescaleTo(Value result, Value x,
                                ArrayRef<Multiplier> multipliers,
                                int32_t inputZeroPoint) {
  if (!isQuantized(result) || getStorageElement(result) == i48) {
    refuseType(result);
    return x;
  }
  return rescale(x, getStorageElement(result), multipliers, inputZeroPoint,
                 getQuantization(result).zeroPoint);
}

Value PatternContext::tabulate(Value input, Value result,
                               RealFunction function) {
  Value x = get(input);
  if (!requireSameElements({input, result}))
    return x;
  Quantization from = getQuantization(input);
  Quantization to = getQuantization(result);
  if (getElementType(x) == i8)
    return lookUp(x, tabulate8(from, to, function));
  if (getElementType(x) == i16)
    return cast(interpolate(x, tabulate16(from, to, function)), i16);
  refuseType(input);
  return x;
}

Value PatternContext::clampReal(Value x, float min, float max, Value result) {
  if (isPlainInteger(result) && isUnsigned(result))
    return max == kInfinity ? x : select(less(x, 0), max, minimum(x, max));
  if (!isQuantized(result))
    return clamp(x, min, max);
  Quantization q = getQuantization(result);
  return clamp(x, q.quantize(min), q.quantize(max));
}

Value PatternContext::activate(Value x, tfl::Activation activation,
                               Value result) {
  switch (activation) {
  case tfl::Activation::NONE:
    return clampReal(x, -kInfinity, kInfinity, result);
  case tfl::Activation::RELU:
    return clampReal(x, 0, kInfinity, result);
  case tfl::Activation::RELU_N1_TO_1:
    return clampReal(x, -1, 1, result);
  case tfl::Activation::RELU6:
    return clampReal(x, 0, 6, result);
  case tfl::Activation::TANH:
  case tfl::Activation::SIGN_BIT:
    break;
  }
  // LiteRT skips these without a word, except in its recurrent operators.
  recordRefusal("LiteRT does not apply the fused activation " +
                stringifyEnum(activation) + "; use a separate operator");
  return x;
}

LogicalResult PatternContext::finish(const Results &results) {
  if (!getRefusal().empty())
    return failure();
  SmallVector<Value> replacements;
  for (auto [original, result] : llvm::zip_equal(op->getResults(), results)) {
    Value value = result;
    RankedTensorType type = getStorageType(original);
    if (getElementType(value) != type.getElementType() ||
        failed(verifyCompatibleShape(value.getType(), type))) {
      recordRefusal(llvm::formatv("its operands give {0}, not its result type",
                                  value.getType()));
      return failure();
    }
    if (isQuantized(original) && isUnsigned(original) && !results.areBytes)
      value = toUnsigned(value);
    if (value.getType() != type)
      value = tosa::IdentityOp::create(builder, loc, type, value);
    replacements.push_back(value);
  }
  rewriter.replaceOp(op, replacements);
  return success();
}

} // namespace mlir::tosa_opt
