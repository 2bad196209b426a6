//===- SoftFloat.cpp - f32 arithmetic in integers -------------------------===//

#include "Conversion/TFLToTosa/Patterns/SoftFloat.h"

#include <cmath>

namespace mlir::tosa_opt {

/// Below that of any other number, so that a sum aligns with the other term.
static constexpr int kExponentOfZero = -1000;

/// Rounds `x * 2^exponent` to 24 bits, with ties going to even. `x` has at most
/// 30 bits. If it is inexact it has at least 26, and the lowest is set.
static SoftFloat round(TosaBuilder &b, Value x, Operand exponent) {
  Value shift = b.sub(b.countLeadingZeros(b.abs(x)), 2);
  Value full = b.shiftLeft(x, shift);
  Value isOdd = b.bitwiseAnd(b.shiftRight(full, 6), 1);
  Value mantissa = b.shiftRight(b.add(b.add(full, 31), isOdd), 6);
  Value shifted = b.add(b.sub(exponent, shift), 6);
  return {mantissa, b.select(b.equal(x, 0), kExponentOfZero, shifted)};
}

/// Sets the lowest bit of `kept` unless `lost`, which is not negative, is zero.
static Value markInexact(TosaBuilder &b, Value kept, Value lost) {
  return b.binary<tosa::BitwiseOrOp>(kept, b.minimum(lost, 1));
}

SoftFloat SoftFloat::fromInteger(TosaBuilder &b, Value x) {
  return round(b, x, 0);
}

SoftFloat SoftFloat::constant(TosaBuilder &b, ArrayRef<int64_t> shape,
                              ArrayRef<float> values) {
  SmallVector<int64_t> mantissas, exponents;
  for (float value : values) {
    int exponent;
    mantissas.push_back(std::ldexp(std::frexp(value, &exponent), 24));
    exponents.push_back(value == 0 ? kExponentOfZero : exponent - 24);
  }
  return {b.ints(b.i32, shape, mantissas), b.ints(b.i32, shape, exponents)};
}

SoftFloat SoftFloat::plus(TosaBuilder &b, SoftFloat other) const {
  constexpr int kGuardBits = 4;
  Value larger = b.maximum(exponent, other.exponent);
  auto align = [&](SoftFloat term) {
    Value wide = b.shiftLeft(term.mantissa, kGuardBits);
    Value distance = b.minimum(b.sub(larger, term.exponent), 30);
    Value kept = b.shiftRight(wide, distance);
    return markInexact(b, kept, b.sub(wide, b.shiftLeft(kept, distance)));
  };
  Value first = align(*this);
  Value sum = b.add(first, align(other));
  return round(b, sum, b.sub(larger, kGuardBits));
}

SoftFloat SoftFloat::times(TosaBuilder &b, SoftFloat other) const {
  // The low bits of the product tell whether its high ones were rounded up.
  constexpr int kLostBits = 19;
  Value high = b.highMul(mantissa, other.mantissa, kLostBits);
  Value lost =
      b.bitwiseAnd(b.mul(mantissa, other.mantissa), (1 << kLostBits) - 1);
  Value kept = b.sub(high, b.shiftRight(lost, kLostBits - 1));
  Value product = markInexact(b, kept, lost);
  return round(b, product, b.add(b.add(exponent, other.exponent), kLostBits));
}

Value SoftFloat::floor(TosaBuilder &b) const {
  return b.shiftRight(mantissa, b.minimum(b.negate(exponent), 31));
}

} // namespace mlir::tosa_opt
