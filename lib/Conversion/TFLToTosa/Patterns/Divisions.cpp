//===- Divisions.cpp - Quotients and remainders ---------------------------===//

#include "Conversion/TFLToTosa/Patterns/Arithmetic.h"
#include "Conversion/TFLToTosa/Patterns/ExactFloats.h"
#include "Conversion/TFLToTosa/Patterns/Families.h"
#include "Quant/FixedPoint.h"

namespace mlir::tosa_opt {

/// LiteRT multiplies the normalized dividend by a fixed-point reciprocal.
static Value divideQuantized(tfl::DivOp op, PatternContext &c) {
  Value x = c.getInt32(op.getLhs());
  Value y = c.getInt32(op.getRhs());
  Value isNegative = c.less(y, 0);
  x = c.select(isNegative, c.negate(x), x);
  // y / y is 1, and makes a zero divisor the error that it is in TOSA.
  Value one = c.div(y, y);
  auto [inverse, inverseShift] = fixed_point::reciprocal<TosaBuilder>(
      c, c.maximum(c.abs(y), one), /*integerBits=*/31);

  Value magnitude = c.binary<tosa::BitwiseXorOp>(x, c.shiftRight(x, 31));
  Value headroom = c.sub(c.countLeadingZeros(magnitude), 1);
  Multiplier toResult = Multiplier::get(
      c.getQuantization(op.getLhs()).scale /
      (c.getQuantization(op.getRhs()).scale * c.getQuantization(op).scale));
  Value quotient =
      c.highMul(c.highMul(c.shiftLeft(x, headroom), inverse), toResult.value);

  // A shift of 0 or less saturates, and one past 31 leaves nothing.
  Value shift = c.sub(c.add(inverseShift, headroom), toResult.exponent);
  Value vanishes = c.greater(shift, 31);
  quotient = c.shiftRightRoundingAway(quotient, c.clamp(shift, 0, 31));
  quotient = c.select(vanishes, 0, quotient);
  return c.saturate(c.add(quotient, c.getQuantization(op).zeroPoint),
                    getStorageElement(op));
}

/// Requires operands that TOSA's signed i32 division can take.
static bool requireDivisible(Operation *op, PatternContext &c) {
  if (!requireArithmetic(op, c))
    return false;
  return c.require(!getElementType(op->getResult(0)).isUnsignedInteger(32),
                   "TOSA has no unsigned 32-bit division");
}

static Results convertDiv(tfl::DivOp op, PatternContext &c) {
  if (!requireDivisible(op, c))
    return {};
  Value quotient;
  if (isQuantized(op)) {
    quotient = divideQuantized(op, c);
  } else {
    Value x = c.getOrdered(op.getLhs());
    quotient =
        c.fromOrdered(buildQuotient(c, x, c.getOrdered(op.getRhs()), op), op);
  }
  return c.activate(quotient, op.getFusedActivationFunction(), op);
}

namespace {
/// `x = quotient * y + remainder`, with a remainder smaller than y.
struct Division {
  Value quotient, remainder;
};
} // namespace

/// A product with the reciprocal can fall just short of a whole quotient, as
/// 41 * (1 / 41) does. So this takes the nearest whole number, and works out
/// the remainder exactly, for its sign to decide.
static Division divideFloats(PatternContext &c, Value x, Value y) {
  Value inverse = c.reciprocal(y);
  Division result = {{}, x};
  // Each round finds some 22 bits of the quotient.
  for (int round = 0; round < 2; ++round) {
    Value q = c.floor(c.add(c.mul(result.remainder, inverse), 0.5));
    Value rest = subtractProduct(c, result.remainder, q, y);
    // An infinite divisor leaves the dividend whole.
    result.remainder = c.select(c.equal(q, 0), result.remainder, rest);
    if (result.quotient)
      q = c.select(c.equal(q, q), c.add(result.quotient, q), result.quotient);
    result.quotient = q;
  }
  return result;
}

static Results convertFloorDivOrMod(Operation *op, PatternContext &c) {
  Value result = op->getResult(0);
  if (!requireDivisible(op, c))
    return {};
  if (isQuantized(result))
    return c.refuseType(result);
  auto getWide = [&](Value original) {
    return isFloat(original) ? c.getFloat(original, c.f32)
                             : c.getInteger(original);
  };
  Value x = getWide(op->getOperand(0));
  Value y = getWide(op->getOperand(1));
  Division division;
  if (isFloat(result)) {
    division = divideFloats(c, x, y);
  } else {
    division.quotient = c.div(x, y);
    division.remainder = c.sub(x, c.mul(division.quotient, y));
  }

  // Rounding down gives the remainder the sign of the divisor.
  Value isAbove = c.greater(division.remainder, 0);
  Value isBelow = c.less(division.remainder, 0);
  Value overshoots = c.select(c.less(y, 0), isAbove, isBelow);
  // Only a value that needs its correction gets it: another might overflow.
  Value corrected =
      isa<tfl::FloorDivOp>(op)
          ? c.sub(division.quotient, c.select(overshoots, c.like(y, 1), 0))
          : c.add(division.remainder, c.select(overshoots, y, 0));
  return c.cast(corrected, getStorageElement(result, c.version));
}

void populateDivisions(PatternList &list) {
  list.add(convertDiv, kDynamicShapes);
  list.addEach<tfl::FloorDivOp, tfl::FloorModOp>(convertFloorDivOrMod,
                                                 kDynamicShapes);
}

} // namespace mlir::tosa_opt
