//===- Saturation.h - Values too large to matter ----------------*- C++ -*-===//

#ifndef TOSA_OPT_TFLITECONVERTER_CALIBRATION_SATURATION_H
#define TOSA_OPT_TFLITECONVERTER_CALIBRATION_SATURATION_H

#include "TFLiteConverter/Calibration/Statistics.h"

namespace mlir::tosa_opt::converter {

/// Adds the range of each tensor of `function`. Where values far past some
/// bound only saturate what follows, as those of an attention mask do, the
/// useful range ends at that bound. Such a constant gets an entry too.
void findUsefulRanges(func::FuncOp function, const StatisticsMap &statistics,
                      Measurements &measurements);

} // namespace mlir::tosa_opt::converter

#endif // TOSA_OPT_TFLITECONVERTER_CALIBRATION_SATURATION_H
