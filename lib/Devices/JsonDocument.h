//===- JsonDocument.h - JSON whose errors have a line and a key -*- C++ -*-===//

#ifndef TOSA_OPT_DEVICES_JSONDOCUMENT_H
#define TOSA_OPT_DEVICES_JSONDOCUMENT_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Location.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/JSON.h"

namespace mlir::tosa_opt::devices {

/// A parsed JSON file. A value's *path* is as in `operators.ADD.types[1]`.
class JsonDocument {
public:
  /// Takes UTF-8, or UTF-16 with a byte-order mark. A key may not repeat.
  static FailureOr<JsonDocument> parse(StringRef bytes, StringAttr fileName);

  const llvm::json::Value &getRoot() const { return root; }

  /// Reports an error at the value that has this path.
  LogicalResult fail(StringRef path, const Twine &message) const;

  static std::string getPath(StringRef object, StringRef key);
  static std::string getPath(StringRef array, size_t index);

private:
  explicit JsonDocument(StringAttr fileName) : fileName(fileName) {}
  LogicalResult findPlaces();
  LogicalResult failAt(size_t offset, StringRef path,
                       const Twine &message) const;

  StringAttr fileName;
  std::string text;
  llvm::json::Value root = nullptr;
  /// For each path, where its key or else its value starts in the text.
  llvm::StringMap<size_t> offsets;
};

} // namespace mlir::tosa_opt::devices

#endif // TOSA_OPT_DEVICES_JSONDOCUMENT_H
