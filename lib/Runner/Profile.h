//===- Profile.h - Where a call's time goes ---------------------*- C++ -*-===//

#ifndef TOSA_OPT_RUNNER_PROFILE_H
#define TOSA_OPT_RUNNER_PROFILE_H

#include "Runner/Executable.h"

namespace mlir::tosa_opt {

/// Calls `executable`, which was compiled to be profiled, `calls` times, and
/// prints a table of its layers.
llvm::Error printProfile(Executable &executable, ArrayRef<Array> inputs,
                         unsigned calls, raw_ostream &os);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_RUNNER_PROFILE_H
