//===- ComputedSlices.cpp - Slices whose bounds are computed sizes --------===//

#include "Conversion/TFLToTosa/Patterns/ComputedSlices.h"

#include "Conversion/TFLToTosa/Core/ShapeLists.h"

namespace mlir::tosa_opt {

static bool isOpen(Value x, Value result) {
  return !getTensorType(x).hasStaticShape() ||
         !getTensorType(result).hasStaticShape();
}

Value sliceByExtents(tfl::SliceOp op, PatternContext &c, Value x) {
  auto start = isOpen(x, op) ? findExtents(c, op.getBegin()) : std::nullopt;
  auto size = start ? findExtents(c, op.getSize()) : std::nullopt;
  if (!size || start->size() != size->size() ||
      static_cast<int64_t>(size->size()) != getRank(op))
    return {};
  start->resize(getRank(x), 0);
  size->resize(getRank(x), 2);
  for (auto [count, first, extent] :
       llvm::zip_equal(*size, *start, getExtents(c, x)))
    if (count.get() == -1)
      count = extent - first;
  return sliceTo(c, x, *start, withStatic(*size, getShape(op)));
}

/// Where an index lies that counts from the end if it is negative.
static Extent wrap(Extent index, Extent extent) {
  if (index.isStatic() || !index.mayBeNegative())
    return index.mayBeNegative() ? extent + index : index;
  return index + (Extent(0) - index).max(0).min(1) * extent;
}

Value sliceByExtents(tfl::StridedSliceOp op, PatternContext &c, Value x,
                     const tfl::StridedSliceLayout &layout) {
  auto begin = isOpen(x, op) ? findExtents(c, op.getBegin()) : std::nullopt;
  auto end = begin ? findExtents(c, op.getEnd()) : std::nullopt;
  std::optional<Shape> strides = c.findInts(op.getStrides());
  if (!end || !strides || begin->size() != strides->size() ||
      end->size() != strides->size())
    return {};
  for (auto [axis, entry, range] :
       llvm::enumerate(layout.entries, layout.ranges)) {
    if (entry < 0)
      continue;
    auto has = [bit = entry](uint32_t mask) { return (mask >> bit & 1) != 0; };
    int64_t stride = (*strides)[entry];
    bool isForward = stride > 0, hasBegin = !has(op.getBeginMask());
    Extent extent = getExtent(c, x, axis);
    if (has(op.getShrinkAxisMask())) {
      x = sliceAlong(c, x, axis,
                     wrap(hasBegin    ? (*begin)[entry]
                          : isForward ? 0
                                      : -1,
                          extent),
                     1);
      continue;
    }
    Extent low = isForward ? 0 : -1, high = extent + low;
    auto place = [&](Extent index) {
      return index.get() == 0 ? index : wrap(index, extent).max(low).min(high);
    };
    Extent start = hasBegin ? place((*begin)[entry]) : isForward ? low : high;
    Extent stop = has(op.getEndMask())
                      ? (isForward ? high : low)
                      : place((*end)[entry] + (op.getOffset() ? start : 0));
    Extent count = range.size != kDynamic
                       ? range.size
                       : (isForward ? stop - start : start - stop)
                             .ceilDiv(std::abs(stride));
    if (!c.require(start.isKnown() && count.isKnown() &&
                       (!count.isStatic() || count.get() > 0),
                   "TOSA has no tensor without elements"))
      break;
    x = sliceAlong(c, x, axis, start, count, stride);
  }
  return x;
}

} // namespace mlir::tosa_opt
