//===- DynamicSizes.cpp - Sizes that are known to be equal ----------------===//

#include "Dialect/TFL/Transforms/DynamicSizes.h"

#include "Dialect/TFL/IR/Geometry.h"
#include "Dialect/TFL/Transforms/Evaluate.h"
#include "Support/Constants.h"

#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::tfl {

//===----------------------------------------------------------------------===//
// Inference
//
// An op's own rule is run twice, with an unknown size n set to 1 and to kProbe.
// One op computes a monotonic sum, product or quotient of n, which is k * n for
// every n if it is for those two, unless it has a threshold beyond kProbe.
//===----------------------------------------------------------------------===//

static constexpr int64_t kProbe = 1021;
/// The most unknown sizes that are probed for one op.
static constexpr size_t kMaxProbed = 4;

static bool isIndexType(Type element) {
  return element.isSignlessInteger(32) || element.isSignlessInteger(64);
}

namespace {
struct Probe : ShapeQuery {
  Probe(Operation *op, const ShapeAnalysis &analysis, Dimension dimension,
        int64_t size)
      : ShapeQuery(op), analysis(analysis), dimension(dimension), size(size) {}

  void substitute(int64_t &number, const Multiple &multiple) const {
    if (number == kUnknown && multiple.of == dimension)
      number = multiple.factor * size;
  }

  std::optional<Dims> findShape(Value value) const override {
    std::optional<Dims> shape = analysis.getShape(value);
    if (shape)
      for (auto [axis, number] : llvm::enumerate(*shape))
        substitute(number, analysis.getSize(value, axis));
    return shape;
  }

  std::optional<Dims> findValues(Value value) const override {
    if (!isIndexType(getElementTypeOrSelf(value)))
      return std::nullopt;
    std::optional<Dims> elements = analysis.getElements(value);
    if (const Fact *fact = analysis.find(value); fact && elements)
      for (auto [number, multiple] :
           llvm::zip(*elements, fact->elementMultiples))
        substitute(number, multiple);
    return elements;
  }

  /// After `run`, the elements of a result whose shape is tracked.
  std::optional<Dims> evaluateResult(OpResult result) {
    return evaluate(result, *this, [&](Value value) {
      return isIndexType(getElementTypeOrSelf(value))
                 ? findValues(value)
                 : analysis.getElements(value);
    });
  }

  const ShapeAnalysis &analysis;
  Dimension dimension;
  int64_t size;
};
} // namespace

static bool hasFarThreshold(Operation *op, const ShapeAnalysis &analysis) {
  if (isa<MinimumOp, ReduceMinOp, FloorModOp>(op))
    return isIndexType(getElementTypeOrSelf(op->getResult(0)));
  if (!isa<StridedSliceOp>(op))
    return false;
  for (Value bounds : op->getOperands().slice(1, 2))
    for (int64_t bound : analysis.getElements(bounds).value_or(Dims()))
      if (bound != kUnknown && std::abs(bound) >= kProbe && bound < INT32_MAX)
        return true;
  return false;
}

/// Explains the unknown `numbers` by their values in the two probes. Only an op
/// that `divides` may cancel the unknown size.
static void explain(MutableArrayRef<int64_t> numbers,
                    SmallVectorImpl<Multiple> &multiples, Dimension dimension,
                    const std::optional<Dims> &atOne,
                    const std::optional<Dims> &atProbe, bool divides) {
  if (!atOne || !atProbe || atOne->size() != numbers.size() ||
      atProbe->size() != numbers.size())
    return;
  for (auto [i, number] : llvm::enumerate(numbers)) {
    int64_t factor = (*atOne)[i];
    if (number != kUnknown || factor <= 0 || factor > INT32_MAX)
      continue;
    if ((*atProbe)[i] == factor * kProbe) {
      multiples.resize(numbers.size());
      multiples[i] = {dimension, factor};
    } else if (divides && (*atProbe)[i] == factor) {
      number = factor;
    }
  }
}

