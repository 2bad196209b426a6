//===- Sigmoids.h - Logistic and tanh in int16 ------------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_SIGMOIDS_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_SIGMOIDS_H

#include "Conversion/TFLToTosa/Core/PatternContext.h"

namespace mlir::tosa_opt {

enum class Sigmoid { Logistic, Tanh };

/// LiteRT's int16 logistic or tanh, in Q0.15, of an i32 `x` of 16 bits that
/// counts steps of `scale`. With `approximate` it is one table.
Value buildSigmoid(PatternContext &c, Sigmoid kind, Value x, float scale);

/// The same, given the factor `multiplier / 2^shift` from the steps of `x` to
/// steps of 1 / (3 * 4096).
Value buildSigmoid(PatternContext &c, Sigmoid kind, Value x, int32_t multiplier,
                   int shift);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_SIGMOIDS_H
