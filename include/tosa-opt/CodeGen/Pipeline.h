//===- Pipeline.h - From Linalg on tensors to CPU code ----------*- C++ -*-===//

#ifndef TOSA_OPT_CODEGEN_PIPELINE_H
#define TOSA_OPT_CODEGEN_PIPELINE_H

#include "mlir/Pass/PassOptions.h"

namespace mlir {
class DialectRegistry;
class OpPassManager;
} // namespace mlir

namespace mlir::tosa_opt {

struct LinalgToCPUOptions : PassPipelineOptions<LinalgToCPUOptions> {
  Option<bool> tune{*this, "tune",
                    llvm::cl::desc("Generate tiled vector kernels; without "
                                   "this, every op becomes plain loops"),
                    llvm::cl::init(true)};
  Option<std::string> triple{
      *this, "triple",
      llvm::cl::desc("The target triple (default: the host's)")};
  Option<std::string> cpu{
      *this, "cpu",
      llvm::cl::desc(
          "The CPU (default: the host's, or the triple's baseline)")};
  Option<bool> parallel{
      *this, "parallel",
      llvm::cl::desc("Call large kernels through tosa_opt_parallel_for")};
  Option<bool> profile{*this, "profile",
                       llvm::cl::desc("Call tosa_opt_mark around each kernel")};
  Option<std::string> features{
      *this, "features",
      llvm::cl::desc(
          "Features to add to the CPU or take from it, as in +f,-c")};
  Option<std::string> abi{
      *this, "abi",
      llvm::cl::desc(
          "The ABI, as GCC names it (default: the triple's usual one)")};
  Option<bool> callerMemory{
      *this, "caller-memory",
      llvm::cl::desc("Take the state and the scratch as two more arguments")};
};

/// Lowers a module of Linalg on tensors to the LLVM dialect. Each public
/// function becomes `i32 name(inputs..., outputs...)` on bare pointers, and
/// returns 0 unless a run-time check fails. Rescales are fastest if they are
/// still the scalar `tosa.apply_scale`.
void buildLinalgToCPUPipeline(OpPassManager &pm,
                              const LinalgToCPUOptions &options);

/// Adds the dialects and interface models that the pipeline relies on.
void registerCodeGenDialects(DialectRegistry &registry);

/// Registers `--tosa-linalg-to-cpu-pipeline` and the passes in it.
void registerCodeGenPasses();

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CODEGEN_PIPELINE_H
