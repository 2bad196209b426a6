//===- Prepare.cpp - What precedes a conversion of TFL --------------------===//

#include "Dialect/TFL/Transforms/Prepare.h"

#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"
#include "tosa-opt/Dialect/TFL/Transforms/Passes.h"

#include "mlir/IR/PatternMatch.h"

namespace mlir::tosa_opt::tfl {

#define GEN_PASS_DEF_TFLPREPAREPASS
#include "tosa-opt/Dialect/TFL/Transforms/Passes.h.inc"

static LogicalResult inlineComposite(HLOCompositeOp op, IRRewriter &rewriter) {
  Block &body = op.getBody().front();
  Operation *yield = body.getTerminator();
  auto sameElements = [](TypeRange a, TypeRange b) {
    return llvm::equal(a, b, [](Type x, Type y) {
      return isa<TensorType>(x) && isa<TensorType>(y) &&
             getElementTypeOrSelf(x) == getElementTypeOrSelf(y);
    });
  };
  if (!sameElements(body.getArgumentTypes(), op.getOperandTypes()) ||
      !sameElements(yield->getOperandTypes(), op.getResultTypes()))
    return op.emitOpError("has a decomposition of another signature");
  rewriter.inlineBlockBefore(&body, op, op.getOperands());
  rewriter.replaceOp(op, yield->getOperands());
  rewriter.eraseOp(yield);
  return success();
}

/// Removes the ops that only wrap or annotate others.
static LogicalResult unwrap(Operation *root) {
  IRRewriter rewriter(root->getContext());
  WalkResult result = root->walk([&](Operation *op) -> WalkResult {
    if (auto composite = dyn_cast<HLOCompositeOp>(op))
      return inlineComposite(composite, rewriter);
    if (op->getName().getStringRef() == "quantfork.stats" &&
        op->getNumOperands() == 1 && op->getNumResults() == 1)
      rewriter.replaceOp(op, op->getOperands());
    return success();
  });
  return failure(result.wasInterrupted());
}

LogicalResult prepare(Operation *root) {
  WalkResult inlined = root->walk(
      [](ModuleOp module) -> WalkResult { return inlineCalls(module); });
  if (inlined.wasInterrupted() || failed(unwrap(root)) ||
      failed(densifyConstants(root)))
    return failure();
  rewriteListWrites(root);
  if (failed(refineShapes(root)))
    return failure();
  // Where a list's rank was unknown, its bounds have only now become constant.
  return rewriteListWrites(root) ? refineShapes(root) : success();
}

namespace {
struct PreparePass : impl::TFLPreparePassBase<PreparePass> {
  void runOnOperation() override {
    if (failed(prepare(getOperation())))
      signalPassFailure();
  }
};
} // namespace

} // namespace mlir::tosa_opt::tfl
