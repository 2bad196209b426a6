//===- Limits.cpp - What Vela cannot compile ------------------------------===//
//
// The limits are those of Vela 5.2's list of supported TOSA operators, less the
// ones that it overcomes by splitting an op, such as large dilations.
//
//===----------------------------------------------------------------------===//

#include "Devices/Ethos/Ethos.h"

#include "Transforms/Rewriting.h"

#include "llvm/ADT/TypeSwitch.h"

namespace mlir::tosa_opt::devices {

using namespace tosa;

static bool isConstant(Value x) { return x.getDefiningOp<ConstOp>(); }

static bool hasElements(Operation *op, unsigned width) {
  auto has = [&](Type type) {
    auto tensor = dyn_cast<TensorType>(type);
    return tensor && tensor.getElementType().isInteger(width);
  };
  return llvm::any_of(op->getOperandTypes(), has) ||
         llvm::any_of(op->getResultTypes(), has);
}

/// For a stride past 3, Vela makes an op for each position of the window.
template <typename OpT>
static StringRef checkStride(OpT op, bool canRepeat = true) {
  if (*llvm::max_element(op.getStride()) <= 3 ||
      (canRepeat && *llvm::max_element(op.getPad()) == 0))
    return "";
  return "the NPU has strides past 3 only for pools and plain convolutions, "
         "without padding";
}

static StringRef checkU55(Operation *op) {
  if (hasElements(op, 1))
    return "it needs tensors of bool, which the NPU lacks";
  return TypeSwitch<Operation *, StringRef>(op)
      .Case<BitwiseAndOp, BitwiseOrOp, BitwiseXorOp, LogicalRightShiftOp>(
          [](auto) { return "it needs bitwise logic, which the NPU lacks"; })
      .Case([](IntDivOp) { return "it needs a division, which the NPU lacks"; })
      .Case<GatherOp, ScatterOp>([](auto) {
        return "it needs indices that are not constants, which the NPU lacks";
      })
      .Case<ReduceMaxOp, ReduceMinOp>([&](auto) {
        return hasElements(op, 32) ? "the NPU finds no extreme of int32" : "";
      })
      .Case([](ResizeOp op) {
        return isU55Resize(op)
                   ? ""
                   : "the NPU interpolates int16 by whole factors only";
      })
      .Case([](MatMulOp op) {
        return hasElements(op, 16) ? "the NPU multiplies matrices of int8 only"
                                   : "";
      })
      .Case([](ArgMaxOp op) {
        ArrayRef<int64_t> shape = getShape(op.getInput());
        bool fits = op.getAxis() + 1 == shape.size() && shape.back() <= 127 &&
                    !hasElements(op, 16) &&
                    (shape.size() < 4 || getProduct(shape.drop_back(3)) == 1);
        return fits ? ""
                    : "the NPU finds the index of a maximum only among 127 "
                      "channels of int8";
      })
      .Case([](AvgPool2dOp op) {
        bool isPadded = *llvm::max_element(op.getPad()) > 0;
        return isPadded && *llvm::max_element(op.getKernel()) > 8
                   ? "the NPU averages no padded window past 8"
                   : checkStride(op);
      })
      .Case([](MaxPool2dOp op) { return checkStride(op); })
      .Case<Conv2DOp, DepthwiseConv2DOp>([](auto op) -> StringRef {
        if (!isConstant(op.getWeight()) || !isConstant(op.getBias()))
          return "its weights or bias are not constants";
        return checkStride(op, isa<Conv2DOp>(op) &&
                                   *llvm::max_element(op.getDilation()) == 1);
      })
      .Case([](TransposeConv2DOp) {
        return "the NPU needs its weights to be constants, and its result to "
               "be rescaled";
      })
      .Default(StringRef());
}

std::string findEthosProblem(Operation *op, Ethos npu) {
  if (!hasStaticShapes(op))
    return "Vela needs static shapes";
  if (isa<Conv3DOp, TransposeConv2DOp>(op) &&
      !llvm::all_of(op->getOperands().drop_front(), isConstant))
    return "its weights or bias are not constants";
  return npu == Ethos::U55 ? checkU55(op).str() : "";
}

} // namespace mlir::tosa_opt::devices
