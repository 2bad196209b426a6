//===- Evaluate.cpp - Small tensors, partly known -------------------------===//

#include "Dialect/TFL/Transforms/Evaluate.h"

#include "Dialect/TFL/IR/BuiltinInfo.h"
#include "Dialect/TFL/IR/Geometry.h"
#include "Support/Constants.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/CheckedArithmetic.h"

#include <cmath>

namespace mlir::tosa_opt::tfl {

bool isTracked(ArrayRef<int64_t> shape, Type elementType, int64_t limit) {
  auto integer = dyn_cast<IntegerType>(elementType);
  if (integer ? integer.getWidth() > (integer.isUnsigned() ? 32 : 64)
              : !elementType.isF32())
    return false;
  return ShapedType::isStaticShape(shape) && isWithinLimits(shape) &&
         ShapedType::getNumElements(shape) <= limit;
}

float decodeFloat(int64_t element) {
  return llvm::bit_cast<float>(static_cast<uint32_t>(element));
}

static int64_t encodeFloat(float value) {
  return std::isfinite(value) ? llvm::bit_cast<uint32_t>(value) : kUnknown;
}

std::optional<Dims> getConstantElements(Value value, int64_t limit) {
  ElementsAttr constant = getConstant(value);
  Type element = getElementTypeOrSelf(value);
  if (!constant ||
      !isTracked(constant.getShapedType().getShape(), element, limit))
    return std::nullopt;
  if (!element.isF32())
    return Dims(readInts(constant));
  return Dims(llvm::map_range(readFloats(constant), encodeFloat));
}

//===----------------------------------------------------------------------===//
// Arithmetic on one element
//===----------------------------------------------------------------------===//

namespace {
enum class Scalar {
  Add,
  Sub,
  Mul,
  Div,
  FloorDiv,
  FloorMod,
  Min,
  Max,
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  Abs,
  Neg,
  Not,
  Floor,
  Ceil,
  Round,
  Sqrt,
  Rsqrt,
};
} // namespace

/// What an elementwise op computes, or what a reduction combines with.
static std::optional<Scalar> getScalar(Operation *op) {
  return StringSwitch<std::optional<Scalar>>(op->getName().stripDialect())
      .Cases({"add", "sum"}, Scalar::Add)
      .Case("sub", Scalar::Sub)
      .Cases({"mul", "square", "reduce_prod"}, Scalar::Mul)
      .Case("div", Scalar::Div)
      .Case("floor_div", Scalar::FloorDiv)
      .Case("floor_mod", Scalar::FloorMod)
      .Cases({"minimum", "logical_and", "reduce_min", "reduce_all"},
             Scalar::Min)
      .Cases({"maximum", "logical_or", "reduce_max", "reduce_any"}, Scalar::Max)
      .Case("equal", Scalar::Equal)
      .Case("not_equal", Scalar::NotEqual)
      .Case("less", Scalar::Less)
      .Case("less_equal", Scalar::LessEqual)
      .Case("greater", Scalar::Greater)
      .Case("greater_equal", Scalar::GreaterEqual)
      .Case("abs", Scalar::Abs)
      .Case("neg", Scalar::Neg)
      .Case("logical_not", Scalar::Not)
      .Case("floor", Scalar::Floor)
      .Case("ceil", Scalar::Ceil)
      .Case("round", Scalar::Round)
      .Case("sqrt", Scalar::Sqrt)
      .Case("rsqrt", Scalar::Rsqrt)
      .Default(std::nullopt);
}

static bool isComparison(Scalar scalar) {
  return scalar >= Scalar::Equal && scalar <= Scalar::GreaterEqual;
}

template <typename T>
static bool compare(Scalar scalar, T a, T b) {
  if (a == b)
    return scalar == Scalar::Equal || scalar == Scalar::LessEqual ||
           scalar == Scalar::GreaterEqual;
  bool wantsLess = scalar == Scalar::Less || scalar == Scalar::LessEqual;
  return scalar == Scalar::NotEqual ||
         (scalar != Scalar::Equal && (a < b) == wantsLess);
}

static int64_t computeInt(Scalar scalar, int64_t a, int64_t b) {
  switch (scalar) {
  case Scalar::Add:
    return llvm::checkedAdd(a, b).value_or(kUnknown);
  case Scalar::Sub:
    return llvm::checkedSub(a, b).value_or(kUnknown);
  case Scalar::Mul:
    return llvm::checkedMul(a, b).value_or(kUnknown);
  case Scalar::Div:
    return b == 0 ? kUnknown : a / b;
  case Scalar::FloorDiv:
    return b == 0 ? kUnknown : llvm::divideFloorSigned(a, b);
  case Scalar::FloorMod:
    if (b == 0)
      return kUnknown;
    return a % b != 0 && (a < 0) != (b < 0) ? a % b + b : a % b;
  case Scalar::Min:
    return std::min(a, b);
  case Scalar::Max:
    return std::max(a, b);
  case Scalar::Abs:
    return std::abs(a);
  case Scalar::Neg:
    return -a;
  case Scalar::Not:
    return a == 0;
  default:
    return kUnknown;
  }
}

static float computeFloat(Scalar scalar, float a, float b) {
  switch (scalar) {
  case Scalar::Add:
    return a + b;
  case Scalar::Sub:
    return a - b;
  case Scalar::Mul:
    return a * b;
  case Scalar::Div:
    return a / b;
  case Scalar::FloorDiv:
    return static_cast<float>(std::floor(static_cast<double>(a) / b));
  case Scalar::Min:
    return a < b ? a : b;
  case Scalar::Max:
    return a > b ? a : b;
  case Scalar::Abs:
    return std::abs(a);
  case Scalar::Neg:
    return -a;
  case Scalar::Floor:
    return std::floor(a);
  case Scalar::Ceil:
    return std::ceil(a);
  case Scalar::Round:
    return std::nearbyint(a);
  case Scalar::Sqrt:
    return std::sqrt(a);
  case Scalar::Rsqrt:
    return 1 / std::sqrt(a);
  default:
    return NAN;
  }
}

static int64_t compute(Scalar scalar, Type type, int64_t a, int64_t b) {
  if (a == kUnknown || b == kUnknown)
    return kUnknown;
  if (!type.isF32())
    return isComparison(scalar) ? compare(scalar, a, b)
                                : computeInt(scalar, a, b);
  float x = decodeFloat(a);
  float y = decodeFloat(b);
  return isComparison(scalar) ? compare(scalar, x, y)
                              : encodeFloat(computeFloat(scalar, x, y));
}

static int64_t convert(int64_t element, Type from, Type to) {
  if (element == kUnknown || from == to)
    return element;
  if (to.isF32())
    return encodeFloat(static_cast<float>(element));
  if (!from.isF32())
    return to.isInteger(1) ? element != 0 : element;
  float value = decodeFloat(element);
  if (to.isInteger(1))
    return value != 0;
  // A narrow result saturates.
  if (unsigned width = to.getIntOrFloatBitWidth(); width < 32)
    value = to.isUnsignedInteger()
                ? std::clamp<float>(value, 0, llvm::maxUIntN(width))
                : std::clamp<float>(value, llvm::minIntN(width),
                                    llvm::maxIntN(width));
  return std::abs(value) < 0x1p62f ? static_cast<int64_t>(value) : kUnknown;
}

static bool fits(int64_t element, Type type) {
  unsigned width = type.getIntOrFloatBitWidth();
  return type.isF32() || type.isUnsignedInteger() || width == 1
             ? llvm::isUIntN(width, element)
             : llvm::isIntN(width, element);
}

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

namespace {
struct Tensor {
  Dims shape;
  Type type;
  Dims elements;

