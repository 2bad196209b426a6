//===- StridedCopy.h - Rearrange an array's elements ------------*- C++ -*-===//

#ifndef TOSA_OPT_SUPPORT_STRIDEDCOPY_H
#define TOSA_OPT_SUPPORT_STRIDEDCOPY_H

#include "mlir/Support/LLVM.h"

#include <cstddef>
#include <cstdint>

namespace mlir::tosa_opt {

/// Fills `out`, a row-major array of `shape`, so that its element at index `i`
/// is element `dot(i, strides)` of `in`. An element has `width` bytes: 1, 2, 4,
/// 8 or 16.
void gatherElements(const char *in, char *out, size_t width,
                    ArrayRef<int64_t> shape, ArrayRef<int64_t> strides);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_SUPPORT_STRIDEDCOPY_H
