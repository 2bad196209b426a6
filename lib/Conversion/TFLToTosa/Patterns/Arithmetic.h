//===- Arithmetic.h - What elementwise families share -----------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_ARITHMETIC_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_ARITHMETIC_H

#include "Conversion/TFLToTosa/Core/PatternContext.h"

namespace mlir::tosa_opt {

/// Requires numbers of one type in the operands and the result, or else that
/// all are quantized.
bool requireArithmetic(Operation *op, PatternContext &c);

/// The plain integer `original` limited to its type's width, as LiteRT and
/// TensorFlow limit a shift. TOSA leaves larger shifts undefined.
Value getShiftAmount(PatternContext &c, Value original);

/// `(original - zeroPoint) * 2^headroom * factor` in i32: how LiteRT brings
/// quantized operands to one scale. With `roundOnce` it is one RESCALE, and may
/// be off by 1.
Value getAligned(PatternContext &c, Value original, int headroom, double factor,
                 bool roundOnce = false);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_ARITHMETIC_H
