//===- QuantTests.cpp - Unit tests of quantized arithmetic ----------------===//

#include "Quant/FakeQuant.h"
#include "Quant/FixedPoint.h"
#include "Quant/FixedPointTables.h"
#include "tosa-opt/Quant/Tables.h"

#include <gtest/gtest.h>

using namespace mlir::tosa_opt;

static void expectRange(NudgedRange range, float min, float max, float scale,
                        int32_t zeroPoint) {
  EXPECT_FLOAT_EQ(range.min, min);
  EXPECT_FLOAT_EQ(range.max, max);
  EXPECT_FLOAT_EQ(range.scale, scale);
  EXPECT_EQ(range.zeroPoint, zeroPoint);
}

// The three cases are those of TensorFlow's documentation of
// fake_quant_with_min_max_args.

TEST(Nudge, MovesAPositiveRangeToStartAtZero) {
  expectRange(nudge(10, 73.75f, 8, false), 0, 63.75f, 0.25f, 0);
}

TEST(Nudge, MovesANegativeRangeToEndAtZero) {
  expectRange(nudge(-73.75f, -10, 8, false), -63.75f, 0, 0.25f, 255);
}

TEST(Nudge, RoundsTheStartOfAnyOtherRangeToAStep) {
  expectRange(nudge(-0.1f, 63.65f, 8, false), 0, 63.75f, 0.25f, 0);
  expectRange(nudge(-0.125f, 63.625f, 8, false), -0.25f, 63.5f, 0.25f, 1);
  expectRange(nudge(-32, 31.75f, 8, false), -32, 31.75f, 0.25f, 128);
}

TEST(Nudge, StartsANarrowRangeAtLevelOne) {
  expectRange(nudge(0, 63.5f, 8, true), 0, 63.5f, 0.25f, 1);
  expectRange(nudge(-127, 127, 8, true), -127, 127, 1, 128);
}

TEST(Nudge, HasALevelForEachCode) {
  expectRange(nudge(-1, 2, 2, false), -1, 2, 1, 1);
  expectRange(nudge(-0.4f, 7.1f, 4, false), -0.5f, 7, 0.5f, 1);
  expectRange(nudge(0, 65535, 16, false), 0, 65535, 1, 0);
}

TEST(Quantization, RoundsTiesAwayFromTheZeroPointAndSaturates) {
  Quantization q = {0.5f, 3, -128, 127};
  EXPECT_EQ(q.quantize(0.25f), 4);
  EXPECT_EQ(q.quantize(-0.25f), 2);
  EXPECT_EQ(q.quantize(1e30f), 127);
  EXPECT_EQ(q.quantize(-INFINITY), -128);
  EXPECT_EQ(q.dequantize(-128), -65.5f);
}

static std::pair<int32_t, int> parts(Multiplier m) {
  return {m.value, m.exponent};
}

TEST(Multiplier, Normalizes) {
  EXPECT_EQ(parts(Multiplier::get(1)), std::pair(1 << 30, 1));
  EXPECT_EQ(parts(Multiplier::get(-0.75)), std::pair(-(3 << 29), 0));
  EXPECT_EQ(parts(Multiplier::get(1 - 0x1p-40)), std::pair(1 << 30, 1));
  EXPECT_EQ(parts(Multiplier::get(0x1p-32)), std::pair(1 << 30, -31));
  EXPECT_EQ(parts(Multiplier::get(0x1p-33)), std::pair(0, 0));
}

TEST(Multiplier, RoundsTwice) {
  // 5 / 4 is 1.25, but 5 / 2 rounds to 3, and 3 / 2 to 2.
  EXPECT_EQ(Multiplier::get(0.25).apply(5), 2);
  // The first rounding takes ties up, and the second away from zero.
  EXPECT_EQ(Multiplier::get(0.5).apply(-3), -1);
  EXPECT_EQ(Multiplier::get(0.25).apply(-6), -2);
}

TEST(Multiplier, ShortensWithoutOverflow) {
  EXPECT_EQ(Multiplier::get(0.75).getShortValue(), 3 << 13);
  EXPECT_EQ((Multiplier{INT32_MAX, 0}.getShortValue()), INT16_MAX);
}

TEST(Multiplier, DividesByTruncating) {
  EXPECT_EQ(parts(Multiplier::get(1).dividedBy(3)), std::pair(715827882, 0));
  EXPECT_EQ(parts(Multiplier::get(1).dividedBy(8)), std::pair(1 << 30, -2));
}

TEST(FixedPoint, FollowsTheRealFunctions) {
  fixed_point::ScalarArithmetic a;
  for (int64_t x = 2; x < INT32_MAX; x += x / 50 + 1) {
    auto inverse = fixed_point::reciprocal<decltype(a), int32_t>(a, x, 31);
    EXPECT_NEAR(std::ldexp(inverse.mantissa, -31 - inverse.shift) * x, 1, 1e-8);
    auto root = fixed_point::reciprocalRoot<decltype(a), int32_t>(a, x);
    EXPECT_NEAR(std::ldexp(root.mantissa, -31 - root.shift) * std::sqrt(x), 1,
                1e-5);
    EXPECT_NEAR(std::ldexp(expOfNonPositive(-x), -31),
                std::exp(std::ldexp(-x, -26)), 1e-6);
    if (x < 1 << 19)
      continue;
    int32_t logarithm = fixed_point::logarithm<decltype(a), int32_t>(a, x);
    EXPECT_NEAR(std::ldexp(logarithm, -26), std::log(std::ldexp(x, -19)), 1e-6);
  }
}

TEST(Tables, KeepNeighboursWithinAnInt16) {
  Quantization q = {1, 0, INT16_MIN, INT16_MAX};
  Table16 table =
      tabulate16(q, q, [](float x) { return x < 0 ? -1e6f : 1e6f; });
  EXPECT_EQ(table.front(), INT16_MIN);
  EXPECT_EQ(table.back(), INT16_MAX);
  for (size_t i = 1; i < table.size(); ++i)
    EXPECT_LE(table[i] - table[i - 1], INT16_MAX);
}
