//===- Windows.h - Sliding windows, as TOSA has them ------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_WINDOWS_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_WINDOWS_H

#include "Builder/TosaBuilder.h"
#include "Dialect/TFL/IR/Geometry.h"

namespace mlir::tosa_opt {

/// The input and attributes of a TOSA convolution or pooling. TOSA needs the
/// last window to end where the padded input does, so rows that no window reads
/// are cropped.
struct FittedWindows {
  /// `windows` slide along the dimensions of `x` after the first.
  FittedWindows(TosaBuilder &b, Value x, ArrayRef<tfl::Window> windows);

  Shape getResultShape(int64_t channels) const;

  Value input;
  Shape kernel, stride, dilation;
  /// Before and after, for each window.
  Shape padding;

private:
  Shape positions;
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_WINDOWS_H
