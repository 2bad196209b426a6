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

/// A position is a number with a digit for each run. The offset is linear in it
/// as long as no digit carries.
std::optional<Access> Access::at(const Access &positions) const {
  SmallVector<int64_t> shape, strides, highest;
  int64_t start = offset, rest = positions.offset;
  for (const Run &run : runs) {
    highest.push_back(rest % run.extent);
    start += highest.back() * run.stride;
    rest /= run.extent;
  }
  if (rest != 0 || positions.offset < 0)
    return std::nullopt;
  for (auto [extent, step] : positions.runs) {
    if (step < 0)
      return std::nullopt;
    for (size_t i = 0; i < runs.size() && step != 0 && extent > 1; ++i) {
      int64_t radix = runs[i].extent;
      if (step % radix == 0) {
        step /= radix;
        continue;
      }
      int64_t count =
          radix % step == 0 ? std::min(extent, radix / step) : extent;
      highest[i] += step * (count - 1);
      if (extent % count != 0 || highest[i] >= radix)
        return std::nullopt;
      shape.push_back(count);
      strides.push_back(step * runs[i].stride);
      extent /= count;
      step = 1;
    }
    if (extent > 1 && step != 0)
      return std::nullopt;
    shape.push_back(extent);
    strides.push_back(0);
  }
  std::reverse(shape.begin(), shape.end());
  std::reverse(strides.begin(), strides.end());
  return Access(shape, strides, start);
}

int64_t Access::Cursor::next() {
  int64_t current = offset;
  for (auto [count, run] : llvm::zip_equal(counts, access.runs)) {
    offset += run.stride;
    if (++count < run.extent)
      break;
    offset -= run.extent * run.stride;
    count = 0;
  }
  return current;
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
