//===- RuleContext.cpp - What a rule works with ---------------------------===//

#include "Conversion/TFToTFL/Rules/RuleContext.h"

#include "Dialect/TFL/Transforms/Evaluate.h"
#include "Support/Constants.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::tosa_opt::tf {

static void setShape(Value value, const std::optional<Dims> &shape) {
  if (shape)
    value.setType(RankedTensorType::get(*shape, getElementTypeOrSelf(value)));
}

/// The constants that the results of `op` equal, or nothing.
static SmallVector<ElementsAttr> fold(Operation *op) {
  if (op->getNumOperands() == 0 || op->getNumResults() == 0 ||
      !getElementTypeOrSelf(op->getResult(0)).isIntOrFloat())
    return {};
  // Weights are large, and are moved as bytes.
  ElementsAttr input = tfl::getConstant(op->getOperand(0));
  auto type = cast<ShapedType>(op->getResult(0).getType());
  if (input && type.hasStaticShape() &&
      input.getElementType() == type.getElementType() &&
      input.size() == type.getNumElements()) {
    if (isa<tfl::ReshapeOp, tfl::SqueezeOp, tfl::ExpandDimsOp>(op))
      return {reinterpretConstant(input, type)};
    if (auto transpose = dyn_cast<tfl::TransposeOp>(op))
      if (auto order = tfl::ShapeQuery(op).getInts(transpose.getPerm());
          order && isPermutationVector(*order))
        return {transposeConstant(input, *order)};
  }
  // A result may be as large as the constants that it comes from. Where it is
  // larger than each of them, a chain of ops could double it again and again.
  constexpr int64_t kMaxFolded = 1 << 24;
  int64_t largest = 0, sum = 0;
  if (llvm::all_of(op->getOperands(), [](Value operand) {
        return isFoldable(tfl::getConstant(operand));
      }))
    for (Value operand : op->getOperands()) {
      int64_t size = tfl::getConstant(operand).size();
      largest = std::max(largest, size);
      sum += size;
    }
  int64_t limit = std::max(largest, std::min(sum, kMaxGeneratedElements)) +
                  tfl::kMaxTrackedValues;
  return tfl::evaluateConstants(op, std::min(limit, kMaxFolded));
}

FailureOr<Results> refineAndFold(Operation *op, std::string &error) {
  tfl::ShapeQuery query(op);
  if (failed(query.run())) {
    error = query.getError();
    return failure();
  }
  for (OpResult result : op->getResults())
    setShape(result, query.getResult(result.getResultNumber()));
  Results results(ValueRange(op->getResults()));
  OpBuilder builder(op);
  SmallVector<ElementsAttr> constants = fold(op);
  for (auto [result, elements] : llvm::zip(results, constants))
    result = tfl::createConstant(builder, op->getLoc(),
                                 cast<ShapedType>(result.getType()), elements);
  return results;
}

int64_t multiplySizes(ArrayRef<int64_t> sizes) {
  return llvm::is_contained(sizes, kUnknown)
             ? kUnknown
             : ShapedType::getNumElements(sizes);
}

//===----------------------------------------------------------------------===//
// Success and failure
//===----------------------------------------------------------------------===//

RuleContext::RuleContext(Operation *op)
    : op(op), previous(op->getPrevNode()), builder(op),
      loc(getDerivedLocation(op)) {}

RuleContext::~RuleContext() {
  while (op && op->getPrevNode() != previous)
    op->getPrevNode()->erase();
}

LogicalResult RuleContext::check(Results &results) {
  if (results.size() > op->getNumResults())
    fail("needs " + Twine(results.size()) + " results");
  if (hasFailed())
    return failure();
  results.resize(op->getNumResults());
  for (auto [result, value] : llvm::zip_equal(op->getResults(), results)) {
    if (!value) {
      require(result.use_empty(), "only training has a use for its result " +
                                      Twine(result.getResultNumber()));
      continue;
    }
    // A list has become the tensor of its items.
    if (isVariant(result.getType()))
      continue;
    FailureOr<std::optional<Dims>> shape =
        tfl::meetShapes(tfl::getRankedShape(result.getType()),
                        tfl::getRankedShape(value.getType()));
    if (failed(shape) ||
        getElementTypeOrSelf(result) != getElementTypeOrSelf(value))
      fail(llvm::formatv("has a result of type {0}, but its operands give {1}",
                         result.getType(), value.getType()));
    else if (Operation *source = value.getDefiningOp();
             source && source == op->getPrevNode() && source != previous)
      setShape(value, *shape);
  }
  return failure(hasFailed());
}

void RuleContext::commit(const Results &results) {
  for (auto [result, value] : llvm::zip_equal(op->getResults(), results))
    if (value)
      result.replaceAllUsesWith(value);
  std::exchange(op, nullptr)->erase();
}

