//===- ShapeLists.h - Integers that are sizes of tensors --------*- C++ -*-===//
//
// TOSA has no op from a tensor to a shape. So the ops that make such a list are
// done again, on shapes.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_CORE_SHAPELISTS_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_CORE_SHAPELISTS_H

#include "Conversion/TFLToTosa/Core/PatternContext.h"

namespace mlir::tosa_opt {

/// The elements of a short list of integers, if shapes are computed and the
/// model makes it from constants and the sizes of tensors.
std::optional<Extents> findExtents(PatternContext &c, Value original);

/// The same, for an operand that must be such a list of `count` elements.
std::optional<Extents> requireExtents(PatternContext &c, Value original,
                                      int64_t count, StringRef what);

/// The storage shape of `result`, whose dynamic sizes are in the list
/// `original`.
std::optional<Extents> getResultExtents(PatternContext &c, Value original,
                                        Value result);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_CORE_SHAPELISTS_H
