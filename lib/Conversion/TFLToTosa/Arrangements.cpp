//===- Arrangements.cpp - Diagonals, gaps and shapes ----------------------===//

#include "Conversion/TFLToTosa/PatternList.h"

namespace mlir::tosa_opt {

/// Matrices of the shape of `result`, with the stored values of `diagonal` on
/// their diagonals and `rest` elsewhere.
static Results setDiagonals(Converter &c, Value diagonal, Operand rest,
                            Value result) {
  ArrayRef<int64_t> matrix = getShape(result).take_back(2);
  if (!ShapedType::isStaticShape(matrix))
    return c.refuse("the size of its matrices is not static");
  if (!c.requireSameElements({diagonal, result}))
    return {};
  int64_t length = std::min(matrix[0], matrix[1]);
  Shape shape(getShape(diagonal).drop_back());
  shape.append({1, length});
  Value row = c.padAxis(c.reshape(c.getBytes(diagonal), shape),
                        shape.size() - 1, 0, matrix[1] - length, 0);
  Value rows = c.iota(matrix[0], 0, 2);
  Value isDiagonal = c.equal(rows, c.iota(matrix[1], 1, 2));
  return Results::fromBytes(c.select(isDiagonal, row, rest));
}

static Results convertMatrixDiag(tfl::MatrixDiagOp op, Converter &c) {
  // LiteRT stores 0, whatever the zero point.
  return setDiagonals(c, op.getDiagonal(), 0, op);
}

static Results convertMatrixSetDiag(tfl::MatrixSetDiagOp op, Converter &c) {
  c.requireSameElements({op.getInput(), op});
  return setDiagonals(c, op.getDiagonal(), c.getBytes(op.getInput()), op);
}

static Results convertReverseSequence(tfl::ReverseSequenceOp op, Converter &c) {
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

static Results convertDilate(tfl::DilateOp op, Converter &c) {
  std::optional<Shape> factors = c.getInts(op.getDilations(), "dilations");
  Value input = c.getLike(op.getInput(), op);
  Value fill = c.reshape(c.getLike(op.getPaddingValue(), op), kDynamic);
  if (!c.getRefusal().empty())
    return {};
  auto dilate = [&](Value x, Value value) {
    for (auto [axis, factor] : llvm::enumerate(*factors))
      x = c.dilateAxis(x, axis, factor, value);
    return x;
  };
  if (!isComplex(op))
    return dilate(input, fill);
  SmallVector<Value> parts;
  for (int64_t part : {0, 1}) {
    Value x = c.sliceAxis(input, getRank(op), part, 1);
    parts.push_back(dilate(x, c.sliceAxis(fill, 0, part, 1)));
  }
  return c.concat(parts, getRank(op));
}

static Results convertBroadcastArgs(tfl::BroadcastArgsOp op, Converter &c) {
  if (!isPlainInteger(op))
    return c.refuseType(op);
  int64_t rank = getProduct(getShape(op));
  auto getSizes = [&](Value original) {
    int64_t count = getProduct(getShape(original));
    if (count == 0)
      return c.splat(c.i32, rank, 1);
    return c.padAxis(c.reshape(c.getInt32(original), count), 0, rank - count, 0,
                     1);
  };
  Value a = getSizes(op.getS0());
  Value b = getSizes(op.getS1());
  return c.cast(c.select(c.equal(a, 1), b, a), getStorageElement(op));
}

void populateArrangements(PatternList &list) {
  list.add(convertMatrixDiag, kDynamicShapes);
  list.add(convertMatrixSetDiag, kDynamicShapes);
  list.add(convertReverseSequence, kDynamicShapes | kComplexElements);
  list.add(convertDilate, kDynamicShapes | kComplexElements);
  list.add(convertBroadcastArgs, kEmptyOperands);
}

} // namespace mlir::tosa_opt
