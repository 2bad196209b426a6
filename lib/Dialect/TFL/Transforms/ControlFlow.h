//===- ControlFlow.h - Shapes through loops and branches --------*- C++ -*-===//
//
// Shape refinement and the translation of TF both work with these.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_DIALECT_TFL_TRANSFORMS_CONTROLFLOW_H
#define TOSA_OPT_DIALECT_TFL_TRANSFORMS_CONTROLFLOW_H

#include "Dialect/TFL/IR/ShapeQuery.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

namespace mlir::tosa_opt::tfl {

/// The shape of each of some tensors, where its rank is known.
using Shapes = SmallVector<std::optional<Dims>>;

/// What `a` and `b` have in common: the shape of a value that is one or the
/// other, such as the result of a branch.
std::optional<Dims> joinShapes(const std::optional<Dims> &a,
                               const std::optional<Dims> &b);
/// Joins `other` into `shape`, and returns whether that changed it.
bool widenShape(std::optional<Dims> &shape, const std::optional<Dims> &other);

/// Finds the shapes that a loop's values have in every iteration. `carried`
/// starts as those of the first. `runBody` gives the shapes that an iteration
/// yields for those that it gets, and the sizes that change are forgotten until
/// none does. Each repeat uses one of `repeatsLeft`; after the last, all sizes
/// are forgotten at once.
void settleLoopShapes(Shapes &carried, int &repeatsLeft,
                      function_ref<Shapes(const Shapes &)> runBody);

inline OperandRange getYielded(Region &region) {
  return region.front().getTerminator()->getOperands();
}

/// Whether each iteration passes on the value carried at `index` unchanged.
bool isInvariant(WhileOp loop, unsigned index);

/// Replaces the loop by one whose regions capture the invariant values, or
/// those that `filter` accepts. The ops that use weights or variables must see
/// them.
void bypassInvariants(WhileOp op, function_ref<bool(Value)> filter = {});

/// Replaces the branch by the ops of one of its regions.
void takeBranch(IfOp op, Region &region);

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_TRANSFORMS_CONTROLFLOW_H
