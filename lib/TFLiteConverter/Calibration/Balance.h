//===- Balance.h - Move outlier channels into the weights -------*- C++ -*-===//

#ifndef TOSA_OPT_TFLITECONVERTER_CALIBRATION_BALANCE_H
#define TOSA_OPT_TFLITECONVERTER_CALIBRATION_BALANCE_H

#include "TFLiteConverter/Calibration/Statistics.h"

namespace mlir::tosa_opt::converter {

/// Where a few channels of a layer's input are far larger than the rest, makes
/// the ops before it divide them, and multiplies the layer's weights to match.
/// The results of the functions stay the same. Returns how many inputs changed;
/// `observer` is of no use after any has.
llvm::Expected<size_t> balanceChannels(ArrayRef<func::FuncOp> signatures,
                                       Observer &observer);

} // namespace mlir::tosa_opt::converter

#endif // TOSA_OPT_TFLITECONVERTER_CALIBRATION_BALANCE_H
