//===- StableHLO.cpp - StableHLO's builtins -------------------------------===//
//
// Preparation has turned most of them into TFL's own ops. These are the rest.
//
//===----------------------------------------------------------------------===//

#include "Dialect/TFL/Transforms/StableHLO.h"

#include "Conversion/TFLToTosa/Patterns/Families.h"
#include "Conversion/TFLToTosa/Patterns/Scatters.h"
#include "Conversion/TFLToTosa/Patterns/Sorting.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

namespace mlir::tosa_opt {

static bool requireIntegers(Operation *op, PatternContext &c) {
  Value result = op->getResult(0);
  if (!getElementType(result).isInteger())
    c.refuseType(result);
  c.requireSameElements({result, op->getOperand(0), op->getOperand(1)});
  return c.getRefusal().empty();
}

static Results convertBitwise(Operation *op, PatternContext &c) {
  if (!requireIntegers(op, c))
    return {};
  Value x = c.get(op->getOperand(0));
  Value y = c.get(op->getOperand(1));
  bool isAnd = isa<tfl::HLOAndOp>(op);
  if (getElementType(x) == c.i1)
    return isAnd ? c.logicalAnd(x, y) : c.logicalOr(x, y);
  return isAnd ? c.bitwiseAnd(x, y) : c.binary<tosa::BitwiseOrOp>(x, y);
}

static Results convertShiftLeft(tfl::HLOShiftLeftOp op, PatternContext &c) {
  if (!requireIntegers(op, c))
    return {};
  if (isBool(op))
    return c.refuseType(op);
  // TOSA does not define a shift by the width or more, which leaves 0.
  Value amount = c.get(op.getRhs());
  int64_t width = getElementType(amount).getIntOrFloatBitWidth();
  Value limited = c.bitwiseAnd(amount, width - 1);
  Value shifted = c.shiftLeft(c.get(op.getLhs()), limited);
  return c.select(c.equal(amount, limited), shifted, 0);
}

static bool areAxes(ArrayRef<int64_t> axes, int64_t rank) {
  llvm::SmallDenseSet<int64_t> seen;
  return llvm::all_of(axes, [&](int64_t axis) {
    return axis >= 0 && axis < rank && seen.insert(axis).second;
  });
}

namespace {
/// What gather and scatter share: a tensor of indices gives the starts of boxes
/// in a whole, and another tensor holds the contents of those boxes.
struct Placement {
  /// The dimensions of the contents that run through a box.
  ArrayRef<int64_t> boxAxes;
  /// The dimensions of the whole that a box has one element of, and drops.
  ArrayRef<int64_t> droppedAxes;
  /// The dimension of the whole that each index of a start is for.
  ArrayRef<int64_t> indexedAxes;
  /// The dimension of the indices that runs through a start.
  int64_t vectorAxis;

  /// The order that puts the dimensions of the contents as [boxes..., box...].
  Shape getOrder(int64_t rank) const {
    Shape order;
    for (int64_t axis : llvm::seq(rank))
      if (!llvm::is_contained(boxAxes, axis))
        order.push_back(axis);
    llvm::append_range(order, boxAxes);
    return order;
  }

