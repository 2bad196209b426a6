//===- Rounding.h - The rounding steps of LiteRT's kernels ------*- C++ -*-===//

#ifndef TOSA_OPT_QUANT_ROUNDING_H
#define TOSA_OPT_QUANT_ROUNDING_H

#include <cstdint>
#include <optional>

namespace mlir::tosa_opt {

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

#endif // TOSA_OPT_QUANT_ROUNDING_H
