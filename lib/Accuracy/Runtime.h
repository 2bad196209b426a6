//===- Runtime.h - What runs a model that is measured -----------*- C++ -*-===//

#ifndef TOSA_OPT_ACCURACY_RUNTIME_H
#define TOSA_OPT_ACCURACY_RUNTIME_H

#include "Accuracy/Reals.h"
#include "tosa-opt/Pipelines/TFLToTosaPipeline.h"

namespace mlir::tosa_opt::accuracy {

class Runtime {
public:
  /// From inputs to outputs, in the types that LiteRT's interpreter has.
  using Call = std::function<llvm::Expected<Arrays>(ArrayRef<Array>)>;

  virtual ~Runtime() = default;

  /// Loads a module of `tfl` ops, whose one public function has inputs of
  /// static shapes. It may change the module. The result lasts as long as this.
  virtual llvm::Expected<Call> load(ModuleOp module) = 0;
};

/// Converts to TOSA, and compiles for this CPU. All that one of these loads
/// shares its variables.
std::unique_ptr<Runtime>
createOwnRuntime(MLIRContext &context, const TFLToTosaPipelineOptions &options);
std::unique_ptr<Runtime> createOwnRuntime(MLIRContext &context,
                                          KernelSet kernels);

/// Runs `work` with no diagnostic shown. If it fails, the error has the first.
llvm::Error runQuietly(MLIRContext *context,
                       function_ref<LogicalResult()> work);

} // namespace mlir::tosa_opt::accuracy

#endif // TOSA_OPT_ACCURACY_RUNTIME_H
