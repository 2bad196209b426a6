//===- InitTool.cpp - Set up a tool's process -----------------------------===//

#include "Driver/InitTool.h"

#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>

namespace mlir::tosa_opt {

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
