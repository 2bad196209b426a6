//===- Model.h - A model that is compiled and called ------------*- C++ -*-===//

#ifndef TOSA_OPT_RUNNER_MODEL_H
#define TOSA_OPT_RUNNER_MODEL_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/Error.h"

#include <memory>

namespace mlir::tosa_opt {

class Executable;

/// One function of a model as machine code, for inputs of fixed shapes. Its
/// types are TOSA's.
class CompiledFunction {
public:
  explicit CompiledFunction(std::unique_ptr<Executable> executable);
  ~CompiledFunction();

  ArrayRef<RankedTensorType> getInputTypes() const;
  ArrayRef<RankedTensorType> getOutputTypes() const;

  /// The input that this output may share its address with. The call then
  /// updates it in place, as it does a cache.
  std::optional<size_t> getReusableInput(size_t output) const;

  /// Runs once, on row-major tensors that do not otherwise overlap. An output
  /// of dynamic shape takes no address.
  llvm::Error call(ArrayRef<const void *> inputs, ArrayRef<void *> outputs);
  /// The type and the bytes of such an output, until the next call.
  std::pair<RankedTensorType, ArrayRef<char>>
  getDynamicOutput(size_t index) const;

private:
  std::unique_ptr<Executable> executable;
};

/// Compiles functions of one model for this CPU. They share their weights and
/// their state, so only one thread at a time may use any of them.
class CompiledModel {
public:
  /// `context` must outlive the model. It gets the dialects that this needs.
  explicit CompiledModel(MLIRContext &context, unsigned threads = 1);
  ~CompiledModel();

  /// Compiles the function `name` of the TOSA `module`, which stays as it is.
  /// Variables of the same name are the same in all modules. The result lives
  /// as long as the model. Details of a failure are diagnostics.
  llvm::Expected<CompiledFunction *>
  compile(ModuleOp module, StringRef name,
          ArrayRef<RankedTensorType> inputTypes);

  /// Gives each variable its first value again.
  void reset();

private:
  struct Storage;
  std::unique_ptr<Storage> storage;
  unsigned threads;
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_RUNNER_MODEL_H
