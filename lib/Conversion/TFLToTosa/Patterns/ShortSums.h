//===- ShortSums.h - 8-bit sums that NPUs fuse ------------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_SHORTSUMS_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_SHORTSUMS_H

#include "Conversion/TFLToTosa/Core/PatternContext.h"

namespace mlir::tosa_opt {

/// An 8-bit ADD or SUB, before its activation, with one RESCALE for each
/// operand and one for the result. Null if none is found that equals LiteRT's
/// arithmetic on all 65,536 pairs.
Value buildShortSum(Operation *op, PatternContext &c);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_SHORTSUMS_H
