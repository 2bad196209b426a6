//===- Kernels.cpp - What LiteRT's runtime can run ------------------------===//

#include "Target/TFLite/Kernels.h"

#include "Dialect/TFL/IR/Kernels.h"
#include "Target/TFLite/Schema.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::tosa_opt::tflite {

using namespace tfl;
using namespace tfl::kernels;

bool isBuiltinName(StringRef name) {
  return llvm::any_of(schema::EnumValuesBuiltinOperator(), [&](auto code) {
    return name == schema::EnumNameBuiltinOperator(code);
  });
}

bool needsEqualShapes(Operation *op, KernelSet kernels) {
  const BuiltinInfo *info = findBuiltinInfo(op);
  int limit = info ? info->kernel.broadcastRank : -1;
  // Each kernel of LiteRT 2.4 that broadcasts at all does so up to rank 8.
  if (limit > 0 && kernels == KernelSet::LiteRT24)
    limit = 8;
  return limit >= 0 && getBroadcastRank(op) > limit &&
         llvm::all_of(op->getOperandTypes(), llvm::IsaPred<RankedTensorType>);
}

static bool isLayer(Operation *op) {
  return isa<Conv2DOp, Conv3DOp, Conv3DTransposeOp, DepthwiseConv2DOp,
             FullyConnectedOp, TransposeConvOp, BatchMatMulOp>(op);
}

static bool isBlockwise(Value value) {
  return isa<quant::UniformQuantizedSubChannelType>(
      getElementTypeOrSelf(value));
}

/// Whether the kernel takes this filter with this data.
static bool takesFilter(Operation *op, StringRef data, StringRef filter,
                        KernelSet kernels) {
  if (isa<Conv3DOp, Conv3DTransposeOp>(op))
    return filter == "f32";
  bool isLater = kernels == KernelSet::LiteRT24;
  if (kernels == KernelSet::TFLiteMicro && filter != data &&
      (data == "f32" || (data == "qi16" && filter == "qi4")))
    return false;
  if (isa<BatchMatMulOp>(op) && data == "qi16")
    return filter == data || (isLater && filter == "qi8");
  if (filter == "qi8" || filter == "qi4")
    return data != "qu8";
  if (isa<FullyConnectedOp>(op) && (filter == "qi2" || filter == "qi16"))
    return isLater && (filter == "qi2" ? data != "qu8" : data == filter);
  if (filter == "qu8" && data == "f32")
    return isa<Conv2DOp>(op) || (isa<FullyConnectedOp>(op) && !isLater);
  return filter == data && data != "qi16";
}

/// Whether the kernel would ignore the zero point of a convolution's filter.
static bool losesZeroPoint(Operation *op) {
  auto filter = dyn_cast<quant::UniformQuantizedType>(
      getElementTypeOrSelf(op->getOperand(1)));
  return isa<Conv2DOp, DepthwiseConv2DOp, TransposeConvOp>(op) && filter &&
         filter.isSigned() && filter.getZeroPoint() != 0;
}

/// The version for data of that type, or 0 if the runtime has no such kernel.
static int findVersion(const KernelInfo &kernel, StringRef word,
                       KernelSet kernels) {
  if (kernels == KernelSet::TFLiteMicro &&
      getTypeVersion(kernel.microTypes, word) == 0)
    return 0;
  if (int version = getTypeVersion(kernel.types, word))
    return version;
  bool isLater = kernels != KernelSet::LiteRT12 &&
                 getTypeVersion(kernel.laterTypes, word) != 0;
  return isLater ? kernel.laterVersion : 0;
}

bool isShapeCast(Operation *op) {
  auto cast = dyn_cast<CastOp>(op);
  return cast && cast.getInput().getType() != cast.getType() &&
         getElementTypeOrSelf(cast.getInput()) ==
             cast.getType().getElementType();
}

