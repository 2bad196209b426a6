//===- Scatters.cpp - Writing elements by index ---------------------------===//

#include "Conversion/TFLToTosa/Patterns/Scatters.h"

#include "Conversion/TFLToTosa/Patterns/Families.h"
#include "Support/Constants.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

namespace mlir::tosa_opt {

/// Up to this many comparisons of a row with an update, all are made at once.
/// Beyond it a loop is less work, though it needs TOSA's control flow.
static constexpr double kMaxComparisons = 1 << 20;

static Value isWithin(TosaBuilder &b, Value index, int64_t size) {
  Value isNotNegative = b.greaterEqual(index, 0);
  return b.logicalAnd(isNotNegative, b.less(index, size));
}

Boxes::Boxes(TosaBuilder &b, ArrayRef<int64_t> shape, ArrayRef<int64_t> sizes,
             ArrayRef<Value> starts, int64_t count, bool movesInside)
    : b(b) {
  auto getStart = [&](int64_t axis) {
    return movesInside && sizes[axis] == shape[axis] ? Value() : starts[axis];
  };
  int64_t depth = shape.size();
  while (depth > 0 && sizes[depth - 1] == shape[depth - 1] &&
         !getStart(depth - 1))
    --depth;
  rowLength = getProduct(shape.drop_front(depth));

  // Horner's rule, with each dimension's positions along a new last axis.
  for (int64_t axis = 0; axis < depth; ++axis) {
    Value position = b.iota(sizes[axis], 2, 3);
    if (Value start = getStart(axis)) {
      start = b.reshape(start, {count, 1, 1});
      if (movesInside)
        start = b.clamp(start, 0, shape[axis] - sizes[axis]);
      position = sizes[axis] == 1 ? start : b.add(start, position);
    }
    Value next = position;
    if (rowCount > 1 || !movesInside)
      next = indices ? b.add(b.mul(indices, shape[axis]), position) : position;
    if (!movesInside) {
      Value isInside = isWithin(b, position, shape[axis]);
      if (indices)
        isInside = b.logicalAnd(isInside, b.greaterEqual(indices, 0));
      next = b.select(isInside, next, -1);
    }
    indices = b.reshape(next, {getShape(next)[0], kDynamic, 1});
    rowCount *= shape[axis];
  }
  if (!indices)
    indices = b.splat(b.i32, {1, 1, 1}, 0);
  indices = b.broadcastTo(indices, {count, getShape(indices)[1], 1});
  indices = b.reshape(indices, {1, kDynamic});
}

Value Boxes::getRows(Value tensor) const {
  return b.reshape(tensor, {1, rowCount, rowLength});
}

Value Boxes::getBoxRows(Value contents) const {
  return b.reshape(contents, {1, getShape(indices)[1], rowLength});
}

static bool areDistinctRows(Value indices, int64_t rowCount) {
  ElementsAttr elements = getTosaConstant(indices);
  DenseSet<int64_t> seen;
  return elements && llvm::all_of(readInts(elements), [&](int64_t index) {
           return index >= 0 && index < rowCount && seen.insert(index).second;
         });
}

static Value scatterDistinct(TosaBuilder &b, std::optional<Reduction> kind,
                             Value rows, Value indices, Value updates) {
  if (kind)
    updates = combine(b, *kind, b.gather(rows, indices), updates);
  return b.scatter(rows, indices, updates);
}

/// Each row looks through all the updates for its own.
static Value scatterByComparing(TosaBuilder &b, std::optional<Reduction> kind,
                                Value rows, Value indices, Value updates) {
  int64_t rowCount = getShape(rows)[1];
  int64_t count = getShape(indices)[1];
  Value column = b.reshape(indices, {1, count, 1});
  Value isOwn = b.equal(column, b.iota(rowCount, 0, 3));
  if (kind) {
    Value own =
        b.select(isOwn, updates, getIdentity(*kind, getElementType(rows)));
    return combine(b, *kind, rows,
                   b.reshape(b.reduce(*kind, own, 1), getShape(rows)));
  }
  // Behind the rows, the last update has the highest place.
  Value place = b.add(b.iota(count, 1, 3), rowCount);
  Value last = b.reduce(Reduction::Max,
                        b.select(isOwn, place, b.iota(rowCount, 0, 3)), 1);
  return b.gather(b.concat({rows, updates}, 1), b.reshape(last, {1, rowCount}));
}

Value scatterRows(TosaBuilder &b, std::optional<Reduction> kind, Value rows,
                  Value indices, Value updates) {
  int64_t rowCount = getShape(rows)[1];
  int64_t count = getShape(indices)[1];
  if (areDistinctRows(indices, rowCount))
    return scatterDistinct(b, kind, rows, indices, updates);
  // Nothing numbers a dynamic count of updates, so none can be the last.
  if (count == kDynamic)
    return kind ? scatterByComparing(b, kind, rows, indices, updates)
                : b.scatter(rows, indices, updates);
  double comparisons = static_cast<double>(rowCount) * count;
  if (count == 1 || rowCount == 1 ||
      comparisons * (kind ? getShape(rows)[2] : 1) <= kMaxComparisons)
    return scatterByComparing(b, kind, rows, indices, updates);

  // A spare row takes the updates that are out of range.
  indices = b.select(isWithin(b, indices, rowCount), indices, rowCount);
  indices = b.reshape(indices, {1, count, 1});
  rows = b.padAxis(rows, 1, 0, 1, 0);
  auto scatterOne = [&](Value i, ValueRange state) -> TosaBuilder::Values {
    i = b.reshape(i, {1, 1});
    Value index = b.reshape(b.gather(indices, i), {1, 1});
    return {scatterDistinct(b, kind, state[0], index, b.gather(updates, i))};
  };
  return b.sliceAxis(b.repeat(count, rows, scatterOne)[0], 1, 0, rowCount);
}

/// Writes `update` into `x` at a known place, from dimension `axis` on.
static Value splice(PatternContext &c, Value x, Value update,
                    ArrayRef<int64_t> start, int64_t axis = 0) {
  if (getShape(x) == getShape(update))
    return update;
  int64_t extent = getShape(x)[axis];
  int64_t size = getShape(update)[axis];
  if (size == extent)
    return splice(c, x, update, start, axis + 1);
  int64_t first = std::clamp<int64_t>(start[axis], 0, extent - size);
  SmallVector<Value> parts;
  if (first > 0)
    parts.push_back(c.sliceAxis(x, axis, 0, first));
  parts.push_back(
      splice(c, c.sliceAxis(x, axis, first, size), update, start, axis + 1));
  if (int64_t end = first + size; end < extent)
    parts.push_back(c.sliceAxis(x, axis, end, extent - end));
  return c.concat(parts, axis);
}

static Results convertDynamicUpdateSlice(tfl::DynamicUpdateSliceOp op,
                                         PatternContext &c) {
  Value x = c.getLike(op.getInput(), op);
  Value update = c.getLike(op.getUpdate(), op);
  // The dimensions that the update does not cover come first.
  Shape order, covered;
  for (auto [axis, extent, size] :
       llvm::enumerate(getShape(x), getShape(update))) {
    if ((extent == kDynamic) != (size == kDynamic))
      return c.refuse("it updates a part of a dynamic dimension");
    (size == extent ? covered : order).push_back(axis);
  }
  if (order.empty())
    return c.requireStatic(op.getUpdate(), "update") ? update : Results();
  if (std::optional<Shape> start = c.findInts(op.getStartIndices()))
    return splice(c, x, update, *start);

  bool isStaticInFront =
      ShapedType::isStaticShape(getShape(x).take_front(order.back()));
  order.append(covered);
  if (isStaticInFront)
    llvm::sort(order);
  Value list = c.reshape(c.getInt32(op.getStartIndices()), getRank(op));
  auto starts = llvm::map_to_vector(order, [&](int64_t axis) {
    return axis < getRank(op) ? c.sliceAxis(list, 0, axis, 1) : Value();
  });
  x = c.transpose(x, order);
  update = c.transpose(update, order);
  Boxes box(c, getShape(x), getShape(update), starts, 1, /*movesInside=*/true);
  Value rows = box.getRows(x);
  rows = c.scatter(rows, box.indices, box.getBoxRows(update));
  return c.transpose(c.reshape(rows, getShape(x)),
                     invertPermutationVector(order));
}

Value flattenCoordinates(PatternContext &c, Value original,
                         ArrayRef<int64_t> sizes) {
  c.require(isPlainInteger(original), "its indices are not integers");
  int64_t depth = sizes.size();
  Value coordinates = c.reshape(c.getInt32(original), {1, kDynamic, depth});
  int64_t count = getShape(coordinates)[1];
  if (depth == 1)
    return c.reshape(coordinates, {1, count});

  Shape bounds(sizes);
  if (bounds.front() == kDynamic)
    bounds.front() =
        INT32_MAX / std::max<int64_t>(1, getProduct(sizes.drop_front()));
  Shape strides = computeStrides(bounds);
  if (ElementsAttr elements = getTosaConstant(coordinates)) {
    SmallVector<int64_t> flat(count);
    for (auto [i, coordinate] : llvm::enumerate(readInts(elements))) {
      int64_t &index = flat[i / depth];
      bool isInside =
          index >= 0 && coordinate >= 0 && coordinate < bounds[i % depth];
      index = isInside ? index + coordinate * strides[i % depth] : -1;
    }
    return c.ints(c.i32, {1, count}, flat);
  }
  for (int64_t &bound : bounds)
    --bound;
  Value inside = c.maximum(coordinates, 0);
  inside = c.minimum(inside, c.ints(c.i32, depth, bounds));
  Value isInside = c.reduce(Reduction::All, c.equal(inside, coordinates), 2);
  Value flat =
      c.reduce(Reduction::Sum, c.mul(inside, c.ints(c.i32, depth, strides)), 2);
  return c.reshape(c.select(isInside, flat, -1), {1, count});
}

/// As flattenCoordinates, for an op that may not skip an index out of range. A
/// gather from the list of all indices changes none, and fails on such a one.
static Value flattenAndCheck(PatternContext &c, Value original,
                             ArrayRef<int64_t> sizes) {
  Value indices = flattenCoordinates(c, original, sizes);
  int64_t rowCount = getProduct(sizes);
  ElementsAttr elements = getTosaConstant(indices);
  if (!elements)
    return c.take(c.iota(rowCount), 0, indices);
  c.require(llvm::all_of(readInts(elements),
                         [&](int64_t i) { return i >= 0 && i < rowCount; }),
            "an index is out of range");
  return indices;
}

/// Reduces the slices of `input` into `rowCount` rows that start as `initial`.
static Value accumulate(PatternContext &c, Reduction kind, Value input,
                        Value indices, int64_t rowCount, double initial,
                        Value result) {
  c.requireSameElements({input, result});
  Value updates = c.reshape(
      getCombinable(c, kind, input),
      {1, getShape(indices)[1], getProduct(getShape(result)) / rowCount});
  Value rows = c.splat(getElementType(updates),
                       {1, rowCount, getShape(updates)[2]}, initial);
  rows = scatterRows(c, kind, rows, indices, updates);
  return fromCombinable(c, kind, c.reshape(rows, getShape(result)), result);
}

static Results convertScatterNd(tfl::ScatterNdOp op, PatternContext &c) {
  int64_t depth = getShape(op.getIndices()).back();
  if (depth <= 0 || depth > getRank(op))
    return c.refuse("its number of coordinates is dynamic, zero or too large");
  if (!c.requireStatic(op, "result"))
    return {};
  ArrayRef<int64_t> indexed = getShape(op).take_front(depth);
  Value indices = flattenAndCheck(c, op.getIndices(), indexed);
  if (!c.getRefusal().empty())
    return {};
  if (!isQuantized(op))
    return accumulate(c, Reduction::Sum, op.getUpdates(), indices,
                      getProduct(indexed), 0, op);

  // LiteRT adds the stored integers, whatever they stand for.
  c.requireSameElements({op.getUpdates(), op});
  Value updates = c.reshape(
      c.cast(c.getBytes(op.getUpdates()), c.i32),
      {1, getShape(indices)[1], getProduct(getShape(op).drop_front(depth))});
  Value sums =
      c.splat(c.i32, {1, getProduct(indexed), getShape(updates)[2]}, 0);
  sums = scatterRows(c, Reduction::Sum, sums, indices, updates);
  return Results::fromBytes(
      c.reshape(c.cast(sums, getStorageElement(op)), getShape(op)));
}

static Results convertSparseToDense(tfl::SparseToDenseOp op,
                                    PatternContext &c) {
  if (getRank(op) == 0)
    return c.refuse("its result is a scalar");
  if (!c.requireStatic(op, "result"))
    return {};
  Value fallback = c.reshape(c.getLike(op.getDefaultValue(), op), {1, 1, 1});
  Value rows = c.broadcastTo(fallback, {1, getProduct(getShape(op)), 1});
  if (getProduct(getShape(op.getSparseIndices())) == 0)
    return c.reshape(rows, getShape(op));
  Value indices = flattenAndCheck(c, op.getSparseIndices(), getShape(op));
  Value values =
      c.reshape(c.getLike(op.getSparseValues(), op), {1, kDynamic, 1});
  int64_t count = getShape(indices)[1];
  values = count == kDynamic && getShape(values)[1] == 1
               ? c.gather(values, c.fillLike(indices, 0))
               : c.broadcastTo(values, {1, count, 1});
  return c.reshape(scatterRows(c, std::nullopt, rows, indices, values),
                   getShape(op));
}

template <Reduction kind>
static Results convertSegments(Operation *op, PatternContext &c) {
  Value result = op->getResult(0);
  if (!isFloat(result) && !getElementType(result).isSignlessInteger(32) &&
      !getElementType(result).isSignlessInteger(64))
    return c.refuseType(result);
  if (getShape(result).front() == kDynamic)
    return c.refuse("the shape of its result depends on its input's values");
  if (!c.requireStatic(result, "result"))
    return {};

  // The extremum of an empty segment is finite.
  double initial = getIdentity(kind, getStorageElement(result, c.version));
  if (auto type = dyn_cast<FloatType>(getElementType(result));
      type && std::isinf(initial))
    initial = APFloat::getLargest(type.getFloatSemantics(), initial < 0)
                  .convertToDouble();
  int64_t count = getShape(result).front();
  Value indices = flattenCoordinates(c, op->getOperand(1), count);
  if (!c.getRefusal().empty())
    return {};
  return accumulate(c, kind, op->getOperand(0), indices, count, initial,
                    result);
}

void populateScatters(PatternList &list) {
  list.add(convertDynamicUpdateSlice, kDynamicShapes | kComplexElements);
  list.add(convertScatterNd, kDynamicShapes);
  list.add(convertSparseToDense, kDynamicShapes);
  list.addEach<tfl::SegmentSumOp, tfl::UnsortedSegmentSumOp>(
      convertSegments<Reduction::Sum>, kDynamicShapes);
  list.addEach<tfl::UnsortedSegmentMaxOp>(convertSegments<Reduction::Max>,
                                          kDynamicShapes);
  list.addEach<tfl::UnsortedSegmentMinOp>(convertSegments<Reduction::Min>,
                                          kDynamicShapes);
  list.addEach<tfl::UnsortedSegmentProdOp>(convertSegments<Reduction::Product>,
                                           kDynamicShapes);
}

} // namespace mlir::tosa_opt
