//===- Diagonals.cpp - Matrices from their diagonals ----------------------===//

#include "Conversion/TFLToTosa/Patterns/Families.h"

namespace mlir::tosa_opt {

/// Matrices of the shape of `result`, with the stored values of `diagonal` on
/// their diagonals and `rest` elsewhere.
static Results setDiagonals(PatternContext &c, Value diagonal, Operand rest,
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

static Results convertMatrixDiag(tfl::MatrixDiagOp op, PatternContext &c) {
  // LiteRT stores 0, whatever the zero point.
  return setDiagonals(c, op.getDiagonal(), 0, op);
}

static Results convertMatrixSetDiag(tfl::MatrixSetDiagOp op,
                                    PatternContext &c) {
  c.requireSameElements({op.getInput(), op});
  return setDiagonals(c, op.getDiagonal(), c.getBytes(op.getInput()), op);
}

void populateDiagonals(PatternList &list) {
  list.add(convertMatrixDiag, kDynamicShapes);
  list.add(convertMatrixSetDiag, kDynamicShapes);
}

} // namespace mlir::tosa_opt
