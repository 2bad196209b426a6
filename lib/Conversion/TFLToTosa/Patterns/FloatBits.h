//===- FloatBits.h - Between a float and its bits ---------------*- C++ -*-===//
//
// TOSA cannot reinterpret bytes, so a float's bits are worked out from its
// value and back. All of that is exact, but a NaN keeps neither sign nor
// payload.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_FLOATBITS_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_FLOATBITS_H

#include "Builder/Tensors.h"

namespace mlir::tosa_opt {

/// The bits of the float `x`, in the low end of an i32.
Value encodeFloat(TosaBuilder &b, Value x);

/// The float of type `element` whose bits are the low end of the i32 `bits`.
Value decodeFloat(TosaBuilder &b, Value bits, Type element);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_FLOATBITS_H
