//===- Uses.cpp - What a value goes on to ---------------------------------===//

#include "Dialect/TFL/Transforms/Uses.h"

#include "Dialect/TFL/IR/BuiltinInfo.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::tosa_opt::tfl {

namespace {
enum class Use { Matters, IsHarmless, PassesOn };
} // namespace

/// Follows `value` through the ops that pass it on. After so many that the work
/// would not stay linear, it takes the next use to matter.
static bool anyUseMatters(Value value, function_ref<Use(OpOperand &)> judge) {
  constexpr size_t kMaxFollowed = 128;
  SetVector<Value> followed;
  followed.insert(value);
  for (size_t i = 0; i < followed.size(); ++i) {
    for (OpOperand &operand : followed[i].getUses()) {
      Use use = judge(operand);
      if (use == Use::Matters || followed.size() > kMaxFollowed)
        return true;
      if (use == Use::PassesOn)
        followed.insert_range(operand.getOwner()->getResults());
    }
  }
  return false;
}

bool isMovedData(OpOperand &operand) {
  Operation *op = operand.getOwner();
  unsigned index = operand.getOperandNumber();
  if (!onlyMovesData(op))
    return false;
  if (isa<ConcatenationOp, PackOp>(op))
    return true;
  if (isa<SelectOp, SelectV2Op, PadV2Op>(op) && index == 2)
    return true;
  return index == findBuiltinInfo(op)->kernel.dataOperand ||
         (isa<DynamicUpdateSliceOp>(op) && index == 1);
}

static bool isComparison(Operation *op) {
  return isa<EqualOp, GreaterEqualOp, GreaterOp, LessEqualOp, LessOp,
             NotEqualOp>(op);
}

/// Whether `op` is arithmetic that people expect to be exact on whole numbers.
static bool keepsWholeNumbers(Operation *op) {
  return isa<AbsOp, AddNOp, AddOp, CumsumOp, DivOp, MaximumOp, MeanOp,
             MinimumOp, MulOp, NegOp, ReduceMaxOp, ReduceMinOp, Relu0To1Op,
             Relu1Op, Relu6Op, ReluOp, SqrtOp, SquareOp, SubOp, SumOp>(op);
}

bool isRoundedLater(Value value) {
  return anyUseMatters(value, [](OpOperand &operand) {
    Operation *op = operand.getOwner();
    if (isa<CastOp>(op))
      return isa<FloatType>(getElementTypeOrSelf(op->getResult(0)))
                 ? Use::PassesOn
                 : Use::Matters;
    // What a loop, a branch or a variable does with it is not followed.
    if (isComparison(op) ||
        isa<AssignVariableOp, BucketizeOp, CeilOp, FakeQuantOp, FloorDivOp,
            FloorModOp, FloorOp, QuantizeOp, RoundOp, SignOp, WhileOp, YieldOp>(
            op))
      return Use::Matters;
    return keepsWholeNumbers(op) || isMovedData(operand) ? Use::PassesOn
                                                         : Use::IsHarmless;
  });
}

static bool isInt64(Value value) {
  return getElementTypeOrSelf(value).isInteger(64);
}

bool mayOutgrowInt32(Operation *op) {
  if (op->getNumResults() != 1 || !isInt64(op->getResult(0)))
    return false;
  if (isa<CastOp>(op)) {
    Type from = getElementTypeOrSelf(op->getOperand(0));
    if (from.isInteger() && !from.isUnsignedInteger(32))
      return false;
  } else if (!isa<AbsOp, AddNOp, AddOp, BatchMatMulOp, CumsumOp, DivOp,
                  FloorDivOp, MulOp, NegOp, PowOp, RangeOp, ReduceProdOp,
                  ReduceWindowOp, ScatterNdOp, SegmentSumOp, SquareOp,
                  SquaredDifferenceOp, SubOp, SumOp, UnsortedSegmentProdOp,
                  UnsortedSegmentSumOp>(op)) {
    return false;
  }
  // The low bits of a sum or product depend only on those of its operands. But
  // a float that is too large for 32 bits saturates.
  bool wraps = !isa<FloatType>(getElementTypeOrSelf(op->getOperand(0)));
  return !wraps || anyUseMatters(op->getResult(0), [](OpOperand &operand) {
    Operation *user = operand.getOwner();
    auto activation =
        user->getAttrOfType<StringAttr>("fused_activation_function");
    if (isMovedData(operand) ||
        (isa<AddOp, MulOp, SubOp, SumOp, BitwiseXorOp>(user) &&
         (!activation || activation == "NONE")))
      return Use::PassesOn;
    if (!isa<CastOp>(user))
      return Use::Matters;
    Type to = getElementTypeOrSelf(user->getResult(0));
    if (to.isInteger(64))
      return Use::PassesOn;
    return to.isInteger() && !to.isInteger(1) ? Use::IsHarmless : Use::Matters;
  });
}

bool isOnlyIndex(Value value) {
  return !anyUseMatters(value, [](OpOperand &operand) {
    Operation *op = operand.getOwner();
    if (isMovedData(operand) || keepsWholeNumbers(op) ||
        isa<CastOp, FloorDivOp, FloorModOp, RangeOp>(op))
      return Use::PassesOn;
    bool isIndex = onlyMovesData(op) || (isa<OneHotOp, ScatterNdOp>(op) &&
                                         operand.getOperandNumber() == 0);
    return isIndex ? Use::IsHarmless : Use::Matters;
  });
}

} // namespace mlir::tosa_opt::tfl
