//===- Clipping.h - The 8-bit range with the least error --------*- C++ -*-===//

#ifndef TOSA_OPT_TFLITECONVERTER_CALIBRATION_CLIPPING_H
#define TOSA_OPT_TFLITECONVERTER_CALIBRATION_CLIPPING_H

#include "TFLiteConverter/Calibration/Statistics.h"

namespace mlir::tosa_opt::converter {

/// Narrows each 8-bit range to where the squared error of clipping the rare
/// large values, and of rounding the rest, is least.
llvm::Error clipRanges(Observer &observer, Measurements &measurements);

} // namespace mlir::tosa_opt::converter

#endif // TOSA_OPT_TFLITECONVERTER_CALIBRATION_CLIPPING_H
