//===- Quantization.cpp - Scales, zero points and ranges ------------------===//

#include "tosa-opt/Quant/Quantization.h"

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

} // namespace mlir::tosa_opt
