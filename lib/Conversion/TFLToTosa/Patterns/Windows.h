//===- Windows.h - Sliding windows, as TOSA has them ------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_WINDOWS_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_WINDOWS_H

#include "Builder/Tensors.h"
#include "Dialect/TFL/IR/Geometry.h"

namespace mlir::tosa_opt {

/// The input and attributes of a TOSA convolution or pooling. TOSA needs the
/// last window to end where the padded input does, so rows that no window reads
/// are cropped.
struct FittedWindows {
  /// `windows` slide along the dimensions of `x` after the first. If `x` is
  /// padded with `neutral`, the windows take over that padding.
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
