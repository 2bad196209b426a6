//===- Rewriting.h - A walk that replaces TOSA ops --------------*- C++ -*-===//

#ifndef TOSA_OPT_TRANSFORMS_REWRITING_H
#define TOSA_OPT_TRANSFORMS_REWRITING_H

#include "Builder/Tensors.h"

namespace mlir::tosa_opt {

/// Gives the value that replaces the op's one result, or null to keep the op.
using RewriteFn = function_ref<Value(Operation *, TosaBuilder &)>;

enum class Order { Forward, Backward };

/// Offers `rewrite` each TOSA op under `root` whose one result is used and
/// whose tensors are ranked, but not the ops that it builds. Erases what is
/// left unused. Tells whether anything changed.
///
/// MLIR's pattern drivers would also run its folds of TOSA, which are not all
/// sound.
bool rewriteEachOp(Operation *root, RewriteFn rewrite,
                   Order order = Order::Forward);

/// A copy of `op` on other first operands, whose result has this type.
Value cloneWith(TosaBuilder &b, Operation *op, ValueRange operands,
                ArrayRef<int64_t> shape, Type element = {});

bool hasStaticShapes(Operation *op);

/// The op of this kind that makes `x`, if `x` has one use.
template <typename OpT>
OpT getSoleProducer(Value x) {
  return x.hasOneUse() ? x.getDefiningOp<OpT>() : OpT();
}

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_TRANSFORMS_REWRITING_H
