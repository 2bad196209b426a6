//===- Dequantize.h - From stored integers to floats ------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_CORE_DEQUANTIZE_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_CORE_DEQUANTIZE_H

#include "Builder/Tensors.h"

namespace mlir::tosa_opt {

/// The real numbers for `x`, quantized per tensor or along `axis`.
Value dequantize(TosaBuilder &b, Value x, ArrayRef<Quantization> quantizations,
                 int64_t axis, Type element);

/// A scale and a zero point for each block of a tensor. Both have its rank, and
/// their sizes divide its sizes.
struct Blocks {
  /// Those of `original`, if it is quantized in blocks. They are for its TOSA
  /// value, which is signed, less `offset`.
  static std::optional<Blocks> get(TosaBuilder &b, Value original,
                                   int32_t offset);

  Value dequantize(TosaBuilder &b, Value x, Type element) const;

  bool isSymmetric() const;

  /// Both are f32.
  Value scales, zeroPoints;
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_CORE_DEQUANTIZE_H
