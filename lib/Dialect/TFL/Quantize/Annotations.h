//===- Annotations.h - The ranges in a float graph --------------*- C++ -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_QUANTIZE_ANNOTATIONS_H
#define TOSA_OPT_DIALECT_TFL_QUANTIZE_ANNOTATIONS_H

#include "Dialect/TFL/Quantize/Plan.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::tosa_opt::tfl {

/// What a tensor was seen to hold.
struct Measurement {
  /// The least and greatest value, which may be infinite.
  Interval seen;
  /// The part of that in which any later op can tell values apart.
  Interval useful = seen;
  /// The part of that to spend 8 bits on.
  Interval narrow = useful;
};

struct Annotations {
  /// The measurements and the plan for one function.
  Annotations restrictTo(func::FuncOp function) const;

  /// From calibration, or from `quantfork.stats`.
  DenseMap<Value, Measurement> measured;
  Plan plan;
  /// For a constant that was rounded to levels: the scale of each channel.
  DenseMap<Value, SmallVector<float>> scales;
  /// For one that was rounded to the levels of a single grid.
  DenseMap<Value, Grid> grids;
};

/// Brings a function into the form that the quantizer works on. Statistics are
/// gone, weights are f32 constants, any other FakeQuant is a `tfl.quantize` and
/// a `tfl.dequantize`, and ops that have an integer equivalent are replaced by
/// it. Adds what it reads to `annotations`, and keeps them up to date.
LogicalResult readAnnotations(func::FuncOp function, Precision base,
                              bool isSigned, Annotations &annotations);

/// Checks that there is a usable mean and deviation for each input, or none.
LogicalResult checkInputStatistics(func::FuncOp function,
                                   ArrayRef<double> means,
                                   ArrayRef<double> deviations);

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_QUANTIZE_ANNOTATIONS_H
