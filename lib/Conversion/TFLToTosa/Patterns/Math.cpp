//===- Math.cpp - Elementary functions ------------------------------------===//

#include "Conversion/TFLToTosa/Patterns/Arithmetic.h"
#include "Conversion/TFLToTosa/Patterns/Families.h"

#include "Conversion/TFLToTosa/Patterns/Activations.h"
#include "Conversion/TFLToTosa/Patterns/ExactFloats.h"
#include "Quant/FixedPointTables.h"
#include "Support/Constants.h"

#include <cmath>

namespace mlir::tosa_opt {

using llvm::numbers::pi;

/// Builds `onFloats`, or for a quantized op a table of `function`.
static Results convertFunction(Operation *op, PatternContext &c,
                               RealFunction function,
                               function_ref<Value(Value)> onFloats) {
  Value input = op->getOperand(0);
  if (isQuantized(input))
    return c.tabulate(input, op->getResult(0), function);
  if (!isFloat(input))
    return c.refuseType(input);
  return onFloats(c.get(input));
}

/// An op that TOSA has under its own name.
template <typename TosaOp, float (*Function)(float)>
static Results convertDirect(Operation *op, PatternContext &c) {
  return convertFunction(op, c, Function,
                         [&](Value x) { return c.unary<TosaOp>(x); });
}

static Results convertSqrt(tfl::SqrtOp op, PatternContext &c) {
  if (isFloat(op.getInput()))
    return buildRoot(c, c.get(op.getInput()), op);
  if (!isQuantized(op.getInput()))
    return c.refuseType(op.getInput());
  // The kernel rounds down. No interpolation follows a root near zero.
  float from = c.getQuantization(op.getInput()).scale;
  float to = c.getQuantization(op).scale;
  return c.tabulateEach(op.getInput(), op, [&](int32_t steps) {
    return std::trunc(std::sqrt(from * std::max(steps, 0)) / to);
  });
}

static Results convertLog(tfl::LogOp op, PatternContext &c) {
  // A table has the least result for what has no logarithm.
  Quantization result = c.getQuantization(op);
  auto function = [&](float x) {
    return x > 0 ? std::log(x) : result.dequantize(result.min);
  };
  return convertFunction(op, c, function, [&](Value x) { return c.log(x); });
}

static Results convertRsqrt(tfl::RsqrtOp op, PatternContext &c) {
  Quantization result = c.getQuantization(op);
  bool isMicro = c.kernels == KernelSet::TFLiteMicro && !isUnsigned(op);
  if (isQuantized(op) && (getStorageElement(op) == c.i8 || isMicro)) {
    float from = c.getQuantization(op.getInput()).scale;
    Multiplier factor =
        Multiplier::get(c.kernels == KernelSet::LiteRT12
                            ? 1.0 / (std::sqrt(from) * result.scale)
                            : 1.0 / (std::sqrt(double{from}) * result.scale));
    return c.tabulateEach(op.getInput(), op, [&](int32_t steps) {
      return divideByRoot(factor, steps);
    });
  }
  auto function = [&](float x) {
    return x > 0 ? 1 / std::sqrt(x) : result.dequantize(result.max);
  };
  return convertFunction(op, c, function,
                         [&](Value x) { return buildInverseRoot(c, x, op); });
}

static Results convertRound(tfl::RoundOp op, PatternContext &c) {
  if (isPlainInteger(op.getInput()))
    return c.get(op.getInput());
  return convertFunction(op, c, nearbyintf, [&](Value x) {
    // TOSA's cast rounds ties to even. From 2^23 on, every f32 is whole.
    Value rounded = c.cast(c.cast(x, c.i32), getElementType(x));
    return c.select(c.less(c.abs(x), 0x1p23), rounded, x);
  });
}

static Results convertAbs(tfl::AbsOp op, PatternContext &c) {
  if (!requireArithmetic(op, c))
    return {};
  if (!isQuantized(op))
    return isUnsigned(op) ? c.get(op.getInput()) : c.abs(c.get(op.getInput()));
  return c.rescaleTo(op, c.abs(c.getInt32(op.getInput())), getSlope(op, c));
}

static Results convertNeg(tfl::NegOp op, PatternContext &c) {
  if (!requireArithmetic(op, c))
    return {};
  if (!isQuantized(op))
    return c.negate(c.get(op.getInput()));
  // Only LiteRT 2.4 has a kernel, and it negates the stored integers.
  if (c.kernels == KernelSet::LiteRT24 && !isUnsigned(op))
    return c.negate(c.get(op.getInput()));
  Quantization input = c.getQuantization(op.getInput());
  return c.rescaleTo(
      op, c.get(op.getInput()),
      Multiplier::get(-input.scale / c.getQuantization(op).scale),
      input.zeroPoint);
}

static Results convertSign(tfl::SignOp op, PatternContext &c) {
  if (!requireArithmetic(op, c))
    return {};
  if (isQuantized(op))
    return c.tabulate(op.getInput(), op,
                      [](float x) -> float { return (x > 0) - (x < 0); });
  Value x = c.get(op.getInput());
  if (isUnsigned(op))
    return c.cast(c.cast(x, c.i1), getElementType(x));
  if (!isFloat(x))
    return c.clamp(x, -1, 1);
  Value isPositive = c.greater(x, 0);
  Value isNegative = c.less(x, 0);
  return c.select(isPositive, 1, c.select(isNegative, c.like(x, -1), 0));
}

//===----------------------------------------------------------------------===//
// Powers
//===----------------------------------------------------------------------===//

/// Square and multiply. From an exponent of its type's width, a power fits only
/// if the base is -1, 0 or 1, and then only the exponent's parity counts.
static Value raiseIntegers(PatternContext &c, Value base, Value exponent) {
  int width = getElementType(base) == c.i64 ? 64 : 32;
  exponent = c.minimum(exponent, c.add(c.bitwiseAnd(exponent, 1), width));
  Value power;
  for (int bit = 0; 1 << bit <= width; ++bit) {
    Value isClear = c.equal(c.bitwiseAnd(exponent, 1 << bit), 0);
    Value factor = c.select(isClear, 1, base);
    power = power ? c.mul(power, factor) : factor;
    // A square that no higher bit needs must not overflow.
    base = c.select(c.less(exponent, 2 << bit), 1, base);
    base = c.mul(base, base);
  }
  return power;
}

/// Whether the sign bit is set: the reciprocal tells -0 from +0.
static Value hasSignBit(PatternContext &c, Value x) {
  return c.less(c.add(x, c.reciprocal(x)), 0);
}

/// TOSA's POW needs finite operands and a positive base. This adds C's results
/// for the others.
static Value raiseFloats(PatternContext &c, Value x, Value y) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  Value size = c.abs(x);
  Value isFinite = c.less(size, kInfinity);
  Value isPlainBase = c.logicalAnd(c.greater(size, 0), isFinite);
  Value isPlainExponent = c.less(c.abs(y), kInfinity);
  Value base = c.select(isPlainBase, size, 1);
  Value power = c.binary<tosa::PowOp>(base, c.select(isPlainExponent, y, 0));

