//===- WarnInt64.cpp - int64 that may pass 32 bits ------------------------===//

#include "Dialect/TFL/IR/BuiltinInfo.h"
#include "Dialect/TFL/Transforms/Uses.h"
#include "Support/Constants.h"
#include "Support/Interval.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"
#include "tosa-opt/Dialect/TFL/Transforms/Passes.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::tosa_opt::tfl {

#define GEN_PASS_DEF_WARNINT64PASS
#include "tosa-opt/Dialect/TFL/Transforms/Passes.h.inc"

/// What an int64 is known to be within: a larger input or result is an error.
/// The least int32 is left out, so that a negation draws no warning.
static const Interval kHeld = Interval::within(INT32_MAX);
static const Interval kAnyInt64 = Interval::getSigned(64);

/// The number of elements of `value`, or the most that it may have.
static double countElements(Value value) {
  auto type = cast<ShapedType>(value.getType());
  return type.hasStaticShape() ? type.getNumElements() : INT32_MAX;
}

/// The product of up to `count` numbers.
static Interval raise(Interval base, double count) {
  return Interval::within(
      std::min(std::pow(std::max(base.getMagnitude(), 1.0), count), 0x1p63));
}

/// Whether a loop adds a constant to this argument in each round.
static bool isCounter(BlockArgument argument) {
  auto loop = dyn_cast<WhileOp>(argument.getOwner()->getParentOp());
  if (!loop)
    return false;
  Block &body = loop.getBody().front();
  unsigned index = argument.getArgNumber();
  Operation *step = body.getTerminator()->getOperand(index).getDefiningOp();
  return isa_and_nonnull<AddOp, SubOp>(step) &&
         step->getOperand(0) == body.getArgument(index) &&
         getConstant(step->getOperand(1));
}

namespace {
/// Bounds on the integers of a program, from their types and its constants.
class Ranges {
public:
  /// Takes ops in order. Returns the bounds on the exact result of `op`.
  Interval add(Operation *op);

  /// Whether `value` follows from shapes, positions, counters and constants.
  bool isSize(Value value) const {
    auto argument = dyn_cast<BlockArgument>(value);
    return argument ? isCounter(argument)
                    : sizes.contains(value) || getConstant(value);
  }

private:
  Interval get(Value value);
  Interval infer(Operation *op);

  DenseMap<Value, Interval> known;
  DenseSet<Value> sizes;
};
} // namespace

Interval Ranges::get(Value value) {
  auto integer = dyn_cast<IntegerType>(getElementTypeOrSelf(value));
  if (!integer)
    return kAnyInt64;
  if (auto found = known.find(value); found != known.end())
    return found->second;
  if (ElementsAttr elements = getConstant(value);
      isFoldable(elements) && !elements.empty())
    return known[value] = Interval::enclosing(readInts(elements));
  unsigned width = integer.getWidth();
  if (width == 1 || (integer.isUnsigned() && width <= 32))
    return Interval::getUnsigned(width);
  return width < 32 ? Interval::getSigned(width) : kHeld;
}

Interval Ranges::infer(Operation *op) {
  Value result = op->getResult(0);
  auto operand = [&](unsigned i) { return get(op->getOperand(i)); };
  auto sum = [&](Interval each, double count) {
    return each * Interval{0, count};
  };
  if (onlyMovesData(op)) {
    Interval all = {0, 0};
    for (OpOperand &data : op->getOpOperands())
      if (isMovedData(data))
        all = all.join(get(data.get()));
    return all;
  }
  if (op->getNumOperands() == 0 || !isa<BuiltinOpInterface>(op))
    return get(result);
  double elements = countElements(op->getOperand(0));
  bool isStatic = cast<ShapedType>(result.getType()).hasStaticShape();
  double reduced =
      elements / (isStatic ? std::max(countElements(result), 1.0) : 1);
  return TypeSwitch<Operation *, Interval>(op)
      .Case<CastOp, MeanOp, ReduceMaxOp, ReduceMinOp, TopKV2Op>(
          [&](auto) { return operand(0); })
      .Case<ArgMaxOp, ArgMinOp>([&](auto) { return Interval{0, reduced}; })
      .Case<AbsOp, DivOp, FloorDivOp, NegOp>(
          [&](auto) { return Interval::within(operand(0).getMagnitude()); })
      .Case([&](FloorModOp) { return operand(1).join({0, 0}); })
      .Case([&](AddOp) { return operand(0) + operand(1); })
      .Case([&](SubOp) { return operand(0) - operand(1); })
      .Case([&](MulOp) { return operand(0) * operand(1); })
      .Case([&](MaximumOp) { return operand(0).maximum(operand(1)); })
      .Case([&](MinimumOp) { return operand(0).minimum(operand(1)); })
      .Case([&](RangeOp) { return operand(0).join(operand(1)); })
      .Case([&](OneHotOp) { return operand(2).join(operand(3)); })
      .Case([&](SquareOp) { return raise(operand(0), 2); })
      .Case([&](SquaredDifferenceOp) {
        return raise(operand(0) - operand(1), 2);
      })
      .Case([&](PowOp) { return raise(operand(0), operand(1).high); })
      .Case([&](ReduceProdOp) { return raise(operand(0), reduced); })
      .Case([&](UnsortedSegmentProdOp) { return raise(operand(0), elements); })
      .Case([&](SumOp) { return sum(operand(0), reduced); })
      .Case<CumsumOp, SegmentSumOp, UnsortedSegmentSumOp>(
          [&](auto) { return sum(operand(0), elements); })
      .Case([&](ScatterNdOp) { return sum(operand(1), elements); })
      .Case(
          [&](BatchMatMulOp) { return sum(operand(0) * operand(1), elements); })
      .Case([&](AddNOp) {
        Interval total = {0, 0};
        for (Value term : op->getOperands())
          total = total + get(term);
        return total;
      })
      .Case([&](ReduceWindowOp window) {
        return llvm::is_contained({ReduceFunction::ADD, ReduceFunction::MUL},
                                  window.getReduceFunction())
                   ? kAnyInt64
                   : operand(0).join(operand(1));
      })
      .Default([&](auto) { return get(result); });
}

Interval Ranges::add(Operation *op) {
  Value result = op->getResult(0);
  if (isa<ArgMaxOp, ArgMinOp, ShapeOp>(op) ||
      (isa<BuiltinOpInterface>(op) && op->getNumRegions() == 0 &&
       op->getNumOperands() != 0 &&
       llvm::all_of(op->getOperands(), [&](Value x) { return isSize(x); })))
    sizes.insert_range(op->getResults());
  Interval exact = infer(op);
  if (get(result).contains(exact))
    known[result] = exact;
  return exact;
}

namespace {
struct WarnInt64Pass : impl::WarnInt64PassBase<WarnInt64Pass> {
  void runOnOperation() override {
    markAllAnalysesPreserved();
    Ranges ranges;
    getOperation()->walk<WalkOrder::PreOrder>([&](BuiltinOpInterface op) {
      if (op->getNumResults() == 0 ||
          !getElementTypeOrSelf(op->getResult(0)).isInteger())
        return;
      Value result = op->getResult(0);
      if (!Interval::getSigned(32).contains(ranges.add(op)) &&
          mayOutgrowInt32(op) && !ranges.isSize(result) && !isOnlyIndex(result))
        emitWarning(op->getLoc())
            << "the int64 result of '" << op->getName()
            << "' may not fit in TOSA's 32 bits. tosa-run checks that it does; "
               "other backends do not. tosa-version=1.1-draft keeps 64 bits";
    });
  }
};
} // namespace

} // namespace mlir::tosa_opt::tfl
