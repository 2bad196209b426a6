//===- ComputedSlices.h - Slices whose bounds are computed sizes *- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_COMPUTEDSLICES_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_COMPUTEDSLICES_H

#include "Conversion/TFLToTosa/Core/PatternContext.h"
#include "Dialect/TFL/IR/Geometry.h"

namespace mlir::tosa_opt {

// These give null unless shapes are computed, the op has a dynamic size, and
// its bounds are made from constants and sizes.

Value sliceByExtents(tfl::SliceOp op, PatternContext &c, Value x);

/// The result still has the dimensions of `x`.
Value sliceByExtents(tfl::StridedSliceOp op, PatternContext &c, Value x,
                     const tfl::StridedSliceLayout &layout);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_COMPUTEDSLICES_H
