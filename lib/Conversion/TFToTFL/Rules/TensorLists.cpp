//===- TensorLists.cpp - Lists as tensors ---------------------------------===//
//
// A list of N items of shape S becomes a tensor of shape N x S. An item that
// was never set is zero, as in TensorFlow.
//
//===----------------------------------------------------------------------===//

#include "Conversion/TFToTFL/Rules/Rules.h"

namespace mlir::tosa_opt::tf {

using namespace tfl;

/// The shape of the tensor that the op's list has become.
static Dims getListShape(RuleContext &b) {
  Value list = b.getOperand(0);
  if (isVariant(list.getType()))
    b.failForOperand("needs a list that this function makes, with a constant "
                     "length and items of one static shape");
  Dims shape = b.getShape(list);
  b.require(!shape.empty(), "needs a list");
  return b.hasFailed() ? Dims{1} : shape;
}

/// What the op's operand `index`, a shape in which -1 is unknown, says.
static std::optional<Dims> getItemShape(RuleContext &b, unsigned index) {
  Value operand = b.getOperand(index);
  std::optional<Dims> shape = ShapeQuery(b.getOp()).getInts(operand);
  if (!shape || b.getRank(operand) == 0)
    return std::nullopt;
  llvm::replace(*shape, int64_t{-1}, kUnknown);
  return shape;
}

/// The list that a TensorListReserve or EmptyTensorList makes for such items.
static Results allocate(RuleContext &b, ShapedType item) {
  Dims shape = {0};
  if (isOperator(b.getOp(), {"TensorListReserve"}))
    shape = b.getConstantInts(b.getOperand(1), 1, "num_elements");
  llvm::append_range(shape, item.getShape());
  return b.splat(0, item.getElementType(), shape);
}

static Results reserve(RuleContext &b) {
  TensorType item = getSubtype(b.getOp()->getResult(0).getType());
  if (auto type = b.getAttr<TypeAttr>("element_dtype", "a type");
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
  if (isOperator(op, {"TensorListScatterIntoExistingList"}) &&
      op->getNumOperands() > 1)
    if (auto items = dyn_cast<RankedTensorType>(op->getOperand(1).getType());
        items && items.getRank() > 0)
      type = items.clone(items.getShape().drop_front());
  if (!type || !type.hasStaticShape() ||
      !isVariant(op->getOperand(0).getType()))
    return false;
  Operation *source = findSource(op->getOperand(0));
  if (!isOperator(source, {"TensorListReserve", "EmptyTensorList"}) ||
      source->getNumOperands() != 2 || source->hasAttr(kKeepAttrName))
    return false;
  IRRewriter rewriter(source);
  RuleContext b(rewriter, source);
  Results list = allocate(b, type);
  if (failed(b.check(list)))
    return false;
  b.commit(list);
  return true;
}

static Results fromTensor(RuleContext &b) {
  getListShape(b);
  return b.getOperand(0);
}

static Results stack(RuleContext &b) {
  int64_t length = getListShape(b).front();
  int64_t expected = b.getInt("num_elements", -1);
  b.require(expected < 0 || length == kUnknown || length == expected,
            "expects " + Twine(expected) + " items, but has " + Twine(length));
  return b.getOperand(0);
}

static Results getItems(RuleContext &b) {
  getListShape(b);
  return b.gather(b.getOperand(0), b.getOperand(1));
}

/// `item` as a list of one, if it suits the op's list.
static Value wrapItem(RuleContext &b, Value item) {
  Dims list = getListShape(b);
  Dims shape = b.getShape(item);
  b.requireSameElements({b.getOperand(0), item});
  b.require(
      succeeded(verifyCompatibleShape(ArrayRef(list).drop_front(), shape)),
      "puts an item of shape " + formatDims(shape) + " among others of " +
          formatDims(ArrayRef(list).drop_front()));
  return b.expandDims(item, 0);
}

/// `list`, cut or filled with zeros to `length` items.
static Value resize(RuleContext &b, Value list, int64_t length) {
  Dims shape = b.getShape(list);
  if (!b.require(
          !shape.empty() && multiplySizes(shape) != kUnknown && length >= 0,
          "needs a list of static shape, and a length that is not negative"))
    return list;
  int64_t present = std::exchange(shape.front(), length);
  if (length == present)
    return list;
  if (length < present)
    return b.make<SliceOp>(
        {list, b.ints(Dims(shape.size(), 0)), b.ints(shape)});
  shape.front() -= present;
  Value zeros = b.splat(0, getElementTypeOrSelf(list), shape);
  return present == 0 ? zeros : b.concat({list, zeros}, 0);
}

static Results resizeList(RuleContext &b) {
  getListShape(b);
  return resize(b, b.getOperand(0),
                b.getConstantInts(b.getOperand(1), 1, "size").front());
}

/// Sets the `items` at `indices`. The list grows to hold constant indices.
static Value setItems(RuleContext &b, Value list, int64_t length, Value items,
                      Value indices) {
  int64_t count = b.getShape(indices, 1, "indices").front();
  if (std::optional<Dims> known = ShapeQuery(b.getOp()).getInts(indices)) {
    for (int64_t index : *known) {
      b.require(llvm::isUInt<31>(index), "has an index out of range");
      length = b.hasFailed() ? 0 : std::max(length, index + 1);
    }
    if (length == count && *known == listAxes(count))
      return resize(b, items, count);
  }
  b.require(length > 0, "needs constant indices, or a list of fixed length");
  return overwrite(b, resize(b, list, length), indices, items);
}

static Results scatterInto(RuleContext &b) {
  return setItems(b, b.getOperand(0), getListShape(b).front(), b.getOperand(1),
                  b.getOperand(2));
}

static Results scatter(RuleContext &b) {
  Dims shape = getListShape(b);
  int64_t length =
      b.getOperands().size() == 4
          ? b.getConstantInts(b.getOperand(3), 1, "num_elements").front()
          : 0;
  shape.front() = 0;
  Value empty = b.splat(0, getElementTypeOrSelf(b.getOperand(0)), shape);
  return setItems(b, empty, length, b.getOperand(0), b.getOperand(1));
}

static Results split(RuleContext &b) {
  Dims shape = getListShape(b);
  Dims lengths = b.getConstantInts(b.getOperand(2), "lengths");
  if (lengths.empty() || lengths.front() <= 0 || !llvm::all_equal(lengths))
    return b.fail("needs equal, positive lengths");
  shape.front() = lengths.front();
  shape.insert(shape.begin(), lengths.size());
  return b.reshape(b.getOperand(0), shape);
}

static Results setItem(RuleContext &b) {
  Dims list = getListShape(b);
  int64_t index = ShapeQuery(b.getOp()).getInt(b.getOperand(1));
  Value items = b.getOperand(0);
  if (b.getBool("resize_if_index_out_of_bounds")) {
    b.require(llvm::isUInt<31>(index),
              "may grow its list, which needs a fixed length");
    list.front() = b.hasFailed() ? 0 : std::max(list.front(), index + 1);
    items = resize(b, items, list.front());
  }
  b.require((index >= 0 && index < list.front()) || index == kUnknown ||
                list.front() == kUnknown,
            "has an index out of range");
  Value item = wrapItem(b, b.getOperand(2));
  Value start = b.reshape(b.cast(b.getOperand(1), b.getI32()), 1);
  if (list.size() > 1)
    start = b.concat({start, b.ints(Dims(list.size() - 1, 0))}, 0);
  return b.make<DynamicUpdateSliceOp>({items, item, start});
}

static Results pushBack(RuleContext &b) {
  Value item = wrapItem(b, b.getOperand(1));
  return getListShape(b).front() == 0 ? item
                                      : b.concat({b.getOperand(0), item}, 0);
}

static Results popBack(RuleContext &b) {
  Dims sizes = getListShape(b);
  b.require(sizes.front() > 0, "needs a list of known, positive length");
  int64_t last = b.hasFailed() ? 0 : sizes.front() - 1;
  Value list = b.getOperand(0);
  Results results = resize(b, list, last);
  results.push_back(b.gather(list, b.index(last)));
  return results;
}

static Results length(RuleContext &b) {
  getListShape(b);
  return b.gather(b.shapeOf(b.getOperand(0)), b.index(0));
}

static Results elementShape(RuleContext &b) {
  getListShape(b);
  Value sizes =
      b.make<SliceOp>({b.shapeOf(b.getOperand(0)), b.ints(1), b.ints(-1)});
  return b.cast(sizes, b.getResultElement());
}

static Results concat(RuleContext &b) {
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
  static constexpr StringLiteral grows =
      "Only a constant index makes the list grow.";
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
      {"TensorListResize", 2, resizeList, "To a constant length."},
      {"TensorListScatter", 3, scatter, "Constant indices."},
      {"TensorListScatterIntoExistingList", 3, scatterInto, grows},
      {"TensorListScatterV2", 4, scatter, grows},
      {"TensorListSetItem", 3, setItem, grows},
      {"TensorListSplit", 3, split, "Into equal items."},
      {"TensorListStack", 2, stack},
  };
  return rules;
}

} // namespace mlir::tosa_opt::tf
