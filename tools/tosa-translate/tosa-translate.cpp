//===- tosa-translate.cpp - Between .tflite and MLIR ----------------------===//

#include "ConverterFlags.h"

#include "Accuracy/Samples.h"
#include "Devices/DescribedDevice.h"
#include "Dialect/TFL/Transforms/Prepare.h"
#include "Driver/CommandLine.h"
#include "Driver/Diagnostics.h"
#include "Driver/InitTool.h"
#include "Driver/Input.h"
#include "Driver/LaterBytecode.h"
#include "Driver/StableHLODialect.h"
#include "Driver/Tools.h"
#include "Support/Output.h"
#include "tosa-opt/InitAll.h"
#include "tosa-opt/Pipelines/Split.h"
#include "tosa-opt/Target/TFLite/Export.h"
#include "tosa-opt/Target/TOSA/Export.h"
#include "tosa-opt/Target/TOSA/Import.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/IR/AsmState.h"

using namespace mlir;
using namespace mlir::tosa_opt;
namespace cl = llvm::cl;

static constexpr StringLiteral kTool = "tosa-translate";

namespace {
enum class Translation { Import, Export, Convert, ImportTosa, ExportTosa };

struct CommandLine {
  cl::OptionCategory category{"Common options"};
  cl::opt<Translation> translation{
      cl::desc("Translation"), cl::cat(category),
      cl::values(
          clEnumValN(Translation::Import, "import-tflite",
                     "From a .tflite model to the tfl dialect"),
          clEnumValN(Translation::Convert, "convert-to-tflite",
                     "From TF, TFL or .tflite to a .tflite, quantized or not"),
          clEnumValN(Translation::ImportTosa, "import-tosa",
                     "From a .tosa flatbuffer to the tosa dialect"),
          clEnumValN(Translation::ExportTosa, "export-tosa",
                     "From the tosa dialect to a .tosa flatbuffer"),
          clEnumValN(Translation::Export, "export-tflite",
                     "From the tfl dialect to a .tflite model"))};
  cl::opt<std::string> splitTarget{
      "split-for-target", cl::value_desc("NAME"), cl::cat(category),
      cl::desc("From a model to .tosa and .tflite parts, on and off a device")};
  cl::opt<std::string> outputDirectory{
      "output-dir", cl::value_desc("D"), cl::cat(category),
      cl::desc("The folder for the parts and plan.json")};
  cl::opt<std::string> convert{
      "convert", cl::value_desc("'OPTIONS'"), cl::cat(category),
      cl::desc("Options of --tfl-to-tosa-pipeline for the device's parts")};
  cl::opt<std::string> input{cl::Positional, cl::desc("<model>"), cl::init("-"),
                             cl::cat(category)};
  cl::opt<std::string> output{"o", cl::desc("Write to this file"),
                              cl::value_desc("FILE"), cl::init("-"),
                              cl::cat(category)};
  cl::alias outputFile{"output_file", cl::aliasopt(output),
                       cl::desc("The same as -o")};
  cl::opt<bool> emitBytecode{"emit-bytecode", cl::cat(category),
                             cl::desc("Import to bytecode, not to text")};
  cl::opt<bool> weightsAfter{
      "weights-after-flatbuffer", cl::cat(category),
      cl::desc("Store weights as a file over 2 GiB must, whatever the size")};
  cl::opt<KernelSet> kernels{
      "kernels", cl::cat(category), cl::init(KernelSet::LiteRT12),
      cl::desc("The runtime that must be able to run the .tflite"),
      internal::getKernelSetValues()};
  ImportFlags reading{category};
  ConverterFlags converter;

  bool splits() const { return splitTarget.getNumOccurrences() != 0; }

  /// The kind of file that an import needs, if `bytes` are not of it.
  StringRef findMissingKind(StringRef bytes) const {
    if (splits())
      return "";
    if (translation == Translation::Import && !isTFLite(bytes))
      return ".tflite model";
    return translation == Translation::ImportTosa && !isTosaFile(bytes)
               ? ".tosa file"
               : "";
  }

