//===- Passes.h - Fit a model to a target -----------------------*- C++ -*-===//

#ifndef TOSA_OPT_DEVICES_PASSES_H
#define TOSA_OPT_DEVICES_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::tosa_opt {

#define GEN_PASS_DECL
#include "tosa-opt/Devices/Passes.h.inc"

/// Registers each of these passes under its command-line name.
void registerTargetingPasses();

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_DEVICES_PASSES_H
