//===- Pools.cpp - Pooling ------------------------------------------------===//
//
// LiteRT pools the stored integers of a quantized tensor, and takes the result
// to have the input's scale.
//
//===----------------------------------------------------------------------===//

#include "Conversion/TFLToTosa/Patterns/Families.h"
#include "Conversion/TFLToTosa/Patterns/Windows.h"

namespace mlir::tosa_opt {

static bool requirePoolable(Operation *op, PatternContext &c) {
  Value input = op->getOperand(0);
  Type element = getStorageElement(input);
  bool isInteger = (element == c.i8 || element == c.i16) &&
                   (isQuantized(input) || !isUnsigned(input));
  if (!isFloat(input) && !isInteger) {
    c.refuseType(input);
    return false;
  }
  return c.requireSameElements({input, op->getResult(0)});
}

/// The mean of each window's elements that are inside the image. An integer
/// mean rounds its ties away from `zeroPoint`.
static Value average(PatternContext &c, Value x, ArrayRef<tfl::Window> windows,
                     int32_t zeroPoint = 0) {
  FittedWindows fit(c, x, windows);
  Type element = getElementType(x);
  Value zero = c.scalar(element, zeroPoint);
  return c.create<tosa::AvgPool2dOp>(
      fit.getResultShape(getShape(x).back()), element, fit.input, zero, zero,
      fit.kernel, fit.stride, fit.padding, isFloat(x) ? c.f32 : c.i32);
}

static Results convertAveragePool(tfl::AveragePool2DOp op, PatternContext &c) {
  if (!requirePoolable(op, c))
    return {};
  // Ties go away from the stored zero, which for uint8 has moved to -128.
  bool isUInt8 = isUnsigned(op) && getStorageElement(op) == c.i8;
  Value mean = average(c, c.get(op.getInput()), tfl::getPoolWindows(op),
                       isUInt8 ? -128 : 0);
  return c.activate(mean, op.getFusedActivationFunction(), op);
}

static Results convertL2Pool(tfl::L2Pool2DOp op, PatternContext &c) {
  if (!isFloat(op.getInput()))
    return c.refuseType(op.getInput());
  Value x = c.get(op.getInput());
  Value mean = average(c, c.mul(x, x), tfl::getPoolWindows(op));
  return c.activate(c.sqrt(mean), op.getFusedActivationFunction(), op);
}

static Results convertMaxPool(tfl::MaxPool2DOp op, PatternContext &c) {
  if (!requirePoolable(op, c))
    return {};
  Value x = c.get(op.getInput());
  FittedWindows fit(c, x, tfl::getPoolWindows(op), /*neutral=*/-INFINITY);
  Value largest = c.create<tosa::MaxPool2dOp>(
      fit.getResultShape(getShape(x).back()), getElementType(x), fit.input,
      fit.kernel, fit.stride, fit.padding);
  return c.activate(largest, op.getFusedActivationFunction(), op);
}

void populatePools(PatternList &list) {
  list.add(convertAveragePool, kDynamicShapes);
  list.add(convertL2Pool, kDynamicShapes);
  list.add(convertMaxPool, kDynamicShapes);
}

} // namespace mlir::tosa_opt
