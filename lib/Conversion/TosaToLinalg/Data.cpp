//===- Data.cpp - Constants, and ops that rearrange data ------------------===//

#include "Conversion/TosaToLinalg/Lowerings.h"
#include "Conversion/TosaToLinalg/StorageTypes.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::tosa_opt {

/// In a shape operand, an extent that follows from the input's.
static constexpr int64_t kInferred = -1;

static Value lowerConst(LinalgBuilder &b, tosa::ConstOp op,
                        tosa::ConstOp::Adaptor /*adaptor*/) {
  ElementsAttr values = convertToStorage(op.getValues());
  if (!values)
    return b.refuse(op, "its data does not match its type");
  return b.constant(cast<TypedAttr>(values));
}

static Value lowerIdentity(LinalgBuilder & /*b*/, tosa::IdentityOp /*op*/,
                           tosa::IdentityOp::Adaptor adaptor) {
  return adaptor.getInput1();
}

static Value lowerTranspose(LinalgBuilder &b, tosa::TransposeOp op,
                            tosa::TransposeOp::Adaptor adaptor) {
  return b.transpose(adaptor.getInput1(),
                     llvm::to_vector_of<int64_t>(op.getPerms()));
}

static Value lowerReverse(LinalgBuilder &b, tosa::ReverseOp op,
                          tosa::ReverseOp::Adaptor adaptor) {
  return b.reverse(adaptor.getInput1(), int64_t{op.getAxis()});
}

/// The grouping that makes one dimension of `rank`, or keeps a scalar's none.
static SmallVector<ReassociationIndices> groupAll(int64_t rank) {
  if (rank == 0)
    return {};
  return {llvm::to_vector(llvm::seq(rank))};
}

/// Reshapes in one step if dimensions only merge or only split, and otherwise
/// by way of a vector.
static Value reshape(LinalgBuilder &b, Value input,
                     ArrayRef<OpFoldResult> sizes) {
  RankedTensorType from = typeOf(input);
  RankedTensorType to = from.clone(decomposeMixedValues(sizes).first);
  if (to.getRank() == 0 || from.getRank() == 0) {
    SmallVector<int64_t> ones(std::max(from.getRank(), to.getRank()), 1);
    if (from.getRank() != 0)
      return b.collapse(b.castTo(input, from.clone(ones)), {});
    return ones.empty() ? input : b.expand(input, {}, sizes);
  }
  if (from.hasStaticShape()) {
    if (from == to)
      return input;
    if (auto groups = getReassociationIndicesForReshape(from, to))
      return to.getRank() < from.getRank() ? b.collapse(input, *groups)
                                           : b.expand(input, *groups, sizes);
  }
  if (from.getRank() > 1)
    input = b.collapse(input, groupAll(from.getRank()));
  return to.getRank() > 1 ? b.expand(input, groupAll(to.getRank()), sizes)
                          : input;
}

static Value lowerReshape(LinalgBuilder &b, tosa::ReshapeOp op,
                          tosa::ReshapeOp::Adaptor adaptor) {
  Value input = adaptor.getInput1();
  Sizes sizes = b.sizesIn(adaptor.getShape());
  auto [shape, computed] = decomposeMixedValues(sizes);
  int64_t known = 1, inferred = llvm::count(shape, kInferred);
  for (auto [extent, size] : llvm::zip_equal(shape, sizes))
    if (extent != kInferred && isa<Attribute>(size) &&
        (extent <= 0 || llvm::MulOverflow(known, extent, known)))
      return b.refuse(op, "the new shape has an extent of " + Twine(extent));
  if (inferred > 1)
    return b.refuse(op, "more than one extent of the new shape is -1");
  if (RankedTensorType type = typeOf(input);
      type.hasStaticShape() &&
      (inferred || !computed.empty() ? type.getNumElements() % known != 0
                                     : type.getNumElements() != known))
    return b.refuse(op, "the new shape cannot hold the input's " +
                            Twine(type.getNumElements()) + " elements");
  if (int64_t left = known; !inferred && computed.empty())
    for (int64_t extent : typeOf(input).getShape()) {
      if (extent > 0 && left % extent != 0)
        return b.refuse(op, "the new shape cannot hold the input's elements");
      left /= std::max<int64_t>(extent, 1);
    }

  if (inferred) {
    Sizes factors = b.sizes(input);
    AffineExpr count = b.getAffineConstantExpr(1);
    for (size_t i = 0; i < factors.size(); ++i)
      count = count * b.getAffineSymbolExpr(i);
    OpFoldResult &size = sizes[llvm::find(shape, kInferred) - shape.begin()];
    size = b.evaluate(count.floorDiv(known), factors);
    for (Value other : computed)
      size = b.make<arith::DivUIOp>(b.index(size),
                                    b.make<arith::MaxUIOp>(other, b.index(1)));
  }
  return reshape(b, input, sizes);
}

static Value lowerSlice(LinalgBuilder &b, tosa::SliceOp op,
                        tosa::SliceOp::Adaptor adaptor) {
  Value input = adaptor.getInput1();
  ArrayRef<int64_t> shape = typeOf(input).getShape();
  Sizes start = b.sizesIn(adaptor.getStart()),
        sizes = b.sizesIn(adaptor.getSize());
  for (auto [i, extent] : llvm::enumerate(shape)) {
    int64_t first = getConstantIntValue(start[i]).value_or(0);
    int64_t least = getConstantIntValue(sizes[i]).value_or(kInferred);
    least = least == kInferred ? 1 : least;
    if (first < 0 || least <= 0 ||
        (ShapedType::isStatic(extent) && least > extent - first))
      return b.refuse(op,
                      "the slice leaves the input in dimension " + Twine(i));
  }
  for (auto [i, size] : llvm::enumerate(sizes))
    if (isConstantIntValue(size, kInferred))
      size = b.evaluate(b.getAffineSymbolExpr(0) - b.getAffineSymbolExpr(1),
                        {b.size(input, int64_t(i)), start[i]});
  if (std::optional<SmallVector<int64_t>> known = getConstantIntValues(start))
    return b.slice(input, *known, sizes);
  return tensor::ExtractSliceOp::create(b, input, start, sizes,
                                        Sizes(sizes.size(), b.getIndexAttr(1)));
}

