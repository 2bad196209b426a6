//===- Scatters.h - Writing rows by index -----------------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_SCATTERS_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_SCATTERS_H

#include "Conversion/TFLToTosa/Patterns/Reducers.h"

namespace mlir::tosa_opt {

/// Boxes of one size at computed places in a tensor, in terms of TOSA's gather
/// and scatter. Trailing dimensions that every box covers make up one row.
class Boxes {
public:
  /// `starts` has the i32 starts of all boxes for each dimension, or null where
  /// they are 0. If `movesInside`, a box that would stick out of the tensor is
  /// moved back in. If not, the rows that stick out get the index -1.
  Boxes(TosaBuilder &b, ArrayRef<int64_t> shape, ArrayRef<int64_t> sizes,
        ArrayRef<Value> starts, int64_t count, bool movesInside);

  /// The tensor, or the contents of the boxes, as [1, rows, row length].
  Value getRows(Value tensor) const;
  Value getBoxRows(Value contents) const;

  /// The rows of all boxes, as [1, W].
  Value indices;

private:
  TosaBuilder &b;
  int64_t rowCount = 1;
  int64_t rowLength;
};

/// The [1, W] flat indices of W rows of coordinates in a tensor of `sizes`, of
/// which the first may be dynamic. An index is out of range if a coordinate is.
Value flattenCoordinates(PatternContext &c, Value original,
                         ArrayRef<int64_t> sizes);

/// Combines each of the [1, W, C] `updates` with the one of the [1, K, C]
/// `rows` that the [1, W] `indices` name, or without a `kind` puts it in that
/// row's place. Unlike TOSA's, an index may repeat, and is skipped if out of
/// range; but with a dynamic W and no `kind`, TOSA's rules hold.
Value scatterRows(TosaBuilder &b, std::optional<Reduction> kind, Value rows,
                  Value indices, Value updates);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_SCATTERS_H
