//===- Diagnostics.h - How the tools print errors ---------------*- C++ -*-===//

#ifndef TOSA_OPT_DRIVER_DIAGNOSTICS_H
#define TOSA_OPT_DRIVER_DIAGNOSTICS_H

#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/Error.h"

namespace mlir::tosa_opt {

/// Prints the diagnostics that have no line of the input's text to show, with
/// their place in the model instead. `accept` may leave some to earlier
/// handlers. In all diagnostics, it first escapes what could steer a terminal.
void addModelDiagnosticHandler(
    MLIRContext &context, StringRef fileName, bool isText,
    std::function<bool(const Diagnostic &)> accept = nullptr);

/// Prints an error of the running tool, and returns its exit status.
int reportError(StringRef tool, llvm::Error error);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_DRIVER_DIAGNOSTICS_H
