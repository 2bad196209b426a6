//===- VerifyParsed.h - Check what MLIR's readers let through ---*- C++ -*-===//

#ifndef TOSA_OPT_DRIVER_VERIFYPARSED_H
#define TOSA_OPT_DRIVER_VERIFYPARSED_H

#include "mlir/IR/Operation.h"

namespace mlir::tosa_opt {

/// Verifies IR that was parsed without verification. The types and attributes
/// of bytecode are checked too, as those of text are when they are parsed.
LogicalResult verifyParsed(Operation *root, bool wasBytecode);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_DRIVER_VERIFYPARSED_H
