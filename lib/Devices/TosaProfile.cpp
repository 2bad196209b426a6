//===- TosaProfile.cpp - A part of TOSA that a device has -----------------===//

#include "Devices/TosaProfile.h"

#include "Builder/Tensors.h"
#include "Support/TosaChecks.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::tosa_opt::devices {

RescaleRounding TosaProfile::getRounding(RescaleRounding wanted) const {
  return has(tosa::Extension::doubleround) ? wanted : RescaleRounding::Single;
}

/// Whether `value` is a constant of i32 that f32 holds with all its neighbours.
static bool isSmallConstant(Value value) {
  ElementsAttr elements = getTosaConstant(value);
  return elements && elements.getElementType().isInteger(32) &&
         llvm::all_of(readInts(elements), llvm::isInt<24>);
}

/// Compares an i32 with a small constant in f32. That is exact: the integers
/// that round in the cast are all far from the constant.
static void compareInFloat(TosaBuilder &b, Operation *op) {
  for (OpOperand &operand : op->getOpOperands()) {
    Value integer = operand.get();
    operand.set(b.cast(integer, b.f32));
    if (integer.use_empty())
      integer.getDefiningOp()->erase();
  }
}

/// Moves the upper and the lower half of each i32 as a float of its own.
static void moveInFloat(TosaBuilder &b, Operation *op) {
  constexpr int kBase = 1 << 16;
  auto move = [&](Value half) {
    half = b.cast(half, b.f32);
    Operation *copy = b.builder.clone(*op);
    copy->setOperand(0, half);
    Value moved = copy->getResult(0);
    moved.setType(getTensorType(moved).clone(b.f32));
    return b.cast(moved, b.i32);
  };
  Value x = op->getOperand(0);
  Value upper = b.div(x, kBase);
  Value lower = move(b.sub(x, b.mul(upper, kBase)));
  op->getResult(0).replaceAllUsesWith(b.add(b.mul(move(upper), kBase), lower));
  op->erase();
}

void TosaProfile::adapt(ModuleOp module) const {
  if (npu)
    spellForEthos(module, *npu);
  if (getRounding(RescaleRounding::Double) == RescaleRounding::Single)
    module.walk([](tosa::RescaleOp op) {
      if (op.getRoundingMode() == tosa::RoundingMode::DOUBLE_ROUND)
        op.setRoundingMode(tosa::RoundingMode::SINGLE_ROUND);
    });
  // The float profile computes indices and counters in i32, but can neither
  // compare nor move them.
  if (hasIntegers())
    return;
  module.walk([](Operation *op) {
    OpBuilder builder(op);
    TosaBuilder b(builder, op->getLoc());
    if (isa<tosa::EqualOp, tosa::GreaterEqualOp, tosa::GreaterOp>(op) &&
        llvm::any_of(op->getOperands(), isSmallConstant))
      compareInFloat(b, op);
    else if (isa<tosa::GatherOp, tosa::ReshapeOp, tosa::ReverseOp,
                 tosa::SliceOp, tosa::TileOp, tosa::TransposeOp>(op) &&
             getElementType(op->getOperand(0)) == b.i32)
      moveInFloat(b, op);
  });
}

void TosaProfile::checkLimits(ModuleOp module, ProblemFn onProblem) const {
  if (!npu)
    return;
  module.walk([&](Operation *op) {
    // A constant is blamed on its users.
    if (isa<func::ReturnOp>(op) ||
        (isa_and_nonnull<tosa::TosaDialect>(op->getDialect()) &&
         !isa<tosa::ConstOp, tosa::CustomOp>(op)))
      if (std::string problem = findEthosProblem(op, *npu); !problem.empty())
        onProblem(op, problem);
  });
}

LogicalResult TosaProfile::validate(ModuleOp module) const {
  auto target = tosa::TargetEnvAttr::get(
      module.getContext(), tosa::SpecificationVersion::V_1_0,
      tosa::Level::eightK, profiles, extensions);
  return validateTosa(module, target);
}

} // namespace mlir::tosa_opt::devices
