//===- MappedFiles.h - Give back pages that were read -----------*- C++ -*-===//

#ifndef TOSA_OPT_SUPPORT_MAPPEDFILES_H
#define TOSA_OPT_SUPPORT_MAPPEDFILES_H

#include "mlir/IR/MLIRContext.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::tosa_opt {

/// If `file` is mapped, hands it to `context` and gives a view of it. The
/// mapping must be read-only, and no other thread may be using the context.
std::unique_ptr<llvm::MemoryBuffer>
adoptIfMapped(MLIRContext *context, std::unique_ptr<llvm::MemoryBuffer> file);

/// If `bytes` are a large part of a file that was adopted, takes them out
/// of the process's memory. They stay readable. Weights that are copied to be
/// changed then count once, and not twice.
void releasePages(MLIRContext *context, ArrayRef<char> bytes);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_SUPPORT_MAPPEDFILES_H
