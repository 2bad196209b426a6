//===- Import.h - Read a .tflite model --------------------------*- C++ -*-===//

#ifndef TOSA_OPT_TARGET_TFLITE_IMPORT_H
#define TOSA_OPT_TARGET_TFLITE_IMPORT_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/MemoryBuffer.h"

#include <string>
#include <vector>

namespace mlir::tosa_opt::tflite {

/// A shape for one of a model's inputs, in place of the one that it stores.
struct InputShape {
  /// The input's index in the first function, or its name.
  std::string input;
  /// ShapedType::kDynamic leaves a size unknown.
  std::vector<int64_t> shape;
};

struct ImportOptions {
  /// Leave unknown the input sizes that the model says may change.
  bool dynamicShapes = false;
  std::vector<InputShape> inputShapes;
  /// The model's folder. Its external buffers must be files in there; without a
  /// folder, it may have none.
  std::string folder = {};
  /// The name or the index of the model to read, if a container has several.
  std::string submodel = {};
};

/// Whether `bytes` start as a .tflite file does.
bool isModel(StringRef bytes);

/// Whether `bytes` start as a .litertlm file or a .task archive does.
bool isContainer(StringRef bytes);

/// Imports a .tflite file, or one in a container, as a verified module of `tfl`
/// ops, or emits a diagnostic and returns null. Large constants are views of
/// `file`, which `context` then keeps alive.
OwningOpRef<ModuleOp> importModel(std::unique_ptr<llvm::MemoryBuffer> file,
                                  MLIRContext &context,
                                  const ImportOptions &options = {});

} // namespace mlir::tosa_opt::tflite

#endif // TOSA_OPT_TARGET_TFLITE_IMPORT_H
