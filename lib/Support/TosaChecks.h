//===- TosaChecks.h - What TOSA's verifiers leave out -----------*- C++ -*-===//

#ifndef TOSA_OPT_SUPPORT_TOSACHECKS_H
#define TOSA_OPT_SUPPORT_TOSACHECKS_H

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::tosa_opt {

/// Why an attribute of `op` cannot be read, or "". MLIR drops one of the wrong
/// type, and then crashes if it is asked for a value that has a default.
StringRef explainLostAttribute(Operation *op);

/// Runs MLIR's validator strictly for this target, and leaves `module` as it
/// was.
LogicalResult validateTosa(ModuleOp module, tosa::TargetEnvAttr target);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_SUPPORT_TOSACHECKS_H