static void probe(Operation *op, const ShapeAnalysis &analysis,
                  Dimension dimension, MutableArrayRef<Fact> facts) {
  Probe one(op, analysis, dimension, 1);
  Probe many(op, analysis, dimension, kProbe);
  if (failed(one.run()) || failed(many.run()))
    return;
  for (auto [result, fact] : llvm::zip_equal(op->getResults(), facts)) {
    Type element = getElementTypeOrSelf(result);
    if (!fact.shape)
      continue;
    unsigned index = result.getResultNumber();
    if (!isIndexType(element) || !isTracked(*fact.shape, element) ||
        one.getResult(index) != fact.shape ||
        many.getResult(index) != fact.shape) {
      explain(*fact.shape, fact.sizeMultiples, dimension, one.getResult(index),
              many.getResult(index), /*divides=*/isa<ReshapeOp>(op));
      continue;
    }
    if (!fact.elements)
      fact.elements = Dims(ShapedType::getNumElements(*fact.shape), kUnknown);
    explain(*fact.elements, fact.elementMultiples, dimension,
            one.evaluateResult(result), many.evaluateResult(result),
            /*divides=*/false);
  }
}

void inferMultiples(Operation *op, const ShapeAnalysis &analysis,
                    MutableArrayRef<Fact> facts) {
  llvm::SmallSetVector<Dimension, kMaxProbed> dimensions;
  for (Value operand : op->getOperands()) {
    for (auto [axis, size] :
         llvm::enumerate(analysis.getShape(operand).value_or(Dims())))
      if (size == kUnknown)
        dimensions.insert(analysis.getSize(operand, axis).of);
    if (const Fact *fact = analysis.find(operand))
      for (const Multiple &multiple : fact->elementMultiples)
        if (multiple.factor != 0)
          dimensions.insert(multiple.of);
  }
  if (dimensions.empty() || hasFarThreshold(op, analysis))
    return;
  for (Dimension dimension : dimensions.getArrayRef().take_front(kMaxProbed))
    probe(op, analysis, dimension, facts);
}

//===----------------------------------------------------------------------===//
// Rewrites
//===----------------------------------------------------------------------===//

static Value createIndices(ImplicitLocOpBuilder &builder, Type element,
                           ArrayRef<int64_t> values) {
  auto type =
      RankedTensorType::get({static_cast<int64_t>(values.size())}, element);
  return createConstant(
      builder, builder.getLoc(), type,
      makeIntConstant(type, [&](int64_t i) { return values[i]; }));
}

/// Builds an op from `input` and lists of integers, where -1 stands for an
/// unknown one. Its result has this shape.
template <typename OpT>
static Value createWithLists(ImplicitLocOpBuilder &builder,
                             ArrayRef<int64_t> shape, Value input,
                             ArrayRef<Dims> lists) {
  SmallVector<Value> operands = {input};
  for (Dims list : lists) {
    llvm::replace(list, kUnknown, int64_t{-1});
    unsigned width = llvm::all_of(list, llvm::isInt<32>) ? 32 : 64;
    operands.push_back(
        createIndices(builder, builder.getIntegerType(width), list));
  }
  Type type = RankedTensorType::get(shape, getElementTypeOrSelf(input));
  return OpT::create(builder, TypeRange(type), operands);
}

/// As many i32 zeros as `count` says, made from a line of its tensor.
static Value createZeros(ImplicitLocOpBuilder &builder, const Multiple &count) {
  auto [tensor, axis] = count.of;
  Dims size(cast<RankedTensorType>(tensor.getType()).getRank(), 1);
  size[axis] = kUnknown;
  Dims any = {kUnknown};
  Value line = createWithLists<SliceOp>(builder, size, tensor,
                                        {Dims(size.size(), 0), size});
  line = createWithLists<ReshapeOp>(builder, any, line, {any});
  line = ZerosLikeOp::create(builder, line.getType(), line);
  // Any kind of element can be compared, but not any can be cast.
  line = NotEqualOp::create(
      builder, RankedTensorType::get(any, builder.getI1Type()), line, line);
  line = CastOp::create(builder,
                        RankedTensorType::get(any, builder.getI32Type()), line);
  return createWithLists<TileOp>(builder, any, line, {Dims{count.factor}});
}

/// The known elements of a list, and the multiples that explain the others.
static const Fact *findExplainedList(Value list,
                                     const ShapeAnalysis &analysis) {
  const Fact *fact = analysis.find(list);
  if (!fact || fact->elementMultiples.empty())
    return nullptr;
  for (auto [number, multiple] :
       llvm::zip_equal(*fact->elements, fact->elementMultiples))
    if (number == kUnknown && multiple.factor == 0)
      return nullptr;
  return fact;
}

