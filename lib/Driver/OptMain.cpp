//===- OptMain.cpp - mlir-opt's work, on a model in any form --------------===//
//
// MlirOptMain parses its own input, and a .tflite cannot be turned into text or
// bytecode without copying its weights. So MlirOptMain gets an empty module,
// and a pass at the head of the user's pipeline imports the model into it.
//
//===----------------------------------------------------------------------===//

#include "Driver/OptMain.h"

#include "Driver/Diagnostics.h"
#include "Driver/Input.h"
#include "Driver/Mistakes.h"
#include "Driver/ParserGuard.h"
#include "Driver/VerifyParsed.h"
#include "tosa-opt/InitAll.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Support/CommandLine.h"

using llvm::MemoryBuffer;

namespace mlir::tosa_opt {
namespace {

/// Finishes reading the input.
struct ReadModelPass : PassWrapper<ReadModelPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ReadModelPass)

  explicit ReadModelPass(function_ref<LogicalResult(Operation *)> read)
      : read(read) {}

  StringRef getName() const override { return "ReadModel"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registerDialects(registry);
  }
  void runOnOperation() override {
    if (failed(read(getOperation())))
      return signalPassFailure();
    // The module is verified, and no analysis has been computed yet.
    markAllAnalysesPreserved();
  }

  function_ref<LogicalResult(Operation *)> read;
};

} // namespace

static void prependPass(PassManager &pm, std::unique_ptr<Pass> pass) {
  // A pass manager can only append, but its iterators know where a pass is
  // kept.
  struct Slot : OpPassManager::pass_iterator {
    std::unique_ptr<Pass> *get() const { return wrapped(); }
  };
  pm.addPass(std::move(pass));
  std::unique_ptr<Pass> *end = Slot{pm.end()}.get();
  std::rotate(Slot{pm.begin()}.get(), end - 1, end);
}

/// Whether an option works on the module as it is before the first pass.
static bool needsParsedInput(const MlirOptMainConfig &config) {
  llvm::cl::Option *onCrash = llvm::cl::getRegisteredOptions().lookup(
      "mlir-pass-pipeline-crash-reproducer");
  return config.shouldVerifyRoundtrip() ||
         !config.getReproducerFilename().empty() ||
         (onCrash && onCrash->getNumOccurrences() != 0);
}

static std::unique_ptr<MemoryBuffer>
readAsBytecode(std::unique_ptr<MemoryBuffer> file, DialectRegistry &registry,
               const tflite::ImportOptions &options) {
  std::string name = file->getBufferIdentifier().str();
  MLIRContext context(registry);
  ModelReader reader(context);
  OwningOpRef<ModuleOp> module = reader.read(std::move(file), options);
  std::string bytes;
  llvm::raw_string_ostream os(bytes);
  if (!module || failed(writeBytecodeToFile(*module, os)))
    return nullptr;
  return MemoryBuffer::getMemBufferCopy(bytes, name);
}

/// Whether `text` may have a resource, a `nan_mode`, an escaped name or a
/// location. MLIR's verifiers can abort on the first and miss a fault in the
/// second, and its messages trust the others.
static bool needsOwnVerification(StringRef text) {
  // A search for one letter is much faster, and skips all hexadecimal weights.
  for (size_t i = text.find('o'); i != StringRef::npos;
       i = text.find('o', i + 1))
    if (text.take_front(i).ends_with("dense_res") ||
        text.take_front(i).ends_with("nan_m") ||
        (text.take_front(i).ends_with("l") && text.substr(i).starts_with("oc")))
      return true;
  return text.contains('\\');
}

static bool isShown(const Diagnostic &diagnostic, VerbosityLevel level) {
  switch (diagnostic.getSeverity()) {
  case DiagnosticSeverity::Warning:
    return level != VerbosityLevel::ErrorsOnly;
  case DiagnosticSeverity::Remark:
    return level == VerbosityLevel::ErrorsWarningsAndRemarks;
  default:
    return true;
  }
}

LogicalResult optimizeModel(raw_ostream &os, std::unique_ptr<MemoryBuffer> file,
                            DialectRegistry &registry,
                            const MlirOptMainConfig &config,
                            const tflite::ImportOptions &options) {
  std::string name = file->getBufferIdentifier().str();
  bool isModel = isImported(file->getBuffer());
  bool needsPass = isModel || !options.inputShapes.empty();
  std::unique_ptr<MemoryBuffer> model;
  if (needsPass && needsParsedInput(config)) {
    needsPass = false;
    file = readAsBytecode(std::move(file), registry, options);
    if (!file)
      return failure();
  } else if (isModel) {
    model = std::exchange(file, MemoryBuffer::getMemBuffer("module {}", name));
  }

  bool wasBytecode = isBytecode(*file);
  bool verifyLate = !isModel && config.shouldVerifyOnParsing() &&
                    !needsParsedInput(config) &&
                    (wasBytecode || needsOwnVerification(file->getBuffer()));

  std::string advice =
      wasBytecode ? describeForeignBytecode(file->getBuffer()) : "";
  auto finishParsing = [&] {
    endParserGuard();
    advice.clear();
  };

  auto read = [&](Operation *root) {
    if (verifyLate) {
      if (failed(verifyParsed(root, wasBytecode)))
        return failure();
      finishParsing();
    }
    if (!needsPass)
      return success();
    auto module = cast<ModuleOp>(root);
    if (!isModel)
      return applyInputShapes(module, options);
    module->setLoc(UnknownLoc::get(module.getContext()));
    OwningOpRef<ModuleOp> imported =
        importFile(std::move(model), *module.getContext(), options);
    if (!imported)
      return failure();
    module->setAttrs((*imported)->getAttrDictionary());
    module.getBodyRegion().takeBody(imported->getBodyRegion());
    return success();
  };

  bool startsWithLowering = false;
  auto readAndCheck = [&](Operation *root) {
    return failure(failed(read(root)) ||
                   (startsWithLowering && failed(checkIsConverted(root))));
  };

  MlirOptMainConfig extended = config;
  if (verifyLate)
    extended.verifyOnParsing(false);
  // MlirOptMain asks for the pipeline once it has parsed.
  beginParserGuard(*file);
  extended.setPassPipelineSetupFn([&](PassManager &pm) {
    if (!verifyLate)
      finishParsing();
    if (failed(config.setupPassPipeline(pm)))
      return failure();
    if (isModel)
      pm.getContext()->printOpOnDiagnostic(false);
    if (!config.shouldVerifyDiagnostics())
      addModelDiagnosticHandler(
          *pm.getContext(), name, /*isText=*/!isModel && !wasBytecode,
          [&](const Diagnostic &diagnostic) {
            return isShown(diagnostic, config.getDiagnosticVerbosityLevel());
          });
    startsWithLowering = !needsParsedInput(config) && !pm.empty() &&
                         pm.begin()->getArgument() == "tosa-convert-to-linalg";
    if (!needsPass && !verifyLate && !startsWithLowering)
      return success();
    if (needsPass &&
        pm.getOpName().value_or("builtin.module") != "builtin.module")
      return LogicalResult(emitError(
          UnknownLoc::get(pm.getContext()),
          "the pipeline for a model must start with 'builtin.module'"));
    prependPass(pm, std::make_unique<ReadModelPass>(readAndCheck));
    return success();
  });
  LogicalResult result = MlirOptMain(os, std::move(file), registry, extended);
  if (failed(result) && !advice.empty())
    reportError("tosa-opt", llvm::createStringError(advice));
  return result;
}

} // namespace mlir::tosa_opt
