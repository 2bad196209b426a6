//===- Statistics.h - What the tensors of a float model hold ----*- C++ -*-===//

#ifndef TOSA_OPT_TFLITECONVERTER_CALIBRATION_STATISTICS_H
#define TOSA_OPT_TFLITECONVERTER_CALIBRATION_STATISTICS_H

#include "Accuracy/Probe.h"
#include "Accuracy/Samples.h"
#include "Dialect/TFL/Quantize/Annotations.h"

namespace mlir::tosa_opt::converter {

/// NaN counts for none of these.
struct Statistics {
  void add(ArrayRef<float> values);
  void addRows(ArrayRef<float> values, size_t length);

  /// Empty until there is a value.
  Interval seen = {INFINITY, -INFINITY};
  /// The least magnitude but zero.
  double leastMagnitude = INFINITY;
  /// For the operand of a softmax: the least of the maxima of its rows, but for
  /// those that are masked whole, and the greatest length of a row.
  double leastPeak = INFINITY;
  size_t rowLength = 0;
};

using StatisticsMap = DenseMap<Value, Statistics>;
using Measurements = DenseMap<Value, tfl::Measurement>;

/// Whether `op` is a custom op that only the caller reads. It stays float, so
/// it need not run here.
bool isLastCustomOp(Operation *op);

/// The results of `function`, with such an op's operands in place of its own.
SmallVector<Value> getMeasurableResults(func::FuncOp function);

/// Runs a float model, and shows each f32 tensor that is no constant.
class Observer {
public:
  Observer(ArrayRef<func::FuncOp> signatures,
           const accuracy::SampleSet &samples);

  llvm::Error forEachTensor(function_ref<void(Value, const Array &)> visit,
                            function_ref<void(size_t, size_t)> onProgress = {});

  llvm::Expected<StatisticsMap>
  collect(function_ref<void(size_t, size_t)> onProgress);

private:
  struct Function {
    func::FuncOp op;
    SmallVector<Value> observed;
    accuracy::Probe probe;
  };

  const accuracy::SampleSet &samples;
  std::unique_ptr<accuracy::Runtime> runtime;
  std::vector<Function> functions;
};

} // namespace mlir::tosa_opt::converter

#endif // TOSA_OPT_TFLITECONVERTER_CALIBRATION_STATISTICS_H
