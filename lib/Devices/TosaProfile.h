//===- TosaProfile.h - A part of TOSA that a device has ---------*- C++ -*-===//

#ifndef TOSA_OPT_DEVICES_TOSAPROFILE_H
#define TOSA_OPT_DEVICES_TOSAPROFILE_H

#include "Devices/Ethos/Ethos.h"
#include "Transforms/CleanUp.h"
#include "tosa-opt/Conversion/TFLToTosa.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

namespace mlir::tosa_opt::devices {

/// What the pipeline's options `state` and `loops` ask for.
struct TosaForms {
  bool passesState = false, unrollsLoops = false;
};

/// A part of TOSA 1.0, at level 8K.
struct TosaProfile {
  bool has(tosa::Extension extension) const {
    return llvm::is_contained(extensions, extension);
  }
  bool hasIntegers() const {
    return llvm::is_contained(profiles, tosa::Profile::pro_int);
  }
  bool hasFloats() const {
    return llvm::is_contained(profiles, tosa::Profile::pro_fp);
  }
  /// How to round for it, when the user would like `wanted`.
  RescaleRounding getRounding(RescaleRounding wanted) const;
  /// Rewrites converted TOSA that lies outside it: rescales round once if it
  /// has no double rounding, and the rest stays exact.
  void adapt(ModuleOp module) const;
  /// Finds the ops that are within the profile, but past the limits of its NPU.
  void checkLimits(ModuleOp module, ProblemFn onProblem) const;
  /// Fails, with an error for each op of `module` that lies outside it.
  LogicalResult validate(ModuleOp module) const;

  SmallVector<tosa::Profile, 2> profiles;
  SmallVector<tosa::Extension> extensions;
  /// The NPU whose spellings and further limits apply.
  std::optional<Ethos> npu = std::nullopt;
};

} // namespace mlir::tosa_opt::devices

#endif // TOSA_OPT_DEVICES_TOSAPROFILE_H
