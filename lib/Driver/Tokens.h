//===- Tokens.h - The words and strings of MLIR text ------------*- C++ -*-===//

#ifndef TOSA_OPT_DRIVER_TOKENS_H
#define TOSA_OPT_DRIVER_TOKENS_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::tosa_opt {

inline bool isWordCharacter(char c) {
  return llvm::isAlnum(c) || c == '_' || c == '.' || c == '$';
}

/// `rest` is inside a string. Moves it past the closing quote.
inline void skipString(StringRef &rest) {
  while (!rest.empty()) {
    StringRef run = rest.take_front(rest.find('"'));
    rest = rest.substr(run.size() + 1);
    if ((run.size() - run.rtrim('\\').size()) % 2 == 0)
      return;
  }
}

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_DRIVER_TOKENS_H
