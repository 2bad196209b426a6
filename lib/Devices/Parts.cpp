//===- Parts.cpp - A long model, a stretch at a time ----------------------===//

#include "Devices/Parts.h"

#include "Devices/Operators.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::devices {

using namespace tfl;

static constexpr size_t kPartSize = 1024;

/// Whether the conversion of `op` depends only on the op and its operands.
static bool isSelfContained(Operation &op) {
  auto isStateful = [](Value value) {
    return isVariable(value) || isa<OpaqueType>(getElementTypeOrSelf(value));
  };
  return (isa<func::ReturnOp>(op) || isa<BuiltinOpInterface, CustomOp>(op) ||
          isa<ConstOp, NoValueOp, QConstOp>(op)) &&
         !isa<CallOnceOp>(op) && op.getNumRegions() == 0 &&
         llvm::none_of(op.getResults(), isStateful);
}

/// Whether preparation can learn nothing of the elements of the results of
/// `op`. It follows integers one by one, but stops at other unknown data.
static bool givesData(Operation *op, function_ref<bool(Value)> isData) {
  return !isa<RankOp, ShapeOp, ZerosLikeOp>(op) && op->getNumOperands() != 0 &&
         (llvm::all_of(op->getOperands(), isData) ||
          llvm::any_of(op->getOperands(), [&](Value operand) {
            return isData(operand) &&
                   !getElementTypeOrSelf(operand).isInteger();
          }));
}

static bool isQuantizedValue(Value value) {
  return isa<quant::QuantizedType>(getElementTypeOrSelf(value));
}

static bool isStatic(Type type) {
  auto tensor = dyn_cast<TensorType>(type);
  return tensor && tensor.hasStaticShape();
}

/// The operators of `block` that a trial does not drop, in order. It keeps all
/// that have a quantized result.
static Part findLiveOperators(Block &block) {
  DenseSet<Operation *> dead;
  Part live;
  for (Operation &op : llvm::reverse(block)) {
    if (!isOperator(&op))
      continue;
    auto isDead = [&](Operation *user) { return dead.contains(user); };
    if (llvm::all_of(op.getUsers(), isDead) && wouldOpBeTriviallyDead(&op) &&
        llvm::none_of(op.getResults(), isQuantizedValue))
      dead.insert(&op);
    else
      live.push_back(&op);
  }
  std::reverse(live.begin(), live.end());
  return live;
}

std::vector<Part> divideIntoParts(ModuleOp module) {
  auto function = llvm::hasSingleElement(*module.getBody())
                      ? dyn_cast<func::FuncOp>(module.getBody()->front())
                      : nullptr;
  if (!function || !function.getBody().hasOneBlock() ||
      !llvm::all_of(function.getArgumentTypes(), isStatic) ||
      !llvm::all_of(function.front(), isSelfContained))
    return {};

  // Preparation may fold these results to constants, which it could not do for
  // an argument. So no part ends between one of them and its last user.
  DenseSet<Value> folded;
  Operation *lastUser = nullptr;
  auto isData = [&](Value value) {
    Operation *source = value.getDefiningOp();
    return !source || (isOperator(source) && !folded.contains(value));
  };
  std::vector<Part> parts(1);
  for (Operation *op : findLiveOperators(function.front())) {
    if (parts.back().size() >= kPartSize &&
        (!lastUser || lastUser->isBeforeInBlock(op)))
      parts.emplace_back();
    parts.back().push_back(op);
    if (givesData(op, isData) && llvm::all_of(op->getResultTypes(), isStatic))
      continue;
    folded.insert_range(op->getResults());
    for (Operation *user : op->getUsers())
      if (!lastUser || lastUser->isBeforeInBlock(user))
        lastUser = user;
  }
  if (parts.size() == 1)
    parts.clear();
  return parts;
}

OwningOpRef<ModuleOp> copyPart(const Part &part, Location loc,
                               IRMapping &mapping) {
  OpBuilder builder(part.front()->getContext());
  OwningOpRef<ModuleOp> module = ModuleOp::create(loc);
  builder.setInsertionPointToEnd(module->getBody());
  auto function = func::FuncOp::create(builder, loc, "part",
                                       builder.getFunctionType({}, {}));
  Block *block = function.addEntryBlock();
  builder.setInsertionPointToEnd(block);
  for (Operation *op : part) {
    for (Value operand : op->getOperands()) {
      if (mapping.contains(operand))
        continue;
      if (Operation *source = operand.getDefiningOp();
          source && !isOperator(source))
        builder.clone(*source, mapping);
      else
        mapping.map(operand, block->addArgument(operand.getType(), loc));
    }
    builder.clone(*op, mapping);
  }

  SmallVector<Value> results;
  auto isInside = [&](Operation *user) { return mapping.contains(user); };
  for (Operation *op : part)
    for (Value result : op->getResults())
      if (!llvm::all_of(result.getUsers(), isInside))
        results.push_back(mapping.lookup(result));
  func::ReturnOp::create(builder, loc, results);
  function.setType(builder.getFunctionType(block->getArgumentTypes(),
                                           ValueRange(results).getTypes()));
  return module;
}

} // namespace mlir::tosa_opt::devices
