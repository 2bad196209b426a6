//===- Geometry.cpp - Where windows and slices fall -----------------------===//

#include "Dialect/TFL/IR/Geometry.h"

#include "llvm/Support/CheckedArithmetic.h"

namespace mlir::tosa_opt::tfl {

int64_t Window::getSpan() const {
  if (kernel == kUnknown)
    return kUnknown;
  return llvm::checkedMulAdd<int64_t>(kernel - 1, dilation, 1)
      .value_or(kMaxElements);
}

int64_t Window::getOutputSize(int64_t input) const {
  if (input == kUnknown)
    return kUnknown;
  if (padding == Padding::SAME)
    return llvm::divideCeilSigned(input, stride);
  if (kernel == kUnknown)
    return kUnknown;
  return std::max<int64_t>(0, (input + stride - getSpan()) / stride);
}

std::optional<std::pair<int64_t, int64_t>>
Window::getPadding(int64_t input) const {
  if (padding == Padding::VALID || kernel == 1)
    return {{0, 0}};
  if (kernel == kUnknown || (input == kUnknown && stride != 1))
    return std::nullopt;
  int64_t total = getSpan() - 1;
  if (input != kUnknown)
    total = std::max<int64_t>(0, (getOutputSize(input) - 1) * stride +
                                     getSpan() - input);
  return {{total / 2, total - total / 2}};
}

/// The range `begin:end:stride` of a dimension, where a missing bound means as
/// far as the dimension goes.
static SliceRange resolveRange(int64_t size, std::optional<int64_t> begin,
                               std::optional<int64_t> end, int64_t stride) {
  if (stride == kUnknown || begin == kUnknown || end == kUnknown)
    return {kUnknown, stride, kUnknown};
  if (size == kUnknown) {
    // The bounds of the same elements, taken forward.
    int64_t from = begin.value_or(0);
    std::optional<int64_t> to = end;
    if (stride < 0) {
      auto next = [](int64_t i) -> int64_t {
        return i == -1 || i >= INT32_MAX ? INT32_MAX : i + 1;
      };
      from = end ? next(*end) : 0;
      to = next(begin.value_or(-1));
    }
    int64_t before = from <= INT32_MIN + 1 ? 0 : from < 0 ? kUnknown : from;
    int64_t after = !to || *to >= INT32_MAX ? 0 : *to < 0 ? -*to : kUnknown;
    return {stride > 0 ? before : kUnknown, stride, kUnknown, before, after};
  }
  int64_t low = stride > 0 ? 0 : -1;
  int64_t high = size + low;
  auto place = [&](int64_t index) {
    return std::clamp(index < 0 ? index + size : index, low, high);
  };
  int64_t start = begin ? place(*begin) : stride > 0 ? low : high;
  int64_t stop = end ? place(*end) : stride > 0 ? high : low;
  int64_t count =
      std::max<int64_t>(0, llvm::divideCeilSigned(stop - start, stride));
  return {start, count > 1 ? stride : 1, count};
}

std::optional<StridedSliceLayout> resolveStridedSlice(StridedSliceOp op,
                                                      ShapeQuery &query) {
  Dims input = query.getShape(op.getInput());
  int64_t rank = input.size();
  int64_t count = query.product(query.getShape(op.getBegin()));
  if (count == kUnknown ||
      !query.require(count <= kMaxRank, "has too many values in its begin"))
    return std::nullopt;
  Dims begin = query.getValues(op.getBegin(), count, "begin");
  Dims end = query.getValues(op.getEnd(), count, "end");
  Dims strides = query.getValues(op.getStrides(), count, "strides");
  auto has = [](uint32_t mask, int64_t i) { return (mask >> i & 1) != 0; };

  int64_t ellipses = 0;
  int64_t indexed = 0;
  for (int64_t i = 0; i < count; ++i) {
    if (has(op.getEllipsisMask(), i))
      ++ellipses;
    else if (!has(op.getNewAxisMask(), i))
      ++indexed;
  }
  if (!query.require(ellipses <= 1, "has more than one ellipsis") ||
      !query.require(indexed <= rank, "slices " + Twine(indexed) +
                                          " dimensions of rank " + Twine(rank)))
    return std::nullopt;

  StridedSliceLayout layout;
  auto takeWhole = [&](int64_t dimensions) {
    for (int64_t size :
         ArrayRef(input).slice(layout.ranges.size(), dimensions)) {
      layout.ranges.push_back({0, 1, size, 0, 0});
      layout.entries.push_back(-1);
      layout.shape.push_back(size);
    }
  };
  for (int64_t i = 0; i < count; ++i) {
    if (has(op.getEllipsisMask(), i)) {
      takeWhole(rank - indexed);
      continue;
    }
    if (has(op.getNewAxisMask(), i)) {
      layout.shape.push_back(1);
      continue;
    }
    if (!query.require(strides[i] != 0, "has a stride of zero"))
      return std::nullopt;
    int64_t size = input[layout.ranges.size()];
    std::optional<int64_t> from, to;
    if (!has(op.getBeginMask(), i))
      from = begin[i];
    if (!has(op.getEndMask(), i))
      to = end[i];
    layout.entries.push_back(i);

    if (has(op.getShrinkAxisMask(), i)) {
      int64_t index = from.value_or(strides[i] < 0 ? -1 : 0);
      int64_t after = index < 0 && index != kUnknown ? -1 - index : kUnknown;
      if (index < 0)
        index = query.add(index, size);
      if (index != kUnknown && size != kUnknown &&
          !query.require(index >= 0 && index < size,
                         "takes index " + Twine(begin[i]) +
                             " of a dimension of size " + Twine(size)))
        return std::nullopt;
      layout.ranges.push_back({index, 1, 1, kUnknown, after});
      continue;
    }
    // With `offset`, the end counts from the start.
    if (op.getOffset() && to)
      to = query.add(*to, resolveRange(size, from, {}, strides[i]).start);
    layout.ranges.push_back(resolveRange(size, from, to, strides[i]));
    layout.shape.push_back(layout.ranges.back().size);
  }
  takeWhole(rank - layout.ranges.size());
  return layout;
}

} // namespace mlir::tosa_opt::tfl
