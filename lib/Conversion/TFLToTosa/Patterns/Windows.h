//===- Windows.h - Sliding windows, as TOSA has them ------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_WINDOWS_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_WINDOWS_H

#include "Builder/Extents.h"
#include "Dialect/TFL/IR/Geometry.h"

namespace mlir::tosa_opt {

/// Where a window goes along a dimension of known size.
struct Placement {
  Placement(const tfl::Window &window, Extent size);

  /// `x`, padded with `value` along `axis`. If the size is dynamic, it is also
  /// cut to what the window reads.
  Value pad(TosaBuilder &b, Value x, int64_t axis, double value) const;

  tfl::Window window;
  /// The number of positions, and the padding before the first.
  Extent size, count, before = 0;
  /// From the first position to the end of the last.
  Extent length;
};

/// The input and attributes of a TOSA convolution or pooling. TOSA needs the
/// last window to end where the padded input does, so rows that no window reads
/// are cropped.
struct FittedWindows {
  /// `windows` slide along the dimensions of `x` after the first. If `x` is
  /// padded with `neutral`, the windows take over that padding. Padding that is
  /// computed is done with that number.
  FittedWindows(TosaBuilder &b, Value x, ArrayRef<tfl::Window> windows,
                std::optional<double> neutral = std::nullopt);

  Shape getResultShape(int64_t channels) const;

  Value input;
  Shape kernel, stride, dilation;
  /// Before and after, for each window.
  Shape padding;

private:
  void absorbPadding(Value &x, Shape &read, double neutral);

  Shape positions;
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_WINDOWS_H
