//===- Sensitivity.h - What each layer does to the outputs ------*- C++ -*-===//

#ifndef TOSA_OPT_TFLITECONVERTER_CALIBRATION_SENSITIVITY_H
#define TOSA_OPT_TFLITECONVERTER_CALIBRATION_SENSITIVITY_H

#include "TFLiteConverter/Calibration/Candidate.h"

namespace mlir::tosa_opt::converter {

/// The squared relative error that one layer adds to the outputs.
struct Effect {
  /// In the inference type.
  double base = 0;
  /// In int16.
  double wide = 0;
};

using Effects = llvm::MapVector<Operation *, Effect>;

/// Estimates the effect of each of `layers` from a few samples. `wide` is like
/// `base`, but has them in int16.
llvm::Expected<Effects>
estimateEffects(const Calibrated &model, ArrayRef<Operation *> layers,
                const Candidate &base, const Candidate &wide,
                function_ref<void(size_t, size_t)> onProgress);

} // namespace mlir::tosa_opt::converter

#endif // TOSA_OPT_TFLITECONVERTER_CALIBRATION_SENSITIVITY_H
