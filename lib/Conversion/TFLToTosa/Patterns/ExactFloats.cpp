//===- ExactFloats.cpp - Quotients and roots, rounded once ----------------===//

#include "Conversion/TFLToTosa/Patterns/ExactFloats.h"

#include "Dialect/TFL/Transforms/Uses.h"

#include <cmath>

namespace mlir::tosa_opt {

/// Splits an f32 into two of 12 significant bits, whose products are exact.
static std::pair<Value, Value> splitSignificand(PatternContext &c, Value x) {
  Value scaled = c.mul(x, 4097);
  Value high = c.sub(scaled, c.sub(scaled, x));
  return {high, c.sub(x, high)};
}

Value subtractProduct(PatternContext &c, Value x, Value a, Value b) {
  auto [aHigh, aLow] = splitSignificand(c, a);
  auto [bHigh, bLow] = splitSignificand(c, b);
  for (auto [left, right] : {std::pair(aHigh, bHigh), std::pair(aHigh, bLow),
                             std::pair(aLow, bHigh), std::pair(aLow, bLow)})
    x = c.sub(x, c.mul(left, right));
  return x;
}

/// `estimate + error`. Beside a zero or an infinity the error is not finite,
/// and the estimate is right.
static Value correct(PatternContext &c, Value estimate, Value error) {
  Value isFinite = c.less(c.abs(error), INFINITY);
  return c.select(isFinite, c.add(estimate, error), estimate);
}

static Value divideExactly(PatternContext &c, Value x, Value y) {
  Value inverse = c.reciprocal(y);
  Value estimate = c.mul(x, inverse);
  return correct(c, estimate,
                 c.mul(subtractProduct(c, x, estimate, y), inverse));
}

static Value takeRootExactly(PatternContext &c, Value x) {
  Value inverse = c.unary<tosa::RsqrtOp>(x);
  Value estimate = c.reciprocal(inverse);
  Value rest = subtractProduct(c, x, estimate, estimate);
  return correct(c, estimate, c.mul(c.mul(rest, 0.5), inverse));
}

Value buildQuotient(PatternContext &c, Value x, Operand y, Value result) {
  auto isPowerOfTwo = [](double divisor) {
    int exponent;
    return std::abs(std::frexp(divisor, &exponent)) == 0.5;
  };
  ElementsAttr known = y.value ? getTosaConstant(y.value) : nullptr;
  if (!isFloat(x) || !tfl::isRoundedLater(result) ||
      (known ? llvm::all_of(readFloats(known), isPowerOfTwo)
             : isPowerOfTwo(y.number)))
    return c.div(x, y);
  Value dividend = c.cast(x, c.f32);
  Value divisor = y.value ? c.cast(y.value, c.f32) : c.like(dividend, y.number);
  return c.cast(divideExactly(c, dividend, divisor), getElementType(x));
}

Value buildRoot(PatternContext &c, Value x, Value result) {
  if (!tfl::isRoundedLater(result))
    return c.sqrt(x);
  return c.cast(takeRootExactly(c, c.cast(x, c.f32)), getElementType(x));
}

Value buildInverseRoot(PatternContext &c, Value x, Value result) {
  if (!tfl::isRoundedLater(result))
    return c.unary<tosa::RsqrtOp>(x);
  Value root = takeRootExactly(c, c.cast(x, c.f32));
  return c.cast(divideExactly(c, c.like(root, 1), root), getElementType(x));
}

} // namespace mlir::tosa_opt
