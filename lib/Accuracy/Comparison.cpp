//===- Comparison.cpp - The error of each layer of a model ----------------===//

#include "Accuracy/Comparison.h"

#include "Accuracy/Samples.h"
#include "Dialect/TFL/IR/BuiltinInfo.h"
#include "Dialect/TFL/IR/Kernels.h"
#include "Runner/Npy.h"
#include "Support/EntryFunction.h"
#include "Support/Json.h"
#include "Support/Output.h"
#include "Support/SourceLocation.h"
#include "Target/TFLite/InputShapes.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"
#include "tosa-opt/Target/TFLite/Export.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FileSystem.h"

namespace mlir::tosa_opt::accuracy {

namespace json = llvm::json;

static bool isFloat(Value value) {
  return isa<FloatType>(getElementTypeOrSelf(value));
}

//===----------------------------------------------------------------------===//
// Isolation
//===----------------------------------------------------------------------===//

static bool isReadByLayer(Value value) {
  return !llvm::all_of(value.getUsers(), llvm::IsaPred<func::ReturnOp>);
}

static Taps getIsolatingTaps(const Matching &matching) {
  auto results =
      llvm::to_vector_of<Value>(llvm::make_second_range(matching.layers));
  return {results, llvm::to_vector_of<Value>(
                       llvm::make_filter_range(results, isReadByLayer))};
}

Isolation::Isolation(func::FuncOp reference, func::FuncOp candidate,
                     const Matching &matching, Runtime &runtime)
    : reference(reference), candidate(candidate), matching(matching),
      taps(getIsolatingTaps(matching)), probe(candidate, taps, runtime) {}

llvm::Expected<Arrays> Isolation::getArguments(ArrayRef<Array> inputs,
                                               ArrayRef<Array> expected) const {
  llvm::Expected<Arrays> arguments =
      convertInputs(inputs, reference, candidate, matching);
  for (auto [pair, array] : llvm::zip(matching.layers, expected)) {
    if (!arguments || !isReadByLayer(pair.second))
      continue;
    llvm::Expected<Array> given =
        convertReals(array, pair.first.getType(), pair.second.getType());
    if (!given)
      return given.takeError();
    arguments->push_back(*given);
  }
  return arguments;
}

std::pair<OwningOpRef<ModuleOp>, SmallVector<size_t>>
Isolation::extract(size_t layer) const {
  OwningOpRef<ModuleOp> module =
      copyWithTaps(candidate, {{taps.observed[layer]}, taps.given});
  func::FuncOp entry = getEntryFunction(*module);
  SmallVector<size_t> read;
  for (BlockArgument argument : entry.getArguments())
    if (!argument.use_empty())
      read.push_back(argument.getArgNumber());
  entry.front().eraseArguments(
      [](BlockArgument argument) { return argument.use_empty(); });
  tflite::updateFunctionType(entry);
  return {std::move(module), read};
}

//===----------------------------------------------------------------------===//
// Comparison
//===----------------------------------------------------------------------===//

/// Observes one side of each layer, and then of each output.
static Taps observe(const Matching &matching, Value Pair::*side) {
  Taps taps;
  for (const Pair &pair :
       llvm::concat<const Pair>(matching.layers, matching.outputs))
    taps.observed.push_back(pair.*side);
  return taps;
}

Comparison::Comparison(func::FuncOp reference, func::FuncOp candidate,
                       const Matching &matching, const Runtimes &runtimes)
    : reference(reference), matching(matching),
      isQuantized(llvm::any_of(matching.layers,
                               [](const Pair &pair) {
                                 return isFloat(pair.first) &&
                                        !isFloat(pair.second);
                               })),
      referenceProbe(reference, observe(matching, &Pair::first),
                     *runtimes.reference),
      candidateProbe(candidate, observe(matching, &Pair::second),
                     *runtimes.candidate),
      isolation(reference, candidate, matching, *runtimes.isolated),
      layers(matching.layers.size()), outputs(matching.outputs.size()) {}

static bool isOnlyLogits(Value value) {
  return llvm::all_of(value.getUsers(), [](Operation *user) {
    return isa<tfl::SoftmaxOp>(user) ||
           ((tfl::onlyChangesShape(user) ||
             isa<tfl::DequantizeOp, tfl::QuantizeOp>(user)) &&
            isOnlyLogits(user->getResult(0)));
  });
}

/// Raises the logits in `values` that lie below the range of `result`, and
/// counts them. If any had mattered, the softmax would have the error.
static int64_t saturateLogits(MutableArrayRef<double> values, Value result) {
  auto type =
      dyn_cast<quant::UniformQuantizedType>(getElementTypeOrSelf(result));
  if (!type || !isOnlyLogits(result))
    return 0;
  double least =
      type.getScale() *
      static_cast<double>(type.getStorageTypeMin() - type.getZeroPoint());
  int64_t count = 0;
  for (double &x : values) {
    count += x < least;
    x = std::max(x, least);
  }
  return count;
}

llvm::Error Comparison::runAlone(ArrayRef<Array> inputs, Run &run) {
  if (llvm::Error error = referenceProbe.run(inputs).moveInto(run.expected))
    return error;
  if (llvm::Error error =
          isolation.getArguments(inputs, run.expected).moveInto(run.arguments))
    return error;
  return layers.empty() ? llvm::Error::success()
                        : isolation.run(run.arguments).moveInto(run.alone);
}

llvm::Error Comparison::add(ArrayRef<Array> inputs) {
  Run run;
  if (llvm::Error error = runAlone(inputs, run))
    return error;
  auto &[expected, arguments, alone] = run;
  Arrays actual;
  if (llvm::Error error =
          candidateProbe.run(ArrayRef(arguments).take_front(inputs.size()))
              .moveInto(actual))
    return error;

  for (auto [i, layer, pair] : llvm::enumerate(layers, matching.layers)) {
    std::vector<double> right = toReals(expected[i], pair.first.getType());
    std::vector<double> total = toReals(actual[i], pair.second.getType());
    std::vector<double> own = toReals(alone[i], pair.second.getType());
    if (isQuantized)
      layer.own.saturated += saturateLogits(right, pair.second);
    double before = layer.own.error;
    layer.total.add(right, total, isQuantized);
    layer.own.add(right, own, isQuantized);
    layer.inherited.add(own, total, isQuantized);
    if (double error = layer.own.error - before; error > layer.worstError) {
      layer.worstError = error;
      layer.worstSample = inputs;
    }
  }
  for (auto [i, output, pair] : llvm::enumerate(outputs, matching.outputs))
    output.add(toReals(expected[layers.size() + i], pair.first.getType()),
               toReals(actual[layers.size() + i], pair.second.getType()));
  ++samples;
  return llvm::Error::success();
}

json::Object Comparison::describeLayer(size_t index, double tolerance) const {
  const Layer &layer = layers[index];
  auto [original, result] = matching.layers[index];
  Operation *source = original.getDefiningOp();
  const tfl::BuiltinInfo *info = tfl::findBuiltinInfo(source);
  bool isExact = !isFloat(original) && !isFloat(result);
  return json::Object{
      {"signature", toJsonText(getSignatureKey(reference))},
      {"operator", toJsonText(info ? StringRef(info->name)
                                   : source->getName().getStringRef())},
      {"place", toJsonText(getOperatorPlace(source->getLoc()))},
      {"tensor",
       toJsonText(getTensorName(source->getLoc(),
                                cast<OpResult>(original).getResultNumber()))},
      {"type", tfl::kernels::getTypeWord(result)},
      {"error", layer.total.getRelative()},
      {"own_error", layer.own.getRelative()},
      {"inherited_error", layer.inherited.getRelative(layer.total)},
      {"cosine", layer.total.getCosine()},
      {"largest_own_difference",
       std::min(layer.own.largest, std::numeric_limits<double>::max())},
      {"elements", layer.own.elements},
      {"own_differing_elements", layer.own.differing},
      {"saturated_elements", layer.own.saturated},
      {"differs", isExact ? layer.own.differing != 0
                          : layer.own.getRelative() > tolerance}};
}

json::Object Comparison::report(ArrayRef<const Comparison *> signatures,
                                double tolerance) {
  json::Array outputs, layers;
  json::Value first = nullptr;
  int64_t samples = 0;
  for (const Comparison *each : signatures) {
    samples += each->samples;
    for (auto [name, output] :
         llvm::zip_equal(each->matching.outputNames, each->outputs))
      outputs.push_back(json::Object{
          {"signature", toJsonText(getSignatureKey(each->reference))},
          {"name", toJsonText(name)},
          {"error", output.getRelative()},
          {"cosine", output.getCosine()}});
    for (size_t i = 0; i < each->layers.size(); ++i) {
      json::Object layer = each->describeLayer(i, tolerance);
      layer["index"] = layers.size();
      if (first.getAsNull() && layer.getBoolean("differs") == true)
        first = layers.size();
      layers.push_back(std::move(layer));
    }
  }
  return json::Object{{"version", 1},
                      {"samples", samples},
                      {"outputs", std::move(outputs)},
                      {"layers", std::move(layers)},
                      {"first_difference", first}};
}

llvm::Error Comparison::saveLayer(size_t index, StringRef folder) {
  if (index >= layers.size())
    return makeError("there is no layer {0}; {1} were compared", index,
                     layers.size());
  Run run;
  if (llvm::Error error = runAlone(layers[index].worstSample, run))
    return error;
  auto [module, read] = isolation.extract(index);
  Arrays inputs;
  for (size_t argument : read)
    inputs.push_back(run.arguments[argument]);
  if (std::error_code code = llvm::sys::fs::create_directories(folder))
    return makeError("cannot make the folder '{0}': {1}", folder,
                     code.message());
  ModuleOp model = *module;
  if (llvm::Error error =
          writeOutput((folder + "/layer.tflite").str(), [&](raw_ostream &os) {
            return success(
                succeeded(setShapesOf(inputs, model)) &&
                succeeded(tflite::exportModel(
                    model, os,
                    {/*weightsAfterFlatbuffer=*/false, KernelSet::LiteRT24})));
          }))
    return error;
  if (llvm::Error error = writeNpz(inputs, getPositionalNames(inputs.size()),
                                   (folder + "/inputs.npz").str()))
    return error;
  return writeNpz({run.expected[index], run.alone[index]},
                  {"reference", "candidate"}, (folder + "/results.npz").str());
}

} // namespace mlir::tosa_opt::accuracy
