//===- Inputs.h - The arrays that a user names ------------------*- C++ -*-===//

#ifndef TOSA_OPT_RUNNER_INPUTS_H
#define TOSA_OPT_RUNNER_INPUTS_H

#include "Runner/Signature.h"

namespace mlir::tosa_opt {

/// The inputs on tosa-run's command line.
struct InputFiles {
  /// Each is the path of a .npy file, or a `dense` literal, after any `NAME=`.
  std::vector<std::string> arrays;
  /// The path of an .npz file.
  std::string archive;

  bool empty() const { return arrays.empty() && archive.empty(); }

  /// The array for each argument of `function`, whose types do not matter.
  llvm::Expected<std::vector<Array>> read(func::FuncOp function) const;
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_RUNNER_INPUTS_H
