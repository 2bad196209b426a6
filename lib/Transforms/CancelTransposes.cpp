//===- CancelTransposes.cpp - Fewer moves of data -------------------------===//

#include "Transforms/CleanUp.h"
#include "Transforms/Rewriting.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

namespace mlir::tosa_opt {

using Permutation = SmallVector<int64_t>;

static Permutation getPermutation(tosa::TransposeOp op) {
  return llvm::to_vector_of<int64_t>(op.getPerms());
}

/// The operands of `op` that have its result's layout, if the op works just as
/// well on them transposed. Else none.
static OperandRange getTransposable(Operation *op) {
  OperandRange all = op->getOperands();
  if (auto rescale = dyn_cast<tosa::RescaleOp>(op))
    return all.take_front(rescale.getPerChannel() ? 0 : 1);
  if (auto pad = dyn_cast<tosa::PadOp>(op))
    return all.take_front(getShapeValues(pad.getPadding()).empty() ? 0 : 1);
  if (isa<tosa::CastOp, tosa::NegateOp, tosa::TableOp>(op))
    return all.take_front();
  if (isa<tosa::MulOp>(op))
    return all.take_front(2);
  bool isElementwise = op->hasTrait<OpTrait::tosa::TosaElementwiseOperator>();
  return all.take_front(isElementwise || isa<tosa::ConcatOp>(op) ? all.size()
                                                                 : 0);
}

namespace {
/// The ops before a transpose that can run in the layout after it, because all
/// that enters them is a constant, or was in that layout before.
class TransposedRegion {
public:
  explicit TransposedRegion(tosa::TransposeOp last)
      : permutation(getPermutation(last)), last(last) {}

  /// The result of the transpose, made without one, or null.
  Value rebuild(TosaBuilder &b) {
    if (!collect(last.getInput1()))
      return {};
    for (Operation *op : ops)
      for (Operation *user : op->getUsers())
        if (user != last && !ops.contains(user))
          return {};
    for (Operation *op : ops)
      moved[op->getResult(0)] = rebuild(b, op);
    return get(b, last.getInput1());
  }

private:
  bool collect(Value x) {
    constexpr unsigned kMaxVisits = 256;
    constexpr int64_t kMaxConstant = 1 << 16;
    Operation *op = x.getDefiningOp();
    auto type = dyn_cast<RankedTensorType>(x.getType());
    if (!op || !type || !type.hasStaticShape() || ++visits > kMaxVisits ||
        type.getShape().size() != permutation.size())
      return false;
    if (auto first = dyn_cast<tosa::TransposeOp>(op))
      return first.getInput1().getType().hasStaticShape() &&
             llvm::is_sorted(
                 applyPermutation(getPermutation(first), permutation));
    if (getTosaConstant(x))
      return type.getNumElements() <= kMaxConstant;
    OperandRange operands = getTransposable(op);
    if (!ops.contains(op) &&
        (operands.empty() || op->getBlock() != last->getBlock() ||
         !llvm::all_of(operands, [&](Value y) { return collect(y); })))
      return false;
    ops.insert(op);
    return true;
  }

  Value get(TosaBuilder &b, Value x) {
    if (auto first = x.getDefiningOp<tosa::TransposeOp>())
      return first.getInput1();
    return moved.contains(x) ? moved[x] : b.transpose(x, permutation);
  }

  Value rebuild(TosaBuilder &b, Operation *op) {
    auto operands = llvm::map_to_vector(getTransposable(op),
                                        [&](Value x) { return get(b, x); });
    if (auto pad = dyn_cast<tosa::PadOp>(op)) {
      Shape before = getShapeValues(pad.getPadding()), after;
      for (int64_t axis : permutation)
        after.append({before[2 * axis], before[2 * axis + 1]});
      operands.push_back(b.shapeConstant(after));
    }
    Value result =
        cloneWith(b, op, operands,
                  applyPermutation(getShape(op->getResult(0)), permutation));
    if (auto concat = result.getDefiningOp<tosa::ConcatOp>())
      concat.setAxis(invertPermutationVector(permutation)[concat.getAxis()]);
    return result;
  }

  Permutation permutation;
  tosa::TransposeOp last;
  SetVector<Operation *> ops;
  DenseMap<Value, Value> moved;
  unsigned visits = 0;
};
} // namespace

static Value cancelTranspose(tosa::TransposeOp op, TosaBuilder &b) {
  auto first = op.getInput1().getDefiningOp<tosa::TransposeOp>();
  if (first && first.getInput1().getType().hasRank())
    return b.transpose(
        first.getInput1(),
        applyPermutation(getPermutation(first), getPermutation(op)));
  return TransposedRegion(op).rebuild(b);
}

/// A fully-connected layer on a transposed and flattened tensor, as PyTorch's
/// exports have, takes the columns of its weights in the other order. Sums of
/// floats would change with their order.
static Value transposeWeights(tosa::Conv2DOp op, TosaBuilder &b) {
  auto flatten = getSoleProducer<tosa::ReshapeOp>(op.getInput());
  auto transpose = flatten
                       ? getSoleProducer<tosa::TransposeOp>(flatten.getInput1())
                       : nullptr;
  if (!transpose || isFloat(op) || !getTosaConstant(op.getWeight()) ||
      !transpose.getType().hasStaticShape() ||
      !transpose.getInput1().getType().hasStaticShape())
    return {};
  // The dimensions that make up a row must be the only ones that move.
  ArrayRef<int64_t> filter = getShape(op.getWeight());
  Permutation permutation = getPermutation(transpose);
  int64_t outer = 0, rank = permutation.size();
  while (outer < rank && permutation[outer] == outer &&
         getProduct(getShape(transpose).drop_front(outer)) != filter[3])
    ++outer;
  Shape shape(getShape(transpose).drop_front(outer));
  if (getProduct(shape) != filter[3])
    return {};
  shape.insert(shape.begin(), getProduct(filter.drop_back()));
  Permutation back = {0};
  for (int64_t axis :
       llvm::drop_begin(invertPermutationVector(permutation), outer))
    back.push_back(axis - outer + 1);
  Value weights =
      b.reshape(b.transpose(b.reshape(op.getWeight(), shape), back), filter);
  Value x = b.reshape(transpose.getInput1(), getShape(flatten));
  return cloneWith(b, op, {x, weights}, getShape(op));
}

static Value cancel(Operation *op, TosaBuilder &b) {
  if (auto transpose = dyn_cast<tosa::TransposeOp>(op))
    return cancelTranspose(transpose, b);
  if (auto convolution = dyn_cast<tosa::Conv2DOp>(op))
    return transposeWeights(convolution, b);
  // The builder joins two reshapes.
  auto reshape = dyn_cast<tosa::ReshapeOp>(op);
  if (reshape && reshape.getType().hasStaticShape() &&
      (reshape.getInput1().getDefiningOp<tosa::ReshapeOp>() ||
       reshape.getInput1().getType() == reshape.getType()))
    return b.reshape(reshape.getInput1(), getShape(reshape));
  return {};
}

bool cancelTransposes(Operation *root) { return rewriteEachOp(root, cancel); }

} // namespace mlir::tosa_opt
