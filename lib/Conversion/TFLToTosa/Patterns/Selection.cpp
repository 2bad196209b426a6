//===- Selection.cpp - The largest of many elements -----------------------===//

#include "Conversion/TFLToTosa/Patterns/Selection.h"

#include "Conversion/TFLToTosa/Patterns/FloatBits.h"
#include "Conversion/TFLToTosa/Patterns/Reducers.h"
#include "Conversion/TFLToTosa/Patterns/RunningSums.h"
#include "Conversion/TFLToTosa/Patterns/Sorting.h"

#include <cmath>

namespace mlir::tosa_opt {

using Values = TosaBuilder::Values;

static Value countTrue(TosaBuilder &b, Value flags) {
  return b.reduce(Reduction::Sum, b.cast(flags, b.i32), getRank(flags) - 1);
}

/// For each element of `start`, the greatest `start + d` with `d < 2^bits` that
/// `holds`, which must be true of all less ones too. It finds a bit in each
/// step.
static Value bisect(TosaBuilder &b, Value start, int64_t bits,
                    function_ref<Value(Value)> holds) {
  return b.repeat(bits, start, [&](Value step, ValueRange state) -> Values {
    Value more = b.add(state[0], b.shiftLeft(1, b.sub(bits - 1, step)));
    return {b.select(holds(more), more, state[0])};
  })[0];
}

/// The `k`th largest of each row, as a column.
static Value findBoundary(TosaBuilder &b, Value x, int64_t k) {
  // Keys are the i32 that have the order of the numbers.
  constexpr int32_t kLeastFloat = INT32_MIN + (1 << 23) - 1;
  auto decode = [&](Value key) {
    if (!isFloat(x))
      return key;
    Value flips = b.bitwiseAnd(b.shiftRight(key, 31), INT32_MAX);
    return decodeFloat(
        b, b.binary<tosa::BitwiseXorOp>(b.maximum(key, kLeastFloat), flips),
        b.f32);
  };
  auto holds = [&](Value key) {
    return b.greaterEqual(countTrue(b, b.greaterEqual(x, decode(key))), k);
  };
  Value zero = b.splat(b.i32, {getShape(x)[0], 1}, 0);
  return decode(bisect(b, b.select(holds(zero), zero, INT32_MIN), 31, holds));
}

/// The indices of the `k` largest of each row, rising.
static Value findUnordered(TosaBuilder &b, Value x, int64_t k) {
  int64_t rows = getShape(x)[0], size = getShape(x)[1];
  Value boundary = findBoundary(b, x, k);
  Value isAbove = b.greater(x, boundary);
  Value flags = b.concat(
      {b.cast(isAbove, b.i32), b.cast(b.equal(x, boundary), b.i32)}, 0);
  Value sums = sumRunning(b, flags, 1);
  Value above = b.sliceAxis(sums, 0, 0, rows),
        tied = b.sliceAxis(sums, 0, rows, rows);
  // The first elements at the boundary fill up the places that are left.
  Value taken = b.add(
      above, b.minimum(tied, b.sub(k, b.sliceAxis(above, 1, size - 1, 1))));
  return bisect(b, b.splat(b.i32, {rows, k}, 0), llvm::Log2_64_Ceil(size),
                [&](Value index) {
                  Value before =
                      pickInRows(b, taken, b.sub(b.minimum(index, size), 1));
                  return b.greaterEqual(b.iota(k, 1, 2), before);
                });
}

/// `findOrder`, descending. In a short row, each element counts those before
/// it.
static Value sortDescending(TosaBuilder &b, Value x) {
  constexpr int64_t kMaxCounted = 256;
  int64_t rows = getShape(x)[0], size = getShape(x)[1];
  if (size > kMaxCounted)
    return findOrder(b, x, /*descending=*/true);
  Value own = b.reshape(x, {rows, size, 1}),
        other = b.reshape(x, {rows, 1, size});
  Value ownIndex = b.iota(size, 1, 3), otherIndex = b.iota(size, 2, 3);
  Value goesBefore = b.select(b.equal(other, own), b.less(otherIndex, ownIndex),
                              b.greater(other, own));
  Value places = b.reshape(countTrue(b, goesBefore), {rows, 1, size});
  Value isHere = b.equal(places, ownIndex);
  return b.reshape(b.reduce(Reduction::Sum, b.select(isHere, otherIndex, 0), 2),
                   {rows, size});
}

/// The `k` largest elements lie in the `k` groups of neighbours with the
/// largest maxima. So two selections among about sqrt(k * size) elements find
/// them.
static Value findUnorderedInGroups(TosaBuilder &b, Value x, int64_t k) {
  constexpr int64_t kMinGroup = 8;
  int64_t rows = getShape(x)[0], size = getShape(x)[1];
  int64_t length = llvm::bit_floor(static_cast<uint64_t>(std::sqrt(size / k)));
  if (length < kMinGroup)
    return findUnordered(b, x, k);
  int64_t groups = llvm::divideCeilSigned(size, length);
  x = b.padAxis(x, 1, 0, groups * length - size,
                getIdentity(Reduction::Max, getElementType(x)));
  x = b.reshape(x, {rows, groups, length});
  Value best = findUnordered(
      b, b.reshape(b.reduce(Reduction::Max, x, 2), {rows, groups}), k);
  Value among =
      findUnordered(b, b.reshape(b.gather(x, best), {rows, k * length}), k);
  Value group = pickInRows(
      b, best, b.shiftRight(among, static_cast<int>(llvm::Log2_64(length))));
  return b.add(b.mul(group, length), b.bitwiseAnd(among, length - 1));
}

Value selectLargest(TosaBuilder &b, Value x, int64_t k) {
  if (isFloat(x)) {
    // A NaN goes last.
    x = b.cast(x, b.f32);
    x = b.select(b.equal(x, x), x, getIdentity(Reduction::Max, b.f32));
  }
  Value indices = findUnorderedInGroups(b, x, k);
  return pickInRows(b, indices, sortDescending(b, pickInRows(b, x, indices)));
}

} // namespace mlir::tosa_opt
