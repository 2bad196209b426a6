//===- FlattenGraphs.cpp - Remove tf_executor -----------------------------===//

#include "Dialect/TF/Transforms/FlattenGraphs.h"

#include "Dialect/TF/IR/ExportDialects.h"
#include "Dialect/TF/IR/Node.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::tosa_opt::tf {

static StringRef getExecutorName(Operation *op) {
  StringRef name = op->getName().getStringRef();
  return name.consume_front("tf_executor.") ? name : "";
}

static bool isControl(Value value) {
  return value.getType() ==
         TFExecutorDialect::getControlType(value.getContext());
}

static SmallVector<Value> getTensors(ValueRange values) {
  return llvm::filter_to_vector(values,
                                [](Value value) { return !isControl(value); });
}

/// The one block of a graph or island, if it passes on what the op returns.
static FailureOr<Block *> getBody(Operation *op, StringRef terminator) {
  if (op->getNumRegions() == 1 && op->getRegion(0).hasOneBlock()) {
    Block &block = op->getRegion(0).front();
    if (!block.empty() && block.getNumArguments() == 0 &&
        getExecutorName(&block.back()) == terminator &&
        getTensors(block.back().getOperands()).size() ==
            getTensors(op->getResults()).size())
      return &block;
  }
  return op->emitOpError("needs one block that ends in a tf_executor.")
         << terminator << " of its results";
}

static LogicalResult refuseDataflow(Operation *op) {
  return op->emitOpError(
      "is part of TensorFlow 1 control flow that cannot be converted as it "
      "is; export the graph with utils/export-tf, which turns it into tf.If "
      "and tf.While");
}

namespace {

/// A value exists only if `first` is `second`: it comes from a Switch.
using Guard = std::pair<Value, bool>;
using Guards = SmallVector<Guard, 2>;

/// Moves the nodes of one graph out of it, in order.
class GraphFlattener {
public:
  explicit GraphFlattener(Operation *graph) : graph(graph), builder(graph) {}
  LogicalResult run();

private:
  LogicalResult moveIsland(Operation *island);
  LogicalResult moveSwitch(Operation *op);
  LogicalResult moveMerge(Operation *op);
  Guards collectGuards(Operation *op) const;
  void replace(Value from, Value to, const Guards &known);
  void guardControls(Operation *op, const Guards &known);

  Operation *graph;
  OpBuilder builder;
  DenseMap<Value, Guards> guards;
};

} // namespace

Guards GraphFlattener::collectGuards(Operation *op) const {
  Guards all;
  op->walk([&](Operation *nested) {
    for (Value operand : nested->getOperands())
      for (Guard guard : guards.lookup(operand))
        if (!llvm::is_contained(all, guard))
          all.push_back(guard);
  });
  return all;
}

void GraphFlattener::replace(Value from, Value to, const Guards &known) {
  from.replaceAllUsesWith(to);
  if (!known.empty())
    guards[to] = known;
}

void GraphFlattener::guardControls(Operation *op, const Guards &known) {
  for (Value result : op->getResults())
    if (isControl(result) && !known.empty())
      guards[result] = known;
}

LogicalResult GraphFlattener::moveIsland(Operation *island) {
  FailureOr<Block *> body = getBody(island, "yield");
  if (failed(body))
    return failure();
  Guards known = collectGuards(island);
  for (Operation &op :
       llvm::make_early_inc_range(llvm::drop_end((*body)->getOperations()))) {
    // Both sides of a Switch will run, so neither may have an effect.
    if (!known.empty() && op.getNumResults() == 0 &&
        !isOperator(&op, {"Assert", "NoOp"}))
      return refuseDataflow(&op);
    op.moveBefore(graph);
  }
  for (auto [from, to] :
       llvm::zip_equal(getTensors(island->getResults()),
                       getTensors((*body)->back().getOperands())))
    replace(from, to, known);
  guardControls(island, known);
  return success();
}

LogicalResult GraphFlattener::moveSwitch(Operation *op) {
  SmallVector<Value> inputs = getTensors(op->getOperands());
  SmallVector<Value> outputs = getTensors(op->getResults());
  if (inputs.size() != 2 || outputs.size() != 2)
    return op->emitOpError("needs two tensor operands and results");
  Value condition = inputs[1];
  while (isOperator(condition.getDefiningOp(), {"Identity"}) &&
         condition.getDefiningOp()->getNumOperands() == 1)
    condition = condition.getDefiningOp()->getOperand(0);
  Guards known = collectGuards(op);
  guardControls(op, known);
  for (bool taken : {false, true}) {
    Operation *copy = createOperator(builder, op->getLoc(), "Identity",
                                     inputs[0], outputs[taken].getType());
    copy->setAttr("switch", builder.getBoolAttr(taken));
    Guards side = known;
    side.emplace_back(condition, taken);
    replace(outputs[taken], copy->getResult(0), side);
  }
  return success();
}

