//===- Calibrate.cpp - Quantize a model by running it ---------------------===//

#include "TFLiteConverter/Calibration/Calibrate.h"

#include "Accuracy/Comparison.h"
#include "Dialect/TFL/IR/BuiltinInfo.h"
#include "Support/Json.h"
#include "Support/SourceLocation.h"
#include "TFLiteConverter/Calibration/Balance.h"
#include "TFLiteConverter/Calibration/Clipping.h"
#include "TFLiteConverter/Calibration/Promotion.h"
#include "TFLiteConverter/Calibration/Saturation.h"

#include <deque>
#include <map>

namespace mlir::tosa_opt::converter {

using namespace accuracy;
using tfl::Plan;

/// An error of this size leaves a cosine of about 0.99.
static constexpr double kLargeError = 0.15;

namespace {
class Calibration {
public:
  Calibration(ModuleOp module, const SampleSet &samples,
              const tfl::TFLQuantizePassOptions &quantization,
              const CalibrationOptions &options)
      : model{getSignatures(module), samples, quantization, Measurements()},
        options(options), loc(UnknownLoc::get(module.getContext())) {}

  /// An error with no text has been reported.
  llvm::Error run(ModuleOp module);

private:
  llvm::Error findRanges();
  /// Narrows the ranges, unless the outputs are better without that.
  llvm::Error tryClipping(const Judge &judge);
  /// The ops that the search has promoted, in the model's order.
  SmallVector<Operation *> listPromoted() const;
  void tellOfPromotions() const;
  void tellOfErrors(llvm::Expected<std::vector<OutputError>> errors) const;
  llvm::Error makeReport() const;

