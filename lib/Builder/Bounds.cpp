//===- Bounds.cpp - How large a value can be ------------------------------===//

#include "Builder/Tensors.h"

#include "llvm/ADT/TypeSwitch.h"

namespace mlir::tosa_opt {

/// How many ops back to look. This keeps the cost of a question constant.
static constexpr int kMaxDepth = 10;

static std::optional<Interval> getConstantBounds(Value value) {
  ElementsAttr elements = getTosaConstant(value);
  if (!elements || elements.empty())
    return std::nullopt;
  return Interval::enclosing(readInts(elements));
}

/// `x / 2^shift`, however it is rounded.
static Interval shiftDown(Interval x, Interval shift) {
  x = x * Interval{std::exp2(-std::max(shift.high, 0.0)),
                   std::exp2(-std::max(shift.low, 0.0))};
  return {std::floor(x.low), std::ceil(x.high)};
}

/// A sum of `count` products of bytes less their zero points.
static Interval sumProducts(int64_t count) {
  return Interval::within(count == kDynamic ? 0x1p63 : 255.0 * 255 * count);
}

static Interval findBounds(Value value, int depth) {
  unsigned width = getElementType(value).getIntOrFloatBitWidth();
  Interval any =
      width == 1 ? Interval::getUnsigned(1) : Interval::getSigned(width);
  Operation *op = value.getDefiningOp();
  if (std::optional<Interval> known = getConstantBounds(value))
    return *known;
  if (!op || width == 1 || width > 32 || depth == 0)
    return any;

  auto operand = [&](unsigned i) {
    Value x = op->getOperand(i);
    return isFloat(x) ? any : findBounds(x, depth - 1);
  };
  auto sizes = [&](unsigned i) { return getShape(op->getOperand(i)); };
  Interval bounds =
      TypeSwitch<Operation *, Interval>(op)
          .Case<tosa::CastOp, tosa::IdentityOp, tosa::GatherOp,
                tosa::ReduceMaxOp, tosa::ReduceMinOp, tosa::ReshapeOp,
                tosa::SliceOp, tosa::TileOp, tosa::TransposeOp>(
              [&](auto) { return operand(0); })
          .Case([&](tosa::ClampOp clamp) {
            auto get = [](Attribute limit) {
              return Interval::exactly(
                  cast<IntegerAttr>(limit).getValue().getSExtValue());
            };
            return operand(0)
                .maximum(get(clamp.getMinVal()))
                .minimum(get(clamp.getMaxVal()));
          })
          .Case([&](tosa::BitwiseAndOp) {
            Interval mask = operand(1);
            return mask.low >= 0 ? Interval{0, mask.high} : any;
          })
          .Case([&](tosa::ClzOp) { return Interval{0, 32}; })
          .Case([&](tosa::AbsOp) { return operand(0).abs(); })
          .Case([&](tosa::AddOp) { return operand(0) + operand(1); })
          .Case([&](tosa::SubOp) { return operand(0) - operand(1); })
          .Case([&](tosa::MulOp) {
            return shiftDown(operand(0) * operand(1), operand(2));
          })
          .Case([&](tosa::MaximumOp) { return operand(0).maximum(operand(1)); })
          .Case([&](tosa::MinimumOp) { return operand(0).minimum(operand(1)); })
          .Case([&](tosa::SelectOp) { return operand(1).join(operand(2)); })
          .Case([&](tosa::ArithmeticRightShiftOp) {
            return shiftDown(operand(0), operand(1));
          })
          .Case([&](tosa::LogicalLeftShiftOp) {
            double most = std::clamp(operand(1).high, 0.0, 32.0);
            return operand(0) * Interval{1, std::exp2(most)};
          })
          .Case([&](tosa::RescaleOp rescale) {
            if (rescale.getInputUnsigned() || rescale.getOutputUnsigned())
              return any;
            Interval steps =
                shiftDown((operand(0) - operand(3)) * operand(1), operand(2));
            return (steps + operand(4))
                .maximum(Interval::exactly(any.low))
                .minimum(Interval::exactly(any.high));
          })
          .Case([&](tosa::ReduceSumOp sum) {
            int64_t count = sizes(0)[sum.getAxis()];
            return count == kDynamic ? any
                                     : operand(0) * Interval::exactly(count);
          })
          .Case([&](tosa::TableOp) {
            return operand(1) * Interval::exactly(width == 32 ? 128 : 1);
          })
          .Case([&](tosa::ResizeOp) { return Interval::getSigned(30); })
          .Case([&](tosa::MatMulOp) { return sumProducts(sizes(0).back()); })
          .Case<tosa::Conv2DOp, tosa::Conv3DOp, tosa::TransposeConv2DOp>(
              [&](auto) {
                return sumProducts(getProduct(sizes(1).drop_front())) +
                       operand(2);
              })
          .Case([&](tosa::DepthwiseConv2DOp) {
            return sumProducts(getProduct(sizes(1).take_front(2))) + operand(2);
          })
          .Default(any);
  return any.contains(bounds) ? bounds : any;
}

Interval findBounds(Value value) { return findBounds(value, kMaxDepth); }

} // namespace mlir::tosa_opt
