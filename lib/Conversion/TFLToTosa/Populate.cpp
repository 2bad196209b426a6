//===- Populate.cpp - All patterns from TFL to TOSA -----------------------===//

#include "Conversion/TFLToTosa/Patterns/Families.h"
#include "Conversion/TFLToTosa/Recurrent/Recurrence.h"

namespace mlir::tosa_opt {

void populateTFLToTosaPatterns(const TypeConverter &converter,
                               RewritePatternSet &patterns,
                               const TFLToTosaPatternOptions &options) {
  PatternList list(converter, patterns, options);
  populateActivations(list);
  populateArithmetic(list);
  populateBitcasts(list);
  populateCasts(list);
  populateComparisons(list);
  populateConstants(list);
  populateControlFlow(list);
  populateConvolutions(list);
  populateDetection(list);
  populateDiagonals(list);
  populateDivisions(list);
  populateGathers(list);
  populateLayout(list);
  populateLookups(list);
  populateLSTMs(list);
  populateMath(list);
  populateMatMuls(list);
  populateNormalizations(list);
  populatePools(list);
  populateReductions(list);
  populateResizes(list);
  populateRNNs(list);
  populateScans(list);
  populateScatters(list);
  populateSignals(list);
  populateSlices(list);
  populateSorting(list);
  populateStableHLO(list);
}

void populateTFLToTosaPatterns(const TypeConverter &converter,
                               RewritePatternSet &patterns,
                               RescaleRounding rounding) {
  populateTFLToTosaPatterns(converter, patterns,
                            TFLToTosaPatternOptions{rounding});
}

} // namespace mlir::tosa_opt
