//===- Program.h - One function, lowered for a CPU --------------*- C++ -*-===//

#ifndef TOSA_OPT_RUNNER_PROGRAM_H
#define TOSA_OPT_RUNNER_PROGRAM_H

#include "CodeGen/Kernels/CPU.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace mlir::tosa_opt {

struct CompileOptions {
  /// Whether to generate tuned kernels, and not only plain loops.
  bool tune = true;
  /// As CPU::get takes them.
  std::string triple;
  std::string cpu;
  /// Whether the code calls the hooks for threads, and for a profile.
  bool parallel = false;
  bool profile = false;
  /// Whether no other IR uses the context, so that each step can free the
  /// constants that it has replaced.
  bool ownsContext = false;
  /// As CPU::get takes them.
  std::string features = "";
  std::string abi = "";
  /// Whether a function takes its state and its scratch as arguments.
  bool usesCallerMemory = false;
};

/// A function, and the static types of the inputs to compile it for.
struct Entry {
  func::FuncOp function;
  SmallVector<RankedTensorType> inputTypes;
};

/// A public function in the LLVM dialect, which takes a pointer to each input
/// and output and returns a status.
struct Program {
  static constexpr llvm::StringLiteral kEntryName = "tosa_opt_entry";

  ModuleOp module;
  /// Starts with kEntryName.
  std::string entryName = kEntryName.str();
  codegen::CPU target;
  SmallVector<RankedTensorType> inputTypes;
  SmallVector<RankedTensorType> outputTypes;
  /// For each output, the input whose memory it may have, or -1.
  SmallVector<int64_t> inPlace;
  /// What each status from 1 up means.
  SmallVector<std::string> failures;
  int64_t arenaBytes = 0;
  bool isTuned = false;
};

/// Adds all that lowerProgram needs, and all that its input may hold.
void registerRunnerDialects(DialectRegistry &registry);

/// Lowers the module of `entry`, which holds TOSA or Linalg, in place, for
/// inputs of the given static types. Details of a failure are diagnostics.
llvm::Expected<Program> lowerProgram(func::FuncOp entry,
                                     ArrayRef<RankedTensorType> inputTypes,
                                     const CompileOptions &options);

/// The same for several functions of one module. They stay in it, and share its
/// kernels, weights, variables and statuses.
llvm::Expected<std::vector<Program>>
lowerPrograms(ArrayRef<Entry> entries, const CompileOptions &options);

/// The second half of lowerProgram: from Linalg to the LLVM dialect.
llvm::Error lowerToLLVM(MutableArrayRef<Program> programs,
                        const CompileOptions &options);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_RUNNER_PROGRAM_H
