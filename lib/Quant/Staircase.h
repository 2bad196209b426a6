//===- Staircase.h - Rescales, by their thresholds --------------*- C++ -*-===//

#ifndef TOSA_OPT_QUANT_STAIRCASE_H
#define TOSA_OPT_QUANT_STAIRCASE_H

#include "tosa-opt/Quant/Multiplier.h"
#include "tosa-opt/Quant/Quantization.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <optional>
#include <vector>

namespace mlir::tosa_opt {

/// A function from int32 to 8 bits that never decreases. It has at most 255
/// thresholds, which are all that another spelling must match.
class Staircase {
public:
  /// `getSteps` is about `factor` times its argument, which lies in [first,
  /// last]. Its result counts from the zero point of `result`.
  Staircase(llvm::function_ref<double(int64_t)> getSteps, double factor,
            const Quantization &result, int64_t first = INT32_MIN,
            int64_t last = INT32_MAX);

  /// The multiplier of a rescale that rounds once and gives the same results.
  std::optional<Multiplier> fit() const;

  /// For each result above the least, the least argument that reaches it, or
  /// `last + 1` if none does.
  const std::vector<int64_t> &getThresholds() const { return thresholds; }

private:
  /// 0 if `candidate` fits, else whether its value should rise (1) or fall.
  int judge(Multiplier candidate) const;

  double factor;
  int64_t first, last, leastSteps;
  std::vector<int64_t> thresholds;
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_QUANT_STAIRCASE_H
