//===- Accuracy.cpp - Quantize a model, and compare two -------------------===//

#include "Module.h"

#include "Accuracy/Comparison.h"
#include "Accuracy/Samples.h"
#include "Devices/DescribedDevice.h"
#include "Runner/Npy.h"
#include "Runner/Signature.h"
#include "Support/EntryFunction.h"
#include "Support/Output.h"
#include "tosa-opt/TFLiteConverter/Convert.h"

#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

namespace mlir::tosa_opt::python {

using namespace accuracy;

namespace {
/// What runs one side of a comparison.
struct Side {
  Module *module;
  /// Options of the pipeline. For another runtime, only `kernels` counts.
  Keywords keywords;
  /// None, or a function that has another runtime run the model at a path on
  /// the arrays in an .npz, and write another. It returns an error, or "".
  nb::object run;
};

class ForeignRuntime : public Runtime {
public:
  /// The names of its files start with `prefix`.
  ForeignRuntime(const Side &side, KernelSet kernels, std::string prefix)
      : context(*side.module->context), run(side.run), kernels(kernels),
        prefix(std::move(prefix)) {}

  llvm::Expected<Call> load(ModuleOp module) override {
    std::string path = llvm::formatv("{0}{1}.tflite", prefix, count++);
    if (llvm::Error error = writeOutput(path, [&](raw_ostream &os) {
          return tflite::exportModel(
              module, os, {/*weightsAfterFlatbuffer=*/false, kernels});
        }))
      return error;
    size_t outputs = getEntryFunction(module).getNumResults();
    return [this, path, outputs](ArrayRef<Array> inputs) {
      return call(path, inputs, outputs);
    };
  }

private:
  llvm::Expected<Arrays> call(StringRef model, ArrayRef<Array> inputs,
                              size_t outputs) {
    std::string from = prefix + "in.npz", to = prefix + "out.npz", answer;
    if (llvm::Error error =
            writeNpz(inputs, getPositionalNames(inputs.size()), from))
      return error;
    auto encode = [](StringRef path) {
      return nb::bytes(path.data(), path.size());
    };
    if (failed(context.callPython([&] {
          answer = nb::cast<std::string>(
              run(encode(model), encode(from), encode(to)));
        })) ||
        !answer.empty())
      return llvm::createStringError(answer);
    auto file = llvm::MemoryBuffer::getFile(to);
    if (!file)
      return llvm::errorCodeToError(file.getError());
    return parseNpz((*file)->getBuffer(),
                    SmallVector<SmallVector<StringRef>>(outputs),
                    &context.mlir);
  }

  Context &context;
  nb::handle run;
  KernelSet kernels;
  std::string prefix;
  int count = 0;
};

/// A comparison of two modules in one context, which it keeps alive.
class Compared {
public:
  Compared(const Side &reference, const Side &candidate,
           const std::string &signature, const nb::bytes &samples,
           const nb::bytes &scratch)
      : reference(reference), candidate(candidate),
        context(candidate.module->context) {
    StringRef folder = samples.c_str(), drafts = scratch.c_str();
    context->run([&] {
      return success(succeeded(createRuntimes(drafts)) &&
                     succeeded(context->check(compare(signature, folder))));
    });
  }

  std::string report(double tolerance) const {
    return llvm::formatv("{0}", llvm::json::Value(Comparison::report(
                                    {comparison.get()}, tolerance)));
  }

  void saveLayer(size_t index, const nb::bytes &folder) {
    StringRef path = folder.c_str();
    context->run(
        [&] { return context->check(comparison->saveLayer(index, path)); });
  }

private:
  LogicalResult createRuntimes(StringRef drafts) {
    auto create = [&](const Side &side, StringRef name,
                      std::unique_ptr<Runtime> &runtime) {
      TFLToTosaPipelineOptions options;
      if (failed(context->configure(options, side.keywords)))
        return false;
      runtime = side.run.is_none()
                    ? createOwnRuntime(context->mlir, options)
                    : std::make_unique<ForeignRuntime>(
                          side, options.kernels, (drafts + "/" + name).str());
      return true;
    };
    return success(create(reference, "reference", runtimes.reference) &&
                   create(candidate, "candidate", runtimes.candidate) &&
                   create(candidate, "isolated", runtimes.isolated));
  }

