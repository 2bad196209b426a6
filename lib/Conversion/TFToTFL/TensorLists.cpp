//===- TensorLists.cpp - Lists as tensors ---------------------------------===//
//
// A list of N items of shape S becomes a tensor of shape N x S. An item that
// was never set is zero, as in TensorFlow.
//
//===----------------------------------------------------------------------===//

#include "Conversion/TFToTFL/Rules.h"
#include "Conversion/TFToTFL/Steps.h"

namespace mlir::tosa_opt::tf {

using namespace tfl;

/// The shape of the tensor that the op's list has become.
static Dims getListShape(NodeBuilder &b) {
  Value list = b.getOperand(0);
  if (isVariant(list.getType()))
    b.failForOperand("needs a list that this function makes, with a constant "
                     "length and items of one static shape");
  Dims shape = b.getShape(list);
  b.require(!shape.empty(), "needs a list");
  return b.hasFailed() ? Dims{1} : shape;
}

/// What the op's operand `index`, a shape in which -1 is unknown, says.
static std::optional<Dims> getItemShape(NodeBuilder &b, unsigned index) {
  Value operand = b.getOperand(index);
  std::optional<Dims> shape = ShapeQuery(b.getOp()).getInts(operand);
  if (!shape || b.getRank(operand) == 0)
    return std::nullopt;
  llvm::replace(*shape, int64_t{-1}, kUnknown);
  return shape;
}

/// The list that a TensorListReserve or EmptyTensorList makes for such items.
static Results allocate(NodeBuilder &b, ShapedType item) {
  Dims shape = {0};
  if (isOperator(b.getOp(), {"TensorListReserve"}))
    shape = b.getConstantInts(b.getOperand(1), 1, "num_elements");
  llvm::append_range(shape, item.getShape());
  return b.splat(0, item.getElementType(), shape);
}

static Results reserve(NodeBuilder &b) {
  TensorType item = getSubtype(b.getOp()->getResult(0).getType());
  if (auto type = b.getOp()->getAttrOfType<TypeAttr>("element_dtype");
      type && !item && type.getValue().isIntOrFloat())
    item = UnrankedTensorType::get(type.getValue());
  if (item) {
    FailureOr<std::optional<Dims>> shape =
        meetShapes(getRankedShape(item), getItemShape(b, 0));
    if (succeeded(shape) && *shape && isWithinLimits(**shape) &&
        ShapedType::isStaticShape(**shape))
      return allocate(b, item.clone(**shape));
  }
  return b.fail("needs items of one static shape; if it depends on an input, "
                "give --input-shape");
}

/// The op that made `list`, through the loops and branches that pass it on.
static Operation *findSource(Value list) {
  while (true) {
    Operation *op = list.getDefiningOp();
    unsigned index = op ? cast<OpResult>(list).getResultNumber()
                        : cast<BlockArgument>(list).getArgNumber();
    if (auto loop =
            dyn_cast<WhileOp>(op ? op : list.getParentBlock()->getParentOp()))
      list = loop.getOperand(index);
    else if (auto branch = dyn_cast_if_present<IfOp>(op))
      list = branch.getThenRegion().front().back().getOperand(index);
    else
      return op;
  }
}

bool allocatePendingList(Operation *op) {
  Value item;
  if (isOperator(op, {"TensorListSetItem", "TensorListPushBack"}) &&
      op->getNumOperands() > 1)
    item = op->getOperands().back();
  else if (isOperator(op, {"TensorListGetItem"}) && op->getNumOperands() > 0 &&
           op->getNumResults() == 1)
    item = op->getResult(0);
  auto type = item ? dyn_cast<RankedTensorType>(item.getType()) : nullptr;
  if (!type || !type.hasStaticShape() ||
      !isVariant(op->getOperand(0).getType()))
    return false;
  Operation *source = findSource(op->getOperand(0));
  if (!isOperator(source, {"TensorListReserve", "EmptyTensorList"}) ||
      source->getNumOperands() != 2 || source->hasAttr(kKeepAttrName))
    return false;
  NodeBuilder b(source);
  Results list = allocate(b, type);
  if (failed(b.check(list)))
    return false;
  b.commit(list);
  return true;
}

static Results fromTensor(NodeBuilder &b) {
  getListShape(b);
  return b.getOperand(0);
}

static Results stack(NodeBuilder &b) {
  int64_t length = getListShape(b).front();
  int64_t expected = b.getInt("num_elements", -1);
  b.require(expected < 0 || length == kUnknown || length == expected,
            "expects " + Twine(expected) + " items, but has " + Twine(length));
  return b.getOperand(0);
}

static Results getItems(NodeBuilder &b) {
  getListShape(b);
  return b.gather(b.getOperand(0), b.getOperand(1));
}

/// `item` as a list of one, if it suits the op's list.
static Value wrapItem(NodeBuilder &b, Value item) {
  Dims list = getListShape(b);
  Dims shape = b.getShape(item);
  b.requireSameElements({b.getOperand(0), item});
  b.require(
      succeeded(verifyCompatibleShape(ArrayRef(list).drop_front(), shape)),
      "puts an item of shape " + formatDims(shape) + " among others of " +
          formatDims(ArrayRef(list).drop_front()));
  return b.expandDims(item, 0);
}

static Results setItem(NodeBuilder &b) {
  Dims list = getListShape(b);
  int64_t index = ShapeQuery(b.getOp()).getInt(b.getOperand(1));
  bool isWithin = index >= 0 && index < list.front();
  b.require(isWithin || !b.getBool("resize_if_index_out_of_bounds"),
            "may grow its list, which needs a fixed length");
  b.require(isWithin || index == kUnknown || list.front() == kUnknown,
            "has an index out of range");
  Value item = wrapItem(b, b.getOperand(2));
  Value start = b.reshape(b.cast(b.getOperand(1), b.getI32()), 1);
  if (list.size() > 1)
    start = b.concat({start, b.ints(Dims(list.size() - 1, 0))}, 0);
  return b.make<DynamicUpdateSliceOp>({b.getOperand(0), item, start});
}

static Results pushBack(NodeBuilder &b) {
  Value item = wrapItem(b, b.getOperand(1));
  return getListShape(b).front() == 0 ? item
                                      : b.concat({b.getOperand(0), item}, 0);
}

static Results popBack(NodeBuilder &b) {
  Dims sizes = getListShape(b);
  b.require(sizes.front() > 0, "needs a list of known, positive length");
  int64_t last = b.hasFailed() ? 0 : sizes.front() - 1;
  llvm::replace(sizes, kUnknown, int64_t{-1});
  sizes.front() = last;
  Value list = b.getOperand(0);
  Results results =
      b.make<SliceOp>({list, b.ints(Dims(sizes.size(), 0)), b.ints(sizes)});
  results.push_back(b.gather(list, b.index(last)));
  return results;
}

static Results length(NodeBuilder &b) {
  getListShape(b);
  return b.gather(b.shapeOf(b.getOperand(0)), b.index(0));
}

static Results elementShape(NodeBuilder &b) {
  getListShape(b);
  Value sizes =
      b.make<SliceOp>({b.shapeOf(b.getOperand(0)), b.ints(1), b.ints(-1)});
  return b.cast(sizes, b.getResultElement());
}

static Results concat(NodeBuilder &b) {
  Dims shape = getListShape(b);
  if (shape.size() < 2 || multiplySizes(shape) == kUnknown)
    return b.fail("needs items of static shape that are not scalars");
  int64_t count = shape[0], rows = shape[1];
  shape[1] *= count;
  Results results = b.reshape(b.getOperand(0), ArrayRef(shape).drop_front());
  results.push_back(b.splat(rows, IntegerType::get(b.getContext(), 64), count));
  return results;
}

ArrayRef<Rule> getTensorListRules() {
  static constexpr Rule rules[] = {
      {"EmptyTensorList", 2, reserve},
      {"TensorListConcat", 1, concat},
      {"TensorListConcatV2", 3, concat},
      {"TensorListElementShape", 1, elementShape},
      {"TensorListFromTensor", 2, fromTensor},
      {"TensorListGather TensorListGetItem", 3, getItems},
      {"TensorListLength", 1, length},
      {"TensorListPopBack", 2, popBack},
      {"TensorListPushBack", 2, pushBack,
       "For TOSA, not on a list that a loop carries."},
      {"TensorListReserve", 2, reserve,
       "A constant length, and items of one static shape."},
      {"TensorListSetItem", 3, setItem, "The list does not grow."},
      {"TensorListStack", 2, stack},
  };
  return rules;
}

} // namespace mlir::tosa_opt::tf
