//===- TFLToTosaPipeline.cpp - From TFL to TOSA 1.0 -----------------------===//

#include "tosa-opt/Pipelines/TFLToTosaPipeline.h"

namespace mlir::tosa_opt {

void buildTFLToTosaPipeline(OpPassManager &pm,
                            const TFLToTosaPipelineOptions &options) {
  LegalizeTFLOptions legalize;
  legalize.rounding = options.rounding;
  legalize.allowUnconverted = options.allowUnconverted;
  llvm::append_range(legalize.disablePatterns, options.disablePatterns);
  llvm::append_range(legalize.enablePatterns, options.enablePatterns);
  legalize.extraPatterns = options.extraPatterns;
  pm.addPass(createLegalizeTFLPass(std::move(legalize)));
}

void registerTFLToTosaPipeline() {
  PassPipelineRegistration<TFLToTosaPipelineOptions>(
      "tfl-to-tosa-pipeline",
      "Convert TFL to TOSA 1.0, or fail with every operator that is left",
      buildTFLToTosaPipeline);
}

} // namespace mlir::tosa_opt
