//===- WriteSubgraph.h - Subgraphs from functions ---------------*- C++ -*-===//

#ifndef TOSA_OPT_TARGET_TFLITE_WRITESUBGRAPH_H
#define TOSA_OPT_TARGET_TFLITE_WRITESUBGRAPH_H

#include "Target/TFLite/WriteTensor.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/SymbolTable.h"

#include <map>

namespace mlir::tosa_opt::tflite {

/// What the regions of `op` use from outside, and cannot make for themselves.
SmallVector<Value> getCapturedValues(Operation *op);

/// Writes functions as subgraphs, and each region in them as one more. All must
/// have passed the checks of exportModel.
class FunctionWriter {
public:
  FunctionWriter(FileWriter &file, SymbolTable &symbols)
      : file(file), tensors(file), symbols(symbols) {}

  /// The indices of a subgraph's inputs and outputs among its tensors.
  struct Boundary {
    SmallVector<int32_t> inputs, outputs;
  };

  /// The index of the subgraph for `function`, which `writePending` writes.
  int32_t addFunction(func::FuncOp function);
  /// Writes the functions that have been added, and all that they use.
  void writePending();

  const Boundary &getBoundary(int32_t subgraph) const {
    return boundaries[subgraph];
  }
  ArrayRef<Offset<schema::SubGraph>> getSubgraphs() const { return subgraphs; }
  ArrayRef<Offset<schema::OperatorCode>> getCodes() const { return codes; }

private:
  class SubgraphWriter;

  int32_t reserveSubgraph();
  uint32_t getCode(StringRef builtin, StringRef custom, int version);

  FileWriter &file;
  TensorWriter tensors;
  SymbolTable &symbols;
  SmallVector<std::pair<func::FuncOp, int32_t>> pending;
  DenseMap<Operation *, int32_t> functions;
  SmallVector<Offset<schema::SubGraph>> subgraphs;
  SmallVector<Boundary, 1> boundaries;
  SmallVector<Offset<schema::OperatorCode>> codes;
  std::map<std::tuple<StringRef, StringRef, int>, uint32_t> codeIndices;
};

} // namespace mlir::tosa_opt::tflite

#endif // TOSA_OPT_TARGET_TFLITE_WRITESUBGRAPH_H
