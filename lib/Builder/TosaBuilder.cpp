//===- TosaBuilder.cpp - Refusals and constants ---------------------------===//

#include "Builder/Tensors.h"

#include "Support/Constants.h"

namespace mlir::tosa_opt {

int64_t getProduct(ArrayRef<int64_t> sizes) {
  return ShapedType::isDynamicShape(sizes) ? kDynamic
                                           : ShapedType::getNumElements(sizes);
}

ElementsAttr getTosaConstant(Value value) {
  auto op = value.getDefiningOp<tosa::ConstOp>();
  return op && isFoldable(op.getValues()) ? op.getValues() : ElementsAttr();
}

TosaBuilder::TosaBuilder(OpBuilder &builder, Location loc, bool doubleRound)
    : builder(builder), loc(loc), i1(builder.getI1Type()),
      i8(builder.getI8Type()), i16(builder.getI16Type()),
      i32(builder.getI32Type()), i48(builder.getIntegerType(48)),
      i64(builder.getI64Type()), f32(builder.getF32Type()),
      doubleRound(doubleRound) {}

void TosaBuilder::recordRefusal(const Twine &reason) {
  if (refusal.empty())
    refusal = reason.str();
}

bool TosaBuilder::require(bool condition, const Twine &reason) {
  if (!condition)
    recordRefusal(reason);
  return condition;
}

Value TosaBuilder::constant(ElementsAttr elements) {
  return tosa::ConstOp::create(builder, loc, elements.getType(), elements);
}

Value TosaBuilder::ints(Type element, ArrayRef<int64_t> shape,
                        ArrayRef<int64_t> values) {
  return constant(makeIntConstant(RankedTensorType::get(shape, element),
                                  [&](int64_t i) { return values[i]; }));
}

Value TosaBuilder::floats(Type element, ArrayRef<int64_t> shape,
                          ArrayRef<double> values) {
  return constant(makeFloatConstant(RankedTensorType::get(shape, element),
                                    [&](int64_t i) { return values[i]; }));
}

Value TosaBuilder::splat(Type element, ArrayRef<int64_t> shape, double value) {
  if (!require(ShapedType::isStaticShape(shape),
               "it needs a constant of a shape that is not static"))
    return create<tosa::IdentityOp>(shape, element, scalar(element, value));
  auto type = RankedTensorType::get(shape, element);
  if (isa<FloatType>(element))
    return constant(
        DenseElementsAttr::get(type, builder.getFloatAttr(element, value)));
  // Only a pattern that has been refused goes on with a number out of range.
  if (!require(element == i64 ? std::abs(value) <= 0x1p63
                              : std::abs(value) < 0x1p63,
               "a number does not fit its type"))
    value = 0;
  // As a double, the largest i64 is one more.
  APInt bits(element.getIntOrFloatBitWidth(),
             value == 0x1p63 ? INT64_MAX : static_cast<int64_t>(value),
             /*isSigned=*/true, /*implicitTrunc=*/true);
  return constant(DenseElementsAttr::get(type, bits));
}

Value TosaBuilder::like(Value other, double value) {
  return splat(getElementType(other), Shape(getRank(other), 1), value);
}

Value TosaBuilder::fillLike(Value other, double value) {
  if (getTensorType(other).hasStaticShape())
    return splat(getElementType(other), getShape(other), value);
  // Only an op that takes `other` can give a result of its dynamic shape.
  return select(splat(i1, {}, 0), other, value);
}

Value TosaBuilder::iota(int64_t size, int64_t axis, int64_t rank) {
  Shape shape(rank, 1);
  shape[axis] = size;
  if (!require(size <= INT32_MAX, "its indices do not fit in TOSA's i32"))
    return splat(i32, shape, 0);
  if (size > kMaxGeneratedElements) {
    constexpr int64_t kWidth = 1 << 16;
    Value starts = mul(iota(llvm::divideCeil(size, kWidth), 0, 2), kWidth);
    Value all = reshape(add(starts, iota(kWidth, 1, 2)), kDynamic);
    return reshape(sliceAxis(all, 0, 0, size), shape);
  }
  return constant(makeIntConstant(RankedTensorType::get(shape, i32),
                                  [](int64_t i) { return i; }));
}

Value TosaBuilder::shapeConstant(ArrayRef<int64_t> values) {
  Shape stored(values);
  llvm::replace(stored, kDynamic, int64_t{-1});
  auto type = tosa::shapeType::get(builder.getContext(), values.size());
  return tosa::ConstShapeOp::create(builder, loc, type,
                                    builder.getIndexTensorAttr(stored));
}

} // namespace mlir::tosa_opt
