//===- Translate.cpp - Run the rules over a function ----------------------===//
//
// One walk in program order translates, infers shapes and folds, so each rule
// sees all that can be known of its operands.
//
//===----------------------------------------------------------------------===//

#include "Conversion/TFToTFL/Rules/Rules.h"
#include "Conversion/TFToTFL/Steps.h"
#include "Dialect/TF/Transforms/Resolve.h"
#include "Dialect/TF/Transforms/RetypingScope.h"

#include "mlir/IR/PatternMatch.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::tosa_opt::tf {

//===----------------------------------------------------------------------===//
// One op
//===----------------------------------------------------------------------===//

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

static FailureOr<Results> applyRule(RuleContext &b) {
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

llvm::MapVector<Operation *, std::string> explainRefusals(Operation *root) {
  llvm::MapVector<Operation *, std::string> reasons;
  SmallVector<Operation *> secondary;
  // The values that a refusal may have left without a shape or a constant.
  DenseSet<Value> affected;
  bool hasVariable = false;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    bool isAffected = llvm::any_of(op->getOperands(), [&](Value operand) {
      return affected.contains(operand);
    });
    if (!getOperatorName(op).empty()) {
      RuleContext b(op);
      if (failed(applyRule(b))) {
        reasons[op] = "it " + b.getError().str();
        // Once is enough to say that a model is not frozen.
        if (b.getError() == kNotFrozen
                ? std::exchange(hasVariable, true)
                : b.blamesOperand() &&
                      (isAffected || op->getNumOperands() == 0))
          secondary.push_back(op);
        isAffected = true;
      }
    }
    // A refusal within a region may have made its op's types vague.
    if (isAffected || op->getNumRegions() != 0)
      affected.insert_range(op->getResults());
    if (isa<tfl::WhileOp>(op))
      for (Region &region : op->getRegions())
        affected.insert_range(region.getArguments());
  });
  if (secondary.size() < reasons.size())
    for (Operation *op : secondary)
      reasons[op].clear();
  return reasons;
}

//===----------------------------------------------------------------------===//
// The walk
//===----------------------------------------------------------------------===//

/// The most precise type that covers both. A list that is not yet a tensor
/// gives way to one that is.
static Type join(Type a, Type b) {
  if (a == b || isVariant(b))
    return a;
  if (isVariant(a))
    return b;
  std::optional<Dims> shape = tfl::getRankedShape(a);
  std::optional<Dims> other = tfl::getRankedShape(b);
  if (!shape || !other || shape->size() != other->size())
    return UnrankedTensorType::get(getElementTypeOrSelf(a));
  for (auto [size, otherSize] : llvm::zip_equal(*shape, *other))
    if (size != otherSize)
      size = kUnknown;
  return RankedTensorType::get(*shape, getElementTypeOrSelf(a));
}

/// `inferred`, with the sizes that only `declared` knows.
static Type addDeclared(Type inferred, Type declared) {
  FailureOr<std::optional<Dims>> shape = tfl::meetShapes(
      tfl::getRankedShape(inferred), tfl::getRankedShape(declared));
  if (isVariant(declared) || failed(shape) || !*shape)
    return inferred;
  return cast<TensorType>(inferred).clone(**shape);
}

/// Makes a region yield the element types of its op's results. They differ only
/// if some op on a list has been refused.
static void reconcileYield(Region &region) {
  Operation *yield = region.front().getTerminator();
  OpBuilder builder(yield);
  for (auto [operand, type] : llvm::zip_equal(
           yield->getOpOperands(), region.getParentOp()->getResultTypes()))
    if (getElementTypeOrSelf(operand.get()) != getElementTypeOrSelf(type) &&
        !isa<OpaqueType>(getElementTypeOrSelf(type)))
      operand.set(UnrealizedConversionCastOp::create(builder, yield->getLoc(),
                                                     type, operand.get())
                      .getResult(0));
}

namespace {
class Translator {
public:
  explicit Translator(bool keepFakeQuant) : keepFakeQuant(keepFakeQuant) {}

  void run(func::FuncOp function) {
    // An op that was refused may succeed once its list has become a tensor.
    for (int before = -1; before != numAllocatedLists;) {
      before = numAllocatedLists;
      visit(function.getBody());
    }
  }

private:
  void visit(Region &region);
  void visit(Operation *op);
  void visitTF(Operation *op);
  void visitTFL(Operation *op);
  void visitBranch(tfl::IfOp op);
  void visitLoop(tfl::WhileOp op);

  bool keepFakeQuant;
  int numAllocatedLists = 0;
  /// Nested loops multiply their trials. Past this many, a loop is translated
  /// once, with the types that it declares.
  int trialsLeft = 4096;
};
} // namespace

