//===- Rewrites.h - The rewrites that a target can name ---------*- C++ -*-===//

#ifndef TOSA_OPT_TARGETING_REWRITES_H
#define TOSA_OPT_TARGETING_REWRITES_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace mlir::tosa_opt::targeting {

/// The names that populateNamedRewrite takes.
SmallVector<StringLiteral> getRewriteNames();

} // namespace mlir::tosa_opt::targeting

#endif // TOSA_OPT_TARGETING_REWRITES_H
