//===- Resources.h - Resource variables as TOSA's ---------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_RESOURCES_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_RESOURCES_H

#include "tosa-opt/Conversion/TFLToTosa.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlir::tosa_opt {

/// Turns the resource variables and the `call_once` ops of a prepared module
/// into TOSA's variables, and gives the ops of those kinds that it leaves.
///
/// This runs ahead of the patterns. Where a variable's type is not the model's,
/// an unrealized cast joins the two until the conversion removes it.
SmallVector<Refusal> convertResources(ModuleOp module,
                                      TosaVersion version = TosaVersion::V1_0);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_RESOURCES_H
