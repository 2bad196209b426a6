//===- Densify.cpp - Expansion of sparse constants ------------------------===//
//
// A sparse tensor is a tree with one level for each dimension, and one more for
// each dimension that is cut into blocks. A dense level gives each node all its
// children. A compressed level lists them: those of node `n` have the indices
// `indices[segments[n] .. segments[n + 1]]`. The leaves are the stored values.
//
//===----------------------------------------------------------------------===//

#include "Dialect/TFL/Transforms/Prepare.h"

#include "Dialect/TFL/IR/ShapeQuery.h"
#include "Support/Constants.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::tosa_opt::tfl {

/// All dense forms together may take this many elements, and kMaxExpansion more
/// for each stored one. A small file could otherwise ask for any amount.
static constexpr int64_t kFreeElements = int64_t{1} << 26;
static constexpr int64_t kMaxExpansion = 128;

namespace {
/// How many indices a level has, and how far apart their elements lie.
struct Level {
  int64_t extent;
  int64_t stride;
};
} // namespace

/// The levels in the order of traversal, if the layout fits the shape.
static std::optional<SmallVector<Level>> getLevels(SparsityParameterAttr layout,
                                                   ArrayRef<int64_t> shape) {
  SmallVector<int64_t> order(layout.getTraversalOrder());
  ArrayRef<int32_t> blocked = layout.getBlockMap();
  if (order.size() != shape.size() + blocked.size() ||
      order.size() != layout.getDimMetadata().size() ||
      llvm::any_of(order, [](int64_t level) { return level < 0; }) ||
      !isPermutationVector(order))
    return std::nullopt;

  SmallVector<Level> levels;
  for (auto [size, stride] : llvm::zip_equal(shape, computeStrides(shape)))
    levels.push_back({size, stride});
  SmallVector<int64_t> position = invertPermutationVector(order);
  for (int32_t dim : blocked) {
    int64_t size =
        layout.getDimMetadata()[position[levels.size()]].getDenseSize();
    if (static_cast<size_t>(dim) >= shape.size() || size <= 0 ||
        levels[dim].extent % size != 0)
      return std::nullopt;
    Level whole = levels[dim];
    levels[dim] = {whole.extent / size, whole.stride * size};
    levels.push_back({size, whole.stride});
  }
  return applyPermutation(levels, order);
}

/// The place of each stored value in the dense tensor, if all are valid.
static std::optional<std::vector<int64_t>>
getOffsets(SparsityParameterAttr layout, ShapedType type) {
  std::optional<SmallVector<Level>> levels = getLevels(layout, type.getShape());
  if (!levels)
    return std::nullopt;
  std::vector<int64_t> nodes = {0};
  for (auto [level, stored] : llvm::zip(*levels, layout.getDimMetadata())) {
    std::vector<int64_t> children;
    bool isDense = stored.getFormat() == DimensionType::DENSE;
    ArrayRef<int32_t> segments = stored.getSegments();
    ArrayRef<int32_t> indices = stored.getIndices();
    if (!isDense && segments.size() <= nodes.size())
      return std::nullopt;
    for (auto [node, offset] : llvm::enumerate(nodes)) {
      int64_t begin = isDense ? 0 : segments[node];
      int64_t end = isDense ? level.extent : segments[node + 1];
      if (begin < 0 || begin > end || end - begin > level.extent ||
          (!isDense && static_cast<size_t>(end) > indices.size()))
        return std::nullopt;
      for (int64_t i = begin; i < end; ++i) {
        int64_t index = isDense ? i : indices[i];
        if (index < 0 || index >= level.extent)
          return std::nullopt;
        children.push_back(offset + index * level.stride);
      }
    }
    nodes = std::move(children);
  }
  return nodes;
}

static LogicalResult densify(Operation *op, SparsityParameterAttr layout,
                             ElementsAttr data, int64_t &budget) {
  auto type = cast<ShapedType>(op->getResult(0).getType());
  Type element = type.getElementType();
  Type stored = data.getElementType();
  auto quantized = dyn_cast<quant::QuantizedType>(element);
  if (quantized ? !stored.isInteger(quantized.getStorageTypeIntegralWidth())
                : stored != element)
    return op->emitOpError("has data of type ")
           << stored << " for a result of type " << type;
  if (failed(detail::verifyTensorType(op, type)))
    return failure();
  IRRewriter rewriter(op);
  if (!isReadable(data)) {
    if (!isa<DenseResourceElementsAttr>(data))
      return op->emitOpError("has data that cannot be read");
    // What was elided stays so.
    rewriter.replaceOp(
        op, createConstant(rewriter, op->getLoc(), type,
                           reinterpretConstant(data, type.clone(stored))));
    return success();
  }
  // A splat claims any number of values without storing them.
  if (!data.isSplat())
    budget += kMaxExpansion * data.getNumElements();
  budget -= type.getNumElements();
  if (budget < 0)
    return op->emitOpError("is too large to expand: ")
           << data.getNumElements() << " values stand for a tensor of shape "
           << formatDims(type.getShape());
  std::optional<std::vector<int64_t>> offsets;
  if (type.getNumElements() > 0)
    offsets = getOffsets(layout, type);
  if (!offsets || static_cast<int64_t>(offsets->size()) != data.size())
    return op->emitOpError("has a sparse layout that does not fit its ")
           << data.size() << " values and its shape, "
           << formatDims(type.getShape());

  ConstantBytes source = *ConstantBytes::get(data);
  size_t width = getElementBytes(stored);
  ElementsAttr dense =
      makeConstant(type.clone(stored), [&](MutableArrayRef<char> bytes) {
        llvm::fill(bytes, 0);
        for (auto [i, offset] : llvm::enumerate(*offsets))
          llvm::copy(source.getBytes().slice(i * width, width),
                     &bytes[offset * width]);
      });
  rewriter.replaceOp(op, createConstant(rewriter, op->getLoc(), type, dense));
  return success();
}

LogicalResult densifyConstants(Operation *root) {
  int64_t budget = kFreeElements;
  WalkResult result = root->walk([&](Operation *op) -> WalkResult {
    return TypeSwitch<Operation *, LogicalResult>(op)
        .Case<SparseConstOp, SparseQConstOp>([&](auto sparse) {
          return densify(op, sparse.getSParam(), sparse.getCompressedData(),
                         budget);
        })
        .Case([](DensifyOp densify) {
          if (getElementTypeOrSelf(densify.getInput()) ==
              densify.getType().getElementType()) {
            densify.replaceAllUsesWith(densify.getInput());
            densify.erase();
          }
          return success();
        })
        .Default(success());
  });
  return failure(result.wasInterrupted());
}

} // namespace mlir::tosa_opt::tfl
