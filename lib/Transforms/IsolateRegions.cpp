//===- IsolateRegions.cpp - Self-contained loops and branches -------------===//

#include "Builder/Tensors.h"
#include "Transforms/CleanUp.h"

#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::tosa_opt {

/// The uses in `region` of each value from outside it. A value's own list of
/// uses may be as long as the model.
static llvm::MapVector<Value, SmallVector<OpOperand *>>
findCaptures(Region &region) {
  llvm::MapVector<Value, SmallVector<OpOperand *>> uses;
  visitUsedValuesDefinedAbove(
      region, region, [&](OpOperand *use) { uses[use->get()].push_back(use); });
  return uses;
}

static void redirect(ArrayRef<OpOperand *> uses, Value value) {
  for (OpOperand *use : uses)
    use->set(value);
}

/// Gives `op` more operands, which its regions get as arguments.
static void passAsOperands(Operation *op, ArrayRef<Value> captured) {
  op->insertOperands(op->getNumOperands(), captured);
  for (Region &region : op->getRegions()) {
    auto uses = findCaptures(region);
    for (Value value : captured)
      redirect(uses[value],
               region.addArgument(value.getType(), value.getLoc()));
  }
  auto loop = dyn_cast<tosa::WhileOp>(op);
  if (!loop)
    return;

  // A loop carries them along, and so has more results.
  Block &body = loop.getBodyGraph().front();
  Operation *yield = body.getTerminator();
  yield->insertOperands(yield->getNumOperands(),
                        body.getArguments().take_back(captured.size()));
  SmallVector<Type> types(op->getResultTypes());
  llvm::append_range(types, ValueRange(captured).getTypes());
  OpBuilder builder(op);
  auto wider =
      tosa::WhileOp::create(builder, op->getLoc(), types, op->getOperands());
  wider.getCondGraph().takeBody(loop.getCondGraph());
  wider.getBodyGraph().takeBody(loop.getBodyGraph());
  op->replaceAllUsesWith(wider.getResults().drop_back(captured.size()));
  op->erase();
}

/// Gives a branch that has no results one, since MLIR cannot read the text that
/// it prints for a yield of nothing.
static Operation *addResult(tosa::IfOp op) {
  OpBuilder builder(op);
  Value unused =
      TosaBuilder(builder, op.getLoc()).scalar(builder.getI1Type(), 0);
  auto wider = tosa::IfOp::create(builder, op.getLoc(), unused.getType(),
                                  op.getCondition(), op.getInputList());
  for (auto [from, to] :
       llvm::zip_equal(op->getRegions(), wider->getRegions())) {
    to.takeBody(from);
    to.front().getTerminator()->setOperands(unused);
  }
  op.erase();
  return wider;
}

/// Whether a loop or a branch takes `value` as an operand. Only an op that was
/// not converted uses any other, and it goes on capturing that.
static bool canPass(Value value) {
  auto type = dyn_cast<TensorType>(value.getType());
  if (!type || (type.hasRank() && llvm::is_contained(type.getShape(), 0)))
    return false;
  Type element = type.getElementType();
  return element.isSignlessInteger() || element.isF32() || element.isF16() ||
         element.isBF16();
}

static void isolate(Operation *op) {
  if (auto branch = dyn_cast<tosa::IfOp>(op);
      branch && op->getNumResults() == 0)
    op = addResult(branch);
  SetVector<Value> passed;
  for (Region &region : op->getRegions()) {
    for (auto &[value, uses] : findCaptures(region)) {
      Operation *source = value.getDefiningOp();
      if (!isa_and_nonnull<tosa::ConstOp, tosa::ConstShapeOp>(source)) {
        if (canPass(value))
          passed.insert(value);
        continue;
      }
      auto builder = OpBuilder::atBlockBegin(&region.front());
      redirect(uses, builder.clone(*source)->getResult(0));
      if (source->use_empty())
        source->erase();
    }
  }
  // For the same reason, a loop has to carry something.
  if (passed.empty() && op->getNumResults() == 0) {
    OpBuilder builder(op);
    passed.insert(
        TosaBuilder(builder, op->getLoc()).scalar(builder.getI1Type(), 0));
  }
  if (!passed.empty())
    passAsOperands(op, passed.getArrayRef());
}

bool isolateRegions(Operation *root) {
  // Inner ops come first: what they capture, their parents capture too.
  SmallVector<Operation *> ops;
  root->walk([&](Operation *op) {
    if (isa<tosa::IfOp, tosa::WhileOp>(op))
      ops.push_back(op);
  });
  for (Operation *op : ops)
    isolate(op);
  return !ops.empty();
}

} // namespace mlir::tosa_opt
