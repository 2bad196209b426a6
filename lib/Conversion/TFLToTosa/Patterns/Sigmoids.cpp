//===- Sigmoids.cpp - Logistic and tanh in int16 --------------------------===//

#include "Conversion/TFLToTosa/Patterns/Sigmoids.h"

#include "Builder/Rescaling.h"
#include "Quant/FixedPointTables.h"
#include "Quant/Rounding.h"

namespace mlir::tosa_opt {

Value buildSigmoid(PatternContext &c, Sigmoid kind, Value x, int32_t multiplier,
                   int shift) {
  // The table has a step of 1/24, and tanh(x) is 2 * sigmoid(2 * x) - 1. So
  // LiteRT interpolates on this many more bits than TOSA's 7.
  bool isTanh = kind == Sigmoid::Tanh;
  int extraBits = isTanh ? 1 : 2;
  int parts = 1 << extraBits;
  Table16 table = getSigmoidTable();
  if (c.approximates) {
    if (!isTanh)
      for (int16_t &entry : table)
        entry = std::min((entry + 32769) / 2, INT16_MAX);
    Value position = c.rescaleOnce(
        x, c.i16, Multiplier::get(std::ldexp(multiplier, -shift - extraBits)));
    return c.cast(c.interpolate(position, table), c.i16);
  }

  // Between two of TOSA's positions, the function is a straight line.
  x = c.highMul(x, multiplier, shift);
  auto getPosition = [&](int offset) {
    return c.rescaleOnce(c.add(x, offset - parts / 2), c.i16,
                         Multiplier::getPowerOfTwo(-extraBits));
  };
  Value position = getPosition(0);
  Value y = c.lookUp(position, table);
  if (isTanh) {
    y = c.add(y, c.lookUp(getPosition(1), table));
  } else {
    Value slope = c.sub(c.lookUp(getPosition(parts), table), y);
    Value rest = c.sub(x, c.mul(rescaleByOne(c, position, c.i32), parts));
    Value rise = c.mul(slope, rest);
    y = c.add(c.mul(y, parts), rise);
  }

  // A multiplier that is a little too large rounds ties away from zero.
  Multiplier narrow = Multiplier::getPowerOfTwo(isTanh ? -8 : -10);
  ++narrow.value;
  y = c.rescaleOnce(y, c.i16, narrow);
  if (isTanh)
    return y;
  y = rescaleByOne(c, c.clamp(y, -16383, 16383), c.i32);
  return rescaleByOne(c, c.add(y, 16384), c.i16);
}

Value buildSigmoid(PatternContext &c, Sigmoid kind, Value x, float scale) {
  std::optional<int> power = getPowerOfTwo(scale);
  if (power == -12 || (power == -11 && kind == Sigmoid::Tanh))
    return buildSigmoid(c, kind, x, 3 << (*power + 12), 0);
  // The multiplier is cut to 15 bits, so that the product fits in i32.
  double multiplier = std::min(scale * 4096.0 * 3, 65535.0);
  int shift = 0;
  for (; multiplier <= 32767 / 2.0 && shift <= 30; ++shift)
    multiplier *= 2;
  return buildSigmoid(c, kind, x, static_cast<int32_t>(multiplier), shift);
}

} // namespace mlir::tosa_opt
