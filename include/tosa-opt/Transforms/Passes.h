//===- Passes.h - Passes from TOSA to TOSA ----------------------*- C++ -*-===//

#ifndef TOSA_OPT_TRANSFORMS_PASSES_H
#define TOSA_OPT_TRANSFORMS_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::tosa_opt {

#define GEN_PASS_DECL
#include "tosa-opt/Transforms/Passes.h.inc"

/// Adds the passes of `--tosa-clean-up`, which make the result of a conversion
/// valid TOSA 1.0. `pm` runs on a module or a function.
void buildTosaCleanUpPipeline(OpPassManager &pm);

/// Registers that pipeline and each of these passes.
void registerTosaTransformPasses();

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_TRANSFORMS_PASSES_H
