//===- CleanUp.h - The steps after a conversion to TOSA ---------*- C++ -*-===//

#ifndef TOSA_OPT_TRANSFORMS_CLEANUP_H
#define TOSA_OPT_TRANSFORMS_CLEANUP_H

#include "mlir/IR/Operation.h"

namespace mlir::tosa_opt {

/// Makes each TOSA loop and branch under `root` self-contained, as TOSA needs:
/// copies in the constants that it uses, and passes other values as operands.
void isolateRegions(Operation *root);

/// Replaces the uses of each tosa.pad of rank 4 or more, which MLIR 22 rejects
/// at level 8K, by pads of reshaped tensors.
void reducePadRanks(Operation *root);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_TRANSFORMS_CLEANUP_H