void Translator::visit(Region &region) {
  for (Block &block : region)
    for (Operation &op : llvm::make_early_inc_range(block))
      visit(&op);
}

void Translator::visit(Operation *op) {
  if (auto branch = dyn_cast<tfl::IfOp>(op))
    return visitBranch(branch);
  if (auto loop = dyn_cast<tfl::WhileOp>(op))
    return visitLoop(loop);
  for (Region &region : op->getRegions())
    visit(region);
  if (isa<tfl::ShapeRuleInterface>(op))
    visitTFL(op);
  else if (!getOperatorName(op).empty() && !op->hasAttr(kKeepAttrName))
    visitTF(op);
}

void Translator::visitTF(Operation *op) {
  numAllocatedLists += allocatePendingList(op);
  RuleContext b(op);
  FailureOr<Results> results = applyRule(b);
  if (failed(results))
    return;
  if (keepFakeQuant && isFakeQuant(op))
    return op->getResult(0).setType(results->front().getType());
  b.commit(*results);
}

/// A contradiction is left for shape refinement to report.
void Translator::visitTFL(Operation *op) {
  std::string error;
  FailureOr<Results> results = refineAndFold(op, error);
  if (auto quantize = dyn_cast<tfl::QuantizeOp>(op);
      quantize && quantize.getQtype())
    quantize.setQtype(quantize.getType());
  if (succeeded(results) && !llvm::equal(*results, op->getResults()))
    IRRewriter(op).replaceOp(op, *results);
}

void Translator::visitBranch(tfl::IfOp op) {
  // The branch that is never taken may hold what only training needs.
  if (int64_t condition = tfl::ShapeQuery(op).getInt(op.getCond());
      condition != kUnknown) {
    IRRewriter rewriter(op);
    Region &taken = op->getRegion(condition ? 0 : 1);
    if (taken.empty())
      return rewriter.eraseOp(op);
    visit(taken);
    Operation *yield = taken.front().getTerminator();
    rewriter.inlineBlockBefore(&taken.front(), op);
    rewriter.replaceOp(op, yield->getOperands());
    return rewriter.eraseOp(yield);
  }
  for (Region *region : op.getRegions())
    visit(*region);
  if (op.getNumResults() == 0)
    return;
  for (auto [result, a, b] : llvm::zip_equal(
           op.getResults(), op.getThenRegion().front().back().getOperands(),
           op.getElseRegion().front().back().getOperands()))
    result.setType(
        addDeclared(join(a.getType(), b.getType()), result.getType()));
  for (Region *region : op.getRegions())
    reconcileYield(*region);
}

/// Translates a copy of the loop, on the assumption that each carried value
/// keeps the shape that it starts with. If the body disagrees, forgets the
/// sizes that change and starts again.
void Translator::visitLoop(tfl::WhileOp op) {
  SmallVector<Type> inputs, carried;
  while (true) {
    if (!llvm::equal(inputs, op.getOperandTypes()))
      carried = inputs = llvm::to_vector(op.getOperandTypes());
    bool isLast = --trialsLeft < 0;
    auto trial = cast<tfl::WhileOp>(OpBuilder(op).clone(*op));
    for (auto [i, type] : llvm::enumerate(carried)) {
      if (isLast)
        type = UnrankedTensorType::get(getElementTypeOrSelf(type));
      type = addDeclared(type, op.getBody().getArgument(i).getType());
      trial.getCond().getArgument(i).setType(type);
      trial.getBody().getArgument(i).setType(type);
      trial.getResult(i).setType(addDeclared(type, op.getType(i)));
    }
    for (Region *region : trial.getRegions())
      visit(*region);

    bool isStable = llvm::equal(inputs, op.getOperandTypes());
    for (auto [type, yielded, argument] :
         llvm::zip_equal(carried, trial.getBody().front().back().getOperands(),
                         op.getBody().getArguments())) {
      if (isVariant(type))
        continue;
      Type next =
          addDeclared(join(type, yielded.getType()), argument.getType());
      isStable &= next == std::exchange(type, next);
    }
    if (isStable || (isLast && llvm::equal(inputs, op.getOperandTypes()))) {
      reconcileYield(trial.getBody());
      return IRRewriter(op).replaceOp(op, trial);
    }
    trial.erase();
  }
}

void translate(func::FuncOp function, bool keepFakeQuant) {
  if (!containsTensorFlow(function))
    return;
  RetypingScope scope(function);
  Translator(keepFakeQuant).run(function);
  eraseDeadCode(function);
  fuseLayers(function);
  eraseDeadCode(function);
}

} // namespace mlir::tosa_opt::tf
