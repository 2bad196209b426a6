//===- Elementwise.h - TF ops with no TFL op --------------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFTOTOSA_ELEMENTWISE_H
#define TOSA_OPT_CONVERSION_TFTOTOSA_ELEMENTWISE_H

#include "Conversion/TFLToTosa/Core/PatternList.h"

namespace mlir::tosa_opt {

/// Adds the patterns for the TF ops that translation checks and leaves.
void populateTFElementwise(PatternList &list);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFTOTOSA_ELEMENTWISE_H
