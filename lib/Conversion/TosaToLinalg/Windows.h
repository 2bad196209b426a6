//===- Windows.h - Sliding windows over a tensor ----------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TOSATOLINALG_WINDOWS_H
#define TOSA_OPT_CONVERSION_TOSATOLINALG_WINDOWS_H

#include "Conversion/TosaToLinalg/LinalgBuilder.h"

namespace mlir::tosa_opt {

/// The sizes of `input` (batch, space..., channels), with each spatial one
/// replaced by the number of places that a window of `kernel` takes along it.
inline Sizes getWindowedSizes(LinalgBuilder &b, Value input,
                              ArrayRef<OpFoldResult> kernel,
                              ArrayRef<int64_t> stride,
                              ArrayRef<int64_t> dilation) {
  AffineExpr extent, taps;
  bindSymbols(b.getContext(), extent, taps);
  Sizes sizes = b.sizes(input);
  for (size_t i = 0; i < stride.size(); ++i)
    sizes[i + 1] = b.evaluate(
        (extent - 1 - (taps - 1) * dilation[i]).floorDiv(stride[i]) + 1,
        {sizes[i + 1], kernel[i]});
  return sizes;
}

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TOSATOLINALG_WINDOWS_H
