//===- WholePads.cpp - Pads in their own rank -----------------------------===//

#include "Target/TOSA/WholePads.h"

#include "Support/DeadOps.h"
#include "Support/KnownValues.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/Tosa/Utils/ConversionUtils.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

namespace mlir::tosa_opt {

/// The padding that takes `from` to `to`, if it is the same as `padding` of a
/// tensor of the shape `view`. Else none.
static SmallVector<int64_t> findPadding(ArrayRef<int64_t> from,
                                        ArrayRef<int64_t> to,
                                        ArrayRef<int64_t> view,
                                        ArrayRef<int64_t> padding) {
  SmallVector<int64_t> whole(2 * from.size(), 0), padded(from);
  for (size_t i = 0; i < view.size(); ++i) {
    int64_t before = padding[2 * i], after = padding[2 * i + 1];
    if (before == 0 && after == 0)
      continue;
    // The dimension of the view starts with one of `from`, which must grow.
    int64_t outer = computeProduct(view.take_front(i));
    size_t axis = 0;
    while (axis < from.size() &&
           (padded[axis] == to[axis] ||
            computeProduct(from.take_front(axis)) != outer))
      ++axis;
    if (axis == from.size() || view[i] % from[axis] != 0)
      return {};
    int64_t inner = view[i] / from[axis];
    size_t end = axis + 1;
    for (; end < from.size() &&
           computeProduct(from.slice(axis + 1, end - axis - 1)) < inner;
         ++end)
      if (from[end] != to[end])
        return {};
    if (computeProduct(from.slice(axis + 1, end - axis - 1)) != inner ||
        before % inner != 0 || after % inner != 0)
      return {};
    whole[2 * axis] = before / inner;
    whole[2 * axis + 1] = after / inner;
    padded[axis] += (before + after) / inner;
  }
  return ArrayRef(padded) == to ? whole : SmallVector<int64_t>();
}

void restorePadRanks(Operation *root) {
  root->walk([](tosa::ReshapeOp last) {
    auto pad = last.getInput1().getDefiningOp<tosa::PadOp>();
    auto first =
        pad ? pad.getInput1().getDefiningOp<tosa::ReshapeOp>() : nullptr;
    if (!first || !pad->hasOneUse() || first->getBlock() != last->getBlock())
      return;
    ArrayRef<int64_t> from = first.getInput1().getType().getShape(),
                      to = last.getType().getShape();
    if (from.size() != to.size() ||
        from.size() <= first.getType().getShape().size())
      return;
    SmallVector<int64_t> padding = findPadding(
        from, to, first.getType().getShape(), getShapeValues(pad.getPadding()));
    if (padding.empty())
      return;
    ImplicitLocOpBuilder builder(pad.getLoc(), last);
    Value amounts = tosa::getTosaConstShape(builder, padding);
    last.replaceAllUsesWith(
        tosa::PadOp::create(builder, pad.getLoc(), last.getType(),
                            first.getInput1(), amounts, pad.getPadConst())
            .getResult());
  });
  eraseDeadOps(root,
               llvm::IsaPred<tosa::ConstShapeOp, tosa::PadOp, tosa::ReshapeOp>);
}

} // namespace mlir::tosa_opt
