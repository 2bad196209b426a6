//===- Export.h - Write a .tosa file ----------------------------*- C++ -*-===//

#ifndef TOSA_OPT_TARGET_TOSA_EXPORT_H
#define TOSA_OPT_TARGET_TOSA_EXPORT_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::tosa_opt {

/// Writes a module of TOSA 1.0 ops as the flatbuffer that NPU tool chains read.
/// The function `main`, or else the first public one, becomes the region
/// "main", with tensors named "input0", "output0" and so on. After a
/// diagnostic, nothing has been written.
LogicalResult exportTosa(ModuleOp module, raw_ostream &os);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_TARGET_TOSA_EXPORT_H
