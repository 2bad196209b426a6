//===- TosaToLinalg.h - Lower TOSA to Linalg on tensors ---------*- C++ -*-===//
//
// The pipeline `--tosa-lower-to-linalg`. docs/lowering.md describes its output.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_CONVERSION_TOSATOLINALG_H
#define TOSA_OPT_CONVERSION_TOSATOLINALG_H

namespace mlir {
class Operation;
class OpPassManager;
class RewritePatternSet;
class TypeConverter;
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

//===----------------------------------------------------------------------===//
// A conversion of your own
//
// These patterns have a benefit of 2, so they go ahead of MLIR's in one set. An
// op that they cannot take is left to the others, with no error. A set of them
// serves one conversion at a time, with pattern rollback on.
//
// Load the dialects `affine`, `arith`, `cf`, `linalg`, `math`, `ml_program`,
// `scf` and `tensor`. Make them legal, and also `tosa.const_shape` and
// `unrealized_conversion_cast`: those stand for shapes, and lose their uses.
//===----------------------------------------------------------------------===//

/// Adds the conversion of tensors to signless elements of whole bytes. With
/// another converter, the patterns take the ops on whose types the two agree.
void populateTosaToLinalgTypeConversions(TypeConverter &converter);

/// Adds patterns for the convolutions and `matmul`, with the bias added last.
void populateTosaContractionsToLinalgPatterns(const TypeConverter &converter,
                                              RewritePatternSet &patterns);

/// Adds those, and patterns for all other ops. Only the variables that are
/// declared under `root` are lowered.
void populateTosaToLinalgPatterns(const TypeConverter &converter,
                                  RewritePatternSet &patterns, Operation *root,
                                  const TosaLowerToLinalgOptions &options = {});

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TOSATOLINALG_H
