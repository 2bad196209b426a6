//===- Passes.h - Passes on the tfl dialect ---------------------*- C++ -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_TRANSFORMS_PASSES_H
#define TOSA_OPT_DIALECT_TFL_TRANSFORMS_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::tosa_opt::tfl {

#define GEN_PASS_DECL
#include "tosa-opt/Dialect/TFL/Transforms/Passes.h.inc"

/// Registers each of these passes under its command-line name.
void registerTFLPasses();

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_TRANSFORMS_PASSES_H
