//===- Input.h - Read a model in any of its forms ---------------*- C++ -*-===//

#ifndef TOSA_OPT_DRIVER_INPUT_H
#define TOSA_OPT_DRIVER_INPUT_H

#include "tosa-opt/Target/TFLite/Import.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/SourceMgr.h"

namespace mlir::tosa_opt {

/// Whether `bytes` are for tflite::importModel.
bool isTFLite(StringRef bytes);
/// Whether they are that, or a .tosa file.
bool isImported(StringRef bytes);

/// Imports such a file. Null after a diagnostic.
OwningOpRef<ModuleOp> importFile(std::unique_ptr<llvm::MemoryBuffer> file,
                                 MLIRContext &context,
                                 const tflite::ImportOptions &options);

/// Opens a file to import, MLIR bytecode or MLIR text; "-" is
/// standard input. Text comes back as UTF-8 with no byte-order mark. For any
/// other kind of file the error says what it is, and what to do with it.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> openInput(StringRef path);

/// Gives the inputs of a module that was parsed the shapes in `options`.
LogicalResult applyInputShapes(ModuleOp module,
                               const tflite::ImportOptions &options);

/// Gives the arguments of a TFL or TF function these shapes, and infers the
/// rest again.
LogicalResult reshapeInputs(func::FuncOp function,
                            ArrayRef<std::vector<int64_t>> shapes);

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
