//===- Extents.cpp - Sizes that are computed at run time ------------------===//

#include "Builder/Extents.h"

#include "llvm/Support/CheckedArithmetic.h"

#include <numeric>

namespace mlir::tosa_opt {

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

static Value toShape(TosaBuilder &b, ArrayRef<Extent> extents) {
  auto parts = llvm::map_to_vector(extents, [&](Extent extent) {
    return extent.getValue() ? extent.getValue()
                             : b.shapeConstant(extent.get());
  });
  if (parts.size() == 1)
    return parts.front();
  return tosa::ConcatShapeOp::create(
      b.builder, b.loc,
      tosa::shapeType::get(b.builder.getContext(), parts.size()), parts);
}

template <typename OpT>
Extent Extent::combine(
    Extent other,
    function_ref<std::optional<int64_t>(int64_t, int64_t)> fold) const {
  if (!isKnown() || !other.isKnown())
    return kDynamic;
  if (isStatic() && other.isStatic())
    return fold(size, other.size).value_or(kDynamic);
  TosaBuilder &builder = b ? *b : *other.b;
  Value first = toShape(builder, *this);
  Extent result(builder,
                OpT::create(builder.builder, builder.loc, first.getType(),
                            first, toShape(builder, other)));
  result.isSigned =
      std::is_same_v<OpT, tosa::MaxShapeOp>
          ? isSigned && other.isSigned
          : std::is_same_v<OpT, tosa::SubShapeOp> || isSigned || other.isSigned;
  return result;
}

Extent Extent::operator+(Extent other) const {
  if (size == 0 || other.size == 0)
    return size == 0 ? other : *this;
  return combine<tosa::AddShapeOp>(other, llvm::checkedAdd<int64_t>);
}

Extent Extent::operator-(Extent other) const {
  return other.size == 0
             ? *this
             : combine<tosa::SubShapeOp>(other, llvm::checkedSub<int64_t>);
}

Extent Extent::operator*(Extent other) const {
  if (size == 1 || other.size == 1)
    return size == 1 ? other : *this;
  return combine<tosa::MulShapeOp>(other, llvm::checkedMul<int64_t>);
}

/// Folds a division, if it is defined.
template <int64_t (*kFunction)(int64_t, int64_t)>
static std::optional<int64_t> divide(int64_t x, int64_t y) {
  return y > 0 ? std::optional(kFunction(x, y)) : std::nullopt;
}

Extent Extent::floorDiv(Extent divisor) const {
  return divisor.size == 1 ? *this
                           : combine<tosa::DivFloorShapeOp>(
                                 divisor, divide<llvm::divideFloorSigned>);
}

Extent Extent::ceilDiv(Extent divisor) const {
  return divisor.size == 1 ? *this
                           : combine<tosa::DivCeilShapeOp>(
                                 divisor, divide<llvm::divideCeilSigned>);
}

Extent Extent::min(Extent other) const {
  return combine<tosa::MinShapeOp>(
      other, [](int64_t x, int64_t y) { return std::min(x, y); });
}

Extent Extent::max(Extent other) const {
  if (other.size == 0 && !isSigned)
    return *this;
  return combine<tosa::MaxShapeOp>(
      other, [](int64_t x, int64_t y) { return std::max(x, y); });
}

Extent multiplyAll(ArrayRef<Extent> extents) {
  Extent fixed = 1, open = 1;
  for (Extent extent : extents) {
    Extent &product = extent.isStatic() ? fixed : open;
    product = product * extent;
  }
  return open * fixed;
}

//===----------------------------------------------------------------------===//
// The sizes of tensors
//===----------------------------------------------------------------------===//

/// The size that a reshape in the builder's block has given `x`, or null. To
/// use that lets a reshape go, if the next one takes its input.
static Value findGivenSize(TosaBuilder &b, Value x, int64_t axis) {
  auto reshape = x.getDefiningOp<tosa::ReshapeOp>();
  if (!reshape || reshape->getBlock() != b.builder.getInsertionBlock())
    return {};
  auto parts = reshape.getShape().getDefiningOp<tosa::ConcatShapeOp>();
  Value size = parts && int64_t{parts.getNumOperands()} == getRank(x)
                   ? parts.getOperand(axis)
               : getRank(x) == 1 ? reshape.getShape()
                                 : Value();
  return size && !size.getDefiningOp<tosa::ConstShapeOp>() ? size : Value();
}

Extent getExtent(TosaBuilder &b, Value x, int64_t axis) {
  if (getShape(x)[axis] != kDynamic || !b.computesShapes)
    return getShape(x)[axis];
  if (Value given = findGivenSize(b, x, axis))
    return {b, given};
  return {b, tosa::DimOp::create(
                 b.builder, b.loc,
                 tosa::shapeType::get(b.builder.getContext(), 1), x, axis)};
}

Extents getExtents(TosaBuilder &b, Value x) {
  return llvm::map_to_vector<6>(llvm::seq(getRank(x)), [&](int64_t axis) {
    return getExtent(b, x, axis);
  });
}

Extents withStatic(Extents extents, ArrayRef<int64_t> sizes) {
  for (auto [extent, size] : llvm::zip(extents, sizes))
    if (size != kDynamic)
      extent = size;
  return extents;
}

/// The products of the static sizes before, between and after the dynamic ones.
static Shape getStaticRuns(ArrayRef<int64_t> shape) {
  Shape runs = {1};
  for (int64_t size : shape) {
    if (size == kDynamic)
      runs.push_back(1);
    else
      runs.back() *= size;
  }
  return runs;
}

std::optional<Extents> inferReshape(TosaBuilder &b, Value x,
                                    ArrayRef<int64_t> shape) {
  Shape from = getStaticRuns(getShape(x)), to = getStaticRuns(shape);
  if (!b.computesShapes || from.size() == 1 || (to.size() != 2 && from != to))
    return std::nullopt;
  Extents open = getExtents(b, x);
  llvm::erase_if(open, [](Extent extent) { return extent.isStatic(); });
  if (to.size() == 2) {
    int64_t have = getProduct(from), want = getProduct(to),
            common = std::gcd(have, want);
    if (have == 0 || want == 0)
      return std::nullopt;
    open = {(multiplyAll(open) * (have / common)).floorDiv(want / common)};
  }
  const Extent *next = open.begin();
  return llvm::map_to_vector<6>(shape, [&](int64_t size) {
    return size == kDynamic ? *next++ : Extent(size);
  });
}

//===----------------------------------------------------------------------===//
// Tensors
//===----------------------------------------------------------------------===//

static Shape getSizes(ArrayRef<Extent> extents) {
  return llvm::map_to_vector<6>(extents,
                                [](Extent extent) { return extent.get(); });
}

/// Whether all are known, and some only at run time.
static bool areComputed(ArrayRef<Extent> extents) {
  return llvm::all_of(extents,
                      [](Extent extent) { return extent.isKnown(); }) &&
         !ShapedType::isStaticShape(getSizes(extents));
}

static bool hasExtents(TosaBuilder &b, Value x, ArrayRef<Extent> shape) {
  return getShape(x) == ArrayRef(getSizes(shape)) &&
         llvm::all_of(llvm::enumerate(shape), [&](const auto &entry) {
           Value size = entry.value().getValue();
           auto dim = size ? size.getDefiningOp<tosa::DimOp>() : nullptr;
           return !size || size == findGivenSize(b, x, entry.index()) ||
                  (dim && dim.getInput1() == x &&
                   dim.getAxis() == entry.index());
         });
}

Value reshapeTo(TosaBuilder &b, Value x, ArrayRef<Extent> shape) {
  Shape sizes = getSizes(shape);
  if (!areComputed(shape) ||
      (llvm::count(sizes, kDynamic) == 1 &&
       (getShape(x) == ArrayRef(sizes) || getTensorType(x).hasStaticShape())))
    return b.reshape(x, sizes);
  if (hasExtents(b, x, shape))
    return x;
  if (auto previous = x.getDefiningOp<tosa::ReshapeOp>();
      previous && isa<RankedTensorType>(previous.getInput1().getType()))
    return reshapeTo(b, previous.getInput1(), shape);
  return b.create<tosa::ReshapeOp>(sizes, getElementType(x), x,
                                   toShape(b, shape));
}

Value sliceTo(TosaBuilder &b, Value x, ArrayRef<Extent> start,
              ArrayRef<Extent> size) {
  Extents all(start);
  llvm::append_range(all, size);
  if (!areComputed(all))
    return b.slice(x, getSizes(start), getSizes(size));
  if (llvm::all_of(start, [](Extent first) { return first.get() == 0; }) &&
      hasExtents(b, x, size))
    return x;
  for (auto [first, count, limit] :
       llvm::zip_equal(getSizes(start), getSizes(size), getShape(x)))
    b.require(
        (first == kDynamic || first >= 0) && (count == kDynamic || count > 0) &&
            (limit == kDynamic || std::max<int64_t>(count, 1) <=
                                      limit - std::max<int64_t>(first, 0)),
        "it reads outside a tensor");
  Value first = toShape(b, start);
  return b.create<tosa::SliceOp>(getSizes(size), getElementType(x), x, first,
                                 toShape(b, size));
}

Value pickFromGroups(TosaBuilder &b, Value x, int64_t axis, Extent count,
                     int64_t stride, int64_t phase) {
  Extents shape = getExtents(b, x);
  shape[axis] = count;
  x = reshapeTo(b, x,
                {multiplyAll(ArrayRef(shape).take_front(axis + 1)), stride,
                 multiplyAll(ArrayRef(shape).drop_front(axis + 1))});
  return reshapeTo(b, b.sliceAxis(x, 1, phase, 1), shape);
}

Value sliceAlong(TosaBuilder &b, Value x, int64_t axis, Extent start,
                 Extent count, int64_t stride) {
  if (!areComputed({start, count}))
    return b.sliceAxis(x, axis, start.get(), count.get(), stride);
  if (count.get() == 1 ||
      !b.require(std::abs(stride) <= kMaxGeneratedElements,
                 "its stride along a dynamic dimension is past 2^20"))
    stride = 1;
  if (stride < 0)
    return b.reverse(
        sliceAlong(b, x, axis, start - (count - 1) * -stride, count, -stride),
        axis);
  Extents first(getRank(x), 0), size = getExtents(b, x);
  first[axis] = start;
  size[axis] = count * stride - (stride - 1);
  x = sliceTo(b, x, first, size);
  return stride == 1 ? x
                     : pickFromGroups(b, b.padAxis(x, axis, 0, stride - 1, 0),
                                      axis, count, stride, 0);
}

Value padAlong(TosaBuilder &b, Value x, int64_t axis, Extent before,
               Extent after, double value) {
  if (!areComputed({before, after}))
    return b.padAxis(x, axis, before.get(), after.get(), value);
  // MLIR 22 takes only a constant as padding. Each side is one too long, since
  // it may not be empty.
  Extents shape = getExtents(b, x);
  Extent length = before + shape[axis] + after;
  auto makeSide = [&](Extent amount) {
    shape[axis] = amount + 1;
    return tileBy(b, b.like(x, value), shape);
  };
  return sliceAlong(b, b.concat({makeSide(before), x, makeSide(after)}, axis),
                    axis, 1, length);
}

Value tileBy(TosaBuilder &b, Value x, ArrayRef<Extent> multiples) {
  if (!areComputed(multiples))
    return b.tile(x, getSizes(multiples));
  Shape shape(getShape(x));
  for (auto [size, count] : llvm::zip_equal(shape, multiples)) {
    b.require(!count.isStatic() || count.get() > 0,
              "TOSA has no tensor without elements");
    size = getProduct({size, count.get()});
  }
  return b.create<tosa::TileOp>(shape, getElementType(x), x,
                                toShape(b, multiples));
}

Value broadcastToExtents(TosaBuilder &b, Value x, ArrayRef<Extent> shape) {
  if (!areComputed(shape))
    return b.broadcastTo(x, getSizes(shape));
  x = b.expandToRank(x, shape.size());
  if (hasExtents(b, x, shape))
    return x;
  // A dynamic size may be 1 or the result's. The reshape fails on any other.
  Extents multiples = getExtents(b, x);
  for (auto [from, to] : llvm::zip_equal(multiples, shape))
    from = from.get() == 1   ? to
           : from.isStatic() ? 1
                             : (Extent(2) - from.min(2)) * (to - 1) + 1;
  x = tileBy(b, x, multiples);
  return b.create<tosa::ReshapeOp>(getSizes(shape), getElementType(x), x,
                                   toShape(b, shape));
}

/// No op counts, so this adds up digits. Each is repeated only as far as `size`
/// needs, which makes at most twice as many numbers.
Value countTo(TosaBuilder &b, Extent size) {
  if (size.isStatic())
    return b.iota(size.get());
  constexpr int64_t kBase = 1 << 10;
  Value numbers;
  for (int64_t weight : {int64_t{1}, kBase, kBase * kBase}) {
    Value digits = sliceAlong(b, b.iota(kBase, 0, 2), 0, 0,
                              size.ceilDiv(weight).min(kBase));
    digits = b.mul(digits, weight);
    numbers = b.reshape(numbers ? b.add(digits, numbers) : digits, kDynamic);
  }
  return sliceAlong(b, numbers, 0, 0, size);
}

/// No op reads a shape as a tensor, so this adds up so many ones.
Operand toOperand(TosaBuilder &b, Extent size) {
  if (size.isStatic())
    return size.get();
  return b.reduce(Reduction::Sum, tileBy(b, b.scalar(b.i32, 1), size), 0);
}

} // namespace mlir::tosa_opt