  /// The boxes, or nothing after a refusal. All values are originals.
  std::optional<Boxes> locate(PatternContext &c, Value whole, Value indices,
                              Value contents, bool movesInside) const;
};
} // namespace

std::optional<Boxes> Placement::locate(PatternContext &c, Value whole,
                                       Value indices, Value contents,
                                       bool movesInside) const {
  int64_t rank = getRank(whole);
  Shape batch(getShape(indices));
  int64_t depth = 1;
  if (vectorAxis >= 0 && vectorAxis < getRank(indices)) {
    depth = batch[vectorAxis];
    batch.erase(batch.begin() + vectorAxis);
  }
  bool isValid =
      vectorAxis >= 0 && vectorAxis <= getRank(indices) &&
      areAxes(boxAxes, getRank(contents)) && areAxes(droppedAxes, rank) &&
      areAxes(indexedAxes, rank) &&
      static_cast<int64_t>(indexedAxes.size()) == depth &&
      static_cast<int64_t>(boxAxes.size() + droppedAxes.size()) == rank;
  Shape sizes;
  if (isValid) {
    SmallVector<int64_t> ordered =
        applyPermutation(getShape(contents), getOrder(getRank(contents)));
    isValid = ArrayRef(ordered).drop_back(boxAxes.size()) == ArrayRef(batch);
    const int64_t *next = boxAxes.begin();
    for (auto [axis, extent] : llvm::enumerate(getShape(whole))) {
      bool isDropped = llvm::is_contained(droppedAxes, int64_t(axis));
      sizes.push_back(isDropped ? 1 : getShape(contents)[*next++]);
      isValid &= sizes.back() <= extent;
    }
  }
  if (!c.require(isValid, "its dimension numbers do not fit its tensors") ||
      !c.require(isPlainInteger(indices), "its indices are not integers"))
    return std::nullopt;

  Value all = c.getInt32(indices);
  SmallVector<Value> starts(rank);
  for (auto [i, axis] : llvm::enumerate(indexedAxes))
    starts[axis] = depth == 1 ? all : c.sliceAxis(all, vectorAxis, i, 1);
  return Boxes(c, getShape(whole), sizes, starts, getProduct(batch),
               movesInside);
}

static Results convertGather(tfl::HLOGatherOp op, PatternContext &c) {
  Placement placement = {op.getOffsetDims(), op.getCollapsedSliceDims(),
                         op.getStartIndexMap(), op.getIndexVectorDim()};
  std::optional<Boxes> boxes = placement.locate(
      c, op.getInput(), op.getStartIndices(), op, /*movesInside=*/true);
  if (!boxes)
    return {};
  Value picked =
      c.gather(boxes->getRows(c.getLike(op.getInput(), op)), boxes->indices);
  Shape order = placement.getOrder(getRank(op));
  return c.transpose(c.reshape(picked, applyPermutation(getShape(op), order)),
                     invertPermutationVector(order));
}

static bool returnsSecondArgument(Region &region) {
  Block &body = region.front();
  return body.getNumArguments() == 2 &&
         llvm::equal(body.getTerminator()->getOperands(),
                     body.getArguments().drop_front());
}

static constexpr StringLiteral kUnknownCombiner =
    "its body is not one add, multiply, minimum, maximum, and or or of two "
    "values";

static Results convertScatter(tfl::HLOScatterOp op, PatternContext &c) {
  std::optional<Reduction> kind =
      getReduction(tfl::matchCombiner(op.getBody())
                       .value_or(tfl::ReduceFunction::UNSUPPORTED));
  if (op->getNumOperands() != 3 || op->getNumResults() != 1 ||
      (!kind && !returnsSecondArgument(op.getBody())))
    return c.refuse(kUnknownCombiner);
  Value input = op.getOperand(0), updates = op.getOperand(2);
  Value result = op.getResult(0);
  Placement placement = {op.getUpdateWindowDims(), op.getInsertedWindowDims(),
                         op.getScatterDimsToOperandDims(),
                         op.getIndexVectorDim()};
  std::optional<Boxes> boxes = placement.locate(c, input, op.getOperand(1),
                                                updates, /*movesInside=*/false);
  if (!boxes || !c.requireSameElements({input, updates, result}))
    return {};
  auto get = [&](Value original) {
    return kind ? getCombinable(c, *kind, original) : c.get(original);
  };
  Value rows = boxes->getRows(get(input));
  Value contents =
      c.transpose(get(updates), placement.getOrder(getRank(updates)));
  rows =
      scatterRows(c, kind, rows, boxes->indices, boxes->getBoxRows(contents));
  rows = c.reshape(rows, getShape(input));
  return kind ? fromCombinable(c, *kind, rows, result) : rows;
}

static Results convertSort(tfl::HLOSortOp op, PatternContext &c) {
  // The comparator's arguments are a pair from each input.
  Block &body = op.getBody().front();
  Operation *yield = body.getTerminator();
  Operation *compare = yield->getNumOperands() == 1
                           ? yield->getOperand(0).getDefiningOp()
                           : nullptr;
  SmallVector<unsigned, 2> compared;
  if (isa_and_nonnull<tfl::LessOp, tfl::GreaterOp>(compare))
    for (Value operand : compare->getOperands())
      if (auto argument = dyn_cast<BlockArgument>(operand);
          argument && argument.getOwner() == &body)
        compared.push_back(argument.getArgNumber());
  if (compared.size() != 2 || (compared[0] ^ compared[1]) != 1 ||
      body.getNumArguments() != 2 * op->getNumOperands())
    return c.refuse("its comparator is not one less or greater of an input");

  Value key = op.getOperand(compared[0] / 2);
  int64_t last = getRank(key) - 1;
  int64_t axis = normalizeAxis(op.getDimension(), last + 1);
  if (axis < 0 || axis > last || op->getNumResults() != op->getNumOperands() ||
      failed(verifyCompatibleShapes(op->getOperandTypes())))
    return c.refuse("its dimension or its shapes do not fit its inputs");
  if (isBool(key))
    return c.refuseType(key);
  auto getRows = [&](Value x) {
    return c.reshape(c.moveAxis(x, axis, last), {kDynamic, getShape(x)[axis]});
  };
  bool descending = isa<tfl::GreaterOp>(compare) == (compared[0] < compared[1]);
  Value order = findOrder(c, getRows(c.getOrdered(key)), descending);
  Shape moved(getShape(key));
  std::rotate(moved.begin() + axis, moved.begin() + axis + 1, moved.end());
  Results sorted;
  for (auto [input, result] :
       llvm::zip_equal(op.getInputs(), op.getResults())) {
    Value rows = pickInRows(c, getRows(c.getLike(input, result)), order);
    sorted.push_back(c.moveAxis(c.reshape(rows, moved), last, axis));
  }
  return sorted;
}

/// Adds patterns that only say why preparation has left an op.
template <typename... OpTs>
static void explain(PatternList &list, StringLiteral reason) {
  list.addEach<OpTs...>(
      [reason](Operation *, PatternContext &c) { return c.refuse(reason); });
}

void populateStableHLO(PatternList &list) {
  list.addEach<tfl::HLOAndOp, tfl::HLOOrOp>(convertBitwise, kDynamicShapes);
  list.add(convertShiftLeft, kDynamicShapes);
  list.add(convertGather);
  list.add(convertScatter);
  list.add(convertSort);
  explain<tfl::HLOReduceOp, tfl::HLOReduceWindowOp>(list, kUnknownCombiner);
  explain<tfl::HLOCompareOp>(list, "TOSA has no total order of floats");
  explain<tfl::HLOConvolutionOp>(
      list, "it needs floats, no batch groups, and at most 3 spatial "
            "dimensions, or 2 with feature groups");
}

} // namespace mlir::tosa_opt
