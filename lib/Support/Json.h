//===- Json.h - A model's names in JSON -------------------------*- C++ -*-===//

#ifndef TOSA_OPT_SUPPORT_JSON_H
#define TOSA_OPT_SUPPORT_JSON_H

#include "llvm/Support/JSON.h"

namespace mlir::tosa_opt {

/// A model's names may be any bytes, and JSON has only UTF-8.
inline std::string toJsonText(llvm::StringRef name) {
  return llvm::json::isUTF8(name) ? name.str() : llvm::json::fixUTF8(name);
}

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_SUPPORT_JSON_H
