//===- Passes.h - Fit a model to a target -----------------------*- C++ -*-===//

#ifndef TOSA_OPT_DEVICES_PASSES_H
#define TOSA_OPT_DEVICES_PASSES_H

#include "tosa-opt/Conversion/TFLToTosa.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::tosa_opt {

#define GEN_PASS_DECL
#include "tosa-opt/Devices/Passes.h.inc"

/// Creates `tfl-fit-to-target`.
std::unique_ptr<Pass>
createFitToTargetPass(const FitToTargetPassOptions &target,
                      const LegalizeTFLOptions &options);

/// Registers each of these passes under its command-line name.
void registerTargetingPasses();

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_DEVICES_PASSES_H
