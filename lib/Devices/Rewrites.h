//===- Rewrites.h - The rewrites that a target can name ---------*- C++ -*-===//

#ifndef TOSA_OPT_DEVICES_REWRITES_H
#define TOSA_OPT_DEVICES_REWRITES_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace mlir::tosa_opt::devices {

/// The names that populateNamedRewrite takes.
SmallVector<StringLiteral> getRewriteNames();

} // namespace mlir::tosa_opt::devices

#endif // TOSA_OPT_DEVICES_REWRITES_H
