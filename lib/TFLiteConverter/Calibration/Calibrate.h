//===- Calibrate.h - Measure the range of each tensor -----------*- C++ -*-===//

#ifndef TOSA_OPT_TFLITECONVERTER_CALIBRATE_H
#define TOSA_OPT_TFLITECONVERTER_CALIBRATE_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::tosa_opt::converter {

/// Runs `function` on the samples in `folder`, and puts a `quantfork.stats`
/// after each of its f32 tensors with the range that it was seen to have.
LogicalResult calibrate(func::FuncOp function, StringRef folder,
                        function_ref<void(size_t, size_t)> onProgress);

} // namespace mlir::tosa_opt::converter

#endif // TOSA_OPT_TFLITECONVERTER_CALIBRATE_H
