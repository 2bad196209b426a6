//===- FakeQuant.h - The levels of a fake quantization ----------*- C++ -*-===//

#ifndef TOSA_OPT_QUANT_FAKEQUANT_H
#define TOSA_OPT_QUANT_FAKEQUANT_H

#include <cstdint>

namespace mlir::tosa_opt {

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

#endif // TOSA_OPT_QUANT_FAKEQUANT_H
