//===- TFLToTosaPipeline.cpp - From TFL to TOSA 1.0 -----------------------===//

#include "tosa-opt/Pipelines/TFLToTosaPipeline.h"

#include "Devices/ConvertForTarget.h"
#include "tosa-opt/Conversion/TFToTosa.h"
#include "tosa-opt/Dialect/TFL/Transforms/Passes.h"

namespace mlir::tosa_opt {

void buildTFLToTosaPipeline(OpPassManager &pm,
                            const TFLToTosaPipelineOptions &options) {
  LegalizeTFLOptions legalize;
  legalize.rounding = options.rounding;
  legalize.allowUnconverted = options.allowUnconverted;
  llvm::append_range(legalize.disablePatterns, options.disablePatterns);
  llvm::append_range(legalize.enablePatterns, options.enablePatterns);
  legalize.extraPatterns = options.extraPatterns;

  if (options.targetCompilationBackend)
    pm.addPass(tfl::createConvertFunctionMetadataPass());
  if (options.dequantizeTFLSoftmax)
    pm.addPass(tfl::createDequantizeTFLSoftmaxPass());
  pm.addPass(options.target.empty()
                 ? createLegalizeTFAndTFLPass(std::move(legalize))
                 : devices::createConvertForTargetPass(options.target,
                                                       std::move(legalize)));
  if (options.targetCompilationBackend) {
    pm.addPass(tfl::createStripQuantTypesPass());
    pm.addPass(tfl::createStripFunctionMetadataPass());
    pm.addPass(tfl::createStripModuleMetadataPass());
    pm.addPass(tfl::createVerifyFullyConvertedPass());
  }
}

void registerTFLToTosaPipeline() {
  // One pipeline serves all three: a .tflite model may hold TF ops, and TF
  // becomes TFL on its way.
  for (auto [name, source] :
       {std::pair("tfl-to-tosa-pipeline", "TFL"),
        std::pair("tf-to-tosa-pipeline", "TF"),
        std::pair("tf-tfl-to-tosa-pipeline", "TF and TFL")})
    PassPipelineRegistration<TFLToTosaPipelineOptions>(
        name,
        ("Convert " + Twine(source) +
         " to TOSA 1.0, or fail with every operator that is left")
            .str(),
        buildTFLToTosaPipeline);
}

} // namespace mlir::tosa_opt
