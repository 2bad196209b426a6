//===- ShapeLists.cpp - Integers that are sizes of tensors ----------------===//

#include "Conversion/TFLToTosa/Core/ShapeLists.h"

#include "Dialect/TFL/IR/Geometry.h"

namespace mlir::tosa_opt {

static constexpr int64_t kMaxLength = 64;
static constexpr int kMaxDepth = 64;

namespace {
class Tracer {
public:
  explicit Tracer(PatternContext &c) : c(c) {}
  /// Empty if any element is unknown.
  Extents trace(Value list);

private:
  Extents traceResult(OpResult result);
  Extents traceElementwise(Operation *op);
  Extents traceStridedSlice(tfl::StridedSliceOp op);
  /// The elements of a vector at these places.
  Extents pick(Value list, ArrayRef<int64_t> places);

  PatternContext &c;
  DenseMap<Value, Extents> known;
  int depth = 0;
};
} // namespace

Extents Tracer::trace(Value list) {
  auto type = dyn_cast<RankedTensorType>(list.getType());
  if (!type || !type.hasStaticShape() || type.getNumElements() > kMaxLength ||
      (!type.getElementType().isSignlessInteger(32) &&
       !type.getElementType().isSignlessInteger(64)))
    return {};
  if (known.contains(list) || depth == kMaxDepth)
    return known.lookup(list);
  Extents elements;
  ++depth;
  if (ElementsAttr constant = tfl::getConstant(list); isFoldable(constant))
    for (int64_t element : readInts(constant))
      elements.push_back(std::max(element, kDynamic + 1));
  else if (auto result = dyn_cast<OpResult>(list))
    elements = traceResult(result);
  --depth;
  if (static_cast<int64_t>(elements.size()) != type.getNumElements() ||
      !llvm::all_of(elements, [](Extent element) { return element.isKnown(); }))
    elements.clear();
  return known[list] = elements;
}

Extents Tracer::pick(Value list, ArrayRef<int64_t> places) {
  Extents all = trace(list), picked;
  for (int64_t place : places)
    if (place >= 0 && place < static_cast<int64_t>(all.size()) &&
        getRank(list) == 1)
      picked.push_back(all[place]);
  return picked;
}

Extents Tracer::traceStridedSlice(tfl::StridedSliceOp op) {
  tfl::ShapeQuery query(op);
  auto layout = trace(op.getInput()).empty()
                    ? std::nullopt
                    : tfl::resolveStridedSlice(op, query);
  if (!layout || layout->ranges.size() != 1)
    return {};
  auto [start, stride, size, before, after] = layout->ranges.front();
  Shape places;
  for (int64_t i = 0; i < size && start != kDynamic && stride != kDynamic; ++i)
    places.push_back(start + i * stride);
  return pick(op.getInput(), places);
}

Extents Tracer::traceElementwise(Operation *op) {
  auto activation = op->getAttrOfType<StringAttr>("fused_activation_function");
  Extents lhs = trace(op->getOperand(0)), rhs = trace(op->getOperand(1));
  if (lhs.empty() || rhs.empty() || (activation && activation != "NONE") ||
      (lhs.size() != rhs.size() && lhs.size() != 1 && rhs.size() != 1))
    return {};
  return llvm::map_to_vector<6>(
      llvm::seq(std::max(lhs.size(), rhs.size())), [&](size_t i) -> Extent {
        Extent x = lhs[i % lhs.size()], y = rhs[i % rhs.size()];
        if (isa<tfl::AddOp, tfl::SubOp, tfl::MulOp>(op))
          return isa<tfl::AddOp>(op)   ? x + y
                 : isa<tfl::SubOp>(op) ? x - y
                                       : x * y;
        if (isa<tfl::MinimumOp, tfl::MaximumOp>(op))
          return isa<tfl::MinimumOp>(op) ? x.min(y) : x.max(y);
        if (y.isStatic() && y.get() <= 0)
          return kDynamic;
        // TOSA divides no negative size, so the two sides of 0 are taken apart.
        Extent above = x.max(0), below = x.mayBeNegative() ? above - x : 0;
        if (isa<tfl::DivOp>(op))
          return above.floorDiv(y) - below.floorDiv(y);
        Extent quotient = above.floorDiv(y) - below.ceilDiv(y);
        return isa<tfl::FloorDivOp>(op) ? quotient : x - quotient * y;
      });
}

Extents Tracer::traceResult(OpResult result) {
  Operation *op = result.getOwner();
  if (isa<tfl::ShapeOp>(op)) {
    Value x = c.rewriter.getRemappedValue(op->getOperand(0));
    if (!x || !isa<RankedTensorType>(x.getType()) ||
        !explainUnsupportedType(op->getOperand(0).getType()).empty())
      return {};
    return Extents(
        ArrayRef(getExtents(c, x)).take_front(getRank(op->getOperand(0))));
  }
  if (isa<tfl::CastOp, tfl::ExpandDimsOp, tfl::ReshapeOp, tfl::SqueezeOp>(op))
    return trace(op->getOperand(0));
  if (isa<tfl::AddOp, tfl::DivOp, tfl::FloorDivOp, tfl::FloorModOp,
          tfl::MaximumOp, tfl::MinimumOp, tfl::MulOp, tfl::SubOp>(op))
    return traceElementwise(op);
  if (auto slice = dyn_cast<tfl::StridedSliceOp>(op))
    return traceStridedSlice(slice);

  int64_t count = getProduct(getShape(result));
  auto getNumbers = [&](Value list) {
    return llvm::map_to_vector(trace(list),
                               [](Extent element) { return element.get(); });
  };
  Extents elements;
  if (isa<tfl::NegOp>(op)) {
    for (Extent element : trace(op->getOperand(0)))
      elements.push_back(Extent(0) - element);
  } else if (isa<tfl::ConcatenationOp, tfl::PackOp>(op)) {
    auto activation =
        op->getAttrOfType<StringAttr>("fused_activation_function");
    if (normalizeAxis(op->getAttrOfType<IntegerAttr>("axis").getInt(),
                      getRank(result)) <= 0 &&
        (!activation || activation == "NONE"))
      for (Value part : op->getOperands())
        elements.append(trace(part));
  } else if (isa<tfl::GatherOp>(op)) {
    elements = pick(op->getOperand(0), getNumbers(op->getOperand(1)));
  } else if (isa<tfl::UnpackOp>(op)) {
    elements = pick(op->getOperand(0), result.getResultNumber());
  } else if (isa<tfl::SliceOp>(op)) {
    if (SmallVector<int64_t> begin = getNumbers(op->getOperand(1));
        begin.size() == 1 && begin.front() >= 0 && begin.front() < kMaxLength)
      elements = pick(
          op->getOperand(0),
          llvm::to_vector(llvm::seq(begin.front(), begin.front() + count)));
  } else if (isa<tfl::ReduceProdOp>(op) && count == 1) {
    if (Extents factors = trace(op->getOperand(0)); !factors.empty())
      elements.push_back(multiplyAll(factors));
  }
  return elements;
}

std::optional<Extents> findExtents(PatternContext &c, Value original) {
  Extents elements = c.computesShapes ? Tracer(c).trace(original) : Extents();
  return elements.empty() ? std::nullopt : std::optional(elements);
}

std::optional<Extents> requireExtents(PatternContext &c, Value original,
                                      int64_t count, StringRef what) {
  std::optional<Extents> elements = findExtents(c, original);
  if (!c.require(
          elements && static_cast<int64_t>(elements->size()) == count,
          "its " + what +
              " is not a constant, or made from the sizes of tensors: TOSA's "
              "shapes cannot depend on data"))
    return std::nullopt;
  return elements;
}

std::optional<Extents> getResultExtents(PatternContext &c, Value original,
                                        Value result) {
  Shape shape = getStorageShape(result);
  if (ShapedType::isStaticShape(shape))
    return Extents(shape.begin(), shape.end());
  std::optional<Extents> extents =
      requireExtents(c, original, getRank(result), "shape");
  if (!extents)
    return std::nullopt;
  extents->resize(shape.size(), 2);
  return withStatic(*extents, shape);
}

} // namespace mlir::tosa_opt
