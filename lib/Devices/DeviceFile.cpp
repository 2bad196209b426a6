//===- DeviceFile.cpp - Read a target from JSON ---------------------------===//

#include "Devices/DeviceFile.h"

#include "Devices/JsonDocument.h"
#include "Devices/Rewrites.h"
#include "Target/TFLite/Kernels.h"

#include "llvm/ADT/StringExtras.h"

namespace json = llvm::json;

namespace mlir::tosa_opt::devices {

static constexpr int64_t kVersion = 1;
static constexpr StringLiteral kTypes[] = {
    "bool",    "int4",    "int8",      "int16",      "int32",   "int64",
    "uint8",   "uint16",  "uint32",    "uint64",     "float16", "bfloat16",
    "float32", "float64", "complex64", "complex128", "string"};
static constexpr StringLiteral kActivations[] = {
    "NONE", "RELU", "RELU_N1_TO_1", "RELU6", "TANH", "SIGN_BIT"};
static constexpr StringLiteral kIntegerExtensions[] = {
    "int16",    "int4",        "doubleround", "inexactround",
    "variable", "controlflow", "dynamic"};
static constexpr StringLiteral kFloatExtensions[] = {
    "bf16", "fp8e4m3", "fp8e5m2", "fft", "variable", "controlflow", "dynamic"};

namespace {
/// A value of the file, which is null where a key is absent.
struct Field {
  explicit operator bool() const { return value != nullptr; }
  Field operator[](StringRef key) const {
    const json::Object *object = value ? value->getAsObject() : nullptr;
    return {object ? object->get(key) : nullptr,
            JsonDocument::getPath(path, key)};
  }

  const json::Value *value;
  std::string path;
};

/// Goes on after an error, so that the user hears of all at once.
class FileReader {
public:
  explicit FileReader(const JsonDocument &document) : document(document) {}
  FailureOr<DescribedDevice> read();

private:
  bool require(bool condition, const Field &field, const Twine &message) {
    if (!condition)
      isValid = succeeded(document.fail(field.path, message));
    return condition;
  }
  SmallVector<StringRef> getKeys(const Field &object);
  void checkKeys(const Field &object, ArrayRef<StringLiteral> known);
  SmallVector<Field> getElements(const Field &array);
  std::string readChoice(const Field &field, ArrayRef<StringLiteral> known);
  SmallVector<std::string> readChoices(const Field &array,
                                       ArrayRef<StringLiteral> known);
  void readRestrictions(const Field &object, Restrictions &restrictions);
  void readOperator(const Field &field, StringRef name, const Field &options);
  void readOperators(const Field &field);

