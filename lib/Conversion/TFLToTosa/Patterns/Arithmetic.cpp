//===- Arithmetic.cpp - Sums, products and bits ---------------------------===//

#include "Conversion/TFLToTosa/Patterns/Arithmetic.h"

#include "Conversion/TFLToTosa/Patterns/Families.h"
#include "Conversion/TFLToTosa/Patterns/ShortSums.h"
#include "Quant/Rounding.h"

namespace mlir::tosa_opt {

static unsigned getWidth(Value original) {
  return getStorageElement(original).getIntOrFloatBitWidth();
}

bool requireArithmetic(Operation *op, PatternContext &c) {
  SmallVector<Value> all(op->getOperands());
  all.push_back(op->getResult(0));
  if (!llvm::all_of(all, isQuantized) && !c.requireSameElements(all))
    return false;
  for (Value value : all)
    if (isBool(value) || getWidth(value) > 32) {
      c.refuseType(value);
      return false;
    }
  return true;
}

Value getAligned(PatternContext &c, Value original, int headroom, double factor,
                 bool roundOnce) {
  Multiplier multiplier = Multiplier::get(factor);
  int32_t zeroPoint = c.getQuantization(original).zeroPoint;
  // Two rescales round twice. Without a shift of its own, the second rounds as
  // one rescale does.
  if (getWidth(original) <= 16 && (multiplier.exponent == 0 || roundOnce)) {
    multiplier.exponent += headroom;
    return c.rescale(c.get(original), c.i32, multiplier, zeroPoint);
  }
  if (getWidth(original) > 8)
    return c.rescale(c.shiftLeft(c.getInt32(original), headroom), c.i32,
                     multiplier);
  Value shifted = c.rescale(c.get(original), c.i32,
                            Multiplier::getPowerOfTwo(headroom), zeroPoint);
  return c.rescale(shifted, c.i32, multiplier);
}

namespace {
/// Two quantized operands as i32 multiples of one scale.
struct CommonScale {
  /// With `roundOnce`, one of them may be off by 1.
  CommonScale(Operation *op, PatternContext &c, int headroom,
              bool roundOnce = false) {
    float lhsScale = c.getQuantization(op->getOperand(0)).scale;
    float rhsScale = c.getQuantization(op->getOperand(1)).scale;
    double twiceLargest = 2.0 * std::max(lhsScale, rhsScale);
    lhs = getAligned(c, op->getOperand(0), headroom, lhsScale / twiceLargest,
                     roundOnce);
    rhs = getAligned(c, op->getOperand(1), headroom, rhsScale / twiceLargest,
                     roundOnce);
    scale = std::ldexp(twiceLargest, -headroom);
  }
  Value lhs, rhs;
  double scale;
};
} // namespace

static unsigned getOperandWidth(Operation *op) {
  return std::max(getWidth(op->getOperand(0)), getWidth(op->getOperand(1)));
}

/// The right shifts that bring int16 operands to the result's scale, if that is
/// all they need and the op asks for LiteRT's kernel for that case.
template <typename OpT>
static std::optional<std::pair<int, int>>
getPowerOfTwoShifts(OpT op, PatternContext &c) {
  SmallVector<int, 3> powers;
  for (Value value : {op.getLhs(), op.getRhs(), op.getOutput()}) {
    Quantization q = c.getQuantization(value);
    std::optional<int> power = getPowerOfTwo(q.scale);
    if (!op.getPotScaleInt16() || c.kernels == KernelSet::TFLiteMicro ||
        getWidth(value) != 16 || q.zeroPoint || !power)
      return std::nullopt;
    powers.push_back(*power);
  }
  std::pair shifts(powers[2] - powers[0], powers[2] - powers[1]);
  if (std::min(shifts.first, shifts.second) != 0 ||
      std::max(shifts.first, shifts.second) > 31)
    return std::nullopt;
  return shifts;
}

template <typename OpT>
static Results convertAddOrSub(OpT op, PatternContext &c) {
  if (!requireArithmetic(op, c))
    return {};
  constexpr bool isAdd = std::is_same_v<OpT, tfl::AddOp>;
  auto combine = [&](Value a, Value b) {
    return isAdd ? c.add(a, b) : c.sub(a, b);
  };
  Value result;
  if (getElementType(op).isUnsignedInteger(32)) {
    // TOSA's i32 may not wrap. It cannot in a sum of unlike signs or a
    // difference of like ones, so the top bit is flipped to make that so.
    Value lhs = c.get(op.getLhs());
    Value rhs = c.get(op.getRhs());
    Value signs = c.binary<tosa::BitwiseXorOp>(lhs, rhs);
    Value flip = c.bitwiseAnd(
        isAdd ? c.unary<tosa::BitwiseNotOp>(signs) : signs, INT32_MIN);
    result = c.binary<tosa::BitwiseXorOp>(
        combine(c.binary<tosa::BitwiseXorOp>(lhs, flip), rhs), flip);
  } else if (!isQuantized(op)) {
    Value lhs = c.get(op.getLhs());
    result = combine(lhs, c.get(op.getRhs()));
    // TFLite Micro's int32 ADD skips the activation.
    if (isAdd && c.kernels == KernelSet::TFLiteMicro &&
        getElementType(op) == c.i32)
      return result;
  } else if (auto shifts = getPowerOfTwoShifts(op, c)) {
    Value lhs =
        c.shiftRightRoundingAway(c.getInt32(op.getLhs()), shifts->first);
    Value rhs =
        c.shiftRightRoundingAway(c.getInt32(op.getRhs()), shifts->second);
    result = c.saturate(combine(lhs, rhs), c.i16);
  } else if (Value sum = buildShortSum(op, c)) {
    result = sum;
  } else {
    // The headroom keeps the operands' precision, and their sum within i32.
    unsigned width = getOperandWidth(op);
    int headroom = width == 8 ? 20 : width == 16 ? 15 : 0;
    // An error of 1 in the sum must be less than a step of the result.
    float largest = std::max(c.getQuantization(op.getLhs()).scale,
                             c.getQuantization(op.getRhs()).scale);
    CommonScale common(op, c, headroom,
                       c.approximates && std::ldexp(largest, 1 - headroom) <=
                                             c.getQuantization(op).scale);
    result = c.rescaleTo(
        op, combine(common.lhs, common.rhs),
        Multiplier::get(common.scale / c.getQuantization(op).scale));
  }
  return c.activate(result, op.getFusedActivationFunction(), op);
}

static Results convertAddN(tfl::AddNOp op, PatternContext &c) {
  if (!requireArithmetic(op, c))
    return {};
  if (isQuantized(op))
    return c.refuseType(op);
  Value sum = c.get(op.getInputs().front());
  for (Value input : op.getInputs().drop_front())
    sum = c.add(sum, c.get(input));
  return sum;
}

/// The product of two operands, as `result` has it.
static Value multiply(PatternContext &c, Value lhs, Value rhs, Value result) {
  if (!isQuantized(result)) {
    Value x = c.get(lhs);
    return c.mul(x, c.get(rhs));
  }
  // From int16 to 8 bits, LiteRT takes the operands as Q0.15 and the result as
  // Q0.7, whatever their types say. It rounds the product to Q0.15 first.
  if (getWidth(lhs) == 16 && getWidth(rhs) == 16 && getWidth(result) == 8) {
    Value x = c.center(c.get(lhs), 0);
    Value product = c.mul(x, c.center(c.get(rhs), 0));
    return c.rescaleTo(result, product, Multiplier{1 << 16, -8});
  }
  Value x = c.getSteps(lhs);
  Value product = c.mul(x, c.getSteps(rhs));
  float a = c.getQuantization(lhs).scale, b = c.getQuantization(rhs).scale;
  float to = c.getQuantization(result).scale;
  // LiteRT 1.2 works in float, and stands in for TFLite Micro's uint8.
  bool inFloat = c.kernels == KernelSet::LiteRT12 ||
                 (c.kernels == KernelSet::TFLiteMicro && isUnsigned(result));
  double factor = inFloat ? a * b / to : double{a} * b / to;
  return c.rescaleTo(result, product, Multiplier::get(factor));
}

/// (a + bi)(c + di) = (a + bi) * c + (-b + ai) * d
static Value multiplyComplex(PatternContext &c, Value x, Value y) {
  int64_t rank = std::max(getRank(x), getRank(y));
  x = c.expandToRank(x, rank);
  y = c.expandToRank(y, rank);
  Value signs = c.floats(getElementType(x), 2, {-1, 1});
  Value turned = c.mul(c.reverse(x, rank - 1), signs);
  Value byReal = c.mul(x, c.sliceAxis(y, rank - 1, 0, 1));
  return c.add(byReal, c.mul(turned, c.sliceAxis(y, rank - 1, 1, 1)));
}

static Results convertMul(tfl::MulOp op, PatternContext &c) {
  if (!requireArithmetic(op, c))
    return {};
  if (isComplex(op)) {
    Value lhs = c.get(op.getLhs());
    return multiplyComplex(c, lhs, c.get(op.getRhs()));
  }
  return c.activate(multiply(c, op.getLhs(), op.getRhs(), op),
                    op.getFusedActivationFunction(), op);
}

static Results convertSquare(tfl::SquareOp op, PatternContext &c) {
  if (!requireArithmetic(op, c))
    return {};
  return multiply(c, op.getInput(), op.getInput(), op);
}

static Results convertSquaredDifference(tfl::SquaredDifferenceOp op,
                                        PatternContext &c) {
  if (!requireArithmetic(op, c))
    return {};
  if (!isQuantized(op)) {
    Value lhs = c.get(op.getLhs());
    Value difference = c.sub(lhs, c.get(op.getRhs()));
    return c.mul(difference, difference);
  }
  if (getOperandWidth(op) > 16)
    return c.refuseType(op.getLhs());
  // The headroom leaves a difference of 16 bits, whose square fits in i32.
  CommonScale common(op, c, getOperandWidth(op) == 8 ? 7 : 0);
  Value difference = c.sub(common.lhs, common.rhs);
  double factor = common.scale * common.scale / c.getQuantization(op).scale;
  return c.rescaleTo(op, c.mul(difference, difference),
                     Multiplier::get(factor));
}

static Results convertBitwiseXor(tfl::BitwiseXorOp op, PatternContext &c) {
  if (!requireArithmetic(op, c))
    return {};
  if (!isPlainInteger(op))
    return c.refuseType(op);
  Value lhs = c.get(op.getLhs());
  return c.binary<tosa::BitwiseXorOp>(lhs, c.get(op.getRhs()));
}

Value getShiftAmount(PatternContext &c, Value original) {
  int64_t last = c.isWide(original) ? 63 : getWidth(original) - 1;
  int64_t zero = getElementType(original).isUnsignedInteger(32) ? INT32_MIN : 0;
  return c.fromOrdered(c.clamp(c.getOrdered(original), zero, zero + last),
                       original);
}

static Results convertRightShift(tfl::RightShiftOp op, PatternContext &c) {
  if (!requireArithmetic(op, c))
    return {};
  if (!isPlainInteger(op))
    return c.refuseType(op);
  Value x = c.get(op.getLhs());
  Value amount = getShiftAmount(c, op.getRhs());
  return isUnsigned(op) ? c.binary<tosa::LogicalRightShiftOp>(x, amount)
                        : c.shiftRight(x, amount);
}

void populateArithmetic(PatternList &list) {
  list.add(convertAddOrSub<tfl::AddOp>, kDynamicShapes | kComplexElements);
  list.add(convertAddOrSub<tfl::SubOp>, kDynamicShapes | kComplexElements);
  list.add(convertAddN, kDynamicShapes | kComplexElements);
  list.add(convertMul, kDynamicShapes | kComplexElements);
  list.add(convertSquare, kDynamicShapes);
  list.add(convertSquaredDifference, kDynamicShapes);
  list.add(convertBitwiseXor, kDynamicShapes);
  list.add(convertRightShift, kDynamicShapes);
}

} // namespace mlir::tosa_opt
