//===- Mutations.cpp - Damage that leaves a file well formed --------------===//

#include "Mutations.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/Endian.h"

#include <cmath>
#include <vector>

using llvm::StringRef;

namespace mlir::tosa_opt::fuzz {

template <typename T>
static T pick(Random &random, std::initializer_list<T> choices) {
  return choices.begin()[random() % choices.size()];
}

/// A small number, or one at the edge of a type.
static int32_t pickInteger(Random &random) {
  if (random() % 3)
    return static_cast<int32_t>(random() % 12) - 3;
  return pick(random, {31, 32, 64, 127, 128, 255, 256, -128, -129, 32767, 32768,
                       65536, 1 << 20, 1 << 24, 1 << 30, INT32_MAX, INT32_MIN});
}

bool mutateFields(std::string &bytes, Random &random) {
  namespace endian = llvm::support::endian;
  // The first eight bytes say where the model is, and that it is one.
  if (bytes.size() < 12)
    return false;
  char *field = &bytes[8 + 4 * (random() % (bytes.size() / 4 - 2))];
  uint32_t old = endian::read32le(field);
  if (float size = std::abs(llvm::bit_cast<float>(old));
      size > 1e-9 && size < 1e4 && random() % 2) {
    endian::write32le(field,
                      llvm::bit_cast<uint32_t>(
                          pick(random, {0.0f, -1.0f, 1.0f, 1e-44f, 2e-38f,
                                        1e-12f, 1e12f, 3e38f, INFINITY, NAN})));
    return true;
  }
  switch (random() % 8) {
  case 0: // A type, an enum or a flag.
  case 1:
    field[random() % 4] = static_cast<char>(random() % 20);
    break;
  case 2: // An operator's code.
    endian::write32le(field, random() % 210);
    break;
  case 3: // An entry of a table's layout, without which its field is absent.
    endian::write16le(field + 2 * (random() % 2), 0);
    break;
  case 4:
    endian::write32le(field, old + pick(random, {-1, 1}));
    break;
  default:
    endian::write32le(field, pickInteger(random));
  }
  return true;
}

/// The runs of digits in `text`, its types, and its other words and names.
static std::vector<StringRef> findTokens(StringRef text) {
  std::vector<StringRef> tokens;
  auto isWord = [](char c) {
    return llvm::isAlnum(c) || llvm::is_contained({'_', '.', '%', '@'}, c);
  };
  while (!(text = text.drop_until(isWord)).empty()) {
    bool isNumber = llvm::isDigit(text.front());
    tokens.push_back(isNumber ? text.take_while(llvm::isDigit)
                              : text.take_while(isWord));
    text = text.drop_front(tokens.back().size());
    if (isNumber)
      text.consume_front("x");
  }
  return tokens;
}

static const char *pickElementType(Random &random) {
  return pick(random, {"i1",
                       "i4",
                       "i8",
                       "ui8",
                       "u8",
                       "i16",
                       "ui16",
                       "i32",
                       "ui32",
                       "i48",
                       "i64",
                       "i128",
                       "index",
                       "f16",
                       "bf16",
                       "f32",
                       "f64",
                       "complex<f32>",
                       "!tf_type.string",
                       "!quant.uniform<i8:f32, 1.0e-30:127>",
                       "!quant.uniform<u8:f32, 1.0e30>",
                       "!quant.uniform<i16:f32, 0.5:3>",
                       "!quant.uniform<i32:f32, 0.5>",
                       "!quant.uniform<i8:f32:0, {0.5, 2.0}>"});
}

/// Each `tensor<...>` in `text`.
static std::vector<StringRef> findTensorTypes(StringRef text) {
  std::vector<StringRef> types;
  while (!(text = text.substr(text.find("tensor<"))).empty()) {
    size_t end = text.find('<') + 1;
    for (int depth = 1; depth > 0 && end < text.size(); ++end)
      depth += (text[end] == '<') - (text[end] == '>');
    types.push_back(text.take_front(end));
    text = text.drop_front(end);
  }
  return types;
}

/// `type` with another element type, rank or size.
static std::string changeTensorType(StringRef type, Random &random) {
  StringRef rest = type.drop_front(type.find('<') + 1);
  std::vector<std::string> sizes;
  for (; rest.find_first_of("0123456789?*") == 0; rest = rest.split('x').second)
    sizes.push_back(rest.split('x').first.str() + "x");
  std::string element = rest.drop_back(!rest.empty()).str();
  const char *size = pick(random, {"0x", "1x", "2x", "7x", "?x", "100000000x"});
  size_t axis = random() % (sizes.size() + 1);
  if (random() % 2)
    element = pickElementType(random);
  else if (axis == sizes.size())
    sizes.assign(random() % 3, size);
  else
    sizes[axis] = pick(random, {size, size, "", "1x1x"});
  return "tensor<" + llvm::join(sizes, "") + element + ">";
}

static std::string pickReplacement(StringRef token,
                                   llvm::ArrayRef<StringRef> others,
                                   Random &random) {
  if (llvm::isDigit(token.front()))
    return random() % 4 ? std::to_string(pickInteger(random))
                        : pick(random, {"?", "*", "1x1", "4294967296",
                                        "9223372036854775807"});
  if (token.size() > 1 && token.size() < 5 && llvm::isDigit(token.back()) &&
      llvm::is_contained({'f', 'i', 'u'}, token.front()))
    return pickElementType(random);
  // A value stands for a value, and an op for an op.
  for (int attempt = 0; attempt < 32; ++attempt)
    if (StringRef other = others[random() % others.size()];
        other != token && other.front() == token.front())
      return other.str();
  return "none";
}

bool mutateTokens(std::string &bytes, Random &random) {
  std::vector<StringRef> tokens = findTensorTypes(bytes);
  bool changesType = !tokens.empty() && random() % 2;
  if (!changesType)
    tokens = findTokens(bytes);
  if (tokens.empty())
    return false;
  StringRef chosen = tokens[random() % tokens.size()];
  std::string replacement = changesType
                                ? changeTensorType(chosen, random)
                                : pickReplacement(chosen, tokens, random);
  // A value's type is spelled wherever it is used, and must change everywhere.
  bool everywhere = changesType || random() % 2;
  StringRef text = bytes;
  std::string result;
  for (StringRef token : tokens) {
    if (token != chosen || (!everywhere && token.data() != chosen.data()))
      continue;
    result.append(text.begin(), token.begin()).append(replacement);
    text = text.drop_front(token.end() - text.begin());
  }
  bytes = result.append(text);
  return true;
}

} // namespace mlir::tosa_opt::fuzz
