//===- Normalize.cpp - Leave only computation in TF -----------------------===//

#include "Conversion/TFToTFL/Rules.h"
#include "Conversion/TFToTFL/Steps.h"

#include "Dialect/TF/Transforms/FlattenGraphs.h"
#include "Dialect/TFL/Transforms/Prepare.h"

#include "mlir/IR/PatternMatch.h"

namespace mlir::tosa_opt::tf {

/// The operators that pass on their first operand, and those that do nothing
/// that a result depends on.
static constexpr StringLiteral kCopies =
    "CheckNumerics CheckNumericsV2 DebugIdentity DeepCopy GuaranteeConst "
    "Identity PlaceholderWithDefault PreventGradient Print Snapshot "
    "StopGradient";
static constexpr StringLiteral kSideEffects = "Assert NoOp PrintV2";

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
    std::optional<Dims> shape = *tfl::meetShapes(
        tfl::getRankedShape(input.getType()), tfl::getRankedShape(type));
    if (shape && !getOperatorName(input.getDefiningOp()).empty() &&
        input.getParentBlock() == op->getBlock())
      input.setType(cast<TensorType>(input.getType()).clone(*shape));
  }
  IRRewriter(op).replaceOp(op, inputs);
}

/// Lets a loop's regions capture the values that it only passes along: weights
/// and variables must be visible to the ops that use them.
static void bypassInvariants(tfl::WhileOp loop) {
  Operation *yield = loop.getBody().front().getTerminator();
  for (auto [i, input] : llvm::enumerate(loop.getInputs())) {
    Value next = yield->getOperand(i);
    if (next != input && next != loop.getBody().getArgument(i))
      continue;
    for (Region *region : loop.getRegions())
      region->getArgument(i).replaceAllUsesWith(input);
    loop.getResult(i).replaceAllUsesWith(input);
  }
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
      bypassInvariants(loop);
    }
  });
  eraseDeadCode(function);
  return success();
}

//===----------------------------------------------------------------------===//
// Functions
//===----------------------------------------------------------------------===//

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

LogicalResult resolveModule(ModuleOp module) {
  if (!containsTensorFlow(module))
    return success();
  pruneFunctions(module);
  module.walk(rewriteCall);
  if (failed(normalizeAll(module)) || failed(tfl::inlineCalls(module)) ||
      failed(normalizeAll(module)) || failed(resolveVariables(module)))
    return failure();
  pruneFunctions(module);
  return success();
}

ArrayRef<Rule> getProgramRules() {
  static constexpr Rule rules[] = {
      {kCopies, 0, nullptr, "Passes on its input."},
      {"IdentityN", 0, nullptr, "Passes on its inputs."},
      {kSideEffects, 0, nullptr, "Dropped."},
      {"LegacyCall PartitionedCall StatefulPartitionedCall", 0, nullptr,
       "Inlined; no recursion."},
      {"Case CaseRegion If IfRegion StatelessCase StatelessIf", 0, nullptr},
      {"StatelessWhile While WhileRegion", 0, nullptr,
       "For TOSA, carried values keep their shapes."},
      {"Placeholder", 0, nullptr, "In a graph with no signature."},
      {"AssignAddVariableOp AssignSubVariableOp AssignVariableOp "
       "ReadVariableOp ResourceGather VarHandleOp VariableShape",
       0, nullptr, "The variable's first value must be in the file."},
      {"Variable VariableV2", 0, nullptr, "Only once frozen."},
  };
  return rules;
}

} // namespace mlir::tosa_opt::tf
