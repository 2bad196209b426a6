//===- ConvertUint8.cpp - Quantized uint8 as int8 -------------------------===//

#include "Dialect/TFL/Transforms/Retype.h"

#include "Dialect/TFL/IR/BuiltinInfo.h"
#include "Dialect/TFL/Transforms/Prepare.h"
#include "Support/Constants.h"
#include "Support/DeadOps.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"
#include "tosa-opt/Dialect/TFL/Transforms/Passes.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::tfl {

#define GEN_PASS_DEF_CONVERTTFLUINT8PASS
#define GEN_PASS_DEF_CONVERTTFLUINTTOINTPASS
#include "tosa-opt/Dialect/TFL/Transforms/Passes.h.inc"

static quant::UniformQuantizedType getUniformType(Value value) {
  return dyn_cast<quant::UniformQuantizedType>(getElementTypeOrSelf(value));
}

static constexpr int64_t kOffset = 128;

static Type rebase(Type type) {
  auto tensor = dyn_cast<TensorType>(type);
  auto uniform =
      dyn_cast<quant::UniformQuantizedType>(getElementTypeOrSelf(type));
  if (!tensor || !uniform || uniform.isSigned() ||
      uniform.getStorageTypeIntegralWidth() != 8)
    return type;
  return tensor.clone(quant::UniformQuantizedType::get(
      quant::QuantizationFlags::Signed, IntegerType::get(type.getContext(), 8),
      uniform.getExpressedType(), uniform.getScale(),
      uniform.getZeroPoint() - kOffset, uniform.getStorageTypeMin() - kOffset,
      uniform.getStorageTypeMax() - kOffset));
}

/// A uint8 convolution rounds the product of its input and filter scales to
/// float, and an int8 one does not. No int8 kernel has a filter zero point, so
/// a convolution with one always means the uint8 arithmetic.
static bool keepsMultiplier(Value input, Value filter) {
  quant::UniformQuantizedType in = getUniformType(input);
  quant::UniformQuantizedType weights = getUniformType(filter);
  if (!in || !weights || weights.isSigned())
    return false;
  double product = static_cast<double>(static_cast<float>(in.getScale())) *
                   static_cast<float>(weights.getScale());
  return weights.getZeroPoint() != kOffset ||
         product == static_cast<float>(product);
}

/// Whether `op` gives the same real values on re-based operands.
static bool isSameInInt8(Operation *op) {
  // Per-axis types are never re-based, and no kernel mixes the two signs.
  for (Type type : op->getOperandTypes())
    if (auto perAxis = dyn_cast<quant::UniformQuantizedPerAxisType>(
            getElementTypeOrSelf(type));
        perAxis && perAxis.getStorageTypeIntegralWidth() == 8)
      return false;
  if (isa<Conv2DOp, DepthwiseConv2DOp>(op))
    return keepsMultiplier(op->getOperand(0), op->getOperand(1));
  if (auto transposed = dyn_cast<TransposeConvOp>(op))
    return keepsMultiplier(transposed.getInput(), transposed.getFilter());
  if (auto quantize = dyn_cast<QuantizeOp>(op)) {
    Type from = quantize.getInput().getType();
    return rebase(from) != rebase(quantize.getType());
  }
  if (isa<ConcatenationOp, MaximumOp, MinimumOp, ReduceMaxOp, ReduceMinOp>(op))
    return llvm::all_of(op->getOperands(), [&](Value operand) {
      return !getUniformType(operand) ||
             getUniformType(operand) == getUniformType(op->getResult(0));
    });

  // A lookup with a float result reads its table of uint8 as int8.
  bool movesValues = isa<IfOp, WhileOp>(op) ||
                     (onlyMovesData(op) &&
                      !isa<FloatType>(getElementTypeOrSelf(op->getResult(0))));
  bool comparesValues =
      isa<ArgMaxOp, ArgMinOp, EqualOp, GreaterEqualOp, GreaterOp, LessEqualOp,
          LessOp, MaxPool2DOp, NotEqualOp, TopKV2Op>(op);
  bool subtractsZeroPointFirst =
      isa<AddOp, DequantizeOp, FullyConnectedOp, HardSwishOp, LeakyReluOp,
          LogisticOp, MulOp, PReluOp, Relu0To1Op, Relu1Op, Relu6Op, ReluOp,
          SoftmaxOp, SubOp, TanhOp>(op);
  return movesValues || comparesValues || subtractsZeroPointFirst ||
         isa<RankOp, ShapeOp>(op);
}

/// Converts in either direction. A constant is converted at once.
static Value createRebased(OpBuilder &builder, Value value, Type type) {
  ElementsAttr constant = getConstant(value);
  if (!isFoldable(constant))
    return QuantizeOp::create(builder, value.getLoc(), type, value,
                              TypeAttr::get(type));
  ConstantBytes source = *ConstantBytes::get(constant);
  ElementsAttr flipped = deriveConstant(
      source, source.getType().clone(builder.getI8Type()),
      [&](MutableArrayRef<char> bytes) {
        llvm::transform(source.getBytes(), bytes.begin(), [](char byte) {
          return static_cast<char>(byte ^ kOffset);
        });
      });
  return createConstant(builder, value.getLoc(), cast<ShapedType>(type),
                        flipped);
}

static void convertUint8(func::FuncOp function) {
  dropIgnoredScales(function);
  for (Operation *op : retype(function, {rebase, isSameInInt8, createRebased}))
    if (auto quantize = dyn_cast<QuantizeOp>(op))
      quantize.setQtype(quantize.getType());
  eraseDeadOps(function, [](Operation *op) {
    return isa<ConstOp, QConstOp>(op) && getUniformType(op->getResult(0));
  });
}

namespace {
struct ConvertUint8Pass : impl::ConvertTFLUint8PassBase<ConvertUint8Pass> {
  void runOnOperation() override { getOperation()->walk(convertUint8); }
};

struct ConvertUintToIntPass
    : impl::ConvertTFLUintToIntPassBase<ConvertUintToIntPass> {
  void runOnOperation() override { getOperation()->walk(convertUint8); }
};
} // namespace

} // namespace mlir::tosa_opt::tfl
