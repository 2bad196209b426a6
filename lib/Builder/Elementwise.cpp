//===- Elementwise.cpp - Arithmetic, comparisons and casts ----------------===//

#include "Builder/Tensors.h"

#include "Builder/Int64Casts.h"
#include "Support/Constants.h"
#include "Support/WeightCasts.h"

#include <cmath>

namespace mlir::tosa_opt {

static Type getElementType(Operand a, Operand b) {
  return getElementType(a.value ? a.value : b.value);
}

static bool isNarrowInteger(Type type) {
  return type.isInteger() && type.getIntOrFloatBitWidth() < 32;
}

static bool isNumber(Operand operand, double number) {
  return !operand.value && operand.number == number;
}

Shape TosaBuilder::align(MutableArrayRef<Operand> operands, Type element) {
  int64_t rank = 0;
  for (Operand &operand : operands)
    if (operand.value)
      rank = std::max(rank, getRank(operand.value));
  Shape shape(rank, 1);
  for (Operand &operand : operands) {
    operand.value = operand.value
                        ? expandToRank(operand.value, rank)
                        : splat(element, Shape(rank, 1), operand.number);
    for (auto [joint, size] : llvm::zip_equal(shape, getShape(operand.value)))
      if (joint == 1 || (joint == kDynamic && size != 1))
        joint = size;
  }
  return shape;
}

Value TosaBuilder::binary(StringRef name, Operand a, Operand b, Type result,
                          ArrayRef<NamedAttribute> attributes) {
  Type element = getElementType(a, b);
  Operand operands[] = {a, b};
  Shape shape = align(operands, element);
  require(getElementType(operands[1].value) == element,
          "its operands have different element types");
  OperationState state(loc, name, {operands[0].value, operands[1].value},
                       RankedTensorType::get(shape, result ? result : element),
                       attributes);
  return builder.create(state)->getResult(0);
}

Value TosaBuilder::binaryInInt32(StringRef name, Operand a, Operand b,
                                 Type result) {
  Type element = getElementType(a, b);
  if (!isNarrowInteger(element))
    return binary(name, a, b, result);
  for (Operand *operand : {&a, &b})
    if (operand->value)
      operand->value = cast(operand->value, i32);
  return cast(binary(name, a, b, result), result ? result : element);
}

Value TosaBuilder::add(Operand a, Operand b) {
  if (isNumber(b, 0))
    return a.value;
  return binaryInInt32(tosa::AddOp::getOperationName(), a, b);
}

Value TosaBuilder::sub(Operand a, Operand b) {
  if (isNumber(b, 0))
    return a.value;
  return binaryInInt32(tosa::SubOp::getOperationName(), a, b);
}

Value TosaBuilder::mul(Operand a, Operand b) {
  if (isNumber(b, 1))
    return a.value;
  Type element = getElementType(a, b);
  Operand operands[] = {a, b};
  Shape shape = align(operands, element);
  require(getElementType(operands[1].value) == element,
          "its operands have different element types");
  // Narrow operands are widened first: MLIR folds their product wrongly.
  Type wide = isNarrowInteger(element) ? i32 : element;
  Value x = cast(operands[0].value, wide);
  Value y = cast(operands[1].value, wide);
  return cast(create<tosa::MulOp>(shape, wide, x, y, scalar(i8, 0)), element);
}

Value TosaBuilder::highMul(Operand a, Operand b, int shift) {
  Operand operands[] = {a, b};
  Shape shape = align(operands, i32);
  return create<tosa::MulOp>(shape, i32, operands[0].value, operands[1].value,
                             scalar(i8, shift));
}

Value TosaBuilder::div(Operand a, Operand b) {
  if (isa<IntegerType>(getElementType(a, b)))
    return binaryInInt32(tosa::IntDivOp::getOperationName(), a, b);
  return b.value ? mul(a, reciprocal(b.value)) : mul(a, 1 / b.number);
}

Value TosaBuilder::maximum(Operand a, Operand b) {
  return binaryInInt32(tosa::MaximumOp::getOperationName(), a, b);
}

Value TosaBuilder::minimum(Operand a, Operand b) {
  return binaryInInt32(tosa::MinimumOp::getOperationName(), a, b);
}

Value TosaBuilder::clamp(Value x, double min, double max) {
  Type element = getElementType(x);
  auto clampTo = [&](Attribute low, Attribute high) {
    return create<tosa::ClampOp>(getShape(x), element, x, low, high);
  };
  if (isFloat(x)) {
    if (std::isinf(min) && std::isinf(max))
      return x;
    return clampTo(builder.getFloatAttr(element, min),
                   builder.getFloatAttr(element, max));
  }
  unsigned width = element.getIntOrFloatBitWidth();
  double lowest = llvm::minIntN(width);
  double highest = llvm::maxIntN(width);
  if (element == i8 || element == i16) {
    if (min <= lowest && max >= highest)
      return x;
    return clampTo(builder.getIntegerAttr(element, std::max(min, lowest)),
                   builder.getIntegerAttr(element, std::min(max, highest)));
  }
  if (min > lowest)
    x = maximum(x, min);
  return max < highest ? minimum(x, max) : x;
}

Value TosaBuilder::negate(Value x) {
  // TOSA's integer negation saturates or is undefined where C's wraps.
  if (!isFloat(x))
    return sub(0, x);
  Value zero = scalar(getElementType(x), 0);
  return create<tosa::NegateOp>(getShape(x), getElementType(x), x, zero, zero);
}

Value TosaBuilder::abs(Value x) {
  Type element = getElementType(x);
  Value wide = isNarrowInteger(element) ? cast(x, i32) : x;
  return cast(unary<tosa::AbsOp>(wide), element);
}

Value TosaBuilder::reciprocal(Value x) {
  ElementsAttr elements = getTosaConstant(x);
  if (!elements)
    return unary<tosa::ReciprocalOp>(x);
  ConstantBytes bytes = *ConstantBytes::get(elements);
  return constant(makeFloatConstant(
      bytes.getType(), [&](int64_t i) { return 1 / bytes.getFloat(i); }));
}

// Unlike x * rsqrt(x), this is right at zero and at infinity.
Value TosaBuilder::sqrt(Value x) { return reciprocal(unary<tosa::RsqrtOp>(x)); }

Value TosaBuilder::truncate(Value x) {
  Value isNegative = less(x, 0);
  Value up = unary<tosa::CeilOp>(x);
  return select(isNegative, up, floor(x));
}

Value TosaBuilder::roundHalfUp(Value x) {
  // Adding 0.5 would round the float just below 0.5 up to 1.
  APFloat half(llvm::cast<FloatType>(getElementType(x)).getFloatSemantics(),
               "0.5");
  half.next(/*nextDown=*/true);
  return floor(add(x, half.convertToDouble()));
}

Value TosaBuilder::equal(Operand a, Operand b) {
  if (getElementType(a, b) == i1)
    return logicalNot(binary<tosa::LogicalXorOp>(a, b));
  return binaryInInt32(tosa::EqualOp::getOperationName(), a, b, i1);
}

Value TosaBuilder::greater(Operand a, Operand b) {
  return binaryInInt32(tosa::GreaterOp::getOperationName(), a, b, i1);
}

Value TosaBuilder::greaterEqual(Operand a, Operand b) {
  return binaryInInt32(tosa::GreaterEqualOp::getOperationName(), a, b, i1);
}

Value TosaBuilder::select(Value condition, Operand a, Operand b) {
  Type element = getElementType(a, b);
  Operand operands[] = {condition, a, b};
  Shape shape = align(operands, element);
  require(getElementType(condition) == i1, "its condition is not bool");
  require(getElementType(operands[2].value) == element,
          "its operands have different element types");
  return create<tosa::SelectOp>(shape, element, operands[0].value,
                                operands[1].value, operands[2].value);
}

Value TosaBuilder::bitwiseAnd(Operand a, Operand b) {
  return binary<tosa::BitwiseAndOp>(a, b);
}

Value TosaBuilder::shiftLeft(Operand x, Operand amount) {
  if (isNumber(amount, 0))
    return x.value;
  return binary<tosa::LogicalLeftShiftOp>(x, amount);
}

Value TosaBuilder::shiftRight(Operand x, Operand amount, bool round) {
  if (isNumber(amount, 0))
    return x.value;
  return binary(tosa::ArithmeticRightShiftOp::getOperationName(), x, amount, {},
                builder.getNamedAttr("round", builder.getBoolAttr(round)));
}

Value TosaBuilder::shiftRightRoundingAway(Value x, Operand amount) {
  if (isNumber(amount, 0))
    return x;
  // With one less, a negative tie rounds down.
  Value nudged = add(x, shiftRight(x, 31));
  if (amount.value)
    nudged = select(greater(amount, 0), nudged, x);
  return shiftRight(nudged, amount, /*round=*/true);
}

/// The cast of a constant, where it is exact or only drops high bits.
static ElementsAttr foldCast(ElementsAttr elements, Type element) {
  bool fromFloat = isa<FloatType>(elements.getElementType());
  bool toFloat = isa<FloatType>(element);
  if (fromFloat && !toFloat)
    return {};
  ShapedType type = elements.getShapedType().clone(element);
  if (elements.isSplat() && type.getNumElements() > 1) {
    auto one = llvm::cast<DenseElementsAttr>(elements).resizeSplat(
        elements.getShapedType().clone(ArrayRef<int64_t>(1)));
    return llvm::cast<DenseElementsAttr>(foldCast(one, element))
        .resizeSplat(type);
  }
  if (elements.getElementType().isF16() && element.isF32())
    return widenHalves(elements);
  ConstantBytes bytes = *ConstantBytes::get(elements);
  // An i64 would round twice by way of a double.
  if (elements.getElementType().isInteger(64) && toFloat)
    return makeFloatConstant(
        type, [&](int64_t i) { return static_cast<float>(bytes.getInt(i)); });
  if (toFloat)
    return makeFloatConstant(type, [&](int64_t i) {
      return fromFloat ? bytes.getFloat(i) : bytes.getInt(i);
    });
  return makeIntConstant(type, [&](int64_t i) {
    return element.isInteger(1) ? bytes.getInt(i) != 0 : bytes.getInt(i);
  });
}

Value TosaBuilder::cast(Value x, Type element) {
  Type from = getElementType(x);
  if (from == element)
    return x;
  if (ElementsAttr elements = getTosaConstant(x))
    if (ElementsAttr folded = foldCast(elements, element))
      return constant(folded);
  if ((from == i64 && element != i32) || (element == i64 && from != i32))
    return castInt64(*this, x, element);
  if (isFloat(x) && element == i1)
    return logicalNot(equal(x, 0));
  if (from == i1 && isa<FloatType>(element))
    return cast(cast(x, i8), element);
  if (isFloat(x) && isa<FloatType>(element) && from != f32 && element != f32)
    return cast(cast(x, f32), element);
  require(from != i48 && element != i48, "TOSA has no cast for i48");
  return create<tosa::CastOp>(getShape(x), element, x);
}

Value TosaBuilder::zeroExtend(Value x) {
  unsigned width = getElementType(x).getIntOrFloatBitWidth();
  if (width >= 32)
    return x;
  int64_t mask = llvm::maxUIntN(width);
  ElementsAttr elements = getTosaConstant(x);
  if (!elements)
    return bitwiseAnd(cast(x, i32), mask);
  ConstantBytes bytes = *ConstantBytes::get(elements);
  return constant(makeIntConstant(bytes.getType().clone(i32), [&](int64_t i) {
    return bytes.getInt(i) & mask;
  }));
}

} // namespace mlir::tosa_opt