  /// The element at `index`, which is unknown if it lies outside.
  int64_t at(ArrayRef<int64_t> index) const {
    int64_t flat = 0;
    for (auto [i, size] : llvm::zip_equal(index, shape)) {
      if (i < 0 || i >= size)
        return kUnknown;
      flat = flat * size + i;
    }
    return elements[flat];
  }

  /// The element at `index` of this tensor repeated in each dimension.
  int64_t atRepeated(ArrayRef<int64_t> index) const {
    if (elements.size() <= 1)
      return elements.empty() ? kUnknown : elements.front();
    Dims own(index.take_back(shape.size()));
    for (auto [i, size] : llvm::zip_equal(own, shape))
      i %= size;
    return at(own);
  }
};

/// Computes one result from operands that are all tracked.
struct Evaluator {
  using Result = std::optional<Dims>;

  Result run();
  /// Makes the result from a function of its index, which it may overwrite.
  Dims generate(function_ref<int64_t(Dims &)> element) const;
  /// The result as a box of `input`, whose dimensions it may drop or add to.
  Result takeBox(const Tensor &input, ArrayRef<SliceRange> ranges) const;
  Result move();
  Result join(int64_t axis) const;
  Result split(const Tensor &input, int64_t axis) const;
  Result gather(GatherOp gather) const;
  Result pad() const;
  Result select() const;
  Result range() const;
  Result reduce(Scalar scalar) const;

