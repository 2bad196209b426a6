//===- Tools.h - The three programs -----------------------------*- C++ -*-===//

#ifndef TOSA_OPT_DRIVER_TOOLS_H
#define TOSA_OPT_DRIVER_TOOLS_H

namespace mlir::tosa_opt {

// Each is a whole `main`, for a process of its own: it parses the command line,
// and installs signal handlers. The folders of tools/ define them.
int runTosaOpt(int argc, char **argv);
int runTosaRun(int argc, char **argv);
int runTosaTranslate(int argc, char **argv);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_DRIVER_TOOLS_H
