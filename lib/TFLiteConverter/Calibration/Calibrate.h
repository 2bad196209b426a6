//===- Calibrate.h - Quantize a model by running it -------------*- C++ -*-===//

#ifndef TOSA_OPT_TFLITECONVERTER_CALIBRATION_CALIBRATE_H
#define TOSA_OPT_TFLITECONVERTER_CALIBRATION_CALIBRATE_H

#include "tosa-opt/Devices/Device.h"
#include "tosa-opt/Dialect/TFL/Quantize/Passes.h"

#include <optional>

namespace mlir::tosa_opt::converter {

/// See ConvertOptions.
struct CalibrationOptions {
  StringRef samples;
  bool minimizeError;
  std::optional<double> maxError;
  bool allowsFloat;
  const Device *device;
  /// Takes the report, unless it is null.
  std::string *report;
  function_ref<void(size_t, size_t)> onProgress;
  function_ref<void(const Twine &)> say;
};

/// Quantizes each public function of `module` with the ranges that it has on
/// the samples, and says what error that makes.
LogicalResult
calibrateAndQuantize(ModuleOp module,
                     const tfl::TFLQuantizePassOptions &quantization,
                     const CalibrationOptions &options);

} // namespace mlir::tosa_opt::converter

#endif // TOSA_OPT_TFLITECONVERTER_CALIBRATION_CALIBRATE_H
