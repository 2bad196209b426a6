//===- Functions.cpp - Calls, and the functions that they name ------------===//

#include "Dialect/TF/IR/Node.h"
#include "Dialect/TF/Transforms/Resolve.h"
#include "Dialect/TFL/Transforms/Prepare.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/IR/PatternMatch.h"

namespace mlir::tosa_opt::tf {

/// Turns the forms that the inliner does not know into plain calls.
static void rewriteCall(Operation *op) {
  IRRewriter rewriter(op);
  auto call = [&](Attribute callee, ValueRange arguments) {
    return createOperator(rewriter, op->getLoc(), "StatefulPartitionedCall",
                          arguments, op->getResultTypes(), {{"f", callee}});
  };
  if (isOperator(op, {"LegacyCall"}) && op->getAttr("f"))
    return rewriter.replaceOp(op, call(op->getAttr("f"), op->getOperands()));
  if (!isOperator(op, {"Case", "StatelessCase"}) || op->getNumOperands() == 0)
    return;
  auto branches = op->getAttrOfType<ArrayAttr>("branches");
  if (!branches)
    return;
  OperationState state(getDerivedLocation(op), "tf.CaseRegion",
                       op->getOperand(0), op->getResultTypes());
  for (Attribute branch : branches) {
    rewriter.createBlock(state.addRegion());
    Operation *results = call(branch, op->getOperands().drop_front());
    createOperator(rewriter, op->getLoc(), "Yield", results->getResults(), {});
  }
  rewriter.setInsertionPoint(op);
  rewriter.replaceOp(op, rewriter.create(state));
}

/// Calls `callback` with each function that `op` names.
static void forEachCallee(Operation *op, SymbolTable &symbols,
                          function_ref<void(func::FuncOp)> callback) {
  auto visit = [&](StringRef name) {
    if (auto function = symbols.lookup<func::FuncOp>(name))
      callback(function);
  };
  if (auto once = dyn_cast<tfl::CallOnceOp>(op))
    visit(once.getSessionInitFunction());
  // MLIR's own search misses the properties of unregistered ops.
  for (Attribute attributes :
       {Attribute(op->getRawDictionaryAttrs()), op->getPropertiesAsAttribute()})
    if (attributes)
      attributes.walk(
          [&](SymbolRefAttr symbol) { visit(symbol.getRootReference()); });
}

/// Erases the library functions that nothing reaches, such as gradients. A
/// branch or a loop's body is no entry point, even if it is not marked private.
static void pruneFunctions(ModuleOp module) {
  SymbolTable symbols(module);
  module.walk([&](Operation *op) {
    if (isOperator(op, {"Case", "If", "While", "StatelessCase", "StatelessIf",
                        "StatelessWhile"}))
      forEachCallee(op, symbols, [&](func::FuncOp callee) {
        if (!callee->isAncestor(op) && !callee->hasAttr("tf.entry_function"))
          callee.setPrivate();
      });
  });
  SetVector<Operation *> reached;
  for (Operation &op : *module.getBody())
    if (auto function = dyn_cast<func::FuncOp>(op);
        !function || function.isPublic())
      reached.insert(&op);
  if (reached.empty())
    return;
  for (size_t i = 0; i < reached.size(); ++i)
    reached[i]->walk([&](Operation *op) {
      forEachCallee(op, symbols,
                    [&](func::FuncOp callee) { reached.insert(callee); });
    });
  for (auto function :
       llvm::make_early_inc_range(module.getOps<func::FuncOp>()))
    if (!reached.contains(function))
      function.erase();
}

static LogicalResult normalizeAll(ModuleOp module) {
  for (auto function : module.getOps<func::FuncOp>())
    if (failed(normalize(function)))
      return failure();
  return success();
}

LogicalResult resolveModule(ModuleOp module, FoldFn fold) {
  if (!containsTensorFlow(module))
    return success();
  pruneFunctions(module);
  module.walk(rewriteCall);
  if (failed(normalizeAll(module)) || failed(tfl::inlineCalls(module)) ||
      failed(normalizeAll(module)) || failed(resolveVariables(module, fold)))
    return failure();
  pruneFunctions(module);
  return success();
}

} // namespace mlir::tosa_opt::tf
