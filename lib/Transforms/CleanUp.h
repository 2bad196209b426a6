//===- CleanUp.h - The steps after a conversion to TOSA ---------*- C++ -*-===//

#ifndef TOSA_OPT_TRANSFORMS_CLEANUP_H
#define TOSA_OPT_TRANSFORMS_CLEANUP_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::tosa_opt {

/// The work of the passes of these names. A bool tells whether `root` changed.
bool cancelTransposes(Operation *root);
bool fuseChains(Operation *root);
bool lowerRanks(Operation *root);
bool splitWindows(Operation *root);
bool lowerPadRanks(Operation *root);
void deduplicate(Operation *root);
bool isolateRegions(Operation *root);

/// The work of `tosa-clean-up`: all of those.
void cleanUpTosa(Operation *root);

/// Is told of an op that stands in the way, with a clause about it.
using ProblemFn = function_ref<void(Operation *, StringRef)>;

inline constexpr int64_t kMaxUnrolledOps = 1 << 18;

/// The work of `tosa-unroll-loops` and `tosa-state-as-arguments`.
LogicalResult unrollLoops(Operation *root, ProblemFn onProblem);
LogicalResult passStateAsArguments(ModuleOp module, ProblemFn onProblem);

/// Removes the unrealized casts that are unused or undo each other.
void removeRoundTripCasts(Operation *root);

/// Merges what dimensions it can of each op past `rank`, and leaves none
/// past 6.
bool lowerRanksPast(Operation *root, int64_t rank);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_TRANSFORMS_CLEANUP_H
