//===- FuseLayers.h - Fold arithmetic into layers ---------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFTOTFL_FUSELAYERS_H
#define TOSA_OPT_CONVERSION_TFTOTFL_FUSELAYERS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::tosa_opt::tf {

/// Folds per-channel arithmetic and activations into the layer before them, and
/// recognizes GELU. Ops that were tfl ops all along, for which `isFromTF` is
/// false, stay as they are.
void fuseLayers(func::FuncOp function,
                function_ref<bool(Operation *)> isFromTF);

} // namespace mlir::tosa_opt::tf

#endif // TOSA_OPT_CONVERSION_TFTOTFL_FUSELAYERS_H
