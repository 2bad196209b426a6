//===- TosaTrial.h - Find out by converting ---------------------*- C++ -*-===//

#ifndef TOSA_OPT_TARGETING_TOSATRIAL_H
#define TOSA_OPT_TARGETING_TOSATRIAL_H

#include "tosa-opt/Conversion/TFLToTosa.h"
#include "tosa-opt/Targeting/Target.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

namespace mlir::tosa_opt::targeting {

/// A part of TOSA 1.0, at level 8K.
struct TosaProfile {
  /// How to round for it, when the user would like `wanted`.
  RescaleRounding getRounding(RescaleRounding wanted) const;
  /// Rewrites converted TOSA that lies outside it, where that is exact.
  void adapt(ModuleOp module) const;
  /// Fails, with an error for each op of `module` that lies outside it.
  LogicalResult validate(ModuleOp module) const;

  tosa::Profile profile;
  SmallVector<tosa::Extension> extensions;
};

/// Converts a copy of `module` to TOSA, and gives the operators that are
/// refused or whose TOSA lies outside `profile`, if there is one.
Target::Problems tryConverting(ModuleOp module, LegalizeTFLOptions options,
                               const std::optional<TosaProfile> &profile);

} // namespace mlir::tosa_opt::targeting

#endif // TOSA_OPT_TARGETING_TOSATRIAL_H
