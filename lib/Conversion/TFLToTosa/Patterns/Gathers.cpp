//===- Gathers.cpp - Picking elements by index ----------------------------===//

#include "Conversion/TFLToTosa/Core/ShapeLists.h"
#include "Conversion/TFLToTosa/Patterns/Families.h"
#include "Conversion/TFLToTosa/Patterns/Scatters.h"

namespace mlir::tosa_opt {

static Value getIndices(PatternContext &c, Value original) {
  c.require(isPlainInteger(original), "its indices are not integers");
  return c.getInt32(original);
}

static Results convertGather(tfl::GatherOp op, PatternContext &c) {
  Value x = c.getLike(op.getParams(), op);
  Value indices = getIndices(c, op.getIndices());
  int64_t axis = normalizeAxis(op.getAxis(), getRank(op.getParams()));
  int64_t batchRank = normalizeAxis(op.getBatchDims(), getRank(indices));
  if (batchRank == 0)
    return c.take(x, axis, indices);

  // TOSA's batch is all that is before the axis, so the indices are repeated
  // for the dimensions between their own batch and the axis.
  Extents input = getExtents(c, x), all = getExtents(c, indices);
  ArrayRef<Extent> shape = input, picks = ArrayRef(all).drop_front(batchRank);
  Extent batch = multiplyAll(shape.take_front(batchRank));
  Extent between = multiplyAll(shape.slice(batchRank, axis - batchRank));
  Extent count = multiplyAll(picks), rows = batch * between;
  if (between.get() != 1)
    indices =
        tileBy(c, reshapeTo(c, indices, {batch, 1, count}), {1, between, 1});
  x = reshapeTo(c, x,
                {rows, shape[axis], multiplyAll(shape.drop_front(axis + 1))});
  Extents result(shape.take_front(axis));
  llvm::append_range(result, picks);
  llvm::append_range(result, shape.drop_front(axis + 1));
  return reshapeTo(c, c.gather(x, reshapeTo(c, indices, {rows, count})),
                   withStatic(result, getStorageShape(op)));
}

/// `flattenCoordinates`, for sizes that are computed.
static Value flattenInOpenSizes(PatternContext &c, Value original,
                                ArrayRef<Extent> sizes) {
  Value coordinates =
      c.reshape(getIndices(c, original),
                {1, kDynamic, static_cast<int64_t>(sizes.size())});
  Value flat, isInside;
  for (auto [axis, extent] : llvm::enumerate(sizes)) {
    Operand size = toOperand(c, extent);
    Value given = c.sliceAxis(coordinates, 2, axis, 1);
    Value inside = c.select(c.less(given, size), c.maximum(given, 0), 0);
    flat = flat ? c.add(c.mul(flat, size), inside) : inside;
    isInside = isInside ? c.logicalAnd(isInside, c.equal(inside, given))
                        : c.equal(inside, given);
  }
  return c.reshape(c.select(isInside, flat, -1), {1, kDynamic});
}

static Results convertGatherNd(tfl::GatherNdOp op, PatternContext &c) {
  Value x = c.getLike(op.getParams(), op);
  int64_t depth = getShape(op.getIndices()).back();
  if (depth == kDynamic || depth == 0)
    return c.refuse("its number of coordinates is dynamic or zero");
  ArrayRef<int64_t> indexed = getShape(x).take_front(depth);
  bool isOpen = !ShapedType::isStaticShape(indexed.drop_front());
  if (isOpen && !c.computesShapes)
    return c.refuse("it has coordinates along dynamic sizes");

  Extents input = getExtents(c, x);
  Value indices = isOpen ? flattenInOpenSizes(c, op.getIndices(),
                                              ArrayRef(input).take_front(depth))
                         : flattenCoordinates(c, op.getIndices(), indexed);
  Extents result = getExtents(c, c.getBytes(op.getIndices()));
  ArrayRef<Extent> rest = ArrayRef(input).drop_front(depth);
  x = reshapeTo(
      c, x,
      {1, multiplyAll(ArrayRef(input).take_front(depth)), multiplyAll(rest)});
  result.pop_back();
  llvm::append_range(result, rest);
  return reshapeTo(c, c.gather(x, indices),
                   withStatic(result, getStorageShape(op)));
}

/// Rows of `x`, which are picked before any cast that widens it.
static Value takeNarrow(TosaBuilder &b, Value x, Value indices) {
  auto cast = x.getDefiningOp<tosa::CastOp>();
  return b.cast(b.take(cast ? cast.getInput() : x, 0, indices),
                getElementType(x));
}

static Results convertEmbeddingLookup(tfl::EmbeddingLookupOp op,
                                      PatternContext &c) {
  Value table = op.getValue();
  Value indices = getIndices(c, op.getLookup());
  if (!isQuantized(table) || !isFloat(op))
    return c.take(c.getLike(table, op), 0, indices);

  StoredWeights stored = c.getWeights(table);
  if (std::optional<Blocks> blocks = c.getBlocks(table, stored.offset)) {
    Shape grid(getShape(blocks->scales));
    Value block = c.div(indices, getShape(table).front() / grid.front());
    Blocks picked = {takeNarrow(c, blocks->scales, block),
                     blocks->isSymmetric()
                         ? blocks->zeroPoints
                         : takeNarrow(c, blocks->zeroPoints, block)};
    return picked.dequantize(c, stored.unpackRows(indices), getElementType(op));
  }

  // The table stays small: only the rows that are picked become floats. As in
  // LiteRT, they are symmetric, whatever their type says.
  Value rows =
      stored.offset != 0
          ? c.add(c.cast(stored.unpackRows(indices), c.f32),
                  stored.offset + 128)
          : c.cast(isUnsigned(table) ? c.take(c.getBytes(table), 0, indices)
                                     : stored.unpackRows(indices),
                   c.f32);
  auto scales =
      llvm::map_to_vector(c.getQuantizations(table, 0),
                          [](Quantization q) -> double { return q.scale; });
  Operand scale = scales.front();
  if (scales.size() > 1) {
    Shape column(getRank(table), 1);
    column.front() = scales.size();
    scale = c.take(c.floats(c.f32, column, scales), 0, indices);
  }
  return c.cast(c.mul(rows, scale), getElementType(op));
}

static Results convertOneHot(tfl::OneHotOp op, PatternContext &c) {
  int64_t rank = getRank(op);
  int64_t axis = normalizeAxis(op.getAxis(), rank);
  Shape shape(getShape(op));
  Extent depth = std::exchange(shape[axis], 1);
  if (auto computed =
          depth.isKnown() ? std::nullopt : findExtents(c, op->getOperand(1)))
    depth = computed->front();
  if (!depth.isKnown())
    return c.refuse("its depth must be a constant of integers");
  Value indices = c.reshape(getIndices(c, op.getIndices()), shape);
  Shape line(rank, 1);
  line[axis] = depth.get();
  Value isHot = c.equal(indices, c.reshape(countTo(c, depth), line));
  Value on = c.reshape(c.getLike(op.getOnValue(), op), Shape(rank, 1));
  Value off = c.reshape(c.getLike(op.getOffValue(), op), Shape(rank, 1));
  return c.select(isHot, on, off);
}

static Results convertReverseSequence(tfl::ReverseSequenceOp op,
                                      PatternContext &c) {
  Value x = c.getLike(op.getInput(), op);
  int64_t batch = normalizeAxis(op.getBatchDim(), getRank(op));
  int64_t sequence = normalizeAxis(op.getSeqDim(), getRank(op));
  Extent steps = getExtent(c, x, sequence);
  if (!steps.isKnown())
    return c.refuse("the size of its sequence dimension is not static");
  c.require(isPlainInteger(op.getSeqLengths()), "its lengths are not integers");
  Value lengths = c.reshape(c.getInt32(op.getSeqLengths()), {kDynamic, 1});
  Value step = c.expandToRank(countTo(c, steps), 2);
  Value mirrored =
      c.sub(c.sub(c.minimum(lengths, toOperand(c, steps)), 1), step);
  Value source = c.select(c.less(mirrored, 0), step, mirrored);

  if (sequence < batch)
    ++sequence;
  x = c.moveAxis(c.moveAxis(x, batch, 0), sequence, 1);
  Extents shape = getExtents(c, x);
  x = reshapeTo(c, x,
                {shape[0], steps, multiplyAll(ArrayRef(shape).drop_front(2))});
  x = reshapeTo(c, c.gather(x, source), shape);
  return c.moveAxis(c.moveAxis(x, 1, sequence), 0, batch);
}

void populateGathers(PatternList &list) {
  list.add(convertReverseSequence, kDynamicShapes | kComplexElements);
  list.add(convertGather, kDynamicShapes | kComplexElements);
  list.add(convertGatherNd, kDynamicShapes | kComplexElements);
  list.add(convertEmbeddingLookup, kDynamicShapes | kComplexElements);
  list.add(convertOneHot, kDynamicShapes);
}

} // namespace mlir::tosa_opt
