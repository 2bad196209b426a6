//===- LowerPadRanks.cpp - Pads that MLIR's validator accepts -------------===//

#include "Builder/Tensors.h"
#include "Transforms/CleanUp.h"

#include "mlir/Dialect/Tosa/Utils/ConversionUtils.h"

namespace mlir::tosa_opt {

/// MLIR 22 holds the length of a shape operand against the limit of 6 on ranks,
/// and a pad's has two entries for each dimension.
static constexpr size_t kMaxPadRank = 3;

/// Pads a view of `x` in which each dimension that is not padded has joined the
/// one before it. That takes several steps if too many are padded.
static Value padViews(TosaBuilder &b, Value x, Shape padding, Value fill) {
  Shape shape(getShape(x));
  Shape view, viewPadding;
  int64_t inner = 1;
  for (int64_t axis = shape.size() - 1; axis >= 0; --axis) {
    int64_t &before = padding[2 * axis];
    int64_t &after = padding[2 * axis + 1];
    int64_t size = getProduct({shape[axis], inner});
    // The dimensions before this one need a place in the view too.
    bool hasOuter = getProduct(ArrayRef(shape).take_front(axis)) != 1;
    if (before + after == 0 || view.size() + hasOuter >= kMaxPadRank) {
      inner = size;
      continue;
    }
    view.insert(view.begin(), size);
    viewPadding.insert(viewPadding.begin(), {before * inner, after * inner});
    shape[axis] += std::exchange(before, 0) + std::exchange(after, 0);
    inner = 1;
  }
  if (view.empty())
    return x;
  if (inner != 1) {
    view.insert(view.begin(), inner);
    viewPadding.insert(viewPadding.begin(), 2, 0);
  }
  x = b.reshape(b.pad(b.reshape(x, view), viewPadding, fill), shape);
  return padViews(b, x, padding, fill);
}

bool lowerPadRanks(Operation *root) {
  bool hasChanged = false;
  root->walk([&](tosa::PadOp pad) {
    auto type = dyn_cast<RankedTensorType>(pad.getInput1().getType());
    SmallVector<int64_t> padding;
    // Only a static shape can be valid at a level, and be joined at will.
    if (!type || !type.hasStaticShape() ||
        type.getShape().size() <= kMaxPadRank ||
        !tosa::getConstShapeValues(pad.getPadding().getDefiningOp(), padding) ||
        *llvm::min_element(padding) < 0)
      return;
    OpBuilder builder(pad);
    TosaBuilder b(builder, pad.getLoc());
    Value padded = padViews(b, pad.getInput1(), Shape(ArrayRef(padding)),
                            pad.getPadConst());
    if (padded.getType() == pad.getType())
      IRRewriter(pad).replaceOp(pad, padded);
    hasChanged = true;
  });
  return hasChanged;
}

} // namespace mlir::tosa_opt
