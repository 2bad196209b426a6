//===- Normalize.cpp - Leave only computation in TF -----------------------===//

#include "Dialect/TF/IR/Node.h"
#include "Dialect/TF/Transforms/FlattenGraphs.h"
#include "Dialect/TF/Transforms/Resolve.h"
#include "Dialect/TF/Transforms/RetypingScope.h"
#include "Dialect/TFL/IR/ShapeQuery.h"
#include "Dialect/TFL/Transforms/ControlFlow.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::tosa_opt::tf {

static bool isAmong(Operation *op, StringRef names) {
  return llvm::is_contained(llvm::split(names, ' '), getOperatorName(op));
}

/// MLIR does not check this within the regions of unregistered ops.
static LogicalResult verifyOrder(func::FuncOp function) {
  WalkResult result = function.walk([](Operation *op) -> WalkResult {
    for (Value operand : op->getOperands()) {
      Operation *source = operand.getDefiningOp();
      Operation *user =
          source ? source->getBlock()->findAncestorOpInBlock(*op) : nullptr;
      if (user && !source->isBeforeInBlock(user))
        return op->emitOpError("uses a value before it is defined");
    }
    return success();
  });
  return failure(result.wasInterrupted());
}

/// Whether values can flow from one list of types to the other. A resource or
/// variant may be spelled with or without what it holds.
static bool canFlow(TypeRange from, TypeRange to) {
  return llvm::equal(from, to, [](Type a, Type b) {
    return isa<TensorType>(a) && isa<TensorType>(b) &&
           (getElementTypeOrSelf(a) == getElementTypeOrSelf(b) ||
            (isResource(a) && isResource(b)) || (isVariant(a) && isVariant(b)));
  });
}

//===----------------------------------------------------------------------===//
// Copies
//===----------------------------------------------------------------------===//

static void bypassCopy(Operation *op) {
  ValueRange inputs = op->getOperands().take_front(
      std::min(op->getNumOperands(), op->getNumResults()));
  if (!canFlow(inputs.getTypes(), op->getResultTypes()) ||
      failed(verifyCompatibleShapes(inputs.getTypes(), op->getResultTypes())))
    return;
  // The copy's type may say more than that of its source.
  for (auto [input, type] : llvm::zip_equal(inputs, op->getResultTypes())) {
    std::optional<tfl::Dims> shape = *tfl::meetShapes(
        tfl::getRankedShape(input.getType()), tfl::getRankedShape(type));
    if (shape && !getOperatorName(input.getDefiningOp()).empty() &&
        input.getParentBlock() == op->getBlock())
      input.setType(cast<TensorType>(input.getType()).clone(*shape));
  }
  IRRewriter(op).replaceOp(op, inputs);
}

//===----------------------------------------------------------------------===//
// Regions
//===----------------------------------------------------------------------===//

/// The `tf.Yield` of a region that takes `arguments`, or null.
static Operation *findYield(Region &region, TypeRange arguments) {
  if (!region.hasOneBlock() || region.front().empty() ||
      !canFlow(arguments, region.getArgumentTypes()))
    return nullptr;
  Operation *last = &region.front().back();
  return isOperator(last, {"Yield"}) && last->use_empty() ? last : nullptr;
}

static bool yieldsResults(Region &region, TypeRange arguments) {
  Operation *yield = findYield(region, arguments);
  return yield && canFlow(yield->getOperandTypes(),
                          region.getParentOp()->getResultTypes());
}

static void moveRegion(Region &from, Region &to) {
  to.takeBody(from);
  Operation *yield = &to.front().back();
  OpBuilder builder(yield);
  tfl::YieldOp::create(builder, yield->getLoc(), yield->getOperands());
  yield->erase();
}

/// Runs the one of `branches` that the operand of the CaseRegion `op` picks, or
/// the last if it is out of range. A balanced tree of `tfl.if` keeps within
/// TOSA's limit on nesting.
static SmallVector<Value> makeChoice(IRRewriter &rewriter, Operation *op,
                                     MutableArrayRef<Region> branches) {
  if (branches.size() == 1) {
    Block &block = branches.front().front();
    SmallVector<Value> results(block.back().getOperands());
    block.back().erase();
    rewriter.inlineBlockBefore(&block, rewriter.getBlock(),
                               rewriter.getInsertionPoint());
    return results;
  }
  Location loc = getDerivedLocation(op);
  Type flag = RankedTensorType::get({}, rewriter.getI1Type());
  auto compare = [&](StringRef name, int32_t bound) {
    auto type = RankedTensorType::get({}, rewriter.getI32Type());
    Value constant = tfl::createConstant(rewriter, loc, type,
                                         DenseElementsAttr::get(type, bound));
    return createOperator(rewriter, loc, name, {op->getOperand(0), constant},
                          flag)
        ->getResult(0);
  };
  size_t half = branches.size() / 2;
  Value isBelow = compare("Less", branches[half].getRegionNumber());
  Value isFirst = createOperator(rewriter, loc, "LogicalAnd",
                                 {isBelow, compare("GreaterEqual", 0)}, flag)
                      ->getResult(0);
  auto choice = tfl::IfOp::create(rewriter, loc, op->getResultTypes(), isFirst);
  OpBuilder::InsertionGuard guard(rewriter);
  for (Region *region : choice.getRegions()) {
    rewriter.createBlock(region);
    SmallVector<Value> results = makeChoice(rewriter, op,
                                            region == &choice.getThenRegion()
                                                ? branches.take_front(half)
                                                : branches.drop_front(half));
    tfl::YieldOp::create(rewriter, loc, results);
  }
  return choice.getResults();
}

