//===- CleanUp.h - The steps after a conversion to TOSA ---------*- C++ -*-===//

#ifndef TOSA_OPT_TRANSFORMS_CLEANUP_H
#define TOSA_OPT_TRANSFORMS_CLEANUP_H

#include "mlir/IR/Operation.h"

namespace mlir::tosa_opt {

/// The work of the passes of these names. A bool tells whether `root` changed.
bool lowerRanks(Operation *root);
bool splitWindows(Operation *root);
bool lowerPadRanks(Operation *root);
void deduplicate(Operation *root);
bool isolateRegions(Operation *root);

/// The work of `tosa-clean-up`: all of those.
void cleanUpTosa(Operation *root);

/// Removes the unrealized casts that are unused or undo each other.
void removeRoundTripCasts(Operation *root);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_TRANSFORMS_CLEANUP_H
