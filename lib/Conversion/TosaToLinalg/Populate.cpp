//===- Populate.cpp - The lowerings, for any conversion -------------------===//

#include "Conversion/TosaToLinalg/Lowerings.h"
#include "tosa-opt/Conversion/TosaToLinalg.h"

#include "mlir/Conversion/TosaToArith/TosaToArith.h"

namespace mlir::tosa_opt {

void populateAllLowerings(Lowerings &lowerings, Operation *root) {
  populateContractionLowerings(lowerings);
  populateControlFlowLowerings(lowerings);
  populateDataLowerings(lowerings);
  populateElementwiseLowerings(lowerings);
  populateFourierLowerings(lowerings);
  populateIndexingLowerings(lowerings);
  populateReductionLowerings(lowerings);
  populateResizeLowerings(lowerings);
  populateScalingLowerings(lowerings);
  populateShapeLowerings(lowerings);
  populateVariableLowerings(lowerings, root);
}

void populateTosaContractionsToLinalgPatterns(const TypeConverter &converter,
                                              RewritePatternSet &patterns) {
  Lowerings lowerings(converter, patterns, std::make_shared<LoweringState>());
  populateContractionLowerings(lowerings);
}

void populateTosaToLinalgPatterns(const TypeConverter &converter,
                                  RewritePatternSet &patterns, Operation *root,
                                  const TosaLowerToLinalgOptions &options) {
  auto state = std::make_shared<LoweringState>();
  state->runtimeChecks = options.runtimeChecks;
  Lowerings lowerings(converter, patterns, state);
  populateAllLowerings(lowerings, root);
  if (!options.keepApplyScale)
    tosa::populateTosaRescaleToArithConversionPatterns(&patterns);
}

} // namespace mlir::tosa_opt
