//===- Resolve.h - Leave only computation in TF -----------------*- C++ -*-===//
//
// Each step reports its own errors, and leaves IR without TensorFlow alone.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_DIALECT_TF_TRANSFORMS_RESOLVE_H
#define TOSA_OPT_DIALECT_TF_TRANSFORMS_RESOLVE_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::tosa_opt::tf {

/// The operators that pass on their first operand, and those that do nothing
/// that a result depends on.
inline constexpr StringLiteral kCopies =
    "CheckNumerics CheckNumericsV2 DebugIdentity DeepCopy GuaranteeConst "
    "Identity PlaceholderWithDefault PreventGradient Print Snapshot "
    "StopGradient";
inline constexpr StringLiteral kSideEffects = "Assert NoOp PrintV2";

/// Folds what a function computes from constants.
using FoldFn = function_ref<void(func::FuncOp)>;

/// Inlines calls and control flow, and runs the steps below. Afterwards no
/// function needs another.
LogicalResult resolveModule(ModuleOp module, FoldFn fold);

/// Removes executor graphs, copies, asserts and dead code, and turns TF's
/// regions into `tfl.if` and `tfl.while`.
LogicalResult normalize(func::FuncOp function);

/// Gives each variable that is never written its value, and makes the others
/// `tfl` variables. Erases the SavedModel's globals, and its initializers once
/// `fold` has shown what they assign.
LogicalResult resolveVariables(ModuleOp module, FoldFn fold);

/// Erases the ops and the carried values that no result or effect needs.
void eraseDeadCode(func::FuncOp function);

} // namespace mlir::tosa_opt::tf

#endif // TOSA_OPT_DIALECT_TF_TRANSFORMS_RESOLVE_H
