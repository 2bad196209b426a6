//===- Mistakes.h - Common mistakes, and the next step ----------*- C++ -*-===//

#ifndef TOSA_OPT_DRIVER_MISTAKES_H
#define TOSA_OPT_DRIVER_MISTAKES_H

#include "mlir/IR/Operation.h"

#include <string>

namespace mlir::tosa_opt {

/// What a file is that we do not read, as "is ...: do this"; "" for MLIR text.
std::string describeForeignFile(StringRef path, StringRef bytes);

/// For bytecode that cannot be read: what to do if another release of MLIR
/// wrote it, or "".
std::string describeForeignBytecode(StringRef bytes);
/// The same for a folder.
std::string describeFolder(StringRef path);

/// Fails on a model that is given to the lowering before it has become TOSA.
/// The lowering leaves other dialects alone, and would do nothing in silence.
LogicalResult checkIsConverted(Operation *root);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_DRIVER_MISTAKES_H
