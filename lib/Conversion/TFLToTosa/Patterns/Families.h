//===- Families.h - The families of patterns --------------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_FAMILIES_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_FAMILIES_H

#include "Conversion/TFLToTosa/Core/PatternList.h"

namespace mlir::tosa_opt {

// One for each family of operators, in the file of that name.
void populateActivations(PatternList &list);
void populateArithmetic(PatternList &list);
void populateBitcasts(PatternList &list);
void populateCasts(PatternList &list);
void populateComparisons(PatternList &list);
void populateConstants(PatternList &list);
void populateControlFlow(PatternList &list);
void populateConvolutions(PatternList &list);
void populateDetection(PatternList &list);
void populateDiagonals(PatternList &list);
void populateDivisions(PatternList &list);
void populateGathers(PatternList &list);
void populateLayout(PatternList &list);
void populateLookups(PatternList &list);
void populateMatMuls(PatternList &list);
void populateMath(PatternList &list);
void populateNormalizations(PatternList &list);
void populatePools(PatternList &list);
void populateReductions(PatternList &list);
void populateResizes(PatternList &list);
void populateScans(PatternList &list);
void populateScatters(PatternList &list);
void populateSignals(PatternList &list);
void populateSlices(PatternList &list);
void populateSorting(PatternList &list);
void populateStableHLO(PatternList &list);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_FAMILIES_H
