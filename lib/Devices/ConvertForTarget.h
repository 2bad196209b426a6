//===- ConvertForTarget.h - To TOSA, for a target ---------------*- C++ -*-===//
//-*-===//

#ifndef TOSA_OPT_TARGETING_CONVERTFORTARGET_H
#define TOSA_OPT_TARGETING_CONVERTFORTARGET_H

#include "tosa-opt/Conversion/TFLToTosa.h"

namespace mlir::tosa_opt::devices {

/// Creates the pass that the pipelines run in place of the legalization when
/// they have a `target`. It transforms a module for that target, fails on what
/// is still unsupported unless the options allow it, and legalizes.
std::unique_ptr<Pass> createConvertForTargetPass(StringRef target,
                                                 LegalizeTFLOptions options);

} // namespace mlir::tosa_opt::devices

#endif // TOSA_OPT_TARGETING_CONVERTFORTARGET_H
