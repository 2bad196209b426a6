//===- ShapeAnalysis.cpp - What is known of each tensor -------------------===//

#include "Dialect/TFL/Transforms/ShapeAnalysis.h"

#include "Dialect/TFL/Transforms/DynamicSizes.h"
#include "Dialect/TFL/Transforms/Evaluate.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::tosa_opt::tfl {

namespace {
struct RefinedQuery : ShapeQuery {
  RefinedQuery(Operation *op, const ShapeAnalysis &analysis)
      : ShapeQuery(op), analysis(analysis) {}

  std::optional<Dims> findShape(Value value) const override {
    return analysis.getShape(value);
  }

  std::optional<Dims> findValues(Value value) const override {
    const Fact *fact = analysis.find(value);
    if (fact && fact->elements && !getElementTypeOrSelf(value).isF32())
      return fact->elements;
    return ShapeQuery::findValues(value);
  }

  std::optional<double> findFloat(Value value) const override {
    const Fact *fact = analysis.find(value);
    if (fact && fact->elements && getElementTypeOrSelf(value).isF32() &&
        fact->elements->size() == 1 && fact->elements->front() != kUnknown)
      return decodeFloat(fact->elements->front());
    return ShapeQuery::findFloat(value);
  }

  const ShapeAnalysis &analysis;
};
} // namespace

const Fact *ShapeAnalysis::find(Value value) const {
  auto it = facts.find(value);
  return it == facts.end() ? nullptr : &it->second;
}

std::optional<Dims> ShapeAnalysis::getShape(Value value) const {
  const Fact *fact = find(value);
  return fact ? fact->shape : getRankedShape(value.getType());
}

std::optional<Dims> ShapeAnalysis::getElements(Value value) const {
  const Fact *fact = find(value);
  return fact && fact->elements ? fact->elements : getConstantElements(value);
}

Multiple ShapeAnalysis::getSize(Value value, size_t axis) const {
  const Fact *fact = find(value);
  if (fact && !fact->sizeMultiples.empty() && fact->sizeMultiples[axis].factor)
    return fact->sizeMultiples[axis];
  return {{value, axis}, 1};
}

Fact ShapeAnalysis::get(Value value) const {
  const Fact *fact = find(value);
  return {getShape(value), getElements(value),
          fact ? fact->variable : Attribute()};
}

Region *ShapeAnalysis::getTakenBranch(IfOp op) const {
  std::optional<Dims> condition = getElements(op.getCond());
  if (!condition || condition->size() != 1 || condition->front() == kUnknown ||
      getElementTypeOrSelf(op.getCond()).isF32())
    return nullptr;
  return condition->front() ? &op.getThenRegion() : &op.getElseRegion();
}

void ShapeAnalysis::bind(Value value, Fact fact, Operation *op) {
  std::optional<Dims> declared = getRankedShape(value.getType());
  FailureOr<std::optional<Dims>> met = meetShapes(fact.shape, declared);
  // A handle's own shape means nothing.
  if (failed(met) && !fact.variable)
    errors[op] = "passes a tensor of shape " + formatDims(*fact.shape) +
                 " as one of shape " + formatDims(*declared);
  if (succeeded(met) && !fact.variable)
    fact.shape = *met;
  else
    fact = {declared, std::nullopt, fact.variable};
  facts[value] = std::move(fact);
}

void ShapeAnalysis::visitRule(Operation *op) {
  RefinedQuery query(op, *this);
  if (failed(query.run())) {
    errors[op] = query.getError();
    for (Value result : op->getResults())
      facts.erase(result);
    return;
  }
  SmallVector<Fact, 1> found;
  for (OpResult result : op->getResults()) {
    Fact &fact = found.emplace_back(query.getResult(result.getResultNumber()));
    if (fact.shape && isTracked(*fact.shape, getElementTypeOrSelf(result)))
      fact.elements = evaluate(
          result, query, [&](Value operand) { return getElements(operand); });
  }
  inferMultiples(op, *this, found);
  for (auto [result, fact] : llvm::zip_equal(op->getResults(), found))
    facts[result] = std::move(fact);
}

void ShapeAnalysis::visitBranch(IfOp op) {
  Region *taken = getTakenBranch(op);
  for (Region *region : op.getRegions())
    if (!taken || region == taken)
      visit(*region);
  for (auto [i, result] : llvm::enumerate(op.getResults())) {
    Fact fact = get(getYielded(taken ? *taken : op.getThenRegion())[i]);
    if (!taken) {
      Fact other = get(getYielded(op.getElseRegion())[i]);
      if (fact.shape != other.shape)
        other.elements.reset();
      fact = {joinShapes(fact.shape, other.shape),
              joinShapes(fact.elements, other.elements),
              fact.variable == other.variable ? fact.variable : Attribute()};
    }
    bind(result, std::move(fact), op);
  }
}

