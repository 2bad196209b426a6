//===- Activations.h - Activations that cells reuse -------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_ACTIVATIONS_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_ACTIVATIONS_H

#include "Conversion/TFLToTosa/Core/PatternContext.h"

namespace mlir::tosa_opt {

/// The factor from the scale of the op's input, times `slope`, to its result's.
Multiplier getSlope(Operation *op, PatternContext &c, float slope = 1);

enum class Sigmoid { Logistic, Tanh };

/// LiteRT's int16 logistic or tanh, in Q0.15, of an i32 `x` that counts steps
/// of 1 / (3 * 4096).
Value lookUpSigmoid(TosaBuilder &b, Value x, Sigmoid kind);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_ACTIVATIONS_H
