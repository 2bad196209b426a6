//===- Legalize.h - Runs the conversion to TOSA -----------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_LEGALIZE_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_LEGALIZE_H

#include "Conversion/TFLToTosa/Core/PatternList.h"

namespace mlir::tosa_opt {

/// Ops that are not TOSA, in order, each with the reason.
using Leftovers = llvm::MapVector<Operation *, std::string>;

/// What a front end adds that has made tfl ops from its own. Each is optional.
struct FrontEnd {
  /// Adds the patterns for its ops that have no tfl counterpart.
  std::function<void(PatternList &)> populate;
  /// Whether an op is to be left without trying.
  std::function<bool(Operation *)> isExcluded;
  /// May give a better reason for a leftover, or clear it if the op is left
  /// only because of another.
  std::function<void(Operation *, std::string &)> explain;
};

void populateAllFamilies(PatternList &list);

/// Converts the prepared module or function `root`, and drops the ops that this
/// leaves unused.
FailureOr<Leftovers> convertToTosa(Operation *root,
                                   const LegalizeTFLOptions &options,
                                   const FrontEnd &frontEnd = {});

/// Runs convertToTosa and tidies up. Unless the options allow it, reports every
/// op that remains as an error.
LogicalResult legalizeToTosa(Operation *root, const LegalizeTFLOptions &options,
                             const FrontEnd &frontEnd = {});

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_LEGALIZE_H