/// What the runtime lacks a kernel for, or "".
static std::string findMissingForm(Operation *op, KernelSet kernels) {
  const KernelInfo &kernel = findBuiltinInfo(op)->kernel;
  Value data = op->getOperand(kernel.dataOperand);
  std::string word = getTypeWord(data);
  if (findVersion(kernel, word, kernels) == 0)
    return word;
  if (kernel.maxRank && getRank(data) > kernel.maxRank)
    return "a rank above " + std::to_string(kernel.maxRank);

  if (needsEqualShapes(op, kernels))
    return "broadcasting in rank " + std::to_string(getBroadcastRank(op));
  if (kernel.broadcastRank >= 0) {
    std::string other = getTypeWord(op->getOperands().back());
    // The slope of an int16 PRELU has 8 bits.
    if (other != (isa<PReluOp>(op) && word == "qi16" ? "qi8" : word))
      return word + " with " + other;
  }
  if (llvm::any_of(op->getOperands(), isBlockwise) &&
      (kernels != KernelSet::LiteRT24 ||
       !isa<EmbeddingLookupOp, FullyConnectedOp>(op)))
    return "blockwise quantization";
  if (isLayer(op)) {
    if (std::string filter = getTypeWord(op->getOperand(1));
        !takesFilter(op, word, filter, kernels))
      return word + " with weights of " + filter;
    if (losesZeroPoint(op))
      return "signed weights with a zero point";
    if (isa<BatchMatMulOp>(op) && word != "f32" &&
        isPerChannel(op->getOperand(1)))
      return word + " with a scale for each channel";
  }
  if (isa<CastOp, QuantizeOp>(op)) {
    std::string result = getTypeWord(op->getResult(0));
    bool isPacked =
        llvm::is_contained({"i2", "i4", "u4"}, StringRef(result).ltrim('q'));
    if (isPacked
            ? kernels != KernelSet::LiteRT24 || word != "f32" || result == "qi2"
            : isa<CastOp>(op) && findVersion(kernel, result, kernels) == 0)
      return "a result of " + result;
  }
  return "";
}

std::string findKernelProblem(Operation *op, KernelSet kernels) {
  const KernelInfo &kernel = findBuiltinInfo(op)->kernel;
  bool isMicro = kernels == KernelSet::TFLiteMicro;
  std::string none =
      isMicro ? "has no kernel in TFLite Micro" : "has no kernel in LiteRT";
  if ((isMicro ? kernel.microTypes : kernel.types).empty())
    return none;
  // These kernels only look at which operator their region has.
  if (op->getNumOperands() == 0 ||
      isa<HLOReduceWindowOp, HLOScatterOp>(op->getParentOp()))
    return "";
  std::string form = findMissingForm(op, kernels);
  if (form.empty())
    return "";
  if (kernels == KernelSet::LiteRT12 &&
      findMissingForm(op, KernelSet::LiteRT24).empty())
    form += " before release 2.4; --kernels=litert-2.4 allows it";
  return none + " for " + form;
}

/// The version that LiteRT 2.4 has for weights or results of its new types.
static int getLaterFormVersion(Operation *op) {
  if (findMissingForm(op, KernelSet::LiteRT12).empty())
    return 1;
  return TypeSwitch<Operation *, int>(op)
      .Case([](FullyConnectedOp) { return 17; })
      .Case([](BatchMatMulOp) { return 5; })
      .Case<CastOp, EmbeddingLookupOp, QuantizeOp>(
          [](auto typed) { return typed.getBuiltinInfo().kernel.laterVersion; })
      .Default(1);
}

int getOperatorVersion(Operation *op) {
  const KernelInfo &kernel = findBuiltinInfo(op)->kernel;
  if (op->getNumOperands() == 0)
    return 1;
  Value data = op->getOperand(kernel.dataOperand);
  Value typed = isa<CastOp>(op) ? op->getResult(0) : data;
  return std::max({findVersion(kernel, getTypeWord(data), KernelSet::LiteRT24),
                   findVersion(kernel, getTypeWord(typed), KernelSet::LiteRT24),
                   kernel.getFeatureVersion(op), getLaterFormVersion(op)});
}

} // namespace mlir::tosa_opt::tflite
