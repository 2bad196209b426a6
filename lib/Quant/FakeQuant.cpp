//===- FakeQuant.cpp - The levels of a fake quantization ------------------===//

#include "Quant/FakeQuant.h"

#include <algorithm>
#include <cmath>

namespace mlir::tosa_opt {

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
