//===- Candidate.h - A quantized copy of a model, and its error -*- C++ -*-===//

#ifndef TOSA_OPT_TFLITECONVERTER_CALIBRATION_CANDIDATE_H
#define TOSA_OPT_TFLITECONVERTER_CALIBRATION_CANDIDATE_H

#include "Accuracy/Matching.h"
#include "Dialect/TFL/Quantize/Quantize.h"
#include "Support/Trial.h"
#include "TFLiteConverter/Calibration/Statistics.h"

namespace mlir::tosa_opt::converter {

/// A float model that has been calibrated.
struct Calibrated {
  /// What the quantizer needs for `plan`, in terms of the copy that `mapping`
  /// leads to, or of the model itself if that is empty.
  tfl::Annotations annotate(const tfl::Plan &plan,
                            const IRMapping &mapping) const;

  SmallVector<func::FuncOp> signatures;
  const accuracy::SampleSet &samples;
  tfl::TFLQuantizePassOptions options;
  Measurements measurements;
};

/// A copy of such a model, quantized by one plan.
class Candidate {
public:
  static llvm::Expected<std::unique_ptr<Candidate>>
  create(const Calibrated &model, const tfl::Plan &plan);

  ModuleOp getModule() const { return cast<ModuleOp>(trial.getRoot()); }
  ArrayRef<func::FuncOp> getSignatures() const { return signatures; }
  /// The op of the float model that `op` comes from, or null.
  Operation *findOriginal(Operation *op) const {
    return trial.findOriginal(op);
  }
  accuracy::Matching match(size_t signature) const;

private:
  Candidate(const Calibrated &model, const tfl::Plan &plan);

  const Calibrated &model;
  SmallVector<func::FuncOp> signatures;
  tfl::Annotations annotations;
  Trial trial;
};

struct OutputError {
  /// For messages: `output 'logits'`.
  std::string label;
  accuracy::Difference difference = {};
  size_t samples = 0;
};

/// Holds the float model's outputs for all samples.
class Judge {
public:
  static llvm::Expected<Judge> create(const Calibrated &model);

  /// The error of each output of each signature.
  llvm::Expected<std::vector<OutputError>> measure(const tfl::Plan &plan) const;

private:
  explicit Judge(const Calibrated &model) : model(model) {}

  const Calibrated &model;
  std::vector<accuracy::Arrays> expected;
};

/// The greatest relative error among them.
double getWorstError(ArrayRef<OutputError> errors);

} // namespace mlir::tosa_opt::converter

#endif // TOSA_OPT_TFLITECONVERTER_CALIBRATION_CANDIDATE_H