static Value lowerPad(LinalgBuilder &b, tosa::PadOp op,
                      tosa::PadOp::Adaptor adaptor) {
  Value input = adaptor.getInput1();
  SmallVector<int64_t> amounts = getShapeValues(op.getPadding());
  return b.pad(
      input, 0, amounts,
      b.convert(b.scalar(adaptor.getPadConst()), getElementTypeOrSelf(input)));
}

/// The tensor of `sizes` that `part` is a slice of, from `offsets` on, or null.
static Value findWhole(Value part, ArrayRef<OpFoldResult> offsets,
                       ArrayRef<OpFoldResult> sizes) {
  auto slice = part.getDefiningOp<tensor::ExtractSliceOp>();
  bool isInPlace =
      slice && slice.getSourceType().hasStaticShape() &&
      slice.hasUnitStride() &&
      slice.getSourceType().getShape() ==
          ArrayRef(decomposeMixedValues(sizes).first) &&
      isEqualConstantIntOrValueArray(slice.getMixedOffsets(), offsets);
  return isInPlace ? slice.getSource() : Value();
}

/// Parts that go back to where they were cut from are left there, so that a
/// write of a few rows can be done in place.
static Value lowerConcat(LinalgBuilder &b, tosa::ConcatOp op,
                         tosa::ConcatOp::Adaptor adaptor) {
  ValueRange inputs = adaptor.getInput1();
  int64_t rank = typeOf(inputs.front()).getRank(), axis = op.getAxis();
  if (inputs.size() == 1)
    return inputs.front();

  Sizes sizes = b.sizes(inputs.front());
  Sizes starts{b.getIndexAttr(0)};
  for (Value input : inputs) {
    starts.push_back(
        b.evaluate(b.getAffineSymbolExpr(0) + b.getAffineSymbolExpr(1),
                   {starts.back(), b.size(input, axis)}));
    for (auto [size, extent] : llvm::zip_equal(sizes, typeOf(input).getShape()))
      if (ShapedType::isStatic(extent))
        size = b.getIndexAttr(extent);
  }
  sizes[axis] = starts.back();
  Sizes offsets(rank, b.getIndexAttr(0)), strides(rank, b.getIndexAttr(1));
  Value whole;
  for (auto [input, start] : llvm::zip_first(inputs, starts)) {
    offsets[axis] = start;
    whole = whole ? whole : findWhole(input, offsets, sizes);
  }
  Value result =
      whole ? whole : b.empty(sizes, getElementTypeOrSelf(inputs.front()));
  for (auto [input, start] : llvm::zip_first(inputs, starts)) {
    offsets[axis] = start;
    if (!whole || findWhole(input, offsets, sizes) != whole)
      result = tensor::InsertSliceOp::create(b, input, result, offsets,
                                             b.sizes(input), strides);
  }
  return result;
}

/// Broadcasts along a new dimension before each one that is repeated, and
/// merges the two.
static Value lowerTile(LinalgBuilder &b, tosa::TileOp op,
                       tosa::TileOp::Adaptor adaptor) {
  Value input = adaptor.getInput1();
  ArrayRef<int64_t> shape = typeOf(input).getShape();
  Sizes multiples = b.sizesIn(adaptor.getMultiples());
  if (llvm::any_of(multiples, [](OpFoldResult count) {
        return getConstantIntValue(count).value_or(1) < kInferred;
      }))
    return b.refuse(op, "a multiple is negative");
  auto declared = cast<ShapedType>(op.getType());
  Sizes sizes;
  SmallVector<AffineExpr> source;
  SmallVector<ReassociationIndices> groups;
  for (auto [i, extent] : llvm::enumerate(b.sizes(input))) {
    ReassociationIndices &group = groups.emplace_back();
    if (!isOneInteger(multiples[i])) {
      group.push_back(int64_t(sizes.size()));
      sizes.push_back(multiples[i]);
    }
    // TOSA gives -1 no meaning. Unless the types tell, it is what MLIR's own
    // lowering makes of it: the input's extent.
    if (isConstantIntValue(multiples[i], kInferred))
      sizes.back() = declared.hasRank() && !declared.isDynamicDim(i) &&
                             ShapedType::isStatic(shape[i])
                         ? b.getIndexAttr(declared.getDimSize(i) / shape[i])
                         : extent;
    group.push_back(int64_t(sizes.size()));
    source.push_back(b.getAffineDimExpr(sizes.size()));
    sizes.push_back(extent);
  }
  if (sizes.size() == shape.size())
    return input;
  Value repeated =
      b.generate(sizes, getElementTypeOrSelf(input), input,
                 AffineMap::get(sizes.size(), 0, source, b.getContext()),
                 [](ValueRange x) { return x[0]; });
  return b.collapse(repeated, groups);
}

void populateDataLowerings(Lowerings &lowerings) {
  lowerings.add(lowerConcat);
  lowerings.add(lowerConst);
  lowerings.add(lowerIdentity);
  lowerings.add(lowerPad);
  lowerings.add(lowerReshape);
  lowerings.add(lowerReverse);
  lowerings.add(lowerSlice);
  lowerings.add(lowerTile);
  lowerings.add(lowerTranspose);
}

} // namespace mlir::tosa_opt
