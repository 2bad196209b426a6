//===- Saturation.cpp - Values too large to matter ------------------------===//
//
// A walk from the last op to the first finds, for each tensor, bounds that its
// users cannot see past: clamping it to them would change no result. All bounds
// include zero, which lets both operands of a sum be clamped at once.
//
//===----------------------------------------------------------------------===//

#include "TFLiteConverter/Calibration/Saturation.h"

#include "Dialect/TFL/Quantize/Weights.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "llvm/ADT/TypeSwitch.h"

#include <cmath>

namespace mlir::tosa_opt::converter {

using namespace tfl;

static constexpr Interval kAll = {-INFINITY, INFINITY};

/// A bound is only used if it saves two bits or more.
static constexpr double kLeastGain = 4;

/// exp(-12) is less than half a step of an int16 probability.
static constexpr double kSaturatingLogit = 12;

static Interval withZero(Interval range) { return range.join({0, 0}); }

static Interval negate(Interval range) { return {-range.high, -range.low}; }

namespace {
class Saturation {
public:
  explicit Saturation(const StatisticsMap &statistics)
      : statistics(statistics) {}

  void visit(Operation *op);
  /// What `value` was seen to hold, or holds if it is a constant.
  Statistics get(Value value) const;

  DenseMap<Value, Interval> bounds;

private:
  Interval getSoftmaxBounds(SoftmaxOp op) const;
  Interval getFactorBounds(Interval product, Value factor, Value other) const;
  Interval getOperandBounds(OpOperand &operand, Interval result) const;

  const StatisticsMap &statistics;
};
} // namespace

Statistics Saturation::get(Value value) const {
  if (auto entry = statistics.find(value); entry != statistics.end())
    return entry->second;
  auto dequantize = value.getDefiningOp<DequantizeOp>();
  std::optional<Weights> weights =
      Weights::get(dequantize ? dequantize.getInput() : value);
  if (!weights)
    return {kAll, /*leastMagnitude=*/0};
  Statistics constant;
  constant.add(weights->getValues());
  return constant;
}

/// All the logits below the bound have less than exp(-10) of a row's weight.
Interval Saturation::getSoftmaxBounds(SoftmaxOp op) const {
  Statistics logits = get(op.getInput());
  if (std::isinf(logits.leastPeak) || op.getBeta() <= 0)
    return kAll;
  return {logits.leastPeak - (std::log(logits.rowLength) + 10) / op.getBeta(),
          INFINITY};
}

/// Only the larger factor is bounded, and only if the other keeps its sign.
Interval Saturation::getFactorBounds(Interval product, Value factor,
                                     Value other) const {
  Statistics known = get(other);
  if (known.seen.getMagnitude() >= get(factor).seen.getMagnitude() ||
      known.leastMagnitude == 0 || std::isinf(known.leastMagnitude) ||
      (known.seen.low < 0 && known.seen.high > 0))
    return kAll;
  Interval quotient = {product.low / known.leastMagnitude,
                       product.high / known.leastMagnitude};
  return known.seen.low < 0 ? negate(quotient) : quotient;
}

Interval Saturation::getOperandBounds(OpOperand &operand,
                                      Interval result) const {
  Operation *op = operand.getOwner();
  if (auto activation =
          op->getAttrOfType<StringAttr>("fused_activation_function");
      activation && activation != "NONE")
    return kAll;
  if (isa<RankOp, ShapeOp>(op))
    return {0, 0};
  if (onlyMovesData(op))
    return result;
  bool isFirst = operand.getOperandNumber() == 0;
  auto getOther = [&] { return op->getOperand(isFirst); };
  auto getSeen = [&](Value value) { return withZero(get(value).seen); };
  auto getSeenResult = [&] { return getSeen(op->getResult(0)); };
  return TypeSwitch<Operation *, Interval>(op)
      .Case([&](SoftmaxOp softmax) { return getSoftmaxBounds(softmax); })
      .Case([](LogisticOp) { return Interval::within(kSaturatingLogit); })
      .Case([](TanhOp) { return Interval::within(kSaturatingLogit / 2); })
      .Case([&](ExpOp) {
        return Interval{std::log(getSeenResult().high) - kSaturatingLogit,
                        INFINITY};
      })
      .Case<MaximumOp, MaxPool2DOp, ReduceMaxOp, ReluOp>([&](auto) {
        return Interval{std::max(result.low, getSeenResult().low), result.high};
      })
      .Case<MinimumOp, ReduceMinOp>([&](auto) {
        return Interval{result.low,
                        std::min(result.high, getSeenResult().high)};
      })
      .Case([](Relu6Op) { return Interval{0, 6}; })
      .Case([&](NegOp) { return negate(result); })
      .Case([&](AddOp) { return result - getSeen(getOther()); })
      .Case([&](SubOp) {
        return (isFirst ? result : negate(result)) + getSeen(getOther());
      })
      .Case([&](MulOp) {
        return getFactorBounds(result, operand.get(), getOther());
      })
      .Case([&](DivOp) {
        Interval divisor = get(getOther()).seen;
        return isFirst && divisor.low > 0 ? Interval{result.low * divisor.high,
                                                     result.high * divisor.high}
                                          : kAll;
      })
      .Default(kAll);
}

void Saturation::visit(Operation *op) {
  Interval result = {0, 0};
  for (Value value : op->getResults())
    result = result.join(bounds.lookup_or(value, kAll));
  op->walk([&](Operation *user) {
    for (OpOperand &operand : getFloatOperands(user)) {
      Interval own = user == op ? getOperandBounds(operand, result) : kAll;
      // 0 * inf
      if (std::isnan(own.low) || std::isnan(own.high))
        own = kAll;
      Interval &all =
          bounds.try_emplace(operand.get(), Interval{0, 0}).first->second;
      all = all.join(own);
    }
  });
}

void findUsefulRanges(func::FuncOp function, const StatisticsMap &statistics,
                      Measurements &measurements) {
  Saturation saturation(statistics);
  for (Operation &op : llvm::reverse(function.front()))
    saturation.visit(&op);
  auto add = [&](Value value) {
    Interval bounds = saturation.bounds.lookup_or(value, kAll);
    bool isObserved = statistics.contains(value);
    if (!isFloat(value) || (!isObserved && bounds.contains(kAll)))
      return;
    Interval seen = withZero(saturation.get(value).seen);
    Interval useful = {std::max(seen.low, bounds.low),
                       std::min(seen.high, bounds.high)};
    if (seen.high - seen.low > kLeastGain * (useful.high - useful.low))
      measurements.insert({value, {seen, useful}});
    else if (isObserved)
      measurements.insert({value, {seen}});
  };
  llvm::for_each(function.getArguments(), add);
  for (Operation &op : function.front())
    llvm::for_each(op.getResults(), add);
}

} // namespace mlir::tosa_opt::converter