  OpResult result;
  Operation *op;
  ShapeQuery &query;
  Dims shape;
  Type type;
  SmallVector<Tensor, 3> operands;
};
} // namespace

static int64_t wrapAxis(int64_t axis, size_t rank) {
  return axis < 0 ? axis + static_cast<int64_t>(rank) : axis;
}

static bool isKnown(const Tensor &tensor) {
  return !llvm::is_contained(tensor.elements, kUnknown);
}

static Dims generateOver(ArrayRef<int64_t> shape,
                         function_ref<int64_t(Dims &)> element) {
  Dims elements(ShapedType::getNumElements(shape));
  SmallVector<int64_t> strides = computeStrides(shape);
  for (auto [flat, value] : llvm::enumerate(elements)) {
    Dims index(delinearize(flat, strides));
    value = element(index);
  }
  return elements;
}

Dims Evaluator::generate(function_ref<int64_t(Dims &)> element) const {
  return generateOver(shape, element);
}

Evaluator::Result Evaluator::takeBox(const Tensor &input,
                                     ArrayRef<SliceRange> ranges) const {
  Dims box;
  for (const SliceRange &range : ranges) {
    if (llvm::is_contained({range.start, range.stride, range.size}, kUnknown))
      return std::nullopt;
    box.push_back(range.size);
  }
  return generateOver(box, [&](Dims &index) {
    for (auto [i, range] : llvm::zip_equal(index, ranges))
      i = range.start + i * range.stride;
    return input.at(index);
  });
}

Evaluator::Result Evaluator::join(int64_t axis) const {
  int64_t rows = ShapedType::getNumElements(
      ArrayRef(shape).take_front(wrapAxis(axis, shape.size())));
  Dims elements;
  for (int64_t row = 0; row < rows; ++row) {
    for (const Tensor &part : operands) {
      if (part.type != type)
        return std::nullopt;
      size_t length = part.elements.size() / rows;
      llvm::append_range(elements,
                         ArrayRef(part.elements).slice(row * length, length));
    }
  }
  return elements;
}

Evaluator::Result Evaluator::split(const Tensor &input, int64_t axis) const {
  if (axis == kUnknown || op->getNumResults() > kMaxTrackedValues)
    return std::nullopt;
  axis = wrapAxis(axis, input.shape.size());
  SmallVector<SliceRange> ranges;
  for (int64_t size : input.shape)
    ranges.push_back({0, 1, size});
  SliceRange &part = ranges[axis];
  part.size = 0;
  for (unsigned i = 0; i <= result.getResultNumber(); ++i) {
    part.start = query.add(part.start, part.size);
    part.size = isa<UnpackOp>(op) ? 1 : (*query.getResult(i))[axis];
  }
  return takeBox(input, ranges);
}

Evaluator::Result Evaluator::gather(GatherOp gather) const {
  if (gather.getBatchDims() != 0)
    return std::nullopt;
  int64_t axis = wrapAxis(gather.getAxis(), operands[0].shape.size());
  size_t rank = operands[1].shape.size();
  return generate([&](Dims &index) {
    int64_t picked = operands[1].at(ArrayRef(index).slice(axis, rank));
    index.erase(index.begin() + axis, index.begin() + axis + rank);
    index.insert(index.begin() + axis, picked);
    return operands[0].at(index);
  });
}

Evaluator::Result Evaluator::pad() const {
  const Tensor &input = operands[0];
  bool hasValue = operands.size() == 3;
  if (!isKnown(operands[1]) || (hasValue && operands[2].type != type))
    return std::nullopt;
  return generate([&](Dims &index) -> int64_t {
    for (auto [dim, i] : llvm::enumerate(index)) {
      i -= operands[1].elements[2 * dim];
      if (i < 0 || i >= input.shape[dim])
        return hasValue ? operands[2].elements.front() : 0;
    }
    return input.at(index);
  });
}

Evaluator::Result Evaluator::select() const {
  Tensor condition = operands[0];
  if (!condition.type.isInteger(1) || operands[2].type != type)
    return std::nullopt;
  if (isa<SelectOp>(op) && condition.shape.size() == 1 && shape.size() > 1)
    condition.shape.resize(shape.size(), 1);
  return generate([&](Dims &index) {
    int64_t flag = condition.atRepeated(index);
    int64_t x = operands[1].atRepeated(index);
    int64_t y = operands[2].atRepeated(index);
    if (flag == kUnknown)
      return x == y ? x : kUnknown;
    return flag ? x : y;
  });
}

Evaluator::Result Evaluator::range() const {
  if (operands[2].type != type)
    return std::nullopt;
  int64_t next = operands[0].elements.front();
  return generate([&](Dims &) {
    return std::exchange(
        next, compute(Scalar::Add, type, next, operands[2].elements.front()));
  });
}

Evaluator::Result Evaluator::reduce(Scalar scalar) const {
  const Tensor &input = operands[0];
  // A float sum or product depends on the kernel's order.
  if (input.elements.empty() || !isKnown(operands[1]) || input.type != type ||
      (type.isF32() && scalar != Scalar::Min && scalar != Scalar::Max))
    return std::nullopt;
  Dims kept = input.shape;
  if (!kept.empty())
    for (int64_t axis : operands[1].elements)
      kept[wrapAxis(axis, kept.size())] = 1;
  SmallVector<int64_t> strides = computeStrides(kept);
  Dims totals;
  generateOver(input.shape, [&](Dims &index) {
    int64_t element = input.at(index);
    for (auto [i, size] : llvm::zip_equal(index, kept))
      i %= size;
    size_t flat = linearize(index, strides);
    if (flat == totals.size())
      totals.push_back(element);
    else
      totals[flat] = compute(scalar, type, totals[flat], element);
    return 0;
  });
  return totals;
}

/// Evaluates the ops whose result has elements of their operands.
Evaluator::Result Evaluator::move() {
  const Tensor &input =
      operands[isa<FillOp, SplitOp, SelectOp, SelectV2Op>(op) ? 1 : 0];
  if (input.type != type)
    return std::nullopt;
  if (onlyChangesShape(op))
    return input.elements;
  if (isa<FillOp, BroadcastToOp, TileOp>(op))
    return generate([&](Dims &index) { return input.atRepeated(index); });
  if (auto concatenation = dyn_cast<ConcatenationOp>(op))
    return join(concatenation.getAxis());
  if (auto pack = dyn_cast<PackOp>(op))
    return join(pack.getAxis());
  if (auto unpack = dyn_cast<UnpackOp>(op))
    return split(input, unpack.getAxis());
  if (isa<SplitOp, SplitVOp>(op))
    return split(input, query.getInt(op->getOperand(isa<SplitOp>(op) ? 0 : 2)));
  if (auto gatherOp = dyn_cast<GatherOp>(op))
    return gather(gatherOp);
  if (isa<PadOp, PadV2Op>(op))
    return pad();
  if (isa<SelectOp, SelectV2Op>(op))
    return select();
  if (isa<RangeOp>(op))
    return range();
  if (auto slice = dyn_cast<StridedSliceOp>(op))
    return takeBox(input, resolveStridedSlice(slice, query)->ranges);
  if (!isa<SliceOp, TransposeOp, ReverseV2Op>(op) || !isKnown(operands[1]))
    return std::nullopt;
  return generate([&](Dims &index) {
    Dims source = index;
    for (auto [i, entry] : llvm::enumerate(operands[1].elements)) {
      int64_t axis = wrapAxis(entry, shape.size());
      if (isa<SliceOp>(op))
        source[i] += entry;
      else if (isa<TransposeOp>(op))
        source[axis] = index[i];
      else
        source[axis] = shape[axis] - 1 - index[axis];
    }
    return input.at(source);
  });
}

Evaluator::Result Evaluator::run() {
  if (auto activation =
          op->getAttrOfType<StringAttr>("fused_activation_function");
      activation && activation != "NONE")
    return std::nullopt;
  bool isReduction =
      llvm::is_contained(op->getName().getAttributeNames(), "keep_dims");
  // The shape rules have checked axes and indices only if they are integers.
  bool takesIndices = isa<BroadcastArgsOp, GatherOp, PadOp, PadV2Op,
                          ReverseV2Op, SliceOp, TransposeOp>(op) ||
                      isReduction;
  if (takesIndices && operands[1].type.isF32())
    return std::nullopt;
  const Tensor &a = operands.front();
  const Tensor &b = operands.back();
  if (isa<CastOp>(op))
    return generate(
        [&](Dims &index) { return convert(a.at(index), a.type, type); });
  if (isa<BroadcastArgsOp>(op) && !type.isF32())
    return query.broadcast(a.elements, b.elements);
  std::optional<Scalar> scalar = getScalar(op);
  if (!scalar)
    return move();
  if (isReduction)
    return reduce(*scalar);
  if (a.type != b.type ||
      !(isComparison(*scalar) ? type.isInteger(1) : type == a.type))
    return std::nullopt;
  return generate([&](Dims &index) {
    return compute(*scalar, a.type, a.atRepeated(index), b.atRepeated(index));
  });
}

static std::optional<Dims>
evaluateUnchecked(OpResult result, ShapeQuery &query,
                  function_ref<std::optional<Dims>(Value)> findElements,
                  int64_t limit) {
  Operation *op = result.getOwner();
  if (!isa<ShapeRuleInterface>(op) || op->getNumOperands() == 0)
    return std::nullopt;
  Evaluator evaluator{result,
                      op,
                      query,
                      *query.getResult(result.getResultNumber()),
                      getElementTypeOrSelf(result),
                      {}};
  if (isa<ZerosLikeOp>(op))
    return evaluator.generate([](Dims &) { return 0; });
  if (isa<ShapeOp, RankOp>(op)) {
    std::optional<Dims> shape = query.findShape(op->getOperand(0));
    if (!shape || evaluator.type.isF32())
      return std::nullopt;
    return isa<ShapeOp>(op) ? *shape : Dims(1, shape->size());
  }

  bool anyKnown = false;
  for (Value operand : op->getOperands()) {
    std::optional<Dims> shape = query.findShape(operand);
    Type type = getElementTypeOrSelf(operand);
    if (!shape || !isTracked(*shape, type, limit))
      return std::nullopt;
    std::optional<Dims> elements = findElements(operand);
    // Floats that nothing is known of are data, and not worth following.
    if (!elements && type.isF32())
      return std::nullopt;
    anyKnown |= elements.has_value();
    evaluator.operands.push_back(
        {*shape, type,
         elements.value_or(
             Dims(ShapedType::getNumElements(*shape), kUnknown))});
  }
  return anyKnown ? evaluator.run() : std::nullopt;
}

std::optional<Dims>
evaluate(OpResult result, ShapeQuery &query,
         function_ref<std::optional<Dims>(Value)> findElements, int64_t limit) {
  std::optional<Dims> elements =
      evaluateUnchecked(result, query, findElements, limit);
  const Dims &shape = *query.getResult(result.getResultNumber());
  if (!elements || static_cast<int64_t>(elements->size()) !=
                       ShapedType::getNumElements(shape))
    return std::nullopt;
  bool anyKnown = elements->empty();
  for (int64_t &element : *elements) {
    if (!fits(element, getElementTypeOrSelf(result)))
      element = kUnknown;
    anyKnown |= element != kUnknown;
  }
  return anyKnown ? elements : std::nullopt;
}

SmallVector<ElementsAttr> evaluateConstants(Operation *op, int64_t limit) {
  ShapeQuery query(op);
  if (failed(query.run()))
    return {};
  auto findElements = [&](Value value) {
    return getConstantElements(value, limit);
  };
  SmallVector<ElementsAttr> constants;
  for (OpResult result : op->getResults()) {
    const std::optional<Dims> &shape =
        query.getResult(result.getResultNumber());
    Type type = getElementTypeOrSelf(result);
    std::optional<Dims> elements;
    if (shape && isTracked(*shape, type, limit))
      elements = evaluate(result, query, findElements, limit);
    if (!elements || llvm::is_contained(*elements, kUnknown))
      return {};
    constants.push_back(
        makeIntConstant(RankedTensorType::get(*shape, type),
                        [&](int64_t i) { return (*elements)[i]; }));
  }
  return constants;
}

} // namespace mlir::tosa_opt::tfl
