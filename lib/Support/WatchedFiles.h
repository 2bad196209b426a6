//===- WatchedFiles.h - Inputs that change while mapped ---------*- C++ -*-===//
//
// Weights are read from a mapping of their file. If another program truncates
// the file, a read of them is a fault; if it overwrites it, they change.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_SUPPORT_WATCHEDFILES_H
#define TOSA_OPT_SUPPORT_WATCHEDFILES_H

#include "llvm/Support/MemoryBuffer.h"

namespace mlir::tosa_opt {

/// Notes the size and time of the file that `buffer` is named after, if it is
/// mapped. Does nothing until a tool has called startWatchingFiles.
void watchFile(const llvm::MemoryBuffer &buffer);
void startWatchingFiles();

/// An error message if a watched file has been written to since, or else null.
/// A signal handler may call this.
const char *findChangedFile();

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_SUPPORT_WATCHEDFILES_H
