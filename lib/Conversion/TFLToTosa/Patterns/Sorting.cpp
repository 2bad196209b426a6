//===- Sorting.cpp - Top-k, sorting and searching -------------------------===//

#include "Conversion/TFLToTosa/Patterns/Sorting.h"

#include "Conversion/TFLToTosa/Patterns/Families.h"
#include "Conversion/TFLToTosa/Patterns/Reducers.h"
#include "Conversion/TFLToTosa/Patterns/Selection.h"

#include <cmath>

namespace mlir::tosa_opt {

using Values = TosaBuilder::Values;

/// A binary search, which finds one bit of the count in each step.
Value searchSorted(TosaBuilder &b, Value x, ArrayRef<double> boundaries) {
  int64_t size = boundaries.size();
  if (size == 0)
    return b.fillLike(b.cast(x, b.i32), 0);
  // Entry i is the last boundary that a count of i includes.
  int64_t half = llvm::bit_floor(boundaries.size());
  SmallVector<double> entries = {boundaries.front()};
  llvm::append_range(entries, boundaries);
  entries.resize(2 * half, boundaries.back());
  Type element = getElementType(x);
  Value table = isFloat(x) ? b.floats(element, 2 * half, entries)
                           : b.ints(element, 2 * half,
                                    llvm::to_vector_of<int64_t>(entries));

  Value isBelow = b.less(x, entries[half]);
  Value count = b.select(isBelow, 0, b.splat(b.i32, {}, half));
  for (int64_t step = half / 2; step > 0; step /= 2) {
    Value more = b.add(count, step);
    count = b.select(b.less(x, b.take(table, 0, more)), count, more);
  }
  return size == 2 * half - 1 ? count : b.minimum(count, size);
}

Value pickInRows(TosaBuilder &b, Value x, Value indices) {
  x = b.reshape(x, {getShape(x)[0], getShape(x)[1], 1});
  return b.reshape(b.gather(x, indices), getShape(indices));
}

/// The steps of a bitonic sort of `size` elements. In each, element i meets
/// element i ^ mask, and the one that goes first takes the lower place.
static SmallVector<int64_t> getBitonicMasks(int64_t size) {
  SmallVector<int64_t> masks;
  for (int64_t run = 1; run < size; run *= 2) {
    masks.push_back(2 * run - 1);
    for (int64_t distance = run / 2; distance > 0; distance /= 2)
      masks.push_back(distance);
  }
  return masks;
}

/// `row` for each row of `x`, whose number may be dynamic.
static Value repeatForRows(TosaBuilder &b, Value row, Value x) {
  if (getShape(x)[0] != kDynamic)
    return b.tile(row, {getShape(x)[0], 1});
  Value column = b.sliceAxis(x, 1, 0, 1);
  return b.select(b.equal(column, column), row, row);
}

Value findOrder(TosaBuilder &b, Value x, bool descending) {
  int64_t size = getShape(x)[1];
  Value place = b.iota(size);
  Value order = repeatForRows(b, b.reshape(place, {1, size}), x);
  SmallVector<int64_t> masks = getBitonicMasks(size);
  int64_t steps = masks.size();
  if (steps == 0)
    return order;

  auto exchange = [&](Value step, ValueRange state) -> Values {
    Value key = state[0], index = state[1];
    Value mask = b.take(b.ints(b.i32, steps, masks), 0, step);
    Value partner = b.binary<tosa::BitwiseXorOp>(place, mask);
    // A partner past the end would go last, so the element stays.
    partner = b.select(b.less(partner, size), partner, place);
    Value otherKey = b.take(key, 1, partner);
    Value otherIndex = b.take(index, 1, partner);
    Value isAbove = b.greater(key, otherKey);
    Value isBelow = b.less(key, otherKey);
    Value differs = b.logicalOr(isAbove, isBelow);
    Value goesFirst = b.select(differs, descending ? isAbove : isBelow,
                               b.less(index, otherIndex));
    Value swaps =
        b.binary<tosa::LogicalXorOp>(goesFirst, b.less(place, partner));
    return {b.select(swaps, otherKey, key), b.select(swaps, otherIndex, index)};
  };
  return b.repeat(steps, {x, order}, exchange)[1];
}

Value findLargest(TosaBuilder &b, Value x, int64_t k) {
  int64_t rows = getShape(x)[0], size = getShape(x)[1];
  if (k == 1)
    return b.reshape(b.argMax(x, 1), {rows, 1});
  bool isWide = getElementType(x) == b.i64;
  if (!isFloat(x) && !isWide)
    x = b.cast(x, b.i32);
  constexpr int64_t kFew = 16, kLongRow = 512;
  if (rows != kDynamic && !isWide && k > kFew &&
      size >= std::max(kLongRow, 2 * k))
    return selectLargest(b, x, k);
  // A step of the sort is about as much work as finding so many elements.
  constexpr int64_t kCostOfSortStep = 8;
  if (k > kCostOfSortStep * static_cast<int64_t>(getBitonicMasks(size).size()))
    return b.sliceAxis(findOrder(b, x, /*descending=*/true), 1, 0, k);

  // Each step finds the largest of the elements that come after the last one
  // found. No value is set aside to mark those, since `x` may hold any.
  Type element = getElementType(x);
  Value place = b.iota(size, 1, 2);
  auto findNext = [&](Value step, ValueRange state) -> Values {
    Value bound = state[0], last = state[1], found = state[2];
    Value isTied = b.equal(x, bound);
    isTied = b.logicalAnd(isTied, b.greater(place, last));
    Value isLeft = b.logicalOr(isTied, b.less(x, bound));
    Value left = b.select(isLeft, x, getIdentity(Reduction::Max, element));
    bound = b.reduce(Reduction::Max, left, 1);
    Value isNext = b.logicalAnd(isLeft, b.equal(x, bound));
    last = b.reduce(Reduction::Min, b.select(isNext, place, size - 1), 1);
    return {bound, last, b.select(b.equal(b.iota(k), step), last, found)};
  };
  auto start = [&](Type type, int64_t columns, double value) {
    return repeatForRows(b, b.splat(type, {1, columns}, value), x);
  };
  Values initial = {start(element, 1, getIdentity(Reduction::Min, element)),
                    start(b.i32, 1, -1), start(b.i32, k, 0)};
  return b.repeat(k, initial, findNext)[2];
}

static Results convertTopK(tfl::TopKV2Op op, PatternContext &c) {
  Value input = op.getInput();
  if (isBool(input))
    return c.refuseType(input);
  if (!isPlainInteger(op.getIndices()))
    return c.refuseType(op.getIndices());
  ArrayRef<int64_t> shape = getShape(op.getValues());
  if (shape.back() == kDynamic)
    return c.refuse("its k must be a constant of integers");
  if (getShape(input).back() == kDynamic)
    return c.refuse("the length of its rows is not static");
  Shape matrix = {getProduct(shape.drop_back()), getShape(input).back()};
  Extents result = withStatic(getExtents(c, c.getBytes(input)), shape);
  Value indices =
      findLargest(c, c.reshape(c.getOrdered(input), matrix), shape.back());
  Value values = pickInRows(
      c, c.reshape(c.getLike(input, op.getValues()), matrix), indices);
  return {reshapeTo(c, values, result),
          c.cast(reshapeTo(c, indices, result),
                 getStorageElement(op.getIndices(), c.version))};
}

/// LiteRT compares an integer as the nearest f32. This is the least i32 that it
/// finds not below `boundary`, or else 2^31.
static int64_t getIntegerBoundary(float boundary, int64_t limit) {
  auto all = llvm::seq<int64_t>(-limit, limit);
  return -limit +
         std::distance(all.begin(), llvm::partition_point(all, [&](int64_t i) {
                         return static_cast<float>(i) < boundary;
                       }));
}

static Results convertBucketize(tfl::BucketizeOp op, PatternContext &c) {
  Value input = op.getInput();
  if (!isFloat(input) &&
      (!isPlainInteger(input) || getElementType(input).isUnsignedInteger(32)))
    return c.refuseType(input);
  SmallVector<double> boundaries;
  for (auto attr : op.getBoundaries().getAsRange<FloatAttr>())
    boundaries.push_back(attr.getValueAsDouble());
  if (!llvm::is_sorted(boundaries))
    return c.refuse("its boundaries are not in ascending order");
  if (isFloat(input))
    return searchSorted(c, c.getFloat(input, c.f32), boundaries);
  // A double holds every integer up to 2^53.
  double limit = c.isWide(input) ? 0x1p53 : 0x1p31;
  for (double &boundary : boundaries) {
    c.require(!c.isWide(input) || std::abs(boundary) < limit,
              "a boundary is past 2^53");
    boundary = getIntegerBoundary(boundary, limit);
  }
  llvm::erase(boundaries, limit);
  return searchSorted(c, c.getInteger(input), boundaries);
}

void populateSorting(PatternList &list) {
  list.add(convertTopK, kDynamicShapes);
  list.add(convertBucketize, kDynamicShapes);
}

} // namespace mlir::tosa_opt