static LogicalResult convertBranch(Operation *op) {
  bool isCase = isOperator(op, {"CaseRegion"});
  if (op->getNumOperands() != 1 ||
      !isa<TensorType>(op->getOperand(0).getType()) ||
      (isCase ? op->getNumRegions() == 0 : op->getNumRegions() != 2) ||
      !llvm::all_of(op->getRegions(),
                    [](Region &region) { return yieldsResults(region, {}); }))
    return op->emitOpError("needs one operand, and branches that each end in "
                           "a tf.Yield of its results");
  IRRewriter rewriter(op);
  if (isCase) {
    rewriter.replaceOp(op, makeChoice(rewriter, op, op->getRegions()));
    return success();
  }
  auto branch = tfl::IfOp::create(rewriter, getDerivedLocation(op),
                                  op->getResultTypes(), op->getOperand(0));
  for (auto [from, to] : llvm::zip(op->getRegions(), branch->getRegions()))
    moveRegion(from, to);
  rewriter.replaceOp(op, branch);
  return success();
}

static LogicalResult convertLoop(Operation *op) {
  TypeRange inputs = op->getOperandTypes();
  Operation *test =
      op->getNumRegions() == 2 ? findYield(op->getRegion(0), inputs) : nullptr;
  // The condition may pass its arguments on to the body explicitly.
  if (test && test->getNumOperands() > 1 &&
      llvm::equal(test->getOperands().drop_front(),
                  op->getRegion(0).getArguments()))
    test->eraseOperands(1, test->getNumOperands() - 1);
  if (!test || test->getNumOperands() != 1 ||
      !isa<TensorType>(test->getOperand(0).getType()) ||
      !canFlow(inputs, op->getResultTypes()) ||
      !yieldsResults(op->getRegion(1), inputs))
    return op->emitOpError("needs a condition that yields one value, and a "
                           "body that takes and yields its operands");
  IRRewriter rewriter(op);
  auto loop = tfl::WhileOp::create(rewriter, getDerivedLocation(op),
                                   op->getResultTypes(), op->getOperands());
  for (auto [from, to] : llvm::zip(op->getRegions(), loop->getRegions()))
    moveRegion(from, to);
  rewriter.replaceOp(op, loop);
  return success();
}

/// TensorFlow takes any tensor for a condition.
static void requireBool(OpOperand &condition) {
  Value value = condition.get();
  if (getElementTypeOrSelf(value).isInteger(1))
    return;
  OpBuilder builder(condition.getOwner());
  condition.set(createOperator(builder, condition.getOwner()->getLoc(),
                               "ToBool", value,
                               RankedTensorType::get({}, builder.getI1Type()))
                    ->getResult(0));
}

static LogicalResult simplify(Operation *op) {
  if (isOperator(op, {"IfRegion", "CaseRegion"}))
    return convertBranch(op);
  if (isOperator(op, {"WhileRegion"}))
    return convertLoop(op);
  if (isAmong(op, kSideEffects) && op->use_empty())
    op->erase();
  else if (isAmong(op, kCopies) || isOperator(op, {"IdentityN", "Cast"}) ||
           isa<tfl::CastOp>(op))
    bypassCopy(op);
  return success();
}

LogicalResult normalize(func::FuncOp function) {
  if (!containsTensorFlow(function))
    return success();
  if (failed(verifyOrder(function)) || failed(flattenGraphs(function)))
    return failure();
  RetypingScope scope(function);
  if (function.walk([](Operation *op) -> WalkResult { return simplify(op); })
          .wasInterrupted())
    return failure();
  function.walk([](Operation *op) {
    if (isa<tfl::IfOp>(op))
      requireBool(op->getOpOperand(0));
    if (auto loop = dyn_cast<tfl::WhileOp>(op)) {
      requireBool(loop.getCond().front().back().getOpOperand(0));
      tfl::bypassInvariants(loop);
    }
  });
  eraseDeadCode(function);
  return success();
}

} // namespace mlir::tosa_opt::tf
