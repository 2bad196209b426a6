//===- Annotations.h - The ranges in a float graph --------------*- C++ -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_QUANTIZE_ANNOTATIONS_H
#define TOSA_OPT_DIALECT_TFL_QUANTIZE_ANNOTATIONS_H

#include "Dialect/TFL/Quantize/Grid.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::tosa_opt::tfl {

struct Annotations {
  /// From `quantfork.stats`: what a tensor was seen to hold.
  DenseMap<Value, Grid> observed;
  /// For a constant that was rounded to levels: the scale of each channel.
  DenseMap<Value, SmallVector<float>> scales;
  /// For one that was rounded to the levels of a single grid.
  DenseMap<Value, Grid> grids;
};

/// Brings a function into the form that the quantizer works on. Statistics are
/// gone, weights are f32 constants, any other FakeQuant is a `tfl.quantize` and
/// a `tfl.dequantize`, and ops that have an 8-bit equivalent are replaced by
/// it.
FailureOr<Annotations> readAnnotations(func::FuncOp function, bool isSigned);

/// Checks that there is a usable mean and deviation for each input, or none.
LogicalResult checkInputStatistics(func::FuncOp function,
                                   ArrayRef<double> means,
                                   ArrayRef<double> deviations);

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_QUANTIZE_ANNOTATIONS_H
