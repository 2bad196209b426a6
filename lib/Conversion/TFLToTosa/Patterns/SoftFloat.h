//===- SoftFloat.h - f32 arithmetic in integers -----------------*- C++ -*-===//
//
// For a kernel that computes on integers in float. A model with no float tensor
// must give TOSA with none.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_SOFTFLOAT_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_SOFTFLOAT_H

#include "Builder/Tensors.h"

namespace mlir::tosa_opt {

/// A tensor of f32 numbers `mantissa * 2^exponent`, held in two of i32. Sums
/// and products round as IEEE 754 says. None may be subnormal or overflow.
struct SoftFloat {
  /// From an i32 of at most 30 bits.
  static SoftFloat fromInteger(TosaBuilder &b, Value x);
  static SoftFloat constant(TosaBuilder &b, ArrayRef<int64_t> shape,
                            ArrayRef<float> values);

  SoftFloat plus(TosaBuilder &b, SoftFloat other) const;
  SoftFloat times(TosaBuilder &b, SoftFloat other) const;
  /// For a number below 2^23.
  Value floor(TosaBuilder &b) const;

  /// The mantissa is zero, or has a magnitude in [2^23, 2^24].
  Value mantissa, exponent;
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_SOFTFLOAT_H
