//===- Windows.h - Sliding windows over a tensor ----------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TOSATOLINALG_WINDOWS_H
#define TOSA_OPT_CONVERSION_TOSATOLINALG_WINDOWS_H

#include "Conversion/TosaToLinalg/LinalgBuilder.h"
#include "Conversion/TosaToLinalg/StorageTypes.h"

namespace mlir::tosa_opt {

/// A tensor that is summed, and the scalar that stands for zero in it.
struct SignedOperand {
  Value tensor;
  Value zero;
};

/// Linalg's named ops extend their operands as signed, so this widens `tensor`
/// if it was unsigned in its `original` type.
inline SignedOperand getSignedOperand(LinalgBuilder &b, Type original,
                                      Value tensor, Value zeroPoint) {
  Type element = getElementTypeOrSelf(tensor);
  // TOSA requires a float zero point to be 0.
  if (isa<FloatType>(element))
    return {tensor, b.number(element, 0)};
  bool widen = isUnsigned(original) && element.getIntOrFloatBitWidth() < 64;
  if (widen)
    element =
        b.getIntegerType(std::max(2 * element.getIntOrFloatBitWidth(), 16U));
  return {b.convertAll(tensor, element, widen),
          b.convert(b.scalar(zeroPoint), element, widen)};
}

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
