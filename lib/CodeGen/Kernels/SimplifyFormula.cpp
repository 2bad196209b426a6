//===- SimplifyFormula.cpp - Exact short cuts in a formula ----------------===//
//
// Fused quantized operators clamp, narrow, widen and re-centre the same value
// several times, and rescale small integers with 64-bit products. LLVM cannot
// undo that, since it does not see the ranges of per-channel constants.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Kernels/Formula.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/Matchers.h"

namespace mlir::tosa_opt::codegen {
namespace {

/// The integer `clamp(source, low, high) + offset`.
struct Clamped {
  Value source;
  int64_t low;
  int64_t high;
  int64_t offset = 0;

  bool fits(unsigned width) const {
    return llvm::isIntN(width, low + offset) &&
           llvm::isIntN(width, high + offset);
  }
};

class Simplifier : ImplicitLocOpBuilder {
public:
  explicit Simplifier(Formula &formula)
      : ImplicitLocOpBuilder(formula.getResult().getLoc(),
                             formula.getResult().getContext()),
        ranges(formula) {}

  /// A cheaper value that equals the result of `op`, or null.
  Value visit(Operation *op);

private:
  Value number(Type type, int64_t value) {
    return arith::ConstantIntOp::create(
        *this, type, llvm::SignExtend64(value, type.getIntOrFloatBitWidth()));
  }
  template <typename Op>
  Value apply(Value value, int64_t constant) {
    return createOrFold<Op>(value, number(value.getType(), constant));
  }

  Clamped describe(Value value);
  Value build(Clamped clamped, IntegerType type);
  Value mergeClamps(Operation *op);
  Value narrowRescale(tosa::ApplyScaleOp op);
  Value rectify(arith::MaximumFOp op);

