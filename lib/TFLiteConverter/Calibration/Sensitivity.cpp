//===- Sensitivity.cpp - What each layer does to the outputs --------------===//
//
// Each quantized layer runs alone, on the float model's tensors. The error that
// it makes is then added to that one tensor of the float model, which shows how
// much of it reaches the outputs. In int16 the same share is assumed to.
//
//===----------------------------------------------------------------------===//

#include "TFLiteConverter/Calibration/Sensitivity.h"

#include "Accuracy/Comparison.h"

#include <cmath>
#include <numeric>

namespace mlir::tosa_opt::converter {

using namespace accuracy;

/// A sample takes a run for each layer. This many elements in all those runs
/// are some tens of seconds.
static constexpr double kWork = 1.2e10;
static constexpr size_t kMaxSamples = 8;

namespace {
/// The error that each layer of a candidate makes by itself.
class OwnErrors {
public:
  OwnErrors(func::FuncOp function, const Candidate &candidate, size_t signature,
            KernelSet kernels)
      : matching(candidate.match(signature)),
        runtime(createOwnRuntime(*function.getContext(), kernels)),
        isolation(function, candidate.getSignatures()[signature], matching,
                  *runtime) {}

  llvm::Error run(ArrayRef<Array> inputs,
                  const DenseMap<Value, Array> &expected);
  /// The error of the last run in `value`, which the float model has as
  /// `right`.
  std::vector<double> get(Value value, const Array &right) const;

private:
  Matching matching;
  std::unique_ptr<Runtime> runtime;
  Isolation isolation;
  DenseMap<Value, std::pair<Array, Type>> results;
};

class Estimator {
public:
  Estimator(const Calibrated &model, size_t signature, const Candidate &base,
            const Candidate &wide, Effects &effects);

  /// Adds the effects on one sample. Returns the work that this took.
  llvm::Expected<double> add(ArrayRef<Array> inputs,
                             function_ref<void(size_t, size_t)> onProgress);

private:
  Taps getAddingTaps() const;
  llvm::Expected<double> measureOutputs(ArrayRef<Array> arguments,
                                        ArrayRef<Array> right);