  /// What is wrong with the flags together, or "".
  std::string findConflict() const {
    if (splits() == (translation.getNumOccurrences() != 0))
      return "give one of --import-tflite, --export-tflite, "
             "--convert-to-tflite, --import-tosa, --export-tosa and "
             "--split-for-target";
    if (StringRef flag = converter.findGivenFlag();
        !flag.empty() && (splits() || translation != Translation::Convert))
      return ("--" + flag + " needs --convert-to-tflite").str();
    if (splits() &&
        (outputDirectory.empty() || output.getNumOccurrences() != 0))
      return "--split-for-target needs --output-dir, and no -o";
    if (!splits() && !(outputDirectory.empty() && convert.empty()))
      return "--output-dir and --convert need --split-for-target";
    return "";
  }
};
} // namespace

static LogicalResult translate(const CommandLine &commandLine,
                               const converter::ConvertOptions &options,
                               ModuleOp module, raw_ostream &os) {
  if (commandLine.translation == Translation::ExportTosa)
    return exportTosa(module, os);
  if (commandLine.translation == Translation::Convert)
    return converter::convertToTFLite(module, os, options);
  if (commandLine.translation == Translation::Export)
    return success(
        succeeded(tfl::inlineCalls(module)) &&
        succeeded(tflite::exportModel(module, os, options.exportOptions)));
  if (commandLine.emitBytecode)
    return writeBytecodeToFile(module, os);
  module.print(os);
  os << "\n";
  return success();
}

int mlir::tosa_opt::runTosaTranslate(int argc, char **argv) {
  InitTool init(argc, argv);
  CommandLine commandLine;
  registerAsmPrinterCLOptions();
  registerMLIRContextCLOptions();
  cl::HideUnrelatedOptions(
      {&commandLine.category, &commandLine.converter.getCategory()});
  setVersionPrinter(kTool);
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  SmallVector<const char *> arguments =
      commandLine.converter.respell(ArrayRef<const char *>(argv, argc), saver);
  cl::ParseCommandLineOptions(static_cast<int>(arguments.size()),
                              arguments.data(),
                              "Translates between .tflite, MLIR and .tosa\n");

  if (std::string conflict = commandLine.findConflict(); !conflict.empty())
    return reportError(kTool, llvm::createStringError(conflict));
  TFLToTosaPipelineOptions conversion;
  if (llvm::Error error = parseConversion(commandLine.convert, conversion))
    return reportError(kTool, std::move(error));
  conversion.target = commandLine.splitTarget.getValue();
  auto options = commandLine.converter.getOptions(kTool);
  if (!options)
    return reportError(kTool, options.takeError());
  options->exportOptions.weightsAfterFlatbuffer = commandLine.weightsAfter;
  options->exportOptions.kernels =
      commandLine.kernels.getNumOccurrences() != 0
          ? commandLine.kernels
          : devices::getDefaultKernels(options->target);

  auto file = openInput(commandLine.input);
  if (!file)
    return reportError(kTool, file.takeError());
  if (StringRef kind = commandLine.findMissingKind((*file)->getBuffer());
      !kind.empty())
    return reportError(kTool, llvm::createStringError(
                                  "'" + commandLine.input + "' is not a " +
                                  kind + "; tosa-opt reads MLIR as it is"));

  DialectRegistry registry;
  registerDialects(registry);
  registry.insert<StableHLODialect>();
  registerLaterProperties(registry);
  MLIRContext context(registry);
  ModelReader reader(context);
  tflite::ImportOptions reading =
      commandLine.reading.getOptions(commandLine.input);
  if (!options->representativeData.empty() && isTFLite((*file)->getBuffer()))
    reading.dynamicShapes |=
        accuracy::needsOpenSizes(**file, reading, options->representativeData);
  OwningOpRef<ModuleOp> module = reader.read(std::move(*file), reading);
  if (!module)
    return EXIT_FAILURE;
  if (commandLine.splits())
    return failed(splitForTarget(*module, conversion,
                                 commandLine.outputDirectory,
                                 options->exportOptions));
  if (llvm::Error error = writeOutput(commandLine.output, [&](raw_ostream &os) {
        return translate(commandLine, *options, *module, os);
      }))
    return reportError(kTool, std::move(error));
  return EXIT_SUCCESS;
}
