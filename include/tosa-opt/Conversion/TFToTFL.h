//===- TFToTFL.h - Translate TF to TFL --------------------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFTOTFL_H
#define TOSA_OPT_CONVERSION_TFTOTFL_H

#include "mlir/Pass/Pass.h"

#include <memory>

namespace mlir::tosa_opt {

struct TFToTFLOptions {
  /// Leaves the ops that cannot be translated, instead of failing on them.
  /// Those that convert to TOSA but have no TFLite builtin, such as `tf.Erf`,
  /// are left in any case.
  bool allowUnconverted = false;
  /// Leaves the FakeQuantWithMinMax ops for a quantizer to read, instead of
  /// expanding them to float arithmetic.
  bool keepFakeQuant = false;
};

/// Creates `tfl-legalize-tf`, which runs on a module or a function.
std::unique_ptr<Pass> createTFToTFLPass(TFToTFLOptions options = {});

#define GEN_PASS_DECL_EXPANDFLEXOPSPASS
#define GEN_PASS_DECL_RESOLVETFPASS
#include "tosa-opt/Conversion/TFToTFLPasses.h.inc"

/// Registers those passes, `tf-to-tfl-pipeline` and `tf-print-supported-ops`.
void registerTFToTFLPasses();

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFTOTFL_H
