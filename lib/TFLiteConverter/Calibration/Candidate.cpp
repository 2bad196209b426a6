//===- Candidate.cpp - A quantized copy of a model, and its error ---------===//

#include "TFLiteConverter/Calibration/Candidate.h"

#include "Support/Boundary.h"
#include "Target/TFLite/ModelAttributes.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::tosa_opt::converter {

using namespace accuracy;

tfl::Annotations Calibrated::annotate(const tfl::Plan &plan,
                                      const IRMapping &mapping) const {
  tfl::Annotations annotations;
  for (const auto &[value, measurement] : measurements)
    annotations.measured.insert({mapping.lookupOrDefault(value), measurement});
  for (auto [op, precision] : plan)
    annotations.plan[mapping.lookupOrDefault(op)] = precision;
  return annotations;
}

Candidate::Candidate(const Calibrated &model, const tfl::Plan &plan)
    : model(model), trial([&](IRMapping &mapping) {
        Operation *copy =
            model.signatures.front()->getParentOp()->clone(mapping);
        for (func::FuncOp function : model.signatures)
          signatures.push_back(
              cast<func::FuncOp>(mapping.lookup(function.getOperation())));
        annotations = model.annotate(plan, mapping);
        return copy;
      }) {
  trial.traceOriginals();
}

llvm::Expected<std::unique_ptr<Candidate>>
Candidate::create(const Calibrated &model, const tfl::Plan &plan) {
  std::unique_ptr<Candidate> candidate(new Candidate(model, plan));
  if (llvm::Error error = runQuietly(candidate->getModule().getContext(), [&] {
        return tfl::quantize(candidate->signatures, model.options,
                             candidate->annotations);
      }))
    return error;
  return candidate;
}

/// The name of the result of `function` that `value` is, or "".
static StringRef getOutputName(func::FuncOp function, Value value) {
  for (OpOperand &result : function.front().back().getOpOperands())
    if (result.get() == value) {
      StringRef key = tflite::attrs::getLastString(function.getResultAttr(
          result.getOperandNumber(), tflite::attrs::kIndexPath));
      return key.empty()
                 ? boundary::getOutputName(function, result.getOperandNumber())
                 : key;
    }
  return "";
}

Matching Candidate::match(size_t signature) const {
  func::FuncOp original = model.signatures[signature],
               copy = signatures[signature];
  Matching matching;
  llvm::append_range(matching.inputs,
                     llvm::seq<size_t>(copy.getNumArguments()));
  for (auto [result, own] : llvm::zip_equal(getMeasurableResults(original),
                                            getMeasurableResults(copy))) {
    matching.outputs.emplace_back(result, own);
    matching.outputNames.push_back(getOutputName(original, result));
  }
  DenseSet<Value> unmatched(llvm::from_range, findComputedTensors(original));
  SmallVector<Value> results = findComputedTensors(copy);
  // Of several ops that come from one, the last gives its result.
  for (Value value : llvm::reverse(results)) {
    Operation *source = findOriginal(value.getDefiningOp());
    unsigned index = cast<OpResult>(value).getResultNumber();
    if (source && !isConversion(value) && !isLastCustomOp(source) &&
        index < source->getNumResults() &&
        unmatched.erase(source->getResult(index)))
      matching.layers.emplace_back(source->getResult(index), value);
  }
  std::reverse(matching.layers.begin(), matching.layers.end());
  return matching;
}

static std::vector<Probe> probeOutputs(ArrayRef<func::FuncOp> signatures,
                                       Runtime &runtime) {
  std::vector<Probe> probes;
  for (func::FuncOp function : signatures)
    probes.emplace_back(function, Taps{getMeasurableResults(function)},
                        runtime);
  return probes;
}

llvm::Expected<Judge> Judge::create(const Calibrated &model) {
  Judge judge(model);
  std::unique_ptr<Runtime> runtime = createOwnRuntime(
      *model.signatures.front()->getContext(), model.options.kernels);
  std::vector<Probe> probes = probeOutputs(model.signatures, *runtime);
  if (llvm::Error error = model.samples.forEach([&](const Sample &sample) {
        return probes[sample.signature]
            .run(sample.inputs)
            .moveInto(judge.expected.emplace_back());
      }))
    return error;
  return judge;
}

static std::string getLabel(StringRef name, size_t index, StringRef signature) {
  std::string label;
  llvm::raw_string_ostream os(label);
  auto quote = [&](StringRef text) {
    llvm::printEscapedString(text, os << "'");
    os << "'";
  };
  os << "output ";
  if (name.empty())
    os << index;
  else
    quote(name);
  if (!signature.empty()) {
    os << " of ";
    quote(signature);
  }
  return label;
}

llvm::Expected<std::vector<OutputError>>
Judge::measure(const tfl::Plan &plan) const {
  std::unique_ptr<Candidate> candidate;
  if (llvm::Error error = Candidate::create(model, plan).moveInto(candidate))
    return error;
  std::unique_ptr<Runtime> runtime = createOwnRuntime(
      *candidate->getModule().getContext(), model.options.kernels);
  std::vector<Probe> probes =
      probeOutputs(candidate->getSignatures(), *runtime);
  std::vector<Matching> matchings;
  std::vector<OutputError> errors;
  SmallVector<size_t> firstOutputs;
  for (auto [s, function] : llvm::enumerate(model.signatures)) {
    firstOutputs.push_back(errors.size());
    for (auto [i, name] : llvm::enumerate(
             matchings.emplace_back(candidate->match(s)).outputNames))
      errors.push_back({getLabel(
          name, i,
          model.signatures.size() > 1 ? getSignatureKey(function) : "")});
  }

  auto right = expected.begin();
  auto run = [&](const Sample &sample) -> llvm::Error {
    size_t s = sample.signature;
    Arrays inputs, actual;
    if (llvm::Error error =
            convertInputs(sample.inputs, model.signatures[s],
                          candidate->getSignatures()[s], matchings[s])
                .moveInto(inputs))
      return error;
    if (llvm::Error error = probes[s].run(inputs).moveInto(actual))
      return error;
    for (auto [i, pair, array] :
         llvm::enumerate(matchings[s].outputs, *right++)) {
      OutputError &output = errors[firstOutputs[s] + i];
      output.difference.add(toReals(array, pair.first.getType()),
                            toReals(actual[i], pair.second.getType()));
      ++output.samples;
    }
    return llvm::Error::success();
  };
  if (llvm::Error error = model.samples.forEach(run))
    return error;
  return errors;
}

double getWorstError(ArrayRef<OutputError> errors) {
  double worst = 0;
  for (const OutputError &error : errors)
    worst = std::max(worst, error.difference.getRelative());
  return worst;
}

} // namespace mlir::tosa_opt::converter