  // Else the power is infinite, zero or NaN, as (|x| - 1) * y is above zero,
  // below it or NaN. But 1^y and x^0 are always 1.
  Value growth = c.mul(c.sub(size, 1), y);
  Value limit = c.select(c.less(growth, 0), 0, c.mul(growth, kInfinity));
  Value isOne = c.logicalOr(
      c.equal(y, 0), c.logicalAnd(c.equal(size, 1),
                                  c.logicalOr(c.equal(y, y), c.greater(x, 0))));
  limit = c.select(isOne, 1, limit);
  power = c.select(c.logicalAnd(isPlainBase, isPlainExponent), power, limit);

  Value half = c.mul(y, 0.5);
  Value isWhole = c.equal(c.floor(y), y);
  Value isOdd = c.logicalAnd(isWhole, c.less(c.floor(half), half));
  Value isNegated = c.logicalAnd(hasSignBit(c, x), isOdd);
  power = c.select(isNegated, c.negate(power), power);
  Value isComplex =
      c.logicalAnd(c.logicalAnd(c.less(x, 0), isFinite), c.logicalNot(isWhole));
  return c.select(isComplex, std::nan(""), power);
}

static Results convertPow(tfl::PowOp op, PatternContext &c) {
  if (!requireArithmetic(op, c))
    return {};
  if (isQuantized(op))
    return c.refuseType(op);
  if (!isFloat(op)) {
    Value base = c.getInteger(op.getLhs());
    return c.cast(raiseIntegers(c, base, c.getInteger(op.getRhs())),
                  getStorageElement(op, c.version));
  }

  Value x = c.get(op.getLhs());
  ElementsAttr exponent = c.findConstant(op.getRhs());
  if (exponent && exponent.isSplat() && getShape(x) == getShape(op)) {
    double y = ConstantBytes::get(exponent)->getFloat(0);
    if (y == 0.5)
      return buildRoot(c, x, op);
    if (y == -0.5)
      return buildInverseRoot(c, x, op);
    if (y == 2 || y == 3)
      return c.mul(y == 3 ? c.mul(x, x) : x, x);
  }
  return raiseFloats(c, x, c.get(op.getRhs()));
}

