//===- Multiplier.cpp - Real factors as integer multipliers ---------------===//

#include "tosa-opt/Quant/Multiplier.h"

#include "Quant/Rounding.h"

#include "llvm/Support/MathExtras.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace mlir::tosa_opt {

static int32_t saturate(int64_t x) {
  return std::clamp<int64_t>(x, INT32_MIN, INT32_MAX);
}

Multiplier Multiplier::get(double factor) {
  constexpr double kLargest = std::numeric_limits<float>::max();
  if (std::isnan(factor))
    return {};
  int exponent;
  double fraction =
      std::frexp(std::clamp(factor, -kLargest, kLargest), &exponent);
  int64_t value = std::llround(std::ldexp(fraction, 31));
  if (value > INT32_MAX) {
    value /= 2;
    ++exponent;
  }
  if (exponent < -31)
    return {};
  return {static_cast<int32_t>(value), exponent};
}

int16_t Multiplier::getShortValue() const {
  return std::min<int64_t>((int64_t{value} + (1 << 15)) >> 16, INT16_MAX);
}

Multiplier Multiplier::dividedBy(int64_t count) const {
  int shift =
      std::min({static_cast<int>(llvm::Log2_64(count)), 32, 31 + exponent});
  return {static_cast<int32_t>(value * (int64_t{1} << shift) / count),
          exponent - shift};
}

int32_t Multiplier::apply(int32_t x) const {
  int32_t product =
      highMultiply(saturatingShiftLeft(x, std::max(exponent, 0)), value);
  return roundingShiftRight(product, std::max(-exponent, 0));
}

int32_t highMultiply(int32_t a, int32_t b) {
  return saturate((int64_t{a} * b + (1 << 30)) >> 31);
}

int32_t roundingShiftRight(int32_t x, int shift) {
  if (shift == 0)
    return x;
  shift = std::min(shift, 62);
  return (x + (int64_t{1} << (shift - 1)) - (x < 0)) >> shift;
}

int32_t saturatingShiftLeft(int32_t x, int shift) {
  return saturate(x * (int64_t{1} << std::min(shift, 31)));
}

std::optional<int> getPowerOfTwo(float scale) {
  float power = std::log(scale) * (1.0f / std::log(2.0f));
  float nearest = std::round(power);
  if (std::abs(power - nearest) < 1e-3f)
    return static_cast<int>(nearest);
  return std::nullopt;
}

} // namespace mlir::tosa_opt
