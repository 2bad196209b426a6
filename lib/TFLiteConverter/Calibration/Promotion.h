//===- Promotion.h - Choose the layers that need more bits ------*- C++ -*-===//

#ifndef TOSA_OPT_TFLITECONVERTER_CALIBRATION_PROMOTION_H
#define TOSA_OPT_TFLITECONVERTER_CALIBRATION_PROMOTION_H

#include "TFLiteConverter/Calibration/Candidate.h"
#include "tosa-opt/Devices/Device.h"

namespace mlir::tosa_opt::converter {

struct Goal {
  /// The greatest relative L2 error of any output.
  double maxError;
  bool allowsFloat;
  /// What must run each promoted layer, or null.
  const Device *device;
  /// Told of each step that is taken, as a line of text.
  function_ref<void(const Twine &)> say;
};

/// Adds to `fixed` as few layers as it finds to reach the goal, each in int16
/// or else in float.
llvm::Expected<tfl::Plan> promoteLayers(const Calibrated &model,
                                        const Judge &judge,
                                        const tfl::Plan &fixed,
                                        const Goal &goal);

} // namespace mlir::tosa_opt::converter

#endif // TOSA_OPT_TFLITECONVERTER_CALIBRATION_PROMOTION_H
