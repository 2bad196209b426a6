//===- Checks.h - What runtime-checks asserts of any op ---------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TOSATOLINALG_CHECKS_H
#define TOSA_OPT_CONVERSION_TOSATOLINALG_CHECKS_H

#include "Conversion/TosaToLinalg/LinalgBuilder.h"

namespace mlir::tosa_opt {

/// Why the static sizes of `operands` contradict each other, or "". TOSA's
/// verifiers do not compare them all.
std::string explainUnequalSizes(Operation *op, ValueRange operands);

/// Asserts that the dynamic sizes of `operands` agree as the TOSA `op` needs,
/// and that a result which stands for an int64 fits its 32 bits.
void checkOperands(LinalgBuilder &b, Operation *op, ValueRange operands);

/// Asserts that `result` has the static sizes of `declared`.
void checkResult(LinalgBuilder &b, Value result, Type declared);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TOSATOLINALG_CHECKS_H
