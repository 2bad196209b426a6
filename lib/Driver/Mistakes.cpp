//===- Mistakes.cpp - Common mistakes, and the next step ------------------===//

#include "Driver/Mistakes.h"

#include "Dialect/TF/IR/Node.h"
#include "Driver/LaterBytecode.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::tosa_opt {

static constexpr StringLiteral kConvertFirst =
    "turn it into text with utils/export-tf, or into a .tflite with "
    "tf.lite.TFLiteConverter, first";

std::string describeFolder(StringRef path) {
  return llvm::sys::fs::exists(path + "/saved_model.pb")
             ? "is a SavedModel folder: " + kConvertFirst.str()
             : "is a folder, not a model file";
}

std::string describeForeignFile(StringRef path, StringRef bytes) {
  StringRef head = bytes.take_front(512);
  if (head.starts_with("version https://git-lfs"))
    return "is a Git LFS pointer, not the model: fetch that with 'git lfs "
           "pull'";
  if (head.starts_with("\x89HDF") || path.ends_with(".keras"))
    return "is a Keras model: " + kConvertFirst.str();
  if (head.starts_with("\x1f\x8b"))
    return "is compressed with gzip: unpack it first";
  if (head.starts_with("\x93NUMPY"))
    return "is a NumPy array, not a model: give it to tosa-run as --input";
  if (head.ltrim().starts_with_insensitive("<!doctype html") ||
      head.ltrim().starts_with_insensitive("<html"))
    return "is a web page, not a model: download the raw file";
  if (bytes.empty() &&
      (path.ends_with(".tflite") || path.ends_with(".litertlm") ||
       path.ends_with(".task") || path.ends_with(".tosa") ||
       path.ends_with(".pb")))
    return "is empty";
  if (path.ends_with(".pbtxt") || head.ltrim().starts_with("node {"))
    return "is a TensorFlow GraphDef: " + kConvertFirst.str();
  if (head.ltrim().starts_with("{") && !head.ltrim().starts_with("{-#"))
    return "looks like JSON, not a model: a target file goes in a pass's "
           "option, as in --tfl-check-target=target=FILE";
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

std::string describeForeignBytecode(StringRef bytes) {
  unsigned release = getProducerRelease(bytes);
  if (release == 0 || release == LLVM_VERSION_MAJOR)
    return "";
  return llvm::formatv(
      "the bytecode is from MLIR {0}, which is {1} than this tool's: have the "
      "tool that wrote it print text, with --mlir-print-op-generic",
      release, release > LLVM_VERSION_MAJOR ? "newer" : "older");
}

LogicalResult checkIsConverted(Operation *root) {
  Operation *source = nullptr;
  bool hasTosa = false;
  root->walk([&](Operation *op) {
    StringRef dialect = op->getName().getDialectNamespace();
    hasTosa |= dialect == "tosa";
    // A conversion may leave a custom operator for a later pass.
    if (!source && op->getName().getStringRef() != "tfl.custom" &&
        (dialect == "tfl" || tf::isTensorFlow(op)))
      source = op;
  });
  if (!source || hasTosa)
    return success();
  bool isTF = tf::isTensorFlow(source);
  return emitError(source->getLoc(), "the model is ")
         << (isTF ? "TF" : "TFL") << ", and has no TOSA to lower: give --"
         << (isTF ? "tf" : "tfl")
         << "-to-tosa-pipeline before --tosa-lower-to-linalg";
}

} // namespace mlir::tosa_opt
