//===- tosa-run.cpp - Compile a model and run it --------------------------===//

#include "Driver/CommandLine.h"
#include "Driver/Diagnostics.h"
#include "Driver/InitTool.h"
#include "Driver/Input.h"
#include "Driver/LaterBytecode.h"
#include "Driver/StableHLODialect.h"
#include "Driver/Tools.h"
#include "Runner/ObjectFile.h"
#include "Runner/Session.h"
#include "Support/MappedFiles.h"
#include "Support/Output.h"
#include "Support/SourceLocation.h"
#include "tosa-opt/CodeGen/Pipeline.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"
#include "tosa-opt/InitAll.h"
#include "tosa-opt/Pipelines/TFLToTosaPipeline.h"

#include "mlir/IR/AsmState.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Support/Timing.h"
#include "llvm/Support/CommandLine.h"

using namespace mlir;
using namespace mlir::tosa_opt;
namespace cl = llvm::cl;

namespace {
/// Reads a count that must be at least 1.
struct CountParser : cl::parser<unsigned> {
  using parser::parser;
  bool parse(cl::Option &option, StringRef name, StringRef text,
             unsigned &value) {
    return parser::parse(option, name, text, value) ||
           (value == 0 && option.error("must be at least 1"));
  }
};

struct CommandLine {
  using Count = cl::opt<unsigned, false, CountParser>;

  cl::OptionCategory category{"tosa-run options"};
  cl::opt<std::string> file{cl::Positional, cl::desc("<model>"), cl::init("-"),
                            cl::cat(category)};
  cl::list<std::string> inputs{
      "input", cl::value_desc("[NAME=]F.npy"), cl::cat(category),
      cl::desc("The next input: a .npy file, or a literal such as "
               "'dense<[1, 2]> : tensor<2xi8>' (default: random data)")};
  cl::opt<std::string> inputArchive{"inputs", cl::value_desc("F.npz"),
                                    cl::cat(category),
                                    cl::desc("All inputs, by their names")};
  cl::opt<std::string> outputArchive{
      "outputs", cl::value_desc("F.npz"), cl::cat(category),
      cl::desc("Write all outputs, by their names")};
  cl::opt<std::string> outputDirectory{
      "output-dir", cl::value_desc("D"), cl::cat(category),
      cl::desc("Write output0.npy, output1.npy, ... in this folder")};
  cl::opt<bool> print{"print", cl::cat(category),
                      cl::desc("Print every element of each output")};
  cl::opt<std::string> entry{
      "entry", cl::value_desc("NAME"), cl::cat(category),
      cl::desc("The function to run (default: main, else the first public)")};
  Count steps{"steps", cl::value_desc("N"), cl::init(1), cl::cat(category),
              cl::desc("Call N times with state kept; give the last results")};
  cl::opt<bool> stream{
      "stream", cl::cat(category),
      cl::desc("Inputs and outputs have a leading axis of steps")};
  Count threads{"threads", cl::value_desc("N"), cl::init(1), cl::cat(category),
                cl::desc("Run large layers on N threads (default: 1)")};
  cl::opt<bool> plainLoops{"O0", cl::cat(category),
                           cl::desc("Use plain loops, and no tuned kernels")};
  Count benchmark{"benchmark", cl::value_desc("N"), cl::cat(category),
                  cl::desc("Time N more calls, and end with median_ms=...")};
  ImportFlags reading{category};
  cl::opt<std::string> convert{
      "convert", cl::value_desc("'OPTIONS'"), cl::cat(category),
      cl::desc(
          "Options of --tfl-to-tosa-pipeline, such as kernels=litert-2.4")};
  cl::opt<bool> profile{"profile", cl::cat(category),
                        cl::desc("Print the time of each layer")};
  cl::opt<std::string> objectFile{
      "emit-object", cl::value_desc("F.o"), cl::cat(category),
      cl::desc("Write an object file and a C header, and run nothing")};
  cl::opt<std::string> triple{
      "triple", cl::value_desc("TRIPLE"), cl::cat(category),
      cl::desc("The object file's target, such as aarch64-linux-gnu")};
  cl::opt<std::string> cpu{
      "cpu", cl::value_desc("NAME"), cl::cat(category),
      cl::desc("Compile for this CPU, as LLVM names it (default: this one)")};
  cl::opt<std::string> features{
      "features", cl::value_desc("+A,-B"), cl::cat(category),
      cl::desc("Add features to the object file's CPU, or take them away")};
  cl::opt<std::string> abi{
      "abi", cl::value_desc("NAME"), cl::cat(category),
      cl::desc("The object file's ABI, such as hard or ilp32f (default: the "
               "triple's usual one)")};

