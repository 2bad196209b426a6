//===- LayoutShapes.cpp - Shape rules of ops that move elements -----------===//

#include "Dialect/TFL/IR/Geometry.h"
#include "Dialect/TFL/IR/ShapeRules.h"

#include "Support/Constants.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"

#include <cmath>

namespace mlir::tosa_opt::tfl {

/// The shape that the operand `dims` holds, if its rank is known.
static std::optional<Dims> getShapeOperand(ShapeQuery &q, Value dims) {
  int64_t rank = q.product(q.getShape(dims));
  if (rank == kUnknown ||
      !q.require(rank <= kMaxRank, "asks for rank " + Twine(rank)))
    return std::nullopt;
  return q.getValues(dims, rank, "shape");
}

static Dims join(ArrayRef<int64_t> a, ArrayRef<int64_t> b,
                 ArrayRef<int64_t> c = {}) {
  return llvm::to_vector_of<int64_t, 6>(llvm::concat<const int64_t>(a, b, c));
}

void shapes::shape(ShapeOp op, ShapeQuery &q) {
  q.setResult({static_cast<int64_t>(q.getShape(op.getInput()).size())});
}

void shapes::scalar(Operation *op, ShapeQuery &q) { q.setResult({}); }

void shapes::broadcastArgs(BroadcastArgsOp op, ShapeQuery &q) {
  std::optional<Dims> a = getShapeOperand(q, op.getS0());
  std::optional<Dims> b = getShapeOperand(q, op.getS1());
  if (a && b)
    q.setResult({static_cast<int64_t>(q.broadcast(*a, *b).size())});
}

void shapes::fill(FillOp op, ShapeQuery &q) {
  q.getValues(op.getInput(), 1, "value");
  if (std::optional<Dims> dims = getShapeOperand(q, op.getDims()))
    q.setResult(*dims);
}

void shapes::range(RangeOp op, ShapeQuery &q) {
  SmallVector<double, 3> bounds;
  for (Value operand : op->getOperands()) {
    int64_t value = q.getValues(operand, 1, "bounds").front();
    if (value != kUnknown)
      bounds.push_back(static_cast<double>(value));
    else if (std::optional<double> real = q.findFloat(operand))
      bounds.push_back(*real);
    else
      return q.setResult({kUnknown});
  }
  double count = (bounds[1] - bounds[0]) / bounds[2];
  if (getElementTypeOrSelf(op.getStart()).isF32())
    count = static_cast<float>(bounds[1] - bounds[0]) /
            static_cast<float>(bounds[2]);
  if (q.require(count >= 0 && count <= kMaxElements, "never reaches its limit"))
    q.setResult({static_cast<int64_t>(std::ceil(count))});
}

void shapes::reshape(ReshapeOp op, ShapeQuery &q) {
  std::optional<Dims> shape = getShapeOperand(q, op.getShape());
  if (!shape ||
      !q.require(llvm::count(*shape, -1) <= 1, "has more than one size of -1"))
    return;
  Dims input = q.getShape(op.getInput());
  int64_t count = q.product(input);
  // Old models write the shape of a scalar as [0].
  if (count == 1 && *shape == Dims{0})
    shape->clear();
  llvm::replace(*shape, int64_t{-1}, kUnknown);
  Dims known = *shape;
  llvm::erase(known, kUnknown);
  int64_t knownCount = q.product(known);
  if (known.size() == shape->size())
    q.require(count == kUnknown || count == knownCount,
              "cannot reshape " + formatDims(input) + " to " +
                  formatDims(*shape));
  else if (known.size() + 1 == shape->size() && knownCount != 0)
    llvm::replace(*shape, kUnknown,
                  q.divideExactly(count, knownCount, "the input's size"));
  q.setResult(*shape);
}

void shapes::squeeze(SqueezeOp op, ShapeQuery &q) {
  Dims input = q.getShape(op.getInput());
  ArrayAttr axes = op.getSqueezeDimsAttr();
  if (!axes || axes.empty()) {
    llvm::erase(input, 1);
    if (!llvm::is_contained(input, kUnknown))
      return q.setResult(input);
    // An unknown size may be 1 or not, but the known ones stay.
    llvm::erase(input, kUnknown);
    if (auto result = dyn_cast<RankedTensorType>(op.getType())) {
      ArrayRef<int64_t> left = input;
      for (int64_t size : result.getShape())
        if (!left.empty() && (size == left.front() || size == kUnknown))
          left = left.drop_front();
      q.require(left.empty(), "drops a dimension whose size is not 1");
    }
    return;
  }
  SmallVector<bool> dropped(input.size());
  for (auto attr : axes.getAsRange<IntegerAttr>()) {
    if (std::optional<int64_t> axis = q.getAxis(attr.getInt(), input.size())) {
      q.unify(input[*axis], 1, "the size of a squeezed dimension");
      dropped[*axis] = true;
    }
  }
  Dims shape;
  for (auto [size, isDropped] : llvm::zip_equal(input, dropped))
    if (!isDropped)
      shape.push_back(size);
  q.setResult(shape);
}

void shapes::expandDims(ExpandDimsOp op, ShapeQuery &q) {
  Dims shape = q.getShape(op.getInput());
  if (auto axis =
          q.getAxis(q.getValues(op.getDim(), 1, "axis")[0], shape.size() + 1)) {
    shape.insert(shape.begin() + *axis, 1);
    q.setResult(shape);
  }
}

void shapes::transpose(TransposeOp op, ShapeQuery &q) {
  Dims input = q.getShape(op.getInput());
  Dims perm = q.getValues(op.getPerm(), input.size(), "permutation");
  if (llvm::is_contained(perm, kUnknown))
    return q.setResult(Dims(input.size(), kUnknown));
  for (int64_t &axis : perm)
    axis = q.getAxis(axis, input.size()).value_or(0);
  if (q.require(isPermutationVector(perm),
                "has " + formatDims(perm) + ", which is not a permutation"))
    q.setResult(applyPermutation(input, perm));
}

void shapes::reverseSequence(ReverseSequenceOp op, ShapeQuery &q) {
  Dims input = q.getShape(op.getInput());
  Dims lengths = q.getShape(op.getSeqLengths(), 1, "lengths");
  auto sequence = q.getAxis(op.getSeqDim(), input.size());
  auto batch = q.getAxis(op.getBatchDim(), input.size());
  if (q.require(sequence != batch, "has equal seq_dim and batch_dim") && batch)
    q.unify(input[*batch], lengths[0], "the batch");
  q.setResult(input);
}

void shapes::spaceToDepth(SpaceToDepthOp op, ShapeQuery &q) {
  Dims in = q.getShape(op.getInput(), 4, "input");
  int64_t block = op.getBlockSize();
  q.setResult({in[0], q.divideExactly(in[1], block, "the height"),
               q.divideExactly(in[2], block, "the width"),
               q.multiply(in[3], block * block)});
}

void shapes::depthToSpace(DepthToSpaceOp op, ShapeQuery &q) {
  Dims in = q.getShape(op.getInput(), 4, "input");
  int64_t block = op.getBlockSize();
  q.setResult({in[0], q.multiply(in[1], block), q.multiply(in[2], block),
               q.divideExactly(in[3], block * block, "the channels")});
}

/// The sum of the amounts before and after, for each of `rank` dimensions.
static Dims getMargins(ShapeQuery &q, Value operand, int64_t rank,
                       StringRef what) {
  Dims amounts = q.getValues(operand, 2 * rank, what);
  for (int64_t amount : amounts)
    q.require(amount == kUnknown || amount >= 0, "has negative " + what);
  Dims sums;
  for (int64_t i = 0; i < rank; ++i)
    sums.push_back(q.add(amounts[2 * i], amounts[2 * i + 1]));
  return sums;
}

/// The block shape of space_to_batch_nd or batch_to_space_nd.
static std::optional<Dims> getBlock(Operation *op, ShapeQuery &q) {
  std::optional<Dims> block = getShapeOperand(q, op->getOperand(1));
  if (!block || !q.require(block->size() < q.getShape(op->getOperand(0)).size(),
                           "has more block dimensions than its input"))
    return std::nullopt;
  for (int64_t size : *block)
    q.require(size == kUnknown || size > 0, "has a block size below 1");
  return block;
}

void shapes::spaceToBatch(SpaceToBatchNdOp op, ShapeQuery &q) {
  std::optional<Dims> block = getBlock(op, q);
  if (!block)
    return;
  Dims shape = q.getShape(op.getInput());
  Dims margins = getMargins(q, op.getPaddings(), block->size(), "paddings");
  shape[0] = q.multiply(shape[0], q.product(*block));
  for (auto [i, size] : llvm::enumerate(*block))
    shape[i + 1] = q.divideExactly(q.add(shape[i + 1], margins[i]), size,
                                   "a padded dimension");
  q.setResult(shape);
}

void shapes::batchToSpace(BatchToSpaceNdOp op, ShapeQuery &q) {
  std::optional<Dims> block = getBlock(op, q);
  if (!block)
    return;
  Dims shape = q.getShape(op.getInput());
  Dims margins = getMargins(q, op.getCrops(), block->size(), "crops");
  shape[0] = q.divideExactly(shape[0], q.product(*block), "the batch");
  for (auto [i, size] : llvm::enumerate(*block))
    shape[i + 1] =
        q.add(q.multiply(shape[i + 1], size), q.multiply(margins[i], -1));
  q.setResult(shape);
}

void shapes::concatenation(ConcatenationOp op, ShapeQuery &q) {
  if (!q.require(!op.getValues().empty(), "needs an operand"))
    return;
  // Scalars join as if they had one dimension.
  auto getShape = [&](Value value) {
    Dims shape = q.getShape(value);
    return shape.empty() ? Dims{1} : shape;
  };
  Dims shape = getShape(op.getValues().front());
  std::optional<int64_t> axis = q.getAxis(op.getAxis(), shape.size());
  if (!axis)
    return;
  int64_t total = 0;
  shape[*axis] = kUnknown;
  for (Value value : op.getValues()) {
    Dims part = getShape(value);
    if (part.size() == shape.size())
      total = q.add(total, std::exchange(part[*axis], kUnknown));
    shape = q.unify(shape, part, "the other dimensions");
  }
  shape[*axis] = total;
  q.setResult(shape);
}

void shapes::pack(PackOp op, ShapeQuery &q) {
  if (!q.require(!op.getValues().empty(), "needs an operand"))
    return;
  Dims shape = q.getShape(op.getValues().front());
  for (Value value : op.getValues())
    shape = q.unify(shape, q.getShape(value), "their shape");
  if (std::optional<int64_t> axis = q.getAxis(op.getAxis(), shape.size() + 1)) {
    shape.insert(shape.begin() + *axis, op.getValues().size());
    q.setResult(shape);
  }
}

void shapes::tile(TileOp op, ShapeQuery &q) {
  Dims shape = q.getShape(op.getInput());
  Dims multiples = q.getValues(op.getMultiples(), shape.size(), "multiples");
  for (auto [size, multiple] : llvm::zip_equal(shape, multiples))
    size = q.multiply(size, multiple);
  q.setResult(shape);
}

void shapes::broadcastTo(BroadcastToOp op, ShapeQuery &q) {
  std::optional<Dims> shape = getShapeOperand(q, op.getShape());
  if (!shape)
    return;
  llvm::replace(*shape, int64_t{-1}, kUnknown);
  q.setResult(q.unify(*shape, q.broadcast(q.getShape(op.getInput()), *shape),
                      "the result's shape"));
}

void shapes::pad(Operation *op, ShapeQuery &q) {
  Dims shape = q.getShape(op->getOperand(0));
  Dims margins = getMargins(q, op->getOperand(1), shape.size(), "padding");
  for (auto [size, margin] : llvm::zip_equal(shape, margins))
    size = q.add(size, margin);
  if (op->getNumOperands() == 3 && !isa<NoneType>(op->getOperand(2).getType()))
    q.getValues(op->getOperand(2), 1, "padding value");
  q.setResult(shape);
}

void shapes::dilate(DilateOp op, ShapeQuery &q) {
  Dims shape = q.getShape(op.getInput());
  Dims dilations = q.getValues(op.getDilations(), shape.size(), "dilations");
  q.getValues(op.getPaddingValue(), 1, "padding value");
  for (auto [size, dilation] : llvm::zip_equal(shape, dilations)) {
    q.require(dilation == kUnknown || dilation > 0, "has a dilation below 1");
    size = q.add(q.multiply(q.add(size, -1), dilation), 1);
  }
  q.setResult(shape);
}

void shapes::matrixDiag(MatrixDiagOp op, ShapeQuery &q) {
  Dims shape = q.getShape(op.getDiagonal());
  if (q.require(!shape.empty(), "has a scalar input"))
    q.setResult(join(shape, shape.back()));
}

void shapes::matrixSetDiag(MatrixSetDiagOp op, ShapeQuery &q) {
  Dims shape = q.getShape(op.getInput());
  if (!q.require(shape.size() >= 2, "needs rank 2 or more"))
    return;
  // kUnknown is the lowest value, so it wins.
  int64_t length = std::min(shape.back(), shape[shape.size() - 2]);
  q.unify(q.getShape(op.getDiagonal()),
          join(ArrayRef(shape).drop_back(2), length), "the diagonal's shape");
  q.setResult(shape);
}

void shapes::slice(SliceOp op, ShapeQuery &q) {
  Dims input = q.getShape(op.getInput());
  Dims begin = q.getValues(op.getBegin(), input.size(), "begin");
  Dims shape = q.getValues(op.getSize(), input.size(), "size");
  for (auto [size, start, whole] : llvm::zip_equal(shape, begin, input)) {
    if (size == -1)
      size = q.add(whole, q.multiply(start, -1));
    int64_t end = q.add(start == kUnknown ? 0 : start, size);
    q.require((start == kUnknown || start >= 0) &&
                  (whole == kUnknown || end <= whole),
              "reaches outside its input, of shape " + formatDims(input));
  }
  q.setResult(shape);
}

void shapes::stridedSlice(StridedSliceOp op, ShapeQuery &q) {
  if (std::optional<StridedSliceLayout> layout = resolveStridedSlice(op, q))
    q.setResult(layout->shape);
}

void shapes::split(SplitOp op, ShapeQuery &q) {
  Dims shape = q.getShape(op.getValue());
  int64_t count = op->getNumResults();
  q.unify(op.getNumSplits(), count, "the number of results");
  auto axis =
      q.getAxis(q.getValues(op.getSplitDim(), 1, "axis")[0], shape.size());
  if (!axis)
    return;
  shape[*axis] = q.divideExactly(shape[*axis], count, "the split dimension");
  for (int64_t i = 0; i < count; ++i)
    q.setResult(shape, i);
}

void shapes::splitV(SplitVOp op, ShapeQuery &q) {
  Dims shape = q.getShape(op.getValue());
  Dims sizes = q.getValues(op.getSizeSplits(), op->getNumResults(), "sizes");
  auto axis =
      q.getAxis(q.getValues(op.getSplitDim(), 1, "axis")[0], shape.size());
  if (!axis ||
      !q.require(llvm::count(sizes, -1) <= 1, "has more than one size of -1"))
    return;
  int64_t total = 0;
  for (int64_t size : sizes)
    total = q.add(total, size == -1 ? 0 : size);
  if (llvm::is_contained(sizes, -1))
    llvm::replace(sizes, int64_t{-1},
                  q.add(shape[*axis], q.multiply(total, -1)));
  else
    q.unify(total, shape[*axis], "the size of the split dimension");
  for (auto [i, size] : llvm::enumerate(sizes)) {
    shape[*axis] = size;
    q.setResult(shape, i);
  }
}

void shapes::unpack(UnpackOp op, ShapeQuery &q) {
  Dims shape = q.getShape(op.getInput());
  std::optional<int64_t> axis = q.getAxis(op.getAxis(), shape.size());
  if (!axis)
    return;
  q.unify(shape[*axis], op->getNumResults(), "the number of results");
  shape.erase(shape.begin() + *axis);
  for (unsigned i = 0; i < op->getNumResults(); ++i)
    q.setResult(shape, i);
}

void shapes::gather(GatherOp op, ShapeQuery &q) {
  Dims params = q.getShape(op.getParams());
  Dims indices = q.getShape(op.getIndices());
  int64_t rank = indices.size();
  std::optional<int64_t> axis = q.getAxis(op.getAxis(), params.size());
  int64_t batch = op.getBatchDims() + (op.getBatchDims() < 0 ? rank : 0);
  if (!axis || !q.require(batch >= 0 && batch <= std::min(*axis, rank),
                          "has batch_dims out of range"))
    return;
  for (int64_t i = 0; i < batch; ++i)
    params[i] = q.unify(params[i], indices[i], "a batch dimension");
  q.setResult(join(ArrayRef(params).take_front(*axis),
                   ArrayRef(indices).drop_front(batch),
                   ArrayRef(params).drop_front(*axis + 1)));
}

/// The shape of the slices that the coordinates in `indices` pick from `whole`.
static std::optional<Dims> getPickedShape(ShapeQuery &q, Value indices,
                                          ArrayRef<int64_t> whole) {
  Dims shape = q.getShape(indices);
  if (!q.require(!shape.empty(), "has scalar indices"))
    return std::nullopt;
  int64_t depth = shape.pop_back_val();
  if (depth == kUnknown ||
      !q.require(depth <= static_cast<int64_t>(whole.size()),
                 "has more coordinates than dimensions"))
    return std::nullopt;
  return join(shape, whole.drop_front(depth));
}

void shapes::gatherNd(GatherNdOp op, ShapeQuery &q) {
  if (auto shape =
          getPickedShape(q, op.getIndices(), q.getShape(op.getParams())))
    q.setResult(*shape);
}

void shapes::scatterNd(ScatterNdOp op, ShapeQuery &q) {
  std::optional<Dims> shape = getShapeOperand(q, op.getShape());
  if (!shape)
    return;
  if (std::optional<Dims> updates = getPickedShape(q, op.getIndices(), *shape))
    q.unify(*updates, q.getShape(op.getUpdates()), "the updates' shape");
  q.setResult(*shape);
}

void shapes::embeddingLookup(EmbeddingLookupOp op, ShapeQuery &q) {
  Dims table = q.getShape(op.getValue());
  if (q.require(!table.empty(), "has a scalar table"))
    q.setResult(join(q.getShape(op.getLookup()), ArrayRef(table).drop_front()));
}

void shapes::oneHot(OneHotOp op, ShapeQuery &q) {
  Dims shape = q.getShape(op.getIndices());
  int64_t depth = q.getValues(op.getDepth(), 1, "depth").front();
  q.getValues(op.getOnValue(), 1, "on_value");
  q.getValues(op.getOffValue(), 1, "off_value");
  if (std::optional<int64_t> axis = q.getAxis(op.getAxis(), shape.size() + 1)) {
    shape.insert(shape.begin() + *axis, depth);
    q.setResult(shape);
  }
}

void shapes::dynamicUpdateSlice(DynamicUpdateSliceOp op, ShapeQuery &q) {
  Dims shape = q.getShape(op.getInput());
  Dims update = q.getShape(op.getUpdate(), shape.size(), "update");
  q.getValues(op.getStartIndices(), shape.size(), "start indices");
  for (auto [size, part] : llvm::zip_equal(shape, update))
    q.require(size == kUnknown || part <= size,
              "has an update that is larger than its input");
  q.setResult(shape);
}

void shapes::sparseToDense(SparseToDenseOp op, ShapeQuery &q) {
  std::optional<Dims> shape = getShapeOperand(q, op.getOutputShape());
  Dims indices = q.getShape(op.getSparseIndices());
  q.getValues(op.getDefaultValue(), 1, "default value");
  if (!shape || !q.require(indices.size() <= 2, "has indices of rank over 2"))
    return;
  indices.resize(2, 1);
  q.unify(indices[1], shape->size(), "the number of coordinates");
  if (Dims values = q.getShape(op.getSparseValues()); !values.empty())
    q.unify(values, {indices[0]}, "the number of values");
  q.setResult(*shape);
}

void shapes::segmentSum(SegmentSumOp op, ShapeQuery &q) {
  Dims shape = q.getShape(op.getInput());
  Dims ids = q.getShape(op.getSegmentIds(), 1, "segment ids");
  if (!q.require(!shape.empty(), "has a scalar input"))
    return;
  q.unify(shape[0], ids[0], "the number of rows");
  std::optional<Dims> values = q.getInts(op.getSegmentIds());
  shape[0] = values && !values->empty() ? q.add(values->back(), 1) : kUnknown;
  q.setResult(shape);
}

void shapes::unsortedSegment(Operation *op, ShapeQuery &q) {
  Dims input = q.getShape(op->getOperand(0));
  Dims ids = q.getShape(op->getOperand(1));
  Dims count = q.getValues(op->getOperand(2), 1, "number of segments");
  q.unify(ArrayRef(input).take_front(ids.size()), ids, "the rows' shape");
  if (ids.size() <= input.size())
    q.setResult(join(count, ArrayRef(input).drop_front(ids.size())));
}

} // namespace mlir::tosa_opt::tfl
