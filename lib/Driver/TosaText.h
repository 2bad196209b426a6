//===- TosaText.h - TOSA as other releases of MLIR print it -----*- C++ -*-===//

#ifndef TOSA_OPT_DRIVER_TOSATEXT_H
#define TOSA_OPT_DRIVER_TOSATEXT_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

#include <string>

namespace mlir::tosa_opt {

/// If `text` has enums of TOSA as strings, as MLIR 21 does, or the flags of a
/// later release at their defaults, sets `respelled` to the same in MLIR 22's
/// spelling. Fails on the syntax of any other release, with a message that
/// starts with the number of the line.
llvm::Error respellTosa(StringRef text, std::string &respelled);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_DRIVER_TOSATEXT_H
