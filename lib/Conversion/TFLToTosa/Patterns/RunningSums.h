//===- RunningSums.h - Cumulative sums --------------------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_RUNNINGSUMS_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_RUNNINGSUMS_H

#include "Builder/Tensors.h"

namespace mlir::tosa_opt {

/// For each element, the sum of those up to it along `axis`, whose size is
/// static.
Value sumRunning(TosaBuilder &b, Value x, int64_t axis, bool exclusive = false,
                 bool reverse = false);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_RUNNINGSUMS_H