Results RuleContext::fail(const Twine &reason) {
  if (!hasFailed())
    error = reason.str();
  return {};
}

Results RuleContext::failForOperand(const Twine &reason) {
  operandIsToBlame |= !hasFailed();
  return fail(reason);
}

bool RuleContext::require(bool condition, const Twine &reason) {
  if (!condition)
    fail(reason);
  return condition;
}

//===----------------------------------------------------------------------===//
// Reading
//===----------------------------------------------------------------------===//

Type RuleContext::getResultElement(unsigned index) const {
  return getElementTypeOrSelf(op->getResult(index));
}

template <typename AttrT>
AttrT RuleContext::getAttr(StringRef name, StringRef kind) {
  Attribute attr = op->getAttr(name);
  require(!attr || isa<AttrT>(attr),
          "needs " + kind + " for its attribute '" + name + "'");
  return dyn_cast_if_present<AttrT>(attr);
}

int64_t RuleContext::narrow(const APInt &value, StringRef name) {
  return require(value.isSignedIntN(32),
                 "has an attribute '" + name + "' that is out of range")
             ? value.getSExtValue()
             : 1;
}

int64_t RuleContext::getInt(StringRef name, int64_t absent) {
  auto attr = getAttr<IntegerAttr>(name, "an integer");
  return attr ? narrow(attr.getValue(), name) : absent;
}

bool RuleContext::getBool(StringRef name, bool absent) {
  auto attr = getAttr<BoolAttr>(name, "a boolean");
  return attr ? attr.getValue() : absent;
}

float RuleContext::getFloat(StringRef name, float absent) {
  auto attr = getAttr<FloatAttr>(name, "a float");
  return attr ? static_cast<float>(attr.getValueAsDouble()) : absent;
}

StringRef RuleContext::getString(StringRef name, StringRef absent) {
  auto attr = getAttr<StringAttr>(name, "a string");
  return attr ? attr.getValue() : absent;
}

Dims RuleContext::getInts(StringRef name, ArrayRef<int64_t> absent) {
  auto attr = getAttr<ArrayAttr>(name, "a list");
  if (!attr)
    return Dims(absent);
  Dims values;
  for (Attribute element : attr) {
    auto integer = dyn_cast<IntegerAttr>(element);
    require(integer != nullptr,
            "needs integers in its attribute '" + name + "'");
    values.push_back(integer ? narrow(integer.getValue(), name) : 1);
  }
  return values;
}

Dims RuleContext::getShape(Value value) {
  std::optional<Dims> shape = tfl::getRankedShape(value.getType());
  if (!shape)
    failForOperand("has an operand of unknown rank");
  return shape.value_or(Dims());
}

Dims RuleContext::getShape(Value value, int64_t rank, StringRef what) {
  Dims shape = getShape(value);
  return require(static_cast<int64_t>(shape.size()) == rank,
                 "needs rank " + Twine(rank) + " for its " + what +
                     ", but has shape " + tfl::formatDims(shape))
             ? shape
             : Dims(rank, 1);
}

Dims RuleContext::getConstantInts(Value value, StringRef what) {
  std::optional<Dims> values = tfl::ShapeQuery(op).findValues(value);
  if (!values)
    failForOperand("needs a constant for its " + what);
  return values.value_or(Dims());
}

Dims RuleContext::getConstantInts(Value value, int64_t count, StringRef what) {
  Dims values = getConstantInts(value, what);
  require(static_cast<int64_t>(values.size()) == count,
          "needs " + Twine(count) + " values in its " + what);
  require(llvm::all_of(values, llvm::isInt<32>),
          "has a value out of range in its " + what);
  return hasFailed() ? Dims(count, 0) : values;
}

bool RuleContext::requireFloat(Value value) {
  Type element = getElementTypeOrSelf(value);
  return require(isa<FloatType>(element),
                 llvm::formatv("needs floats, but has {0}", element));
}

bool RuleContext::requireSameElements(ValueRange values) {
  Type first = getElementTypeOrSelf(values.front());
  for (Value value : values)
    if (Type other = getElementTypeOrSelf(value); other != first)
      fail(llvm::formatv("mixes operands of {0} and {1}", first, other));
  return !hasFailed();
}

//===----------------------------------------------------------------------===//
// Building
//===----------------------------------------------------------------------===//

Attribute RuleContext::convert(const Option &option) {
  if (const auto *value = std::get_if<int64_t>(&option.value))
    return builder.getI32IntegerAttr(
        narrow(APInt(64, *value, /*isSigned=*/true), option.name));
  if (const auto *value = std::get_if<bool>(&option.value))
    return builder.getBoolAttr(*value);
  if (const auto *value = std::get_if<float>(&option.value))
    return builder.getF32FloatAttr(*value);
  if (const auto *value = std::get_if<StringRef>(&option.value))
    return builder.getStringAttr(*value);
  return *std::get_if<Attribute>(&option.value);
}

