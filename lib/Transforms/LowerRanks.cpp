//===- LowerRanks.cpp - Ops of rank 6 at most -----------------------------===//
//
// Each op is rebuilt between reshapes. The builder joins a reshape to the one
// before it, so the tensors of high rank between two such ops lose their uses.
//
//===----------------------------------------------------------------------===//

#include "Builder/Tensors.h"
#include "Transforms/CleanUp.h"

#include "llvm/ADT/TypeSwitch.h"

namespace mlir::tosa_opt {

/// The three dimensions before, along and after `axis`.
static Shape viewAround(ArrayRef<int64_t> shape, int64_t axis) {
  return {getProduct(shape.take_front(axis)), shape[axis],
          getProduct(shape.drop_front(axis + 1))};
}

/// Applies `step` to a view around each axis in turn.
static Value alongEachAxis(TosaBuilder &b, Value x,
                           function_ref<Value(Value, int64_t axis)> step) {
  Shape shape(getShape(x));
  for (auto [axis, size] : llvm::enumerate(shape)) {
    x = step(b.reshape(x, viewAround(shape, axis)), axis);
    size = getShape(x)[1];
  }
  return x;
}

static Value tileTo(TosaBuilder &b, Value x, ArrayRef<int64_t> shape) {
  return alongEachAxis(b, x, [&](Value view, int64_t axis) {
    return b.tile(view, {1, shape[axis] / getShape(view)[1], 1});
  });
}

/// A copy of `op` whose first operands are these, with a result of `shape`.
static Value recreate(TosaBuilder &b, Operation *op, ValueRange operands,
                      ArrayRef<int64_t> shape) {
  Operation *copy = b.builder.clone(*op);
  copy->setOperands(0, operands.size(), operands);
  copy->getResult(0).setType(getTensorType(op->getResult(0)).clone(shape));
  return copy->getResult(0);
}

/// For an op that works along `axis`, and treats all other dimensions alike.
static Value lowerAlongAxis(TosaBuilder &b, Operation *op, int64_t axis) {
  auto views = llvm::map_to_vector(op->getOperands(), [&](Value x) {
    return b.reshape(x, viewAround(getShape(x), axis));
  });
  Shape shape = viewAround(getShape(op->getOperand(0)), axis);
  if (isa<tosa::ArgMaxOp>(op))
    shape.erase(shape.begin() + 1);
  else
    shape = viewAround(getShape(op->getResult(0)), axis);
  Value result = recreate(b, op, views, shape);
  result.getDefiningOp()->setAttr("axis", b.builder.getI32IntegerAttr(1));
  return result;
}

static Value lowerTranspose(TosaBuilder &b, tosa::TransposeOp op) {
  // The dimensions that stay neighbours move as one run.
  ArrayRef<int64_t> shape = getShape(op.getInput1());
  SmallVector<int64_t> starts, sizes(shape.size(), 1);
  int64_t next = -1;
  for (int64_t axis : op.getPerms()) {
    if (axis != next)
      starts.push_back(axis);
    sizes[starts.back()] *= shape[axis];
    next = axis + 1;
  }
  llvm::erase_if(starts, [&](int64_t start) { return sizes[start] == 1; });
  SmallVector<int64_t> order = starts;
  llvm::sort(order);
  auto getSizes = [&](ArrayRef<int64_t> runs) {
    return llvm::map_to_vector(runs, [&](int64_t run) { return sizes[run]; });
  };

  // While too many are left, the next run is brought to its place alone.
  Value x = op.getInput1();
  int64_t placed = 1;
  ArrayRef<int64_t> wanted = starts;
  while (static_cast<int64_t>(order.size()) + (placed != 1) > kMaxLevelRank) {
    int64_t *run = llvm::find(order, wanted.consume_front());
    Shape view = viewAround(getSizes(order), run - order.begin());
    view.insert(view.begin(), placed);
    x = b.moveAxis(b.reshape(x, view), 2, 1);
    placed *= sizes[*run];
    order.erase(run);
  }
  Shape view(placed != 1, placed), permutation(placed != 1, 0);
  for (int64_t run : wanted)
    permutation.push_back(view.size() +
                          (llvm::find(order, run) - order.begin()));
  llvm::append_range(view, getSizes(order));
  return b.transpose(b.reshape(x, view), permutation);
}

/// The first `count` operands broadcast. Neighbouring dimensions are merged
/// where each operand repeats both or neither.
static Value lowerElementwise(TosaBuilder &b, Operation *op, unsigned count) {
  ArrayRef<int64_t> shape = getShape(op->getResult(0));
  auto rescale = dyn_cast<tosa::RescaleOp>(op);
  if (rescale && rescale.getPerChannel()) {
    Shape rows = {getProduct(shape.drop_back()), shape.back()};
    return recreate(b, op, b.reshape(op->getOperand(0), rows), rows);
  }
  SmallVector<Value> operands(op->getOperands().take_front(count));
  Shape merged;
  SmallVector<Shape> views(count);
  for (auto [axis, size] : llvm::enumerate(shape)) {
    if (size == 1)
      continue;
    bool joins = !merged.empty();
    for (auto [x, view] : llvm::zip_equal(operands, views))
      joins = joins && (view.back() == 1) == (getShape(x)[axis] == 1);
    (joins ? merged.back() : merged.emplace_back(1)) *= size;
    for (auto [x, view] : llvm::zip_equal(operands, views))
      (joins ? view.back() : view.emplace_back(1)) *= getShape(x)[axis];
  }
  bool fits = merged.size() <= kMaxLevelRank;
  for (auto [x, view] : llvm::zip_equal(operands, views)) {
    x = b.reshape(x, view);
    if (!fits)
      x = b.reshape(tileTo(b, x, merged), kDynamic);
  }
  return recreate(b, op, operands, fits ? merged : Shape{getProduct(merged)});
}

/// The elements of the result of `op`, in any shape; or null.
static Value lowerOp(TosaBuilder &b, Operation *op) {
  Value x = op->getOperand(0);
  ArrayRef<int64_t> shape = getShape(op->getResult(0));
  if (auto axis = op->getAttrOfType<IntegerAttr>("axis"))
    return lowerAlongAxis(b, op, axis.getInt());
  return TypeSwitch<Operation *, Value>(op)
      .Case<tosa::IdentityOp, tosa::ReshapeOp>([&](auto) { return x; })
      .Case([&](tosa::TransposeOp transpose) {
        return lowerTranspose(b, transpose);
      })
      .Case([&](tosa::SliceOp slice) {
        SmallVector<int64_t> start = getShapeValues(slice.getStart());
        return alongEachAxis(b, x, [&](Value view, int64_t axis) {
          return b.sliceAxis(view, 1, start[axis], shape[axis]);
        });
      })
      .Case([&](tosa::PadOp pad) {
        SmallVector<int64_t> amounts = getShapeValues(pad.getPadding());
        return alongEachAxis(b, x, [&](Value view, int64_t axis) {
          return b.padAxis(view, 1, amounts[2 * axis], amounts[2 * axis + 1],
                           pad.getPadConst());
        });
      })
      .Case([&](tosa::TileOp) { return tileTo(b, x, shape); })
      .Case<tosa::CastOp, tosa::NegateOp, tosa::RescaleOp, tosa::TableOp>(
          [&](auto) { return lowerElementwise(b, op, 1); })
      .Case([&](tosa::MulOp) { return lowerElementwise(b, op, 2); })
      .Default([&](Operation *) {
        return op->hasTrait<OpTrait::tosa::TosaElementwiseOperator>()
                   ? lowerElementwise(b, op, op->getNumOperands())
                   : Value();
      });
}

static bool isKnown(Value value) {
  auto tensor = dyn_cast<RankedTensorType>(value.getType());
  return tensor ? tensor.hasStaticShape() && tensor.getNumElements() != 0
                : value.getDefiningOp<tosa::ConstShapeOp>() != nullptr;
}

bool lowerRanks(Operation *root) { return lowerRanksPast(root, kMaxLevelRank); }

bool lowerRanksPast(Operation *root, int64_t rank) {
  auto isTooHigh = [&](Type type) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    return tensor && tensor.getRank() > rank;
  };
  SmallVector<Operation *> ops;
  root->walk([&](tosa::TosaOp op) {
    if (op->getNumResults() == 1 && op->getNumOperands() != 0 &&
        op->getNumRegions() == 0 &&
        (isTooHigh(op->getResult(0).getType()) ||
         llvm::any_of(op->getOperandTypes(), isTooHigh)) &&
        isKnown(op->getResult(0)) && llvm::all_of(op->getOperands(), isKnown))
      ops.push_back(op);
  });
  for (Operation *op : ops) {
    IRRewriter rewriter(op);
    TosaBuilder b(rewriter, op->getLoc());
    if (Value lowered = lowerOp(b, op))
      rewriter.replaceOp(op, b.reshape(lowered, getShape(op->getResult(0))));
  }
  return !ops.empty();
}

} // namespace mlir::tosa_opt
