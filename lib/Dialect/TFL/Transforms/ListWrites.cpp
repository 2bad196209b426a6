//===- ListWrites.cpp - Recognition of list writes ------------------------===//
//
// TensorFlow's converter keeps a list in one tensor, and spells `list[i] =
// item`
//
//   concatenation(slice(list, [0, 0, ...], [i, -1, ...]),
//                 item,
//                 slice(list, [i + 1, 0, ...], [-1, -1, ...]))
//
// The slices have sizes that depend on `i`, though the result has not.
//
//===----------------------------------------------------------------------===//

#include "Dialect/TFL/Transforms/Prepare.h"

#include "Dialect/TFL/IR/ShapeQuery.h"
#include "Support/Constants.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::tfl {

/// The number of elements of `value`, if it is a constant full of `element`.
static std::optional<int64_t> countCopies(Value value, int64_t element) {
  ElementsAttr constant = getConstant(value);
  if (!constant || !constant.getElementType().isSignlessInteger() ||
      constant.size() > kMaxRank ||
      llvm::count(readInts(constant), element) != constant.size())
    return std::nullopt;
  return constant.size();
}

static Value skipReshapes(Value value) {
  while (isa_and_nonnull<ReshapeOp, ExpandDimsOp>(value.getDefiningOp()))
    value = value.getDefiningOp()->getOperand(0);
  return value;
}

/// The `x` of a vector `[x, rest, rest, ...]` of `rank` elements, or null.
static Value matchFirstEntry(Value vector, int64_t rest, int64_t rank) {
  Operation *op = vector.getDefiningOp();
  if (!isa_and_nonnull<ConcatenationOp, PackOp>(op))
    return rank == 1 ? skipReshapes(vector) : Value();
  int64_t count = 1;
  for (Value part : op->getOperands().drop_front())
    count += countCopies(part, rest).value_or(rank);
  return count == rank ? skipReshapes(op->getOperand(0)) : Value();
}

static bool isSuccessor(Value next, Value index) {
  auto add = next.getDefiningOp<AddOp>();
  auto matches = [&](Value a, Value b) {
    return skipReshapes(a) == index && countCopies(b, 1) == 1;
  };
  return add && add.getFusedActivationFunction() == Activation::NONE &&
         (matches(add.getLhs(), add.getRhs()) ||
          matches(add.getRhs(), add.getLhs()));
}

static bool isOneItem(Value item) {
  if (auto expand = item.getDefiningOp<ExpandDimsOp>();
      expand && countCopies(expand.getDim(), 0) == 1)
    return true;
  std::optional<Dims> shape = getRankedShape(item.getType());
  return shape && !shape->empty() && shape->front() == 1;
}

static bool rewriteListWrite(ConcatenationOp op) {
  if (op.getAxis() != 0 || op->getNumOperands() != 3 ||
      op.getFusedActivationFunction() != Activation::NONE)
    return false;
  auto head = op.getOperand(0).getDefiningOp<SliceOp>();
  Value item = op.getOperand(1);
  auto tail = op.getOperand(2).getDefiningOp<SliceOp>();
  if (!head || !tail || head.getInput() != tail.getInput() || !isOneItem(item))
    return false;
  Value list = head.getInput();
  for (Value part : {list, op.getOperand(0), item, op.getOperand(2)})
    if (getElementTypeOrSelf(part) != op.getType().getElementType())
      return false;

  std::optional<int64_t> rank = countCopies(head.getBegin(), 0);
  if (!rank || countCopies(tail.getSize(), -1) != rank)
    return false;
  Value index = matchFirstEntry(head.getSize(), -1, *rank);
  Value next = matchFirstEntry(tail.getBegin(), 0, *rank);
  if (!index || !next || !isSuccessor(next, index) ||
      !getElementTypeOrSelf(index).isSignlessInteger())
    return false;

  // The item goes where the tail begins, less one in the first dimension.
  OpBuilder builder(op);
  Location loc = op.getLoc();
  auto type = RankedTensorType::get({*rank}, getElementTypeOrSelf(index));
  Value step = createConstant(
      builder, loc, type,
      makeIntConstant(type, [](int64_t dim) { return dim == 0 ? 1 : 0; }));
  Value start = SubOp::create(builder, loc, type, tail.getBegin(), step);
  op.replaceAllUsesWith(DynamicUpdateSliceOp::create(builder, loc, op.getType(),
                                                     list, item, start)
                            .getResult());
  op.erase();
  return true;
}

bool rewriteListWrites(Operation *root) {
  bool changed = false;
  root->walk([&](ConcatenationOp op) { changed |= rewriteListWrite(op); });
  return changed;
}

} // namespace mlir::tosa_opt::tfl
