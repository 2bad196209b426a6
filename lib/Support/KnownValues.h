//===- KnownValues.h - Operands that are constant ---------------*- C++ -*-===//

#ifndef TOSA_OPT_SUPPORT_KNOWNVALUES_H
#define TOSA_OPT_SUPPORT_KNOWNVALUES_H

#include "mlir/IR/Value.h"

#include <optional>

namespace mlir::tosa_opt {

/// The integer that every element of `value` is known to be, if there is one.
/// A bool is 0 or 1.
std::optional<int64_t> getSplatInt(Value value);

/// The numbers of a `!tosa.shape`, or none if it is not a constant.
SmallVector<int64_t> getShapeValues(Value shape);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_SUPPORT_KNOWNVALUES_H
