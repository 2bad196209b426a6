//===- FixedPointTables.cpp - Tables of LiteRT's fixed point --------------===//

#include "Quant/FixedPointTables.h"

#include "Quant/FixedPoint.h"
#include "Quant/Rounding.h"

#include <algorithm>
#include <cmath>

namespace mlir::tosa_opt {

using fixed_point::fromReal;

Table8 tabulateHardSwish(const Quantization &input,
                         const Quantization &output) {
  // The kernel works in int16, on the input with 7 more bits.
  float fineScale = input.scale / 128;
  Multiplier toOutput = Multiplier::get(fineScale / output.scale);
  Multiplier toGate = Multiplier::get(fineScale / (3.0f / 32768));
  auto multiply = [](int32_t x, Multiplier by) {
    return (x * by.getShortValue() + (1 << 14)) >> 15;
  };
  auto shiftLeft = [](int32_t x, int shift) {
    return std::clamp(saturatingShiftLeft(x, shift), INT16_MIN, INT16_MAX);
  };
  return tabulateSteps(input, output, [&](int32_t steps) {
    int32_t fine = steps * 128;
    // The gate is x / 3 saturated to [-1, 1], then moved to [0, 1].
    int32_t gate =
        toGate.exponent > 0
            ? shiftLeft(multiply(shiftLeft(fine, toGate.exponent - 1), toGate),
                        1)
            : roundingShiftRight(multiply(fine, toGate), -toGate.exponent);
    gate = (gate + (1 << 15)) >> 1;
    int32_t product = gate * multiply(fine, toOutput) / (1 << 15);
    return std::round(std::ldexp(product, toOutput.exponent));
  });
}

int32_t divideByRoot(Multiplier factor, int32_t x) {
  constexpr int kFractionBits = 20;
  if (x <= 0)
    return INT32_MAX;
  fixed_point::ScalarArithmetic arithmetic;
  auto [mantissa, shift] = fixed_point::reciprocalRoot(arithmetic, x);
  factor.exponent -= kFractionBits;
  return factor.apply(Multiplier{mantissa, kFractionBits - shift}.apply(1));
}

int32_t expOfNonPositive(int32_t x, int integerBits) {
  if (x == 0)
    return INT32_MAX;
  // x is `part` in [-1/4, 0) less a whole number of quarters.
  int32_t quarter = fromReal(0.25, integerBits);
  int32_t part = (x & (quarter - 1)) - quarter;
  int32_t quarters = (part - x) / quarter;

  // A Taylor series of degree 4 around -1/8.
  int32_t t = part * (1 << integerBits) + fromReal(0.125);
  int32_t t2 = highMultiply(t, t);
  int32_t t3 = highMultiply(t2, t);
  int32_t t4 = highMultiply(t2, t2);
  int32_t tail = roundingShiftRight(
      highMultiply(roundingShiftRight(t4, 2) + t3, fromReal(1.0 / 3)) + t2, 1);
  int32_t base = fromReal(std::exp(-0.125));
  int32_t result = base + highMultiply(base, t + tail);

  for (int bit = 0; bit < 7; ++bit)
    if (quarters >> bit & 1)
      result = highMultiply(result, fromReal(std::exp(-std::ldexp(0.25, bit))));
  return result;
}

SoftmaxTables tabulateSoftmax(double factor) {
  Multiplier toLogit =
      Multiplier::get(std::min<double>(std::ldexp(factor, 26), INT32_MAX));
  // Distances that would overflow before the multiplication count for nothing.
  double radius = std::ldexp(31, 26 - toLogit.exponent);
  SoftmaxTables tables;
  for (int i = 0; i < 256; ++i) {
    bool counts = 255 - i <= radius;
    int32_t logit = counts ? toLogit.apply(i - 255) : INT32_MIN;
    tables.logits[i] = std::max(logit, fromReal(-17, 5));
    tables.exponentials[i] = counts ? expOfNonPositive(logit) : 0;
  }
  return tables;
}

Table8 tabulateMicroSigmoid(const Quantization &input, bool isTanh) {
  // The input is in Q4.27, which read as Q5.26 is twice as large.
  Multiplier toFixed = Multiplier::get(std::ldexp(input.scale, 27));
  double radius = std::floor(std::ldexp(15, 27 - toFixed.exponent));
  Quantization stored = {1, isTanh ? 0 : INT8_MIN, INT8_MIN, INT8_MAX};
  return tabulateSteps(input, stored, [&](int32_t steps) {
    if (std::abs(steps) >= radius)
      return steps <= -radius ? INT16_MIN : INT16_MAX;
    int32_t x = toFixed.apply(steps);
    if (x == 0)
      return isTanh ? 0 : 128;
    fixed_point::ScalarArithmetic arithmetic;
    int32_t exp = expOfNonPositive(-std::abs(x), isTanh ? 5 : 4);
    int32_t y = fixed_point::halfReciprocal(arithmetic, exp / 2 + (1 << 30));
    if (isTanh)
      return roundingShiftRight(x < 0 ? (1 << 30) - y : y - (1 << 30), 23);
    return roundingShiftRight(x < 0 ? INT32_MAX - y : y, 23);
  });
}

Table16 getSigmoidTable() {
  auto sigmoid = [](int i) {
    return 65536 / (1 + std::exp(-i / 24.0)) - 32768;
  };
  Table16 table = {};
  for (int i = 0; i < 255; ++i) {
    // An eighth of the curvature is the error in the middle of an interval.
    double curvature = 2 * sigmoid(i) - sigmoid(i - 1) - sigmoid(i + 1);
    table[256 + i] = std::lround(sigmoid(i) + curvature / 16);
  }
  table[511] = table[512] = INT16_MAX;
  for (int i = 1; i <= 256; ++i)
    table[256 - i] = -table[256 + i];
  return table;
}

} // namespace mlir::tosa_opt
