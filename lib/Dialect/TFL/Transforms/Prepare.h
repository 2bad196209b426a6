//===- Prepare.h - What precedes a conversion of TFL ------------*- C++ -*-===//
//
// Each `root` is a module or one function. Given a function, these read and
// change nothing outside it. Each reports its own errors.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_DIALECT_TFL_TRANSFORMS_PREPARE_H
#define TOSA_OPT_DIALECT_TFL_TRANSFORMS_PREPARE_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::tosa_opt::tfl {

/// The work of the pass `tfl-prepare`: all of the steps below.
LogicalResult prepare(Operation *root);

/// The work of the pass `tfl-refine-shapes`.
LogicalResult refineShapes(Operation *root);

/// Gives values the shapes that `refineShapes` would, but folds and erases
/// nothing. The module holds only `tfl` ops, in functions that nothing calls.
LogicalResult refineTypes(ModuleOp module);

/// Inlines calls, and the functions that `tf.If` and `tf.While` name. Erases
/// the private functions that nothing else refers to.
LogicalResult inlineCalls(ModuleOp module);

/// Replaces the sparse constants by dense ones.
LogicalResult densifyConstants(Operation *root);

/// Removes the scales of int32 tensors from the ops that ignore them, and the
/// zero points from the weights of hybrid layers.
void dropIgnoredScales(Operation *root);

/// Removes the zero points from the signed filters of convolutions, as is right
/// for a .tflite file. In text they stay: that is how a uint8 convolution looks
/// after `tosa-convert-tfl-uint8`.
void dropFilterZeroPoints(ModuleOp module);

/// Turns `concat(list[:i], item, list[i + 1:])` into an update of `list`, whose
/// shape does not depend on `i`. Returns whether there was any.
bool rewriteListWrites(Operation *root);

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_TRANSFORMS_PREPARE_H
