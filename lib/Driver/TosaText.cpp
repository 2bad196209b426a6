//===- TosaText.cpp - TOSA as other releases of MLIR print it -------------===//
//
// This works on the text, since MLIR's parser drops without a word an attribute
// that has the wrong type, and a property that it does not know.
//
//===----------------------------------------------------------------------===//

#include "Driver/TosaText.h"

#include "Driver/Tokens.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "llvm/ADT/StringSwitch.h"

namespace mlir::tosa_opt {

/// The verifiers write out a shape that is one repeated size.
static constexpr uint64_t kMaxShapeLength = 1024;

static constexpr StringLiteral kFormerOps[] = {
    "tosa.div",           "tosa.fully_connected", "tosa.int_div",
    "tosa.reduce_prod",   "tosa.reluN",           "tosa.variable.read",
    "tosa.variable.write"};

static constexpr StringLiteral kFormerAttributes[] = {
    "border",   "double_round", "identifier", "input1_zp",
    "input_zp", "max_fp",       "max_int",    "min_fp",
    "min_int",  "multiples",    "multiplier", "new_shape",
    "offset",   "out_shape",    "output_zp",  "quantization_info",
    "scale",    "shift",        "size",       "start",
    "value"};

/// Whether an op had so many operands before TOSA 1.0 gave it more.
static bool isFormerOperandCount(StringRef op, unsigned count) {
  return count == llvm::StringSwitch<unsigned>(op.split('.').second)
                      .Cases({"conv2d", "conv3d", "depthwise_conv2d",
                              "transpose_conv2d"},
                             3)
                      .Cases({"matmul", "mul", "pad", "transpose"}, 2)
                      .Cases({"avg_pool2d", "negate", "rescale", "reshape",
                              "resize", "slice", "tile"},
                             1)
                      .Default(UINT_MAX);
}

/// The enum that an attribute holds, or "".
static StringRef getEnumName(StringRef attribute) {
  return llvm::StringSwitch<StringRef>(attribute)
      .Cases({"nan_mode", "rounding_mode"}, attribute)
      .Case("mode", "resize_mode")
      .Default("");
}

namespace {
class TosaScanner {
public:
  TosaScanner(StringRef text, std::string &respelled)
      : text(text), rest(text), uncopied(text.begin()), respelled(respelled) {}
  llvm::Error scan();

private:
  StringRef take();
  StringRef peek();
  bool takeIf(StringRef token) { return peek() == token && !take().empty(); }
  void skipValue();

  void scanOp(StringRef name, bool isGeneric, bool hasResults);
  void scanAttributes(RegisteredOperationName op, bool areProperties);
  void replace(StringRef part, const Twine &spelling);
  void respellEnum(StringRef name, StringRef value);
  void rejectOlder(const Twine &sign);
  void rejectNewer(const Twine &sign);

