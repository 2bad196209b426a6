//===- Retype.h - Changing types where ops allow it -------------*- C++ -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_TRANSFORMS_RETYPE_H
#define TOSA_OPT_DIALECT_TFL_TRANSFORMS_RETYPE_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::tosa_opt::tfl {

/// A change of representation that keeps each value's meaning.
struct Retyping {
  /// The new form of a type; the type itself if it has none.
  function_ref<Type(Type)> convert;
  /// Whether an op means the same on the new types. Its regions' arguments and
  /// terminators go with it. For a function, whether its signature changes.
  function_ref<bool(Operation *)> accepts;
  /// Gives `value` in its other form, `type`.
  function_ref<Value(OpBuilder &, Value value, Type type)> bridge;
};

/// Moves the ops that accept it to the new types, and bridges each value that
/// passes between those and the others. Returns the ops that were changed.
SmallVector<Operation *> retype(func::FuncOp function,
                                const Retyping &retyping);

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_TRANSFORMS_RETYPE_H
