//===- InputShapes.cpp - Give a model other input shapes ------------------===//

#include "Target/TFLite/InputShapes.h"

#include "Dialect/TFL/IR/ShapeQuery.h"
#include "Support/Boundary.h"
#include "Support/EntryFunction.h"
#include "Target/TFLite/ModelAttributes.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::tosa_opt::tflite {

/// Whether the shapes of the results of `op` depend on its operands.
static bool hasDerivedShapes(Operation *op) {
  if (op->getName().getDialectNamespace() == "tf")
    return op->getNumOperands() != 0 &&
           op->getName().stripDialect() != "ReadVariableOp";
  return isa<tfl::ShapeRuleInterface, tfl::CustomOp, tfl::HLOCompositeOp,
             tfl::IfOp, tfl::UniqueOp, tfl::WhereOp, tfl::WhileOp>(op);
}

static void forgetShape(Value value) {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  if (type &&
      tf::TFTypeDialect::getTypeName(type.getElementType()) != "resource")
    value.setType(UnrankedTensorType::get(type.getElementType()));
}

void forgetShapes(Operation *root) {
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!hasDerivedShapes(op))
      return op == root ? WalkResult::advance() : WalkResult::skip();
    llvm::for_each(op->getResults(), forgetShape);
    for (Region &region : op->getRegions())
      llvm::for_each(region.getArguments(), forgetShape);
    return WalkResult::advance();
  });
}

void updateFunctionType(func::FuncOp function) {
  Block &entry = function.front();
  auto exit = dyn_cast<func::ReturnOp>(entry.getTerminator());
  function.setFunctionType(FunctionType::get(
      function.getContext(), entry.getArgumentTypes(),
      exit ? TypeRange(exit.getOperandTypes()) : function.getResultTypes()));
}

/// The arguments that `key` names by index, tensor name or signature name.
static SmallVector<BlockArgument> findInputs(ModuleOp module, StringRef key) {
  func::FuncOp entry = getEntryFunction(module);
  if (unsigned index; llvm::to_integer(key, index, 10) && entry &&
                      index < entry.getNumArguments())
    return {entry.getArgument(index)};

  SmallVector<BlockArgument> found;
  Attribute path = Builder(module).getStrArrayAttr(key);
  for (auto function : module.getOps<func::FuncOp>())
    if (function.isPublic() && !function.isExternal())
      for (unsigned i = 0, e = function.getNumArguments(); i < e; ++i)
        if (boundary::getInputName(function, i) == key ||
            function.getArgAttr(i, attrs::kIndexPath) == path)
          found.push_back(function.getArgument(i));
  return found;
}

static LogicalResult reportUnknownInput(ModuleOp module, StringRef key) {
  std::string text;
  llvm::raw_string_ostream os(text);
  func::FuncOp entry = getEntryFunction(module);
  for (unsigned i = 0, e = entry ? entry.getNumArguments() : 0; i < e; ++i) {
    os << (i ? ", " : "; its inputs are ") << i;
    if (StringRef name = boundary::getInputName(entry, i); !name.empty()) {
      os << " '";
      llvm::printEscapedString(name, os);
      os << "'";
    }
  }
  return emitError(module.getLoc(), "the model has no input '")
         << key << "'" << text;
}

LogicalResult setInputShapes(ModuleOp module, ArrayRef<InputShape> shapes,
                             bool alwaysForget) {
  // For each function that changes, whether its other shapes no longer hold.
  llvm::MapVector<Operation *, bool> changed;
  DenseSet<Value> seen;
  for (const auto &[key, shape] : shapes) {
    SmallVector<BlockArgument> inputs = findInputs(module, key);
    if (inputs.empty())
      return reportUnknownInput(module, key);
    if (!tfl::isWithinLimits(shape))
      return emitError(module.getLoc(), "the input shape ")
             << tfl::formatDims(shape) << " is negative or too large";
    for (BlockArgument input : inputs) {
      auto old = dyn_cast<TensorType>(input.getType());
      if (!old || !seen.insert(input).second)
        return emitError(module.getLoc(), "input '")
               << key << (old ? "' is given two shapes" : "' is not a tensor");
      input.setType(old.clone(shape));
      changed[input.getOwner()->getParentOp()] |=
          alwaysForget || ShapedType::isDynamicShape(shape) ||
          failed(verifyCompatibleShape(old, input.getType()));
    }
  }
  for (auto [function, isStale] : changed) {
    if (isStale)
      forgetShapes(function);
    updateFunctionType(cast<func::FuncOp>(function));
  }
  return success();
}

} // namespace mlir::tosa_opt::tflite
