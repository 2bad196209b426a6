//===- TosaProfile.h - A part of TOSA that a device has ---------*- C++ -*-===//

#ifndef TOSA_OPT_DEVICES_TOSAPROFILE_H
#define TOSA_OPT_DEVICES_TOSAPROFILE_H

#include "tosa-opt/Conversion/TFLToTosa.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

namespace mlir::tosa_opt::devices {

/// A part of TOSA 1.0, at level 8K.
struct TosaProfile {
  /// How to round for it, when the user would like `wanted`.
  RescaleRounding getRounding(RescaleRounding wanted) const;
  /// Rewrites converted TOSA that lies outside it: rescales round once if it
  /// has no double rounding, and the rest stays exact.
  void adapt(ModuleOp module) const;
  /// Fails, with an error for each op of `module` that lies outside it.
  LogicalResult validate(ModuleOp module) const;

  tosa::Profile profile;
  SmallVector<tosa::Extension> extensions;
};

} // namespace mlir::tosa_opt::devices

#endif // TOSA_OPT_DEVICES_TOSAPROFILE_H
