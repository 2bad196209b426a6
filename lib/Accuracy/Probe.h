//===- Probe.h - Read and set the tensors inside a model --------*- C++ -*-===//

#ifndef TOSA_OPT_ACCURACY_PROBE_H
#define TOSA_OPT_ACCURACY_PROBE_H

#include "Accuracy/Runtime.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

#include <map>

namespace mlir::tosa_opt::accuracy {

/// How a copy of a function is opened up. All values are in its top block.
struct Taps {
  /// What the copy returns.
  SmallVector<Value> observed;
  /// Each has a further argument, after the function's own. Its users read that
  /// in its place, or with `adds`, the sum of the two.
  SmallVector<Value> given = {};
  bool adds = false;
};

/// A copy of the module of `function`, in which that has these taps, and is the
/// only public function.
OwningOpRef<ModuleOp> copyWithTaps(func::FuncOp function, const Taps &taps);

/// Runs such a copy. It is loaded once for each set of input shapes.
class Probe {
public:
  Probe(func::FuncOp function, const Taps &taps, Runtime &runtime)
      : copy(copyWithTaps(function, taps)), runtime(runtime) {}

  llvm::Expected<Arrays> run(ArrayRef<Array> inputs);

private:
  OwningOpRef<ModuleOp> copy;
  Runtime &runtime;
  std::map<std::vector<std::vector<int64_t>>, Runtime::Call> calls;
};

/// Gives the inputs of the entry of `module` the shapes of `inputs`.
LogicalResult setShapesOf(ArrayRef<Array> inputs, ModuleOp module);

/// The results of the ops of `function` that hold numbers and depend on data,
/// not only on constants and shapes.
SmallVector<Value> findComputedTensors(func::FuncOp function);

} // namespace mlir::tosa_opt::accuracy

#endif // TOSA_OPT_ACCURACY_PROBE_H
