//===- ShapeQuery.cpp - Asking an op for its result shapes ----------------===//

#include "Dialect/TFL/IR/ShapeQuery.h"

#include "Dialect/TFL/IR/CustomOps.h"
#include "Support/Constants.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

namespace mlir::tosa_opt::tfl {

bool isWithinLimits(ArrayRef<int64_t> shape) {
  int64_t count = 1;
  for (int64_t size : shape) {
    if (size == kUnknown || size == 0)
      continue;
    if (size < 0 || size > kMaxElements / count)
      return false;
    count *= size;
  }
  return static_cast<int64_t>(shape.size()) <= kMaxRank;
}

std::string formatDims(ArrayRef<int64_t> dims) {
  auto format = [](int64_t dim) {
    return dim == kUnknown ? "?" : std::to_string(dim);
  };
  return "[" + llvm::join(llvm::map_to_vector(dims, format), ", ") + "]";
}

std::optional<Dims> getRankedShape(Type type) {
  if (auto ranked = dyn_cast<RankedTensorType>(type))
    return Dims(ranked.getShape());
  return std::nullopt;
}

FailureOr<std::optional<Dims>> meetShapes(const std::optional<Dims> &a,
                                          const std::optional<Dims> &b) {
  if (!a || !b)
    return std::optional<Dims>(a ? a : b);
  if (failed(verifyCompatibleShape(*a, *b)))
    return failure();
  Dims met;
  for (auto [x, y] : llvm::zip_equal(*a, *b))
    met.push_back(x == kUnknown ? y : x);
  return std::optional<Dims>(met);
}

static bool isLooseFormOf(Operation *op, Dims stated, Dims computed) {
  if (ShapedType::isDynamicShape(stated) ||
      ShapedType::isDynamicShape(computed) ||
      ShapedType::getNumElements(stated) !=
          ShapedType::getNumElements(computed) ||
      isa<quant::UniformQuantizedPerAxisType>(
          getElementTypeOrSelf(op->getResult(0))))
    return false;
  if (isa<FullyConnectedOp>(op) && !stated.empty() &&
      stated.back() == computed.back())
    return true;
  llvm::erase(stated, 1);
  llvm::erase(computed, 1);
  return stated == computed;
}

/// Why a tensor of `shape` cannot have the scales of `type`, or "".
static std::string findScalesProblem(Type type, ArrayRef<int64_t> shape) {
  auto perAxis =
      dyn_cast<quant::UniformQuantizedPerAxisType>(getElementTypeOrSelf(type));
  if (!perAxis)
    return {};
  // Old converters gave a bias the quantized dimension of its weights.
  size_t axis = shape.size() == 1 ? 0 : perAxis.getQuantizedDimension();
  int64_t count = perAxis.getScales().size();
  if (axis < shape.size() &&
      (shape[axis] == kUnknown || count == 1 || shape[axis] == count))
    return {};
  return llvm::formatv("has {0} scales for dimension {1} of shape {2}", count,
                       axis, formatDims(shape));
}

LogicalResult ShapeQuery::run(bool allowLoose) {
  bool isRanked = llvm::all_of(op->getOperands(), [&](Value operand) {
    return isa<NoneType>(operand.getType()) || findShape(operand);
  });
  if (auto rule = dyn_cast<ShapeRuleInterface>(op); rule && isRanked)
    rule.inferShapes(*this);
  if (auto custom = dyn_cast<CustomOp>(op); custom && isRanked)
    inferCustomShapes(custom, *this);

  for (auto [result, type] : llvm::zip_equal(results, op->getResultTypes())) {
    std::optional<Dims> declared = getRankedShape(type);
    FailureOr<std::optional<Dims>> met = meetShapes(result, declared);
    if (failed(met) && allowLoose && isWithinLimits(*declared) &&
        isLooseFormOf(op, *declared, *result))
      isLoose = true;
    else if (failed(met))
      fail("has a result of shape " + formatDims(*declared) +
           ", but its operands give " + formatDims(*result));
    else
      result = *met;
    if (result)
      if (std::string problem = findScalesProblem(type, *result);
          !problem.empty())
        fail(problem);
  }
  return success(error.empty());
}

std::optional<Dims> ShapeQuery::findShape(Value value) const {
  return getRankedShape(value.getType());
}

std::optional<Dims> ShapeQuery::findValues(Value value) const {
  auto type = dyn_cast<ShapedType>(value.getType());
  if (!type || !isa<IntegerType>(type.getElementType()))
    return std::nullopt;
  ElementsAttr constant = getConstant(value);
  if (!constant || constant.getNumElements() > kMaxTrackedValues)
    return std::nullopt;
  Dims values(readInts(constant));
  // The lowest int64 is taken for "unknown"; as a bound, its neighbour serves.
  llvm::replace(values, kUnknown, kUnknown + 1);
  return values;
}

std::optional<double> ShapeQuery::findFloat(Value value) const {
  ElementsAttr constant = getConstant(value);
  if (!constant || constant.size() != 1 ||
      !isa<FloatType>(constant.getElementType()))
    return std::nullopt;
  return readFloats(constant).front();
}

std::optional<Dims> ShapeQuery::getInts(Value operand) const {
  std::optional<Dims> values = findValues(operand);
  if (values && llvm::is_contained(*values, kUnknown))
    return std::nullopt;
  return values;
}

int64_t ShapeQuery::getInt(Value operand) const {
  std::optional<Dims> values = findValues(operand);
  return values && values->size() == 1 ? values->front() : kUnknown;
}

Dims ShapeQuery::getValues(Value operand, int64_t count, StringRef what) {
  int64_t actual = product(getShape(operand));
  if (actual != kUnknown && actual != count)
    fail("needs " + Twine(count) + " values in its " + what + ", but has " +
         Twine(actual));
  else if (std::optional<Dims> values = findValues(operand);
           values && static_cast<int64_t>(values->size()) == count)
    return *values;
  return Dims(count, kUnknown);
}

Dims ShapeQuery::getShape(Value operand, int64_t rank, StringRef what) {
  if (!require(!isa<NoneType>(operand.getType()), "lacks its " + what))
    return Dims(rank, kUnknown);
  Dims shape = getShape(operand);
  if (static_cast<int64_t>(shape.size()) == rank)
    return shape;
  fail("needs rank " + Twine(rank) + " for its " + what + ", but has shape " +
       formatDims(shape));
  return Dims(rank, kUnknown);
}

std::optional<int64_t> ShapeQuery::getAxis(int64_t axis, int64_t rank) {
  if (axis == kUnknown ||
      !require(axis >= -rank && axis < rank, "has axis " + Twine(axis) +
                                                 ", out of range for rank " +
                                                 Twine(rank)))
    return std::nullopt;
  return axis < 0 ? axis + rank : axis;
}

int64_t ShapeQuery::unify(int64_t a, int64_t b, StringRef what) {
  require(a == b || a == kUnknown || b == kUnknown,
          "has operands that disagree on " + what + ": " + Twine(a) + " and " +
              Twine(b));
  return a == kUnknown ? b : a;
}

Dims ShapeQuery::unify(ArrayRef<int64_t> a, ArrayRef<int64_t> b,
                       StringRef what) {
  FailureOr<std::optional<Dims>> met = meetShapes(Dims(a), Dims(b));
  if (succeeded(met))
    return **met;
  fail("has operands that disagree on " + what + ": " + formatDims(a) +
       " and " + formatDims(b));
  return Dims(a);
}

Dims ShapeQuery::broadcast(ArrayRef<int64_t> a, ArrayRef<int64_t> b) {
  Dims result(a.size() < b.size() ? b : a);
  for (auto [size, other] : llvm::zip(
           llvm::reverse(result), llvm::reverse(a.size() < b.size() ? a : b))) {
    if (size == 1 || (size == kUnknown && other != 1))
      size = other;
    else if (other != 1 && other != kUnknown && other != size)
      fail("cannot broadcast " + formatDims(a) + " with " + formatDims(b));
  }
  return result;
}

int64_t ShapeQuery::add(int64_t a, int64_t b) {
  if (a == kUnknown || b == kUnknown)
    return kUnknown;
  std::optional<int64_t> sum = llvm::checkedAdd(a, b);
  require(sum.has_value(), "has sizes that overflow");
  return sum.value_or(kUnknown);
}

int64_t ShapeQuery::multiply(int64_t a, int64_t b) {
  if (a == kUnknown || b == kUnknown)
    return kUnknown;
  std::optional<int64_t> result = llvm::checkedMul(a, b);
  require(result.has_value(), "has sizes that overflow");
  return result.value_or(kUnknown);
}

int64_t ShapeQuery::product(ArrayRef<int64_t> sizes) {
  int64_t result = 1;
  for (int64_t size : sizes)
    result = multiply(result, size);
  return result;
}

int64_t ShapeQuery::divideExactly(int64_t a, int64_t b, StringRef what) {
  if (a == kUnknown || b == kUnknown ||
      !require(b > 0 && a % b == 0, "cannot divide " + what + ", " + Twine(a) +
                                        ", evenly by " + Twine(b)))
    return kUnknown;
  return a / b;
}

void ShapeQuery::fail(const Twine &message) {
  if (error.empty())
    error = message.str();
}

bool ShapeQuery::require(bool condition, const Twine &message) {
  if (!condition)
    fail(message);
  return condition;
}

void ShapeQuery::setResult(ArrayRef<int64_t> shape, unsigned index) {
  if (index >= results.size())
    return fail("has too few results");
  if (!isWithinLimits(shape))
    return fail("would have a result of negative or excessive size, " +
                formatDims(shape));
  results[index] = Dims(shape);
}

/// MLIR's own check of a scale's range lets NaN pass.
static bool hasNaNScale(Type element) {
  auto isNaN = [](double scale) { return std::isnan(scale); };
  if (auto perAxis = dyn_cast<quant::UniformQuantizedPerAxisType>(element))
    return llvm::any_of(perAxis.getScales(), isNaN);
  auto uniform = dyn_cast<quant::UniformQuantizedType>(element);
  return uniform && isNaN(uniform.getScale());
}

LogicalResult detail::verifyTensorType(Operation *op, Type type) {
  if (hasNaNScale(getElementTypeOrSelf(type)))
    return op->emitOpError("has a scale that is NaN");
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor)
    return success();
  if (!isWithinLimits(tensor.getShape()))
    return op->emitOpError("has a tensor of shape ")
           << formatDims(tensor.getShape()) << ", past the limits of rank "
           << kMaxRank << " and " << kMaxElements << " elements";
  if (std::string problem = findScalesProblem(type, tensor.getShape());
      !problem.empty())
    return op->emitOpError(problem);
  return success();
}

LogicalResult detail::verifyShapes(Operation *op) {
  for (Type type : op->getOperandTypes())
    if (failed(verifyTensorType(op, type)))
      return failure();
  for (Type type : op->getResultTypes())
    if (failed(verifyTensorType(op, type)))
      return failure();
  ShapeQuery query(op);
  if (failed(query.run(/*allowLoose=*/true)))
    return op->emitOpError(query.getError());
  return success();
}

} // namespace mlir::tosa_opt::tfl
