//===- StableHLO.h - StableHLO's builtins as TFL's own ----------*- C++ -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_TRANSFORMS_STABLEHLO_H
#define TOSA_OPT_DIALECT_TFL_TRANSFORMS_STABLEHLO_H

#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

namespace mlir::tosa_opt::tfl {

/// Replaces each StableHLO builtin under `root` that TFL's own ops can express.
/// Tells whether there was one, or fails on one that is malformed.
FailureOr<bool> rewriteStableHLO(Operation *root);

/// The function of a region that combines its two arguments by one op.
std::optional<ReduceFunction> matchCombiner(Region &region);

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_TRANSFORMS_STABLEHLO_H
