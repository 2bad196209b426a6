//===- Passes.h - Steps toward a .tflite file -------------------*- C++ -*-===//

#ifndef TOSA_OPT_TFLITECONVERTER_TRANSFORMS_PASSES_H
#define TOSA_OPT_TFLITECONVERTER_TRANSFORMS_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::tosa_opt::converter {

#define GEN_PASS_DECL
#include "tosa-opt/TFLiteConverter/Transforms/Passes.h.inc"

/// Registers each of these passes under its command-line name.
void registerConverterPasses();

} // namespace mlir::tosa_opt::converter

#endif // TOSA_OPT_TFLITECONVERTER_TRANSFORMS_PASSES_H
