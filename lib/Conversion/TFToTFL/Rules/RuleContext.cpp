//===- RuleContext.cpp - What a rule works with ---------------------------===//

#include "Conversion/TFToTFL/Rules/RuleContext.h"

#include "Dialect/TFL/IR/BuiltinInfo.h"
#include "Dialect/TFL/Transforms/Evaluate.h"
#include "Support/Constants.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::tosa_opt::tf {

/// The constants that the results of `op` equal, or nothing.
static SmallVector<ElementsAttr> evaluate(Operation *op) {
  if (op->getNumOperands() == 0 || op->getNumResults() == 0 ||
      !getElementTypeOrSelf(op->getResult(0)).isIntOrFloat())
    return {};
  // Weights are large, and are moved as bytes.
  ElementsAttr input = tfl::getConstant(op->getOperand(0));
  auto type = cast<ShapedType>(op->getResult(0).getType());
  if (input && type.hasStaticShape() &&
      input.getElementType() == type.getElementType() &&
      input.size() == type.getNumElements()) {
    if (tfl::onlyChangesShape(op))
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

Results foldToConstants(Operation *op) {
  Results results(ValueRange(op->getResults()));
  OpBuilder builder(op);
  SmallVector<ElementsAttr> constants = evaluate(op);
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
    // A list is replaced by the tensor of its items, so their types differ.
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
             *shape && source == op->getPrevNode() && isNew(value))
      value.setType(
          RankedTensorType::get(**shape, getElementTypeOrSelf(value)));
  }
  return failure(hasFailed());
}

void RuleContext::commit(const Results &results) {
  for (auto [result, value] : llvm::zip_equal(op->getResults(), results))
    if (value)
      result.replaceAllUsesWith(value);
  rewriter.eraseOp(op);
}

Results RuleContext::failForOperand(const Twine &reason) {
  operandIsToBlame |= !hasFailed();
  return fail(reason);
}

//===----------------------------------------------------------------------===//
// Reading
//===----------------------------------------------------------------------===//

Type RuleContext::getResultElement(unsigned index) const {
  return getElementTypeOrSelf(op->getResult(index));
}

int64_t RuleContext::readInt(Attribute attr, StringRef name) {
  // To MLIR, a boolean is an integer too.
  if (isa<IntegerAttr>(attr) && !isa<BoolAttr>(attr))
    return narrow(llvm::cast<IntegerAttr>(attr).getValue(), name);
  fail("needs an integer for its attribute '" + name + "'");
  return 1;
}

int64_t RuleContext::getInt(StringRef name, int64_t absent) {
  Attribute attr = op->getAttr(name);
  return attr ? readInt(attr, name) : absent;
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
  return llvm::map_to_vector<6>(
      attr, [&](Attribute element) { return readInt(element, name); });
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

//===----------------------------------------------------------------------===//
// Building
//===----------------------------------------------------------------------===//

Value RuleContext::makeElementwiseTF(StringRef name, ValueRange operands,
                                     ArrayRef<NamedAttribute> attributes) {
  requireSameElements(operands);
  tfl::ShapeQuery query(op);
  Dims shape;
  for (Value operand : operands)
    shape = query.broadcast(shape, getShape(operand));
  require(query.getError().empty(), query.getError());
  Type type = RankedTensorType::get(shape, getElementTypeOrSelf(operands[0]));
  return createOperator(rewriter, loc, name, operands, type, attributes)
      ->getResult(0);
}

} // namespace mlir::tosa_opt::tf
