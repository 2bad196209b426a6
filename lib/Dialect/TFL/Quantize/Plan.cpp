//===- Plan.cpp - The precision of each op --------------------------------===//

#include "Dialect/TFL/Quantize/Plan.h"

#include "Support/Boundary.h"
#include "Support/SourceLocation.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "llvm/Support/GlobPattern.h"

namespace mlir::tosa_opt::tfl {

static SmallVector<StringRef> getNames(Operation *op) {
  SmallVector<StringRef> names = {op->getName().getStringRef(),
                                  op->getName().stripDialect()};
  if (const BuiltinInfo *info = findBuiltinInfo(op))
    names.push_back(info->name);
  for (unsigned i = 0; i < op->getNumResults(); ++i)
    names.push_back(getTensorName(op->getLoc(), i));
  for (OpOperand &use : op->getUses())
    if (auto exit = dyn_cast<func::ReturnOp>(use.getOwner()))
      names.push_back(
          boundary::getOutputName(exit.getParentOp(), use.getOperandNumber()));
  return names;
}

FailureOr<SmallVector<Operation *>> findMatchingOps(Operation *root,
                                                    StringRef pattern) {
  llvm::Expected<llvm::GlobPattern> glob = llvm::GlobPattern::create(pattern);
  if (!glob)
    return emitError(root->getLoc(), "'")
           << pattern
           << "' is no pattern of names: " << llvm::toString(glob.takeError());
  SmallVector<Operation *> ops;
  root->walk([&](BuiltinOpInterface op) {
    // A name may itself have brackets.
    if (llvm::any_of(getNames(op), [&](StringRef name) {
          return !name.empty() && (name == pattern || glob->match(name));
        }))
      ops.push_back(op);
  });
  return ops;
}

FailureOr<Plan> planToKeepFloat(Operation *root,
                                ArrayRef<std::string> patterns) {
  Plan plan;
  for (StringRef pattern : patterns) {
    FailureOr<SmallVector<Operation *>> ops = findMatchingOps(root, pattern);
    if (failed(ops))
      return failure();
    for (Operation *op : *ops)
      plan[op] = Precision::Float;
  }
  return plan;
}

bool followsItsOperands(Operation *op) {
  if (llvm::none_of(op->getResults(), isFloat))
    return !isa<QuantizeOp>(op);
  return onlyMovesData(op) && !getConstantTable(op) &&
         llvm::hasSingleElement(getFloatOperands(op));
}

void completePlan(func::FuncOp function, Precision base, Plan &plan) {
  if (plan.empty())
    return;
  auto isOpen = [&](Operation *op) {
    return !plan.contains(op) && followsItsOperands(op);
  };
  // For each open op, the best precision that reaches it.
  Plan open;
  auto getPrecision = [&](Operation *op) {
    return open.contains(op) ? open[op] : plan.lookup_or(op, base);
  };
  for (Operation &op : function.front()) {
    if (!isOpen(&op))
      continue;
    Precision given = base;
    for (OpOperand &operand : getFloatOperands(&op)) {
      Operation *source = operand.get().getDefiningOp();
      given = std::max(given, source ? getPrecision(source) : Precision::Float);
    }
    open[&op] = given;
  }
  for (Operation &op : llvm::reverse(function.front())) {
    if (!open.contains(&op) || llvm::none_of(op.getResults(), isFloat))
      continue;
    Precision needed = base;
    for (Operation *user : op.getUsers())
      needed = std::max(needed, getPrecision(user));
    open[&op] = std::min(open[&op], needed);
  }
  for (auto [op, precision] : open)
    if (precision != base)
      plan[op] = precision;
}

} // namespace mlir::tosa_opt::tfl
