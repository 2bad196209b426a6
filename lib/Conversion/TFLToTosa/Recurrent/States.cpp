//===- States.cpp - The states of recurrent ops ---------------------------===//

#include "Conversion/TFLToTosa/Core/Variable.h"
#include "tosa-opt/Conversion/TFLToTosa.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::tosa_opt {

static bool isRecurrent(Operation *op) {
  return isa<tfl::BasicLSTMOp, tfl::BidirectionalSequenceLSTMOp,
             tfl::BidirectionalSequenceRNNOp, tfl::LSTMOp, tfl::RNNOp,
             tfl::SVDFOp, tfl::UnidirectionalSequenceLSTMOp,
             tfl::UnidirectionalSequenceRNNOp>(op);
}

struct RecurrentStates::Variables : llvm::MapVector<Value, Variable> {};

RecurrentStates::~RecurrentStates() = default;

RecurrentStates::RecurrentStates(ModuleOp module)
    : variables(std::make_unique<Variables>()), module(module) {
  SmallVector<Value> states;
  for (auto function : module.getOps<func::FuncOp>())
    function.walk([&](Operation *op) {
      if (isa<tfl::ConstOp, tfl::QConstOp>(op) &&
          tfl::isVariable(op->getResult(0)) &&
          explainUnfitState(op->getResult(0)).empty())
        states.push_back(op->getResult(0));
    });
  if (states.empty())
    return;
  SymbolTable symbols(module);
  for (auto [index, state] : llvm::enumerate(states)) {
    Variable &variable = (*variables)[state] =
        declareVariable(symbols, state.getLoc(),
                        "state" + std::to_string(index), getResetValue(state));
    for (OpOperand &use : llvm::make_early_inc_range(state.getUses())) {
      // What a custom op does to its state is for its pattern to say.
      if (isRecurrent(use.getOwner()) || isa<tfl::CustomOp>(use.getOwner()))
        continue;
      OpBuilder builder(use.getOwner());
      TosaBuilder b(builder, state.getLoc());
      use.set(retype(b, variable.read(b), state.getType()));
    }
  }
}

const Variable *RecurrentStates::find(Value state) const {
  const auto *it = variables->find(state);
  return it == variables->end() ? nullptr : &it->second;
}

LogicalResult RecurrentStates::finish() {
  if (variables->empty())
    return success();
  DenseSet<Attribute> used;
  DenseSet<Value> kept;
  module.walk([&](Operation *op) {
    if (isa<tosa::VariableReadOp, tosa::VariableWriteOp>(op))
      used.insert(op->getAttr("name"));
    else if (op->getNumResults() == 1 && tfl::isVariable(op->getResult(0)) &&
             !op->use_empty())
      kept.insert(op->getResult(0));
  });
  LogicalResult result = success();
  for (auto &[state, variable] : *variables) {
    tosa::VariableOp first = variable.getDeclarations().front();
    if (!used.contains(first.getSymNameAttr()))
      for (tosa::VariableOp declaration : variable.getDeclarations())
        declaration.erase();
    else if (kept.contains(state))
      result = emitError(first.getLoc(),
                         "cannot keep an operator that is not converted, "
                         "since it shares this state with one that is");
  }
  return result;
}

} // namespace mlir::tosa_opt
