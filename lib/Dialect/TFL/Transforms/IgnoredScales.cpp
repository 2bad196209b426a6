//===- IgnoredScales.cpp - Scales that no kernel reads --------------------===//
//
// A file may give any tensor a scale and a zero point, and LiteRT's kernel for
// the op may never look at them. The types are changed here to say what is
// computed.
//
//===----------------------------------------------------------------------===//

#include "Dialect/TFL/Transforms/Prepare.h"

#include "Dialect/TFL/IR/BuiltinInfo.h"
#include "Dialect/TFL/IR/Kernels.h"
#include "Support/Constants.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::tfl {

using quant::QuantizedType;
using quant::UniformQuantizedPerAxisType;
using quant::UniformQuantizedType;

static QuantizedType getQuantizedType(Value value) {
  return dyn_cast<QuantizedType>(getElementTypeOrSelf(value));
}

/// Gives `operand` the same bytes as another type of element.
static void reinterpret(OpOperand &operand, Type element) {
  Value old = operand.get();
  ShapedType type = cast<ShapedType>(old.getType()).clone(element);
  if (type == old.getType())
    return;
  OpBuilder builder(operand.getOwner());
  ElementsAttr elements = getConstant(old);
  if (!elements)
    return operand.set(CastOp::create(builder, old.getLoc(), type, old));
  auto quantized = dyn_cast<QuantizedType>(element);
  ShapedType stored = elements.getShapedType().clone(
      quantized ? quantized.getStorageType() : element);
  operand.set(createConstant(builder, old.getLoc(), type,
                             reinterpretConstant(elements, stored)));
  if (old.use_empty())
    old.getDefiningOp()->erase();
}

/// Makes `weights` signed, and their zero points 0.
static void makeSymmetric(OpOperand &weights) {
  QuantizedType type = getQuantizedType(weights.get());
  if (!type || (!type.isSigned() && type.getStorageTypeIntegralWidth() != 8))
    return;
  constexpr unsigned kSigned = quant::QuantizationFlags::Signed;
  Type storage =
      IntegerType::get(type.getContext(), type.getStorageTypeIntegralWidth());
  int64_t min = type.isSigned() ? type.getStorageTypeMin() : INT8_MIN;
  int64_t max = type.isSigned() ? type.getStorageTypeMax() : INT8_MAX;
  if (auto uniform = dyn_cast<UniformQuantizedType>(type))
    reinterpret(weights, UniformQuantizedType::get(
                             kSigned, storage, type.getExpressedType(),
                             uniform.getScale(), 0, min, max));
  if (auto perAxis = dyn_cast<UniformQuantizedPerAxisType>(type))
    reinterpret(weights,
                UniformQuantizedPerAxisType::get(
                    kSigned, storage, type.getExpressedType(),
                    perAxis.getScales(),
                    SmallVector<int64_t>(perAxis.getScales().size(), 0),
                    perAxis.getQuantizedDimension(), min, max));
}

/// Makes `op` work on the stored integers of each tensor that `isIgnored`.
static void useStoredIntegers(Operation *op,
                              function_ref<bool(Value)> isIgnored) {
  auto getPlainType = [&](Value value) -> Type {
    QuantizedType type = getQuantizedType(value);
    if (!type || !isIgnored(value))
      return {};
    return IntegerType::get(
        op->getContext(), type.getStorageTypeIntegralWidth(),
        type.isSigned() ? IntegerType::Signless : IntegerType::Unsigned);
  };
  for (OpOperand &operand : op->getOpOperands())
    if (Type plain = getPlainType(operand.get()))
      reinterpret(operand, plain);
  OpBuilder builder(op->getContext());
  builder.setInsertionPointAfter(op);
  for (Value result : op->getResults()) {
    if (Type plain = getPlainType(result)) {
      auto type = cast<ShapedType>(result.getType());
      auto restored = CastOp::create(builder, op->getLoc(), type, result);
      result.replaceAllUsesExcept(restored, restored);
      result.setType(type.clone(plain));
    }
  }
}

static bool hasWeights(Operation *op) {
  return isa<BatchMatMulOp, BidirectionalSequenceLSTMOp,
             BidirectionalSequenceRNNOp, Conv2DOp, DepthwiseConv2DOp,
             FullyConnectedOp, LSTMOp, RNNOp, SVDFOp, TransposeConvOp,
             UnidirectionalSequenceLSTMOp, UnidirectionalSequenceRNNOp>(op);
}

static bool isInt32(Value value) {
  return StringRef(kernels::getTypeWord(value)).ltrim('q') == "i32";
}

/// No int32 kernel reads a scale. Where there is no such kernel, as for a RELU,
/// or for a sum of int8 and int32, the scales keep their meaning.
static void dropInt32Scales(BuiltinOpInterface op, Value data) {
  const KernelInfo &kernel = op.getBuiltinInfo().kernel;
  bool hasKernel = kernels::getTypeVersion(kernel.types, "i32") != 0 ||
                   kernels::getTypeVersion(kernel.laterTypes, "i32") != 0;
  auto isNarrow = [](Value x) { return getQuantizedType(x) && !isInt32(x); };
  bool isInt32Kernel = hasKernel &&
                       llvm::none_of(op->getOperands(), isNarrow) &&
                       llvm::none_of(op->getResults(), isNarrow);
  auto isIndex = [&](Value value) {
    if (value.getDefiningOp() == op)
      return isa<ArgMaxOp, ArgMinOp, RankOp, ShapeOp, TopKV2Op>(op);
    return value != data && kernel.broadcastRank < 0;
  };
  useStoredIntegers(op, [&](Value value) {
    return isInt32(value) && (isInt32Kernel || isIndex(value));
  });
}

static void dropScalesOf(BuiltinOpInterface op) {
  if (op->getNumOperands() == 0 || op->getNumRegions() > isa<LSTMOp>(op))
    return;
  Value data = op->getOperand(op.getBuiltinInfo().kernel.dataOperand);
  if (hasWeights(op) && isa<FloatType>(getElementTypeOrSelf(data))) {
    for (OpOperand &operand : op->getOpOperands())
      makeSymmetric(operand);
  } else if (isa<HLOAddOp, HLOMultiplyOp>(op)) {
    useStoredIntegers(op, [](Value) { return true; });
  } else if (isa<BatchMatMulOp>(op)) {
    // An int32 result is the sum of the stored products.
    if (isInt32(op->getResult(0)))
      useStoredIntegers(op, [](Value) { return true; });
  } else if (!hasWeights(op) &&
             !isa<AssignVariableOp, BasicLSTMOp, CastOp, Conv3DOp,
                  Conv3DTransposeOp, DequantizeOp, QuantizeOp, ReadVariableOp>(
                 op)) {
    dropInt32Scales(op, data);
  }
}

void dropIgnoredScales(Operation *root) {
  SmallVector<BuiltinOpInterface> ops;
  root->walk([&](BuiltinOpInterface op) { ops.push_back(op); });
  llvm::for_each(ops, dropScalesOf);
}

void dropFilterZeroPoints(ModuleOp module) {
  module.walk([](Operation *op) {
    if (!isa<Conv2DOp, DepthwiseConv2DOp, TransposeConvOp>(op))
      return;
    if (QuantizedType filter = getQuantizedType(op->getOperand(1));
        filter && filter.isSigned())
      makeSymmetric(op->getOpOperand(1));
  });
}

} // namespace mlir::tosa_opt::tfl
