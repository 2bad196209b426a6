//===- Export.h - Write a .tflite model -------------------------*- C++ -*-===//

#ifndef TOSA_OPT_TARGET_TFLITE_EXPORT_H
#define TOSA_OPT_TARGET_TFLITE_EXPORT_H

#include "tosa-opt/Support/KernelSet.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlir::tosa_opt::tflite {

struct ExportOptions {
  /// Put the weights after the flatbuffer even if the file stays under 2 GiB.
  bool weightsAfterFlatbuffer = false;
  /// The runtime that must be able to run the file.
  KernelSet kernels = KernelSet::LiteRT12;
};

/// Writes a verified module of `tfl` ops, with no calls, as a .tflite file.
/// First checks that the runtime has a kernel for each op and type; on failure
/// emits a diagnostic for each that has none, and writes nothing.
LogicalResult exportModel(ModuleOp module, raw_ostream &os,
                          const ExportOptions &options = {});

} // namespace mlir::tosa_opt::tflite

#endif // TOSA_OPT_TARGET_TFLITE_EXPORT_H
