//===- Fuzzer.cpp - Feeds damaged input to each parser --------------------===//
//
// One libFuzzer program for all targets: `tosa-fuzz --target=NAME`. A target
// may refuse its input. It may not crash, or leave IR that does not verify.
//
//===----------------------------------------------------------------------===//

#include "Mutations.h"

#include "Devices/DeviceFile.h"
#include "Driver/Input.h"
#include "Driver/TextLimits.h"
#include "Driver/TosaText.h"
#include "Driver/VerifyParsed.h"
#include "Runner/Npy.h"
#include "Support/Zip.h"
#include "TFLiteConverter/Transforms/OpDef.h"
#include "tosa-opt/InitAll.h"
#include "tosa-opt/Target/TFLite/Export.h"
#include "tosa-opt/Target/TFLite/Import.h"
#include "tosa-opt/Target/TOSA/Export.h"
#include "tosa-opt/Target/TOSA/Import.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::tosa_opt;

/// libFuzzer keeps an input that sets a new one of these. They guide a build
/// that has no coverage of the libraries.
[[gnu::section("__libfuzzer_extra_counters"),
  gnu::used]] static uint8_t outcomes[1 << 14];

/// Counts a kind of outcome, whatever the numbers in it.
static void noteOutcome(std::string text) {
  llvm::erase_if(text, [](char c) { return !llvm::isAlpha(c); });
  outcomes[llvm::xxh3_64bits(StringRef(text).take_front(48)) %
           std::size(outcomes)] = 1;
}

static void noteOps(ModuleOp module) {
  module.walk([](Operation *op) {
    for (Type type : op->getResultTypes()) {
      Type element = getElementTypeOrSelf(type);
      std::string name = op->getName().getStringRef().str();
      name += element.getAbstractType().getName();
      if (element.isIntOrFloat())
        name.append(llvm::Log2_32_Ceil(element.getIntOrFloatBitWidth()), 'x');
      noteOutcome(name);
    }
  });
}

static OwningOpRef<ModuleOp> importBytes(StringRef bytes,
                                         MLIRContext &context) {
  tflite::ImportOptions options;
  options.dynamicShapes = bytes.size() % 2;
  return tflite::importModel(llvm::MemoryBuffer::getMemBufferCopy(bytes),
                             context, options);
}

/// Tells whether the pipeline succeeds. If it does, its result must verify.
static bool runPipeline(ModuleOp module, StringRef pipeline) {
  PassManager pm(module.getContext());
  pm.enableVerifier(false);
  if (failed(parsePassPipeline(pipeline, pm)))
    std::abort();
  if (failed(pm.run(module)))
    return false;
  ScopedDiagnosticHandler report(module.getContext(), [&](Diagnostic &error) {
    llvm::errs() << "invalid result of " << pipeline << ": " << error << "\n";
  });
  if (failed(verify(module)))
    std::abort();
  return true;
}

static void useTosa(ModuleOp module) {
  (void)exportTosa(module, llvm::nulls());
  runPipeline(module, "tosa-lower-to-linalg{runtime-checks}");
}

static void convert(ModuleOp module, StringRef bytes) {
  noteOps(module);
  if (runPipeline(module, llvm::xxh3_64bits(bytes) % 2
                              ? "tfl-to-tosa-pipeline"
                              : "tfl-to-tosa-pipeline{tosa-version=1.1-draft}"))
    useTosa(module);
}

static void fuzzTosaFile(StringRef bytes, MLIRContext &context) {
  if (OwningOpRef<ModuleOp> module =
          importTosa(llvm::MemoryBuffer::getMemBufferCopy(bytes), context)) {
    noteOps(*module);
    useTosa(*module);
  }
}

static void fuzzImport(StringRef bytes, MLIRContext &context) {
  if (OwningOpRef<ModuleOp> module = importBytes(bytes, context)) {
    noteOps(*module);
    module->print(llvm::nulls());
    (void)tflite::exportModel(*module, llvm::nulls());
  }
}

static void fuzzConvert(StringRef bytes, MLIRContext &context) {
  if (OwningOpRef<ModuleOp> module = importBytes(bytes, context))
    convert(*module, bytes);
}

static void fuzzContainer(StringRef bytes, MLIRContext &context) {
  tflite::ImportOptions options;
  options.submodel = std::array{"", "0", "1", "b.tflite"}[bytes.size() % 4];
  (void)tflite::importModel(llvm::MemoryBuffer::getMemBufferCopy(bytes),
                            context, options);
}

