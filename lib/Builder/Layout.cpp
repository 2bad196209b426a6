//===- Layout.cpp - Moving, picking and reducing elements -----------------===//

#include "Builder/Extents.h"

#include "Support/Constants.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

#include <numeric>

namespace mlir::tosa_opt {

static int64_t addSizes(int64_t a, int64_t b) {
  return a == kDynamic || b == kDynamic ? kDynamic : a + b;
}

Value TosaBuilder::reshape(Value x, ArrayRef<int64_t> shape) {
  if (getShape(x) == shape)
    return x;
  if (std::optional<Extents> extents = inferReshape(*this, x, shape))
    return reshapeTo(*this, x, *extents);
  if (auto previous = x.getDefiningOp<tosa::ReshapeOp>();
      previous && isa<RankedTensorType>(previous.getInput1().getType()))
    return reshape(previous.getInput1(), shape);

  Shape sizes(shape);
  int64_t unknown = llvm::count(shape, kDynamic);
  require(unknown <= 1, "TOSA cannot reshape to more than one dynamic size");
  int64_t count = getProduct(getShape(x));
  if (unknown == 1 && count != kDynamic) {
    int64_t *size = llvm::find(sizes, kDynamic);
    *size = 1;
    *size = count / std::max<int64_t>(getProduct(sizes), 1);
  }
  if (getShape(x) == ArrayRef(sizes))
    return x;
  int64_t wanted = getProduct(sizes);
  ElementsAttr elements = getTosaConstant(x);
  if (count != kDynamic && wanted != kDynamic &&
      require(count == wanted, "the sizes of its tensors do not agree") &&
      elements)
    return constant(
        reinterpretConstant(elements, getTensorType(x).clone(sizes)));
  return create<tosa::ReshapeOp>(sizes, getElementType(x), x,
                                 shapeConstant(sizes));
}

Value TosaBuilder::expandToRank(Value x, int64_t rank) {
  if (getRank(x) >= rank)
    return x;
  Shape shape(rank - getRank(x), 1);
  llvm::append_range(shape, getShape(x));
  return reshape(x, shape);
}

Value TosaBuilder::transpose(Value x, ArrayRef<int64_t> permutation) {
  if (llvm::is_sorted(permutation))
    return x;
  ArrayRef<int64_t> input = getShape(x);
  SmallVector<int64_t> shape = applyPermutation(input, permutation);
  auto moving = llvm::filter_to_vector(
      permutation, [&](int64_t axis) { return input[axis] != 1; });
  if (llvm::is_sorted(moving) && llvm::count(shape, kDynamic) <= 1)
    return reshape(x, shape);
  if (ElementsAttr elements = getTosaConstant(x))
    return constant(transposeConstant(elements, permutation));
  return create<tosa::TransposeOp>(shape, getElementType(x), x,
                                   llvm::to_vector_of<int32_t>(permutation));
}

Value TosaBuilder::moveAxis(Value x, int64_t from, int64_t to) {
  auto permutation = llvm::to_vector(llvm::seq<int64_t>(getRank(x)));
  permutation.erase(permutation.begin() + from);
  permutation.insert(permutation.begin() + to, from);
  return transpose(x, permutation);
}

Value TosaBuilder::slice(Value x, ArrayRef<int64_t> start,
                         ArrayRef<int64_t> size) {
  if (getShape(x) == size &&
      llvm::all_of(start, [](int64_t i) { return i == 0; }))
    return x;
  if (computesShapes && ShapedType::isDynamicShape(size) &&
      ShapedType::isStaticShape(start)) {
    Extents rest = getExtents(*this, x);
    for (auto [extent, first] : llvm::zip_equal(rest, start))
      extent = extent - first;
    return sliceTo(*this, x, Extents(start.begin(), start.end()),
                   withStatic(rest, size));
  }
  bool isInside = true;
  for (auto [first, count, limit] : llvm::zip_equal(start, size, getShape(x)))
    isInside &=
        first >= 0 && (count == kDynamic || count > 0) &&
        (count == kDynamic || limit == kDynamic || first + count <= limit);
  ElementsAttr elements = getTosaConstant(x);
  if (require(isInside, "it reads outside a tensor") && elements &&
      ShapedType::isStaticShape(size)) {
    SmallVector<int64_t> strides = computeStrides(getShape(x));
    int64_t offset = std::inner_product(start.begin(), start.end(),
                                        strides.begin(), int64_t{0});
    return constant(copyStrided(elements, size, strides, offset));
  }
  Value first = shapeConstant(start);
  return create<tosa::SliceOp>(size, getElementType(x), x, first,
                               shapeConstant(size));
}

Value TosaBuilder::sliceAxis(Value x, int64_t axis, int64_t start,
                             int64_t count, int64_t stride) {
  Shape first(getRank(x), 0);
  Shape size(getShape(x));
  first[axis] = start;
  size[axis] = count;
  if (stride == 1 || count == 1)
    return slice(x, first, size);
  if (stride < 0)
    return reverse(
        sliceAxis(x, axis, start + (count - 1) * stride, count, -stride), axis);

  // Cuts `count` groups of `stride` elements, and keeps one of each group. The
  // groups start early where that saves padding the last one.
  int64_t extent = getShape(x)[axis];
  int64_t length = count * stride;
  int64_t excess = extent == kDynamic
                       ? stride - 1
                       : std::max<int64_t>(0, start + length - extent);
  int64_t early = std::min(excess, start);
  x = sliceAxis(x, axis, start - early, length - (excess - early));
  x = padAxis(x, axis, 0, excess - early, 0);
  return pickFromGroups(*this, x, axis, count, stride, early);
}

Value TosaBuilder::pad(Value x, ArrayRef<int64_t> padding, Operand value) {
  if (llvm::all_of(padding, [](int64_t amount) { return amount == 0; }))
    return x;
  Shape shape(getShape(x));
  for (auto [i, size] : llvm::enumerate(shape))
    size = addSizes(size, padding[2 * i] + padding[2 * i + 1]);
  Type element = getElementType(x);
  Value fill =
      value.value ? reshape(value.value, 1) : scalar(element, value.number);
  require(getElementType(fill) == element,
          "its padding value has another element type than its input");
  if (fill.getDefiningOp<tosa::ConstOp>())
    return create<tosa::PadOp>(shape, element, x, shapeConstant(padding), fill);
  // TOSA pads with constants only, so a padded mask chooses the value.
  Value isInside = pad(fillLike(cast(x, i1), 1), padding, 0);
  return select(isInside, pad(x, padding, 0), fill);
}

Value TosaBuilder::padAxis(Value x, int64_t axis, int64_t before, int64_t after,
                           Operand value) {
  Shape padding(2 * getRank(x), 0);
  padding[2 * axis] = before;
  padding[2 * axis + 1] = after;
  return pad(x, padding, value);
}

Value TosaBuilder::dilateAxis(Value x, int64_t axis, int64_t factor,
                              Operand value) {
  Extents shape = getExtents(*this, x);
  if (factor == 1 || shape[axis].get() == 1 ||
      !require(shape[axis].isKnown(), "it dilates a dynamic dimension"))
    return x;
  x = reshapeTo(*this, x,
                {multiplyAll(ArrayRef(shape).take_front(axis + 1)), 1,
                 multiplyAll(ArrayRef(shape).drop_front(axis + 1))});
  shape[axis] = shape[axis] * factor;
  x = reshapeTo(*this, padAxis(x, 1, 0, factor - 1, value), shape);
  return sliceAlong(*this, x, axis, 0, shape[axis] - (factor - 1));
}

Value TosaBuilder::concat(ArrayRef<Value> values, int64_t axis) {
  if (values.size() == 1)
    return values.front();
  if (values.size() > kMaxListLength) {
    SmallVector<Value> groups;
    for (size_t i = 0; i < values.size(); i += kMaxListLength)
      groups.push_back(
          concat(values.drop_front(i).take_front(kMaxListLength), axis));
    return concat(groups, axis);
  }
  Type element = getElementType(values.front());
  Shape shape(getShape(values.front()));
  for (Value value : values.drop_front()) {
    require(getElementType(value) == element,
            "its operands have different element types");
    for (auto [i, size] : llvm::enumerate(getShape(value)))
      shape[i] = static_cast<int64_t>(i) == axis ? addSizes(shape[i], size)
                                                 : std::max(shape[i], size);
  }
  return create<tosa::ConcatOp>(shape, element, values, axis);
}

Value TosaBuilder::tile(Value x, ArrayRef<int64_t> multiples) {
  if (llvm::all_of(multiples, [](int64_t count) { return count == 1; }))
    return x;
  Shape shape(getShape(x));
  for (auto [size, count] : llvm::zip_equal(shape, multiples))
    size = getProduct({size, count});
  require(ShapedType::isStaticShape(multiples),
          "TOSA cannot repeat a tensor a dynamic number of times");
  if (ElementsAttr elements = getTosaConstant(x);
      elements && elements.isSplat() && ShapedType::isStaticShape(shape))
    return constant(llvm::cast<DenseElementsAttr>(elements).resizeSplat(
        getTensorType(x).clone(shape)));
  return create<tosa::TileOp>(shape, getElementType(x), x,
                              shapeConstant(multiples));
}

Value TosaBuilder::broadcastTo(Value x, ArrayRef<int64_t> shape) {
  x = expandToRank(x, shape.size());
  Shape multiples, open;
  for (auto [from, to] : llvm::zip_equal(getShape(x), shape)) {
    multiples.push_back(from == 1 ? to : 1);
    open.push_back(from == kDynamic && to != kDynamic ? to : 1);
  }
  // A dynamic size may be 1 or the result's. Only an elementwise op takes both.
  if (getProduct(open) != 1)
    x = select(splat(i1, open, 1), x, 0);
  return tile(x, multiples);
}

Value TosaBuilder::reverse(Value x, int64_t axis) {
  ArrayRef<int64_t> shape = getShape(x);
  if (shape[axis] == 1)
    return x;
  if (ElementsAttr elements = getTosaConstant(x)) {
    SmallVector<int64_t> strides = computeStrides(shape);
    int64_t last = (shape[axis] - 1) * strides[axis];
    strides[axis] = -strides[axis];
    return constant(copyStrided(elements, shape, strides, last));
  }
  return create<tosa::ReverseOp>(shape, getElementType(x), x, axis);
}

Value TosaBuilder::gather(Value values, Value indices) {
  Type element = getElementType(values);
  if (element == i1)
    return cast(gather(cast(values, i8), indices), i1);
  // TOSA takes i64 values with i64 indices only.
  if (element == i64)
    indices = cast(indices, i64);
  return create<tosa::GatherOp>(
      {std::max(getShape(values)[0], getShape(indices)[0]),
       getShape(indices)[1], getShape(values)[2]},
      element, values, indices);
}

Value TosaBuilder::take(Value x, int64_t axis, Value indices) {
  Extents input = getExtents(*this, x), picks = getExtents(*this, indices);
  ArrayRef<Extent> before = ArrayRef(input).take_front(axis);
  ArrayRef<Extent> after = ArrayRef(input).drop_front(axis + 1);
  Extent outer = multiplyAll(before), count = multiplyAll(picks);
  Value row = reshapeTo(*this, indices, {1, count});
  Value picked;
  if (outer.isKnown()) {
    x = reshapeTo(*this, x, {outer, input[axis], multiplyAll(after)});
    picked = gather(x, tileBy(*this, row, {outer, 1}));
  } else {
    // The indices cannot be repeated an unknown number of times.
    picked = take(moveAxis(x, axis, 0), 0, reshapeTo(*this, row, count));
    picked = moveAxis(picked, 0, axis);
  }
  Extents shape(before);
  shape.append(picks);
  llvm::append_range(shape, after);
  return reshapeTo(*this, picked, shape);
}

Value TosaBuilder::scatter(Value values, Value indices, Value updates) {
  Type element = getElementType(values);
  if (element == i1) {
    Value bytes = cast(values, i8);
    return cast(scatter(bytes, indices, cast(updates, i8)), i1);
  }
  if (element == i64)
    indices = cast(indices, i64);
  return create<tosa::ScatterOp>(getShape(values), element, values, indices,
                                 updates);
}

/// TOSA has no integer product, so this multiplies halves until one is left.
static Value multiplyAlong(TosaBuilder &b, Value x, int64_t axis) {
  b.require(getShape(x)[axis] != kDynamic,
            "TOSA has no integer product along a dynamic dimension");
  for (int64_t size = getShape(x)[axis]; size > 1; size = (size + 1) / 2) {
    int64_t half = (size + 1) / 2;
    x = b.padAxis(x, axis, 0, size % 2, 1);
    Value first = b.sliceAxis(x, axis, 0, half);
    x = b.mul(first, b.sliceAxis(x, axis, half, half));
  }
  return x;
}

Value TosaBuilder::reduceAxis(Reduction kind, Value x, int64_t axis) {
  Shape shape(getShape(x));
  shape[axis] = 1;
  Type element = getElementType(x);
  switch (kind) {
  case Reduction::All:
    return create<tosa::ReduceAllOp>(shape, element, x, axis);
  case Reduction::Any:
    return create<tosa::ReduceAnyOp>(shape, element, x, axis);
  case Reduction::Max:
    return create<tosa::ReduceMaxOp>(shape, element, x, axis);
  case Reduction::Min:
    return create<tosa::ReduceMinOp>(shape, element, x, axis);
  case Reduction::Product:
    return isFloat(x) ? create<tosa::ReduceProductOp>(shape, element, x, axis)
                      : multiplyAlong(*this, x, axis);
  case Reduction::Sum:
    return create<tosa::ReduceSumOp>(shape, element, x, axis);
  }
  llvm_unreachable("unknown reduction");
}

Value TosaBuilder::reduce(Reduction kind, Value x, ArrayRef<int64_t> axes) {
  if (getElementType(x) == i1) {
    bool isAny = kind == Reduction::Any || kind == Reduction::Max ||
                 kind == Reduction::Sum;
    kind = isAny ? Reduction::Any : Reduction::All;
  } else if (kind == Reduction::All || kind == Reduction::Any) {
    recordRefusal("its input is not bool");
  } else if (!isFloat(x) && getElementType(x) != i64 &&
             (kind == Reduction::Sum || kind == Reduction::Product)) {
    x = cast(x, i32);
  }
  for (int64_t axis : axes)
    if (getShape(x)[axis] != 1)
      x = reduceAxis(kind, x, axis);
  return x;
}

Value TosaBuilder::argMax(Value x, int64_t axis) {
  require(getElementType(x) != i48, "TOSA has i48 only for biases and sums");
  if (getElementType(x) == i32 || getElementType(x) == i64)
    x = equal(x, reduce(Reduction::Max, x, axis));
  if (getElementType(x) == i1)
    x = cast(x, i8);
  Shape shape(getShape(x));
  shape.erase(shape.begin() + axis);
  return create<tosa::ArgMaxOp>(shape, i32, x, axis);
}

} // namespace mlir::tosa_opt
