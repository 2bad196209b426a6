//===- Kernels.cpp - What LiteRT's runtime can run ------------------------===//

#include "Target/TFLite/Kernels.h"

#include "Dialect/TFL/IR/Kernels.h"
#include "Target/TFLite/Schema.h"

#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::tflite {

using namespace tfl;
using namespace tfl::kernels;

bool isBuiltinName(StringRef name) {
  return llvm::any_of(schema::EnumValuesBuiltinOperator(), [&](auto code) {
    return name == schema::EnumNameBuiltinOperator(code);
  });
}

bool needsEqualShapes(Operation *op) {
  const BuiltinInfo *info = findBuiltinInfo(op);
  return info && info->kernel.broadcastRank >= 0 &&
         getBroadcastRank(op) > info->kernel.broadcastRank &&
         llvm::all_of(op->getOperandTypes(), llvm::IsaPred<RankedTensorType>);
}

/// Whether the kernel takes this filter with this data.
static bool takesFilter(Operation *op, StringRef data, StringRef filter) {
  if (isa<Conv3DOp, Conv3DTransposeOp>(op))
    return filter == "f32";
  if (filter == "qi8" || filter == "qi4")
    return data != "qu8";
  if (filter == "qu8" && data == "f32")
    return isa<Conv2DOp, FullyConnectedOp>(op);
  return filter == data && (data != "qi16" || isa<BatchMatMulOp>(op));
}

bool isShapeCast(Operation *op) {
  auto cast = dyn_cast<CastOp>(op);
  return cast && cast.getInput().getType() != cast.getType() &&
         getElementTypeOrSelf(cast.getInput()) ==
             cast.getType().getElementType();
}

std::string findKernelProblem(Operation *op) {
  const KernelInfo &kernel = findBuiltinInfo(op)->kernel;
  if (kernel.types.empty())
    return "has no kernel in LiteRT";
  // These kernels only look at which operator their region has.
  if (op->getNumOperands() == 0 ||
      isa<HLOReduceWindowOp, HLOScatterOp>(op->getParentOp()))
    return "";
  Value data = op->getOperand(kernel.dataOperand);
  std::string word = getTypeWord(data);
  std::string none = "has no kernel in LiteRT for ";
  if (getTypeVersion(kernel, word) == 0)
    return none + word;
  if (kernel.maxRank && getRank(data) > kernel.maxRank)
    return none + "a rank above " + std::to_string(kernel.maxRank);

  if (needsEqualShapes(op))
    return none + "broadcasting in rank " +
           std::to_string(getBroadcastRank(op));
  if (kernel.broadcastRank >= 0)
    if (std::string other = getTypeWord(op->getOperands().back());
        other != word)
      return none + word + " with " + other;
  if (isa<Conv2DOp, Conv3DOp, Conv3DTransposeOp, DepthwiseConv2DOp,
          FullyConnectedOp, TransposeConvOp, BatchMatMulOp>(op))
    if (std::string filter = getTypeWord(op->getOperand(1));
        !takesFilter(op, word, filter))
      return none + word + " with weights of " + filter;
  if (isa<CastOp>(op) &&
      getTypeVersion(kernel, getTypeWord(op->getResult(0))) == 0)
    return none + "a result of " + getTypeWord(op->getResult(0));
  return "";
}

int getOperatorVersion(Operation *op) {
  const KernelInfo &kernel = findBuiltinInfo(op)->kernel;
  if (op->getNumOperands() == 0)
    return 1;
  Value data = op->getOperand(kernel.dataOperand);
  Value typed = isa<CastOp>(op) ? op->getResult(0) : data;
  return std::max({getTypeVersion(kernel, getTypeWord(data)),
                   getTypeVersion(kernel, getTypeWord(typed)),
                   kernel.getFeatureVersion(op)});
}

} // namespace mlir::tosa_opt::tflite
