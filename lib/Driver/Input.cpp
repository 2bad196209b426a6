//===- Input.cpp - Read a model in any of its forms -----------------------===//

#include "Driver/Input.h"

#include "Dialect/TF/IR/Node.h"
#include "Dialect/TFL/Transforms/Prepare.h"
#include "Driver/Diagnostics.h"
#include "Driver/LaterBytecode.h"
#include "Driver/Mistakes.h"
#include "Driver/ParserGuard.h"
#include "Driver/TextLimits.h"
#include "Driver/TosaText.h"
#include "Driver/VerifyParsed.h"
#include "Support/MappedFiles.h"
#include "Support/WatchedFiles.h"
#include "Target/TFLite/InputShapes.h"
#include "tosa-opt/Target/TOSA/Import.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"

using llvm::MemoryBuffer;

namespace mlir::tosa_opt {

bool isTFLite(StringRef bytes) {
  return tflite::isModel(bytes) || tflite::isContainer(bytes);
}

bool isImported(StringRef bytes) {
  return isTFLite(bytes) || isTosaFile(bytes);
}

OwningOpRef<ModuleOp> importFile(std::unique_ptr<MemoryBuffer> file,
                                 MLIRContext &context,
                                 const tflite::ImportOptions &options) {
  file = adoptIfMapped(&context, std::move(file));
  if (isTFLite(file->getBuffer()))
    return tflite::importModel(std::move(file), context, options);
  // The operators go through MLIR's verifiers.
  beginParserGuard(*file);
  OwningOpRef<ModuleOp> module = importTosa(std::move(file), context);
  endParserGuard();
  return module && succeeded(applyInputShapes(*module, options))
             ? std::move(module)
             : nullptr;
}

llvm::Expected<std::unique_ptr<MemoryBuffer>> openInput(StringRef path) {
  auto reject = [&](const Twine &problem) {
    return llvm::createStringError(
        (path == "-" ? "standard input " : "'" + path + "' ") + problem);
  };
  if (path != "-" && llvm::sys::fs::is_directory(path))
    return reject(describeFolder(path));

  // A file that needs no terminator is mapped, whatever its size.
  llvm::ErrorOr<std::unique_ptr<MemoryBuffer>> file =
      MemoryBuffer::getFileOrSTDIN(path, /*IsText=*/false,
                                   /*RequiresNullTerminator=*/false);
  if (!file)
    return llvm::createStringError("cannot open input file '" + path +
                                   "': " + file.getError().message());
  if (isBytecode(**file))
    *file = dropKnownVersions(std::move(*file));
  StringRef bytes = (*file)->getBuffer();
  // A Keras model is a zip archive too.
  if ((isImported(bytes) && !path.ends_with(".keras")) || isBytecode(**file)) {
    watchFile(**file);
    return std::move(*file);
  }

  std::string converted;
  if (ArrayRef<char> raw(bytes.data(), bytes.size());
      llvm::hasUTF16ByteOrderMark(raw) && raw.size() % 2 == 0 &&
      llvm::convertUTF16ToUTF8String(raw, converted))
    bytes = converted;
  bytes.consume_front("\xEF\xBB\xBF");
  if (std::string problem = describeForeignFile(path, bytes); !problem.empty())
    return reject(problem);
  auto rejectLine = [&](llvm::Error error) {
    return llvm::createStringError((*file)->getBufferIdentifier() + ":" +
                                   llvm::toString(std::move(error)));
  };
  if (llvm::Error error = checkTextLimits(bytes))
    return rejectLine(std::move(error));
  std::string respelled;
  if (llvm::Error error = respellTosa(bytes, respelled))
    return rejectLine(std::move(error));
  if (!respelled.empty())
    bytes = respelled;
  // MLIR's lexer reads past the end of a text that stops inside a string.
  auto text = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(
      bytes.size() + !bytes.ends_with("\n"), (*file)->getBufferIdentifier());
  if (!text)
    return reject("does not fit in memory");
  llvm::copy(bytes, text->getBufferStart());
  text->getBuffer().back() = '\n';
  return text;
}

LogicalResult applyInputShapes(ModuleOp module,
                               const tflite::ImportOptions &options) {
  if (options.inputShapes.empty())
    return success();
  if (failed(tflite::setInputShapes(module, options.inputShapes,
                                    /*alwaysForget=*/false)))
    return failure();
  return success(succeeded(verify(module)) &&
                 succeeded(tfl::refineShapes(module)));
}

LogicalResult reshapeInputs(func::FuncOp function,
                            ArrayRef<std::vector<int64_t>> shapes) {
  for (auto [input, shape] : llvm::zip_equal(function.getArguments(), shapes))
    input.setType(cast<TensorType>(input.getType()).clone(shape));
  tflite::forgetShapes(function);
  tflite::updateFunctionType(function);
  return tfl::refineShapes(function->getParentOfType<ModuleOp>());
}

bool hasSourceOps(ModuleOp module) {
  WalkResult search = module.walk([](Operation *op) {
    StringRef dialect = op->getName().getDialectNamespace();
    return dialect == "tfl" || dialect == "stablehlo" || tf::isTensorFlow(op)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  });
  return search.wasInterrupted();
}

ModelReader::ModelReader(MLIRContext &context)
    : context(context), sources(std::make_shared<llvm::SourceMgr>()),
      textDiagnostics(*sources, &context) {
  context.printOpOnDiagnostic(false);
}

OwningOpRef<ModuleOp> ModelReader::read(std::unique_ptr<MemoryBuffer> file,
                                        const tflite::ImportOptions &options) {
  bool isModel = isImported(file->getBuffer());
  bool wasBytecode = isBytecode(*file);
  addModelDiagnosticHandler(context, file->getBufferIdentifier(),
                            /*isText=*/!isModel && !wasBytecode);
  if (isModel)
    return importFile(std::move(file), context, options);
  std::string advice =
      wasBytecode ? describeForeignBytecode(file->getBuffer()) : "";
  beginParserGuard(*file);
  sources->AddNewSourceBuffer(std::move(file), SMLoc());
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(
      sources, ParserConfig(&context, /*verifyAfterParse=*/false));
  if (!module || failed(verifyParsed(*module, wasBytecode))) {
    if (!advice.empty())
      emitError(UnknownLoc::get(&context), advice);
    return nullptr;
  }
  endParserGuard();
  if (failed(applyInputShapes(*module, options)))
    return nullptr;
  return module;
}

} // namespace mlir::tosa_opt
