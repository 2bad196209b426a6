//===- Multiplier.h - Real factors as integer multipliers -------*- C++ -*-===//

#ifndef TOSA_OPT_QUANT_MULTIPLIER_H
#define TOSA_OPT_QUANT_MULTIPLIER_H

#include <cstdint>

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

  /// `x` times the factor, rounded twice: after the product with `value`, and
  /// after the shift right. Saturates.
  int32_t apply(int32_t x) const;
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_QUANT_MULTIPLIER_H