  Calibrated model;
  const CalibrationOptions &options;
  Location loc;
  std::optional<Observer> observer;
  Plan kept, plan;
};
} // namespace

llvm::Error Calibration::findRanges() {
  observer.emplace(model.signatures, model.samples);
  if (options.minimizeError) {
    llvm::Expected<size_t> count = balanceChannels(model.signatures, *observer);
    if (!count)
      return count.takeError();
    if (*count != 0) {
      options.say(
          llvm::formatv("balanced the channels of {0} tensor(s)", *count));
      observer.emplace(model.signatures, model.samples);
    }
  }
  llvm::Expected<StatisticsMap> statistics =
      observer->collect(options.onProgress);
  if (!statistics)
    return statistics.takeError();
  for (func::FuncOp function : model.signatures)
    findUsefulRanges(function, *statistics, model.measurements);
  return llvm::Error::success();
}

llvm::Error Calibration::tryClipping(const Judge &judge) {
  Measurements whole = model.measurements;
  std::vector<OutputError> before, after;
  if (llvm::Error error = judge.measure(kept).moveInto(before))
    return error;
  if (llvm::Error error = clipRanges(*observer, model.measurements))
    return error;
  if (llvm::Error error = judge.measure(kept).moveInto(after))
    return error;
  options.say(llvm::formatv(
      "the error is {0:f4} with whole ranges, and {1:f4} with clipped ones",
      getWorstError(before), getWorstError(after)));
  if (getWorstError(before) < getWorstError(after))
    model.measurements = std::move(whole);
  return llvm::Error::success();
}

SmallVector<Operation *> Calibration::listPromoted() const {
  SmallVector<Operation *> ops;
  for (func::FuncOp function : model.signatures)
    for (Operation &op : function.front())
      if (plan.contains(&op) && !kept.contains(&op))
        ops.push_back(&op);
  return ops;
}

static StringRef getTypeName(tfl::Precision precision) {
  return precision == tfl::Precision::Int16 ? "int16" : "float";
}

void Calibration::tellOfPromotions() const {
  constexpr size_t kMaxListed = 12;
  SmallVector<Operation *> promoted = listPromoted();
  options.say(llvm::formatv("promoted {0} layer(s)", promoted.size()));
  std::map<std::pair<tfl::Precision, StringRef>, int> counts;
  for (Operation *op : promoted) {
    StringRef name = tfl::findBuiltinInfo(op)->name;
    std::string source = describeSource(op->getLoc());
    if (promoted.size() <= kMaxListed)
      options.say(
          "  to " + getTypeName(plan.at(op)) + ": " +
          (getOperatorPlace(op->getLoc()).empty() ? name.str() + " " : "") +
          source);
    else
      ++counts[{plan.at(op), name}];
  }
  for (auto [kind, count] : counts)
    options.say(llvm::formatv("  to {0}: {1} {2}", getTypeName(kind.first),
                              count, kind.second));
}

void Calibration::tellOfErrors(
    llvm::Expected<std::vector<OutputError>> errors) const {
  if (!errors) {
    emitWarning(loc, "the error of the quantized model is unknown: ")
        << llvm::toString(errors.takeError());
    return;
  }
  auto getError = [](const OutputError &output) {
    return output.difference.getRelative();
  };
  SmallVector<OutputError> damaged;
  for (const OutputError &output : *errors) {
    options.say(llvm::formatv(
        "{0}: relative error {1:f4}, cosine {2:f4}, on {3} sample(s)",
        output.label, getError(output), output.difference.getCosine(),
        output.samples));
    if (getError(output) > options.maxError.value_or(kLargeError))
      damaged.push_back(output);
  }
  if (damaged.empty())
    return;
  const OutputError &worst = *llvm::max_element(
      damaged, [&](const OutputError &a, const OutputError &b) {
        return getError(a) < getError(b);
      });
  std::string others =
      damaged.size() == 1
          ? ""
          : llvm::formatv(", the worst of {0}", damaged.size()).str();
  emitWarning(
      loc, llvm::formatv("quantization has damaged {0}{1}: its relative error "
                         "is {2:f2}. --max_error=0.1 promotes the layers at "
                         "fault, and --quantization_report names them",
                         worst.label, others, getError(worst)));
}

llvm::Error Calibration::makeReport() const {
  std::unique_ptr<Candidate> candidate;
  if (llvm::Error error = Candidate::create(model, plan).moveInto(candidate))
    return error;
  auto createRuntime = [&] {
    return createOwnRuntime(*loc.getContext(), model.options.kernels);
  };
  Runtimes runtimes = {createRuntime(), createRuntime(), createRuntime()};
  std::deque<Comparison> comparisons;
  for (auto [i, function] : llvm::enumerate(model.signatures))
    comparisons.emplace_back(function, candidate->getSignatures()[i],
                             candidate->match(i), runtimes);
  if (llvm::Error error = model.samples.forEach([&](const Sample &sample) {
        return comparisons[sample.signature].add(sample.inputs);
      }))
    return error;

  llvm::json::Object report =
      Comparison::report(llvm::to_vector_of<const Comparison *>(
          llvm::make_pointer_range(comparisons)));
  llvm::json::Array promoted;
  for (Operation *op : listPromoted())
    promoted.push_back(llvm::json::Object{
        {"operator", tfl::findBuiltinInfo(op)->name},
        {"place", toJsonText(getOperatorPlace(op->getLoc()))},
        {"tensor", toJsonText(getTensorName(op->getLoc()))},
        {"to", getTypeName(plan.at(op))}});
  report["promoted"] = std::move(promoted);
  report["reference"] = "the float model";
  report["candidate"] = "the quantized model";
  *options.report =
      llvm::formatv("{0:2}\n", llvm::json::Value(std::move(report)));
  return llvm::Error::success();
}

llvm::Error Calibration::run(ModuleOp module) {
  // Balancing renames tensors.
  FailureOr<Plan> named = tfl::planToKeepFloat(module, model.options.keepFloat);
  if (failed(named))
    return makeError("");
  plan = kept = *named;
  model.options.keepFloat.clear();

  if (llvm::Error error = findRanges())
    return error;
  llvm::Expected<Judge> judge = Judge::create(model);
  if (!judge)
    return judge.takeError();
  if (options.minimizeError)
    if (llvm::Error error = tryClipping(*judge))
      return error;
  observer.reset();
  if (options.maxError) {
    if (llvm::Error error =
            promoteLayers(model, *judge, kept,
                          {*options.maxError, options.allowsFloat,
                           options.device, options.say})
                .moveInto(plan))
      return error;
    tellOfPromotions();
  }
  if (options.report)
    if (llvm::Error error = makeReport())
      return error;
  // This needs the float model, which the next step uses up.
  llvm::Expected<std::vector<OutputError>> errors = judge->measure(plan);
  if (failed(tfl::quantize(model.signatures, model.options,
                           model.annotate(plan, IRMapping())))) {
    llvm::consumeError(errors.takeError());
    return makeError("");
  }
  tellOfErrors(std::move(errors));
  return llvm::Error::success();
}

LogicalResult
calibrateAndQuantize(ModuleOp module,
                     const tfl::TFLQuantizePassOptions &quantization,
                     const CalibrationOptions &options) {
  llvm::Expected<SampleSet> samples =
      SampleSet::open(options.samples, getSignatures(module));
  llvm::Error error =
      samples ? Calibration(module, *samples, quantization, options).run(module)
              : samples.takeError();
  if (!error)
    return success();
  if (std::string message = llvm::toString(std::move(error)); !message.empty())
    emitError(UnknownLoc::get(module.getContext()), message);
  return failure();
}

} // namespace mlir::tosa_opt::converter
