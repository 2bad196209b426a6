//===- Geometry.h - Where windows and slices fall ---------------*- C++ -*-===//
//
// The index arithmetic that shape rules, folding and conversions share.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_DIALECT_TFL_IR_GEOMETRY_H
#define TOSA_OPT_DIALECT_TFL_IR_GEOMETRY_H

#include "Dialect/TFL/IR/ShapeQuery.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

namespace mlir::tosa_opt::tfl {

/// A window sliding along one dimension.
struct Window {
  int64_t kernel;
  int64_t stride;
  int64_t dilation;
  Padding padding;

  /// The distance that the dilated kernel spans, or kUnknown.
  int64_t getSpan() const;
  /// The number of positions on an input of this size, or kUnknown.
  int64_t getOutputSize(int64_t input) const;
  /// The padding before and after. Fails if it depends on an unknown size.
  std::optional<std::pair<int64_t, int64_t>> getPadding(int64_t input) const;
};

/// The windows of a 2-D convolution with a kernel of this size.
template <typename OpT>
SmallVector<Window> getWindows2D(OpT op, int64_t height, int64_t width) {
  return {{height, op.getStrideH(), op.getDilationHFactor(), op.getPadding()},
          {width, op.getStrideW(), op.getDilationWFactor(), op.getPadding()}};
}

/// The windows of a 3-D convolution whose filter starts with DHW.
template <typename OpT>
SmallVector<Window> getWindows3D(OpT op, ArrayRef<int64_t> filter) {
  SmallVector<Window> windows = getWindows2D(op, filter[1], filter[2]);
  windows.insert(windows.begin(), {filter[0], op.getStrideD(),
                                   op.getDilationDFactor(), op.getPadding()});
  return windows;
}

template <typename OpT>
SmallVector<Window> getPoolWindows(OpT op) {
  return {{op.getFilterHeight(), op.getStrideH(), 1, op.getPadding()},
          {op.getFilterWidth(), op.getStrideW(), 1, op.getPadding()}};
}

/// The elements `start`, `start + stride`, ... of one input dimension. In a
/// dimension of unknown size, `start` and `size` may be unknown too.
struct SliceRange {
  int64_t start;
  int64_t stride;
  int64_t size;
  /// In a dimension of unknown size, how many elements come before and after
  /// the range, where the bounds alone say so.
  int64_t before = kUnknown;
  int64_t after = kUnknown;
};

struct StridedSliceLayout {
  /// One for each input dimension.
  SmallVector<SliceRange> ranges;
  /// For each range, the entry of begin, end and strides that made it, or -1.
  Dims entries;
  /// The ranges' sizes, with shrunk axes dropped and new ones added.
  Dims shape;
};

/// Applies the op's masks. Fails, through `query`, on a malformed op; gives
/// nothing without an error if the number of entries is unknown.
std::optional<StridedSliceLayout> resolveStridedSlice(StridedSliceOp op,
                                                      ShapeQuery &query);

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_IR_GEOMETRY_H
