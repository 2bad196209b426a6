//===- Rules.cpp - What each op asks of its ranges ------------------------===//

#include "Dialect/TFL/Quantize/Rules.h"

#include "Dialect/TFL/IR/Kernels.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

namespace mlir::tosa_opt::tfl {

bool isFloat(Value value) {
  auto type = dyn_cast<TensorType>(value.getType());
  return type && type.getElementType().isF32();
}

std::optional<LayerOperands> getLayerOperands(Operation *op) {
  const BuiltinInfo *info = findBuiltinInfo(op);
  if (!info || info->quantization.channelAxis < 0)
    return std::nullopt;
  return LayerOperands{info->kernel.dataOperand,
                       info->quantization.channelAxis};
}

std::optional<Grid> getFixedGrid(Operation *op) {
  const BuiltinInfo *info = findBuiltinInfo(op);
  if (!info || info->quantization.fixedScale == 0)
    return std::nullopt;
  return Grid{info->quantization.fixedScale, info->quantization.fixedZeroPoint};
}

RangeRule getRangeRule(Operation *op, bool isSigned) {
  const BuiltinInfo *info = findBuiltinInfo(op);
  if (!info || kernels::getTypeVersion(info->kernel.types,
                                       isSigned ? "qi8" : "qu8") == 0)
    return RangeRule::None;
  // LiteRT reads a table of uint8 as int8.
  if (isa<EmbeddingLookupOp>(op) && !isSigned)
    return RangeRule::None;
  if (getLayerOperands(op)) {
    // A bias is quantized at a scale that depends on the other operands.
    Value bias = op->getOperands().back();
    if (!isa<NoneType>(bias.getType()) && !getConstant(bias))
      return RangeRule::None;
  }
  return info->quantization.rule;
}

} // namespace mlir::tosa_opt::tfl
