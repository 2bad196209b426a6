//===- WarnPastLevel.cpp - What level 8K does not allow -------------------===//

#include "Builder/Tensors.h"
#include "tosa-opt/Transforms/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::tosa_opt {

#define GEN_PASS_DEF_WARNPASTLEVELPASS
#include "tosa-opt/Transforms/Passes.h.inc"

static constexpr unsigned kMaxNesting = 6;

/// What is excessive about a type, or "".
static StringRef findExcess(Type type) {
  auto tensor = dyn_cast<TensorType>(type);
  if (!tensor || !tensor.getElementType().isIntOrFloat())
    return "";
  if (!tensor.hasStaticShape())
    return "a tensor of dynamic shape; --input-shape sets that of an input, "
           "and tosa-version=1.1-draft allows it";
  if (tensor.getRank() > kMaxLevelRank)
    return "a tensor of rank 7 or more";
  int64_t bytes = llvm::divideCeil(tensor.getElementTypeBitWidth(), 8);
  return tensor.getNumElements() > INT32_MAX / bytes
             ? "a tensor of 2 GiB or more"
             : "";
}

static bool hasOversizedWindow(Operation *op) {
  if (!op->hasAttr("stride"))
    return false;
  auto read = [&](StringRef name) {
    auto values = op->getAttrOfType<DenseI64ArrayAttr>(name);
    return values ? Shape(values.asArrayRef()) : Shape();
  };
  Shape spans = read("kernel"), dilation = read("dilation");
  if (spans.empty() && isa<RankedTensorType>(op->getOperand(1).getType()))
    spans = Shape(
        getShape(op->getOperand(1))
            .slice(!isa<tosa::DepthwiseConv2DOp>(op), read("stride").size()));
  for (auto [span, factor] : llvm::zip(spans, dilation))
    span = getProduct({span, factor});
  for (StringRef name : {"stride", "pad", "out_pad"})
    spans.append(read(name));
  return *llvm::max_element(spans) > kMaxWindow;
}

static StringRef findExcess(tosa::TosaOp op) {
  if (hasOversizedWindow(op))
    return "a window, stride or padding past 8,192";
  if (isa<tosa::RFFT2dOp, tosa::FFT2dOp>(op) &&
      isa<RankedTensorType>(op->getOperand(0).getType()) &&
      *llvm::max_element(getShape(op->getOperand(0)).drop_front()) > kMaxWindow)
    return "a Fourier transform longer than 8,192";
  if (op->getNumRegions() == 0)
    return "";
  if (std::max(op->getNumOperands() - isa<tosa::IfOp>(op),
               op->getNumResults()) > kMaxListLength)
    return "a loop or branch on more than 64 tensors";
  unsigned nesting = 0;
  for (Operation *outer = op; isa<tosa::IfOp, tosa::WhileOp>(outer);
       outer = outer->getParentOp())
    ++nesting;
  return nesting > kMaxNesting ? "loops and branches nested more than 6 deep"
                               : "";
}

static void warn(func::FuncOp function) {
  llvm::StringSet<> said;
  auto say = [&](Location loc, StringRef excess) {
    if (!excess.empty() && said.insert(excess).second)
      emitWarning(loc) << "TOSA's level 8K does not allow " << excess;
  };
  for (Type type : function.getArgumentTypes())
    say(function.getLoc(), findExcess(type));
  function.walk([&](tosa::TosaOp op) {
    say(op.getLoc(), findExcess(op));
    for (Type type : op->getResultTypes())
      say(op.getLoc(), findExcess(type));
  });
}

namespace {
struct WarnPastLevelPass : impl::WarnPastLevelPassBase<WarnPastLevelPass> {
  void runOnOperation() override {
    getOperation()->walk(warn);
    markAllAnalysesPreserved();
  }
};
} // namespace

} // namespace mlir::tosa_opt
