//===- Session.h - One run of tosa-run --------------------------*- C++ -*-===//

#ifndef TOSA_OPT_RUNNER_SESSION_H
#define TOSA_OPT_RUNNER_SESSION_H

#include "Runner/Inputs.h"
#include "Runner/Program.h"

namespace mlir::tosa_opt {

/// The options of tosa-run, which docs/running.md describes.
struct RunOptions {
  CompileOptions compile;
  std::string entry;
  InputFiles inputs;
  /// Their arrays, if they have been read already.
  std::vector<Array> arrays;
  /// The path of an .npz file.
  std::string outputArchive;
  std::string outputDirectory;
  /// If not empty, nothing is run.
  std::string objectFile;
  /// Whether that file holds the other signatures too.
  bool takesAllSignatures = false;
  unsigned steps = 1;
  unsigned benchmarkCalls = 0;
  unsigned threads = 1;
  bool stream = false;
  bool print = false;
};

/// Compiles and runs `module`, which holds TOSA or Linalg and is used up, as
/// are the other constants of its context. Reports go to `os`.
llvm::Error runModule(ModuleOp module, const RunOptions &options,
                      raw_ostream &os);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_RUNNER_SESSION_H
