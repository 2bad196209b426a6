//===- FixedPoint.h - Reciprocal, root and logarithm in int32 ---*- C++ -*-===//
//
// The Newton iterations and rational fits of LiteRT's integer kernels. Their
// every rounding shows in a result, so tables made at compile time and TOSA
// that runs on tensors must share one definition. Each function takes an
// arithmetic: ScalarArithmetic computes, and TosaBuilder emits ops.
//
// Qm.n is an int32 with m integer bits and n = 31 - m fractional bits.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_QUANT_FIXEDPOINT_H
#define TOSA_OPT_QUANT_FIXEDPOINT_H

#include "Quant/Rounding.h"
#include "tosa-opt/Quant/Multiplier.h"

#include "llvm/ADT/bit.h"

#include <algorithm>
#include <cmath>

namespace mlir::tosa_opt::fixed_point {

/// The operations of TosaBuilder that the functions below use, on one int32.
struct ScalarArithmetic {
  using Int = int32_t;
  Int add(Int a, Int b) const { return a + b; }
  Int sub(Int a, Int b) const { return a - b; }
  Int maximum(Int a, Int b) const { return std::max(a, b); }
  Int minimum(Int a, Int b) const { return std::min(a, b); }
  Int highMul(Int a, Int b) const { return highMultiply(a, b); }
  Int shiftLeft(Int a, Int n) const { return static_cast<uint32_t>(a) << n; }
  Int shiftRight(Int a, Int n) const { return a >> n; }
  Int shiftRightRoundingAway(Int a, Int n) const {
    return roundingShiftRight(a, n);
  }
  Int countLeadingZeros(Int a) const { return llvm::countl_zero<uint32_t>(a); }
  bool greater(Int a, Int b) const { return a > b; }
  Int select(bool condition, Int a, Int b) const { return condition ? a : b; }
  Int like(Int, Int value) const { return value; }
};

/// `real` with `integerBits` bits before the point.
inline int32_t fromReal(double real, int integerBits = 0) {
  return std::lround(std::ldexp(real, 31 - integerBits));
}

/// The number `mantissa * 2^-shift`, where the mantissa is in Q0.31.
template <typename T>
struct Scaled {
  T mantissa;
  T shift;
};

/// `x << n`, or the largest int32 if that does not fit. `x` is positive.
template <typename A, typename T, typename N>
T shiftLeftSaturating(A &a, T x, N n) {
  auto fits = a.greater(a.countLeadingZeros(x), n);
  return a.select(fits, a.shiftLeft(x, n), INT32_MAX);
}

/// 1 / (2 * half) for `half` in [0.5, 1), both in Q0.31.
template <typename A, typename T>
T halfReciprocal(A &a, T half) {
  // The best line through 1 / half, then three Newton steps, in Q2.29.
  T x = a.add(a.highMul(half, fromReal(-32.0 / 17, 2)), fromReal(48.0 / 17, 2));
  for (int step = 0; step < 3; ++step) {
    T error = a.sub(fromReal(1, 2), a.highMul(half, x));
    x = a.add(x, a.shiftLeft(a.highMul(x, error), 2));
  }
  // Doubles x, saturating, with no comparison: small NPUs have none.
  return a.add(x, a.minimum(x, a.sub(INT32_MAX, x)));
}

/// 1 / x for a positive `x` with `integerBits` bits before the point.
template <typename A, typename T>
Scaled<T> reciprocal(A &a, T x, int integerBits) {
  T zeros = a.countLeadingZeros(x);
  T mantissa = halfReciprocal(a, a.shiftLeft(x, a.sub(zeros, 1)));
  return {mantissa, a.sub(integerBits, zeros)};
}

/// 1 / sqrt(x) for an integer `x`, where zero counts as one. The shift is not
/// negative.
template <typename A, typename T>
Scaled<T> reciprocalRoot(A &a, T x) {
  // Scales x by 4^pairs into [2^27, 2^29), which is [0.25, 1) in Q2.29.
  T positive = a.maximum(x, 2);
  T pairs = a.sub(a.shiftRight(a.sub(a.countLeadingZeros(positive), 1), 1), 1);
  T bits = a.shiftLeft(pairs, 1);
  T up = a.shiftLeft(positive, a.maximum(bits, 0));
  T scaled = a.shiftRight(up, a.maximum(a.sub(0, bits), 0));

  // Five Newton steps from 1, in Q3.28: y = 1.5 * y - x / 2 * y^3.
  T half = a.shiftRightRoundingAway(a.shiftRight(scaled, 1), 1);
  T y = a.like(x, fromReal(1, 3));
  for (int step = 0; step < 5; ++step) {
    T cube = a.shiftLeft(a.highMul(a.highMul(y, y), y), 6);
    T grown = a.highMul(y, fromReal(1.5, 3));
    y = a.shiftLeft(a.sub(grown, a.highMul(half, cube)), 3);
  }
  y = a.highMul(y, fromReal(std::sqrt(0.5)));

  T shift = a.sub(11, pairs);
  y = a.shiftLeft(y, a.maximum(a.sub(0, shift), 0));
  auto isAboveOne = a.greater(x, 1);
  T mantissa = a.select(isAboveOne, y, INT32_MAX);
  return {mantissa, a.select(isAboveOne, a.maximum(shift, 0), 0)};
}

/// log(x) in Q5.26, for x >= 1 in Q12.19.
template <typename A, typename T>
T logarithm(A &a, T x) {
  const int32_t rootHalf = fromReal(std::sqrt(0.5));
  const int32_t centre = fromReal(std::pow(0.5, 0.25));
  const int32_t quarter = fromReal(0.25, 6);

  // Writes x as r * 2^power with r in [2^-0.5, 1), in whichever of two ways
  // does not saturate: scaled by an odd or by an even power of sqrt(2).
  T oddShift = a.sub(a.countLeadingZeros(x), 1);
  T odd =
      shiftLeftSaturating(a, a.highMul(a.shiftLeft(x, oddShift), rootHalf), 1);
  T oddPower = a.add(a.shiftLeft(a.sub(11, oddShift), 25), quarter);
  T evenShift = a.sub(a.countLeadingZeros(a.highMul(x, rootHalf)), 1);
  T even = shiftLeftSaturating(a, x, evenShift);
  T evenPower = a.sub(a.shiftLeft(a.sub(12, evenShift), 25), quarter);
  T r = a.minimum(odd, even);
  T power = a.maximum(oddPower, evenPower);

  // A rational fit of log(r / centre).
  T offset = a.sub(r, centre);
  T p = a.add(a.shiftRight(a.add(offset, 1), 1), centre);
  T q = a.shiftLeft(offset, 1);
  T square = a.highMul(q, q);
  T cubic = a.highMul(a.highMul(q, square), 117049297);
  T numerator = a.add(a.highMul(q, r), cubic);
  T quadratic = a.add(a.highMul(square, 127690142), 1057819769);
  T linear = a.highMul(q, 638450708);
  T excess = a.add(a.highMul(p, a.add(quadratic, q)), linear);
  T inverse = halfReciprocal(a, a.add(a.shiftRight(excess, 1), 1 << 30));
  T fraction = a.highMul(a.shiftRightRoundingAway(numerator, 6), inverse);

  T whole = a.highMul(power, fromReal(std::log(2.0)));
  return a.shiftLeft(a.add(whole, fraction), 1);
}

} // namespace mlir::tosa_opt::fixed_point

#endif // TOSA_OPT_QUANT_FIXEDPOINT_H
