//===- Apply.cpp - Apply the rule for one op ------------------------------===//

#include "Conversion/TFToTFL/Rules/Rules.h"

#include "llvm/Support/FormatVariadic.h"

namespace mlir::tosa_opt::tf {

static constexpr StringLiteral kNotFrozen =
    "uses a variable whose value is not in this file; freeze the model by "
    "exporting it with utils/export-tf";

static bool isHandle(Type type) {
  return isResource(type) ||
         TFTypeDialect::getTypeName(getElementTypeOrSelf(type))
             .ends_with("ref");
}

/// Checks what every rule takes for granted.
static void checkSignature(RuleContext &b, const Rule &rule) {
  Operation *op = b.getOp();
  int count = op->getNumOperands();
  if (rule.operands >= 0 ? count != rule.operands : count < -rule.operands)
    b.fail(llvm::formatv("needs {0}{1} operands, but has {2}",
                         rule.operands < 0 ? "at least " : "",
                         std::abs(rule.operands), count));
  b.require(op->getNumResults() > 0, "needs a result");
  b.require(op->getNumRegions() == 0, "cannot have a region");
  SmallVector<Type> types(op->getOperandTypes());
  llvm::append_range(types, op->getResultTypes());
  for (auto [i, type] : llvm::enumerate(types)) {
    std::optional<Dims> shape = tfl::getRankedShape(type);
    if (!isa<TensorType>(type) || (shape && !tfl::isWithinLimits(*shape))) {
      b.fail(llvm::formatv("cannot work on {0}", type));
      continue;
    }
    // Only the first operand and the results of a list op can be lists.
    bool mayBeList = isListOp(op) && (i == 0 || static_cast<int>(i) >= count);
    if (isa<IntegerType, FloatType, ComplexType>(getElementTypeOrSelf(type)) ||
        (mayBeList && isVariant(type)))
      continue;
    // A constant, such as a string, matters only for the op that uses it.
    std::string reason = llvm::formatv("cannot work on {0}", type);
    count == 0 ? b.failForOperand(reason) : b.fail(reason);
  }
}

FailureOr<Results> applyRule(RuleContext &b) {
  Operation *op = b.getOp();
  const Rule *rule = findRule(getOperatorName(op));
  if (!rule) {
    b.fail("is not a supported operator");
  } else if (rule->translate) {
    checkSignature(b, *rule);
  } else if (llvm::any_of(op->getOperandTypes(), isHandle) ||
             llvm::any_of(op->getResultTypes(), isHandle) ||
             rule->names.contains("Variable")) {
    b.fail(kNotFrozen);
  } else if (rule->names.contains("Placeholder")) {
    b.fail("needs to be an argument of its function");
  } else {
    b.fail("is malformed, or names a function that is not defined here");
  }
  if (b.hasFailed())
    return failure();
  Results results = rule->translate(b);
  if (failed(b.check(results)))
    return failure();
  return results;
}

SmallVector<Refusal> explainRefusals(Operation *root) {
  SmallVector<Refusal> refusals;
  // The positions of those that an earlier one may explain.
  SmallVector<size_t> secondary;
  // The values that a refusal may have left without a shape or a constant.
  DenseSet<Value> affected;
  bool hasVariable = false;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    bool isAffected = llvm::any_of(op->getOperands(), [&](Value operand) {
      return affected.contains(operand);
    });
    if (!getOperatorName(op).empty()) {
      IRRewriter rewriter(op);
      RuleContext b(rewriter, op);
      if (failed(applyRule(b))) {
        // Once is enough to say that a model is not frozen.
        bool needsVariable = b.getError() == kNotFrozen;
        bool lacksOperand =
            b.blamesOperand() && (isAffected || op->getNumOperands() == 0);
        if (needsVariable ? hasVariable : lacksOperand)
          secondary.push_back(refusals.size());
        hasVariable |= needsVariable;
        refusals.emplace_back(op, "it " + b.getError().str());
        isAffected = true;
      }
    }
    // A refusal within a region may have left its op's results without shapes.
    if (isAffected || op->getNumRegions() != 0)
      affected.insert_range(op->getResults());
    if (isa<tfl::WhileOp>(op))
      for (Region &region : op->getRegions())
        affected.insert_range(region.getArguments());
  });
  if (secondary.size() < refusals.size())
    for (size_t i : secondary)
      refusals[i].reason.clear();
  return refusals;
}

} // namespace mlir::tosa_opt::tf
