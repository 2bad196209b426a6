//===- Container.h - The models in a .litertlm or a .task -------*- C++ -*-===//

#ifndef TOSA_OPT_TARGET_TFLITE_CONTAINER_H
#define TOSA_OPT_TARGET_TFLITE_CONTAINER_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::tosa_opt::tflite {

/// The model in `container` that `choice` names, or numbers from 0. With no
/// choice, there must be only one. Unless the model is compressed, the result
/// is a view that keeps the container alive.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
takeModel(std::unique_ptr<llvm::MemoryBuffer> container, StringRef choice);

} // namespace mlir::tosa_opt::tflite

#endif // TOSA_OPT_TARGET_TFLITE_CONTAINER_H
