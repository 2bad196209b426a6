//===- JsonDocument.cpp - JSON whose errors have a line and a key ---------===//

#include "Devices/JsonDocument.h"

#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

namespace mlir::tosa_opt::devices {

/// LLVM's parser is recursive.
static constexpr size_t kMaxDepth = 32;

std::string JsonDocument::getPath(StringRef object, StringRef key) {
  return object.empty() ? key.str() : (object + "." + key).str();
}

std::string JsonDocument::getPath(StringRef array, size_t index) {
  return (array + "[" + Twine(index) + "]").str();
}

LogicalResult JsonDocument::failAt(size_t offset, StringRef path,
                                   const Twine &message) const {
  StringRef before = StringRef(text).take_front(offset);
  size_t column = before.size() - before.rfind('\n');
  InFlightDiagnostic error =
      emitError(FileLineColLoc::get(fileName, before.count('\n') + 1, column));
  if (!path.empty())
    error << "key '" << path << "': ";
  return error << message;
}

LogicalResult JsonDocument::fail(StringRef path, const Twine &message) const {
  return failAt(offsets.lookup(path), path, message);
}

/// The length of the string, with its quotes, that `rest` starts with.
static size_t measureString(StringRef rest) {
  size_t end = 1;
  while (end < rest.size() && rest[end] != '"')
    end += rest[end] == '\\' ? 2 : 1;
  return std::min(end + 1, rest.size());
}

static std::string unquote(StringRef string) {
  llvm::Expected<llvm::json::Value> value = llvm::json::parse(string);
  if (value)
    return value->getAsString()->str();
  llvm::consumeError(value.takeError());
  return string.str();
}

/// LLVM's values do not know where they were written, so this follows the
/// brackets and commas. It leaves faults of syntax to the parser.
LogicalResult JsonDocument::findPlaces() {
  struct Level {
    std::string path;
    bool isArray;
    size_t count = 0;
  };
  SmallVector<Level> levels;
  std::string path;
  bool startsEntry = false;
  for (size_t i = 0; i < text.size(); ++i) {
    char c = text[i];
    if (llvm::isSpace(c))
      continue;
    StringRef rest = StringRef(text).drop_front(i);
    size_t length = c == '"' ? measureString(rest) : 1;
    if (startsEntry && !levels.empty() && (levels.back().isArray || c == '"')) {
      Level &level = levels.back();
      path = level.isArray
                 ? getPath(level.path, level.count++)
                 : getPath(level.path, unquote(rest.take_front(length)));
      if (!offsets.try_emplace(path, i).second)
        return failAt(i, path, "it is there twice");
    }
    startsEntry = c == '{' || c == '[' || c == ',';
    if (c == '{' || c == '[')
      levels.push_back({path, c == '['});
    else if ((c == '}' || c == ']') && !levels.empty())
      levels.pop_back();
    if (levels.size() > kMaxDepth)
      return failAt(i, "", "the file is nested too deeply");
    i += length - 1;
  }
  return success();
}

FailureOr<JsonDocument> JsonDocument::parse(StringRef bytes,
                                            StringAttr fileName) {
  JsonDocument document(fileName);
  ArrayRef<char> all(bytes.data(), bytes.size());
  bytes.consume_front("\xEF\xBB\xBF");
  if (!llvm::hasUTF16ByteOrderMark(all) || all.size() % 2 != 0 ||
      !llvm::convertUTF16ToUTF8String(all, document.text))
    document.text = bytes.str();
  if (failed(document.findPlaces()))
    return failure();
  llvm::Expected<llvm::json::Value> root = llvm::json::parse(document.text);
  if (root) {
    document.root = std::move(*root);
    return document;
  }

  // LLVM's message is "[line:column, byte=offset]: reason".
  std::string message = llvm::toString(root.takeError());
  auto [place, reason] = StringRef(message).split("]: ");
  size_t offset = 0;
  place.split("byte=").second.getAsInteger(10, offset);
  std::pair<size_t, StringRef> nearest;
  for (const auto &entry : document.offsets)
    if (entry.second < offset)
      nearest = std::max(nearest, {entry.second, entry.first()});
  return document.failAt(offset, nearest.second, "not valid JSON: " + reason);
}

} // namespace mlir::tosa_opt::devices
