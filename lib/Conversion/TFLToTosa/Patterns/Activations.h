//===- Activations.h - What activations share -------------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_ACTIVATIONS_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_ACTIVATIONS_H

#include "Conversion/TFLToTosa/Core/PatternContext.h"

namespace mlir::tosa_opt {

/// The factor from the scale of the op's input, times `slope`, to its result's.
Multiplier getSlope(Operation *op, PatternContext &c, float slope = 1);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_ACTIVATIONS_H
