//===- TFLToTosaPipeline.h - From TFL to TOSA 1.0 ---------------*- C++ -*-===//

#ifndef TOSA_OPT_PIPELINES_TFLTOTOSAPIPELINE_H
#define TOSA_OPT_PIPELINES_TFLTOTOSAPIPELINE_H

#include "tosa-opt/Conversion/TFLToTosa.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassOptions.h"

namespace mlir::tosa_opt {

struct TFLToTosaPipelineOptions
    : PassPipelineOptions<TFLToTosaPipelineOptions> {
  Option<bool> allowUnconverted{
      *this, "allow-unconverted",
      llvm::cl::desc("Keep the operators that cannot be converted"),
      llvm::cl::init(false)};
  Option<RescaleRounding> rounding{
      *this, "rounding", llvm::cl::desc("How RESCALE rounds"),
      llvm::cl::init(RescaleRounding::Double),
      llvm::cl::values(clEnumValN(RescaleRounding::Double, "double",
                                  "Twice where LiteRT does: bit-exact"),
                       clEnumValN(RescaleRounding::Single, "single",
                                  "Once: needs no TOSA extension"))};
  ListOption<std::string> disablePatterns{
      *this, "disable-patterns",
      llvm::cl::desc("Labels of the patterns not to use, such as TFLConv2D")};
  ListOption<std::string> enablePatterns{
      *this, "enable-patterns",
      llvm::cl::desc("Labels of the only patterns to use")};

  Option<std::string> target{
      *this, "target",
      llvm::cl::desc("Rewrite the model for this target, such as tosa-int, and "
                     "fail on what it cannot run")};

  Option<bool> dequantizeTFLSoftmax{
      *this, "dequantize-tfl-softmax",
      llvm::cl::desc("Run each quantized softmax in float"),
      llvm::cl::init(false)};
  Option<bool> targetCompilationBackend{
      *this, "target-compilation-backend",
      llvm::cl::desc("Name tensors by ml_program.identifier, and leave no tfl "
                     "op, tf. or tfl. attribute or quantized type"),
      llvm::cl::init(false)};

  /// See LegalizeTFLOptions.
  PopulatePatternsFn extraPatterns;
};

/// Adds the passes of `--tfl-to-tosa-pipeline` to a module's pass manager.
/// They are also `--tf-to-tosa-pipeline` and `--tf-tfl-to-tosa-pipeline`.
void buildTFLToTosaPipeline(OpPassManager &pm,
                            const TFLToTosaPipelineOptions &options = {});
void registerTFLToTosaPipeline();

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_PIPELINES_TFLTOTOSAPIPELINE_H
