//===- ConversionCheck.h - Find out by converting ---------------*- C++ -*-===//

#ifndef TOSA_OPT_DEVICES_CONVERSIONCHECK_H
#define TOSA_OPT_DEVICES_CONVERSIONCHECK_H

#include "tosa-opt/Conversion/TFLToTosa.h"
#include "tosa-opt/Devices/Device.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

namespace mlir::tosa_opt::devices {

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
Device::Problems tryConverting(ModuleOp module, LegalizeTFLOptions options,
                               const std::optional<TosaProfile> &profile);

} // namespace mlir::tosa_opt::devices

#endif // TOSA_OPT_DEVICES_CONVERSIONCHECK_H
