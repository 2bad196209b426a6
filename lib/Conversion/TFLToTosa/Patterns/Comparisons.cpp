//===- Comparisons.cpp - Comparing and choosing ---------------------------===//

#include "Conversion/TFLToTosa/Patterns/Arithmetic.h"
#include "Conversion/TFLToTosa/Patterns/Families.h"

namespace mlir::tosa_opt {

/// The operands of a comparison, in one type and scale.
static std::pair<Value, Value> getComparable(Operation *op, PatternContext &c) {
  Value lhs = op->getOperand(0);
  Value rhs = op->getOperand(1);
  if (isQuantized(lhs)) {
    // Of the int16 kernels, only two of LiteRT 2.4 look at scales.
    bool isScaled = getStorageElement(lhs) == c.i8 ||
                    (c.kernels == KernelSet::LiteRT24 &&
                     isa<tfl::EqualOp, tfl::NotEqualOp>(op));
    if (isScaled) {
      // They compare in steps of 1/256, which tells fewer values apart when a
      // scale is smaller than that. They take no scale of 1 or more.
      float a = c.getQuantization(lhs).scale;
      float b = c.getQuantization(rhs).scale;
      double unit = std::max(a, b) < 1 ? 1 : 2.0 * std::max(a, b);
      return {getAligned(c, lhs, 8, a / unit), getAligned(c, rhs, 8, b / unit)};
    }
  }
  return {c.getBound(lhs), c.getBound(rhs)};
}

/// For each element of an int64 constant, 1 if it is above the range of i32, -1
/// if it is below, and else 0. Null if all would be 0.
static Value findExcess(PatternContext &c, Value original) {
  ElementsAttr elements =
      getElementType(original).isSignlessInteger(64) && !c.isWide(original)
          ? c.findConstant(original)
          : nullptr;
  if (!elements)
    return {};
  SmallVector<int64_t> signs = readInts(elements);
  if (llvm::all_of(signs, llvm::isInt<32>))
    return {};
  for (int64_t &x : signs)
    x = (x > INT32_MAX) - (x < INT32_MIN);
  return c.ints(c.i32, getShape(original), signs);
}

static Results convertComparison(Operation *op, PatternContext &c) {
  if (!c.requireSameElements(op->getOperands()))
    return {};
  auto [lhs, rhs] = getComparable(op, c);
  // A constant that has saturated is still not equal to the limit of i32.
  Value lhsExcess = findExcess(c, op->getOperand(0));
  Value rhsExcess = findExcess(c, op->getOperand(1));
  if (lhsExcess && rhsExcess)
    return c.refuse("neither of its operands fits in TOSA's i32");
  if (Value excess = lhsExcess ? lhsExcess : rhsExcess) {
    Value fits = c.equal(excess, 0);
    lhs = c.select(fits, lhs, lhsExcess ? Operand(excess) : 0);
    rhs = c.select(fits, rhs, rhsExcess ? Operand(excess) : 0);
  }
  if (isa<tfl::EqualOp>(op))
    return c.equal(lhs, rhs);
  if (isa<tfl::NotEqualOp>(op))
    return c.logicalNot(c.equal(lhs, rhs));
  if (isa<tfl::LessOp, tfl::LessEqualOp>(op))
    std::swap(lhs, rhs);
  return isa<tfl::LessOp, tfl::GreaterOp>(op) ? c.greater(lhs, rhs)
                                              : c.greaterEqual(lhs, rhs);
}

/// LiteRT compares the stored integers, whatever their scales.
static Results convertExtremum(Operation *op, PatternContext &c) {
  Value result = op->getResult(0);
  if (!c.requireSameElements({op->getOperand(0), op->getOperand(1), result}))
    return {};
  // An int64 constant that is never chosen may saturate.
  auto get = [&](Value original) {
    Value excess = findExcess(c, original);
    bool isNeverChosen =
        excess && !llvm::is_contained(readInts(getTosaConstant(excess)),
                                      isa<tfl::MaximumOp>(op) ? 1 : -1);
    return isNeverChosen ? c.getBound(original) : c.getOrdered(original);
  };
  Value lhs = get(op->getOperand(0));
  Value rhs = get(op->getOperand(1));
  return c.fromOrdered(isa<tfl::MaximumOp>(op) ? c.maximum(lhs, rhs)
                                               : c.minimum(lhs, rhs),
                       result);
}

static Results convertLogical(Operation *op, PatternContext &c) {
  SmallVector<Value, 2> operands;
  for (Value operand : op->getOperands()) {
    if (!isBool(operand))
      return c.refuseType(operand);
    operands.push_back(c.get(operand));
  }
  if (isa<tfl::LogicalNotOp>(op))
    return c.logicalNot(operands[0]);
  return isa<tfl::LogicalAndOp>(op) ? c.logicalAnd(operands[0], operands[1])
                                    : c.logicalOr(operands[0], operands[1]);
}

static Results convertSelect(Operation *op, PatternContext &c) {
  Value result = op->getResult(0);
  if (!c.requireSameElements({op->getOperand(1), op->getOperand(2), result}))
    return {};
  Value condition = c.get(op->getOperand(0));
  Value x = c.get(op->getOperand(1));
  Value y = c.get(op->getOperand(2));
  Shape shape(getShape(condition));
  if (isa<tfl::SelectOp>(op) && shape.size() == 1)
    shape.resize(std::max<int64_t>(getRank(result), 1), 1);
  if (isComplex(result))
    shape.push_back(1);
  Value chosen = c.select(c.reshape(condition, shape), x, y);
  // One-element operands may have any shapes.
  if (getProduct(getShape(result)) == 1)
    return c.reshape(chosen, getStorageShape(result));
  return chosen;
}

void populateComparisons(PatternList &list) {
  list.addEach<tfl::EqualOp, tfl::NotEqualOp, tfl::GreaterOp,
               tfl::GreaterEqualOp, tfl::LessOp, tfl::LessEqualOp>(
      convertComparison, kDynamicShapes);
  list.addEach<tfl::MaximumOp, tfl::MinimumOp>(convertExtremum, kDynamicShapes);
  list.addEach<tfl::LogicalAndOp, tfl::LogicalOrOp, tfl::LogicalNotOp>(
      convertLogical, kDynamicShapes);
  list.addEach<tfl::SelectOp, tfl::SelectV2Op>(
      convertSelect, kDynamicShapes | kComplexElements);
}

} // namespace mlir::tosa_opt
