//===- ReadSubgraph.h - Functions from subgraphs ----------------*- C++ -*-===//

#ifndef TOSA_OPT_TARGET_TFLITE_READSUBGRAPH_H
#define TOSA_OPT_TARGET_TFLITE_READSUBGRAPH_H

#include "Target/TFLite/ReadTensor.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::tosa_opt::tflite {

/// Adds the subgraphs of a file to a module, as functions. One that an operator
/// runs becomes a region of its op instead, once for each such operator.
class FunctionReader {
public:
  FunctionReader(ModelFile &file, ModuleOp module, bool dynamicShapes)
      : file(file), module(module), dynamicShapes(dynamicShapes) {}

  /// Gives subgraph `index` a name like `wanted`, unless it has one.
  void setName(int64_t index, StringRef wanted);

  /// The function for subgraph `index`, which is private when first made. Null
  /// after an error; one about the index itself is given at `user`.
  func::FuncOp getFunction(int64_t index, Location user);

private:
  class SubgraphReader;

  ModelFile &file;
  ConstantCache constants;
  ModuleOp module;
  bool dynamicShapes;
  DenseMap<int64_t, StringRef> names;
  llvm::StringSet<> usedNames;
  DenseMap<int64_t, func::FuncOp> functions;
  /// The subgraphs being read, outermost first.
  SmallVector<int64_t> active;
};

} // namespace mlir::tosa_opt::tflite

#endif // TOSA_OPT_TARGET_TFLITE_READSUBGRAPH_H
