//===- Narrowing.cpp - Arithmetic in 8 and 16 bits ------------------------===//
//
// TOSA computes in i32, and the NPU reads and writes 8 or 16 bits four or two
// times as fast. Vela makes one pass of a binary op with the RESCALEs on both
// sides of it. So this says all widening and narrowing by RESCALE, and stores
// in i16 each intermediate result that fits.
//
//===----------------------------------------------------------------------===//

#include "Devices/Ethos/Ethos.h"

#include "Builder/Rescaling.h"
#include "Transforms/Evaluate.h"
#include "Transforms/Rewriting.h"

namespace mlir::tosa_opt::devices {

static unsigned getWidth(Value x) {
  return getElementType(x).getIntOrFloatBitWidth();
}

static bool fitsInt16(Value x) {
  return Interval::getSigned(16).contains(findBounds(x));
}

namespace {
/// An i32 that is a RESCALE of a narrow tensor.
struct Widening {
  static std::optional<Widening> get(Value x) {
    auto op = x.getDefiningOp<tosa::RescaleOp>();
    std::optional<Rescaling> rescaling = Rescaling::get(op);
    if (!rescaling || !rescaling->isSigned() || getWidth(x) != 32 ||
        !isNarrow(op.getInput()))
      return std::nullopt;
    return Widening{op.getInput(), *rescaling};
  }
  Value input;
  Rescaling rescaling;
};
} // namespace

/// `x`, all of whose values fit in `element`, by a RESCALE that takes in the
/// clamp and the rounding shift that make it.
static Value narrow(TosaBuilder &b, Value x, Type element) {
  if (getTosaConstant(x))
    return b.cast(x, element);
  double low = -INFINITY, high = INFINITY;
  if (auto minimum = x.getDefiningOp<tosa::MinimumOp>())
    if (auto limit = getSplatInt(minimum.getInput2());
        limit && minimum.getInput1().getType() == x.getType())
      std::tie(x, high) = std::pair(minimum.getInput1(), *limit);
  if (auto maximum = x.getDefiningOp<tosa::MaximumOp>())
    if (auto limit = getSplatInt(maximum.getInput2());
        limit && *limit <= high && maximum.getInput1().getType() == x.getType())
      std::tie(x, low) = std::pair(maximum.getInput1(), *limit);

  auto shift = x.getDefiningOp<tosa::ArithmeticRightShiftOp>();
  std::optional<int64_t> bits =
      shift && shift.getRound() && shift.getInput1().getType() == x.getType()
          ? getSplatInt(shift.getInput2())
          : std::nullopt;
  auto rescale = x.getDefiningOp<tosa::RescaleOp>();
  std::optional<Rescaling> rescaling = Rescaling::get(rescale);
  if (bits && *bits >= 0 && *bits < 32) {
    x = b.rescaleOnce(shift.getInput1(), element,
                      Multiplier::getPowerOfTwo(-*bits));
  } else if (rescaling && rescaling->isSigned() && getWidth(x) == 32) {
    bool isSame = rescaling->isUnit() && rescaling->inputZeroPoint == 0 &&
                  getElementType(rescale.getInput()) == element;
    rescaling->element = element;
    x = isSame ? rescale.getInput() : rescaling->build(b, rescale.getInput());
  } else {
    x = rescaleByOne(b, x, element);
  }
  return b.clamp(x, low, high);
}

static Value throughInt16(TosaBuilder &b, Value x) {
  return rescaleByOne(b, narrow(b, x, b.i16), b.i32);
}

/// A constant of i32 as a RESCALE of one of i8, or null if it spans too much.
static Value throughInt8(TosaBuilder &b, Value x) {
  if (!getTosaConstant(x))
    return {};
  Interval bounds = findBounds(x);
  int32_t zeroPoint =
      bounds.low < -128 ? -128 - bounds.low : std::min(127 - bounds.high, 0.0);
  if (bounds.getMagnitude() > 255 ||
      !Interval::getSigned(8).contains(bounds + Interval::exactly(zeroPoint)))
    return {};
  return rescaleByOne(b, b.cast(b.center(x, -zeroPoint), b.i8), b.i32,
                      zeroPoint);
}

/// Vela merges the rescales before a binary op only if both are of one type,
/// and those after it only if they are.
static Value narrowOperands(Operation *op, TosaBuilder &b) {
  Value lhs = op->getOperand(0), rhs = op->getOperand(1),
        result = op->getResult(0);
  if (getWidth(lhs) != 32)
    return {};
  std::optional<Widening> left = Widening::get(lhs), right = Widening::get(rhs);
  auto isUnit = [](const std::optional<Widening> &x) {
    return x && x->rescaling.isUnit();
  };
  if (isUnit(left) && isUnit(right) &&
      getWidth(left->input) == getWidth(right->input))
    return {};
  if (isUnit(left) && getWidth(left->input) == 8)
    if (Value other = throughInt8(b, rhs))
      return cloneWith(b, op, {lhs, other}, getShape(result));
  if (isUnit(right) && getWidth(right->input) == 8)
    if (Value other = throughInt8(b, lhs))
      return cloneWith(b, op, {other, rhs}, getShape(result));

  bool isRescaled =
      result.hasOneUse() && isa<tosa::RescaleOp>(*result.user_begin());
  if ((!left && !right && !isRescaled) || !fitsInt16(lhs) || !fitsInt16(rhs))
    return {};
  Value first = throughInt16(b, lhs);
  return cloneWith(b, op, {first, lhs == rhs ? first : throughInt16(b, rhs)},
                   getShape(result));
}

static Value narrowInput(tosa::RescaleOp op, TosaBuilder &b) {
  std::optional<Widening> first = Widening::get(op.getInput());
  if (!first || !(first->rescaling.isUnit() || fitsInt16(op.getInput())))
    return {};
  Value x = first->rescaling.isUnit() ? first->input
                                      : narrow(b, op.getInput(), b.i16);
  Value zeroPoint =
      b.scalar(getElementType(x),
               first->rescaling.isUnit() ? first->rescaling.inputZeroPoint : 0);
  return cloneWith(b, op, {x, op.getMultiplier(), op.getShift(), zeroPoint},
                   getShape(op));
}

Value keepNarrow(Operation *op, TosaBuilder &b) {
  Value x = op->getOperand(0), result = op->getResult(0);
  if (isFloat(result) || !isa<TensorType>(x.getType()) || isFloat(x) ||
      getWidth(x) == 1)
    return {};
  if (isa<tosa::AddOp, tosa::MaximumOp, tosa::MinimumOp, tosa::MulOp,
          tosa::SubOp>(op))
    return narrowOperands(op, b);
  if (auto rescale = dyn_cast<tosa::RescaleOp>(op))
    return narrowInput(rescale, b);
  // A table of int16 gives its rounded result in one pass.
  if (auto shift = dyn_cast<tosa::ArithmeticRightShiftOp>(op);
      shift && shift.getRound() && getSplatInt(shift.getInput2()) == 7 &&
      getWidth(x) == 32 && x.getDefiningOp<tosa::TableOp>())
    return throughInt16(b, result);
  if (!isa<tosa::CastOp>(op) || getWidth(result) == 1)
    return {};
  if (getWidth(x) < getWidth(result))
    return rescaleByOne(b, x, getElementType(result));
  if (Interval::getSigned(getWidth(result)).contains(findBounds(x)))
    return narrow(b, x, getElementType(result));
  return {};
}

} // namespace mlir::tosa_opt::devices
