//===- OutputFiles.h - Write several files, or none -------------*- C++ -*-===//

#ifndef TOSA_OPT_SUPPORT_OUTPUTFILES_H
#define TOSA_OPT_SUPPORT_OUTPUTFILES_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

#include <string>

namespace mlir::tosa_opt {

/// Has `write` write each of `paths`, by index. No file is made or replaced
/// until all are written, and a signal leaves no draft behind.
llvm::Error writeFiles(ArrayRef<std::string> paths,
                       function_ref<void(size_t, raw_ostream &)> write);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_SUPPORT_OUTPUTFILES_H
