//===- Pools.cpp - Pooling ------------------------------------------------===//
//
// LiteRT pools the stored integers of a quantized tensor, and takes the result
// to have the input's scale.
//
//===----------------------------------------------------------------------===//

#include "Conversion/TFLToTosa/Patterns/ExactFloats.h"
#include "Conversion/TFLToTosa/Patterns/Families.h"
#include "Conversion/TFLToTosa/Patterns/Reducers.h"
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

/// Whether TOSA's pools cannot take these windows, and a reduction can.
static bool isOversized(Value x, ArrayRef<tfl::Window> windows) {
  return ShapedType::isStaticShape(getShape(x).slice(1, 2)) &&
         llvm::any_of(windows, [](const tfl::Window &window) {
           return std::max(window.kernel, window.stride) > kMaxWindow;
         });
}

/// Reduces the windows along one axis of `x`, which is padded already.
static Value slide(PatternContext &c, Reduction kind, Value x, int64_t axis,
                   const tfl::Window &window, Extent count) {
  if (count.get() == 1)
    return c.reduce(kind, c.sliceAxis(x, axis, 0, window.kernel), axis);
  // In each round, an element of x stands for a run twice as long. A window is
  // made of one run for each bit of its size.
  Value total;
  for (int64_t run = 1; run <= window.kernel; run *= 2) {
    if (run > 1) {
      Extent length = getExtent(c, x, axis) - run / 2;
      Value first = sliceAlong(c, x, axis, 0, length);
      x = combine(c, kind, first, sliceAlong(c, x, axis, run / 2, length));
    }
    if (window.kernel & run) {
      Value part =
          sliceAlong(c, x, axis, window.kernel % run, count, window.stride);
      total = total ? combine(c, kind, total, part) : part;
    }
  }
  return total;
}

/// A pool of any size, without TOSA's.
static Value reduceWindows(PatternContext &c, Reduction kind, Value x,
                           ArrayRef<tfl::Window> windows) {
  for (auto [i, window] : llvm::enumerate(windows)) {
    int64_t axis = i + 1;
    Placement place(window, getExtent(c, x, axis));
    x = place.pad(c, x, axis, getIdentity(kind, getElementType(x)));
    x = slide(c, kind, x, axis, window, place.count);
  }
  return x;
}

static Value averageBySums(PatternContext &c, Value x,
                           ArrayRef<tfl::Window> windows, int32_t zeroPoint) {
  Type element = getElementType(x);
  x = isFloat(x) ? c.cast(x, c.f32) : c.center(x, zeroPoint);
  Value ones =
      tileBy(c, c.like(x, 1), {1, getExtent(c, x, 1), getExtent(c, x, 2), 1});
  Value count = reduceWindows(c, Reduction::Sum, ones, windows);
  Value sum = reduceWindows(c, Reduction::Sum, x, windows);
  if (isFloat(x))
    return c.cast(c.div(sum, count), element);
  Value sign = c.clamp(sum, -1, 1);
  Value half = c.mul(c.shiftRight(count, 1), sign);
  return c.cast(c.add(c.div(c.add(sum, half), count), zeroPoint), element);
}

/// The mean of each window's elements that are inside the image. An integer
/// mean rounds its ties away from `zeroPoint`.
static Value average(PatternContext &c, Value x, ArrayRef<tfl::Window> windows,
                     int32_t zeroPoint = 0) {
  // TOSA divides by a reciprocal of 31 bits, which is too few for a large sum.
  int64_t area = 1;
  bool isPaddingOpen = false;
  for (auto [window, size] :
       llvm::zip_equal(windows, getShape(x).slice(1, 2))) {
    area *= size != kDynamic   ? std::min(window.kernel, size)
            : c.computesShapes ? window.kernel
                               : 0;
    isPaddingOpen |= !window.getPadding(size);
  }
  bool isInexact = getElementType(x) == c.i16 && area >= 8192;
  if (isInexact || isOversized(x, windows) ||
      (isPaddingOpen && c.computesShapes))
    return averageBySums(c, x, windows, zeroPoint);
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
  return c.activate(buildRoot(c, mean, op), op.getFusedActivationFunction(),
                    op);
}

static Results convertMaxPool(tfl::MaxPool2DOp op, PatternContext &c) {
  if (!requirePoolable(op, c))
    return {};
  Value x = c.get(op.getInput());
  auto windows = tfl::getPoolWindows(op);
  if (isOversized(x, windows))
    return c.activate(reduceWindows(c, Reduction::Max, x, windows),
                      op.getFusedActivationFunction(), op);
  FittedWindows fit(c, x, windows, /*neutral=*/-INFINITY);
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
