//===- Operators.cpp - A model's operators, as users count them -----------===//

#include "Devices/Operators.h"

#include "Dialect/TFL/IR/BuiltinInfo.h"
#include "Dialect/TFL/IR/CustomOps.h"
#include "Dialect/TFL/IR/ShapeQuery.h"

namespace mlir::tosa_opt::devices {

using namespace tfl;

bool isOperator(Operation *op) {
  StringRef name = op->getName().getStringRef();
  return (name.starts_with("tfl.") || name.starts_with("tf.")) &&
         name != "tf.Const" &&
         !isa<ConstOp, NoValueOp, QConstOp, SparseConstOp, SparseQConstOp,
              YieldOp>(op);
}

SmallVector<Operation *> collectOperators(Operation *root) {
  SmallVector<Operation *> operators;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isOperator(op))
      operators.push_back(op);
  });
  return operators;
}

std::string getOperatorName(Operation *op) {
  if (auto builtin = dyn_cast<BuiltinOpInterface>(op))
    return builtin.getBuiltinInfo().name.str();
  if (auto custom = dyn_cast<CustomOp>(op))
    return custom.getCustomCode().str();
  StringRef name = op->getName().getStringRef();
  return name.consume_front("tfl.") ? name.upper() : name.str();
}

std::optional<Layer> Layer::get(Operation *op) {
  Layer layer;
  auto custom = dyn_cast<CustomOp>(op);
  if (isa<Conv2DOp, Conv3DOp, DepthwiseConv2DOp, FullyConnectedOp>(op) ||
      (custom && custom.getCustomCode() == kTransposeBias &&
       op->getNumOperands() == 3))
    layer = {op->getOperand(0), op->getOperand(1), op->getOperand(2), {}};
  else if (isa<Conv3DTransposeOp, TransposeConvOp>(op))
    layer = {op->getOperand(2), op->getOperand(1), op->getOperand(3), {}};
  else
    return std::nullopt;
  auto type = dyn_cast<RankedTensorType>(layer.filter.getType());
  if (type && type.getRank() >= 4)
    layer.kernel = type.getRank() == 4 ? type.getShape().slice(1, 2)
                                       : type.getShape().take_front(3);
  return layer;
}

static uint64_t multiply(ArrayRef<int64_t> sizes) {
  uint64_t product = 1;
  for (int64_t size : sizes)
    if (size != kUnknown)
      product = llvm::SaturatingMultiply<uint64_t>(product, size);
  return product;
}

/// The number of elements, without the last dimension.
static uint64_t countRows(Value value) {
  Dims shape = getDims(value);
  return shape.empty() ? 1 : multiply(ArrayRef(shape).drop_back());
}

uint64_t countMultiplyAccumulates(Operation *op) {
  // Every weight is used once for each pixel of the smaller image.
  if (std::optional<Layer> layer = Layer::get(op)) {
    bool isTransposed = isa<Conv3DTransposeOp, CustomOp, TransposeConvOp>(op);
    return llvm::SaturatingMultiply(
        countRows(isTransposed ? layer->input : op->getResult(0)),
        multiply(getDims(layer->filter)));
  }
  if (auto product = dyn_cast<BatchMatMulOp>(op)) {
    Dims sizes = getDims(product), x = getDims(product.getX());
    if (x.size() >= 2)
      sizes.push_back(x[x.size() - (product.getAdjX() ? 2 : 1)]);
    return multiply(sizes);
  }
  if (!isa<BasicLSTMOp, BidirectionalSequenceLSTMOp, BidirectionalSequenceRNNOp,
           LSTMOp, RNNOp, SVDFOp, UnidirectionalSequenceLSTMOp,
           UnidirectionalSequenceRNNOp>(op))
    return 0;
  uint64_t weights = 0;
  for (Value operand : op->getOperands().drop_front())
    if (Dims shape = getDims(operand);
        shape.size() == 2 && getConstant(operand))
      weights += multiply(shape);
  return llvm::SaturatingMultiply(countRows(op->getOperand(0)), weights);
}

} // namespace mlir::tosa_opt::devices
