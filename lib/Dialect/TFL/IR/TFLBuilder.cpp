//===- TFLBuilder.cpp - Replace an op by tfl ops --------------------------===//

#include "Dialect/TFL/IR/TFLBuilder.h"

#include "Support/Constants.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::tosa_opt::tfl {

LogicalResult inferResultTypes(Operation *op, std::string &error) {
  ShapeQuery query(op);
  if (failed(query.run())) {
    error = query.getError();
    return failure();
  }
  for (OpResult result : op->getResults())
    if (const std::optional<Dims> &shape =
            query.getResult(result.getResultNumber()))
      result.setType(
          RankedTensorType::get(*shape, getElementTypeOrSelf(result)));
  return success();
}

TFLBuilder::TFLBuilder(RewriterBase &rewriter, Operation *op, Location loc)
    : rewriter(rewriter), op(op), loc(loc), previous(op->getPrevNode()),
      next(op->getNextNode()), block(op->getBlock()) {
  rewriter.setInsertionPoint(op);
}

TFLBuilder::~TFLBuilder() {
  Operation *made = next             ? next->getPrevNode()
                    : block->empty() ? nullptr
                                     : &block->back();
  while (made != previous) {
    Operation *before = made->getPrevNode();
    if (made != op && made->use_empty())
      rewriter.eraseOp(made);
    made = before;
  }
}

bool TFLBuilder::isNew(Value value) const {
  for (Operation *made = op->getPrevNode(); made != previous;
       made = made->getPrevNode())
    if (made == value.getDefiningOp())
      return true;
  return false;
}

Results TFLBuilder::fail(const Twine &reason) {
  if (!hasFailed())
    error = reason.str();
  return {};
}

bool TFLBuilder::require(bool condition, const Twine &reason) {
  if (!condition)
    fail(reason);
  return condition;
}

bool TFLBuilder::requireSameElements(ValueRange values) {
  Type first = getElementTypeOrSelf(values.front());
  for (Value value : values)
    if (Type other = getElementTypeOrSelf(value); other != first)
      fail(llvm::formatv("mixes operands of {0} and {1}", first, other));
  return !hasFailed();
}

int64_t TFLBuilder::narrow(const APInt &value, StringRef name) {
  return require(value.isSignedIntN(32),
                 "has an attribute '" + name + "' that is out of range")
             ? value.getSExtValue()
             : 1;
}

LogicalResult TFLBuilder::replace(ValueRange results) {
  if (hasFailed())
    return failure();
  for (auto [result, type] : llvm::zip_equal(results, op->getResultTypes()))
    if (getElementTypeOrSelf(result) != getElementTypeOrSelf(type) ||
        failed(verifyCompatibleShape(result.getType(), type))) {
      error =
          llvm::formatv("has the result type {0}, but its operands give {1}",
                        type, result.getType());
      return failure();
    }
  // The users keep the types that they have.
  SmallVector<Value> replacements(results);
  for (auto [value, type] :
       llvm::zip_equal(replacements, op->getResultTypes())) {
    if (value.getType() == type)
      continue;
    if (!isNew(value))
      value = make<CastOp>(value);
    value.setType(type);
  }
  rewriter.replaceOp(op, replacements);
  return success();
}

Attribute TFLBuilder::convert(const Option &option) {
  if (const auto *value = std::get_if<int64_t>(&option.value))
    return rewriter.getI32IntegerAttr(
        narrow(APInt(64, *value, /*isSigned=*/true), option.name));
  if (const auto *value = std::get_if<bool>(&option.value))
    return rewriter.getBoolAttr(*value);
  if (const auto *value = std::get_if<float>(&option.value))
    return rewriter.getF32FloatAttr(*value);
  if (const auto *value = std::get_if<StringRef>(&option.value))
    return rewriter.getStringAttr(*value);
  return *std::get_if<Attribute>(&option.value);
}

Results TFLBuilder::make(StringRef name, ValueRange operands,
                         ArrayRef<Option> options, TypeRange elements) {
  OperationState state(loc, name);
  state.addOperands(operands);
  for (Type element : elements)
    state.addTypes(UnrankedTensorType::get(element));
  for (const Option &option : options)
    state.addAttribute(option.name, convert(option));
  Operation *made = rewriter.create(state);
  if (hasFailed() || failed(inferResultTypes(made, error)))
    return ValueRange(made->getResults());
  return fold(made);
}

Value TFLBuilder::constant(ElementsAttr elements, Type element) {
  ShapedType type = elements.getShapedType();
  return createConstant(rewriter, loc, element ? type.clone(element) : type,
                        elements);
}

