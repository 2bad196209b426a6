//===- ObjectFile.h - A program for a C linker ------------------*- C++ -*-===//

#ifndef TOSA_OPT_RUNNER_OBJECTFILE_H
#define TOSA_OPT_RUNNER_OBJECTFILE_H

#include "Runner/Program.h"
#include "Runner/Signature.h"

namespace mlir::tosa_opt {

/// Writes `program`, weights included, as the object file `path`, and beside it
/// a C header. Their functions are named after the file.
llvm::Error writeObjectFile(const Program &program, const Signature &signature,
                            StringRef path);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_RUNNER_OBJECTFILE_H
