//===- Session.cpp - One run of tosa-run ----------------------------------===//

#include "Runner/Session.h"

#include "Runner/Executable.h"
#include "Runner/Npy.h"
#include "Runner/ObjectFile.h"
#include "Runner/Profile.h"
#include "Runner/Signature.h"
#include "Support/Json.h"
#include "Support/WatchedFiles.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Threading.h"

namespace mlir::tosa_opt {

using Arrays = std::vector<Array>;

/// The port that takes or gives the values of all steps of `port` at once.
static Port addStepAxis(Port port) {
  if (port.type.hasRank()) {
    SmallVector<int64_t> shape = {ShapedType::kDynamic};
    llvm::append_range(shape, port.type.getShape());
    port.type = port.type.cloneWith(shape, port.type.getElementType());
  }
  return port;
}

static llvm::Expected<Arrays> loadInputs(func::FuncOp entry,
                                         ArrayRef<Port> ports,
                                         const RunOptions &options) {
  bool areRead = !ports.empty() && options.arrays.size() == ports.size();
  llvm::Expected<Arrays> inputs =
      areRead ? options.arrays : options.inputs.read(entry);
  if (!inputs)
    return inputs;
  for (auto [port, input] : llvm::zip_equal(ports, *inputs))
    if (llvm::Error error = (options.stream ? addStepAxis(port) : port)
                                .convertInput(input)
                                .moveInto(input))
      return error;
  return inputs;
}

/// A different name for each output.
static std::vector<std::string> nameOutputs(ArrayRef<Port> ports) {
  std::vector<std::string> names;
  llvm::StringSet<> taken;
  for (auto [i, port] : llvm::enumerate(ports)) {
    std::string name = port.names.empty() ? "output" + std::to_string(i)
                                          : toJsonText(port.names.front());
    while (!taken.insert(name).second)
      name += "_" + std::to_string(i);
    names.push_back(name);
  }
  return names;
}

static llvm::Expected<RankedTensorType> getStaticType(const Port &port) {
  if (!port.type.hasStaticShape())
    return makeError("{0} is {1}; give it a shape with --input or "
                     "--input-shape",
                     port.label, describeType(port.getUserType()));
  return cast<RankedTensorType>(port.type);
}

static llvm::Expected<Arrays> makeRandomInputs(ArrayRef<Port> ports) {
  std::mt19937_64 random;
  Arrays inputs;
  for (const Port &port : ports) {
    llvm::Expected<RankedTensorType> type = getStaticType(port);
    if (!type)
      return type.takeError();
    auto input = Array::create(*type);
    if (!input)
      return input.takeError();
    input->randomize(random);
    inputs.push_back(std::move(*input));
  }
  return inputs;
}

/// An array for one step of each stream. All must have as many steps.
static llvm::Expected<Arrays> makeStepInputs(ArrayRef<Array> streams) {
  if (streams.empty())
    return makeError("--stream needs an --input for each input");
  Arrays inputs;
  for (auto [i, stream] : llvm::enumerate(streams)) {
    RankedTensorType type = stream.getType();
    if (type.getRank() == 0 || type.getDimSize(0) == 0)
      return makeError("input {0} has no steps", i);
    if (int64_t steps = streams[0].getType().getDimSize(0);
        type.getDimSize(0) != steps)
      return makeError("input 0 has {0} steps, but input {1} has {2}", steps, i,
                       type.getDimSize(0));
    auto input = Array::create(type.clone(type.getShape().drop_front()));
    if (!input)
      return input.takeError();
    inputs.push_back(std::move(*input));
  }
  return inputs;
}

/// Calls once for each step of `streams`, through `inputs`, and stacks the
/// results.
static llvm::Expected<Arrays> runStream(Executable &executable,
                                        ArrayRef<Array> streams,
                                        MutableArrayRef<Array> inputs) {
  int64_t steps = streams.front().getType().getDimSize(0);
  Arrays stacks;
  for (int64_t step = 0; step < steps; ++step) {
    for (auto [stream, input] : llvm::zip_equal(streams, inputs)) {
      size_t size = input.getBytes().size();
      llvm::copy(stream.getBytes().slice(step * size, size),
                 input.getBytes().begin());
    }
    if (llvm::Error error = executable.call(inputs))
      return makeError("step {0}: {1}", step, llvm::toString(std::move(error)));
    for (auto [i, output] : llvm::enumerate(executable.getOutputs())) {
      SmallVector<int64_t> shape = {steps};
      llvm::append_range(shape, output.getType().getShape());
      if (step == 0) {
        auto stack = Array::create(output.getType().clone(shape));
        if (!stack)
          return stack.takeError();
        stacks.push_back(std::move(*stack));
      }
      if (stacks[i].getType().getShape() != ArrayRef(shape))
        return makeError("output {0} changes its shape at step {1}", i, step);
      llvm::copy(output.getBytes(), stacks[i].getBytes().begin() +
                                        step * output.getBytes().size());
    }
  }
  return stacks;
}

static llvm::Error reportOutputs(ArrayRef<Port> ports, ArrayRef<Array> results,
                                 const RunOptions &options, raw_ostream &os) {
  Arrays outputs;
  for (auto [port, result] : llvm::zip_equal(ports, results)) {
    llvm::Expected<Array> output = port.convertOutput(result);
    if (!output)
      return output.takeError();
    outputs.push_back(std::move(*output));
  }
  if (const char *message = findChangedFile())
    return makeError("{0}", message);
  bool saves = !options.outputDirectory.empty();
  if (saves)
    if (llvm::Error error = writeOutputs(outputs, options.outputDirectory))
      return error;
  if (!options.outputArchive.empty()) {
    if (llvm::Error error =
            writeNpz(outputs, nameOutputs(ports), options.outputArchive))
      return error;
    saves = true;
  }
  if (saves && !options.print && !options.inputs.empty())
    return llvm::Error::success();
  for (auto [i, output] : llvm::enumerate(outputs)) {
    os << "output" << i << ": ";
    options.print ? output.print(os) : output.summarize(os);
    os << "\n";
  }
  return llvm::Error::success();
}

static llvm::Error benchmark(Executable &executable, ArrayRef<Array> inputs,
                             unsigned calls, raw_ostream &os) {
  std::vector<double> times;
  for (unsigned i = 0; i < calls; ++i) {
    llvm::Expected<double> seconds = executable.time(inputs);
    if (!seconds)
      return seconds.takeError();
    times.push_back(*seconds * 1000);
  }
  llvm::sort(times);
  os << "arena_bytes=" << executable.getProgram().arenaBytes << "\n";
  os << llvm::format("min_ms=%.6f\nmedian_ms=%.6f\n", times.front(),
                     (times[(calls - 1) / 2] + times[calls / 2]) / 2);
  return llvm::Error::success();
}

/// Runs `program`, and reports as `options` ask.
static llvm::Error execute(Program program, const Signature &signature,
                           MutableArrayRef<Array> inputs,
                           ArrayRef<Array> streams, const RunOptions &options,
                           raw_ostream &os) {
  constexpr unsigned kProfileCalls = 20;
  unsigned threads = std::min(
      options.threads, llvm::hardware_concurrency().compute_thread_count());
  std::unique_ptr<Executable> executable;
  if (llvm::Error error =
          Executable::create(std::move(program), threads).moveInto(executable))
    return error;

  // Each step needs the inputs as they were given.
  if (options.steps == 1 && !options.stream)
    if (llvm::Error error = executable->updateInPlace(inputs))
      return error;

  Arrays stacks;
  for (unsigned step = 0; step < options.steps; ++step)
    if (llvm::Error error =
            options.stream
                ? runStream(*executable, streams, inputs).moveInto(stacks)
                : executable->call(inputs))
      return error;
  if (llvm::Error error = reportOutputs(
          signature.outputs,
          options.stream ? ArrayRef(stacks) : executable->getOutputs(), options,
          os))
    return error;
  if (options.compile.profile)
    if (llvm::Error error =
            printProfile(*executable, inputs,
                         std::max(options.benchmarkCalls, kProfileCalls), os))
      return error;
  if (options.benchmarkCalls == 0)
    return llvm::Error::success();
  return benchmark(*executable, inputs, options.benchmarkCalls, os);
}

/// `function`, for the shapes of the user's inputs, or else for its own.
static llvm::Expected<Entry> getEntry(func::FuncOp function,
                                      const RunOptions &options) {
  llvm::Expected<Signature> signature = Signature::get(function);
  if (!signature)
    return signature.takeError();
  Entry entry{function, {}};
  if (options.inputs.empty()) {
    for (const Port &port : signature->inputs)
      if (llvm::Error error =
              getStaticType(port).moveInto(entry.inputTypes.emplace_back()))
        return error;
    return entry;
  }
  llvm::Expected<Arrays> inputs =
      loadInputs(function, signature->inputs, options);
  if (!inputs)
    return inputs.takeError();
  for (const Array &input : *inputs)
    entry.inputTypes.push_back(input.getType());
  return entry;
}

static llvm::Error emitObject(func::FuncOp first, const RunOptions &options,
                              const CompileOptions &compile) {
  SetVector<func::FuncOp> functions;
  functions.insert(first);
  if (options.takesAllSignatures)
    functions.insert_range(getSignatures(first->getParentOfType<ModuleOp>()));
  SmallVector<Entry> entries;
  for (func::FuncOp function : functions)
    if (llvm::Error error =
            getEntry(function, options).moveInto(entries.emplace_back()))
      return error;
  return writeObjectFile(entries, compile, options.objectFile);
}

llvm::Error runModule(ModuleOp module, const RunOptions &options,
                      raw_ostream &os) {
  llvm::Expected<func::FuncOp> entry = findEntry(module, options.entry);
  if (!entry)
    return entry.takeError();
  CompileOptions compile = options.compile;
  compile.ownsContext = true;
  if (!options.objectFile.empty())
    return emitObject(*entry, options, compile);
  llvm::Expected<Signature> signature = Signature::get(*entry);
  if (!signature)
    return signature.takeError();

  llvm::Expected<Arrays> inputs =
      options.inputs.empty() && !options.stream
          ? makeRandomInputs(signature->inputs)
          : loadInputs(*entry, signature->inputs, options);
  if (!inputs)
    return inputs.takeError();
  Arrays streams;
  if (options.stream) {
    streams = std::move(*inputs);
    if (llvm::Error error = makeStepInputs(streams).moveInto(*inputs))
      return error;
  }

  llvm::Expected<Program> program = lowerProgram(
      *entry,
      llvm::map_to_vector(*inputs,
                          [](const Array &input) { return input.getType(); }),
      compile);
  if (!program)
    return program.takeError();
  return execute(std::move(*program), *signature, *inputs, streams, options,
                 os);
}

} // namespace mlir::tosa_opt
