//===- Weights.h - Quantization of constants --------------------*- C++ -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_QUANTIZE_WEIGHTS_H
#define TOSA_OPT_DIALECT_TFL_QUANTIZE_WEIGHTS_H

#include "Dialect/TFL/Quantize/Grid.h"

#include "mlir/IR/Builders.h"

#include <vector>

namespace mlir::tosa_opt::tfl {

/// The real values of a constant.
class Weights {
public:
  /// Reads a constant that is float or quantized.
  static std::optional<Weights> get(Value value);
  static Weights getZeros(int64_t count);

  ArrayRef<int64_t> getShape() const { return shape; }
  MutableArrayRef<float> getValues() { return values; }
  ArrayRef<float> getValues() const { return values; }
  bool isFinite() const;

  /// Spans zero, and all values but NaN.
  Interval getRange() const;
  /// For each index along `axis`, or without one for all, the scale that puts
  /// the greatest magnitude at 127.
  SmallVector<float> getSymmetricScales(std::optional<int64_t> axis) const;
  /// Whether each value is a multiple of its scale, by at most 127.
  bool isOnScales(ArrayRef<float> scales, std::optional<int64_t> axis) const;

  // These make a constant op.
  Value makeFloat(OpBuilder &builder, Location loc) const;
  /// No value may be past 65504.
  Value makeHalf(OpBuilder &builder, Location loc) const;
  Value makeOnGrid(OpBuilder &builder, Location loc, const Grid &grid,
                   bool isSigned) const;
  /// Signed integers of `width` bits, with one scale or one for each index.
  Value makeSymmetric(OpBuilder &builder, Location loc, ArrayRef<float> scales,
                      std::optional<int64_t> axis, unsigned width) const;

  /// Calls `visit` on each run of values that share their index along `axis`.
  void forEachRun(
      std::optional<int64_t> axis,
      function_ref<void(size_t channel, size_t start, ArrayRef<float> run)>
          visit) const;

private:
  SmallVector<int64_t> shape;
  std::vector<float> values;
};

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_QUANTIZE_WEIGHTS_H
