//===- InitTool.h - Set up a tool's process ---------------------*- C++ -*-===//

#ifndef TOSA_OPT_DRIVER_INITTOOL_H
#define TOSA_OPT_DRIVER_INITTOOL_H

#include "llvm/Support/InitLLVM.h"

namespace mlir::tosa_opt {

/// The first object of each tool's `main`. It makes a closed pipe, a limit on
/// file size, running out of memory and an input that changes errors like any
/// other, with exit status 1 and no partial file.
class InitTool {
public:
  InitTool(int &argc, char **&argv);

private:
  /// Comes before LLVM's own handler, which would print a stack.
  struct FileWatcher {
    FileWatcher();
  } watcher;
  llvm::InitLLVM init;
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_DRIVER_INITTOOL_H
