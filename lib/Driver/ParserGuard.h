//===- ParserGuard.h - Survive a fault of MLIR's readers --------*- C++ -*-===//

#ifndef TOSA_OPT_DRIVER_PARSERGUARD_H
#define TOSA_OPT_DRIVER_PARSERGUARD_H

#include "llvm/Support/MemoryBufferRef.h"

namespace mlir::tosa_opt {

/// MLIR's readers and verifiers trust their input in places, above all in
/// bytecode. From here on, a crash, or a read of bytecode that does not end,
/// ends the process as an error about the file does: with a message, exit
/// status 1 and no partial output.
///
/// It is a tool's last resort. The importer and all passes run without it, so
/// that it hides no fault of theirs.
void beginParserGuard(llvm::MemoryBufferRef file);

/// Call this once the file is read and verified. If that fails, the guard stays
/// until the exit, as the reader may have damaged the heap.
void endParserGuard();

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_DRIVER_PARSERGUARD_H
