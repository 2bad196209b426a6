//===- OpDef.cpp - Definitions of TensorFlow operators --------------------===//

#include "TFLiteConverter/Transforms/OpDef.h"

#include "Target/TFLite/Schema.h"

#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::tosa_opt::converter {
namespace {

/// `name: value` or `name { fields }`. A list gives one for each element.
struct Field {
  enum Kind { Word, String, Message };

  /// A view of the text, and so also a position in it.
  StringRef name;
  Kind kind = Word;
  std::string text;
  std::vector<Field> fields;
};

/// Keeps the first error, after which it reads nothing more.
class Parser {
public:
  Parser(StringRef text, MLIRContext *context)
      : text(text), rest(text), builder(context) {}

  llvm::Error run(OpDefs &defs);

private:
  void fail(StringRef at, const Twine &message);
  void skipSpace();
  bool consume(StringRef token);
  StringRef parseWord();
  void parseEscape(std::string &value);
  void parseString(std::string &value);
  Field parseValue(StringRef name, unsigned depth);
  std::vector<Field> parseFields(StringRef closer, unsigned depth);

  /// Checks that `field` is of `kind`, and returns it.
  const Field &expect(const Field &field, Field::Kind kind);
  void expectOneOf(const Field &field, StringRef names);
  Attribute readType(const Field &field);
  Attribute readValue(const Field &field);
  OpDef::Argument readArgument(const Field &message);
  OpDef::Attr readAttr(const Field &message);
  void readOpDef(ArrayRef<Field> fields, OpDefs &defs);

  StringRef text;
  StringRef rest;
  Builder builder;
  std::string error;
};

} // namespace

//===----------------------------------------------------------------------===//
// The text format
//===----------------------------------------------------------------------===//

void Parser::fail(StringRef at, const Twine &message) {
  StringRef before = text.take_front(at.data() - text.data());
  if (error.empty())
    error = llvm::formatv("line {0}, column {1}: {2}", before.count('\n') + 1,
                          before.size() - before.rfind('\n'), message.str());
  rest = text.drop_front(text.size());
}

void Parser::skipSpace() {
  while ((rest = rest.ltrim()).starts_with("#"))
    rest = rest.drop_until([](char c) { return c == '\n'; });
}

bool Parser::consume(StringRef token) {
  skipSpace();
  return rest.consume_front(token);
}

StringRef Parser::parseWord() {
  skipSpace();
  StringRef word = rest.take_while(
      [](char c) { return llvm::isAlnum(c) || StringRef("_.+-").contains(c); });
  rest = rest.drop_front(word.size());
  return word;
}

/// Takes from `least` to `most` digits off the start of `text`.
static std::optional<uint32_t> takeDigits(StringRef &text, unsigned radix,
                                          size_t least, size_t most) {
  StringRef digits = text.take_front(most).take_while(
      [&](char c) { return llvm::hexDigitValue(c) < radix; });
  uint32_t code = 0;
  if (digits.size() < least || !llvm::to_integer(digits, code, radix))
    return std::nullopt;
  text = text.drop_front(digits.size());
  return code;
}

/// Reads what follows a backslash.
void Parser::parseEscape(std::string &value) {
  StringRef start = rest;
  if (size_t index = StringRef("abfnrtv\\'\"?").find(rest.front());
      index != StringRef::npos) {
    rest = rest.drop_front();
    value += "\a\b\f\n\r\t\v\\'\"?"[index];
    return;
  }
  if (!rest.starts_with_insensitive("u")) {
    std::optional<uint32_t> byte = rest.consume_front_insensitive("x")
                                       ? takeDigits(rest, 16, 1, 2)
                                       : takeDigits(rest, 8, 1, 3);
    if (!byte)
      return fail(start, "unknown escape in a string");
    value += static_cast<char>(*byte);
    return;
  }
  size_t length = rest.front() == 'u' ? 4 : 8;
  rest = rest.drop_front();
  std::optional<uint32_t> code = takeDigits(rest, 16, length, length);
  // A pair of surrogates is one character.
  if (code && *code >> 10 == 0xD800 >> 10 && rest.consume_front("\\u")) {
    std::optional<uint32_t> low = takeDigits(rest, 16, 4, 4);
    if (low && *low >> 10 == 0xDC00 >> 10)
      code = 0x10000 + ((*code & 0x3FF) << 10 | (*low & 0x3FF));
  }
  std::array<char, UNI_MAX_UTF8_BYTES_PER_CODE_POINT> bytes;
  char *end = bytes.data();
  if (!code || !llvm::ConvertCodePointToUTF8(*code, end))
    return fail(start, "this escape is no Unicode character");
  value.append(bytes.data(), end);
}

