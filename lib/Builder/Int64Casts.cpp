//===- Int64Casts.cpp - The casts of i64 that TOSA lacks ------------------===//

#include "Builder/Int64Casts.h"

namespace mlir::tosa_opt {

/// Cuts the magnitude into three pieces, each exact in f32 and in i32.
static Value roundToInt64(TosaBuilder &b, Value x) {
  Value size = b.abs(x);
  Value fits = b.less(size, 0x1p63);
  Value rest = b.select(fits, size, 0);
  Value sum;
  for (int place : {40, 20, 0}) {
    Value piece = rest;
    if (place != 0) {
      piece = b.floor(b.mul(rest, std::ldexp(1, -place)));
      rest = b.sub(rest, b.mul(piece, std::ldexp(1, place)));
    }
    Value term = b.shiftLeft(b.cast(b.cast(piece, b.i32), b.i64), place);
    sum = sum ? b.add(sum, term) : term;
  }
  Value isNegative = b.less(x, 0);
  Value limit = b.select(isNegative, b.like(sum, -0x1p63), 0x1p63);
  return b.select(fits, b.select(isNegative, b.negate(sum), sum), limit);
}

/// Keeps 30 bits, of which the last says whether any was dropped. Those round
/// to f32 as the whole number does.
static Value roundToFloat(TosaBuilder &b, Value x) {
  Value size = b.binary<tosa::BitwiseXorOp>(x, b.shiftRight(x, 63));
  Value shift = b.maximum(b.sub(34, b.countLeadingZeros(size)), 0);
  Value kept = b.shiftRight(x, shift);
  Value isExact = b.equal(b.shiftLeft(kept, shift), x);
  kept = b.cast(kept, b.i32);
  kept = b.select(isExact, kept, b.binary<tosa::BitwiseOrOp>(kept, 1));

  shift = b.cast(shift, b.i32);
  Value half = b.shiftRight(shift, 1), result = b.cast(kept, b.f32);
  for (Value part : {half, b.sub(shift, half)})
    result = b.mul(result, b.cast(b.shiftLeft(1, part), b.f32));
  return result;
}

Value castInt64(TosaBuilder &b, Value x, Type element) {
  if (isFloat(x))
    return roundToInt64(b, b.cast(x, b.f32));
  if (isa<FloatType>(element))
    return b.cast(roundToFloat(b, x), element);
  if (element == b.i1)
    return b.logicalNot(b.equal(x, 0));
  return b.cast(b.cast(x, b.i32), element);
}

} // namespace mlir::tosa_opt
