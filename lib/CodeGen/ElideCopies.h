//===- ElideCopies.h - Work on buffers in place -----------------*- C++ -*-===//

#ifndef TOSA_OPT_CODEGEN_ELIDECOPIES_H
#define TOSA_OPT_CODEGEN_ELIDECOPIES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::tosa_opt {

/// Removes each copy of a whole buffer whose two ends can be one buffer, in
/// time that is linear in the function. The last `results` arguments are only
/// written.
///
/// If a result starts as a copy of an argument that has no other use, the
/// caller may give one buffer for both. The function gets kInPlaceAttr to say
/// so.
void elideCopies(func::FuncOp function, unsigned results);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CODEGEN_ELIDECOPIES_H
