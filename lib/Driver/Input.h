//===- Input.h - Read a model in any of its forms ---------------*- C++ -*-===//

#ifndef TOSA_OPT_DRIVER_INPUT_H
#define TOSA_OPT_DRIVER_INPUT_H

#include "tosa-opt/Target/TFLite/Import.h"

#include "llvm/Support/SourceMgr.h"

namespace mlir::tosa_opt {

/// Opens a .tflite model, MLIR bytecode or MLIR text; "-" is standard input.
/// Text comes back as UTF-8 with no byte-order mark. For any other kind of file
/// the error says what it is, and what to do with it.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> openInput(StringRef path);

/// Gives the inputs of a module that was parsed the shapes in `options`.
LogicalResult applyInputShapes(ModuleOp module,
                               const tflite::ImportOptions &options);

/// Whether `module` has a TFL or TF operator, and so needs converting to run.
bool hasSourceOps(ModuleOp module);

/// Reads models into a context, and prints its diagnostics while it lives.
class ModelReader {
public:
  explicit ModelReader(MLIRContext &context);

  /// Reads what openInput gave. Null after a diagnostic.
  OwningOpRef<ModuleOp> read(std::unique_ptr<llvm::MemoryBuffer> file,
                             const tflite::ImportOptions &options);

private:
  MLIRContext &context;
  std::shared_ptr<llvm::SourceMgr> sources;
  SourceMgrDiagnosticHandler textDiagnostics;
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_DRIVER_INPUT_H
