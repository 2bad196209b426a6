//===- TFLToTosaPipeline.cpp - From TFL to TOSA 1.0 -----------------------===//

#include "tosa-opt/Pipelines/TFLToTosaPipeline.h"

#include "Pipelines/Conversion.h"
#include "tosa-opt/Conversion/TFToTFL.h"
#include "tosa-opt/Conversion/TFToTosa.h"
#include "tosa-opt/Devices/Passes.h"
#include "tosa-opt/Dialect/TFL/Transforms/Passes.h"
#include "tosa-opt/Transforms/Passes.h"

namespace mlir::tosa_opt {

devices::Conversion getConversion(const TFLToTosaPipelineOptions &options) {
  LegalizeTFLOptions legalize = options.getLegalizeOptions();
  devices::TosaForms forms = {options.state == StateForm::Arguments,
                              options.loops == LoopForm::Unroll};
  if (auto device = devices::DescribedDevice::getBuiltIn(options.target)) {
    if (!options.kernels.hasValue())
      legalize.kernels = device->conversion->kernels;
    if (!options.state.hasValue())
      forms.passesState = device->forms.passesState;
    if (!options.loops.hasValue())
      forms.unrollsLoops = device->forms.unrollsLoops;
  }
  return {legalize, forms};
}

void buildTFLToTosaPipeline(OpPassManager &pm,
                            const TFLToTosaPipelineOptions &options) {
  auto [legalize, forms] = getConversion(options);

  if (options.targetCompilationBackend)
    pm.addPass(tfl::createConvertFunctionMetadataPass());
  if (options.dequantizeTFLSoftmax)
    pm.addPass(tfl::createDequantizeTFLSoftmaxPass());

  // A device is asked about the operators of a .tflite model, Flex ops among
  // them. So TF becomes TFL first, and Flex ops are expanded afterwards.
  if (!options.target.empty()) {
    pm.addPass(createTFToTFLPass({/*allowUnconverted=*/true}));
    pm.addPass(createFitToTargetPass(
        {options.target, forms.passesState, forms.unrollsLoops}, legalize));
  }

  pm.addPass(createExpandFlexOpsPass());
  pm.addPass(createResolveTFPass());
  pm.addPass(createTranslateTFPass(legalize));
  pm.addPass(tfl::createTFLPreparePass());
  bool isDraft = legalize.version == TosaVersion::V1_1Draft;
  if (!isDraft)
    pm.addPass(tfl::createWarnInt64Pass());
  pm.addPass(createLegalizePass(legalize));
  buildTosaCleanUpPipeline(pm);
  if (forms.unrollsLoops)
    pm.addPass(createUnrollLoopsPass());
  if (forms.passesState)
    pm.addPass(createStateAsArgumentsPass());
  if (forms.unrollsLoops || forms.passesState)
    buildTosaCleanUpPipeline(pm);

  if (!options.target.empty())
    pm.addPass(createFitTosaToTargetPass(
        {options.target, /*validate=*/!options.allowUnconverted}));
  if (options.levelWarnings && !isDraft)
    pm.addPass(createWarnPastLevelPass());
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
