//===- PatternContext.cpp - What a pattern works with ---------------------===//

#include "Conversion/TFLToTosa/Core/PatternContext.h"

#include "Builder/Rescaling.h"
#include "Dialect/TFL/IR/ShapeQuery.h"
#include "Support/Constants.h"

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

unsigned getStoredWidth(Value original) {
  Type element = getElementType(original);
  if (auto quantized = dyn_cast<quant::QuantizedType>(element))
    return quantized.getStorageTypeIntegralWidth();
  return element.isIntOrFloat() ? element.getIntOrFloatBitWidth() : 0;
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
  return llvm::formatv("{0} {1}{2}",
                       isBlockwise(original) ? "blockwise" : "quantized",
                       quantized.isSigned() ? "i" : "u",
                       quantized.getStorageTypeIntegralWidth());
}

PatternContext::PatternContext(Operation *op, ArrayRef<Value> operands,
                               ConversionPatternRewriter &rewriter,
                               const TFLToTosaPatternOptions &options)
    : TosaBuilder(rewriter, op->getLoc(),
                  options.rounding == RescaleRounding::Double),
      rewriter(rewriter), kernels(options.kernels),
      roundsTwice(options.rounding == RescaleRounding::Double),
      approximates(options.approximate), weights(options.weights),
      hybrid(options.hybrid), version(options.version), op(op),
      operands(operands) {
  computesShapes = version == TosaVersion::V1_1Draft;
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
        (!isQuantized(first) || !isQuantized(other) || isBlockwise(first) ||
         isBlockwise(other) || isUnsigned(first) != isUnsigned(other) ||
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
  return create<tosa::IdentityOp>(shape, getStorageElement(result, version),
                                  get(original));
}

static Value saturateConstant(TosaBuilder &b, ElementsAttr elements) {
  ConstantBytes bytes = *ConstantBytes::get(elements);
  return b.constant(
      makeIntConstant(bytes.getType().clone(b.i32), [&](int64_t i) {
        return std::clamp<int64_t>(bytes.getInt(i), INT32_MIN, INT32_MAX);
      }));
}

Value PatternContext::getInteger(Value original) {
  return isWide(original) ? get(original) : getInt32(original);
}

Value PatternContext::getInt32(Value original) {
  if (isWide(original)) {
    ElementsAttr elements = findConstant(original);
    return elements ? saturateConstant(*this, elements)
                    : cast(clamp(get(original), INT32_MIN, INT32_MAX), i32);
  }
  if (isQuantized(original))
    return center(get(original), getQuantization(original).zeroPoint);
  if (!getElementType(original).isInteger())
    refuseType(original);
  else if (isUnsigned(original))
    return zeroExtend(get(original));
  return center(get(original), 0);
}

Value PatternContext::getSteps(Value original) {
  if (!isQuantized(original) || getStoredWidth(original) > 16)
    return getInt32(original);
  return rescaleByOne(*this, get(original), i32,
                      getQuantization(original).zeroPoint);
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

Value PatternContext::getBound(Value original) {
  ElementsAttr elements =
      getElementType(original).isSignlessInteger(64) && !isWide(original)
          ? findConstant(original)
          : nullptr;
  return elements ? saturateConstant(*this, elements) : getOrdered(original);
}

Value PatternContext::fromOrdered(Value x, Value result) {
  if (isUInt32(result))
    return binary<tosa::BitwiseXorOp>(x, INT32_MIN);
  return cast(x, getStorageElement(result, version));
}

bool PatternContext::staysNarrow(Value original) {
  // Vectors are small, and many patterns read them.
  ElementsAttr elements = getTosaConstant(getBytes(original));
  return weights == WeightForm::Stored && elements && !elements.isSplat() &&
         getRank(original) >= 2 &&
         (isQuantized(original) ? getStoredWidth(original) <= 16
                                : getElementType(original).isF16());
}

StoredWeights PatternContext::getWeights(Value original) {
  unsigned bits = getStoredWidth(original);
  if (!staysNarrow(original) || (bits != 2 && bits != 4))
    return {*this, get(original)};
  return {*this, get(original), bits,
          isUnsigned(original) ? (1 << (bits - 1)) - 128 : 0};
}

std::optional<Blocks> PatternContext::getBlocks(Value original,
                                                int32_t offset) {
  std::optional<Blocks> blocks = Blocks::get(*this, original, offset);
  if (blocks && staysNarrow(original))
    return Blocks{keepNarrow(*this, blocks->scales),
                  keepNarrow(*this, blocks->zeroPoints)};
  return blocks;
}

Value PatternContext::getFloat(Value original, Type element) {
  if (isComplex(original))
    refuseType(original);
  bool isLate = element == f32 && staysNarrow(original);
  if (!isQuantized(original)) {
    if (!isUnsigned(original))
      return isLate ? widenLate(*this, get(original))
                    : cast(get(original), element);
    Value x = getInt32(original);
    if (!getElementType(original).isInteger(32))
      return cast(cast(x, f32), element);
    // Each half is exact in f32, so only their sum rounds.
    Value high = cast(binary<tosa::LogicalRightShiftOp>(x, 16), f32);
    Value low = cast(bitwiseAnd(x, 0xFFFF), f32);
    return cast(add(mul(high, 0x1p16), low), element);
  }
  StoredWeights stored = getWeights(original);
  Value x = isLate ? widenLate(*this, stored.unpack()) : stored.unpack();
  if (std::optional<Blocks> blocks = getBlocks(original, stored.offset))
    return blocks->dequantize(*this, x, element);
  int64_t axis = getChannelAxis(original);
  auto quantizations = getQuantizations(original, axis);
  for (Quantization &q : quantizations)
    q.zeroPoint -= stored.offset;
  return dequantize(*this, x, quantizations, axis, element);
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
  if (!require(
          !isBlockwise(original),
          "it has no integer form for a tensor that is quantized in blocks"))
    return {};
  auto all = getSignedQuantizations(getElementType(original));
  require(llvm::all_of(all,
                       [&](Quantization q) { return q.isSameScaleAs(all[0]); }),
          "it needs one scale for a tensor that has one for each channel");
  return all.front();
}

SmallVector<Quantization, 1> PatternContext::getQuantizations(Value original,
                                                              int64_t axis) {
  if (getChannelAxis(original) == axis && !isBlockwise(original))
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

Value PatternContext::tabulateEach(Value input, Value result,
                                   function_ref<double(int32_t)> function) {
  Value x = get(input);
  if (!requireSameElements({input, result}))
    return x;
  Quantization from = getQuantization(input);
  Quantization to = getQuantization(result);
  if (getElementType(x) == i8)
    return lookUp(x, tabulateSteps(from, to, function));
  if (getElementType(x) != i16) {
    refuseType(input);
    return x;
  }
  // A run of equal entries at either end is stored once.
  SmallVector<int64_t> all;
  for (int32_t stored = INT16_MIN; stored <= INT16_MAX; ++stored)
    all.push_back(to.fromSteps(function(stored - from.zeroPoint)));
  ArrayRef<int64_t> entries = all;
  while (entries.size() > 1 && entries[0] == entries[1])
    entries.consume_front();
  while (entries.size() > 1 && entries.back() == entries.end()[-2])
    entries.consume_back();
  int64_t first = INT16_MIN + (entries.begin() - all.begin());
  int64_t count = entries.size();
  Value index = sub(cast(clamp(x, first, first + count - 1), i32), first);
  return take(ints(i16, count, entries), 0, index);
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
    RankedTensorType type = getStorageType(original, version);
    if (isWide(original) && getElementType(value) != i64) {
      refuseType(original);
      return failure();
    }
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
