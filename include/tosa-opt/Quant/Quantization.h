//===- Quantization.h - Scales, zero points and ranges ----------*- C++ -*-===//

#ifndef TOSA_OPT_QUANT_QUANTIZATION_H
#define TOSA_OPT_QUANT_QUANTIZATION_H

#include <cstdint>

namespace mlir::tosa_opt {

/// A stored integer `q` in [min, max] stands for `scale * (q - zeroPoint)`.
/// Scales are floats, as in a .tflite file: results depend on their last bit.
struct Quantization {
  float scale = 1;
  int32_t zeroPoint = 0;
  int32_t min = INT32_MIN;
  int32_t max = INT32_MAX;

  /// The nearest stored integer, with ties away from the zero point.
  int32_t quantize(float real) const;
  float dequantize(int32_t stored) const;
  /// The stored integer that is `steps` from the zero point, within the range.
  int32_t fromSteps(double steps) const;

  /// Whether each stored integer means the same in both.
  bool isSameScaleAs(const Quantization &other) const {
    return scale == other.scale && zeroPoint == other.zeroPoint;
  }
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_QUANT_QUANTIZATION_H