void ShapeAnalysis::visitLoop(WhileOp op) {
  Loop loop = loops.lookup(op);
  bool isFirstVisit = loop.shapes.empty();
  for (auto [i, input] : llvm::enumerate(op.getInputs())) {
    if (isFirstVisit)
      loop.shapes.push_back(getShape(input));
    else
      widenShape(loop.shapes[i], getShape(input));
  }
  auto bindCarried = [&](ValueRange values) {
    for (auto [i, value] : llvm::enumerate(values))
      bind(value,
           isInvariant(op, i) ? get(op.getOperand(i)) : Fact(loop.shapes[i]),
           op);
  };
  settleLoopShapes(loop.shapes, loop.repeatsLeft, [&](const Shapes &) {
    bindCarried(op.getBody().getArguments());
    visit(op.getBody());
    return llvm::map_to_vector(getYielded(op.getBody()),
                               [&](Value next) { return getShape(next); });
  });
  for (auto [next, argument] :
       llvm::zip(getYielded(op.getBody()), op.getBody().getArguments())) {
    std::optional<Dims> declared = getRankedShape(argument.getType());
    for (Value value : {op.getOperand(argument.getArgNumber()), next})
      if (!get(value).variable && failed(meetShapes(getShape(value), declared)))
        errors[op] = "carries a tensor of shape " +
                     formatDims(*getShape(value)) + " as one of shape " +
                     formatDims(*declared);
  }
  bindCarried(op.getCond().getArguments());
  visit(op.getCond());
  bindCarried(op.getResults());
  loops[op] = std::move(loop);
}

void ShapeAnalysis::visitAssignment(AssignVariableOp op) {
  Attribute variable = get(op.getResourceId()).variable;
  if (!variable) {
    stale |= std::exchange(trustVariables, false);
    return;
  }
  std::optional<Dims> shape = getShape(op.getValue());
  auto [it, isNew] = variables.try_emplace(variable, shape);
  if (isNew || widenShape(it->second, shape))
    stale |= trustVariables && readVariables.contains(variable);
}

void ShapeAnalysis::visitRead(ReadVariableOp op) {
  Attribute variable = get(op.getResourceId()).variable;
  Fact fact;
  if (variable && trustVariables) {
    readVariables.insert(variable);
    fact.shape = variables.lookup(variable);
  }
  bind(op.getResult(), std::move(fact), op);
}

void ShapeAnalysis::visit(Operation *op) {
  if (auto *it = errors.find(op); it != errors.end())
    it->second.clear();
  TypeSwitch<Operation *>(op)
      .Case([&](IfOp branch) { visitBranch(branch); })
      .Case([&](WhileOp loop) { visitLoop(loop); })
      .Case([&](AssignVariableOp assign) { visitAssignment(assign); })
      .Case([&](ReadVariableOp read) { visitRead(read); })
      .Case([&](VarHandleOp handle) {
        auto name =
            ArrayAttr::get(op->getContext(), {handle.getContainerAttr(),
                                              handle.getSharedNameAttr()});
        bind(handle.getResult(), {{}, {}, name}, op);
      })
      .Case<ConstOp, QConstOp>([&](auto constant) {
        bind(constant.getResult(),
             Fact(Dims(constant.getValue().getShapedType().getShape())), op);
      })
      .Case<ShapeRuleInterface, CustomOp>([&](auto) { visitRule(op); })
      .Default([&](Operation *) {
        for (Region &region : op->getRegions())
          visit(region);
      });
}

void ShapeAnalysis::visit(Region &region) {
  for (Operation &op : region.getOps())
    visit(&op);
}

LogicalResult ShapeAnalysis::run(ArrayRef<func::FuncOp> functions,
                                 bool wholeProgram) {
  // Initializers go first, since they give the variables their first shapes.
  llvm::StringSet<> initializers;
  for (func::FuncOp function : functions)
    function.walk([&](CallOnceOp op) {
      initializers.insert(op.getSessionInitFunction());
    });
  SmallVector<func::FuncOp> ordered;
  for (bool isInitializer : {true, false})
    for (func::FuncOp function : functions)
      if (initializers.contains(function.getName()) == isInitializer)
        ordered.push_back(function);

  trustVariables = wholeProgram;
  int rounds = 0;
  do {
    trustVariables &= ++rounds < kMaxRounds;
    stale = false;
    facts.clear();
    errors.clear();
    loops.clear();
    readVariables.clear();
    for (func::FuncOp function : ordered)
      visit(function.getBody());
  } while (stale);

  LogicalResult result = success();
  for (auto &[op, message] : errors)
    if (!message.empty())
      result = op->emitOpError(message);
  return result;
}

} // namespace mlir::tosa_opt::tfl