  const JsonDocument &document;
  DescribedDevice target;
  bool isValid = true;
};
} // namespace

SmallVector<StringRef> FileReader::getKeys(const Field &object) {
  SmallVector<StringRef> keys;
  if (object && require(object.value->getAsObject(), object, "expected {...}"))
    for (const auto &entry : *object.value->getAsObject())
      keys.push_back(entry.first);
  llvm::sort(keys);
  return keys;
}

void FileReader::checkKeys(const Field &object, ArrayRef<StringLiteral> known) {
  for (StringRef key : getKeys(object))
    require(llvm::is_contained(known, key), object[key],
            "unknown key; expected one of " + llvm::join(known, ", "));
}

SmallVector<Field> FileReader::getElements(const Field &array) {
  SmallVector<Field> elements;
  if (array && require(array.value->getAsArray(), array, "expected [...]"))
    for (const json::Value &value : *array.value->getAsArray())
      elements.push_back(
          {&value, JsonDocument::getPath(array.path, elements.size())});
  return elements;
}

/// The one of `known` that `field` is in either case, or "".
std::string FileReader::readChoice(const Field &field,
                                   ArrayRef<StringLiteral> known) {
  StringRef word = field.value->getAsString().value_or("");
  const StringLiteral *choice = llvm::find_if(
      known, [&](StringRef name) { return name.equals_insensitive(word); });
  return require(choice != known.end(), field,
                 (word.empty() ? "" : "'" + word.str() + "' is unknown; ") +
                     "expected one of " + llvm::join(known, ", "))
             ? choice->str()
             : "";
}

SmallVector<std::string>
FileReader::readChoices(const Field &array, ArrayRef<StringLiteral> known) {
  SmallVector<std::string> choices;
  for (const Field &element : getElements(array))
    if (std::string choice = readChoice(element, known); !choice.empty())
      choices.push_back(std::move(choice));
  return choices;
}

void FileReader::readRestrictions(const Field &object,
                                  Restrictions &restrictions) {
  if (Field types = object["types"])
    restrictions.types = readChoices(types, kTypes);
  if (Field activations = object["activations"])
    restrictions.activations = readChoices(activations, kActivations);
  checkKeys(object["limits"], {"rank", "kernel", "stride", "dilation"});
  for (auto [key, limit] : {std::pair("rank", &restrictions.rank),
                            std::pair("kernel", &restrictions.kernel),
                            std::pair("stride", &restrictions.stride),
                            std::pair("dilation", &restrictions.dilation)})
    if (Field field = object["limits"][key]) {
      *limit = field.value->getAsInteger();
      require(*limit > 0, field, "expected a whole number above 0");
    }
}

void FileReader::readOperator(const Field &field, StringRef name,
                              const Field &options) {
  bool isCustom = name.consume_front_insensitive("custom:");
  std::string key = name.upper();
  require(isCustom || tflite::isBuiltinName(key), field,
          "expected the name of a builtin operator, such as CONV_2D, or "
          "custom:CODE, and found '" +
              name + "'");
  auto [entry, isNew] = target.operators->try_emplace(key, target.restrictions);
  require(isNew, field, key + " is there twice");
  checkKeys(options, {"types", "activations", "limits"});
  readRestrictions(options, entry->second);
}

void FileReader::readOperators(const Field &field) {
  target.operators.emplace();
  if (field.value->getAsObject()) {
    for (StringRef name : getKeys(field))
      readOperator(field[name], name, field[name]);
    return;
  }
  for (const Field &element : getElements(field))
    readOperator(element, element.value->getAsString().value_or(""), {});
}

FailureOr<DescribedDevice> FileReader::read() {
  Field root = {&document.getRoot(), ""};
  Field version = root["version"];
  if (!require(root.value->getAsObject(), root, "expected {...}") ||
      !require(version && version.value->getAsInteger() == kVersion, version,
               "expected 1, the only version that this tosa-opt reads"))
    return failure();
  checkKeys(root, {"version", "description", "base", "extensions", "operators",
                   "types", "activations", "limits", "rewrites"});
  if (Field description = root["description"])
    require(description.value->getAsString().has_value(), description,
            "expected a string");

  if (Field base = root["base"]) {
    std::optional<DescribedDevice> builtIn = DescribedDevice::getBuiltIn(
        readChoice(base, DescribedDevice::getBuiltInNames()));
    if (!builtIn)
      return failure();
    target = std::move(*builtIn);
  }
  if (Field extensions = root["extensions"];
      extensions &&
      require(target.profile.has_value(), extensions,
              "it needs a base that is a TOSA profile, such as tosa-int")) {
    bool isInteger = target.profile->hasIntegers();
    target.profile->extensions.clear();
    for (const std::string &name : readChoices(
             extensions, isInteger ? kIntegerExtensions : kFloatExtensions))
      target.profile->extensions.push_back(*tosa::symbolizeExtension(name));
  }
  readRestrictions(root, target.restrictions);
  if (Field operators = root["operators"])
    readOperators(operators);
  else
    require(target.conversion.has_value(), operators,
            "it is needed in a target that has no base");
  target.rewrites.append(readChoices(root["rewrites"], getRewriteNames()));
  if (!isValid)
    return failure();
  return std::move(target);
}

FailureOr<DescribedDevice> readDeviceFile(StringRef bytes,
                                          StringAttr fileName) {
  FailureOr<JsonDocument> document = JsonDocument::parse(bytes, fileName);
  if (failed(document))
    return failure();
  return FileReader(*document).read();
}

} // namespace mlir::tosa_opt::devices
