//===- FloatBits.cpp - Between a float and its bits -----------------------===//

#include "Conversion/TFLToTosa/Patterns/FloatBits.h"

#include "Conversion/TFLToTosa/Patterns/Sorting.h"

#include <cmath>

namespace mlir::tosa_opt {
namespace {
/// The fields of an IEEE float: sign, exponent and fraction.
struct FloatFormat {
  explicit FloatFormat(Type type)
      : width(type.getIntOrFloatBitWidth()),
        fractionBits(cast<FloatType>(type).getFPMantissaWidth() - 1),
        lastExponent((1 << (width - 1 - fractionBits)) - 1) {}

  /// For each value of the exponent field, what a significand of 1 stands for.
  SmallVector<double> getUnits() const {
    SmallVector<double> units;
    for (int field = 0; field < lastExponent; ++field)
      units.push_back(std::ldexp(1, std::max(field, 1) - lastExponent / 2));
    units.push_back(std::numeric_limits<double>::infinity());
    return units;
  }

  int width;
  int fractionBits;
  /// The exponent field of infinity and NaN.
  int lastExponent;
};
} // namespace

Value encodeFloat(TosaBuilder &b, Value x) {
  FloatFormat format(getElementType(x));
  SmallVector<double> units = format.getUnits();
  x = b.cast(x, b.f32);
  Value magnitude = b.abs(x);
  Value exponent = searchSorted(b, magnitude, ArrayRef(units).drop_front());

  // Twice the inverse of a unit is always a normal f32.
  for (double &unit : units)
    unit = 2 / unit;
  Value inverse = b.take(b.floats(b.f32, units.size(), units), 0, exponent);
  int64_t highestBit = int64_t{1} << (format.fractionBits - 1);
  Value significand = b.mul(b.mul(magnitude, inverse), highestBit);
  Value isNumber = b.equal(x, x);
  Value special = b.select(isNumber, 0, b.like(x, highestBit));
  significand =
      b.select(b.equal(exponent, format.lastExponent), special, significand);
  Value fraction = b.bitwiseAnd(b.cast(significand, b.i32), 2 * highestBit - 1);

  // Only its reciprocal tells a negative zero from a positive one.
  Value isNegative = b.less(b.minimum(x, b.reciprocal(x)), 0);
  Value bits = b.add(b.shiftLeft(exponent, format.fractionBits), fraction);
  return b.select(isNegative, b.add(bits, llvm::minIntN(format.width)), bits);
}

Value decodeFloat(TosaBuilder &b, Value bits, Type element) {
  FloatFormat format(element);
  int64_t one = int64_t{1} << format.fractionBits;
  Value fraction = b.bitwiseAnd(bits, one - 1);
  Value exponent = b.bitwiseAnd(b.shiftRight(bits, format.fractionBits),
                                format.lastExponent);
  Value isNormal = b.greater(exponent, 0);
  Value significand = b.select(isNormal, b.add(fraction, one), fraction);
  SmallVector<double> units = format.getUnits();
  Value x = b.mul(b.cast(significand, b.f32), 1.0 / one);
  x = b.mul(x, b.take(b.floats(b.f32, units.size(), units), 0, exponent));

  Value isSpecial = b.equal(exponent, format.lastExponent);
  Value isNaN = b.logicalAnd(isSpecial, b.greater(fraction, 0));
  Value isNegative = b.less(b.shiftLeft(bits, 32 - format.width), 0);
  x = b.select(isNegative, b.mul(x, -1), x);
  return b.cast(b.select(isNaN, std::nan(""), x), element);
}

} // namespace mlir::tosa_opt
