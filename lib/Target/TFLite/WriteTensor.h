//===- WriteTensor.h - Tensors from types and constants ---------*- C++ -*-===//

#ifndef TOSA_OPT_TARGET_TFLITE_WRITETENSOR_H
#define TOSA_OPT_TARGET_TFLITE_WRITETENSOR_H

#include "Target/TFLite/FileWriter.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Value.h"

namespace mlir::tosa_opt::tflite {

struct TensorDescription {
  TensorType type;
  StringRef name;
  /// A constant's values; with `sparsity`, those that are stored.
  ElementsAttr elements;
  /// A tfl::SparsityParameterAttr.
  Attribute sparsity;
  bool isVariable = false;
  /// The scales of a bias whose type has none.
  SmallVector<float> biasScales;

  /// What is known of `value` from its type and the op that defines it.
  static TensorDescription get(Value value);
};

/// Whether a file stores the result of `op` as a tensor with no operator.
bool isStoredConstant(Operation *op);

/// Why a file cannot hold a tensor of `type`, or "" if it can.
std::string findTypeProblem(Type type);

class TensorWriter {
public:
  explicit TensorWriter(FileWriter &file) : file(file) {}
  /// Adds a tensor that another refers to, and returns its index.
  using AddTensorFn = function_ref<int32_t(TensorDescription)>;
  Offset<schema::Tensor> write(const TensorDescription &tensor,
                               AddTensorFn addTensor);

private:
  uint32_t writeElements(ElementsAttr elements);
  Offset<schema::QuantizationParameters>
  writeQuantization(const TensorDescription &tensor);
  Offset<schema::QuantizationParameters> writeBlocks(TensorType type,
                                                     AddTensorFn addTensor);
  Offset<schema::SparsityParameters> writeSparsity(Attribute sparsity);

  FileWriter &file;
  DenseMap<Attribute, uint32_t> buffers;
};

} // namespace mlir::tosa_opt::tflite

#endif // TOSA_OPT_TARGET_TFLITE_WRITETENSOR_H
