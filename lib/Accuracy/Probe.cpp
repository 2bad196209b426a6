//===- Probe.cpp - Read and set the tensors inside a model ----------------===//

#include "Accuracy/Probe.h"

#include "Support/Boundary.h"
#include "Support/DeadOps.h"
#include "Support/EntryFunction.h"
#include "Target/TFLite/InputShapes.h"
#include "Target/TFLite/ModelAttributes.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/IR/IRMapping.h"

namespace mlir::tosa_opt::accuracy {

OwningOpRef<ModuleOp> copyWithTaps(func::FuncOp function, const Taps &taps) {
  IRMapping mapping;
  OwningOpRef<ModuleOp> copy =
      cast<ModuleOp>(function->getParentOp()->clone(mapping));
  auto entry = cast<func::FuncOp>(mapping.lookup(function.getOperation()));
  for (auto other : llvm::make_early_inc_range(copy->getOps<func::FuncOp>()))
    if (other != entry && other.isPublic() && other.symbolKnownUseEmpty(*copy))
      other.erase();
  entry.removeArgAttrsAttr();
  entry.removeResAttrsAttr();
  entry->removeAttr(boundary::kEntryFunction);
  entry->removeAttr(tflite::attrs::kExportedNames);

  Block &body = entry.front();
  Operation *exit = body.getTerminator();
  exit->setOperands(llvm::map_to_vector(
      taps.observed, [&](Value value) { return mapping.lookup(value); }));
  OpBuilder builder(entry);
  for (Value original : taps.given) {
    Value value = mapping.lookup(original);
    Value argument = body.addArgument(value.getType(), builder.getUnknownLoc());
    if (!taps.adds) {
      value.replaceAllUsesExcept(argument, exit);
      continue;
    }
    builder.setInsertionPointAfterValue(value);
    auto sum = tfl::AddOp::create(builder, value.getLoc(), value.getType(),
                                  value, argument, tfl::Activation::NONE);
    value.replaceAllUsesExcept(sum, sum);
  }
  for (auto custom : llvm::make_early_inc_range(body.getOps<tfl::CustomOp>()))
    if (custom->use_empty())
      custom.erase();
  eraseDeadOps(entry);
  tflite::updateFunctionType(entry);
  return copy;
}

LogicalResult setShapesOf(ArrayRef<Array> inputs, ModuleOp module) {
  std::vector<tflite::InputShape> shapes;
  for (auto [i, input] : llvm::enumerate(inputs))
    shapes.push_back({std::to_string(i), input.getType().getShape()});
  return tflite::setInputShapes(module, shapes, /*alwaysForget=*/false);
}

llvm::Expected<Arrays> Probe::run(ArrayRef<Array> inputs) {
  std::vector<std::vector<int64_t>> shapes;
  for (const Array &input : inputs)
    shapes.push_back(input.getType().getShape());
  Runtime::Call &call = calls[shapes];
  if (!call) {
    OwningOpRef<ModuleOp> module = copy->clone();
    if (llvm::Error error = runQuietly(
            module->getContext(), [&] { return setShapesOf(inputs, *module); }))
      return error;
    if (llvm::Error error = runtime.load(*module).moveInto(call))
      return error;
  }
  return call(inputs);
}

SmallVector<Value> findComputedTensors(func::FuncOp function) {
  DenseSet<Value> data(llvm::from_range, function.getArguments());
  SmallVector<Value> tensors;
  for (Operation &op : function.front()) {
    bool readsData = op.getNumRegions() != 0 || !isMemoryEffectFree(&op) ||
                     llvm::any_of(op.getOperands(), [&](Value operand) {
                       return data.contains(operand);
                     });
    if (!readsData ||
        isa<tfl::ConstOp, tfl::QConstOp, tfl::RankOp, tfl::ShapeOp>(op))
      continue;
    data.insert_range(op.getResults());
    llvm::copy_if(op.getResults(), std::back_inserter(tensors),
                  [](Value result) { return holdsReals(result.getType()); });
  }
  return tensors;
}

} // namespace mlir::tosa_opt::accuracy
