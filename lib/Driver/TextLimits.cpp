//===- TextLimits.cpp - Refuse text that MLIR cannot survive --------------===//
//
// MLIR's parser has no limits of its own. This scan knows only its strings,
// comments, brackets and aliases.
//
//===----------------------------------------------------------------------===//

#include "Driver/TextLimits.h"

#include "Driver/Tokens.h"

#include "llvm/ADT/StringMap.h"

#include <optional>

namespace mlir::tosa_opt {

/// MLIR recurses for each bracket, and for each operator of an affine map.
static constexpr size_t kMaxTextDepth = 1024;
/// Aliases of aliases multiply. One may stand for this much more than the file.
static constexpr size_t kMaxAliasExcess = 1 << 20;

namespace {
class LimitScanner {
public:
  explicit LimitScanner(StringRef text) : text(text), rest(text) {}
  llvm::Error scan();

private:
  /// What an alias amounts to, with the aliases in it written out.
  struct Expansion {
    size_t depth = 0;
    size_t size = 0;
  };
  struct Definition {
    StringRef name;
    Expansion expansion;
  };

  void scanToken();
  void scanWord(StringRef word);
  void scanAlias(StringRef name);
  void close(char opener);
  void reach(size_t depth);
  void endLine();

  StringRef text, rest;
  std::string problem;
  /// The last character of the last token.
  char previous = 0;
  SmallVector<char> brackets;
  /// The depth at which an affine map or set is open, and its words so far.
  std::optional<size_t> affineDepth;
  size_t affineWords = 0;
  size_t negations = 0;
  llvm::StringMap<Expansion> aliases;
  std::optional<Definition> definition;
};
} // namespace

void LimitScanner::reach(size_t depth) {
  if (depth > kMaxTextDepth)
    problem = "the nesting is past the limit of " +
              std::to_string(kMaxTextDepth) + " levels";
  if (definition)
    definition->expansion.depth = std::max(definition->expansion.depth, depth);
}

/// Forgets any `<` on the way, which was not a bracket after all.
void LimitScanner::close(char opener) {
  while (!brackets.empty() && brackets.pop_back_val() != opener) {
  }
  if (affineDepth && brackets.size() <= *affineDepth)
    affineDepth.reset();
}

void LimitScanner::scanWord(StringRef word) {
  if (affineDepth) {
    reach(++affineWords / 2);
  } else if (word == "affine_map" || word == "affine_set") {
    affineDepth = brackets.size();
    affineWords = 0;
  } else if (word == "array" && rest.starts_with("<index:")) {
    problem = "an array cannot hold 'index'; use 'array<i64: ...>'";
  }
}

void LimitScanner::scanAlias(StringRef name) {
  // MLIR makes a table as long as the number in `%name#number`.
  if (size_t number;
      !name.drop_front().getAsInteger(10, number) && number > text.size())
    problem = "no op has a result " + name.str();
  if (brackets.empty() && !definition && rest.ltrim().starts_with("=")) {
    definition = Definition{name, {}};
    return;
  }
  Expansion used = aliases.lookup(name);
  reach(brackets.size() + used.depth);
  if (definition)
    definition->expansion.size += used.size;
}

void LimitScanner::endLine() {
  if (!definition || !brackets.empty() || previous == '=' || previous == ':')
    return;
  aliases[definition->name] = definition->expansion;
  definition.reset();
}

void LimitScanner::scanToken() {
  StringRef start = rest;
  auto takeWord = [&] {
    rest = rest.drop_while(isWordCharacter);
    return start.drop_back(rest.size());
  };
  char c = rest.front();
  rest = rest.drop_front();
  negations = c == '-' ? negations + 1 : 0;
  if (c == '"')
    skipString(rest);
  else if (isWordCharacter(c))
    scanWord(takeWord());
  else if (c == '#' || c == '!')
    scanAlias(takeWord());
  else if (c == '(' || c == '[' || c == '{' ||
           (c == '<' && !rest.starts_with("=")))
    brackets.push_back(c);
  else if (c == ')' || c == ']' || c == '}')
    close(c == ')' ? '(' : c == ']' ? '[' : '{');
  else if (c == '>' && previous != '-' && !brackets.empty() &&
           brackets.back() == '<')
    close('<');
  reach(brackets.size() + negations);
  previous = rest.begin()[-1];

  if (!definition)
    return;
  definition->expansion.size += start.size() - rest.size();
  if (definition->expansion.size > text.size() + kMaxAliasExcess)
    problem = "the alias " + definition->name.str() +
              " is past the limit: written out, it is " +
              std::to_string(kMaxAliasExcess >> 20) +
              " MiB longer than the file";
}

llvm::Error LimitScanner::scan() {
  while (!rest.empty() && problem.empty()) {
    if (rest.front() == '\n')
      endLine();
    if (llvm::isSpace(rest.front()))
      rest = rest.drop_front();
    else if (rest.starts_with("//"))
      rest = rest.substr(rest.find_first_of("\r\n"));
    else
      scanToken();
  }
  if (problem.empty())
    return llvm::Error::success();
  return llvm::createStringError(
      Twine(1 + text.drop_back(rest.size()).count('\n')) + ": " + problem);
}

llvm::Error checkTextLimits(StringRef text) {
  return LimitScanner(text).scan();
}

} // namespace mlir::tosa_opt
