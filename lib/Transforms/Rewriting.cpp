//===- Rewriting.cpp - A walk that replaces TOSA ops ----------------------===//

#include "Transforms/Rewriting.h"

#include "Support/DeadOps.h"

namespace mlir::tosa_opt {

static bool isRewritable(Operation *op) {
  auto isPlain = [](Type type) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    return tensor ? tensor.getElementType().isSignlessIntOrFloat()
                  : isa<tosa::shapeType>(type);
  };
  return isa_and_nonnull<tosa::TosaDialect>(op->getDialect()) &&
         op->getNumResults() == 1 && op->getNumRegions() == 0 &&
         op->getNumOperands() != 0 && !isa<tosa::CustomOp>(op) &&
         isa<RankedTensorType>(op->getResult(0).getType()) &&
         isPlain(op->getResult(0).getType()) &&
         llvm::all_of(op->getOperandTypes(), isPlain);
}

/// Unlinks `first`, and the ops that only it used, so that later rewrites count
/// uses rightly. They stay in memory until the walk ends.
static void retire(Operation *first, SetVector<Operation *> &retired) {
  SmallVector<Operation *> pending = {first};
  while (!pending.empty()) {
    Operation *op = pending.pop_back_val();
    if (!op || !op->use_empty() || retired.contains(op) || !isRewritable(op))
      continue;
    retired.insert(op);
    for (Value operand : op->getOperands())
      pending.push_back(operand.getDefiningOp());
    op->dropAllReferences();
  }
}

bool rewriteEachOp(Operation *root, RewriteFn rewrite, Order order) {
  SmallVector<Operation *, 0> ops;
  root->walk([&](Operation *op) {
    if (isRewritable(op))
      ops.push_back(op);
  });
  if (order == Order::Backward)
    std::reverse(ops.begin(), ops.end());

  SetVector<Operation *> retired;
  OpBuilder builder(root->getContext());
  for (Operation *op : ops) {
    if (op->use_empty())
      continue;
    builder.setInsertionPoint(op);
    TosaBuilder b(builder, op->getLoc());
    Value result = op->getResult(0), replacement = rewrite(op, b);
    if (!replacement || replacement == result)
      continue;
    if (!b.getRefusal().empty() || replacement.getType() != result.getType()) {
      retire(replacement.getDefiningOp(), retired);
      continue;
    }
    result.replaceAllUsesWith(replacement);
    retire(op, retired);
  }
  for (Operation *op : retired)
    op->erase();
  if (retired.empty())
    return false;
  eraseDeadOps(root, [](Operation *op) {
    return isa<tosa::ConstOp, tosa::ConstShapeOp>(op) || isRewritable(op);
  });
  return true;
}

Value cloneWith(TosaBuilder &b, Operation *op, ValueRange operands,
                ArrayRef<int64_t> shape, Type element) {
  Operation *copy = b.builder.clone(*op);
  copy->setOperands(0, operands.size(), operands);
  Value result = copy->getResult(0);
  result.setType(
      RankedTensorType::get(shape, element ? element : getElementType(result)));
  return result;
}

bool hasStaticShapes(Operation *op) {
  auto isStatic = [](Type type) {
    auto tensor = dyn_cast<TensorType>(type);
    return !tensor || tensor.hasStaticShape();
  };
  return llvm::all_of(op->getOperandTypes(), isStatic) &&
         llvm::all_of(op->getResultTypes(), isStatic);
}

} // namespace mlir::tosa_opt
