//===- Session.h - One run of tosa-run --------------------------*- C++ -*-===//

#ifndef TOSA_OPT_RUNNER_SESSION_H
#define TOSA_OPT_RUNNER_SESSION_H

#include "Runner/Program.h"

namespace mlir::tosa_opt {

/// The options of tosa-run, which docs/running.md describes.
struct RunOptions {
  CompileOptions compile;
  std::string entry;
  /// Each is the path of a .npy file, or a `dense` literal, after any `NAME=`.
  std::vector<std::string> inputs;
  /// The paths of .npz files.
  std::string inputArchive, outputArchive;
  std::string outputDirectory;
  /// If not empty, nothing is run.
  std::string objectFile;
  unsigned steps = 1;
  unsigned benchmarkCalls = 0;
  unsigned threads = 1;
  bool stream = false;
  bool print = false;

  bool hasInputs() const { return !inputs.empty() || !inputArchive.empty(); }
};

/// Compiles and runs `module`, which holds TOSA or Linalg and is used up.
/// Reports go to `os`.
llvm::Error runModule(ModuleOp module, const RunOptions &options,
                      raw_ostream &os);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_RUNNER_SESSION_H
