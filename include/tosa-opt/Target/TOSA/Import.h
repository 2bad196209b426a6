//===- Import.h - Read a .tosa file -----------------------------*- C++ -*-===//

#ifndef TOSA_OPT_TARGET_TOSA_IMPORT_H
#define TOSA_OPT_TARGET_TOSA_IMPORT_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::tosa_opt {

/// Whether `bytes` start as a .tosa flatbuffer does.
bool isTosaFile(StringRef bytes);

/// Reads a flatbuffer of valid TOSA 1.0. Each region that is no branch or loop
/// becomes a function. Large constants are views of `file`, and keep it alive.
/// Null after a diagnostic.
OwningOpRef<ModuleOp> importTosa(std::unique_ptr<llvm::MemoryBuffer> file,
                                 MLIRContext &context);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_TARGET_TOSA_IMPORT_H
