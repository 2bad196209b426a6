//===- InputShapes.h - Give a model other input shapes ----------*- C++ -*-===//

#ifndef TOSA_OPT_TARGET_TFLITE_INPUTSHAPES_H
#define TOSA_OPT_TARGET_TFLITE_INPUTSHAPES_H

#include "tosa-opt/Target/TFLite/Import.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::tosa_opt::tflite {

/// Makes unranked every tensor in `root` whose shape follows from others.
void forgetShapes(Operation *root);

/// Makes the type of `function` agree with its arguments and what it returns.
void updateFunctionType(func::FuncOp function);

/// Gives arguments of public functions other shapes, and forgets the shapes
/// that followed from the old ones: always, or only if the two conflict.
LogicalResult setInputShapes(ModuleOp module, ArrayRef<InputShape> shapes,
                             bool alwaysForget);

} // namespace mlir::tosa_opt::tflite

#endif // TOSA_OPT_TARGET_TFLITE_INPUTSHAPES_H
