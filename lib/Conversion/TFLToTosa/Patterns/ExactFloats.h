//===- ExactFloats.h - Quotients and roots, rounded once --------*- C++ -*-===//
//
// TOSA has only a reciprocal and a reciprocal root, so 41 / 41 and the root of
// 49 come out just short. That is harmless, unless the value goes on to a cast,
// a rounding or a comparison. Then an exact remainder corrects it.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_EXACTFLOATS_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_EXACTFLOATS_H

#include "Conversion/TFLToTosa/Core/PatternContext.h"

namespace mlir::tosa_opt {

/// `x - a * b` in f32, with no rounding if the product is near to `x`.
Value subtractProduct(PatternContext &c, Value x, Value a, Value b);

// Each of these computes the original `result` of an op.

Value buildQuotient(PatternContext &c, Value x, Operand y, Value result);
Value buildRoot(PatternContext &c, Value x, Value result);
Value buildInverseRoot(PatternContext &c, Value x, Value result);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_EXACTFLOATS_H
