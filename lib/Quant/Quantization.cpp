//===- Quantization.cpp - Scales, zero points and ranges ------------------===//

#include "Quant/Quantization.h"

#include <algorithm>
#include <cmath>

namespace mlir::tosa_opt {

int32_t Quantization::quantize(float real) const {
  return fromSteps(std::round(real / scale));
}

float Quantization::dequantize(int32_t stored) const {
  return static_cast<double>(scale) * (int64_t{stored} - zeroPoint);
}

int32_t Quantization::fromSteps(double steps) const {
  if (std::isnan(steps))
    return min;
  return std::clamp<double>(steps + zeroPoint, min, max);
}

NudgedRange nudge(float min, float max, int numBits, bool narrowRange) {
  float first = narrowRange ? 1 : 0;
  float last = (1 << numBits) - 1;
  float scale = (max - min) / (last - first);
  float zero =
      std::round(std::fmin(std::fmax(first - min / scale, first), last));
  return {(first - zero) * scale, (last - zero) * scale, scale,
          static_cast<int32_t>(zero)};
}

} // namespace mlir::tosa_opt
