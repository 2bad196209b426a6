//===- DeadCode.cpp - Erase what nothing needs ----------------------------===//
//
// TensorFlow's loops carry counters, limits and the intermediate values of
// gradients. These feed only themselves, so they are found by marking what is
// live, not by looking for values without uses.
//
//===----------------------------------------------------------------------===//

#include "Dialect/TF/IR/Node.h"
#include "Dialect/TF/Transforms/Resolve.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/IR/PatternMatch.h"

namespace mlir::tosa_opt::tf {

static bool isStructure(Operation *op) {
  return isa<tfl::IfOp, tfl::WhileOp>(op) ||
         (isa<tfl::YieldOp>(op) &&
          isa<tfl::IfOp, tfl::WhileOp>(op->getParentOp()));
}

/// As in TensorFlow, a node runs only for its results, unless it can change a
/// variable.
static bool hasEffect(Operation *op) {
  if (getOperatorName(op).empty())
    return !wouldOpBeTriviallyDead(op);
  if (isOperator(op, {"ReadVariableOp", "ResourceGather", "VariableShape",
                      "VarIsInitializedOp"}))
    return false;
  return op->getNumResults() == 0 ||
         llvm::any_of(op->getOperandTypes(), isResource) ||
         isOperator(op, {"Case", "If", "StatefulPartitionedCall", "While"});
}

namespace {
class Liveness {
public:
  explicit Liveness(func::FuncOp function);
  bool isLive(Operation *op) const { return ops.contains(op); }
  /// The results of a loop or branch that nothing needs.
  BitVector getDeadResults(Operation *op) const;

private:
  void mark(Operation *op);
  void mark(Value value);

  func::FuncOp function;
  DenseSet<Operation *> ops;
  /// A loop's result stands for its arguments too.
  DenseSet<Value> values;
  SmallVector<Value> worklist;
};
} // namespace

Liveness::Liveness(func::FuncOp function) : function(function) {
  function.getBody().walk([&](Operation *op) {
    if (!isStructure(op) && hasEffect(op))
      mark(op);
  });
  while (!worklist.empty())
    mark(worklist.pop_back_val());
}

void Liveness::mark(Operation *op) {
  for (; op != function && ops.insert(op).second; op = op->getParentOp()) {
    if (auto loop = dyn_cast<tfl::WhileOp>(op))
      worklist.push_back(loop.getCond().front().back().getOperand(0));
    else
      llvm::append_range(worklist, op->getOperands());
  }
}

void Liveness::mark(Value value) {
  if (auto argument = dyn_cast<BlockArgument>(value)) {
    auto loop = dyn_cast<tfl::WhileOp>(argument.getOwner()->getParentOp());
    if (!loop)
      return;
    value = loop.getResult(argument.getArgNumber());
  }
  Operation *op = value.getDefiningOp();
  mark(op);
  if (!isStructure(op) || !values.insert(value).second)
    return;
  unsigned index = cast<OpResult>(value).getResultNumber();
  worklist.push_back(op->getRegion(1).front().back().getOperand(index));
  worklist.push_back(isa<tfl::WhileOp>(op)
                         ? op->getOperand(index)
                         : op->getRegion(0).front().back().getOperand(index));
}

BitVector Liveness::getDeadResults(Operation *op) const {
  BitVector dead;
  for (Value result : op->getResults())
    dead.push_back(!values.contains(result));
  return dead;
}

void eraseDeadCode(func::FuncOp function) {
  Liveness liveness(function);
  SmallVector<Operation *> dead;
  SmallVector<std::pair<Operation *, BitVector>> narrowed;
  function.getBody().walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa<tfl::YieldOp>(op))
      return WalkResult::advance();
    if (!liveness.isLive(op)) {
      dead.push_back(op);
      return WalkResult::skip();
    }
    if (isStructure(op))
      if (BitVector unused = liveness.getDeadResults(op); unused.any())
        narrowed.emplace_back(op, unused);
    return WalkResult::advance();
  });

  // Dead values may use each other in a cycle, so all uses go first.
  for (Operation *op : dead)
    op->dropAllReferences();
  for (auto &[op, unused] : narrowed) {
    op->getRegion(1).front().back().eraseOperands(unused);
    (isa<tfl::WhileOp>(op) ? op : &op->getRegion(0).front().back())
        ->eraseOperands(unused);
  }
  for (Operation *op : dead)
    op->erase();
  for (auto &[op, unused] : narrowed) {
    if (isa<tfl::WhileOp>(op))
      for (Region &region : op->getRegions())
        region.front().eraseArguments(unused);
    IRRewriter(op).eraseOpResults(op, unused);
  }
}

} // namespace mlir::tosa_opt::tf
