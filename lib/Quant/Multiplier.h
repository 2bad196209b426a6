//===- Multiplier.h - Real factors as integer multipliers -------*- C++ -*-===//

#ifndef TOSA_OPT_QUANT_MULTIPLIER_H
#define TOSA_OPT_QUANT_MULTIPLIER_H

#include <cstdint>
#include <optional>

namespace mlir::tosa_opt {

/// The factor `value * 2^(exponent - 31)`.
struct Multiplier {
  int32_t value = 0;
  int exponent = 0;

  /// The nearest multiplier whose value has 31 significant bits. A factor
  /// below 2^-32 becomes zero.
  static Multiplier get(double factor);
  static Multiplier getPowerOfTwo(int power) { return {1 << 30, power + 1}; }

  /// The value rounded to 15 significant bits, as 16-bit kernels use it.
  int16_t getShortValue() const;
  /// This factor over `count`, truncated as a quantized mean does it.
  Multiplier dividedBy(int64_t count) const;

  /// `x` times the factor, rounded twice: by highMultiply and then by
  /// roundingShiftRight. Saturates.
  int32_t apply(int32_t x) const;
};

/// `a * b / 2^31`, rounding ties up. Saturates.
int32_t highMultiply(int32_t a, int32_t b);

/// `x / 2^shift`, rounding ties away from zero.
int32_t roundingShiftRight(int32_t x, int shift);

/// `x * 2^shift`, limited to the range of an int32.
int32_t saturatingShiftLeft(int32_t x, int shift);

/// The `n` for which `scale` is 2^n, within the 0.001 of log2 that LiteRT
/// allows.
std::optional<int> getPowerOfTwo(float scale);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_QUANT_MULTIPLIER_H
