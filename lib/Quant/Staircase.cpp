//===- Staircase.cpp - Rescales, by their thresholds ----------------------===//

#include "Quant/Staircase.h"

#include <algorithm>
#include <cmath>

namespace mlir::tosa_opt {

Staircase::Staircase(llvm::function_ref<double(int64_t)> getSteps,
                     double factor, const Quantization &result, int64_t first,
                     int64_t last)
    : factor(factor), first(first), last(last),
      leastSteps(int64_t{result.min} - result.zeroPoint) {
  for (int64_t steps = leastSteps + 1; steps + result.zeroPoint <= result.max;
       ++steps) {
    // A binary search, whose first probes are beside the likely answer.
    int64_t below = first - 1, above = last + 1;
    auto probe = [&](int64_t x) {
      if (below < x && x < above)
        (getSteps(x) >= steps ? above : below) = x;
    };
    int64_t guess =
        std::clamp<double>(std::ceil((steps - 0.5) / factor), first, last);
    probe(guess);
    probe(guess - 1);
    while (above - below > 1)
      probe(below + (above - below) / 2);
    thresholds.push_back(above);
  }
}

int Staircase::judge(Multiplier candidate) const {
  int shift = std::clamp(31 - candidate.exponent, 2, 62);
  auto rescale = [&](int64_t x) {
    return (x * candidate.value + (int64_t{1} << (shift - 1))) >> shift;
  };
  int64_t steps = leastSteps;
  for (int64_t x : thresholds) {
    ++steps;
    if (x <= last && rescale(x) < steps)
      return x > 0 ? 1 : -1;
    if (x > first && rescale(x - 1) >= steps)
      return x > 0 ? -1 : 1;
  }
  return 0;
}

std::optional<Multiplier> Staircase::fit() const {
  // The values that fit are an interval, within some floats of the nearest.
  constexpr int64_t kReach = 1 << 12;
  Multiplier candidate = Multiplier::get(factor);
  int64_t low = std::max<int64_t>(candidate.value - kReach, 0);
  int64_t high = std::min<int64_t>(candidate.value + kReach, INT32_MAX);
  while (int direction = judge(candidate)) {
    (direction > 0 ? low : high) = int64_t{candidate.value} + direction;
    if (low > high)
      return std::nullopt;
    candidate.value = (low + high) / 2;
  }
  return candidate;
}

} // namespace mlir::tosa_opt
