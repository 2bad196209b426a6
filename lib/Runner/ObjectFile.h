//===- ObjectFile.h - A model for a C linker --------------------*- C++ -*-===//

#ifndef TOSA_OPT_RUNNER_OBJECTFILE_H
#define TOSA_OPT_RUNNER_OBJECTFILE_H

#include "Runner/Program.h"

namespace mlir::tosa_opt {

/// The functions of `module` that a user may call.
SmallVector<func::FuncOp> getSignatures(ModuleOp module);

/// Compiles `entries`, whose module is used up, into the object file `path`,
/// and writes a C header beside it. Their names come from the file's. The first
/// entry is the default.
llvm::Error writeObjectFile(ArrayRef<Entry> entries, CompileOptions options,
                            StringRef path);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_RUNNER_OBJECTFILE_H