  /// An option that --emit-object would have to ignore, or null.
  const cl::Option *findConflict() const {
    for (const cl::Option *option : std::initializer_list<const cl::Option *>{
             &outputDirectory, &outputArchive, &print, &steps, &stream,
             &threads, &benchmark, &profile})
      if (!objectFile.empty() && option->getNumOccurrences())
        return option;
    return nullptr;
  }

  RunOptions getRunOptions() const {
    RunOptions options;
    options.compile.tune = !plainLoops;
    options.compile.triple = triple;
    options.compile.cpu = cpu;
    options.compile.features = features;
    options.compile.abi = abi;
    options.compile.parallel = threads > 1;
    options.compile.profile = profile;
    options.objectFile = objectFile;
    options.entry = entry;
    options.inputs = {{inputs.begin(), inputs.end()}, inputArchive};
    options.takesAllSignatures =
        !objectFile.empty() && entry.empty() && options.inputs.empty();
    options.outputArchive = outputArchive;
    options.outputDirectory = outputDirectory;
    options.steps = steps;
    options.benchmarkCalls = benchmark;
    options.threads = threads;
    options.stream = stream;
    options.print = print;
    return options;
  }
};
} // namespace

static constexpr StringLiteral kTool = "tosa-run";

/// Gives each operator of a text its name as its place, for the errors at run
/// time and the profile. TF ops get theirs when they are translated.
static void nameOperators(ModuleOp module) {
  module.walk([](Operation *op) {
    StringRef dialect = op->getName().getDialectNamespace();
    if ((dialect == "tfl" || dialect == "tosa") &&
        getOperatorPlace(op->getLoc()).empty())
      op->setLoc(FusedLoc::get(op->getContext(), op->getLoc(),
                               op->getName().getIdentifier()));
  });
}

/// Gives the open sizes of the inputs of `entry` the values that the user's
/// arrays have. `findDeclared` gives the function as its file declares it.
static LogicalResult fitToInputs(func::FuncOp entry, RunOptions &options,
                                 function_ref<func::FuncOp()> findDeclared) {
  // The conversion may change the arguments, so a mistake is reported after it.
  auto arrays = llvm::expectedToOptional(options.inputs.read(entry));
  if (!arrays)
    return success();
  options.arrays = std::move(*arrays);
  std::vector<std::vector<int64_t>> shapes;
  for (const Array &array : options.arrays)
    shapes.push_back(array.getType().getShape().drop_front(
        options.stream && array.getType().getRank() > 0));
  auto takes = [&](func::FuncOp function, bool exactly) {
    return function &&
           llvm::all_of(llvm::zip_equal(function.getArgumentTypes(), shapes),
                        [&](const auto &pair) {
                          const auto &[type, shape] = pair;
                          auto tensor = dyn_cast<TensorType>(type);
                          return tensor &&
                                 (exactly ? tensor == tensor.clone(shape)
                                          : succeeded(verifyCompatibleShape(
                                                tensor, tensor.clone(shape))));
                        });
  };
  if (takes(entry, /*exactly=*/true) ||
      !(takes(entry, /*exactly=*/false) ||
        takes(findDeclared(), /*exactly=*/false)))
    return success();
  return reshapeInputs(entry, shapes);
}

/// Erases the signatures that will not run, unless they may shape a variable.
static void dropOtherSignatures(func::FuncOp entry) {
  auto module = entry->getParentOfType<ModuleOp>();
  if (module.walk([](tfl::VarHandleOp) { return WalkResult::interrupt(); })
          .wasInterrupted())
    return;
  for (auto function :
       llvm::make_early_inc_range(module.getOps<func::FuncOp>()))
    if (function != entry && function.isPublic() &&
        function.symbolKnownUseEmpty(module))
      function.erase();
}

/// Reads the model, for the inputs in `options` if it is TFL or TF.
static OwningOpRef<ModuleOp> readModel(ModelReader &reader,
                                       llvm::MemoryBufferRef file,
                                       tflite::ImportOptions reading,
                                       RunOptions &options) {
  auto read = [&] {
    return reader.read(llvm::MemoryBuffer::getMemBuffer(
                           file, /*RequiresNullTerminator=*/false),
                       reading);
  };
  auto find = [&](ModuleOp module) {
    return llvm::expectedToOptional(findEntry(module, options.entry))
        .value_or(nullptr);
  };
  OwningOpRef<ModuleOp> module = read(), declared;
  func::FuncOp entry =
      module && hasSourceOps(*module) ? find(*module) : nullptr;
  if (!entry)
    return module;
  bool wasImported = isTFLite(file.getBuffer());
  if (wasImported && entry.isPublic() && !options.takesAllSignatures)
    dropOtherSignatures(entry);
  if (options.inputs.empty() || reading.dynamicShapes)
    return module;
  auto findDeclared = [&]() -> func::FuncOp {
    reading.dynamicShapes = true;
    return wasImported && (declared = read()) ? find(*declared) : nullptr;
  };
  return succeeded(fitToInputs(entry, options, findDeclared))
             ? std::move(module)
             : nullptr;
}

