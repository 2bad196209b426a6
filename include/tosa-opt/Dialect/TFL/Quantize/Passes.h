//===- Passes.h - Quantization of TFL ---------------------------*- C++ -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_QUANTIZE_PASSES_H
#define TOSA_OPT_DIALECT_TFL_QUANTIZE_PASSES_H

#include "tosa-opt/Support/KernelSet.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::tosa_opt::tfl {

/// How a tensor that is float in a graph is stored once that is converted.
enum class TensorKind {
  /// As follows from the other options.
  Inferred,
  Float,
  Int8,
  UInt8,
  Int16,
};

#define GEN_PASS_DECL
#include "tosa-opt/Dialect/TFL/Quantize/Passes.h.inc"

/// Registers each of these passes under its command-line name.
void registerQuantizationPasses();

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_QUANTIZE_PASSES_H
