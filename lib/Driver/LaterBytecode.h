//===- LaterBytecode.h - Bytecode from later releases of MLIR ---*- C++ -*-===//

#ifndef TOSA_OPT_DRIVER_LATERBYTECODE_H
#define TOSA_OPT_DRIVER_LATERBYTECODE_H

#include "mlir/IR/DialectRegistry.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::tosa_opt {

/// The release of MLIR that wrote this bytecode, or 0 if it does not say.
unsigned getProducerRelease(StringRef bytecode);

/// A `file` of bytecode as MLIR 22 reads it: a copy, if a later release has
/// given versions to dialects whose encodings are still the same.
std::unique_ptr<llvm::MemoryBuffer>
dropKnownVersions(std::unique_ptr<llvm::MemoryBuffer> file);

/// Lets bytecode give `tosa.cast` its later flag, if that is off.
void registerLaterProperties(DialectRegistry &registry);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_DRIVER_LATERBYTECODE_H
