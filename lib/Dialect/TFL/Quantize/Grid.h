//===- Grid.h - The values of a quantized tensor ----------------*- C++ -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_QUANTIZE_GRID_H
#define TOSA_OPT_DIALECT_TFL_QUANTIZE_GRID_H

#include "Support/Interval.h"

#include "mlir/IR/BuiltinTypes.h"

#include <optional>

namespace mlir::tosa_opt::tfl {

/// The values `scale * (level - zeroLevel)` for the levels of `width` bits. An
/// unsigned type stores the level, and a signed one the level less the middle
/// one. A grid of 16 bits has zero in the middle.
struct Grid {
  float scale;
  int32_t zeroLevel;
  unsigned width = 8;

  /// The finest grid that spans zero and [min, max], which is finite.
  static Grid covering(double min, double max, unsigned width = 8);
  static Grid covering(Interval range, unsigned width = 8) {
    return covering(range.low, range.high, width);
  }
  /// The grid of a tensor type that is quantized per tensor to 8 or 16 bits.
  static std::optional<Grid> of(Type type);

  bool isWide() const { return width == 16; }
  int32_t getLastLevel() const { return (1 << width) - 1; }
  int32_t getMiddleLevel() const { return 1 << (width - 1); }
  double getMin() const { return -static_cast<double>(scale) * zeroLevel; }
  double getMax() const {
    return static_cast<double>(scale) * (getLastLevel() - zeroLevel);
  }
  /// A grid of `otherWidth` bits that spans this one.
  Grid withWidth(unsigned otherWidth) const;
  /// A grid that spans both, which have one width.
  Grid join(const Grid &other) const;
  /// A grid that spans this one and has zero in the middle.
  Grid getSymmetric() const;

  /// `like`, with elements that are quantized to this grid.
  TensorType getType(Type like, bool isSigned) const;

  bool operator==(const Grid &other) const {
    return scale == other.scale && zeroLevel == other.zeroLevel &&
           width == other.width;
  }
};

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_QUANTIZE_GRID_H
