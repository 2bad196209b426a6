//===- Evaluate.h - Integer ops at compile time -----------------*- C++ -*-===//

#ifndef TOSA_OPT_TRANSFORMS_EVALUATE_H
#define TOSA_OPT_TRANSFORMS_EVALUATE_H

#include "Builder/Tensors.h"

namespace mlir::tosa_opt {

/// The elements of a tensor, or one that stands for them all.
using Numbers = SmallVector<int64_t, 0>;

/// The operands that `op` computes on, if it is an elementwise op of integers
/// that `evaluate` knows. Else none.
OperandRange getEvaluatedOperands(Operation *op);

/// What such an op gives, unless TOSA leaves one of the elements undefined.
std::optional<Numbers> evaluate(Operation *op, ArrayRef<Numbers> operands);

/// The elementwise ops that make one tensor from one of i8, and from constants
/// that are the same everywhere. They are a function with 256 arguments.
struct Chain {
  /// The longest chain that ends in `result`, and has no other use of a value
  /// on its way.
  static std::optional<Chain> find(Value result);

  /// The chain as one TABLE. Its result is of i8.
  Value buildTable(TosaBuilder &b) const;

  Value input;
  /// In the order of their running.
  SmallVector<Operation *> ops;
  /// Entry `i` is the result for the input `i - 128`.
  Numbers table;
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_TRANSFORMS_EVALUATE_H
