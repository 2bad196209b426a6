//===- Output.h - Write a file whole or not at all --------------*- C++ -*-===//

#ifndef TOSA_OPT_SUPPORT_OUTPUT_H
#define TOSA_OPT_SUPPORT_OUTPUT_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

namespace mlir::tosa_opt {

/// Has `write` fill a new file, which takes the place of `path` only if all
/// goes well; so `path` may be a file that is mapped. "-" is standard output.
/// If `write` fails it has said why, and the error has no text.
llvm::Error writeOutput(StringRef path,
                        function_ref<LogicalResult(raw_ostream &)> write);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_SUPPORT_OUTPUT_H
