//===- Executable.h - A program compiled into this process ------*- C++ -*-===//

#ifndef TOSA_OPT_RUNNER_EXECUTABLE_H
#define TOSA_OPT_RUNNER_EXECUTABLE_H

#include "Runner/Array.h"
#include "Runner/Program.h"

namespace mlir::tosa_opt {

struct GlobalData;

struct LayerTime {
  double seconds = 0;
  /// More than one for a layer in a loop.
  int64_t runs = 0;
};

/// Machine code with its weights, arena and variables. The variables keep their
/// values from call to call. The program's MLIRContext must outlive it.
class Executable {
public:
  /// Gives the address of a global that has first contents, or null for the
  /// executable to hold it. It is called before `create` returns.
  using Placer = function_ref<llvm::Expected<const char *>(const GlobalData &)>;

  static llvm::Expected<std::unique_ptr<Executable>>
  create(Program program, unsigned threads, Placer place = nullptr);
  ~Executable();

  /// Makes the calls on `inputs` write each output that can over its input.
  llvm::Error updateInPlace(ArrayRef<Array> inputs) {
    return allocateOutputs(/*staticToo=*/true, inputs);
  }

  /// Runs the program once, on arrays of its input types.
  llvm::Error call(ArrayRef<Array> inputs);

  /// The same on the caller's memory. An output of dynamic shape has no
  /// address, and is among getOutputs.
  llvm::Error call(ArrayRef<const void *> inputs, ArrayRef<void *> results);
  /// The seconds that a call takes.
  llvm::Expected<double> time(ArrayRef<Array> inputs);

  const Program &getProgram() const { return program; }
  /// If the program is profiled: the time of the last call outside kernels, and
  /// then in each layer.
  ArrayRef<LayerTime> getLayerTimes() const;
  /// The results of the last call.
  ArrayRef<Array> getOutputs() const { return outputs; }

private:
  struct Code;

  Executable(Program program, unsigned threads);
  llvm::Error compile(Placer place);
  llvm::Error allocateOutputs(bool staticToo, ArrayRef<Array> inputs = {});
  llvm::Error collectDynamicOutput(size_t index);

  Program program;
  std::unique_ptr<Code> code;
  std::vector<Array> outputs;
  /// For each output of dynamic shape, its address and sizes.
  std::vector<std::vector<int64_t>> records;
  std::vector<const void *> arguments;
  bool holdsStaticOutputs = false;
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_RUNNER_EXECUTABLE_H
