//===- DeadOps.h - Erase unused ops -----------------------------*- C++ -*-===//

#ifndef TOSA_OPT_SUPPORT_DEADOPS_H
#define TOSA_OPT_SUPPORT_DEADOPS_H

#include "mlir/IR/Operation.h"

namespace mlir::tosa_opt {

/// Erases the ops under `root` that have no use and no effect, and those that
/// this leaves unused. With a `filter`, it erases only the ops that this
/// accepts.
void eraseDeadOps(Operation *root, function_ref<bool(Operation *)> filter = {});

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_SUPPORT_DEADOPS_H
