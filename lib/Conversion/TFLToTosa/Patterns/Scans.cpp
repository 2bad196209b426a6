//===- Scans.cpp - Running sums and sliding reductions --------------------===//

#include "Conversion/TFLToTosa/Patterns/Families.h"
#include "Conversion/TFLToTosa/Patterns/Reducers.h"
#include "Conversion/TFLToTosa/Patterns/RunningSums.h"
#include "Dialect/TFL/IR/CustomOps.h"

namespace mlir::tosa_opt {

static Results convertCumsum(tfl::CumsumOp op, PatternContext &c) {
  std::optional<Shape> axes = c.getInts(op.getAxis(), "axis");
  if (!axes || !c.require(axes->size() == 1, "it has more than one axis") ||
      !c.requireSameElements({op.getInput(), op}))
    return {};
  if (isBool(op))
    return c.refuseType(op);
  int64_t axis = normalizeAxis(axes->front(), getRank(op));
  Value x = getCombinable(c, Reduction::Sum, op.getInput());
  if (getShape(x)[axis] == kDynamic)
    return c.refuse("the size along its axis is not static");
  x = sumRunning(c, x, axis, op.getExclusive(), op.getReverse());
  return fromCombinable(c, Reduction::Sum, x, op);
}

/// The [count, kernel] positions that `window` reads along its dimension.
static Value getTaps(PatternContext &c, const tfl::Window &window,
                     int64_t count) {
  Value starts = c.mul(c.iota(count, 0, 2), window.stride);
  return c.add(starts, c.mul(c.iota(window.kernel, 1, 2), window.dilation));
}

static Value reduceWindows(PatternContext &c, Reduction kind, Value x,
                           int64_t axis, const tfl::Window &window) {
  Shape shape(getShape(x));
  if (window.kernel == 1 && window.stride == 1)
    return x;
  if (!c.require(shape[axis] != kDynamic,
                 "its window slides along a dynamic dimension"))
    return x;
  int64_t count = window.getOutputSize(shape[axis]);
  if (window.kernel == 1)
    return c.sliceAxis(x, axis, 0, count, window.stride);
  if (count == 1)
    return c.reduce(
        kind, c.sliceAxis(x, axis, 0, window.kernel, window.dilation), axis);
  ArrayRef<int64_t> input = getShape(x);
  x = c.reshape(x, {getProduct(input.take_front(axis)), input[axis],
                    getProduct(input.drop_front(axis + 1))});
  shape[axis] = count;
  return c.reshape(c.reduce(kind, c.take(x, 1, getTaps(c, window, count)), 2),
                   shape);
}

/// A box is reduced one dimension at a time.
static Results convertReduceWindow(tfl::ReduceWindowOp op, PatternContext &c) {
  std::optional<Reduction> kind = getReduction(op.getReduceFunction());
  if (!kind)
    return c.refuse("it names no function to reduce with");
  auto kernel = c.getInts(op.getWindowShape(), "window shape");
  auto strides = c.getInts(op.getWindowStrides(), "strides");
  auto dilations = c.getInts(op.getWindowDilations(), "dilations");
  c.requireSameElements({op.getInput(), op.getInitValue(), op});
  Value x = getCombinable(c, *kind, op.getInput());
  Value initial = c.reshape(getCombinable(c, *kind, op.getInitValue()),
                            Shape(getRank(x), 1));
  if (!c.getRefusal().empty())
    return {};
  for (auto [axis, size, stride, dilation] :
       llvm::enumerate(*kernel, *strides, *dilations))
    x = reduceWindows(c, *kind, x, axis,
                      {size, stride, dilation, tfl::Padding::VALID});
  return fromCombinable(c, *kind, combine(c, *kind, x, initial), op);
}

/// The windows of a MediaPipe pool or its inverse, or none after a refusal.
static SmallVector<tfl::Window> getPoolWindows(tfl::CustomOp op,
                                               PatternContext &c) {
  tfl::ShapeQuery query(op);
  auto windows = tfl::readMediaPipeWindows(op, query);
  if (!c.require(windows.has_value(), "it " + query.getError()))
    return {};
  for (Value operand : op->getOperands()) {
    if (!isFloat(operand))
      c.refuseType(operand);
    c.require(getRank(operand) == 4 &&
                  ShapedType::isStaticShape(getShape(operand).drop_front()),
              "its image sizes are not static");
  }
  return c.getRefusal().empty() ? *windows : SmallVector<tfl::Window>();
}

/// The second result is each maximum's place in its window, plus 0.1.
static Results convertPoolWithArgmax(tfl::CustomOp op, PatternContext &c) {
  SmallVector<tfl::Window> windows = getPoolWindows(op, c);
  if (windows.empty())
    return {};
  Value x = c.get(op.getOperand(0));
  Shape shape(getShape(x));
  Shape padding(8, 0);
  SmallVector<Value> taps;
  for (auto [i, window] : llvm::enumerate(windows)) {
    int64_t &size = shape[i + 1];
    std::tie(padding[2 * i + 2], padding[2 * i + 3]) = *window.getPadding(size);
    size = window.getOutputSize(size);
    taps.push_back(getTaps(c, window, size));
  }
  x = c.pad(x, padding, getIdentity(Reduction::Max, getElementType(x)));

  int64_t height = getShape(x)[1], width = getShape(x)[2];
  Value rows = c.reshape(taps[0], {shape[1], 1, windows[0].kernel, 1});
  Value columns = c.reshape(taps[1], {1, shape[2], 1, windows[1].kernel});
  Value pixels = c.reshape(c.add(c.mul(rows, width), columns),
                           {shape[1] * shape[2], kDynamic});
  x = c.take(c.reshape(x, {shape[0], height * width, shape[3]}), 1, pixels);
  Value largest = c.reshape(c.reduce(Reduction::Max, x, 2), shape);
  Value place = c.cast(c.reshape(c.argMax(x, 2), shape), getElementType(x));
  std::optional<tfl::Activation> activation = tfl::readPoolActivation(op);
  if (!activation)
    return c.refuse("its fused activation is unknown");
  return {c.activate(largest, *activation, op.getResult(0)), c.add(place, 0.1)};
}

static Results convertUnpool(tfl::CustomOp op, PatternContext &c) {
  SmallVector<tfl::Window> windows = getPoolWindows(op, c);
  if (windows.empty())
    return {};
  for (const tfl::Window &window : windows)
    if (window.stride != window.kernel)
      return c.refuse("its strides are not the size of its window");
  ArrayRef<int64_t> in = getShape(op.getOperand(0));
  Shape pixels = {getProduct(in.take_front(2)), 1, in[2], 1, in[3]};
  int64_t height = windows[0].kernel, width = windows[1].kernel;
  Value x = c.reshape(c.get(op.getOperand(0)), pixels);
  Value place = c.floor(c.reshape(c.get(op.getOperand(1)), pixels));
  Value places = c.reshape(c.iota(height * width), {1, height, 1, width, 1});
  Value isPlace = c.equal(place, c.cast(places, getElementType(place)));
  return c.reshape(c.select(isPlace, x, 0),
                   {in[0], in[1] * height, in[2] * width, in[3]});
}

void populateScans(PatternList &list) {
  list.add(convertCumsum, kDynamicShapes);
  list.add(convertReduceWindow, kDynamicShapes);
  list.addCustom(tfl::kPoolWithArgmax, convertPoolWithArgmax, kDynamicShapes);
  list.addCustom(tfl::kUnpool, convertUnpool, kDynamicShapes);
}

} // namespace mlir::tosa_opt
