//===- Access.cpp - The order in which a buffer is visited ----------------===//

#include "CodeGen/Kernels/Access.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"

namespace mlir::tosa_opt::codegen {

Access::Access(ArrayRef<int64_t> shape, ArrayRef<int64_t> strides,
               int64_t offset)
    : offset(offset) {
  for (int64_t i = shape.size() - 1; i >= 0; --i) {
    if (shape[i] == 1)
      continue;
    if (!runs.empty() && strides[i] == runs.back().extent * runs.back().stride)
      runs.back().extent *= shape[i];
    else
      runs.push_back({shape[i], strides[i]});
  }
}

Access Access::box(ArrayRef<int64_t> shape, ArrayRef<int64_t> offsets,
                   ArrayRef<int64_t> sizes, ArrayRef<int64_t> steps) {
  SmallVector<int64_t> strides = computeStrides(shape);
  int64_t offset = linearize(offsets, strides);
  for (auto [stride, step] : llvm::zip(strides, steps))
    stride *= step;
  return Access(sizes, strides, offset);
}

bool Access::isInOrder(int64_t count) const {
  if (runs.empty())
    return count == 1;
  return offset == 0 && runs.size() == 1 && runs[0].extent == count &&
         runs[0].stride == 1;
}

std::optional<SmallVector<int64_t>>
Access::getStrides(ArrayRef<int64_t> shape) const {
  SmallVector<int64_t> strides(shape.size());
  const Run *next = runs.begin();
  Run rest{1, 0};
  for (int64_t i = shape.size() - 1; i >= 0; --i) {
    if (shape[i] == 1)
      continue;
    if (rest.extent == 1 && next != runs.end())
      rest = *next++;
    if (rest.extent % shape[i] != 0)
      return std::nullopt;
    strides[i] = rest.stride;
    rest = {rest.extent / shape[i], rest.stride * shape[i]};
  }
  return strides;
}

bool LoopNest::refine(const Access &access) {
  int64_t cut = 1;
  for (const Access::Run &run : access.runs) {
    cut *= run.extent;
    int64_t *above = llvm::lower_bound(cuts, cut);
    if (*above == cut)
      continue;
    if (*above % cut != 0 || cut % above[-1] != 0)
      return false;
    cuts.insert(above, cut);
  }
  return true;
}

SmallVector<int64_t> LoopNest::getShape() const {
  SmallVector<int64_t> shape;
  for (size_t i = cuts.size() - 1; i > 0; --i)
    shape.push_back(cuts[i] / cuts[i - 1]);
  return shape;
}

} // namespace mlir::tosa_opt::codegen
