//===- TFToTosa.h - Legalize TF to TOSA -------------------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFTOTOSA_H
#define TOSA_OPT_CONVERSION_TFTOTOSA_H

#include "tosa-opt/Conversion/TFLToTosa.h"

namespace mlir::tosa_opt {

/// Creates `tosa-legalize-tf-tfl`: what `tosa-legalize-tfl` does, for TF ops
/// and TFLite's `Flex` ops as well. It runs on a module or a function, but only
/// on a module can it resolve calls and variables.
std::unique_ptr<Pass>
createLegalizeTFAndTFLPass(LegalizeTFLOptions options = {});

/// Create `tf-translate` and `tosa-legalize`, two steps of
/// `tfl-to-tosa-pipeline`. Give both the same options.
std::unique_ptr<Pass> createTranslateTFPass(const LegalizeTFLOptions &options);
std::unique_ptr<Pass> createLegalizePass(const LegalizeTFLOptions &options);

/// Registers those passes, `tosa-legalize-tf` and `tosa-fuse-bias-tf`.
void registerLegalizeTFPasses();

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFTOTOSA_H
