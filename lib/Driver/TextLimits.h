//===- TextLimits.h - Refuse text that MLIR cannot survive ------*- C++ -*-===//

#ifndef TOSA_OPT_DRIVER_TEXTLIMITS_H
#define TOSA_OPT_DRIVER_TEXTLIMITS_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

namespace mlir::tosa_opt {

/// Fails, as "LINE: problem", on text that would make MLIR's parser or printer
/// run out of stack, memory or time. Syntax errors are left to the parser.
llvm::Error checkTextLimits(StringRef text);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_DRIVER_TEXTLIMITS_H
