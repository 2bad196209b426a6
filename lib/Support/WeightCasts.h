//===- WeightCasts.h - Change the type of a large constant ------*- C++ -*-===//
//
// Weights run to many millions of elements, so the changes of type that whole
// models go through have loops of their own. Each takes a readable constant.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_SUPPORT_WEIGHTCASTS_H
#define TOSA_OPT_SUPPORT_WEIGHTCASTS_H

#include "mlir/IR/BuiltinAttributes.h"

namespace mlir::tosa_opt {

/// An f16 constant as f32.
ElementsAttr widenHalves(ElementsAttr halves);

/// An f32 constant as f16, or null if that would change a value. The least
/// positive f32, which stands for a scale of 0, becomes 0.
ElementsAttr narrowToHalves(ElementsAttr floats);

/// The constant of `type`, whose elements have 2 or 4 bits, that `packed` holds
/// with the first element of each byte lowest.
ElementsAttr unpackBits(ArrayRef<char> packed, ShapedType type);

/// The vector of i8 that holds `x - offset` in that way, for each `x` of an i8
/// constant.
ElementsAttr packBits(ElementsAttr bytes, unsigned bits, int32_t offset);

/// An i8 or i16 constant with the top bit of each element inverted.
ElementsAttr flipSignBits(ElementsAttr integers);

/// `scale * (x - zeroPoint)` in f32 for an i8 constant. The scales and zero
/// points take turns, each for `run` elements.
ElementsAttr dequantizeBytes(ElementsAttr bytes, ArrayRef<float> scales,
                             ArrayRef<int32_t> zeroPoints, int64_t run);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_SUPPORT_WEIGHTCASTS_H
