//===- Evaluate.h - Small tensors, partly known -----------------*- C++ -*-===//
//
// The elements of a tensor are a Dims in row-major order, where any may be
// kUnknown. An f32 element is held as its bits: models scale sizes in float.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_DIALECT_TFL_TRANSFORMS_EVALUATE_H
#define TOSA_OPT_DIALECT_TFL_TRANSFORMS_EVALUATE_H

#include "Dialect/TFL/IR/ShapeQuery.h"

namespace mlir::tosa_opt::tfl {

/// Whether the elements of a tensor of this shape and type are followed.
bool isTracked(ArrayRef<int64_t> shape, Type elementType,
               int64_t limit = kMaxTrackedValues);

/// The value of an f32 element that is known.
float decodeFloat(int64_t element);

/// The elements of `value`, if it is a constant that is tracked.
std::optional<Dims> getConstantElements(Value value,
                                        int64_t limit = kMaxTrackedValues);

/// What is known of the elements of `result`, which is tracked. `query` has run
/// on its op without error, and `findElements` answers for the operands. What
/// is known equals LiteRT's result exactly; an overflow is left unknown.
std::optional<Dims>
evaluate(OpResult result, ShapeQuery &query,
         function_ref<std::optional<Dims>(Value)> findElements,
         int64_t limit = kMaxTrackedValues);

/// The results of `op`, if they follow from its constant operands and the types
/// of the others, and no tensor has over `limit` elements. Else nothing.
SmallVector<ElementsAttr> evaluateConstants(Operation *op, int64_t limit);

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_TRANSFORMS_EVALUATE_H
