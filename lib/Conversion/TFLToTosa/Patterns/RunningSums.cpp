//===- RunningSums.cpp - Cumulative sums ----------------------------------===//

#include "Conversion/TFLToTosa/Patterns/RunningSums.h"

namespace mlir::tosa_opt {

/// After the step with distance d, each element is the sum of the 2d elements
/// up to it. So n elements take log2(n) steps.
static Value sumByDoubling(TosaBuilder &b, Value x, int64_t axis,
                           bool exclusive, bool reverse) {
  int64_t size = getShape(x)[axis];
  auto shift = [&](int64_t distance) {
    int64_t back = reverse ? distance : 0;
    return b.padAxis(b.sliceAxis(x, axis, back, size - distance), axis,
                     distance - back, back, 0);
  };
  if (exclusive)
    x = size == 1 ? b.fillLike(x, 0) : shift(1);
  for (int64_t distance = 1; distance < size; distance *= 2)
    x = b.add(x, shift(distance));
  return x;
}

static constexpr int64_t kBlock = 8;

/// Sums the totals of short blocks, and goes on from those within each block.
/// That is work in proportion to the size.
static Value sumInBlocks(TosaBuilder &b, Value x, int64_t axis, bool exclusive,
                         bool reverse) {
  ArrayRef<int64_t> shape = getShape(x);
  int64_t outer = getProduct(shape.take_front(axis)), size = shape[axis];
  int64_t inner = getProduct(shape.drop_front(axis + 1));
  int64_t blocks = llvm::divideCeilSigned(size, kBlock);
  x = b.padAxis(b.reshape(x, {outer, size, inner}), 1, 0,
                blocks * kBlock - size, 0);
  // Elements that are added at once should be together in memory.
  int64_t along = inner < kBlock ? 0 : 1;
  x = b.moveAxis(b.reshape(x, {outer * blocks, kBlock, inner}), 1, along);

  SmallVector<Value> parts;
  for (int64_t i = 0; i < kBlock; ++i)
    parts.push_back(b.sliceAxis(x, along, reverse ? kBlock - 1 - i : i, 1));
  Value total =
      b.reshape(b.reduce(Reduction::Sum, x, along), {outer, blocks, inner});
  Value sum = b.reshape(sumRunning(b, total, 1, /*exclusive=*/true, reverse),
                        getShape(parts.front()));
  for (Value &part : parts) {
    Value before = std::exchange(sum, b.add(sum, part));
    part = exclusive ? before : sum;
  }
  if (reverse)
    std::reverse(parts.begin(), parts.end());
  x = b.reshape(b.moveAxis(b.concat(parts, along), along, 1),
                {outer, blocks * kBlock, inner});
  return b.reshape(b.sliceAxis(x, 1, 0, size), shape);
}

Value sumRunning(TosaBuilder &b, Value x, int64_t axis, bool exclusive,
                 bool reverse) {
  constexpr int64_t kManyElements = 1 << 12;
  bool isLarge = getShape(x)[axis] >= kBlock * kBlock &&
                 getProduct(getShape(x)) >= kManyElements;
  return (isLarge ? sumInBlocks : sumByDoubling)(b, x, axis, exclusive,
                                                 reverse);
}

} // namespace mlir::tosa_opt
