//===- ExactRescales.h - Kernels that scale in float ------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_EXACTRESCALES_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_EXACTRESCALES_H

#include "Conversion/TFLToTosa/Core/PatternContext.h"
#include "Quant/Staircase.h"

namespace mlir::tosa_opt {

/// Applies `staircase` to the i32 `x`, for the 8-bit original `result`. That is
/// one rescale if any fits, and else a search among the thresholds.
Value climb(PatternContext &c, Value x, const Staircase &staircase,
            Value result);

/// A part of a sum that may not fit in 32 bits: the i32 `value` times 2^shift.
struct Term {
  Value value;
  int shift;
};

/// `round(sum * factor)` as C computes it in double, for the original `result`.
/// The sum is that of `terms`, and has up to 53 bits. Several factors go along
/// the last axis.
Value rescaleInDouble(PatternContext &c, ArrayRef<Term> terms,
                      ArrayRef<double> factors, Value result);

/// The same as TOSA's rescale of an i48 computes it: with the multipliers
/// rounded to 16 bits, and ties going up.
Value rescaleAsWide(PatternContext &c, ArrayRef<Term> terms,
                    ArrayRef<double> factors, Value result);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_EXACTRESCALES_H
