//===- LinalgBuilder.cpp - Linalg and tensor ops, briefly -----------------===//

#include "Conversion/TosaToLinalg/LinalgBuilder.h"

#include "Support/Constants.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Support/DebugStringHelper.h"

#include <cstring>

namespace mlir::tosa_opt {

/// The most elements that padding a constant may produce at compile time.
static constexpr int64_t kMaxPaddedElements = 1 << 24;

ElementsAttr getReadableConstant(Value value) {
  ElementsAttr attr;
  return matchPattern(value, m_Constant(&attr)) && isReadable(attr)
             ? attr
             : ElementsAttr();
}

bool isKnownShape(Value shape) {
  auto sizes = shape.getDefiningOp<UnrealizedConversionCastOp>();
  if (!sizes)
    return shape.getDefiningOp<tosa::ConstShapeOp>() != nullptr;
  return llvm::all_of(sizes.getOperandTypes(), llvm::IsaPred<IndexType>) &&
         int64_t{sizes.getNumOperands()} ==
             cast<tosa::shapeType>(shape.getType()).getRank();
}

Value LinalgBuilder::refuse(Operation *op, const Twine &reason) {
  state.refused.insert(op);
  if (state.reportsRefusals)
    mlir::emitError(op->getLoc())
        << "cannot lower '" << op->getName() << "' to Linalg: " << reason;
  return {};
}

//===----------------------------------------------------------------------===//
// Scalars
//===----------------------------------------------------------------------===//

Value LinalgBuilder::constant(TypedAttr value) {
  return arith::ConstantOp::create(*this, value);
}

Value LinalgBuilder::number(Type type, int64_t value) {
  if (isa<FloatType>(type))
    return constant(getFloatAttr(type, static_cast<double>(value)));
  return constant(getIntegerAttr(type, value));
}

Value LinalgBuilder::real(Type type, double value) {
  return constant(getFloatAttr(type, value));
}

Value LinalgBuilder::index(OpFoldResult value) {
  return getValueOrCreateConstantIndexOp(*this, getLoc(), value);
}

Value LinalgBuilder::index(int64_t value) {
  return constant(getIndexAttr(value));
}

Value LinalgBuilder::convert(Value value, Type type, bool isUnsigned) {
  if (value.getType() == type)
    return value;
  if (value.getType().isIndex() && isa<FloatType>(type))
    value = convert(value, getI64Type());
  if (type.isIndex() && isUnsigned)
    return make<arith::IndexCastUIOp>(type, value);
  if (value.getType().isIndex() || type.isIndex())
    return make<arith::IndexCastOp>(type, value);
  // No op converts between two float types of one width; f32 holds them all.
  if (isa<FloatType>(value.getType()) && isa<FloatType>(type) &&
      value.getType().getIntOrFloatBitWidth() == type.getIntOrFloatBitWidth())
    value = convert(value, getF32Type());
  if (APInt bits;
      type.isInteger() && matchPattern(value, m_ConstantInt(&bits))) {
    unsigned width = type.getIntOrFloatBitWidth();
    return constant(getIntegerAttr(type, isUnsigned ? bits.zextOrTrunc(width)
                                                    : bits.sextOrTrunc(width)));
  }
  return convertScalarToDtype(*this, getLoc(), value, type, isUnsigned);
}

Value LinalgBuilder::add(Value lhs, Value rhs) {
  return holdsFloats(lhs) ? make<arith::AddFOp>(lhs, rhs)
                          : make<arith::AddIOp>(lhs, rhs);
}

Value LinalgBuilder::subtract(Value lhs, Value rhs) {
  return holdsFloats(lhs) ? make<arith::SubFOp>(lhs, rhs)
                          : make<arith::SubIOp>(lhs, rhs);
}

Value LinalgBuilder::multiply(Value lhs, Value rhs) {
  return holdsFloats(lhs) ? make<arith::MulFOp>(lhs, rhs)
                          : make<arith::MulIOp>(lhs, rhs);
}

Value LinalgBuilder::clamp(Value value, Value low, Value high) {
  return make<arith::MinSIOp>(make<arith::MaxSIOp>(value, low), high);
}

Value LinalgBuilder::saturate(Value value, unsigned width, bool isUnsigned) {
  Type type = value.getType();
  if (width >= type.getIntOrFloatBitWidth())
    return value;
  Value low = number(type, isUnsigned ? 0 : llvm::minIntN(width));
  Value high = number(type, llvm::maxIntN(isUnsigned ? width + 1 : width));
  return clamp(value, low, high);
}

Value LinalgBuilder::compare(arith::CmpIPredicate predicate, Value lhs,
                             Value rhs) {
  return make<arith::CmpIOp>(predicate, lhs, rhs);
}

Value LinalgBuilder::compare(arith::CmpFPredicate predicate, Value lhs,
                             Value rhs) {
  return make<arith::CmpFOp>(predicate, lhs, rhs);
}

Value LinalgBuilder::select(Value condition, Value onTrue, Value onFalse) {
  return make<arith::SelectOp>(condition, onTrue, onFalse);
}

Value LinalgBuilder::extract(Value tensor, ValueRange indices) {
  return tensor::ExtractOp::create(*this, tensor, indices);
}

Value LinalgBuilder::scalar(Value tensor) {
  if (DenseElementsAttr attr; matchPattern(tensor, m_Constant(&attr)))
    return constant(cast<TypedAttr>(*attr.value_begin<Attribute>()));
  return extract(tensor,
                 SmallVector<Value>(typeOf(tensor).getRank(), index(0)));
}

Value LinalgBuilder::confine(Value position, OpFoldResult extent) {
  return make<arith::MinUIOp>(position, subtract(index(extent), index(1)));
}

Value LinalgBuilder::position(unsigned dimension) {
  return linalg::IndexOp::create(*this, dimension);
}

//===----------------------------------------------------------------------===//
// Sizes
//===----------------------------------------------------------------------===//

OpFoldResult LinalgBuilder::size(Value tensor, int64_t dimension) {
  if (!typeOf(tensor).isDynamicDim(dimension))
    return getIndexAttr(typeOf(tensor).getDimSize(dimension));
  // Unfolded, so that a size is static exactly where the type says so.
  return tensor::DimOp::create(*this, tensor, dimension).getResult();
}

Sizes LinalgBuilder::sizes(Value tensor) {
  return llvm::map_to_vector(llvm::seq(typeOf(tensor).getRank()),
                             [&](int64_t i) { return size(tensor, i); });
}

Sizes LinalgBuilder::sizesIn(Value shape) {
  if (auto computed = shape.getDefiningOp<UnrealizedConversionCastOp>())
    return getAsOpFoldResult(computed.getOperands());
  return getAsIndexOpFoldResult(context, getShapeValues(shape));
}

OpFoldResult LinalgBuilder::evaluate(AffineExpr formula,
                                     ArrayRef<OpFoldResult> operands) {
  return affine::makeComposedFoldedAffineApply(
      *this, getLoc(), AffineMap::get(0, operands.size(), formula), operands);
}

//===----------------------------------------------------------------------===//
// Tensors
//===----------------------------------------------------------------------===//

Value LinalgBuilder::tensorConstant(ElementsAttr value) {
  return constant(cast<TypedAttr>(value));
}

Value LinalgBuilder::layOut(ElementsAttr data, StringRef kind,
                            ArrayRef<int64_t> numbers,
                            function_ref<ElementsAttr()> compute) {
  Attribute how =
      getArrayAttr({getStringAttr(kind), getDenseI64ArrayAttr(numbers)});
  ElementsAttr &result = state.layouts[{data, how}];
  if (!result)
    result = compute();
  return tensorConstant(result);
}

Value LinalgBuilder::empty(ArrayRef<OpFoldResult> sizes, Type elementType) {
  return tensor::EmptyOp::create(*this, sizes, elementType);
}

Value LinalgBuilder::fill(ArrayRef<OpFoldResult> sizes, Value element) {
  return linalg::FillOp::create(*this, element, empty(sizes, element.getType()))
      .getResult(0);
}

Value LinalgBuilder::castTo(Value tensor, Type type) {
  if (tensor.getType() == type)
    return tensor;
  return tensor::CastOp::create(*this, type, tensor);
}

Value LinalgBuilder::collapse(Value tensor,
                              ArrayRef<ReassociationIndices> groups) {
  if (ElementsAttr data = getReadableConstant(tensor))
    return tensorConstant(reinterpretConstant(
        data,
        tensor::CollapseShapeOp::inferCollapsedType(typeOf(tensor), groups)));
  return tensor::CollapseShapeOp::create(*this, tensor, groups);
}

Value LinalgBuilder::expand(Value tensor, ArrayRef<ReassociationIndices> groups,
                            ArrayRef<OpFoldResult> sizes) {
  RankedTensorType type =
      typeOf(tensor).clone(decomposeMixedValues(sizes).first);
  ElementsAttr data = getReadableConstant(tensor);
  if (data && type.hasStaticShape())
    return tensorConstant(reinterpretConstant(data, type));
  tensor =
      castTo(tensor, tensor::CollapseShapeOp::inferCollapsedType(type, groups));
  return tensor::ExpandShapeOp::create(*this, type, tensor, groups, sizes);
}

Value LinalgBuilder::slice(Value tensor, ArrayRef<int64_t> start,
                           ArrayRef<OpFoldResult> sizes) {
  ElementsAttr data = getReadableConstant(tensor);
  std::optional<SmallVector<int64_t>> shape = getConstantIntValues(sizes);
  if (!data || !shape || llvm::any_of(*shape, [](int64_t n) { return n <= 0; }))
    return tensor::ExtractSliceOp::create(
        *this, tensor, getAsIndexOpFoldResult(context, start), sizes,
        Sizes(start.size(), getIndexAttr(1)));
  SmallVector<int64_t> bounds(start);
  llvm::append_range(bounds, *shape);
  return layOut(data, "slice", bounds, [&] {
    SmallVector<int64_t> strides = computeStrides(typeOf(tensor).getShape());
    return copyStrided(data, *shape, strides, linearize(start, strides));
  });
}

Value LinalgBuilder::convertAll(Value tensor, Type elementType,
                                bool isUnsigned) {
  if (getElementTypeOrSelf(tensor) == elementType)
    return tensor;
  return elementwise(tensor, elementType, [&](ValueRange x) {
    return convert(x[0], elementType, isUnsigned);
  });
}

Value LinalgBuilder::transpose(Value tensor, ArrayRef<int64_t> permutation) {
  if (ElementsAttr data = getReadableConstant(tensor))
    return layOut(data, "transpose", permutation,
                  [&] { return transposeConstant(data, permutation); });
  Value init = empty(applyPermutation(sizes(tensor), permutation),
                     getElementTypeOrSelf(tensor));
  return linalg::TransposeOp::create(*this, tensor, init, permutation)
      ->getResult(0);
}

Value LinalgBuilder::reverse(Value tensor, ArrayRef<int64_t> axes) {
  if (ElementsAttr data = getReadableConstant(tensor)) {
    ArrayRef<int64_t> shape = typeOf(tensor).getShape();
    SmallVector<int64_t> strides = computeStrides(shape);
    int64_t offset = 0;
    for (int64_t axis : axes) {
      offset += (shape[axis] - 1) * strides[axis];
      strides[axis] = -strides[axis];
    }
    return layOut(data, "reverse", axes,
                  [&] { return copyStrided(data, shape, strides, offset); });
  }
  Sizes extents = sizes(tensor);
  return generate(extents, getElementTypeOrSelf(tensor), [&](ValueRange at) {
    SmallVector<Value> from(at);
    for (int64_t axis : axes)
      from[axis] = subtract(subtract(index(extents[axis]), index(1)), at[axis]);
    return extract(tensor, from);
  });
}

/// `data` surrounded by the one-element constant `element`.
static ElementsAttr padConstant(ElementsAttr data, ShapedType type,
                                ArrayRef<int64_t> low, Attribute element) {
  ConstantBytes source = *ConstantBytes::get(data);
  ConstantBytes filler = *ConstantBytes::get(
      DenseElementsAttr::get(type.clone(ArrayRef<int64_t>()), element));
  size_t width = filler.getBytes().size();
  int64_t row = source.getType().getShape().back();
  SmallVector<int64_t> from = computeStrides(source.getType().getShape());
  SmallVector<int64_t> to = computeStrides(type.getShape());
  return makeConstant(type, [&](MutableArrayRef<char> bytes) {
    for (size_t i = 0; i < bytes.size(); i += width)
      std::memcpy(&bytes[i], filler.getBytes().data(), width);
    for (int64_t i = 0; i < source.size(); i += row) {
      int64_t target = linearize(delinearize(i, from), to) + linearize(low, to);
      std::memcpy(&bytes[target * width], &source.getBytes()[i * width],
                  row * width);
    }
  });
}

static bool isAllZero(ArrayRef<int64_t> values) {
  return llvm::all_of(values, [](int64_t value) { return value == 0; });
}

Value LinalgBuilder::crop(Value tensor, ArrayRef<int64_t> low,
                          ArrayRef<int64_t> high) {
  if (isAllZero(low) && isAllZero(high))
    return tensor;
  Sizes extents = sizes(tensor);
  for (auto [extent, before, after] : llvm::zip_equal(extents, low, high))
    extent = evaluate(getAffineSymbolExpr(0) - before - after, extent);
  return slice(tensor, low, extents);
}

Value LinalgBuilder::pad(Value tensor, unsigned firstDimension,
                         ArrayRef<int64_t> amounts, Value element) {
  // The positive parts of the low or high amounts, or of their negations.
  auto part = [&](unsigned side, int64_t sign) {
    SmallVector<int64_t> result(typeOf(tensor).getRank());
    for (size_t i = side; i < amounts.size(); i += 2)
      result[firstDimension + i / 2] = std::max<int64_t>(sign * amounts[i], 0);
    return result;
  };
  SmallVector<int64_t> low = part(0, 1), high = part(1, 1);
  if (!isAllZero(low) || !isAllZero(high)) {
    RankedTensorType type =
        tensor::PadOp::inferResultType(typeOf(tensor), low, high);
    ElementsAttr data = getReadableConstant(tensor);
    double count = 1;
    for (int64_t extent : type.getShape())
      count *= static_cast<double>(extent);
    if (Attribute filler; data && count <= kMaxPaddedElements &&
                          matchPattern(element, m_Constant(&filler)))
      tensor = layOut(data, "pad " + debugString(filler),
                      llvm::to_vector(llvm::concat<int64_t>(low, high)),
                      [&] { return padConstant(data, type, low, filler); });
    else
      tensor = tensor::PadOp::create(
          *this, type, tensor, getAsIndexOpFoldResult(context, low),
          getAsIndexOpFoldResult(context, high), element);
  }
  return crop(tensor, part(0, -1), part(1, -1));
}

Value LinalgBuilder::generate(ArrayRef<OpFoldResult> sizes, Type elementType,
                              ValueRange inputs, ArrayRef<AffineMap> maps,
                              Body body) {
  Value init = empty(sizes, elementType);
  SmallVector<AffineMap> allMaps(maps);
  allMaps.push_back(getMultiDimIdentityMap(sizes.size()));
  SmallVector<utils::IteratorType> iterators(sizes.size(),
                                             utils::IteratorType::parallel);
  return linalg::GenericOp::create(
             *this, init.getType(), inputs, init, allMaps, iterators,
             [&](OpBuilder &, Location, ValueRange elements) {
               linalg::YieldOp::create(*this, body(elements.drop_back()));
             })
      .getResult(0);
}

Value LinalgBuilder::generate(ArrayRef<OpFoldResult> sizes, Type elementType,
                              Body body) {
  return generate(sizes, elementType, {}, {}, [&](ValueRange) {
    return body(llvm::map_to_vector(llvm::seq<unsigned>(sizes.size()),
                                    [&](unsigned i) { return position(i); }));
  });
}

Value LinalgBuilder::elementwise(ValueRange inputs, Type elementType,
                                 Body body) {
  int64_t rank = typeOf(inputs.front()).getRank();
  Sizes extents(rank, getIndexAttr(1));
  // For each dimension, how many inputs may be longer than 1 in it.
  SmallVector<unsigned> spanning(rank);
  for (Value input : inputs) {
    int64_t first = rank - typeOf(input).getRank();
    for (auto [i, own] : llvm::enumerate(sizes(input))) {
      OpFoldResult &extent = extents[first + i];
      if (isOneInteger(own))
        continue;
      if (spanning[first + i]++ == 0 || isa<Attribute>(own))
        extent = own;
      else if (isa<Value>(extent))
        extent = make<arith::MaxUIOp>(index(extent), index(own));
    }
  }

  // A splat becomes a scalar, and takes its place among the elements here.
  SmallVector<Value> elements, operands;
  SmallVector<AffineMap> maps;
  for (Value input : inputs) {
    SplatElementsAttr splat;
    elements.push_back(matchPattern(input, m_Constant(&splat)) ? scalar(input)
                                                               : Value());
    if (splat)
      continue;
    RankedTensorType type = typeOf(input);
    int64_t first = rank - type.getRank();
    // A dynamic dimension that meets another may turn out to be 1.
    if (llvm::any_of(llvm::seq(type.getRank()), [&](int64_t i) {
          return type.isDynamicDim(i) && spanning[first + i] > 1;
        }))
      input = broadcast(input, ArrayRef(extents).drop_front(first));
    SmallVector<AffineExpr> results;
    for (auto [i, extent] : llvm::enumerate(typeOf(input).getShape()))
      results.push_back(extent == 1 && spanning[first + i] != 0
                            ? getAffineConstantExpr(0)
                            : getAffineDimExpr(first + i));
    operands.push_back(input);
    maps.push_back(AffineMap::get(rank, 0, results, context));
  }
  return generate(extents, elementType, operands, maps, [&](ValueRange loaded) {
    auto next = loaded.begin();
    for (Value &element : elements)
      if (!element)
        element = *next++;
    return body(elements);
  });
}

Value LinalgBuilder::broadcast(Value tensor, ArrayRef<OpFoldResult> extents) {
  Sizes own = sizes(tensor);
  return generate(extents, getElementTypeOrSelf(tensor), [&](ValueRange at) {
    SmallVector<Value> from(at);
    for (auto [i, extent] : llvm::zip_equal(from, own))
      i = confine(i, extent);
    return extract(tensor, from);
  });
}

ValueRange
LinalgBuilder::accumulate(ValueRange inputs, ValueRange inits,
                          ArrayRef<AffineMap> maps,
                          function_ref<SmallVector<Value>(ValueRange)> body) {
  SmallVector<AffineMap> allMaps(maps);
  allMaps.append(inits.size() - 1, maps.back());
  SmallVector<utils::IteratorType> iterators;
  for (unsigned i : llvm::seq(maps.back().getNumDims()))
    iterators.push_back(maps.back().isFunctionOfDim(i)
                            ? utils::IteratorType::parallel
                            : utils::IteratorType::reduction);
  return linalg::GenericOp::create(
             *this, inits.getTypes(), inputs, inits, allMaps, iterators,
             [&](OpBuilder &, Location, ValueRange elements) {
               linalg::YieldOp::create(*this, body(elements));
             })
      .getResults();
}

void LinalgBuilder::require(ValueRange inputs, const Twine &message,
                            Body isValid) {
  if (!state.runtimeChecks)
    return;
  // One assertion outside the loops leaves them free of side effects.
  Value valid = elementwise(inputs, getI1Type(), isValid);
  int64_t rank = typeOf(valid).getRank();
  Value all = accumulate(
      valid, fill({}, constant(getBoolAttr(true))),
      {getMultiDimIdentityMap(rank), AffineMap::get(rank, 0, context)},
      [&](ValueRange x) -> SmallVector<Value> {
        return {make<arith::AndIOp>(x[0], x[1])};
      })[0];
  require(extract(all, {}), message);
}

void LinalgBuilder::require(Value condition, const Twine &message) {
  if (state.runtimeChecks && !matchPattern(condition, m_One()))
    cf::AssertOp::create(*this, condition, message.str());
}

} // namespace mlir::tosa_opt
