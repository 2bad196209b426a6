//===- EntryFunction.h - The function that is the model ---------*- C++ -*-===//

#ifndef TOSA_OPT_SUPPORT_ENTRYFUNCTION_H
#define TOSA_OPT_SUPPORT_ENTRYFUNCTION_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::tosa_opt {

/// `main`, or else the first public function that is not an initializer of a
/// SavedModel. Null if there is none with a body.
func::FuncOp getEntryFunction(ModuleOp module);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_SUPPORT_ENTRYFUNCTION_H
