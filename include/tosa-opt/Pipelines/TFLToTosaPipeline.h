//===- TFLToTosaPipeline.h - From TFL to TOSA 1.0 ---------------*- C++ -*-===//

#ifndef TOSA_OPT_PIPELINES_TFLTOTOSAPIPELINE_H
#define TOSA_OPT_PIPELINES_TFLTOTOSAPIPELINE_H

#include "tosa-opt/Conversion/LegalizeOptions.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassOptions.h"

namespace mlir::tosa_opt {

enum class StateForm { Variables, Arguments };
enum class LoopForm { Keep, Unroll };

/// Has the options of LegalizeOptions.h too.
struct TFLToTosaPipelineOptions
    : internal::WithLegalizeOptions<
          PassPipelineOptions<TFLToTosaPipelineOptions>> {
  Option<std::string> target{
      *this, "target",
      llvm::cl::desc("Rewrite the model for this target, such as tosa-int, and "
                     "fail on what it cannot run")};

  Option<StateForm> state{
      *this, "state", llvm::cl::desc("Where a model keeps its state"),
      llvm::cl::init(StateForm::Variables),
      llvm::cl::values(
          clEnumValN(StateForm::Variables, "variables", "In TOSA's variables"),
          clEnumValN(StateForm::Arguments, "arguments",
                     "In further inputs and outputs"))};
  Option<LoopForm> loops{
      *this, "loops", llvm::cl::desc("What becomes of loops"),
      llvm::cl::init(LoopForm::Keep),
      llvm::cl::values(clEnumValN(LoopForm::Keep, "keep", "They stay"),
                       clEnumValN(LoopForm::Unroll, "unroll",
                                  "Those of a known count are written out"))};

  Option<bool> levelWarnings{
      *this, "level-warnings",
      llvm::cl::desc("Warn of what TOSA's level 8K does not allow"),
      llvm::cl::init(true)};

  Option<bool> dequantizeTFLSoftmax{
      *this, "dequantize-tfl-softmax",
      llvm::cl::desc("Run each quantized softmax in float"),
      llvm::cl::init(false)};
  Option<bool> targetCompilationBackend{
      *this, "target-compilation-backend",
      llvm::cl::desc("Name tensors by ml_program.identifier, and leave no tfl "
                     "op, tf. or tfl. attribute or quantized type"),
      llvm::cl::init(false)};
};

/// Adds the passes of `--tfl-to-tosa-pipeline` to a module's pass manager.
/// They are also `--tf-to-tosa-pipeline` and `--tf-tfl-to-tosa-pipeline`.
void buildTFLToTosaPipeline(OpPassManager &pm,
                            const TFLToTosaPipelineOptions &options = {});
void registerTFLToTosaPipeline();

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_PIPELINES_TFLTOTOSAPIPELINE_H
