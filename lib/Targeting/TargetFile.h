//===- TargetFile.h - Read a target from JSON -------------------*- C++ -*-===//

#ifndef TOSA_OPT_TARGETING_TARGETFILE_H
#define TOSA_OPT_TARGETING_TARGETFILE_H

#include "Targeting/Description.h"

namespace mlir::tosa_opt::targeting {

/// Reads the target that `bytes` describe, or reports the line and key that are
/// wrong. The format is in docs/targets.md.
FailureOr<DescribedTarget> readTargetFile(StringRef bytes, StringAttr fileName);

} // namespace mlir::tosa_opt::targeting

#endif // TOSA_OPT_TARGETING_TARGETFILE_H