void Parser::parseString(std::string &value) {
  StringRef start = rest;
  char quote = rest.front();
  auto take = [&] { return std::exchange(rest, rest.drop_front()).front(); };
  for (take(); !rest.empty() && rest.front() != '\n';) {
    char c = take();
    if (c == quote)
      return;
    if (c != '\\' || rest.empty())
      value += c;
    else
      parseEscape(value);
  }
  fail(start, "this string has no end");
}

Field Parser::parseValue(StringRef name, unsigned depth) {
  Field field;
  field.name = name;
  if (bool isBrace = consume("{"); isBrace || consume("<")) {
    field.kind = Field::Message;
    field.fields = parseFields(isBrace ? "}" : ">", depth + 1);
    return field;
  }
  // Adjacent strings are one.
  for (; rest.starts_with("\"") || rest.starts_with("'"); skipSpace()) {
    field.kind = Field::String;
    parseString(field.text);
  }
  if (field.kind == Field::String)
    return field;
  StringRef sign = consume("-") ? "-" : "";
  StringRef word = parseWord();
  if (word.empty())
    fail(rest, "expected a value for '" + name + "'");
  field.text = (sign + word).str();
  return field;
}

std::vector<Field> Parser::parseFields(StringRef closer, unsigned depth) {
  constexpr unsigned kMaxDepth = 32;
  if (depth > kMaxDepth)
    fail(rest, "messages are nested too deeply");
  std::vector<Field> fields;
  while (skipSpace(), !rest.empty()) {
    if (!closer.empty() && consume(closer))
      return fields;
    StringRef name = parseWord();
    if (name.empty())
      fail(rest, "expected the name of a field");
    // Only a message, or a list of them, needs no colon.
    bool hasColon = consume(":");
    StringRef start = rest;
    size_t first = fields.size();
    if (!consume("[")) {
      fields.push_back(parseValue(name, depth));
    } else if (!consume("]")) {
      do
        fields.push_back(parseValue(name, depth));
      while (consume(","));
      if (!consume("]"))
        fail(rest, "expected ']'");
    }
    if (!hasColon && llvm::any_of(ArrayRef(fields).drop_front(first),
                                  [](const Field &field) {
                                    return field.kind != Field::Message;
                                  }))
      fail(start, "expected ':' after '" + name + "'");
    if (!consume(","))
      consume(";");
  }
  if (!closer.empty())
    fail(rest, "expected '" + closer + "'");
  return fields;
}

//===----------------------------------------------------------------------===//
// The messages
//===----------------------------------------------------------------------===//

const Field &Parser::expect(const Field &field, Field::Kind kind) {
  static constexpr StringLiteral kKinds[] = {"a number or a name",
                                             "a quoted string", "a message"};
  if (field.kind != kind)
    fail(field.name, "'" + field.name + "' must be " + kKinds[kind]);
  return field;
}

void Parser::expectOneOf(const Field &field, StringRef names) {
  if (!llvm::is_contained(llvm::split(names, ' '), field.name))
    fail(field.name, "there is no field '" + field.name + "' here");
}

/// A DataType, by name or number. Null for one that a .tflite file lacks.
Attribute Parser::readType(const Field &field) {
  // In the order of their numbers.
  static constexpr StringLiteral kNames =
      "INVALID FLOAT DOUBLE INT32 UINT8 INT16 INT8 STRING COMPLEX64 INT64 BOOL "
      "QINT8 QUINT8 QINT32 BFLOAT16 QINT16 QUINT16 UINT16 COMPLEX128 HALF "
      "RESOURCE VARIANT UINT32 UINT64 FLOAT8_E5M2 FLOAT8_E4M3FN "
      "FLOAT8_E4M3FNUZ "
      "FLOAT8_E4M3B11FNUZ FLOAT8_E5M2FNUZ INT4 UINT4 INT2 UINT2";
  // A reference to a type has its number plus this.
  constexpr size_t kReference = 100;
  auto names = llvm::to_vector(llvm::split(kNames, ' '));
  StringRef name = expect(field, Field::Word).text;
  name.consume_back("_REF");
  if (size_t number; llvm::to_integer(name, number))
    name = number % kReference < names.size() ? names[number % kReference] : "";
  else if (!name.consume_front("DT_") || !llvm::is_contained(names, name))
    fail(field.name, "'" + field.text + "' is not a data type");

  name = llvm::StringSwitch<StringRef>(name)
             .Case("HALF", "FLOAT16")
             .Case("FLOAT", "FLOAT32")
             .Case("DOUBLE", "FLOAT64")
             .Default(name.ltrim('Q'));
  for (tflite::schema::TensorType type : tflite::schema::EnumValuesTensorType())
    if (name == tflite::schema::EnumNameTensorType(type))
      if (Type element = tflite::getElementType(builder.getContext(), type))
        return TypeAttr::get(element);
  return {};
}