LogicalResult GraphFlattener::moveMerge(Operation *op) {
  SmallVector<Value> inputs = getTensors(op->getOperands());
  SmallVector<Value> outputs = getTensors(op->getResults());
  if (inputs.size() != 2 || outputs.size() != 2 || !outputs[1].use_empty())
    return refuseDataflow(op);
  Guards first = guards.lookup(inputs[0]);
  Guards second = guards.lookup(inputs[1]);
  auto *choice = llvm::find_if(first, [&](Guard guard) {
    return llvm::is_contained(second, Guard(guard.first, !guard.second));
  });
  if (choice == first.end())
    return refuseDataflow(op);
  if (!choice->second)
    std::swap(inputs[0], inputs[1]);

  OperationState state(op->getLoc(), "tf.IfRegion", choice->first,
                       outputs[0].getType());
  for (Value input : inputs) {
    OpBuilder branch(op->getContext());
    branch.createBlock(state.addRegion());
    createOperator(branch, op->getLoc(), "Yield", input, {});
  }
  llvm::erase_if(
      first, [&](Guard guard) { return !llvm::is_contained(second, guard); });
  replace(outputs[0], builder.create(state)->getResult(0), first);
  guardControls(op, first);
  return success();
}

LogicalResult GraphFlattener::run() {
  FailureOr<Block *> body = getBody(graph, "fetch");
  if (failed(body))
    return failure();
  for (Operation &op : llvm::drop_end((*body)->getOperations())) {
    StringRef name = getExecutorName(&op);
    if (name == "ControlTrigger")
      continue;
    if (failed(name == "island"   ? moveIsland(&op)
               : name == "Switch" ? moveSwitch(&op)
               : name == "Merge"  ? moveMerge(&op)
                                  : refuseDataflow(&op)))
      return failure();
  }
  // What is left in the graph goes with it, so nothing outside may need it.
  for (Operation &op : **body)
    for (Operation *user : op.getUsers())
      if (!graph->isAncestor(user))
        return user->emitOpError("uses a control dependency as a tensor");
  SmallVector<Value> fetched = getTensors((*body)->back().getOperands());
  if (fetched.size() != graph->getNumResults())
    return graph->emitOpError("returns a control dependency");
  graph->replaceAllUsesWith(fetched);
  graph->erase();
  return success();
}

/// Whether `op` is a side of a Switch, or a copy of one.
static bool isBranchMarker(Operation *op) {
  for (; isOperator(op, {"Identity"}) && op->getNumOperands() == 1;
       op = op->getOperand(0).getDefiningOp())
    if (op->hasAttr("switch"))
      return true;
  return false;
}

/// Gives a bare GraphDef the signature that its nodes imply.
static void inferSignature(func::FuncOp function) {
  Block &body = function.front();
  SmallVector<Value> results;
  SmallVector<StringRef> inputNames, outputNames;
  for (Operation &op : llvm::make_early_inc_range(body.without_terminator())) {
    if (isOperator(&op, {"Placeholder"}) && op.getNumResults() == 1) {
      inputNames.push_back(getNodeName(&op));
      op.getResult(0).replaceAllUsesWith(
          body.addArgument(op.getResult(0).getType(), op.getLoc()));
      op.erase();
    } else if (op.getNumResults() > 0 && op.getNumOperands() > 0 &&
               op.use_empty() && !isBranchMarker(&op)) {
      outputNames.push_back(getNodeName(&op));
      results.push_back(op.getResult(0));
    }
  }
  body.getTerminator()->setOperands(results);
  Builder builder(function.getContext());
  function.setType(builder.getFunctionType(body.getArgumentTypes(),
                                           ValueRange(results).getTypes()));
  if (llvm::is_contained(inputNames, "") || llvm::is_contained(outputNames, ""))
    return;
  function->setAttr(
      "tf.entry_function",
      builder.getDictionaryAttr(
          {{"inputs", builder.getStringAttr(llvm::join(inputNames, ","))},
           {"outputs", builder.getStringAttr(llvm::join(outputNames, ","))}}));
}

LogicalResult flattenGraphs(func::FuncOp function) {
  SmallVector<Operation *> graphs;
  bool hasPlaceholder = false;
  function.walk([&](Operation *op) {
    if (getExecutorName(op) == "graph")
      graphs.push_back(op);
    hasPlaceholder |= isOperator(op, {"Placeholder"});
  });
  for (Operation *graph : graphs)
    if (failed(GraphFlattener(graph).run()))
      return failure();
  if (hasPlaceholder && function.getNumArguments() == 0 &&
      function.getNumResults() == 0 && function.getBody().hasOneBlock())
    inferSignature(function);
  return success();
}

} // namespace mlir::tosa_opt::tf
