//===- ExactRescales.cpp - Kernels that scale in float --------------------===//

#include "Conversion/TFLToTosa/Patterns/ExactRescales.h"

#include <cmath>

namespace mlir::tosa_opt {

Value climb(PatternContext &c, Value x, const Staircase &staircase,
            Value result) {
  Quantization to = c.getQuantization(result);
  if (std::optional<Multiplier> multiplier = staircase.fit())
    return c.rescaleOnce(x, c.i8, *multiplier, to.zeroPoint);

  // Entry i is the greatest argument whose result is below `to.min + i`.
  SmallVector<int64_t> limits(256, INT32_MAX);
  for (auto [i, threshold] : llvm::enumerate(staircase.getThresholds()))
    limits[i + 1] = std::max<int64_t>(threshold - 1, INT32_MIN);
  Value table = c.ints(c.i32, 256, limits);
  Value level = c.fillLike(x, 0);
  for (int step = 128; step > 0; step /= 2) {
    Value next = c.add(level, step);
    level = c.select(c.greater(x, c.take(table, 0, next)), next, level);
  }
  return c.cast(c.add(level, to.min), c.i8);
}

//===----------------------------------------------------------------------===//
// Long multiplication
//===----------------------------------------------------------------------===//

/// Four products of two such digits add up within an i32.
static constexpr int kDigitBits = 14;
static constexpr int kDigitMask = (1 << kDigitBits) - 1;
/// A double has so many significant bits.
static constexpr int kPrecision = 53;

namespace {
/// A long integer, lowest digit first. A null digit is zero.
struct Digits : SmallVector<Value> {
  void add(TosaBuilder &b, size_t place, Value x) {
    if (place >= size())
      resize(place + 1);
    Value &digit = (*this)[place];
    digit = digit ? b.add(digit, x) : x;
  }

  /// Brings all digits but the highest, which has the sign, into range.
  void carry(TosaBuilder &b) {
    for (size_t place = 0; place + 1 < size(); ++place) {
      if (Value digit = (*this)[place]) {
        (*this)[place] = b.bitwiseAnd(digit, kDigitMask);
        add(b, place + 1, b.shiftRight(digit, kDigitBits));
      }
    }
  }

  /// The number that the digits from `place` on make, but at most 2^16.
  Value getFrom(TosaBuilder &b, size_t place) const {
    Value number = b.minimum(back(), 1 << 16);
    for (size_t i = size() - 1; i-- > place;)
      number = b.minimum(b.add(b.shiftLeft(number, kDigitBits), (*this)[i]),
                         1 << 16);
    return number;
  }
};
} // namespace

/// Returns the digits of the sum's magnitude, and its sign as 1 or -1.
static std::pair<Digits, Value> addUp(TosaBuilder &b, ArrayRef<Term> terms) {
  Digits sum;
  for (auto [value, shift] : terms) {
    int place = shift / kDigitBits, lowBits = kDigitBits - shift % kDigitBits;
    Value low = b.bitwiseAnd(value, (1 << lowBits) - 1);
    sum.add(b, place, b.shiftLeft(low, kDigitBits - lowBits));
    sum.add(b, place + 1, b.shiftRight(value, lowBits));
  }
  sum.resize(std::min<size_t>(sum.size() + 2, 4));
  sum.carry(b);
  Value sign = b.select(b.less(sum.back(), 0), b.like(sum.back(), -1), 1);
  for (Value &digit : sum)
    digit = b.mul(digit, sign);
  sum.carry(b);
  return {sum, sign};
}

namespace {
enum class Rounding { AsInDouble, TiesUp };
} // namespace

static Value multiplyLong(PatternContext &c, ArrayRef<Term> terms,
                          SmallVector<double> factors, Rounding rounding,
                          Value result) {
  // Beyond these, every product rounds to zero or saturates.
  int fractionBits = kPrecision + 3;
  for (double &factor : factors) {
    factor = factor < 0x1p-55 ? 0 : std::min(factor, 0x1p16);
    if (factor != 0)
      fractionBits =
          std::max(fractionBits, kPrecision - 1 - std::ilogb(factor));
  }
  // The factors are whole numbers of the lowest digit.
  int point = llvm::divideCeil(fractionBits, kDigitBits);

  auto [sum, sign] = addUp(c, terms);
  Digits product;
  product.add(c, 0, c.like(sign, 0));
  for (int place = 0; place <= point + 1; ++place) {
    auto digits = llvm::map_to_vector(factors, [&](double factor) -> int64_t {
      return std::fmod(std::ldexp(factor, (point - place) * kDigitBits),
                       kDigitMask + 1);
    });
    if (*llvm::max_element(digits) == 0)
      continue;
    Value digit = c.ints(c.i32, digits.size(), digits);
    for (auto [i, other] : llvm::enumerate(sum))
      product.add(c, place + i, c.mul(other, digit));
  }
  product.resize(std::max<size_t>(product.size(), point + 1));
  product.carry(c);

  if (rounding == Rounding::TiesUp) {
    // With one less, the magnitude of a negative tie rounds down.
    product.add(c, 0, c.minimum(sign, 0));
  } else {
    // The product is rounded to double first. So it reaches a tie from half a
    // spacing below: 2^(e - 53) for a product in [2^e, 2^(e + 1)). Under 1,
    // only e = -2 matters. The digit for 2^-56 takes that as 2^(e + 3).
    Value whole = product.getFrom(c, point);
    Value shift = c.sub(31 + 3, c.countLeadingZeros(whole));
    product.add(c, point - 4,
                c.shiftLeft(1, c.select(c.equal(whole, 0), 1, shift)));
  }
  product.add(c, point - 1, c.like(sign, 1 << (kDigitBits - 1)));
  product.carry(c);
  Value steps = c.mul(product.getFrom(c, point), sign);
  return c.saturate(c.add(steps, c.getQuantization(result).zeroPoint),
                    getStorageElement(result));
}

/// A multiplier for each factor with which a rescale of an i32 is exact, or
/// none if any factor lacks one.
static SmallVector<Multiplier> fitMultipliers(ArrayRef<double> factors,
                                              const Quantization &to) {
  SmallVector<Multiplier> multipliers;
  for (double factor : factors) {
    auto getSteps = [&](int64_t x) { return std::round(x * factor); };
    std::optional<Multiplier> fitted = Staircase(getSteps, factor, to).fit();
    if (!fitted)
      return {};
    multipliers.push_back(*fitted);
  }
  return multipliers;
}

Value rescaleInDouble(PatternContext &c, ArrayRef<Term> terms,
                      ArrayRef<double> factors, Value result) {
  Quantization to = c.getQuantization(result);
  if (terms.size() == 1 && getStorageElement(result) == c.i8)
    if (auto multipliers = fitMultipliers(factors, to); !multipliers.empty())
      return c.rescaleOnce(terms.front().value, c.i8, multipliers,
                           to.zeroPoint);
  return multiplyLong(c, terms, llvm::to_vector(factors), Rounding::AsInDouble,
                      result);
}

Value rescaleAsWide(PatternContext &c, ArrayRef<Term> terms,
                    ArrayRef<double> factors, Value result) {
  auto shortened = llvm::map_to_vector(factors, [](double factor) {
    Multiplier multiplier = Multiplier::get(factor);
    return std::ldexp(multiplier.getShortValue(), multiplier.exponent - 15);
  });
  return multiplyLong(c, terms, shortened, Rounding::TiesUp, result);
}

} // namespace mlir::tosa_opt
