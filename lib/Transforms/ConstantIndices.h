//===- ConstantIndices.h - Gathers and scatters as slices -------*- C++ -*-===//

#ifndef TOSA_OPT_TRANSFORMS_CONSTANTINDICES_H
#define TOSA_OPT_TRANSFORMS_CONSTANTINDICES_H

#include "Builder/Tensors.h"

namespace mlir::tosa_opt {

/// A gather of constant indices as a concatenation of at most `maxSlices`
/// slices, or null.
Value gatherBySlices(tosa::GatherOp op, TosaBuilder &b, size_t maxSlices);

/// A scatter of constant indices, with those before it that only lead to it, as
/// one concatenation, or null.
Value scatterBySlices(tosa::ScatterOp op, TosaBuilder &b, size_t maxSlices);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_TRANSFORMS_CONSTANTINDICES_H
