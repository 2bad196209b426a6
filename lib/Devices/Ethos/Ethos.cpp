//===- Ethos.cpp - TOSA for Arm's Ethos-U ---------------------------------===//

#include "Devices/Ethos/Ethos.h"

#include "Builder/Rescaling.h"
#include "Transforms/CleanUp.h"
#include "Transforms/Evaluate.h"
#include "Transforms/Rewriting.h"

namespace mlir::tosa_opt::devices {

/// The NPU applies a table to what a layer writes, at no cost. A second rescale
/// would read all that again.
static Value tabulateRescale(Operation *op, TosaBuilder &b, Ethos npu) {
  if (!isa<tosa::ClampOp, tosa::RescaleOp>(op) ||
      getElementType(op->getResult(0)) != b.i8)
    return {};
  std::optional<Chain> chain = Chain::find(op->getResult(0));
  if (!chain || llvm::none_of(chain->ops, llvm::IsaPred<tosa::RescaleOp>))
    return {};
  Value x = chain->input;
  while (auto reshape = getSoleProducer<tosa::ReshapeOp>(x))
    x = reshape.getInput1();
  // Vela merges a rescale from or to uint8 into ops of the U55 that then fail.
  auto isUnsigned = [](Operation *step) {
    auto rescale = dyn_cast<tosa::RescaleOp>(step);
    return rescale &&
           (rescale.getInputUnsigned() || rescale.getOutputUnsigned());
  };
  bool isRisky =
      npu == Ethos::U55 && llvm::any_of(chain->ops, isUnsigned) &&
      !llvm::all_of(op->getUsers(),
                    llvm::IsaPred<tosa::Conv2DOp, tosa::DepthwiseConv2DOp>);
  if (!getSoleProducer<tosa::RescaleOp>(x) && !isRisky)
    return {};
  return chain->buildTable(b);
}

/// Vela merges a RESCALE with an op only if nothing else uses its result. So
/// each table and each piece of arithmetic gets a copy of its own.
static Value separateRescales(Operation *op, TosaBuilder &b) {
  bool isTable = isa<tosa::TableOp>(op);
  if (!isTable && !isa<tosa::AddOp, tosa::MaximumOp, tosa::MinimumOp,
                       tosa::MulOp, tosa::ReduceSumOp, tosa::SubOp>(op))
    return {};
  for (OpOperand &operand : op->getOpOperands()) {
    Value x = operand.get();
    auto rescale = x.getDefiningOp<tosa::RescaleOp>();
    std::optional<Rescaling> rescaling = Rescaling::get(rescale);
    if (rescaling && !x.hasOneUse() && isNarrow(rescale.getInput()) &&
        (isTable ? rescaling->element == b.i16 : rescaling->isUnit()))
      operand.set(cloneWith(b, rescale, {}, getShape(x)));
  }
  return {};
}

/// On its own, a RESCALE runs on the U55 as a pool, or as two ops in i32. A
/// product is at least twice as fast.
static Value rescaleByProduct(Operation *op, TosaBuilder &b) {
  std::optional<Rescaling> rescaling =
      Rescaling::get(dyn_cast<tosa::RescaleOp>(op));
  Value x = op->getOperand(0), result = op->getResult(0);
  if (!rescaling || !rescaling->isSigned() || rescaling->isUnit() ||
      !isNarrow(x))
    return {};
  Type element = getElementType(x);
  double factor = isNarrow(result) ? 1 : rescaling->getFactor();
  // A sum takes in the rescales of its operands if both have one.
  auto takesItIn = [&](Operation *user) {
    return isa<tosa::AddOp, tosa::SubOp>(user) &&
           llvm::all_of(user->getOperands(), [&](Value y) {
             auto other = y.getDefiningOp<tosa::RescaleOp>();
             return other && getElementType(other.getInput()) == element;
           });
  };
  if (factor != std::floor(factor) ||
      factor > llvm::maxIntN(element.getIntOrFloatBitWidth()) ||
      llvm::any_of(result.getUsers(), takesItIn))
    return {};
  Value steps =
      rescaleByOne(b, x, b.i32, std::exchange(rescaling->inputZeroPoint, 0));
  Value product = b.mul(steps, rescaleByOne(b, b.like(x, factor), b.i32));
  return isNarrow(result) ? rescaling->build(b, product) : product;
}

void spellForEthos(Operation *root, Ethos npu) {
  // What has a dynamic size is refused anyway.
  auto rewriteStatic = [&](RewriteFn rewrite, Order order) {
    rewriteEachOp(
        root,
        [&](Operation *op, TosaBuilder &b) {
          return hasStaticShapes(op) ? rewrite(op, b) : Value();
        },
        order);
  };
  // For a U55, Vela crashes on some ops of rank 5 that a reshape follows.
  if (npu == Ethos::U55)
    lowerRanksPast(root, 4);
  rewriteStatic(
      [&](Operation *op, TosaBuilder &b) { return spellLayer(op, b, npu); },
      Order::Backward);
  rewriteStatic(
      [&](Operation *op, TosaBuilder &b) { return spellResize(op, b, npu); },
      Order::Backward);
  if (npu == Ethos::U55)
    expandForU55(root);
  rewriteStatic(keepNarrow, Order::Forward);
  rewriteStatic([&](Operation *op,
                    TosaBuilder &b) { return tabulateRescale(op, b, npu); },
                Order::Backward);
  lowerPadRanks(root);
  deduplicate(root);
  rewriteStatic(separateRescales, Order::Forward);
  if (npu == Ethos::U55)
    rewriteStatic(rescaleByProduct, Order::Forward);
  isolateRegions(root);
}

} // namespace mlir::tosa_opt::devices