  IntegerRanges ranges;
  DenseMap<Value, Clamped> descriptions;
};

} // namespace

Clamped Simplifier::describe(Value value) {
  if (auto found = descriptions.find(value); found != descriptions.end())
    return found->second;
  auto [low, high] = ranges.get(value);
  return {value, low, high};
}

/// `clamped` modulo the size of `type`.
Value Simplifier::build(Clamped clamped, IntegerType type) {
  Value value = clamped.source;
  unsigned from = value.getType().getIntOrFloatBitWidth(), to = type.getWidth();
  auto [least, most] = ranges.get(value);
  if (!clamped.fits(to))
    clamped.offset +=
        llvm::alignTo(std::max<int64_t>(-(clamped.low + clamped.offset), 0),
                      int64_t(1) << to);

  // A clamp just before a truncation is free where the CPU packs with
  // saturation.
  int64_t early = 0;
  if (to < from && clamped.fits(from) &&
      Clamped{value, least, most, clamped.offset}.fits(from))
    early = clamped.offset;
  value = apply<arith::AddIOp>(value, early);
  if (clamped.low > least)
    value = apply<arith::MaxSIOp>(value, clamped.low + early);
  if (clamped.high < most)
    value = apply<arith::MinSIOp>(value, clamped.high + early);
  if (to < from)
    value = arith::TruncIOp::create(*this, type, value);
  else if (to > from)
    value = arith::ExtSIOp::create(*this, type, value);
  return apply<arith::AddIOp>(value, clamped.offset - early);
}

/// Folds a chain of clamps, added constants and changes of width into one.
Value Simplifier::mergeClamps(Operation *op) {
  auto isNarrow = [](Type type) {
    return type.isInteger(8) || type.isInteger(16) || type.isInteger(32);
  };
  if (!isNarrow(op->getOperand(0).getType()) ||
      !isNarrow(op->getResult(0).getType()))
    return nullptr;
  Value input = op->getOperand(0);
  std::optional<int64_t> constant = 0;
  if (op->getNumOperands() == 2)
    constant = getConstantIntValue(op->getOperand(1));
  if (!constant)
    return nullptr;

  Clamped clamped = describe(input);
  for (int64_t *bound : {&clamped.low, &clamped.high}) {
    if (isa<arith::MaxSIOp>(op))
      *bound = std::max(*bound, *constant - clamped.offset);
    if (isa<arith::MinSIOp>(op))
      *bound = std::min(*bound, *constant - clamped.offset);
  }
  if (isa<arith::AddIOp, arith::SubIOp>(op))
    clamped.offset += isa<arith::AddIOp>(op) ? *constant : -*constant;

  auto type = cast<IntegerType>(op->getResult(0).getType());
  Value result = clamped.low == clamped.high
                     ? number(type, clamped.low + clamped.offset)
                     : build(clamped, type);
  if (clamped.low != clamped.high && clamped.fits(type.getWidth()))
    descriptions[result] = clamped;
  return result;
}

/// With the value `x << k` and the multiplier `m << j`, the rescale is
/// `(x * m + r) >> t` for `t = shift - k - j`. Splitting `m` at bit `t` gives
/// `x * high + ((x * low + r) >> t)`, which needs only 32 bits if `x` is small.
Value Simplifier::narrowRescale(tosa::ApplyScaleOp op) {
  std::optional<int64_t> multiplier = getConstantIntValue(op.getMultiplier());
  std::optional<int64_t> shift = getConstantIntValue(op.getShift());
  Value x = op.getValue();
  if (!multiplier || !shift || *multiplier <= 0 || *shift < 1 || *shift > 62 ||
      !x.getType().isInteger(32) || !op.getType().isInteger(32) ||
      op.getRoundingMode() == tosa::RoundingMode::INEXACT_ROUND)
    return nullptr;
  auto magnitude = [&](Value value) {
    auto [low, high] = ranges.get(value);
    return std::max(-low, high);
  };

  int64_t zeros = llvm::countr_zero(uint64_t(*multiplier));
  int64_t odd = *multiplier >> zeros;
  if (auto left = x.getDefiningOp<arith::ShLIOp>()) {
    int64_t k = getConstantIntValue(left.getRhs()).value_or(-1);
    if (k >= 0 && k < 31 && llvm::isInt<32>(magnitude(left.getLhs()) << k)) {
      x = left.getLhs();
      zeros += k;
    }
  }
  int64_t t = *shift - zeros;
  if (std::abs(t) > 31)
    return nullptr;
  if (t <= 0)
    return apply<arith::ShLIOp>(apply<arith::MulIOp>(x, odd), -t);

  bool twice =
      op.getRoundingMode() == tosa::RoundingMode::DOUBLE_ROUND && *shift > 31;
  int64_t half = int64_t(1) << (*shift - 1), nudge = twice ? 1 << 30 : 0;
  int64_t up = (half + nudge) >> zeros, down = (half - nudge) >> zeros;
  int64_t high = odd >> t, low = odd - (high << t);
  if (!llvm::isInt<32>(magnitude(x) * low + up))
    return nullptr;
  Value sum = apply<arith::AddIOp>(apply<arith::MulIOp>(x, low), up);
  if (down != up)
    sum = arith::SubIOp::create(
        *this, sum,
        apply<arith::AndIOp>(apply<arith::ShRSIOp>(x, 31), up - down));
  return createOrFold<arith::AddIOp>(apply<arith::ShRSIOp>(sum, t),
                                     apply<arith::MulIOp>(x, high));
}

/// max(x, 0) as one comparison and a select, which get NaN and -0 right. The
/// general maximum takes three instructions on x86.
Value Simplifier::rectify(arith::MaximumFOp op) {
  Value x = op.getLhs(), zero = op.getRhs();
  if (!matchPattern(zero, m_PosZeroFloat()))
    return nullptr;
  Value keep = arith::CmpFOp::create(*this, arith::CmpFPredicate::UGT, x, zero);
  return arith::SelectOp::create(*this, keep, x, zero);
}

Value Simplifier::visit(Operation *op) {
  setInsertionPoint(op);
  if (isa<arith::AddIOp, arith::SubIOp, arith::MaxSIOp, arith::MinSIOp,
          arith::ExtSIOp, arith::TruncIOp>(op))
    return mergeClamps(op);
  if (auto rescale = dyn_cast<tosa::ApplyScaleOp>(op))
    return narrowRescale(rescale);
  if (auto maximum = dyn_cast<arith::MaximumFOp>(op))
    return rectify(maximum);
  if (auto product = dyn_cast<arith::MulIOp>(op))
    if (int64_t factor = getConstantIntValue(product.getRhs()).value_or(0);
        factor > 1 && llvm::isPowerOf2_64(factor) &&
        op->getResult(0).getType().isInteger())
      return apply<arith::ShLIOp>(product.getLhs(), llvm::Log2_64(factor));
  return nullptr;
}

void simplify(Formula &formula) {
  Simplifier simplifier(formula);
  for (Operation &op : *formula.body)
    if (Value better = simplifier.visit(&op))
      op.getResult(0).replaceAllUsesWith(better);
  formula.prune();
}

} // namespace mlir::tosa_opt::codegen
