//===- Prepare.cpp - What precedes a conversion of TFL --------------------===//

#include "Dialect/TFL/Transforms/Prepare.h"

#include "Dialect/TFL/IR/Operands.h"
#include "Dialect/TFL/Transforms/StableHLO.h"
#include "Support/Boundary.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"
#include "tosa-opt/Dialect/TFL/Transforms/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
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

/// Moves what a `tfl.control_node` holds out of it. Its token only asks for the
/// order that the ops have anyway.
static bool hoistControlled(Operation *node, IRRewriter &rewriter) {
  if (node->getNumRegions() != 1 || !node->getRegion(0).hasOneBlock())
    return false;
  Block &body = node->getRegion(0).front();
  auto yield = body.empty() ? nullptr : dyn_cast<YieldOp>(body.back());
  if (!yield || body.getNumArguments() != 0 ||
      yield->getNumOperands() + 1 != node->getNumResults())
    return false;
  rewriter.replaceAllUsesWith(node->getResults().drop_back(),
                              yield.getValues());
  rewriter.eraseOp(yield);
  rewriter.inlineBlockBefore(&body, node);
  return true;
}

/// Replaces the op `quantfork.<name>` or `quant.<name>` by what it computes.
static void replaceAnnotation(Operation *op, StringRef name,
                              IRRewriter &rewriter) {
  if (op->getNumOperands() != 1 || op->getNumResults() != 1)
    return;
  Value input = op->getOperand(0);
  Type type = op->getResult(0).getType();
  if (!isa<TensorType>(type) || !isa<TensorType>(input.getType()))
    return;
  rewriter.setInsertionPoint(op);
  if (name == "stats" && type == input.getType())
    rewriter.replaceOp(op, input);
  else if (name == "qcast")
    rewriter.replaceOpWithNewOp<QuantizeOp>(op, type, input,
                                            TypeAttr::get(type));
  else if (name == "dcast")
    rewriter.replaceOpWithNewOp<DequantizeOp>(op, type, input);
}

/// Lets shapes flow through the cast, unless an op of a third dialect needs it.
static void replaceTensorCast(Operation *op, IRRewriter &rewriter) {
  if (!op->isRegistered() || !llvm::all_of(op->getUsers(), [](Operation *user) {
        return isa<func::ReturnOp>(user) ||
               user->getName().getDialectNamespace() == "tfl";
      }))
    return;
  rewriter.setInsertionPoint(op);
  rewriter.replaceOpWithNewOp<CastOp>(op, op->getResultTypes(),
                                      op->getOperands());
}

/// TensorFlow's converter falls back on this op when the rank is too high for
/// the builtin of its day. Its options only repeat the operands' types.
static void replaceFlexTranspose(CustomOp op, IRRewriter &rewriter) {
  if (op.getCustomCode() != "FlexTranspose" || op->getNumOperands() != 2 ||
      op->getNumResults() != 1 ||
      !llvm::all_of(op->getOperandTypes(), llvm::IsaPred<TensorType>))
    return;
  rewriter.setInsertionPoint(op);
  rewriter.replaceOpWithNewOp<TransposeOp>(op, op->getResultTypes(),
                                           op->getOperands());
}

/// Removes the ops that only wrap or annotate others.
static LogicalResult unwrap(Operation *root) {
  SmallVector<Operation *> controlNodes;
  IRRewriter rewriter(root->getContext());
  WalkResult result = root->walk([&](Operation *op) -> WalkResult {
    if (auto composite = dyn_cast<HLOCompositeOp>(op))
      return inlineComposite(composite, rewriter);
    StringRef name = op->getName().getStringRef();
    if (auto custom = dyn_cast<CustomOp>(op))
      replaceFlexTranspose(custom, rewriter);
    else if (name == "tfl.control_node" && hoistControlled(op, rewriter))
      controlNodes.push_back(op);
    else if (name.consume_front("quantfork.") || name.consume_front("quant."))
      replaceAnnotation(op, name, rewriter);
    else if (name == "tensor.cast")
      replaceTensorCast(op, rewriter);
    return success();
  });
  for (Operation *node : llvm::reverse(controlNodes))
    if (node->use_empty())
      node->erase();
  return failure(result.wasInterrupted());
}

static void markState(QConstOp op) {
  if (isStateTensor(op))
    op->setDiscardableAttr(kIsVariableAttrName, UnitAttr::get(op.getContext()));
}

/// Holds every tensor to the limits that only ops with a shape rule verify.
static LogicalResult verifyTensorTypes(Operation *root) {
  DenseSet<Type> seen;
  auto verify = [&](Operation *op, TypeRange types) {
    return llvm::all_of(types, [&](Type type) {
      return !seen.insert(type).second ||
             succeeded(detail::verifyTensorType(op, type));
    });
  };
  WalkResult result = root->walk([&](Operation *op) -> WalkResult {
    for (Region &region : op->getRegions())
      if (!verify(op, region.getArgumentTypes()))
        return failure();
    return success(verify(op, op->getResultTypes()));
  });
  return failure(result.wasInterrupted());
}

LogicalResult prepare(Operation *root) {
  if (failed(boundary::verifyReturns(root)) || failed(verifyTensorTypes(root)))
    return failure();
  root->walk(markState);
  WalkResult inlined = root->walk(
      [](ModuleOp module) -> WalkResult { return inlineCalls(module); });
  if (inlined.wasInterrupted() || failed(unwrap(root)) ||
      failed(densifyConstants(root)))
    return failure();
  dropIgnoredScales(root);
  rewriteListWrites(root);
  if (failed(refineShapes(root)))
    return failure();
  FailureOr<bool> hadStableHLO = rewriteStableHLO(root);
  if (failed(hadStableHLO) || (*hadStableHLO && failed(refineShapes(root))))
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
