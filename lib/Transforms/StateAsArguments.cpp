//===- StateAsArguments.cpp - The caller keeps the state ------------------===//

#include "Builder/Tensors.h"
#include "Support/Boundary.h"
#include "Support/Constants.h"
#include "Transforms/CleanUp.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::tosa_opt {

/// The value that each variable has at some point, by its name.
using State = llvm::MapVector<StringAttr, Value>;

static StringAttr getVariableName(Operation *op) {
  return isa<tosa::VariableReadOp, tosa::VariableWriteOp>(op)
             ? op->getAttrOfType<StringAttr>("name")
             : nullptr;
}

static SetVector<StringAttr> findVariables(Operation *root) {
  SetVector<StringAttr> names;
  root->walk([&](Operation *op) {
    if (StringAttr name = getVariableName(op))
      names.insert(name);
  });
  return names;
}

static void threadState(Block &block, State &state);

/// Makes a loop or a branch take and give the variables that it uses.
static void threadThrough(Operation *op, State &state) {
  SetVector<StringAttr> names = findVariables(op);
  if (names.empty())
    return;
  OperationState wider(op->getLoc(), op->getName(), op->getOperands(),
                       op->getResultTypes(), op->getAttrs());
  for (StringAttr name : names) {
    wider.addOperands(state[name]);
    wider.addTypes(state[name].getType());
  }
  for (Region &region : op->getRegions()) {
    State inner;
    for (StringAttr name : names)
      inner[name] = region.addArgument(state[name].getType(), op->getLoc());
    threadState(region.front(), inner);
    Operation *yield = region.front().getTerminator();
    if (isa<tosa::IfOp>(op) || region.getRegionNumber() == 1)
      yield->insertOperands(yield->getNumOperands(),
                            llvm::to_vector(inner.values()));
    wider.addRegion()->takeBody(region);
  }
  ResultRange results = OpBuilder(op).create(wider)->getResults();
  for (auto [name, result] :
       llvm::zip_equal(names, results.take_back(names.size())))
    state[name] = result;
  op->replaceAllUsesWith(results.drop_back(names.size()));
  op->erase();
}

static void threadState(Block &block, State &state) {
  for (Operation &op : llvm::make_early_inc_range(block)) {
    StringAttr name = getVariableName(&op);
    if (!name) {
      if (op.getNumRegions() != 0)
        threadThrough(&op, state);
      continue;
    }
    OpBuilder builder(&op);
    auto retype = [&](Value x, Type type) -> Value {
      return x.getType() == type
                 ? x
                 : tosa::IdentityOp::create(builder, op.getLoc(), type, x);
    };
    if (isa<tosa::VariableReadOp>(op))
      op.getResult(0).replaceAllUsesWith(
          retype(state[name], op.getResult(0).getType()));
    else
      state[name] = retype(op.getOperand(0), state[name].getType());
    op.erase();
  }
}

/// Why the read or write `op` cannot become a value that is passed on, or "".
static StringRef findObstacle(Operation *op) {
  Operation *parent = op->getParentOp();
  for (Operation *child = op; !isa<func::FuncOp>(parent);
       child = parent, parent = parent->getParentOp()) {
    if (!isa<tosa::IfOp, tosa::WhileOp>(parent) ||
        !child->getParentRegion()->hasOneBlock())
      return "it uses a variable within an op that is not TOSA";
    if (isa<tosa::VariableWriteOp>(op) && isa<tosa::WhileOp>(parent) &&
        child->getParentRegion()->getRegionNumber() == 0)
      return "it writes a variable in the condition of a loop";
  }
  auto function = cast<func::FuncOp>(parent);
  return function.isPublic() && function.getBody().hasOneBlock()
             ? ""
             : "it uses a variable in a function that is not inlined";
}

static void addArguments(func::FuncOp function,
                         ArrayRef<tosa::VariableOp> variables) {
  Builder b(function);
  State state;
  for (tosa::VariableOp variable : variables) {
    NamedAttrList attributes;
    attributes.set(boundary::kName, variable.getSymNameAttr());
    Type type = tosa::getVariableType(variable);
    (void)function.insertResult(function.getNumResults(), type,
                                attributes.getDictionary(b.getContext()));
    Attribute initial = variable.getInitialValueAttr();
    attributes.set(boundary::kInitialValue,
                   initial ? initial : b.getZeroAttr(type));
    (void)function.insertArgument(function.getNumArguments(), type,
                                  attributes.getDictionary(b.getContext()),
                                  variable.getLoc());
    state[variable.getSymNameAttr()] = function.getArguments().back();
  }
  threadState(function.front(), state);
  Operation *end = function.front().getTerminator();
  end->insertOperands(end->getNumOperands(), llvm::to_vector(state.values()));

  // Those who read this list expect a name for each argument.
  auto listed =
      function->getAttrOfType<DictionaryAttr>(boundary::kEntryFunction);
  if (!listed)
    return;
  NamedAttrList lists(listed);
  for (StringRef key : {"inputs", "outputs"})
    if (auto old = listed.getAs<StringAttr>(key)) {
      std::string names = old.str();
      for (StringAttr name : state.keys())
        names += (names.empty() ? "" : ",") + name.str();
      lists.set(key, b.getStringAttr(names));
    }
  function->setAttr(boundary::kEntryFunction,
                    lists.getDictionary(b.getContext()));
}

LogicalResult passStateAsArguments(ModuleOp module, ProblemFn onProblem) {
  auto variables = llvm::to_vector(module.getOps<tosa::VariableOp>());
  if (variables.empty())
    return success();
  bool canPass = true;
  module.walk([&](Operation *op) {
    StringRef obstacle = getVariableName(op) ? findObstacle(op) : "";
    if (auto call = dyn_cast<func::CallOp>(op))
      if (auto callee = module.lookupSymbol<func::FuncOp>(call.getCalleeAttr());
          callee.isPublic())
        obstacle = "it calls a function whose arguments would change";
    if (!obstacle.empty())
      onProblem(op, obstacle);
    canPass &= obstacle.empty();
  });
  if (!canPass)
    return failure();
  for (auto function : module.getOps<func::FuncOp>())
    if (function.isPublic() && function.getBody().hasOneBlock())
      addArguments(function, variables);
  for (tosa::VariableOp variable : variables)
    variable.erase();
  return success();
}

} // namespace mlir::tosa_opt
