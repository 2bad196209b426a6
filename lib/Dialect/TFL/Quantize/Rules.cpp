//===- Rules.cpp - What each op asks of its ranges ------------------------===//

#include "Dialect/TFL/Quantize/Rules.h"

#include "Dialect/TFL/IR/Kernels.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::tfl {

bool isFloat(Value value) {
  auto type = dyn_cast<TensorType>(value.getType());
  return type && type.getElementType().isF32();
}

bool isComparison(Operation *op) {
  return isa<EqualOp, GreaterEqualOp, GreaterOp, LessEqualOp, LessOp,
             NotEqualOp>(op);
}

std::optional<LayerOperands> getLayerOperands(Operation *op) {
  const BuiltinInfo *info = findBuiltinInfo(op);
  if (!info || info->quantization.channelAxis < 0)
    return std::nullopt;
  return LayerOperands{info->kernel.dataOperand,
                       info->quantization.channelAxis};
}

Value getConstantTable(Operation *op) {
  if (!isa<EmbeddingLookupOp, GatherNdOp, GatherOp>(op))
    return {};
  Value table = op->getOperand(findBuiltinInfo(op)->kernel.dataOperand);
  return getConstant(table) ? table : Value();
}

std::optional<Grid> getFixedGrid(Operation *op, unsigned width) {
  const BuiltinInfo *info = findBuiltinInfo(op);
  if (!info || info->quantization.fixedScale == 0)
    return std::nullopt;
  if (width == 16)
    return Grid{1.0f / 32768, 32768, 16};
  return Grid{info->quantization.fixedScale, info->quantization.fixedZeroPoint};
}

static bool hasKernel(const KernelInfo &kernel, StringRef word,
                      KernelSet kernels) {
  auto has = [&](StringRef types) {
    return kernels::getTypeVersion(types, word) != 0;
  };
  if (kernels == KernelSet::TFLiteMicro && !has(kernel.microTypes))
    return false;
  return has(kernel.types) ||
         (kernels != KernelSet::LiteRT12 && has(kernel.laterTypes));
}

/// Whether the kernel that `op` has for this type would be wrong, or could
/// fail.
static bool isUnsound(Operation *op, StringRef word, KernelSet kernels) {
  // LiteRT reads a table of uint8 as int8.
  if (word == "qu8")
    return isa<EmbeddingLookupOp>(op);
  // A small divisor rounds to zero.
  if (isa<DivOp>(op))
    return true;
  // These ignore their scales, or wrap.
  return word == "qi16" && (isComparison(op) || isa<PReluOp>(op) ||
                            (isa<SumOp>(op) && kernels == KernelSet::LiteRT12));
}

RangeRule getRangeRule(Operation *op, Precision precision, bool isSigned,
                       KernelSet kernels) {
  const BuiltinInfo *info = findBuiltinInfo(op);
  StringRef word = precision == Precision::Int16 ? "qi16"
                   : isSigned                    ? "qi8"
                                                 : "qu8";
  if (!info || precision == Precision::Float ||
      !hasKernel(info->kernel, word, kernels) || isUnsound(op, word, kernels))
    return RangeRule::None;
  if (getLayerOperands(op)) {
    // A bias is quantized at a scale that depends on the other operands.
    Value bias = op->getOperands().back();
    if (!isa<NoneType>(bias.getType()) && !getConstant(bias))
      return RangeRule::None;
  }
  return info->quantization.rule;
}

bool becomesProduct(Operation *op, Precision precision) {
  if (isa<SquaredDifferenceOp>(op))
    return precision == Precision::Int16;
  return precision != Precision::Float &&
         (isa<NegOp, SquareOp>(op) ||
          (isa<DivOp>(op) && getConstant(op->getOperand(1))));
}

/// The greatest scale of a quantized tensor.
static double getScale(Value value) {
  Type element = getElementTypeOrSelf(value);
  if (auto perAxis = dyn_cast<quant::UniformQuantizedPerAxisType>(element))
    return *llvm::max_element(perAxis.getScales());
  auto uniform = dyn_cast<quant::UniformQuantizedType>(element);
  return uniform ? uniform.getScale() : 0;
}

float getLeastResultScale(Operation *op) {
  double first = getScale(op->getOperand(0));
  double second = op->getNumOperands() > 1 ? getScale(op->getOperand(1)) : 0;
  // These shift their operands left, and can then only scale down.
  double sumStep = 2.02 * std::max(first, second);
  if (isa<AddOp, SubOp>(op))
    return static_cast<float>(
        std::ldexp(sumStep, kernels::isInt16(op->getOperand(0)) ? -15 : -20));
  if (isa<SquaredDifferenceOp>(op))
    return static_cast<float>(std::ldexp(sumStep * sumStep, -14));
  if (isa<HardSwishOp>(op))
    return static_cast<float>(first / 127);
  // A sum of products has no values between its steps, so this loses nothing.
  if (std::optional<LayerOperands> layer = getLayerOperands(op))
    return static_cast<float>(getScale(op->getOperand(layer->input)) * second /
                              127);
  return isa<BatchMatMulOp, MulOp>(op)
             ? static_cast<float>(first * second / 127)
             : 0;
}

float getLeastOperandScale(Operation *op) {
  // The kernels need beta * scale * 2^26 to be above 1.
  if (auto softmax = dyn_cast<SoftmaxOp>(op))
    return 0x1p-25f / softmax.getBeta();
  return isa<LogSoftmaxOp>(op) ? 0x1p-25f : 0;
}

} // namespace mlir::tosa_opt::tfl
