//===- Populate.cpp - All patterns from TFL to TOSA -----------------------===//

#include "Conversion/TFLToTosa/Legalize.h"
#include "Conversion/TFLToTosa/Patterns/Families.h"
#include "Conversion/TFLToTosa/Recurrent/Recurrence.h"

namespace mlir::tosa_opt {

void populateAllFamilies(PatternList &list) {
  populateActivations(list);
  populateArithmetic(list);
  populateDiagonals(list);
  populateBitcasts(list);
  populateCasts(list);
  populateComparisons(list);
  populateConstants(list);
  populateControlFlow(list);
  populateConvolutions(list);
  populateDetection(list);
  populateDivisions(list);
  populateGathers(list);
  populateLayout(list);
  populateLookups(list);
  populateLSTMs(list);
  populateMath(list);
  populateMatMuls(list);
  populateNormalizations(list);
  populateSorting(list);
  populatePools(list);
  populateReductions(list);
  populateResizes(list);
  populateRNNs(list);
  populateScans(list);
  populateScatters(list);
  populateSignals(list);
  populateSlices(list);
  populateStableHLO(list);
}

void populateTFLToTosaPatterns(const TypeConverter &converter,
                               RewritePatternSet &patterns,
                               RescaleRounding rounding) {
  PatternList list(converter, patterns, rounding);
  populateAllFamilies(list);
}

} // namespace mlir::tosa_opt