Value TFLBuilder::splat(double value, Type element, ArrayRef<int64_t> shape) {
  Type declared = element;
  if (auto quantized = dyn_cast<quant::QuantizedType>(element))
    element = quantized.getStorageType();
  if (!require(element.isIntOrFloat(),
               llvm::formatv("cannot compute in {0}", element)) ||
      !require(isWithinLimits(shape) && ShapedType::isStaticShape(shape),
               "needs a constant of shape " + formatDims(shape)) ||
      !require(isa<FloatType>(element) || (value >= -0x1p63 && value < 0x1p63),
               llvm::formatv("needs a number that {0} cannot hold", element)))
    return index(0);
  Attribute attr;
  if (isa<FloatType>(element))
    attr = rewriter.getFloatAttr(element, value);
  else
    attr = rewriter.getIntegerAttr(
        element,
        APInt(element.getIntOrFloatBitWidth(), static_cast<int64_t>(value),
              /*isSigned=*/true, /*implicitTrunc=*/true));
  return constant(
      DenseElementsAttr::get(RankedTensorType::get(shape, element), attr),
      declared);
}

Value TFLBuilder::scalar(double value, Value like) {
  return splat(value, getElementTypeOrSelf(like));
}

Value TFLBuilder::ints(ArrayRef<int64_t> values) {
  return ints(values, static_cast<int64_t>(values.size()));
}

Value TFLBuilder::ints(ArrayRef<int64_t> values, ArrayRef<int64_t> shape) {
  require(llvm::all_of(values, llvm::isInt<32>),
          "has a size that does not fit in 32 bits");
  return constant(makeIntConstant(RankedTensorType::get(shape, getI32()),
                                  [&](int64_t i) { return values[i]; }));
}

Value TFLBuilder::none() {
  return NoValueOp::create(rewriter, loc, rewriter.getNoneType(),
                           rewriter.getUnitAttr());
}

Value TFLBuilder::select(Value condition, Value a, Value b) {
  return make<SelectV2Op>({condition, a, b}, {}, getElementTypeOrSelf(a));
}

Value TFLBuilder::cast(Value value, Type element) {
  return getElementTypeOrSelf(value) == element
             ? value
             : make<CastOp>(value, {}, element);
}

Value TFLBuilder::narrowIndices(Value indices) {
  if (getElementTypeOrSelf(indices).isSignlessInteger(64)) {
    indices = make<MaximumOp>({indices, scalar(-INT32_MAX, indices)});
    indices = make<MinimumOp>({indices, scalar(INT32_MAX, indices)});
  }
  return cast(indices, IntegerType::get(indices.getContext(), 32));
}

Value TFLBuilder::reshape(Value value, ArrayRef<int64_t> shape) {
  Dims sizes(shape);
  int64_t unknown = llvm::count(shape, kUnknown);
  if (unknown <= 1 && getRankedShape(value.getType()) == sizes)
    return value;
  require(unknown <= 1,
          "has more than one size that is not known, in " + formatDims(shape));
  llvm::replace(sizes, kUnknown, int64_t{-1});
  return make<ReshapeOp>({value, ints(sizes)});
}

Value TFLBuilder::transpose(Value value, ArrayRef<int64_t> permutation) {
  std::optional<Dims> shape = getRankedShape(value.getType());
  if (llvm::equal(permutation, llvm::seq<int64_t>(shape ? shape->size()
                                                        : permutation.size())))
    return value;
  return make<TransposeOp>({value, ints(permutation)});
}

Value TFLBuilder::slice(Value value, ArrayRef<int64_t> begin,
                        ArrayRef<int64_t> size) {
  if (ArrayRef(getDims(value)) == size &&
      llvm::all_of(begin, [](int64_t start) { return start == 0; }))
    return value;
  Dims sizes(size);
  llvm::replace(sizes, kUnknown, int64_t{-1});
  return make<SliceOp>({value, ints(begin), ints(sizes)});
}

Value TFLBuilder::expandDims(Value value, int64_t axis) {
  return make<ExpandDimsOp>({value, index(axis)});
}

Value TFLBuilder::concat(ValueRange values, int64_t axis) {
  requireSameElements(values);
  return make<ConcatenationOp>(values, {{"axis", axis}});
}

Value TFLBuilder::gather(Value params, Value indices, int64_t axis) {
  return make<GatherOp>({params, indices}, {{"axis", axis}});
}

Value TFLBuilder::shapeOf(Value value) {
  return make<ShapeOp>(value, {}, getI32());
}

} // namespace mlir::tosa_opt::tfl