Results RuleContext::make(StringRef name, ValueRange operands,
                          ArrayRef<Option> options, TypeRange elements) {
  OperationState state(loc, name);
  state.addOperands(operands);
  for (Type element : elements)
    state.addTypes(UnrankedTensorType::get(element));
  for (const Option &option : options)
    state.addAttribute(option.name, convert(option));
  Operation *made = builder.create(state);
  if (!hasFailed())
    if (FailureOr<Results> results = refineAndFold(made, error);
        succeeded(results))
      return *results;
  return ValueRange(made->getResults());
}

Value RuleContext::makeElementwiseTF(StringRef name, ValueRange operands,
                                     ArrayRef<NamedAttribute> attributes) {
  requireSameElements(operands);
  tfl::ShapeQuery query(op);
  Dims shape;
  for (Value operand : operands)
    shape = query.broadcast(shape, getShape(operand));
  require(query.getError().empty(), query.getError());
  Type type = RankedTensorType::get(shape, getElementTypeOrSelf(operands[0]));
  return createOperator(builder, loc, name, operands, type, attributes)
      ->getResult(0);
}

Value RuleContext::constant(ElementsAttr elements) {
  return tfl::createConstant(builder, loc, elements.getShapedType(), elements);
}

Value RuleContext::splat(double value, Type element, ArrayRef<int64_t> shape) {
  if (!require(element.isIntOrFloat(),
               llvm::formatv("cannot compute in {0}", element)) ||
      !require(tfl::isWithinLimits(shape) && ShapedType::isStaticShape(shape),
               "needs a constant of shape " + tfl::formatDims(shape)) ||
      !require(isa<FloatType>(element) || (value >= -0x1p63 && value < 0x1p63),
               llvm::formatv("needs a number that {0} cannot hold", element)))
    return index(0);
  Attribute attr;
  if (isa<FloatType>(element))
    attr = builder.getFloatAttr(element, value);
  else
    attr = builder.getIntegerAttr(
        element,
        APInt(element.getIntOrFloatBitWidth(), static_cast<int64_t>(value),
              /*isSigned=*/true, /*implicitTrunc=*/true));
  return constant(
      DenseElementsAttr::get(RankedTensorType::get(shape, element), attr));
}

Value RuleContext::scalar(double value, Value like) {
  return splat(value, getElementTypeOrSelf(like));
}

Value RuleContext::ints(ArrayRef<int64_t> values) {
  return ints(values, static_cast<int64_t>(values.size()));
}

Value RuleContext::ints(ArrayRef<int64_t> values, ArrayRef<int64_t> shape) {
  require(llvm::all_of(values, llvm::isInt<32>),
          "has a size that does not fit in 32 bits");
  return constant(makeIntConstant(RankedTensorType::get(shape, getI32()),
                                  [&](int64_t i) { return values[i]; }));
}

Value RuleContext::none() {
  return tfl::NoValueOp::create(builder, loc, builder.getNoneType(),
                                builder.getUnitAttr());
}

Value RuleContext::select(Value condition, Value a, Value b) {
  return make<tfl::SelectV2Op>({condition, a, b}, {}, getElementTypeOrSelf(a));
}

Value RuleContext::cast(Value value, Type element) {
  return getElementTypeOrSelf(value) == element
             ? value
             : make<tfl::CastOp>(value, {}, element);
}

Value RuleContext::reshape(Value value, ArrayRef<int64_t> shape) {
  Dims sizes(shape);
  int64_t unknown = llvm::count(shape, kUnknown);
  if (unknown <= 1 && tfl::getRankedShape(value.getType()) == sizes)
    return value;
  require(unknown <= 1, "has more than one size that is not known, in " +
                            tfl::formatDims(shape));
  llvm::replace(sizes, kUnknown, int64_t{-1});
  return make<tfl::ReshapeOp>({value, ints(sizes)});
}

Value RuleContext::transpose(Value value, ArrayRef<int64_t> permutation) {
  return llvm::is_sorted(permutation)
             ? value
             : make<tfl::TransposeOp>({value, ints(permutation)});
}

Value RuleContext::expandDims(Value value, int64_t axis) {
  return make<tfl::ExpandDimsOp>({value, index(axis)});
}

Value RuleContext::concat(ValueRange values, int64_t axis) {
  requireSameElements(values);
  return make<tfl::ConcatenationOp>(values, {{"axis", axis}});
}

Value RuleContext::gather(Value params, Value indices, int64_t axis) {
  return make<tfl::GatherOp>({params, indices}, {{"axis", axis}});
}

Value RuleContext::shapeOf(Value value) {
  return make<tfl::ShapeOp>(value, {}, getI32());
}

} // namespace mlir::tosa_opt::tf