//===----------------------------------------------------------------------===//
// atan2
//===----------------------------------------------------------------------===//

/// atan on [0, 1], by a table that spreads both that range and its results
/// [0, pi / 4] over all of int16.
static Value lookUpAtan(PatternContext &c, Value ratio) {
  constexpr double kStep = pi / 4 / 65535;
  Table16 table;
  for (auto [i, entry] : llvm::enumerate(table))
    entry = std::lround(std::atan(i / 512.0) / kStep) - 32768;
  Value position = c.cast(c.sub(c.mul(ratio, 65536), 32768), c.i16);
  Value steps = c.add(c.lookUp(position, table), 32768 * 128);
  return c.mul(c.cast(steps, c.f32), kStep / 128);
}

static Results convertAtan2(tfl::Atan2Op op, PatternContext &c) {
  if (!requireArithmetic(op, c))
    return {};
  if (!isFloat(op))
    return c.refuseType(op);
  Value y = c.getFloat(op.getLhs(), c.f32);
  Value x = c.getFloat(op.getRhs(), c.f32);
  Value height = c.abs(y);
  Value width = c.abs(x);
  Value small = c.minimum(height, width);
  Value large = c.maximum(height, width);

  // The scaling keeps the reciprocal of a subnormal finite.
  Value scaling = c.select(c.less(large, 1), c.like(large, 0x1p32), 0x1p-32);
  Value scaledSmall = c.mul(small, scaling);
  Value ratio = c.div(scaledSmall, c.mul(large, scaling));
  // Equal sides may be infinite or zero, whose quotient is NaN.
  Value ofEqualSides = c.select(c.equal(large, 0), c.like(large, 0), 1);
  ratio = c.select(c.less(small, large), ratio, ofEqualSides);

  // From the first octant to the first quadrant, the upper half, and the plane.
  Value angle = lookUpAtan(c, ratio);
  Value isSteep = c.greater(height, width);
  angle = c.select(isSteep, c.sub(pi / 2, angle), angle);
  Value isLeft = hasSignBit(c, x);
  angle = c.select(isLeft, c.sub(pi, angle), angle);
  Value isBelow = hasSignBit(c, y);
  angle = c.select(isBelow, c.negate(angle), angle);
  // A NaN in either operand is in `large`.
  return c.cast(c.select(c.equal(large, large), angle, large),
                getElementType(op));
}

void populateMath(PatternList &list) {
  list.addEach<tfl::CeilOp>(convertDirect<tosa::CeilOp, ceilf>, kDynamicShapes);
  list.addEach<tfl::CosOp>(convertDirect<tosa::CosOp, cosf>, kDynamicShapes);
  list.addEach<tfl::ExpOp>(convertDirect<tosa::ExpOp, expf>, kDynamicShapes);
  list.addEach<tfl::FloorOp>(convertDirect<tosa::FloorOp, floorf>,
                             kDynamicShapes);
  list.addEach<tfl::SinOp>(convertDirect<tosa::SinOp, sinf>, kDynamicShapes);
  list.add(convertSqrt, kDynamicShapes);
  list.add(convertLog, kDynamicShapes);
  list.add(convertRsqrt, kDynamicShapes);
  list.add(convertRound, kDynamicShapes);
  list.add(convertAbs, kDynamicShapes);
  list.add(convertNeg, kDynamicShapes | kComplexElements);
  list.add(convertSign, kDynamicShapes);
  list.add(convertPow, kDynamicShapes);
  list.add(convertAtan2, kDynamicShapes);
}

} // namespace mlir::tosa_opt
