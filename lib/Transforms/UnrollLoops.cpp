//===- UnrollLoops.cpp - Write out loops of a known count -----------------===//

#include "Support/DeadOps.h"
#include "Transforms/CleanUp.h"
#include "Transforms/ConstantIndices.h"
#include "Transforms/Evaluate.h"
#include "Transforms/Rewriting.h"

#include "mlir/IR/IRMapping.h"

namespace mlir::tosa_opt {

using Values = SmallVector<Value>;

/// The constant that `op` gives, if it is short arithmetic on constants.
static Value foldArithmetic(Operation *op, TosaBuilder &b) {
  constexpr int64_t kMaxElements = 1024;
  OperandRange operands = getEvaluatedOperands(op);
  if (operands.empty())
    return {};
  Value result = op->getResult(0);
  int64_t count = getProduct(getShape(result));
  SmallVector<Numbers> known;
  for (Value operand : operands) {
    ElementsAttr elements = getTosaConstant(operand);
    if (!elements || count > kMaxElements ||
        (elements.size() != 1 && elements.size() != count))
      return {};
    known.emplace_back(readInts(elements));
  }
  std::optional<Numbers> values = evaluate(op, known);
  if (!values || static_cast<int64_t>(values->size()) != count)
    return {};
  return b.ints(getElementType(result), getShape(result), *values);
}

/// Follows the counters and indices of a loop through the ops on them.
static Value fold(Operation *op, TosaBuilder &b) {
  if (!isa<tosa::IdentityOp, tosa::ReshapeOp, tosa::SliceOp>(op))
    return foldArithmetic(op, b);
  Value x = op->getOperand(0), result = op->getResult(0);
  if (!hasStaticShapes(op))
    return {};
  if (!isa<tosa::SliceOp>(op))
    return b.reshape(x, getShape(result));
  Shape start = getShapeValues(op->getOperand(1));
  return getTosaConstant(x) && !start.empty()
             ? b.slice(x, start, getShape(result))
             : Value();
}

namespace {
class Unroller {
public:
  /// Puts the work of a loop or a branch before it, and gives its results.
  /// Leaves all as it is if a condition is not known, or the limit is passed.
  std::optional<Values> writeOut(Operation *op) {
    Block copies;
    auto builder = OpBuilder(op->getContext());
    builder.setInsertionPointToEnd(&copies);
    int64_t before = added;
    std::optional<Values> results = follow(op, builder);
    if (results && !isPastLimit() &&
        TypeRange(ValueRange(*results)) == op->getResultTypes()) {
      op->getBlock()->getOperations().splice(op->getIterator(),
                                             copies.getOperations());
      return results;
    }
    if (!isPastLimit())
      added = before;
    return std::nullopt;
  }

  bool isPastLimit() const { return added > kMaxUnrolledOps; }

private:
  std::optional<Values> follow(Operation *op, OpBuilder &builder) {
    if (auto branch = dyn_cast<tosa::IfOp>(op)) {
      std::optional<int64_t> condition = getSplatInt(branch.getCondition());
      if (!condition)
        return std::nullopt;
      return copy(op->getRegion(*condition ? 0 : 1), branch.getInputList(),
                  builder);
    }
    Values carried(op->getOperands());
    while (!isPastLimit()) {
      std::optional<int64_t> goesOn =
          getSplatInt(copy(op->getRegion(0), carried, builder).front());
      if (!goesOn)
        break;
      if (!*goesOn)
        return carried;
      carried = copy(op->getRegion(1), carried, builder);
    }
    return std::nullopt;
  }

  Values copy(Region &region, ValueRange arguments, OpBuilder &builder) {
    IRMapping mapping;
    mapping.map(region.getArguments(), arguments);
    added += region.front().getOperations().size();
    for (Operation &op : region.front().without_terminator()) {
      Operation *clone = builder.clone(op, mapping);
      std::optional<Values> results;
      TosaBuilder b(builder, op.getLoc());
      if (isa<tosa::IfOp, tosa::WhileOp>(op))
        results = writeOut(clone);
      else if (Value folded = fold(clone, b))
        results = {folded};
      if (results) {
        mapping.map(op.getResults(), *results);
        clone->erase();
      }
    }
    return llvm::map_to_vector(
        region.front().getTerminator()->getOperands(),
        [&](Value x) { return mapping.lookupOrDefault(x); });
  }

  int64_t added = 0;
};
} // namespace

/// An index that was a loop's counter is now a constant.
static Value useSlices(Operation *op, TosaBuilder &b) {
  if (auto gather = dyn_cast<tosa::GatherOp>(op))
    return gatherBySlices(gather, b, 1);
  auto scatter = dyn_cast<tosa::ScatterOp>(op);
  if (scatter && getShape(scatter.getIndices()).back() == 1)
    return scatterBySlices(scatter, b, kMaxUnrolledOps);
  return {};
}

LogicalResult unrollLoops(Operation *root, ProblemFn onProblem) {
  Unroller unroller;
  WalkResult result = root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!isa<tosa::IfOp, tosa::WhileOp>(op))
      return WalkResult::advance();
    if (std::optional<Values> results = unroller.writeOut(op)) {
      op->replaceAllUsesWith(*results);
      op->erase();
      return WalkResult::skip();
    }
    if (!unroller.isPastLimit())
      return WalkResult::advance();
    onProblem(op, "unrolling it would pass the limit of " +
                      std::to_string(kMaxUnrolledOps) + " added ops");
    return WalkResult::interrupt();
  });
  eraseDeadOps(root);
  rewriteEachOp(root, useSlices, Order::Backward);
  return failure(result.wasInterrupted());
}

} // namespace mlir::tosa_opt
