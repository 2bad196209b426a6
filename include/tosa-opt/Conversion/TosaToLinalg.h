//===- TosaToLinalg.h - Lower TOSA to Linalg on tensors ---------*- C++ -*-===//
//
// The pipeline `--tosa-lower-to-linalg`. docs/lowering.md describes its output.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_CONVERSION_TOSATOLINALG_H
#define TOSA_OPT_CONVERSION_TOSATOLINALG_H

namespace mlir {
class OpPassManager;
} // namespace mlir

namespace mlir::tosa_opt {

struct TosaLowerToLinalgOptions {
  /// Guards run-time indices and integer divisors with `cf.assert`. With or
  /// without the checks, a bad value neither traps nor leaves its tensor.
  bool runtimeChecks = false;
  /// Leaves the scalar `tosa.apply_scale` in the bodies of `linalg.generic`,
  /// for a code generator that has its own expansion.
  bool keepApplyScale = false;
};

/// Appends the lowering to `pm`, which must run on a module.
void buildTosaLowerToLinalgPipeline(
    OpPassManager &pm, const TosaLowerToLinalgOptions &options = {});

/// Makes the pipeline and its passes available by name.
void registerTosaLowerToLinalgPipeline();

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TOSATOLINALG_H