  llvm::Error compare(StringRef signature, StringRef folder) {
    func::FuncOp first, second;
    if (llvm::Error error =
            findEntry(*reference.module->op, signature).moveInto(first))
      return error;
    if (llvm::Error error =
            findEntry(*candidate.module->op, signature).moveInto(second))
      return error;
    llvm::Expected<Matching> matching = matchFunctions(first, second);
    if (!matching)
      return matching.takeError();
    llvm::Expected<SampleSet> samples = SampleSet::open(folder, first);
    if (!samples)
      return samples.takeError();
    comparison =
        std::make_unique<Comparison>(first, second, *matching, runtimes);
    return samples->forEach(
        [&](const Sample &sample) { return comparison->add(sample.inputs); });
  }

  Side reference, candidate;
  std::shared_ptr<Context> context;
  Runtimes runtimes;
  std::unique_ptr<Comparison> comparison;
};
} // namespace

/// `options` has the keywords of `tosa_opt.quantize`, with paths as bytes.
static nb::object quantize(Module &module, const nb::dict &options,
                           const Keywords &keywords) {
  using tfl::TensorKind;
  auto isSet = [&](const char *name) { return nb::cast<bool>(options[name]); };
  auto getPath = [&](const char *name) {
    return nb::cast<nb::bytes>(options[name]).c_str();
  };
  converter::ConvertOptions convert;
  convert.representativeData = getPath("samples");
  convert.postTrainingQuantize = convert.representativeData.empty();
  convert.quantizeToFloat16 = isSet("float16");
  if (!convert.postTrainingQuantize) {
    convert.inferenceType =
        isSet("int16") ? TensorKind::Int16 : TensorKind::Int8;
    convert.inferenceInputType = convert.inferenceOutputType =
        isSet("integer_io") ? convert.inferenceType : TensorKind::Float;
  }
  convert.keepFloat = nb::cast<std::vector<std::string>>(options["keep_float"]);
  convert.minimizeError = isSet("minimize_error");
  convert.maxError = nb::cast<std::optional<double>>(options["max_error"]);
  convert.target = getPath("target");
  convert.quantizationReport = getPath("report");
  nb::object progress = options["progress"];
  if (!progress.is_none())
    convert.onMessage = [&](StringRef line) {
      (void)module.context->callPython([&] { progress(toPython(line)); });
    };
  return produce(module, std::nullopt, [&](raw_ostream &os) {
    TFLToTosaPipelineOptions chosen;
    chosen.kernels = devices::getDefaultKernels(convert.target);
    if (failed(module.context->configure(chosen, keywords)))
      return failure();
    convert.exportOptions.kernels = chosen.kernels;
    return converter::convertToTFLite(*module.op, os, convert);
  });
}

static nb::object toTFLite(Module &module) {
  converter::ConvertOptions options;
  options.exportOptions.kernels = KernelSet::LiteRT24;
  return produce(module, std::nullopt, [&](raw_ostream &os) {
    return converter::convertToTFLite(*module.op, os, options);
  });
}

void bindAccuracy(nb::module_ &python) {
  python.def("quantize", quantize);
  python.def("to_tflite", toTFLite);
  nb::class_<Side>(python, "Side")
      .def(nb::init<Module *, Keywords, nb::object>(), nb::arg(), nb::arg(),
           nb::arg().none(), nb::keep_alive<1, 2>());
  nb::class_<Compared>(python, "Compared")
      .def(nb::init<const Side &, const Side &, const std::string &,
                    const nb::bytes &, const nb::bytes &>(),
           nb::keep_alive<1, 2>(), nb::keep_alive<1, 3>())
      .def("report", &Compared::report)
      .def("save_layer", &Compared::saveLayer);
}

} // namespace mlir::tosa_opt::python