/// Converts a model to TOSA, unless it is TOSA or Linalg already.
static LogicalResult convertToTosa(ModuleOp module,
                                   const TFLToTosaPipelineOptions &options,
                                   bool hasOptions) {
  bool isSource = hasSourceOps(module);
  if (!isSource && hasOptions)
    emitWarning(module.getLoc(), "--convert has no effect on a model with no "
                                 "TFL or TF operator");
  if (!isSource)
    return success();
  PassManager pm(module.getContext());
  // The runner verifies the result.
  pm.enableVerifier(false);
  buildTFLToTosaPipeline(pm, options);
  return pm.run(module);
}

/// Gives `run` a model with all its signatures. If that fails, gives it the
/// default alone, since one that is not needed must not stop the user.
static llvm::Error runWithSignatures(RunOptions &options,
                                     function_ref<OwningOpRef<ModuleOp>()> read,
                                     function_ref<llvm::Error(ModuleOp)> run) {
  OwningOpRef<ModuleOp> module = read();
  std::string reason;
  if (module && options.takesAllSignatures &&
      getSignatures(*module).size() > 1) {
    {
      ScopedDiagnosticHandler keepFirstError(
          module->getContext(), [&](Diagnostic &diagnostic) {
            bool isError =
                diagnostic.getSeverity() == DiagnosticSeverity::Error;
            if (isError && reason.empty())
              reason = diagnostic.str();
            return success(isError);
          });
      llvm::Error error = run(*module);
      if (!error)
        return error;
      std::string message = llvm::toString(std::move(error));
      reason = reason.empty() ? message : reason;
    }
    options.takesAllSignatures = false;
    module = read();
  }
  if (!module)
    return llvm::createStringError("");
  if (llvm::Error error = run(*module))
    return error;
  if (!reason.empty())
    emitWarning(UnknownLoc::get(module->getContext()),
                "the object file has only the default signature, since not all "
                "can be compiled: ")
        << reason;
  return llvm::Error::success();
}

int mlir::tosa_opt::runTosaRun(int argc, char **argv) {
  InitTool init(argc, argv);
  // libLLVM has an option of this name, for link-time optimization.
  if (cl::Option *clash = cl::getRegisteredOptions().lookup("threads"))
    clash->removeArgument();
  // So that --mlir-print-ir-after knows their names.
  registerCodeGenPasses();
  CommandLine commandLine;
  registerAsmPrinterCLOptions();
  registerPassManagerCLOptions();
  registerDefaultTimingManagerCLOptions();
  cl::HideUnrelatedOptions(commandLine.category);
  setVersionPrinter(kTool);
  cl::ParseCommandLineOptions(argc, argv,
                              "Compiles a model for this CPU and runs it\n");
  if (const cl::Option *option = commandLine.findConflict())
    return reportError(
        kTool, llvm::createStringError("--" + option->ArgStr +
                                       " does not go with --emit-object"));

  if (!commandLine.inputs.empty() && !commandLine.inputArchive.empty())
    return reportError(
        kTool, llvm::createStringError("--input does not go with --inputs"));

  // TOSA's levels are for other backends.
  TFLToTosaPipelineOptions conversion;
  conversion.levelWarnings = false;
  if (llvm::Error error = parseConversion(commandLine.convert, conversion))
    return reportError(kTool, std::move(error));
  // The results are the same, and a device may not take the casts.
  if (!conversion.weights.hasValue() && conversion.target.empty())
    conversion.weights = WeightForm::Stored;

  auto file = openInput(commandLine.file);
  if (!file)
    return reportError(kTool, file.takeError());

  DialectRegistry registry;
  registerDialects(registry);
  registry.insert<StableHLODialect>();
  registerLaterProperties(registry);
  registerRunnerDialects(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  ModelReader reader(context);
  *file = adoptIfMapped(&context, std::move(*file));
  RunOptions options = commandLine.getRunOptions();
  auto read = [&] {
    return readModel(reader, **file,
                     commandLine.reading.getOptions(commandLine.file), options);
  };
  if (llvm::Error error = writeOutput("-", [&](raw_ostream &os) {
        auto run = [&](ModuleOp module) -> llvm::Error {
          nameOperators(module);
          if (failed(convertToTosa(module, conversion,
                                   !commandLine.convert.empty())))
            return llvm::createStringError("");
          return runModule(module, options, os);
        };
        llvm::Error problem = runWithSignatures(options, read, run);
        if (!problem)
          return success();
        reportError(kTool, std::move(problem));
        return failure();
      }))
    return reportError(kTool, std::move(error));
  return EXIT_SUCCESS;
}
