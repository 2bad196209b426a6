//===- ControlFlow.cpp - Loops and branches -------------------------------===//

#include "Builder/Tensors.h"

namespace mlir::tosa_opt {

static Block *addBlock(TosaBuilder &b, Region &region, TypeRange arguments) {
  SmallVector<Location> locations(arguments.size(), b.loc);
  return b.builder.createBlock(&region, {}, arguments, locations);
}

TosaBuilder::Values
TosaBuilder::loopWhile(ValueRange initial,
                       function_ref<Value(ValueRange)> condition,
                       function_ref<Values(ValueRange)> body) {
  auto loop = tosa::WhileOp::create(builder, loc, initial.getTypes(), initial);
  OpBuilder::InsertionGuard guard(builder);
  Block *block = addBlock(*this, loop.getCondGraph(), initial.getTypes());
  tosa::YieldOp::create(builder, loc,
                        reshape(condition(block->getArguments()), {}));
  block = addBlock(*this, loop.getBodyGraph(), initial.getTypes());
  tosa::YieldOp::create(builder, loc, body(block->getArguments()));
  return loop.getResults();
}

TosaBuilder::Values
TosaBuilder::repeat(Operand count, ValueRange initial,
                    function_ref<Values(Value, ValueRange)> body) {
  Values carried = {scalar(i32, 0)};
  llvm::append_range(carried, initial);
  Values results = loopWhile(
      carried, [&](ValueRange values) { return less(values.front(), count); },
      [&](ValueRange values) {
        Values next = body(values.front(), values.drop_front());
        next.insert(next.begin(), add(values.front(), 1));
        return next;
      });
  results.erase(results.begin());
  return results;
}

TosaBuilder::Values TosaBuilder::branch(Value condition,
                                        function_ref<Values()> onTrue,
                                        function_ref<Values()> onFalse) {
  // The result types are known once a region is built, so the op comes last.
  OperationState state(loc, tosa::IfOp::getOperationName(),
                       reshape(condition, {}), {});
  for (function_ref<Values()> build : {onTrue, onFalse}) {
    OpBuilder::InsertionGuard guard(builder);
    addBlock(*this, *state.addRegion(), {});
    auto yield = tosa::YieldOp::create(builder, loc, build());
    state.types = llvm::to_vector<4>(yield.getOperandTypes());
  }
  return builder.create(state)->getResults();
}

} // namespace mlir::tosa_opt
