//===- Legalize.h - Runs the conversion to TOSA -----------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_LEGALIZE_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_LEGALIZE_H

#include "Conversion/TFLToTosa/Core/PatternList.h"

namespace mlir::tosa_opt {

/// What a front end adds that has made tfl ops from its own. Each is optional.
struct FrontEnd {
  /// Adds the patterns for its ops that have no tfl counterpart.
  std::function<void(PatternList &)> populate;
  /// Whether an op is to be left without trying.
  std::function<bool(Operation *)> isExcluded;
  /// May give a better reason, or clear it if the op is left only because of
  /// another.
  std::function<void(Refusal &)> explain;
};

/// Converts the prepared module or function `root`. Unless the options allow
/// it, reports every op that is left as an error.
LogicalResult legalizeToTosa(Operation *root, const LegalizeTFLOptions &options,
                             const FrontEnd &frontEnd = {});

/// Converts a copy in the same way, but reports nothing, and gives all ops that
/// are left, in order. It fails only on an error in the options or the IR.
FailureOr<SmallVector<Refusal>> tryToLegalize(Operation *copy,
                                              const LegalizeTFLOptions &options,
                                              const FrontEnd &frontEnd = {});

/// Emits the error for an op that cannot be converted.
void reportRefusal(const Refusal &refusal);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_LEGALIZE_H
