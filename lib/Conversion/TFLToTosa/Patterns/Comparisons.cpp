//===- Comparisons.cpp - Comparing and choosing ---------------------------===//

#include "Conversion/TFLToTosa/Patterns/Arithmetic.h"
#include "Conversion/TFLToTosa/Patterns/Families.h"

namespace mlir::tosa_opt {

/// The operands of a comparison, in one type and scale.
static std::pair<Value, Value> getComparable(Operation *op, PatternContext &c) {
  Value lhs = op->getOperand(0);
  Value rhs = op->getOperand(1);
  if (isQuantized(lhs)) {
    Quantization a = c.getQuantization(lhs);
    Quantization b = c.getQuantization(rhs);
    float largest = std::max(a.scale, b.scale);
    // LiteRT compares 8-bit values in steps of 1/256, which tells fewer of them
    // apart when a scale is smaller than that. It takes no scale of 1 or more.
    bool isByte = getStorageElement(lhs) == c.i8;
    if (isByte || !a.isSameScaleAs(b)) {
      double unit = isByte && largest < 1 ? 1 : 2.0 * largest;
      int headroom = getStorageElement(lhs) == c.i32 ? 0 : 8;
      return {getAligned(c, lhs, headroom, a.scale / unit),
              getAligned(c, rhs, headroom, b.scale / unit)};
    }
  }
  return {c.getOrdered(lhs), c.getOrdered(rhs)};
}

static Results convertComparison(Operation *op, PatternContext &c) {
  if (!c.requireSameElements(op->getOperands()))
    return {};
  auto [lhs, rhs] = getComparable(op, c);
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
  Value lhs = c.getOrdered(op->getOperand(0));
  Value rhs = c.getOrdered(op->getOperand(1));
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
