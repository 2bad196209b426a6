//===- Grid.h - The 256 values of an 8-bit tensor ---------------*- C++ -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_QUANTIZE_GRID_H
#define TOSA_OPT_DIALECT_TFL_QUANTIZE_GRID_H

#include "mlir/IR/BuiltinTypes.h"

#include <optional>

namespace mlir::tosa_opt::tfl {

/// The values `scale * (level - zeroLevel)` for the levels 0 to 255. A uint8
/// stores the level, and an int8 the level less 128.
struct Grid {
  float scale;
  int32_t zeroLevel;

  /// The finest grid that spans zero and [min, max], which is finite.
  static Grid covering(double min, double max);
  /// The grid of a tensor type that is quantized per tensor to 8 bits.
  static std::optional<Grid> of(Type type);

  double getMin() const { return -static_cast<double>(scale) * zeroLevel; }
  double getMax() const {
    return static_cast<double>(scale) * (255 - zeroLevel);
  }
  /// A grid that spans both.
  Grid join(const Grid &other) const;
  /// A grid that spans this one and has zero at the int8 0.
  Grid getSymmetric() const;

  /// `like`, with elements that are quantized to this grid.
  TensorType getType(Type like, bool isSigned) const;

  bool operator==(const Grid &other) const {
    return scale == other.scale && zeroLevel == other.zeroLevel;
  }
};

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_QUANTIZE_GRID_H
