//===- Quantize.h - From a float graph to integers --------------*- C++ -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_QUANTIZE_QUANTIZE_H
#define TOSA_OPT_DIALECT_TFL_QUANTIZE_QUANTIZE_H

#include "Dialect/TFL/Quantize/Annotations.h"
#include "tosa-opt/Dialect/TFL/Quantize/Passes.h"

namespace mlir::tosa_opt::tfl {

inline Precision getBasePrecision(const TFLQuantizePassOptions &options) {
  return options.int16 ? Precision::Int16 : Precision::EightBits;
}

/// The work of the pass `tfl-quantize`, with what the caller knows besides.
LogicalResult quantize(ArrayRef<func::FuncOp> functions,
                       const TFLQuantizePassOptions &options,
                       const Annotations &known = Annotations());

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_QUANTIZE_QUANTIZE_H