  func::FuncOp function;
  Effects &effects;
  std::unique_ptr<Runtime> runtime, addingRuntime;
  SmallVector<Value> tensors;
  Taps taps;
  Probe reference, adding;
  OwnErrors baseErrors, wideErrors;
};
} // namespace

llvm::Error OwnErrors::run(ArrayRef<Array> inputs,
                           const DenseMap<Value, Array> &expected) {
  Arrays given, arguments, alone;
  for (Value value : llvm::make_first_range(matching.layers))
    given.push_back(expected.at(value));
  if (llvm::Error error =
          isolation.getArguments(inputs, given).moveInto(arguments))
    return error;
  if (llvm::Error error = isolation.run(arguments).moveInto(alone))
    return error;
  results.clear();
  for (auto [pair, array] : llvm::zip_equal(matching.layers, alone))
    results.try_emplace(pair.first, array, pair.second.getType());
  return llvm::Error::success();
}

std::vector<double> OwnErrors::get(Value value, const Array &right) const {
  std::vector<double> expected = toReals(right, value.getType());
  auto entry = results.find(value);
  std::vector<double> errors;
  if (entry != results.end())
    errors = toReals(entry->second.first, entry->second.second);
  for (auto [error, x] : llvm::zip(errors, expected))
    error = std::isfinite(error - x) && !isSaturated(x, error) ? error - x : 0;
  errors.resize(expected.size());
  return errors;
}

static SmallVector<Value> findRunnableTensors(func::FuncOp function) {
  SmallVector<Value> tensors = findComputedTensors(function);
  llvm::erase_if(tensors, [](Value value) {
    return isLastCustomOp(value.getDefiningOp());
  });
  return tensors;
}

Taps Estimator::getAddingTaps() const {
  return {getMeasurableResults(function),
          llvm::filter_to_vector(tensors,
                                 [&](Value value) {
                                   return tfl::isFloat(value) &&
                                          effects.contains(
                                              value.getDefiningOp());
                                 }),
          /*adds=*/true};
}

Estimator::Estimator(const Calibrated &model, size_t signature,
                     const Candidate &base, const Candidate &wide,
                     Effects &effects)
    : function(model.signatures[signature]), effects(effects),
      runtime(createOwnRuntime(*function.getContext(), model.options.kernels)),
      addingRuntime(
          createOwnRuntime(*function.getContext(), model.options.kernels)),
      tensors(findRunnableTensors(function)), taps(getAddingTaps()),
      reference(function, {tensors}, *runtime),
      adding(function, taps, *addingRuntime),
      baseErrors(function, base, signature, model.options.kernels),
      wideErrors(function, wide, signature, model.options.kernels) {}

llvm::Expected<double> Estimator::measureOutputs(ArrayRef<Array> arguments,
                                                 ArrayRef<Array> right) {
  llvm::Expected<Arrays> outputs = adding.run(arguments);
  if (!outputs)
    return outputs.takeError();
  double sum = 0;
  for (auto [value, expected, actual] :
       llvm::zip_equal(taps.observed, right, *outputs)) {
    Difference difference;
    difference.add(toReals(expected, value.getType()),
                   toReals(actual, value.getType()));
    sum += std::pow(std::min(difference.getRelative(), 10.0), 2);
  }
  return sum;
}

static double getEnergy(ArrayRef<double> values) {
  return std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
}

llvm::Expected<double>
Estimator::add(ArrayRef<Array> inputs,
               function_ref<void(size_t, size_t)> onProgress) {
  Arrays arrays, right;
  if (llvm::Error error = reference.run(inputs).moveInto(arrays))
    return error;
  DenseMap<Value, Array> expected;
  double elements = 0;
  for (auto [value, array] : llvm::zip_equal(tensors, arrays)) {
    expected.try_emplace(value, array);
    elements += static_cast<double>(array.getNumScalars());
  }
  for (OwnErrors *errors : {&baseErrors, &wideErrors})
    if (llvm::Error error = errors->run(inputs, expected))
      return error;

  // No error can be added to a bool or an index, so all of it counts.
  for (Value value : tensors)
    if (auto *entry = effects.find(value.getDefiningOp());
        entry != effects.end() && !tfl::isFloat(value)) {
      const Array &array = expected.at(value);
      double norm = std::max(getEnergy(toReals(array, value.getType())), 1.0);
      entry->second.base += getEnergy(baseErrors.get(value, array)) / norm;
      entry->second.wide += getEnergy(wideErrors.get(value, array)) / norm;
    }

  Arrays arguments = inputs;
  for (Value value : taps.given) {
    llvm::Expected<Array> zeros = Array::create(expected.at(value).getType());
    if (!zeros)
      return zeros.takeError();
    arguments.push_back(*zeros);
  }
  if (llvm::Error error = adding.run(arguments).moveInto(right))
    return error;

  for (auto [i, value] : llvm::enumerate(taps.given)) {
    std::vector<double> errors = baseErrors.get(value, expected.at(value));
    if (double energy = getEnergy(errors); energy > 0) {
      MutableArrayRef<float> added = getFloats(arguments[inputs.size() + i]);
      llvm::transform(errors, added.begin(),
                      [](double x) { return static_cast<float>(x); });
      llvm::Expected<double> effect = measureOutputs(arguments, right);
      if (!effect)
        return effect.takeError();
      llvm::fill(added, 0);
      Effect &sum = effects[value.getDefiningOp()];
      sum.base += *effect;
      sum.wide += *effect *
                  getEnergy(wideErrors.get(value, expected.at(value))) / energy;
    }
    onProgress(i + 1, taps.given.size());
  }
  return elements * static_cast<double>(taps.given.size());
}

llvm::Expected<Effects>
estimateEffects(const Calibrated &model, ArrayRef<Operation *> layers,
                const Candidate &base, const Candidate &wide,
                function_ref<void(size_t, size_t)> onProgress) {
  Effects effects;
  for (Operation *op : layers)
    effects[op] = {};
  for (size_t signature : llvm::seq(model.signatures.size())) {
    size_t count = 0, index = 0, stride = 1;
    if (llvm::Error error = model.samples.forEach([&](const Sample &sample) {
          count += sample.signature == signature;
          return llvm::Error::success();
        }))
      return error;
    Estimator estimator(model, signature, base, wide, effects);
    // The first sample shows how many there is time for, evenly spread.
    auto add = [&](const Sample &sample) -> llvm::Error {
      if (sample.signature != signature || index++ % stride != 0)
        return llvm::Error::success();
      llvm::Expected<double> work = estimator.add(sample.inputs, onProgress);
      if (!work)
        return work.takeError();
      if (index == 1)
        stride = llvm::divideCeil(count, static_cast<size_t>(std::clamp<double>(
                                             kWork / *work, 1, kMaxSamples)));
      return llvm::Error::success();
    };
    if (llvm::Error error = model.samples.forEach(add))
      return error;
  }
  return effects;
}

} // namespace mlir::tosa_opt::converter
