//===- InitTool.cpp - Set up a tool's process -----------------------------===//

#include "Driver/InitTool.h"

#include "Support/WatchedFiles.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>

namespace mlir::tosa_opt {

InitTool::FileWatcher::FileWatcher() {
  startWatchingFiles();
  llvm::sys::AddSignalHandler(
      [](void *) {
        if (const char *message = findChangedFile()) {
          llvm::errs() << "error: " << message << "\n";
          std::_Exit(EXIT_FAILURE);
        }
      },
      nullptr);
}

InitTool::InitTool(int &argc, char **&argv) : init(argc, argv) {
  llvm::setBugReportMsg("This is a fault of tosa-opt. Please report it, with "
                        "the input and the stack below.\n");
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) {
    // Nothing here allocates. The handlers remove the unfinished files.
    llvm::errs() << "error: out of memory\n";
    llvm::sys::RunInterruptHandlers();
    std::_Exit(EXIT_FAILURE);
  });
}

} // namespace mlir::tosa_opt
