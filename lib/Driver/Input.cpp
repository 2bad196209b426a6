//===- Input.cpp - Read a model in any of its forms -----------------------===//

#include "Driver/Input.h"

#include "Dialect/TFL/Transforms/Prepare.h"
#include "Support/Constants.h"
#include "Support/SourceLocation.h"
#include "Target/TFLite/InputShapes.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"

using llvm::MemoryBuffer;

namespace mlir::tosa_opt {

//===----------------------------------------------------------------------===//
// Files
//===----------------------------------------------------------------------===//

static constexpr StringLiteral kConvertFirst =
    "turn it into text with utils/export-tf, or into a .tflite with "
    "tf.lite.TFLiteConverter, first";

/// What a file is that we do not read, and the next step; "" for MLIR text.
static std::string describeForeignFile(StringRef path, StringRef bytes) {
  StringRef head = bytes.take_front(512);
  if (head.starts_with("version https://git-lfs"))
    return "is a Git LFS pointer, not the model: fetch that with 'git lfs "
           "pull'";
  // MediaPipe pads its bundles, to align the models in them.
  if (head.ltrim('\0').starts_with("PK\3\4"))
    return "is a zip archive or a .task bundle: unzip it, and pass a .tflite "
           "from inside";
  if (head.starts_with("\x1f\x8b"))
    return "is compressed with gzip: unpack it first";
  if (head.starts_with("\x89HDF"))
    return "is a Keras HDF5 model: " + kConvertFirst.str();
  if (head.starts_with("\x93NUMPY"))
    return "is a NumPy array, not a model: give it to tosa-run as --input";
  if (head.ltrim().starts_with_insensitive("<!doctype html") ||
      head.ltrim().starts_with_insensitive("<html"))
    return "is a web page, not a model: download the raw file";
  if (bytes.empty() && path.ends_with(".tflite"))
    return "is empty";
  if (llvm::none_of(
          head, [](unsigned char c) { return c < ' ' && !llvm::isSpace(c); }))
    return "";

  // A protocol buffer starts with its first field. In ONNX that is a version
  // from 3 up, in a SavedModel the version 1, and in a GraphDef a node.
  if (head.starts_with("\x08\x01\x12") || path.ends_with(".pb"))
    return "is a TensorFlow SavedModel or GraphDef: " + kConvertFirst.str();
  if (path.ends_with(".onnx") ||
      (head.size() > 2 && head[0] == '\x08' && head[1] >= 3 && head[2] != 0))
    return "looks like an ONNX model, which is not supported: convert it to a "
           ".tflite first";
  if (bytes.size() < 8)
    return "is truncated: it is too short to be a .tflite model";
  return "is not a .tflite model (it lacks the identifier \"TFL3\" at byte 4), "
         "MLIR bytecode or MLIR text";
}

llvm::Expected<std::unique_ptr<MemoryBuffer>> openInput(StringRef path) {
  auto reject = [&](const Twine &problem) {
    return llvm::createStringError(
        (path == "-" ? "standard input " : "'" + path + "' ") + problem);
  };
  if (path != "-" && llvm::sys::fs::is_directory(path))
    return llvm::sys::fs::exists(path + "/saved_model.pb")
               ? reject("is a SavedModel folder: " + kConvertFirst)
               : reject("is a folder, not a model file");

  // A file that needs no terminator is mapped, whatever its size.
  llvm::ErrorOr<std::unique_ptr<MemoryBuffer>> file =
      MemoryBuffer::getFileOrSTDIN(path, /*IsText=*/false,
                                   /*RequiresNullTerminator=*/false);
  if (!file)
    return llvm::createStringError("cannot open input file '" + path +
                                   "': " + file.getError().message());
  StringRef bytes = (*file)->getBuffer();
  if (tflite::isModel(bytes) || isBytecode(**file))
    return std::move(*file);

  std::string converted;
  if (ArrayRef<char> raw(bytes.data(), bytes.size());
      llvm::hasUTF16ByteOrderMark(raw) && raw.size() % 2 == 0 &&
      llvm::convertUTF16ToUTF8String(raw, converted))
    bytes = converted;
  bytes.consume_front("\xEF\xBB\xBF");
  if (std::string problem = describeForeignFile(path, bytes); !problem.empty())
    return reject(problem);
  // MLIR's lexer reads past the end of a text that stops inside a string.
  auto text = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(
      bytes.size() + !bytes.ends_with("\n"), (*file)->getBufferIdentifier());
  if (!text)
    return reject("does not fit in memory");
  llvm::copy(bytes, text->getBufferStart());
  text->getBuffer().back() = '\n';
  return text;
}

//===----------------------------------------------------------------------===//
// Diagnostics
//===----------------------------------------------------------------------===//

static raw_ostream &printSeverity(DiagnosticSeverity severity,
                                  StringRef prefix) {
  switch (severity) {
  case DiagnosticSeverity::Error:
    return llvm::WithColor::error(llvm::errs(), prefix);
  case DiagnosticSeverity::Warning:
    return llvm::WithColor::warning(llvm::errs(), prefix);
  case DiagnosticSeverity::Remark:
    return llvm::WithColor::remark(llvm::errs(), prefix);
  case DiagnosticSeverity::Note:
    return llvm::WithColor::note(llvm::errs(), prefix);
  }
  llvm_unreachable("unknown severity");
}

static void printDiagnostic(const Diagnostic &diagnostic, StringRef fileName) {
  raw_ostream &os = printSeverity(diagnostic.getSeverity(), fileName);
  std::string message = diagnostic.str();
  std::string source = describeSource(diagnostic.getLocation());
  if (!StringRef(message).contains(source))
    os << source << ": ";
  // A message may quote a model's names, which must not steer the terminal.
  std::string text;
  for (char c : message)
    if (c == '\n' || llvm::isPrint(c) || !llvm::isASCII(c))
      text += c;
    else
      text += "\\" + llvm::toHex(StringRef(&c, 1));
  os << text << "\n";
}

void addModelDiagnosticHandler(MLIRContext &context, StringRef fileName,
                               std::function<bool(const Diagnostic &)> accept) {
  context.getDiagEngine().registerHandler(
      [name = fileName.str(),
       accept = std::move(accept)](Diagnostic &diagnostic) {
        if (diagnostic.getLocation()->findInstanceOf<FileLineColLoc>() ||
            (accept && !accept(diagnostic)))
          return failure();
        printDiagnostic(diagnostic, name);
        for (const Diagnostic &note : diagnostic.getNotes())
          printDiagnostic(note, name);
        return success();
      });
}

//===----------------------------------------------------------------------===//
// Modules
//===----------------------------------------------------------------------===//

LogicalResult verifyParsed(Operation *root) {
  WalkResult result = root->walk([](tosa::ConstOp op) -> WalkResult {
    auto data =
        dyn_cast_or_null<DenseResourceElementsAttr>(op.getProperties().values);
    if (!data || !data.getType().hasStaticShape() || data.size() != 1)
      return success();
    if (!isReadable(data) || isa<ComplexType>(data.getElementType()))
      return emitError(op.getLoc(), "the data of this constant cannot be read");
    op.setValuesAttr(copyStrided(
        data, data.getType().getShape(),
        SmallVector<int64_t>(data.getType().getRank(), 1), /*offset=*/0));
    return success();
  });
  return failure(result.wasInterrupted() || failed(verify(root)));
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

ModelReader::ModelReader(MLIRContext &context)
    : context(context), sources(std::make_shared<llvm::SourceMgr>()),
      textDiagnostics(*sources, &context) {
  context.printOpOnDiagnostic(false);
}

OwningOpRef<ModuleOp> ModelReader::read(std::unique_ptr<MemoryBuffer> file,
                                        const tflite::ImportOptions &options) {
  addModelDiagnosticHandler(context, file->getBufferIdentifier());
  if (tflite::isModel(file->getBuffer()))
    return tflite::importModel(std::move(file), context, options);
  sources->AddNewSourceBuffer(std::move(file), SMLoc());
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(
      sources, ParserConfig(&context, /*verifyAfterParse=*/false));
  if (!module || failed(verifyParsed(*module)) ||
      failed(applyInputShapes(*module, options)))
    return nullptr;
  return module;
}

} // namespace mlir::tosa_opt