/// A field of an AttrValue. Null for those that custom options cannot hold.
Attribute Parser::readValue(const Field &field) {
  expectOneOf(field, "s i f b list type shape tensor func placeholder");
  if (field.name == "s")
    return builder.getStringAttr(expect(field, Field::String).text);
  if (field.name == "list") {
    SmallVector<Attribute> elements;
    for (const Field &element : expect(field, Field::Message).fields)
      elements.push_back(readValue(element));
    return llvm::is_contained(elements, nullptr)
               ? nullptr
               : builder.getArrayAttr(elements);
  }
  if (field.name == "type")
    return readType(field);
  if (field.name.size() != 1)
    return {};
  StringRef word = expect(field, Field::Word).text;
  if (int64_t number; field.name == "i" && llvm::to_integer(word, number))
    return builder.getI64IntegerAttr(number);
  StringRef digits = word.rtrim("fF");
  // Protobuf rounds to a double first.
  if (double number;
      field.name == "f" && !digits.empty() &&
      (llvm::to_float(word, number) || llvm::to_float(digits, number)))
    return builder.getF32FloatAttr(static_cast<float>(number));
  bool isTrue = llvm::is_contained({"true", "True", "t", "1"}, word);
  if (field.name == "b" &&
      (isTrue || llvm::is_contained({"false", "False", "f", "0"}, word)))
    return builder.getBoolAttr(isTrue);
  fail(field.name, "'" + word + "' is no value for '" + field.name + "'");
  return {};
}

OpDef::Argument Parser::readArgument(const Field &message) {
  OpDef::Argument argument;
  for (const Field &field : expect(message, Field::Message).fields) {
    expectOneOf(field, "name description type type_attr number_attr "
                       "type_list_attr handle_data is_ref "
                       "experimental_full_type");
    if (field.name == "type")
      readType(field);
    else if (field.name == "name")
      expect(field, Field::String);
    else if (field.name == "type_attr")
      argument.typeAttr = expect(field, Field::String).text;
    else if (field.name == "number_attr")
      argument.numberAttr = expect(field, Field::String).text;
    else if (field.name == "type_list_attr")
      argument.typeListAttr = expect(field, Field::String).text;
  }
  return argument;
}

OpDef::Attr Parser::readAttr(const Field &message) {
  OpDef::Attr attr;
  for (const Field &field : expect(message, Field::Message).fields) {
    expectOneOf(field, "name type default_value description has_minimum "
                       "minimum allowed_values");
    if (field.name == "name") {
      attr.name = expect(field, Field::String).text;
    } else if (field.name == "type") {
      expect(field, Field::String);
    } else if (field.name == "default_value") {
      attr.isRequired = false;
      for (const Field &value : expect(field, Field::Message).fields)
        attr.defaultValue = readValue(value);
    }
  }
  if (attr.name.empty())
    fail(message.name, "this attr has no name");
  return attr;
}

void Parser::readOpDef(ArrayRef<Field> fields, OpDefs &defs) {
  StringRef name;
  OpDef def;
  for (const Field &field : fields) {
    expectOneOf(field, "name input_arg output_arg control_output attr summary "
                       "deprecation description is_commutative is_aggregate "
                       "is_stateful allows_uninitialized_input "
                       "is_distributed_communication");
    if (field.name == "name")
      name = expect(field, Field::String).text;
    else if (field.name == "input_arg")
      def.inputs.push_back(readArgument(field));
    else if (field.name == "output_arg")
      def.outputs.push_back(readArgument(field));
    else if (field.name == "attr")
      def.attrs.push_back(readAttr(field));
  }
  if (name.empty())
    fail(fields.empty() ? text : fields.front().name, "this OpDef has no name");
  defs.try_emplace(name, std::move(def));
}

llvm::Error Parser::run(OpDefs &defs) {
  std::vector<Field> all = parseFields("", 0);
  // The text is an OpList, or OpDefs of which each starts at its name.
  for (ArrayRef<Field> fields = all; !fields.empty();) {
    if (fields.front().name == "op") {
      readOpDef(expect(fields.consume_front(), Field::Message).fields, defs);
      continue;
    }
    unsigned names = 0;
    ArrayRef<Field> own = fields.take_until([&](const Field &field) {
      return field.name == "name" && ++names > 1;
    });
    readOpDef(own, defs);
    fields = fields.drop_front(own.size());
  }
  return error.empty() ? llvm::Error::success()
                       : llvm::createStringError(error);
}

llvm::Error parseOpDefs(StringRef text, MLIRContext *context, OpDefs &defs) {
  return Parser(text, context).run(defs);
}

} // namespace mlir::tosa_opt::converter
