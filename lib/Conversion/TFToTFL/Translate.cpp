//===- Translate.cpp - Run the rules over a function ----------------------===//
//
// One walk in program order translates, infers shapes and folds, so each rule
// sees all that can be known of its operands.
//
//===----------------------------------------------------------------------===//

#include "Conversion/TFToTFL/Translate.h"

#include "Conversion/TFToTFL/FuseLayers.h"
#include "Conversion/TFToTFL/Rules/Rules.h"
#include "Dialect/TF/Transforms/Resolve.h"
#include "Dialect/TF/Transforms/RetypingScope.h"
#include "Dialect/TFL/Transforms/ControlFlow.h"
#include "Dialect/TFL/Transforms/Prepare.h"
#include "Support/Trial.h"

#include "mlir/IR/PatternMatch.h"

namespace mlir::tosa_opt::tf {

static Type withShape(Type type, const std::optional<Dims> &shape) {
  Type element = getElementTypeOrSelf(type);
  if (!shape)
    return UnrankedTensorType::get(element);
  return RankedTensorType::get(*shape, element);
}

/// The most precise type that covers both. A list that is not yet a tensor
/// gives way to one that is.
static Type join(Type a, Type b) {
  if (a == b || isVariant(b))
    return a;
  if (isVariant(a))
    return b;
  return withShape(
      a, tfl::joinShapes(tfl::getRankedShape(a), tfl::getRankedShape(b)));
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
  Translator(Operation *root, ArrayRef<Operation *> kept, bool keepFakeQuant)
      : root(root), keepFakeQuant(keepFakeQuant) {
    for (Operation *op : kept)
      op->setAttr(kKeepAttrName, UnitAttr::get(op->getContext()));
    root->walk([&](Operation *op) { inputLocations.insert(op->getLoc()); });
  }
  ~Translator() {
    root->walk([](Operation *op) { op->removeDiscardableAttr(kKeepAttrName); });
  }

  void run() {
    root->walk([&](func::FuncOp function) { run(function); });
  }

private:
  void run(func::FuncOp function);
  void visit(Region &region);
  void visit(Operation *op);
  void visitTF(Operation *op);
  void visitTFL(Operation *op);
  void visitBranch(tfl::IfOp op);
  void visitLoop(tfl::WhileOp op);
  tfl::WhileOp translateCopy(tfl::WhileOp op, const tfl::Shapes &shapes);

  /// Nested loops multiply their copies. Past this many, a loop is translated
  /// once, with the types that it declares.
  static constexpr int kMaxLoopCopies = 4096;

  Operation *root;
  bool keepFakeQuant;
  /// The ops that rules make from TF text have other locations than these.
  DenseSet<Location> inputLocations;
  bool hasAllocatedList = false;
  int copiesLeft = 0;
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
  hasAllocatedList |= allocatePendingList(op);
  IRRewriter rewriter(op);
  RuleContext b(rewriter, op);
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
  if (failed(tfl::inferResultTypes(op, error)))
    return;
  if (auto quantize = dyn_cast<tfl::QuantizeOp>(op);
      quantize && quantize.getQtype())
    quantize.setQtype(quantize.getType());
  if (Results results = foldToConstants(op);
      !llvm::equal(results, op->getResults()))
    IRRewriter(op).replaceOp(op, results);
}

void Translator::visitBranch(tfl::IfOp op) {
  // The branch that is never taken may hold what only training needs.
  if (int64_t condition = tfl::ShapeQuery(op).getInt(op.getCond());
      condition != kUnknown) {
    Region &taken = op->getRegion(condition ? 0 : 1);
    visit(taken);
    for (OpResult result : op->getResults())
      result.setType(
          tfl::getYielded(taken)[result.getResultNumber()].getType());
    return tfl::takeBranch(op, taken);
  }
  for (Region *region : op.getRegions())
    visit(*region);
  if (op.getNumResults() == 0)
    return;
  for (auto [result, a, b] :
       llvm::zip_equal(op.getResults(), tfl::getYielded(op.getThenRegion()),
                       tfl::getYielded(op.getElseRegion())))
    result.setType(
        addDeclared(join(a.getType(), b.getType()), result.getType()));
  for (Region *region : op.getRegions())
    reconcileYield(*region);
}

/// Translates a copy of the loop, as if it carried tensors of these shapes.
tfl::WhileOp Translator::translateCopy(tfl::WhileOp op,
                                       const tfl::Shapes &shapes) {
  --copiesLeft;
  auto copy = cast<tfl::WhileOp>(OpBuilder(op).clone(*op));
  for (auto [i, input, shape] : llvm::enumerate(op.getOperandTypes(), shapes)) {
    Type type = addDeclared(withShape(input, shape),
                            op.getBody().getArgument(i).getType());
    copy.getCond().getArgument(i).setType(type);
    copy.getBody().getArgument(i).setType(type);
    copy.getResult(i).setType(addDeclared(type, op.getType(i)));
  }
  for (Region *region : copy.getRegions())
    visit(*region);
  return copy;
}

/// A TF op shows its result's shape only when it is translated, and what it
/// becomes depends on the shapes that it gets. So each guess at the shapes that
/// the loop carries needs a copy of it.
void Translator::visitLoop(tfl::WhileOp op) {
  tfl::WhileOp copy;
  SmallVector<Type> inputs;
  // The body may show what a list holds, and so turn an input into a tensor.
  auto hasNewInputs = [&] {
    return !llvm::equal(inputs, op.getOperandTypes());
  };
  auto runBody = [&](const tfl::Shapes &shapes) {
    if (copy)
      copy.erase();
    copy = translateCopy(op, shapes);
    tfl::Shapes yielded = shapes;
    for (auto [shape, input, next] :
         llvm::zip_equal(yielded, inputs, tfl::getYielded(copy.getBody())))
      if (!hasNewInputs() && !isVariant(input) && !isVariant(next.getType()))
        shape = tfl::getRankedShape(next.getType());
    return yielded;
  };
  do {
    inputs = llvm::to_vector(op.getOperandTypes());
    tfl::Shapes carried = llvm::map_to_vector(inputs, tfl::getRankedShape);
    tfl::settleLoopShapes(carried, copiesLeft, runBody);
  } while (hasNewInputs());
  reconcileYield(copy.getBody());
  IRRewriter(op).replaceOp(op, copy);
}

void Translator::run(func::FuncOp function) {
  if (!containsTensorFlow(function))
    return;
  RetypingScope scope(function);
  copiesLeft = kMaxLoopCopies;
  // An op that was refused may succeed once its list has become a tensor.
  do {
    hasAllocatedList = false;
    visit(function.getBody());
  } while (hasAllocatedList);
  eraseDeadCode(function);
  fuseLayers(function, [&](Operation *op) {
    return !inputLocations.contains(op->getLoc());
  });
  eraseDeadCode(function);
}

void translateOnce(Operation *root, ArrayRef<Operation *> kept) {
  Translator(root, kept, /*keepFakeQuant=*/false).run();
}

static int64_t countTFOps(Operation *root) {
  int64_t count = 0;
  root->walk([&](Operation *op) { count += !getOperatorName(op).empty(); });
  return count;
}

LogicalResult translate(Operation *root, ArrayRef<Operation *> kept,
                        bool keepFakeQuant) {
  Translator translator(root, kept, keepFakeQuant);
  translator.run();
  // Preparation follows tensors that are partly known, such as the shape of a
  // dynamic batch, and may so find the constant that a rule was missing.
  int64_t left = countTFOps(root);
  while (left != 0) {
    if (failed(tfl::prepare(root)))
      return failure();
    translator.run();
    int64_t before = std::exchange(left, countTFOps(root));
    if (left >= before)
      break;
  }
  return success();
}

void keepListsTogether(Operation *root, SetVector<Operation *> &kept) {
  SmallVector<Operation *> listOps;
  bool isAnyLeft = false;
  root->walk([&](Operation *op) {
    if (isListOp(op))
      listOps.push_back(op);
    else if (!isa<tfl::WhileOp, tfl::YieldOp>(op))
      isAnyLeft |= llvm::any_of(op->getOperandTypes(), isVariant);
  });
  if (!listOps.empty() && !isAnyLeft) {
    Trial trial(root);
    translateOnce(trial.getRoot(), trial.getCopies(kept.getArrayRef()));
    trial.getRoot()->walk([&](Operation *op) { isAnyLeft |= isListOp(op); });
  }
  if (isAnyLeft)
    kept.insert_range(listOps);
}

} // namespace mlir::tosa_opt::tf
