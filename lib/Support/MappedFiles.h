//===- MappedFiles.h - Give back pages that were read -----------*- C++ -*-===//

#ifndef TOSA_OPT_SUPPORT_MAPPEDFILES_H
#define TOSA_OPT_SUPPORT_MAPPEDFILES_H

#include "mlir/IR/MLIRContext.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::tosa_opt {

/// Lets `context` keep track of mapped files. Call it while a dialect loads.
void trackMappedFiles(MLIRContext *context);

/// Notes a file that constants point into, for as long as it lives.
void noteFile(MLIRContext *context,
              const std::shared_ptr<const llvm::MemoryBuffer> &file);

/// If `bytes` are a large part of a mapped file that was noted, takes them out
/// of the process's memory. They stay readable. Weights that are copied to be
/// changed then count once, and not twice.
void releasePages(MLIRContext *context, ArrayRef<char> bytes);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_SUPPORT_MAPPEDFILES_H