  StringRef text, rest;
  const char *uncopied;
  std::string &respelled;
  std::string problem;
  /// Knows TOSA's ops, from the first one on.
  std::optional<MLIRContext> context;
};
} // namespace

/// A string, a word with any sigil, or one character. Empty at the end.
StringRef TosaScanner::take() {
  while ((rest = rest.ltrim()).starts_with("//"))
    rest = rest.substr(rest.find_first_of("\r\n"));
  StringRef start = rest;
  if (rest.consume_front("\"")) {
    skipString(rest);
  } else if (!rest.empty() && !rest.consume_front("->")) {
    bool isWord = isWordCharacter(rest.front()) ||
                  StringRef("%#!@^").contains(rest.front());
    rest = rest.drop_front().drop_while(
        [&](char c) { return isWord && (isWordCharacter(c) || c == '#'); });
  }
  return start.drop_back(rest.size());
}

StringRef TosaScanner::peek() {
  StringRef before = rest, token = take();
  rest = before;
  return token;
}

void TosaScanner::skipValue() {
  for (size_t depth = 0; !rest.empty();) {
    StringRef before = rest, token = take();
    bool closes = token == ")" || token == "]" || token == "}" || token == ">";
    if (depth == 0 && (closes || token == ",")) {
      rest = before;
      return;
    }
    depth += token == "(" || token == "[" || token == "{" || token == "<";
    depth -= closes;
  }
}

void TosaScanner::rejectOlder(const Twine &sign) {
  problem =
      (sign +
       ", which is TOSA older than 1.0: convert the source model again, with "
       "--tfl-to-tosa-pipeline or a tool built on MLIR 21 or later")
          .str();
}

void TosaScanner::rejectNewer(const Twine &sign) {
  problem = (sign + ", which is newer than MLIR 22's TOSA: have the tool that "
                    "wrote it keep to "
                    "TOSA 1.0, and print with --mlir-print-op-generic")
                .str();
}

void TosaScanner::replace(StringRef part, const Twine &spelling) {
  respelled.append(uncopied, part.begin());
  respelled += spelling.str();
  uncopied = part.end();
}

void TosaScanner::respellEnum(StringRef name, StringRef value) {
  StringRef word = value.trim('"');
  if (!value.starts_with("\"") || !llvm::all_of(word, isWordCharacter))
    return;
  replace(value, "#tosa." + name + "<" + word + ">");
}

void TosaScanner::scanAttributes(RegisteredOperationName op,
                                 bool areProperties) {
  // On other ops, a former name outside the properties may be a user's own.
  bool wasRenamed = op.getStringRef() == "tosa.clamp" ||
                    op.getStringRef().starts_with("tosa.const");
  do {
    StringRef key = take();
    if (key == "}")
      return;
    key = key.trim('"').take_front(64);
    StringRef value = takeIf("=") ? peek() : "";
    bool isOwn = llvm::is_contained(op.getAttributeNames(), key);
    std::string sign =
        ("'" + op.getStringRef() + "' has the attribute '" + key + "'").str();
    // MLIR would drop a property that it does not know. A new flag is off by
    // default.
    if (isOwn && !getEnumName(key).empty())
      respellEnum(getEnumName(key), value);
    else if (!isOwn && (areProperties || wasRenamed) &&
             llvm::is_contained(kFormerAttributes, key))
      return rejectOlder(sign);
    else if (!isOwn && (areProperties || key == "input_unsigned") &&
             value != "false")
      return rejectNewer(sign);
    skipValue();
  } while (take() == ",");
}

void TosaScanner::scanOp(StringRef name, bool isGeneric, bool hasResults) {
  unsigned count = 0;
  for (; peek().starts_with("%"); takeIf(","))
    count += !take().empty();
  if (isGeneric && !takeIf(")"))
    return;
  if (!context)
    context.emplace(MLIRContext::Threading::DISABLED)
        .loadDialect<tosa::TosaDialect>();
  std::string quoted = ("'" + name.take_front(64) + "'").str();
  auto op = RegisteredOperationName::lookup(name, &*context);
  if (!op) {
    // The name of an attribute may start as that of an op does.
    if (llvm::is_contained(kFormerOps, name))
      rejectOlder("there is a " + quoted);
    else if (isGeneric || hasResults || count != 0)
      rejectNewer("there is a " + quoted);
    return;
  }
  if (isFormerOperandCount(name, count))
    return rejectOlder(quoted + " has " + Twine(count) +
                       (count == 1 ? " operand" : " operands"));
  if (!isGeneric && (name == "tosa.const" || peek() == "input_unsigned" ||
                     llvm::is_contained(op->getAttributeNames(), peek())))
    return rejectNewer(quoted + " has another syntax");
  if (name == "tosa.cond_if" && peek() == "->") {
    problem =
        quoted +
        " has a syntax older than MLIR 22's: have the tool that wrote it print "
        "with --mlir-print-op-generic";
    return;
  }
  if (StringRef start = rest; isGeneric && takeIf("<") && takeIf("{")) {
    scanAttributes(*op, /*areProperties=*/true);
    // An op that has no properties cannot ignore any.
    if (takeIf(">") && op->getAttributeNames().empty())
      replace(start.drop_back(rest.size()), "");
  }
  if (problem.empty() && takeIf("{"))
    scanAttributes(*op, /*areProperties=*/false);
}

llvm::Error TosaScanner::scan() {
  StringRef previous;
  while (!rest.empty()) {
    StringRef token = take();
    if (token.starts_with("tosa."))
      scanOp(token, /*isGeneric=*/false, previous == "=");
    else if (token.starts_with("\"tosa.") && takeIf("("))
      scanOp(token.trim('"'), /*isGeneric=*/true, previous == "=");
    else if (uint64_t rank; token == "!tosa.shape" && takeIf("<") &&
                            llvm::to_integer(peek(), rank) &&
                            rank > kMaxShapeLength)
      problem = "a shape is past the limit of " +
                std::to_string(kMaxShapeLength) + " sizes";
    if (!problem.empty())
      return llvm::createStringError(
          Twine(1 + text.take_front(token.begin() - text.begin()).count('\n')) +
          ": " + problem);
    previous = token;
  }
  if (uncopied != text.begin())
    respelled.append(uncopied, text.end());
  return llvm::Error::success();
}

llvm::Error respellTosa(StringRef text, std::string &respelled) {
  return TosaScanner(text, respelled).scan();
}

} // namespace mlir::tosa_opt
