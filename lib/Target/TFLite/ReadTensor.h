//===- ReadTensor.h - Types and constants from tensors ----------*- C++ -*-===//

#ifndef TOSA_OPT_TARGET_TFLITE_READTENSOR_H
#define TOSA_OPT_TARGET_TFLITE_READTENSOR_H

#include "Target/TFLite/ModelFile.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectResourceBlobManager.h"

namespace mlir::tosa_opt::tflite {

/// Which of a tensor's two shapes its type gets.
enum class ShapeSource {
  /// `shape`, in which a size that may change has some fixed value.
  Stored,
  /// `shape_signature` if there is one, in which such a size is unknown.
  Signature,
  /// The signature, or no rank if an empty shape may be a placeholder.
  Known,
};

/// The constants that have been read from a file, whose tensors may share data.
struct ConstantCache {
  /// By the address of the data, and the type.
  DenseMap<std::pair<const char *, Type>, ElementsAttr> constants;
  /// By the address of the data, and the size of an element.
  DenseMap<std::pair<const char *, size_t>, DenseResourceElementsAttr>
      resources;
};

/// Reads the tensors of one subgraph. A null result comes after an error.
class TensorReader {
public:
  TensorReader(ModelFile &file, ConstantCache &cache, MLIRContext *context)
      : file(file), cache(cache), context(context) {}

  /// The subgraph, in which a tensor may refer to others.
  const schema::SubGraph *graph = nullptr;

  Location getLocation(const schema::Tensor &tensor) const;
  TensorType readType(const schema::Tensor &tensor, ShapeSource source);
  /// The type of a tensor inside an LSTM cell, whose scale may be unset.
  TensorType readIntermediateType(const schema::Tensor &tensor);

  /// Whether `tensor` has a value without any operator writing it.
  FailureOr<bool> isConstant(const schema::Tensor &tensor) const;
  /// Makes the constant op for a tensor that has such a value.
  Value readConstant(const schema::Tensor &tensor, OpBuilder &builder);

private:
  Type readQuantization(const schema::Tensor &tensor, IntegerType storage,
                        ArrayRef<int64_t> shape);
  bool isChannelZero(const schema::Tensor &tensor, ArrayRef<int64_t> shape,
                     int64_t axis, int64_t channel) const;
  Type readBlocks(const schema::Tensor &tensor, IntegerType storage,
                  ArrayRef<int64_t> shape);
  ElementsAttr readParameters(int32_t index, int64_t count, Location user);
  ElementsAttr readElements(const schema::Tensor &tensor, ShapedType type);
  ElementsAttr makeResource(const schema::Tensor &tensor, StringRef bytes,
                            ShapedType type);
  Attribute readSparsity(const schema::SparsityParameters &sparsity,
                         Location loc);
  Value readSparseConstant(const schema::Tensor &tensor, TensorType type,
                           OpBuilder &builder);

  ModelFile &file;
  ConstantCache &cache;
  MLIRContext *context;
};

} // namespace mlir::tosa_opt::tflite

#endif // TOSA_OPT_TARGET_TFLITE_READTENSOR_H
