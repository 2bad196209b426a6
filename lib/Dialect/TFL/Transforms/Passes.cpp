//===- Passes.cpp - Registration of the tfl passes ------------------------===//

#include "tosa-opt/Dialect/TFL/Transforms/Passes.h"

namespace mlir::tosa_opt::tfl {
namespace {
#define GEN_PASS_REGISTRATION
#include "tosa-opt/Dialect/TFL/Transforms/Passes.h.inc"
} // namespace

void registerTFLPasses() { registerGeneratedPasses(); }

} // namespace mlir::tosa_opt::tfl
