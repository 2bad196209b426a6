//===- Selection.h - The largest of many elements ---------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_SELECTION_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_SELECTION_H

#include "Builder/Tensors.h"

namespace mlir::tosa_opt {

/// `findLargest` for a matrix of static shape, in work that is in proportion to
/// its size. It takes a few dozen passes over a part of each row, whatever `k`.
Value selectLargest(TosaBuilder &b, Value x, int64_t k);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_SELECTION_H
