//===- Slices.cpp - Cutting tensors ---------------------------------------===//

#include "Conversion/TFLToTosa/Core/ShapeLists.h"
#include "Conversion/TFLToTosa/Patterns/ComputedSlices.h"
#include "Conversion/TFLToTosa/Patterns/Families.h"
#include "Dialect/TFL/IR/Geometry.h"

namespace mlir::tosa_opt {

/// Element `index` of a list of integers, as a tensor<1xi32>.
static Value getEntry(PatternContext &c, Value list, int64_t index) {
  return c.sliceAxis(c.reshape(c.getInt32(list), kDynamic), 0, index, 1);
}

/// TOSA's slice has a constant start. One that is computed makes a gather.
static Value sliceFrom(PatternContext &c, Value x, int64_t axis, Value start,
                       int64_t count, int64_t stride = 1) {
  if (!c.require(count != kDynamic, "the size of its result is not static"))
    return x;
  return c.take(x, axis, c.add(c.mul(c.iota(count), stride), start));
}

/// Entry `axis` of a slice's computed begin. It is picked from a list of one by
/// each entry that must be 0, so that any other is an index out of range.
static Value getCheckedEntry(PatternContext &c, Value begin, int64_t axis,
                             ArrayRef<int64_t> mustBeZero) {
  Value entry = getEntry(c, begin, axis);
  if (!llvm::is_contained(mustBeZero, 1))
    return entry;
  Value zeros = c.mul(c.reshape(c.getInt32(begin), kDynamic),
                      c.ints(c.i32, mustBeZero.size(), mustBeZero));
  return c.sliceAxis(c.take(entry, 0, zeros), 0, 0, 1);
}

static Value sliceFromComputed(tfl::SliceOp op, PatternContext &c, Value x) {
  Shape isWhole;
  for (auto [count, extent] : llvm::zip(getShape(op), getShape(x)))
    isWhole.push_back(count != kDynamic && count == extent);
  if (!isWhole.empty() && !llvm::is_contained(isWhole, 0))
    isWhole.front() = 0;
  ArrayRef<int64_t> unchecked = isWhole;
  for (auto [axis, count] : llvm::enumerate(getShape(op))) {
    if (isWhole[axis])
      continue;
    Value start =
        getCheckedEntry(c, op.getBegin(), axis, std::exchange(unchecked, {}));
    x = sliceFrom(c, x, axis, start, count);
  }
  return x;
}

static Results convertSlice(tfl::SliceOp op, PatternContext &c) {
  Value x = c.getLike(op.getInput(), op);
  if (Value part = sliceByExtents(op, c, x))
    return part;
  if (!c.findInts(op.getBegin()))
    return sliceFromComputed(op, c, x);
  Shape size = getStorageShape(op);
  // A dynamic size in TOSA reaches the end, as only a size of -1 does.
  if (!ShapedType::isStaticShape(size))
    c.getInts(op.getSize(), "size");
  Shape start = c.getInts(op.getBegin(), "begin").value_or(Shape());
  start.resize(size.size(), 0);
  return c.slice(x, start, size);
}

/// The computed start of a strided slice along a dimension of size `extent`.
static Value getStart(tfl::StridedSliceOp op, PatternContext &c, int64_t entry,
                      int64_t extent, int64_t stride) {
  Value begin = getEntry(c, op.getBegin(), entry);
  Value isFromEnd = c.less(begin, 0);
  begin = c.select(isFromEnd, c.add(begin, extent), begin);
  if (op.getShrinkAxisMask() >> entry & 1)
    return begin;
  return stride > 0 ? c.maximum(begin, 0) : c.minimum(begin, extent - 1);
}

/// Whether TOSA's slice takes this range as it is.
static bool isPlain(const tfl::SliceRange &range) {
  return range.stride == 1 && range.start != kDynamic &&
         (range.size != kDynamic || range.after == 0);
}

/// The end of a dynamic dimension is within reach when it is reversed.
static Value sliceDynamicAxis(PatternContext &c, Value x, int64_t axis,
                              const tfl::SliceRange &range) {
  bool isForward = range.stride > 0;
  if (range.size != kDynamic && range.start != kDynamic)
    return c.sliceAxis(x, axis, range.start, range.size, range.stride);
  bool hasUnitStride = range.stride == 1 || range.stride == -1;
  bool isPlaced = range.size == kDynamic
                      ? hasUnitStride && range.before != kDynamic
                      : hasUnitStride || !isForward;
  if (!c.require(isPlaced && range.after != kDynamic,
                 "its bounds or strides need the size of a dynamic dimension"))
    return x;
  if (range.size == kDynamic)
    x = c.sliceAxis(x, axis, range.before, kDynamic);
  x = c.sliceAxis(c.reverse(x, axis), axis, range.after, range.size,
                  isForward ? 1 : -range.stride);
  return isForward ? c.reverse(x, axis) : x;
}

static Results convertStridedSlice(tfl::StridedSliceOp op, PatternContext &c) {
  tfl::ShapeQuery query(op);
  auto layout = tfl::resolveStridedSlice(op, query);
  if (!layout || static_cast<int64_t>(layout->shape.size()) != getRank(op))
    return c.refuse("the length of its begin is not static");
  // The sizes that the operands leave open are those of the result's type.
  Shape open;
  for (auto [known, size] : llvm::zip_equal(layout->shape, getShape(op)))
    if (known == kDynamic)
      open.insert(open.begin(), size);

  Value x = c.getLike(op.getInput(), op);
  if (Value part = sliceByExtents(op, c, x, *layout))
    return c.reshape(part, getStorageShape(op));

  // All unit strides with a known start make one slice.
  Shape start(getRank(x), 0);
  Shape size(getShape(x));
  for (auto [axis, range] : llvm::enumerate(layout->ranges)) {
    if (range.size == kDynamic)
      range.size = open.pop_back_val();
    if (!isPlain(range))
      continue;

    start[axis] = range.start;
    size[axis] = range.size;
  }
  x = c.slice(x, start, size);

  for (auto [axis, range] : llvm::enumerate(layout->ranges)) {
    int64_t extent = getShape(x)[axis];
    if (isPlain(range))
      continue;
    if (range.stride == kDynamic)
      return c.refuse("its strides must be a constant of integers");
    if (extent == kDynamic)
      x = sliceDynamicAxis(c, x, axis, range);
    else if (range.size == kDynamic)
      return c.refuse("the size of its result is not static");
    else if (range.start != kDynamic)
      x = c.sliceAxis(x, axis, range.start, range.size, range.stride);
    else
      x = sliceFrom(
          c, x, axis,
          getStart(op, c, layout->entries[axis], extent, range.stride),
          range.size, range.stride);
  }
  return c.reshape(x, getStorageShape(op));
}

/// The sizes of the parts of a dimension of this `extent`.
static Extents getPartSizes(Operation *op, PatternContext &c, int64_t axis,
                            Extent extent) {
  auto sizes = llvm::map_to_vector(
      op->getResults(), [&](Value part) { return getShape(part)[axis]; });
  Extents parts(sizes.size(), isa<tfl::SplitOp>(op)
                                  ? extent.floorDiv(sizes.size())
                                  : kDynamic);
  if (!c.computesShapes)
    return {sizes.begin(), sizes.end()};
  if (auto given = isa<tfl::SplitVOp>(op) ? findExtents(c, op->getOperand(1))
                                          : std::nullopt;
      given && given->size() == parts.size()) {
    parts = *given;
    for (Extent part : parts)
      extent = part.get() == -1 ? extent : extent - part;
    for (Extent &part : parts)
      part = part.get() == -1 ? extent : part;
  }
  return withStatic(parts, sizes);
}

static Results split(Operation *op, PatternContext &c, Value input,
                     Value axisOperand) {
  std::optional<Shape> axes = c.getInts(axisOperand, "axis");
  if (!axes)
    return {};
  int64_t axis = normalizeAxis(axes->front(), getRank(input));
  Value x = c.get(input);
  Results parts;
  Extent start = 0;
  for (auto [result, count] :
       llvm::zip_equal(op->getResults(),
                       getPartSizes(op, c, axis, getExtent(c, x, axis)))) {
    if (!c.requireSameElements({input, result}))
      return {};
    if (!count.isKnown() && result != op->getResults().back())
      return c.refuse("the sizes of its parts are not static");
    parts.push_back(sliceAlong(c, x, axis, start, count));
    start = start + count;
  }
  return parts;
}

static Results convertSplit(tfl::SplitOp op, PatternContext &c) {
  return split(op, c, op.getValue(), op.getSplitDim());
}

static Results convertSplitV(tfl::SplitVOp op, PatternContext &c) {
  return split(op, c, op.getValue(), op.getSplitDim());
}

static Results convertUnpack(tfl::UnpackOp op, PatternContext &c) {
  int64_t axis = normalizeAxis(op.getAxis(), getRank(op.getInput()));
  Value x = c.get(op.getInput());
  Results parts;
  for (auto [i, result] : llvm::enumerate(op.getResults())) {
    if (!c.requireSameElements({op.getInput(), result}))
      return {};
    parts.push_back(
        c.reshape(c.sliceAxis(x, axis, i, 1), getStorageShape(result)));
  }
  return parts;
}

void populateSlices(PatternList &list) {
  constexpr unsigned kAnyTensor = kDynamicShapes | kComplexElements;
  list.add(convertSlice, kAnyTensor);
  list.add(convertStridedSlice, kAnyTensor);
  list.add(convertSplit, kAnyTensor);
  list.add(convertSplitV, kAnyTensor);
  list.add(convertUnpack, kAnyTensor);
}

} // namespace mlir::tosa_opt
