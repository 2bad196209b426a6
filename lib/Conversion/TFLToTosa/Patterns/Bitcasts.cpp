//===- Bitcasts.cpp - The same bytes as another type ----------------------===//
//
// TOSA cannot reinterpret bytes, so a float's bits are worked out from its
// value and back. All of that is exact, but a NaN keeps neither sign nor
// payload.
//
//===----------------------------------------------------------------------===//

#include "Conversion/TFLToTosa/Patterns/Families.h"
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

/// The bits of the float `x`, in the low end of an i32.
static Value encode(PatternContext &c, Value x) {
  FloatFormat format(getElementType(x));
  SmallVector<double> units = format.getUnits();
  x = c.cast(x, c.f32);
  Value magnitude = c.abs(x);
  Value exponent = searchSorted(c, magnitude, ArrayRef(units).drop_front());

  // Twice the inverse of a unit is always a normal f32.
  for (double &unit : units)
    unit = 2 / unit;
  Value inverse = c.take(c.floats(c.f32, units.size(), units), 0, exponent);
  int64_t highestBit = int64_t{1} << (format.fractionBits - 1);
  Value significand = c.mul(c.mul(magnitude, inverse), highestBit);
  Value isNumber = c.equal(x, x);
  Value special = c.select(isNumber, 0, c.like(x, highestBit));
  significand =
      c.select(c.equal(exponent, format.lastExponent), special, significand);
  Value fraction = c.bitwiseAnd(c.cast(significand, c.i32), 2 * highestBit - 1);

  // Only its reciprocal tells a negative zero from a positive one.
  Value isNegative = c.less(c.minimum(x, c.reciprocal(x)), 0);
  Value bits = c.add(c.shiftLeft(exponent, format.fractionBits), fraction);
  return c.select(isNegative, c.add(bits, llvm::minIntN(format.width)), bits);
}

/// The float of type `element` whose bits are the low end of the i32 `bits`.
static Value decode(PatternContext &c, Value bits, Type element) {
  FloatFormat format(element);
  int64_t one = int64_t{1} << format.fractionBits;
  Value fraction = c.bitwiseAnd(bits, one - 1);
  Value exponent = c.bitwiseAnd(c.shiftRight(bits, format.fractionBits),
                                format.lastExponent);
  Value isNormal = c.greater(exponent, 0);
  Value significand = c.select(isNormal, c.add(fraction, one), fraction);
  SmallVector<double> units = format.getUnits();
  Value x = c.mul(c.cast(significand, c.f32), 1.0 / one);
  x = c.mul(x, c.take(c.floats(c.f32, units.size(), units), 0, exponent));

  Value isSpecial = c.equal(exponent, format.lastExponent);
  Value isNaN = c.logicalAnd(isSpecial, c.greater(fraction, 0));
  Value isNegative = c.less(c.shiftLeft(bits, 32 - format.width), 0);
  x = c.select(isNegative, c.mul(x, -1), x);
  return c.cast(c.select(isNaN, std::nan(""), x), element);
}

/// The bits in an element of `original`, or 0 if TOSA does not hold just those.
static int64_t getWidth(Value original) {
  Type element = getElementType(original);
  if (auto quantized = dyn_cast<quant::QuantizedType>(element))
    element = quantized.getStorageType();
  int64_t width = element.getIntOrFloatBitWidth();
  return llvm::is_contained({8, 16, 32}, width) ? width : 0;
}

static Results convertBitcast(tfl::BitcastOp op, PatternContext &c) {
  int64_t from = getWidth(op.getInput()), to = getWidth(op);
  if (from == 0 || to == 0)
    return c.refuseType(from == 0 ? op.getInput() : op.getOutput());
  Value x = c.getBytes(op.getInput());
  Type element = getStorageElement(op);
  if (getElementType(x) == element)
    return Results::fromBytes(x);
  x = isFloat(x) ? encode(c, x) : c.cast(x, c.i32);

  // The narrow elements are the wide one's pieces, the lowest first.
  int64_t narrow = std::min(from, to);
  int64_t count = std::max(from, to) / narrow;
  Shape places;
  for (int64_t piece = 0; piece < count; ++piece)
    places.push_back(piece * narrow);
  if (from > to) {
    x = c.reshape(x, {kDynamic, 1});
    x = c.shiftRight(x, c.ints(c.i32, count, places));
  } else if (from < to) {
    x = c.bitwiseAnd(c.reshape(x, {kDynamic, count}), (1 << narrow) - 1);
    x = c.shiftLeft(x, c.ints(c.i32, count, places));
    x = c.reduce(Reduction::Sum, x, 1);
  }
  x = c.reshape(x, getShape(op));
  return Results::fromBytes(isa<FloatType>(element) ? decode(c, x, element)
                                                    : c.cast(x, element));
}

void populateBitcasts(PatternList &list) {
  list.add(convertBitcast, kDynamicShapes);
}

} // namespace mlir::tosa_opt
