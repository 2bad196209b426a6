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

/// The levels of a fake quantization: `min`, `min + scale`, ..., `max`.
struct NudgedRange {
  float min;
  float max;
  float scale;
  /// The number of the level that is zero. Levels count from 0, or from 1 in
  /// a narrow range.
  int32_t zeroPoint;
};

/// Moves [min, max], keeping its width, so that zero is one of its 2^numBits
/// levels (one fewer if `narrowRange`). Needs min < max and 2 to 16 bits.
NudgedRange nudge(float min, float max, int numBits, bool narrowRange);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_QUANT_QUANTIZATION_H