/// Rebuilds a fill, broadcast or tile. A dimension of size 1 is repeated a
/// dynamic number of times by gathering it with that many zeros.
static void bypassInRepetition(Operation *op, Value input, Value list,
                               const ShapeAnalysis &analysis) {
  const Fact *sizes = findExplainedList(list, analysis);
  std::optional<Dims> shape = getRankedShape(input.getType());
  std::optional<Dims> wanted = getRankedShape(op->getResult(0).getType());
  if (!sizes || !shape || !wanted || ShapedType::isStaticShape(*wanted) ||
      getElementTypeOrSelf(input) != getElementTypeOrSelf(op->getResult(0)))
    return;
  if (isa<FillOp>(op))
    shape->clear();
  size_t added = wanted->size() - shape->size();
  shape->insert(shape->begin(), added, 1);

  Dims multiples, tiled = *shape, gathered;
  for (auto [axis, number] : llvm::enumerate(*sizes->elements)) {
    int64_t size = (*shape)[axis];
    bool isKept = !isa<TileOp>(op) && size != 1;
    if (isKept && size == kUnknown && number != 1 &&
        (number != kUnknown || !(analysis.getSize(input, axis - added) ==
                                 sizes->elementMultiples[axis])))
      return;
    if (!isKept && (number == kUnknown ? size != 1 : number < 1))
      return;
    if (!isKept && number == kUnknown)
      gathered.push_back(axis);
    multiples.push_back(isKept || number == kUnknown ? 1 : number);
    if (size != kUnknown)
      tiled[axis] *= multiples.back();
  }
  bool needsReshape = added != 0 || isa<FillOp>(op);
  if (needsReshape && llvm::count(*shape, kUnknown) > 1)
    return;

  ImplicitLocOpBuilder builder(op->getLoc(), op);
  Value x = input;
  if (needsReshape)
    x = createWithLists<ReshapeOp>(builder, *shape, x, {*shape});
  x = createWithLists<TileOp>(builder, tiled, x, {multiples});
  for (int64_t axis : gathered) {
    tiled[axis] = kUnknown;
    Value zeros = createZeros(builder, sizes->elementMultiples[axis]);
    x = GatherOp::create(builder, cast<TensorType>(x.getType()).clone(tiled), x,
                         zeros, static_cast<int32_t>(axis));
  }
  op->getResult(0).replaceAllUsesWith(
      CastOp::create(builder, op->getResult(0).getType(), x));
}

/// Makes the sizes or ends of a slice constant, if each unknown one is the size
/// of its dimension. `entries` has the list's entry for each dimension, or -1.
static void bypassInSlice(Operation *op, ArrayRef<int64_t> entries,
                          int64_t toTheEnd, const ShapeAnalysis &analysis) {
  OpOperand &list = op->getOpOperand(2);
  const Fact *fact = findExplainedList(list.get(), analysis);
  if (!fact)
    return;
  Dims numbers = *fact->elements;
  for (auto [axis, entry] : llvm::enumerate(entries))
    if (entry >= 0 && numbers[entry] == kUnknown &&
        analysis.getSize(op->getOperand(0), axis) ==
            fact->elementMultiples[entry])
      numbers[entry] = toTheEnd;
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  if (!llvm::is_contained(numbers, kUnknown))
    list.set(createIndices(builder, getElementTypeOrSelf(list.get()), numbers));
}

void bypassDynamicSizes(Operation *op, const ShapeAnalysis &analysis) {
  if (!isa<FillOp, BroadcastToOp, TileOp, SliceOp, StridedSliceOp>(op) ||
      !llvm::all_of(op->getOperandTypes(), llvm::IsaPred<RankedTensorType>) ||
      !analysis.find(op->getResult(0)))
    return;
  Value first = op->getOperand(0);
  if (isa<FillOp>(op))
    return bypassInRepetition(op, op->getOperand(1), first, analysis);
  if (isa<BroadcastToOp, TileOp>(op))
    return bypassInRepetition(op, first, op->getOperand(1), analysis);
  if (isa<SliceOp>(op)) {
    int64_t rank = cast<RankedTensorType>(first.getType()).getRank();
    return bypassInSlice(op, llvm::to_vector(llvm::seq(rank)), -1, analysis);
  }
  auto slice = cast<StridedSliceOp>(op);
  ShapeQuery query(op);
  std::optional<StridedSliceLayout> layout = resolveStridedSlice(slice, query);
  if (layout && !slice.getOffset())
    bypassInSlice(op, layout->entries, INT32_MAX, analysis);
}

} // namespace mlir::tosa_opt::tfl
