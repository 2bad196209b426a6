//===- Sorting.h - Top-k, sorting and searching -----------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_SORTING_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_SORTING_H

#include "Builder/Tensors.h"

namespace mlir::tosa_opt {

/// For each element of `x`, how many of the ascending `boundaries` are not
/// above it.
Value searchSorted(TosaBuilder &b, Value x, ArrayRef<double> boundaries);

/// The indices of the `k` largest elements in each row of the matrix `x`, in
/// order. Of two equal elements, the earlier comes first.
Value findLargest(TosaBuilder &b, Value x, int64_t k);

/// The indices that sort each row of the matrix `x`. Equal elements keep their
/// order.
Value findOrder(TosaBuilder &b, Value x, bool descending);

/// The elements of each row of the matrix `x` that a row of `indices` names.
Value pickInRows(TosaBuilder &b, Value x, Value indices);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_SORTING_H
