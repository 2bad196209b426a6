//===- WriteOptions.h - Options tables from attributes ----------*- C++ -*-===//

#ifndef TOSA_OPT_TARGET_TFLITE_WRITEOPTIONS_H
#define TOSA_OPT_TARGET_TFLITE_WRITEOPTIONS_H

#include "Target/TFLite/FileWriter.h"

#include "mlir/IR/Operation.h"

namespace mlir::tosa_opt::tflite {

/// Writes the options table of a builtin op, if it has one. `subgraphs` has an
/// index for each field that names a region or a function.
Offset<schema::AnyTable> writeOptions(FileWriter &file, Operation *op,
                                      ArrayRef<int32_t> subgraphs);

} // namespace mlir::tosa_opt::tflite

#endif // TOSA_OPT_TARGET_TFLITE_WRITEOPTIONS_H
