//===- DynamicSizes.h - Sizes that are known to be equal --------*- C++ -*-===//
//
// Models with a dynamic batch read it with `tfl.shape` and put it into the
// operands of other ops. TOSA's shape operands are constants, so it matters
// which dimension such a number is a multiple of.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_DIALECT_TFL_TRANSFORMS_DYNAMICSIZES_H
#define TOSA_OPT_DIALECT_TFL_TRANSFORMS_DYNAMICSIZES_H

#include "Dialect/TFL/Transforms/ShapeAnalysis.h"

namespace mlir::tosa_opt::tfl {

/// Adds to `facts`, which are those of the results of `op`, the unknown sizes
/// and elements that are multiples of an earlier tensor's size.
void inferMultiples(Operation *op, const ShapeAnalysis &analysis,
                    MutableArrayRef<Fact> facts);

/// Makes `op` independent of the dynamic sizes in its shape operands, if it
/// repeats a tensor or cuts out whole dimensions. The results have their
/// refined shapes already. Ops that lose their uses are left in place.
void bypassDynamicSizes(Operation *op, const ShapeAnalysis &analysis);

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_TRANSFORMS_DYNAMICSIZES_H
