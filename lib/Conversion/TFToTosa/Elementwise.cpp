//===- Elementwise.cpp - TF ops with no TFL op ----------------------------===//

#include "Conversion/TFToTosa/Elementwise.h"

#include "Conversion/TFLToTosa/Patterns/Arithmetic.h"

namespace mlir::tosa_opt {

static Results convertErf(Operation *op, PatternContext &c) {
  return c.unary<tosa::ErfOp>(c.get(op->getOperand(0)));
}

static Results convertInvert(Operation *op, PatternContext &c) {
  if (!requireArithmetic(op, c))
    return {};
  return c.unary<tosa::BitwiseNotOp>(c.get(op->getOperand(0)));
}

template <typename OpT>
static Results convertBitwise(Operation *op, PatternContext &c) {
  if (!requireArithmetic(op, c))
    return {};
  Value lhs = c.get(op->getOperand(0));
  return c.binary<OpT>(lhs, c.get(op->getOperand(1)));
}

static Results convertLeftShift(Operation *op, PatternContext &c) {
  if (!requireArithmetic(op, c))
    return {};
  // TOSA 1.0 holds an i64 in an i32, and this is the op that most often needs
  // more.
  if (getElementType(op->getResult(0)).isInteger(64) &&
      !c.isWide(op->getResult(0)))
    return c.refuseType(op->getResult(0));
  Value x = c.get(op->getOperand(0));
  return c.shiftLeft(x, getShiftAmount(c, op->getOperand(1)));
}

void populateTFElementwise(PatternList &list) {
  list.add("tf.BitwiseAnd", "TFBitwiseAnd", kDynamicShapes,
           convertBitwise<tosa::BitwiseAndOp>);
  list.add("tf.BitwiseOr", "TFBitwiseOr", kDynamicShapes,
           convertBitwise<tosa::BitwiseOrOp>);
  list.add("tf.Erf", "TFErf", kDynamicShapes, convertErf);
  list.add("tf.Invert", "TFInvert", kDynamicShapes, convertInvert);
  list.add("tf.LeftShift", "TFLeftShift", kDynamicShapes, convertLeftShift);
}

} // namespace mlir::tosa_opt
