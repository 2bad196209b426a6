//===- Operands.cpp - Operands that TensorFlow prints loosely -------------===//

#include "Dialect/TFL/IR/Operands.h"

#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::tfl {

static constexpr StringLiteral kBiasType = "quantized_bias_type";

bool isState(OpOperand &operand) {
  Operation *op = operand.getOwner();
  unsigned index = operand.getOperandNumber();
  if (isa<LSTMOp, UnidirectionalSequenceLSTMOp>(op))
    return index == 18 || index == 19;
  if (isa<BidirectionalSequenceLSTMOp>(op))
    return index >= 35 && index <= 38;
  if (isa<BidirectionalSequenceRNNOp>(op))
    return index == 4 || index == 8;
  return isa<RNNOp, SVDFOp, UnidirectionalSequenceRNNOp>(op) && index == 4;
}

bool isStateTensor(Value value) {
  auto op = value.getDefiningOp<QConstOp>();
  return isVariable(value) ||
         (op && value.hasOneUse() && isState(*value.use_begin()) &&
          op.getValue().isSplat());
}

static bool isStoredAs(Value value, unsigned width) {
  Type element = getElementTypeOrSelf(value);
  if (auto quantized = dyn_cast<quant::QuantizedType>(element))
    element = quantized.getStorageType();
  return element.isInteger(width);
}

bool hasNarrowBias(Operation *op) {
  Value bias = op->getOperands().back();
  auto declared = op->getAttrOfType<TypeAttr>(kBiasType);
  bool isDeclaredNarrow = declared && declared.getValue().isInteger(32);
  if (isa<NoneType>(bias.getType()))
    return isDeclaredNarrow || isa<Conv2DOp>(op);
  return isStoredAs(bias, 32) && (isDeclaredNarrow || !getConstant(bias));
}

void declareBiasType(Operation *op) {
  if (!isa<Conv2DOp, FullyConnectedOp, TransposeConvOp>(op))
    return;
  // The op is not verified yet.
  unsigned input = isa<TransposeConvOp>(op) ? 2 : 0;
  if (op->getNumOperands() > input && isStoredAs(op->getOperand(input), 16) &&
      isStoredAs(op->getOperands().back(), 32))
    op->setAttr(kBiasType,
                TypeAttr::get(IntegerType::get(op->getContext(), 32)));
}

bool fitsBlocks(quant::UniformQuantizedSubChannelType blocks,
                TensorType tensor) {
  ArrayRef<int64_t> grid = blocks.getScales().getType().getShape();
  if (!tensor.hasStaticShape() || grid.empty() ||
      grid.size() != tensor.getShape().size())
    return false;
  SmallVector<int64_t> sizes(tensor.getShape());
  for (auto [axis, size] : blocks.getBlockSizeInfo())
    if (axis < tensor.getRank())
      sizes[axis] = size;
  return llvm::all_of(llvm::seq(grid.size()), [&](size_t i) {
    return grid[i] != 0 && tensor.getDimSize(i) % grid[i] == 0 &&
           tensor.getDimSize(i) / grid[i] == sizes[i];
  });
}

} // namespace mlir::tosa_opt::tfl
