//===- tosa-opt.cpp - The optimizer driver --------------------------------===//

#include "Driver/CommandLine.h"
#include "Driver/Diagnostics.h"
#include "Driver/InitTool.h"
#include "Driver/Input.h"
#include "Driver/LaterBytecode.h"
#include "Driver/OptMain.h"
#include "Driver/StableHLODialect.h"
#include "Driver/Tools.h"
#include "Support/Output.h"
#include "tosa-opt/InitAll.h"

#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

#ifdef TOSA_OPT_SHARED_TWIN
#include <unistd.h>
#endif

using namespace mlir;
using namespace mlir::tosa_opt;
namespace cl = llvm::cl;

static constexpr StringLiteral kTool = "tosa-opt";
static constexpr StringLiteral kOverview =
    R"(Converts TFLite and TensorFlow models to TOSA, and TOSA to Linalg

  tosa-opt model.tflite --tfl-to-tosa-pipeline -o model.mlir

The input is a .tflite model, MLIR text or MLIR bytecode. Every option and pass
of mlir-opt works too; --help-hidden lists them.
)";

static bool asksForShortHelp(ArrayRef<char *> arguments) {
  return llvm::any_of(arguments, [](StringRef argument) {
    return argument == "--help" || argument == "-help" || argument == "-h";
  });
}

/// Leaves in the help only `category`, and the options of mlir-opt that a
/// conversion needs. One option stands for all passes.
static void shortenHelp(cl::OptionCategory &category) {
  for (StringRef name : {"emit-bytecode", "mlir-print-debuginfo",
                         "mlir-elide-resource-strings-if-larger",
                         "pass-pipeline", "tosa-lower-to-linalg"})
    if (cl::Option *option = cl::getRegisteredOptions().lookup(name))
      option->addCategory(category);
  cl::HideUnrelatedOptions(category);
}

#ifdef TOSA_OPT_SHARED_TWIN
/// A plugin registers itself with the shared libMLIR, which a statically linked
/// tosa-opt does not use. If one is asked for, this becomes the twin that does.
static llvm::Error handOverPlugins(int argc, char **argv) {
  if (llvm::none_of(ArrayRef(argv + 1, argv + argc), [](StringRef argument) {
        return argument.contains("-load-pass-plugin") ||
               argument.contains("-load-dialect-plugin");
      }))
    return llvm::Error::success();
  std::string self = llvm::sys::fs::getMainExecutable(argv[0], nullptr);
  SmallString<128> twin = llvm::sys::path::parent_path(self);
  llvm::sys::path::append(twin, TOSA_OPT_SHARED_TWIN);
  if (llvm::sys::fs::equivalent(self, twin))
    return llvm::Error::success();
  execv(twin.c_str(), argv);
  return llvm::createFileError(twin, llvm::errnoAsErrorCode());
}
#endif

int mlir::tosa_opt::runTosaOpt(int argc, char **argv) {
#ifdef TOSA_OPT_SHARED_TWIN
  if (llvm::Error error = handOverPlugins(argc, argv))
    return reportError(kTool, std::move(error));
#endif
  InitTool init(argc, argv);
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerDialects(registry);
  registry.insert<StableHLODialect>();
  registerLaterProperties(registry);
  bool isShortHelp = asksForShortHelp({argv + 1, argv + argc});
  if (!isShortHelp)
    registerAllPasses();
  tosa_opt::registerPasses();

  cl::OptionCategory category("Conversion options");
  cl::opt<std::string> input(cl::Positional, cl::desc("<model>"), cl::init("-"),
                             cl::cat(category));
  cl::opt<std::string> output("o", cl::desc("Write to this file"),
                              cl::value_desc("FILE"), cl::init("-"),
                              cl::cat(category));
  ImportFlags reading(category);
  registerCLIOptions(kTool, registry);
  if (isShortHelp)
    shortenHelp(category);
  setVersionPrinter(kTool);
  cl::ParseCommandLineOptions(argc, argv, kOverview);

  MlirOptMainConfig config = MlirOptMainConfig::createFromCLOptions();
  if (config.shouldShowDialects()) {
    llvm::outs() << "Available Dialects: "
                 << llvm::join(registry.getDialectNames(), ",") << "\n";
    return EXIT_SUCCESS;
  }
  if (config.shouldListPasses()) {
    printRegisteredPasses();
    return EXIT_SUCCESS;
  }

  auto file = openInput(input);
  if (!file)
    return reportError(kTool, file.takeError());
  // It is a valid module, but more often what a failed export left.
  if ((*file)->getBuffer().ltrim().empty() &&
      llvm::sys::fs::is_regular_file(input))
    llvm::WithColor::warning(llvm::errs(), kTool)
        << "'" << input << "' is empty\n";
  if (llvm::Error error = writeOutput(output, [&](raw_ostream &os) {
        return optimizeModel(os, std::move(*file), registry, config,
                             reading.getOptions(input));
      }))
    return reportError(kTool, std::move(error));
  return EXIT_SUCCESS;
}
