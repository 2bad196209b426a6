//===- Gathers.cpp - Picking elements by index ----------------------------===//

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
  ArrayRef<int64_t> shape = getShape(x);
  int64_t batch = getProduct(shape.take_front(batchRank));
  int64_t between = getProduct(shape.slice(batchRank, axis - batchRank));
  int64_t count = getProduct(getShape(indices).drop_front(batchRank));
  int64_t rows = getProduct({batch, between});
  if (between != 1)
    indices = c.tile(c.reshape(indices, {batch, 1, count}), {1, between, 1});
  x = c.reshape(x, {rows, shape[axis], getProduct(shape.drop_front(axis + 1))});
  return c.reshape(c.gather(x, c.reshape(indices, {rows, count})),
                   getStorageShape(op));
}

static Results convertGatherNd(tfl::GatherNdOp op, PatternContext &c) {
  Value x = c.getLike(op.getParams(), op);
  int64_t depth = getShape(op.getIndices()).back();
  if (depth == kDynamic || depth == 0)
    return c.refuse("its number of coordinates is dynamic or zero");
  ArrayRef<int64_t> indexed = getShape(x).take_front(depth);
  if (!ShapedType::isStaticShape(indexed.drop_front()))
    return c.refuse("it has coordinates along dynamic sizes");

  Value indices = flattenCoordinates(c, op.getIndices(), indexed);
  x = c.reshape(
      x, {1, getProduct(indexed), getProduct(getShape(x).drop_front(depth))});
  return c.reshape(c.gather(x, indices), getStorageShape(op));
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
  int64_t depth = std::exchange(shape[axis], 1);
  if (depth == kDynamic)
    return c.refuse("its depth must be a constant of integers");
  Value indices = c.reshape(getIndices(c, op.getIndices()), shape);
  Value isHot = c.equal(indices, c.iota(depth, axis, rank));
  Value on = c.reshape(c.getLike(op.getOnValue(), op), Shape(rank, 1));
  Value off = c.reshape(c.getLike(op.getOffValue(), op), Shape(rank, 1));
  return c.select(isHot, on, off);
}

static Results convertReverseSequence(tfl::ReverseSequenceOp op,
                                      PatternContext &c) {
  Value x = c.getLike(op.getInput(), op);
  int64_t batch = normalizeAxis(op.getBatchDim(), getRank(op));
  int64_t sequence = normalizeAxis(op.getSeqDim(), getRank(op));
  int64_t steps = getShape(x)[sequence];
  if (steps == kDynamic)
    return c.refuse("the size of its sequence dimension is not static");
  c.require(isPlainInteger(op.getSeqLengths()), "its lengths are not integers");
  Value lengths = c.reshape(c.getInt32(op.getSeqLengths()), {kDynamic, 1});
  Value step = c.iota(steps, 1, 2);
  Value mirrored = c.sub(c.sub(c.minimum(lengths, steps), 1), step);
  Value source = c.select(c.less(mirrored, 0), step, mirrored);

  if (sequence < batch)
    ++sequence;
  x = c.moveAxis(c.moveAxis(x, batch, 0), sequence, 1);
  ArrayRef<int64_t> shape = getShape(x);
  x = c.reshape(x, {shape[0], steps, getProduct(shape.drop_front(2))});
  x = c.reshape(c.gather(x, source), shape);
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