static void fuzzPasses(StringRef bytes, MLIRContext &context) {
  static constexpr StringLiteral kPipelines[] = {
      "tfl-quantize-weights{min-elements=1}",
      "tfl-quantize{default-range=-4,4}",
      "tfl-quantized-to-float,tfl-fold-quantization",
      "tfl-to-tosa-pipeline{allow-unconverted}",
      "tfl-to-tosa-pipeline{target=tosa-fp}",
      "tfl-to-tosa-pipeline{target-compilation-backend dequantize-tfl-softmax}",
      "tfl-transform-for-target{target=gpu}",
      "tosa-convert-tfl-uint8",
      "tosa-lower-complex-types",
      "tosa-strip-quant-types",
  };
  OwningOpRef<ModuleOp> module = importBytes(bytes, context);
  if (module &&
      runPipeline(*module,
                  kPipelines[llvm::xxh3_64bits(bytes) % std::size(kPipelines)]))
    (void)tflite::exportModel(*module, llvm::nulls());
}

static void fuzzText(StringRef bytes, MLIRContext &context) {
  std::string respelled;
  if (llvm::errorToBool(checkTextLimits(bytes)) ||
      llvm::errorToBool(respellTosa(bytes, respelled)))
    return;
  if (!respelled.empty())
    bytes = respelled;
  // The text ends as it does after openInput.
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(
      bytes.str() + "\n", ParserConfig(&context, /*verifyAfterParse=*/false));
  if (!module || failed(verifyParsed(*module, /*wasBytecode=*/false)))
    return;
  module->print(llvm::nulls());
  if (hasSourceOps(*module))
    return convert(*module, bytes);
  noteOps(*module);
  useTosa(*module);
}

static void fuzzNpy(StringRef bytes, MLIRContext &context) {
  noteOutcome(llvm::toString(parseNpy(bytes, &context).takeError()));
}

static void fuzzNpz(StringRef bytes, MLIRContext &context) {
  std::optional<ZipArchive> archive = ZipArchive::find(bytes);
  if (!archive)
    return;
  (void)archive->relocate(bytes.size());
  for (const ZipArchive::Entry &entry : archive->getEntries()) {
    if (auto contents = entry.extract())
      fuzzNpy(llvm::toStringRef(*contents), context);
    else
      noteOutcome(llvm::toString(contents.takeError()));
  }
}

static void fuzzOpDefs(StringRef bytes, MLIRContext &context) {
  converter::OpDefs defs;
  noteOutcome(llvm::toString(converter::parseOpDefs(bytes, &context, defs)));
}

static void fuzzTargetFile(StringRef bytes, MLIRContext &context) {
  (void)devices::readDeviceFile(bytes, StringAttr::get(&context, "target"));
}

namespace {
struct FuzzTarget {
  StringLiteral name;
  void (*run)(StringRef bytes, MLIRContext &context);
  fuzz::Mutation mutate;
};
} // namespace

static constexpr FuzzTarget kTargets[] = {
    {"import", fuzzImport, fuzz::mutateFields},
    {"convert", fuzzConvert, fuzz::mutateFields},
    {"passes", fuzzPasses, fuzz::mutateFields},
    {"container", fuzzContainer, fuzz::mutateFields},
    {"tosa", fuzzTosaFile, fuzz::mutateFields},
    {"text", fuzzText, fuzz::mutateTokens},
    {"npy", fuzzNpy, fuzz::mutateTokens},
    {"npz", fuzzNpz, fuzz::mutateFields},
    {"opdef", fuzzOpDefs, fuzz::mutateTokens},
    {"target", fuzzTargetFile, fuzz::mutateTokens},
};

/// libFuzzer's callbacks have no other way to know it.
static const FuzzTarget *selected = nullptr;

/// A context is slow to make, but keeps all types and files that it has seen.
static MLIRContext &getContext() {
  static std::unique_ptr<MLIRContext> context;
  static unsigned uses = 0;
  if (uses++ % 64 == 0) {
    DialectRegistry registry;
    registerDialects(registry);
    context = std::make_unique<MLIRContext>(registry,
                                            MLIRContext::Threading::DISABLED);
    context->loadAllAvailableDialects();
    context->printOpOnDiagnostic(false);
    context->getDiagEngine().registerHandler(
        [](Diagnostic &diagnostic) { noteOutcome(diagnostic.str()); });
  }
  return *context;
}

extern "C" size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t maxSize);

extern "C" int LLVMFuzzerInitialize(const int *argc, char ***argv) {
  registerPasses();
  for (StringRef argument : ArrayRef(*argv, *argc))
    for (const FuzzTarget &target : kTargets)
      if (argument == ("--target=" + target.name).str())
        selected = &target;
  if (selected)
    return 0;
  llvm::errs() << "give --target= and one of:";
  for (const FuzzTarget &target : kTargets)
    llvm::errs() << " " << target.name;
  llvm::errs() << "\n";
  std::exit(1);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  selected->run({reinterpret_cast<const char *>(data), size}, getContext());
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size,
                                          size_t maxSize, unsigned seed) {
  fuzz::Random random(seed);
  std::string bytes(data, data + size);
  if (random() % 4 == 0 || !selected->mutate(bytes, random) ||
      bytes.size() > maxSize)
    return LLVMFuzzerMutate(data, size, maxSize);
  llvm::copy(bytes, data);
  return bytes.size();
}
