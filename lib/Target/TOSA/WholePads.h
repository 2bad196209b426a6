//===- WholePads.h - Pads in their own rank ---------------------*- C++ -*-===//

#ifndef TOSA_OPT_TARGET_TOSA_WHOLEPADS_H
#define TOSA_OPT_TARGET_TOSA_WHOLEPADS_H

#include "mlir/IR/Operation.h"

namespace mlir::tosa_opt {

/// Undoes `tosa-lower-pad-ranks`, which only MLIR's validator needs. Vela
/// copies a whole tensor for a pad between reshapes, and nothing for a plain
/// one.
void restorePadRanks(Operation *root);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_TARGET_TOSA_WHOLEPADS_H
