//===- Casts.cpp - Between types and quantizations ------------------------===//

#include "Conversion/TFLToTosa/Patterns/Families.h"
#include "Dialect/TFL/Transforms/Uses.h"
#include "Quant/FakeQuant.h"

#include <cmath>

namespace mlir::tosa_opt {

/// Rounds toward zero, and saturates at the limits of `result`.
static Value truncateToInteger(PatternContext &c, Value x, Value result) {
  unsigned width = getStoredWidth(result);
  x = c.truncate(x);
  if (c.isWide(result))
    return c.cast(x, c.i64);
  if (!isUnsigned(result))
    return c.clamp(c.cast(x, width <= 16 ? getStorageElement(result) : c.i32),
                   llvm::minIntN(std::min(width, 32u)),
                   llvm::maxIntN(std::min(width, 32u)));
  if (width != 32)
    return c.clamp(c.cast(x, c.i32), 0, llvm::maxUIntN(std::min(width, 32u)));
  // LiteRT 1.2 lets a negative number wrap. TFLite Micro casts from f32 only.
  bool saturates =
      c.kernels == KernelSet::LiteRT24 ||
      (c.kernels == KernelSet::TFLiteMicro && getElementType(x) == c.f32);
  x = c.cast(x, c.f32);
  if (saturates)
    x = c.maximum(x, 0);
  Value wrapped = c.minimum(c.sub(x, 0x1p32), -1);
  return c.cast(c.select(c.less(x, 0x1p31), x, wrapped), c.i32);
}

/// C's conversions. A quantized value counts as its stored integer.
static Results convertCast(tfl::CastOp op, PatternContext &c) {
  Value input = op.getInput();
  Value x = c.getBytes(input);
  Type element = getStorageElement(op, c.version);
  for (auto [one, other] : {std::pair<Value, Value>(input, op), {op, input}})
    if (c.isWide(one) && isUnsigned(one) &&
        (isFloat(other) || isComplex(other)))
      return c.refuseType(one);
  if (isComplex(input) && isComplex(op))
    return c.cast(x, element);
  if (isComplex(input))
    x = c.reshape(c.sliceAxis(x, getRank(input), 0, 1), getShape(input));

  if (isFloat(x) && element.isInteger() && element != c.i1) {
    x = truncateToInteger(c, x, op);
  } else if (getElementType(input).isUnsignedInteger(32) && c.isWide(op)) {
    x = c.bitwiseAnd(c.cast(x, c.i64), int64_t{UINT32_MAX});
  } else if (getElementType(input).isUnsignedInteger(32) &&
             tfl::mayOutgrowInt32(op)) {
    // This is x, by way of a product that overflows if x needs all 32 bits.
    Value half = c.binary<tosa::LogicalRightShiftOp>(x, 1);
    x = c.add(c.mul(half, 2), c.bitwiseAnd(x, 1));
  } else if (isPlainInteger(input) && isa<FloatType>(element)) {
    x = c.getFloat(input, element);
  } else if (isUnsigned(input) && element != getElementType(x)) {
    x = c.zeroExtend(x);
  }
  x = c.cast(x, element);

  if (isComplex(op)) {
    Shape shape(getShape(x));
    shape.push_back(1);
    x = c.padAxis(c.reshape(x, shape), getRank(input), 0, 1, 0);
  }
  return Results::fromBytes(x);
}

/// The leading `bits` significant bits of `x`.
static double keepBits(double x, int bits) {
  int exponent;
  double fraction = std::frexp(x, &exponent);
  return std::ldexp(std::trunc(std::ldexp(fraction, bits)), exponent - bits);
}

/// round(x / scale) as an f32 division gives it, for x >= 0 and a result of up
/// to `width` bits. TOSA has no division, and a product with the reciprocal can
/// fall on the other side of a tie. So the product only names the nearest tie
/// t, and the exact x - t * scale decides.
static Value roundQuotient(PatternContext &c, Value x, ArrayRef<double> scales,
                           ArrayRef<int64_t> channels, int width) {
  auto perChannel = [&](function_ref<double(double)> function) {
    return c.floats(c.f32, channels, llvm::map_to_vector(scales, function));
  };
  Value estimate = c.mul(x, perChannel([](double s) { return 1 / s; }));
  if (llvm::all_of(scales, [](double s) { return keepBits(s, 1) == s; }))
    return c.roundHalfUp(estimate);

  Value below = c.floor(estimate);
  Value tie = c.add(below, 0.5);
  // Each piece of the scale is so short that its product with a tie is exact.
  int pieceBits = 24 - (std::min(width, 16) + 1);
  Value residue = x;
  for (int done = 0; done < 24; done += pieceBits)
    residue = c.sub(residue, c.mul(tie, perChannel([&](double s) {
                                     return keepBits(s, done + pieceBits) -
                                            keepBits(s, done);
                                   })));
  // A quotient within half a spacing of the tie is rounded onto it.
  Value spacing = c.sub(tie, c.mul(tie, 1 - 0x1p-24));
  Value reach = c.mul(spacing, perChannel([](double s) { return -s / 2; }));
  Value reachesTie = c.greaterEqual(residue, reach);
  return c.select(reachesTie, c.add(below, 1), below);
}

static Value quantizeFloats(PatternContext &c, Value x, Value result) {
  int64_t axis = getChannelAxis(result);
  auto quantizations = c.getQuantizations(result, axis);
  Shape channels(getRank(x), 1);
  if (quantizations.size() > 1)
    channels[axis] = quantizations.size();
  SmallVector<double> scales, zeroPoints;
  for (const Quantization &q : quantizations) {
    c.require(std::isnormal(q.scale), "a scale is too small to divide by");
    scales.push_back(q.scale);
    zeroPoints.push_back(q.zeroPoint);
  }

  Type element = getStorageElement(result);
  Value steps = roundQuotient(c, c.abs(x), scales, channels,
                              element.getIntOrFloatBitWidth());
  Value isNegative = c.less(x, 0);
  steps = c.select(isNegative, c.negate(steps), steps);
  if (llvm::any_of(zeroPoints, [](double z) { return z != 0; }))
    steps = c.add(steps, c.floats(c.f32, channels, zeroPoints));
  return c.clamp(c.cast(steps, element), quantizations[0].min,
                 quantizations[0].max);
}

static Results convertQuantize(tfl::QuantizeOp op, PatternContext &c) {
  Value input = op.getInput();
  if (!isQuantized(op))
    return c.refuse("its result is not quantized");
  if (isBool(input) || isPlainInteger(input))
    return c.refuseType(input);
  if (isFloat(input))
    return quantizeFloats(c, c.getFloat(input, c.f32), op);

  Quantization from = c.getQuantization(input);
  Quantization to = c.getQuantization(op);
  Value x = c.get(input);
  if (!from.isSameScaleAs(to) || getElementType(x) != getStorageElement(op))
    x = c.rescaleTo(op, x, Multiplier::get(double{from.scale} / to.scale),
                    from.zeroPoint);
  return c.clamp(x, to.min, to.max);
}

static Results convertDequantize(tfl::DequantizeOp op, PatternContext &c) {
  if (!isFloat(op))
    return c.refuse("its result is not float");
  if (!isFloat(op.getInput()) && !isQuantized(op.getInput()))
    return c.refuse("its input has no scale");
  return c.getFloat(op.getInput(), getElementType(op));
}

static Results convertFakeQuant(tfl::FakeQuantOp op, PatternContext &c) {
  if (!isFloat(op.getInput()))
    return c.refuseType(op.getInput());
  if (op.getNumBits() < 2 || op.getNumBits() > 16)
    return c.refuse("its num_bits is not between 2 and 16");
  NudgedRange range =
      nudge(op.getMin(), op.getMax(), op.getNumBits(), op.getNarrowRange());
  if (!std::isnormal(range.scale) || range.scale < 0)
    return c.refuse("its min and max are not a finite range");
  Value x = c.clamp(c.getFloat(op.getInput(), c.f32), range.min, range.max);
  Value level = c.roundHalfUp(c.mul(c.sub(x, range.min), 1 / range.scale));
  return c.cast(c.add(c.mul(level, range.scale), range.min),
                getElementType(op.getInput()));
}

/// `tosa-strip-quant-types` leaves these around the ops that keep their types.
static Results convertStorageCast(Operation *op, PatternContext &c) {
  return Results::fromBytes(c.getBytes(op->getOperand(0)));
}

void populateCasts(PatternList &list) {
  list.add("quant.scast", "TFLStorageCast", kDynamicShapes, convertStorageCast);
  list.add(convertCast, kDynamicShapes | kComplexElements);
  list.add(convertQuantize, kDynamicShapes);
  list.add(convertDequantize, kDynamicShapes);
  list.add(convertFakeQuant, kDynamicShapes);
}

} // namespace mlir::tosa_opt
