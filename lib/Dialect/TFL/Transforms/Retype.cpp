//===- Retype.cpp - Changing types where ops allow it ---------------------===//

#include "Dialect/TFL/Transforms/Retype.h"

#include "Support/Boundary.h"

namespace mlir::tosa_opt::tfl {

SmallVector<Operation *> retype(func::FuncOp function,
                                const Retyping &retyping) {
  // All is decided on the old types, before anything changes.
  DenseSet<Operation *> accepted;
  SetVector<Operation *> changed;
  SmallVector<Value> values;
  SmallVector<std::pair<OpOperand *, Type>> uses;
  function.walk<WalkOrder::PreOrder>([&](Operation *op) {
    bool accepts = op->hasTrait<OpTrait::IsTerminator>()
                       ? accepted.contains(op->getParentOp())
                       : retyping.accepts(op);
    for (OpOperand &use : op->getOpOperands()) {
      Type type = use.get().getType();
      if (Type converted = retyping.convert(type); converted != type)
        uses.emplace_back(&use, accepts ? converted : type);
    }
    if (!accepts)
      return;
    accepted.insert(op);
    SmallVector<Value> defined(op->getResults());
    for (Region &region : op->getRegions())
      for (Block &block : region)
        llvm::append_range(defined, block.getArguments());
    for (Value value : defined) {
      if (retyping.convert(value.getType()) != value.getType()) {
        values.push_back(value);
        changed.insert(op);
      }
    }
  });

  if (accepted.contains(function)) {
    auto signature = FunctionType::get(
        function.getContext(),
        llvm::map_to_vector(function.getArgumentTypes(), retyping.convert),
        llvm::map_to_vector(function.getResultTypes(), retyping.convert));
    boundary::recordSignature(function, signature);
    function.setType(signature);
  }
  for (Value value : values)
    value.setType(retyping.convert(value.getType()));

  OpBuilder builder(function.getContext());
  DenseMap<Value, Value> bridged;
  for (auto [use, type] : uses) {
    Value value = use->get();
    if (value.getType() == type)
      continue;
    Value &other = bridged[value];
    if (!other) {
      builder.setInsertionPointAfterValue(value);
      other = retyping.bridge(builder, value, type);
    }
    use->set(other);
  }
  return changed.takeVector();
}

} // namespace mlir::tosa_opt::tfl
