//===- StridedCopy.cpp - Rearrange an array's elements --------------------===//
//
// Laying out weights is mostly transposing matrices, and that is most of the
// time that a large model takes to lower. So it is done in registers.
//
//===----------------------------------------------------------------------===//

#include "Support/StridedCopy.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace mlir::tosa_opt {
namespace {
struct Dimension {
  int64_t extent;
  /// In bytes.
  int64_t step;
};

constexpr int64_t kVectorBytes = 16;
using Vector = uint8_t __attribute__((vector_size(kVectorBytes)));
} // namespace

/// Alternates the elements in one half of `even` with those of `odd`.
template <size_t Width, size_t Half, size_t... Byte>
static Vector interleave(Vector even, Vector odd,
                         std::index_sequence<Byte...> /*bytes*/) {
  return __builtin_shufflevector(
      even, odd,
      (Byte / Width % 2 * kVectorBytes + Half * kVectorBytes / 2 +
       Byte / (2 * Width) * Width + Byte % Width)...);
}

/// Transposes a square of N vectors by log2(N) perfect shuffles.
template <size_t Width>
static void transposeSquare(const char *in, int64_t inStep, char *out,
                            int64_t outStep) {
  constexpr int64_t kSide = kVectorBytes / Width;
  std::make_index_sequence<kVectorBytes> bytes;
  Vector rows[kSide], shuffled[kSide];
#pragma GCC unroll 16
  for (int64_t i = 0; i < kSide; ++i)
    std::memcpy(&rows[i], in + i * inStep, kVectorBytes);
  if constexpr (kSide > 1) {
#pragma GCC unroll 4
    for (int64_t done = 1; done < kSide; done *= 2) {
#pragma GCC unroll 8
      for (int64_t i = 0; i < kSide / 2; ++i) {
        shuffled[2 * i] =
            interleave<Width, 0>(rows[i], rows[i + kSide / 2], bytes);
        shuffled[2 * i + 1] =
            interleave<Width, 1>(rows[i], rows[i + kSide / 2], bytes);
      }
      std::memcpy(rows, shuffled, sizeof(rows));
    }
  }
#pragma GCC unroll 16
  for (int64_t i = 0; i < kSide; ++i)
    std::memcpy(out + i * outStep, &rows[i], kVectorBytes);
}

/// Fills a matrix whose columns are contiguous in the input, by way of blocks
/// that stay in the cache. The last block along a side overlaps the one before.
template <size_t Width, int64_t Block>
static void transposeMatrix(const char *in, char *out, int64_t rows,
                            Dimension columns) {
  constexpr int64_t kSide = kVectorBytes / Width, kLine = Block * Width;
  char block[Block * kLine];
  for (int64_t x = 0; x < columns.extent; x += Block) {
    int64_t left = std::min(x, columns.extent - Block);
    for (int64_t y = 0; y < rows; y += Block) {
      int64_t top = std::min(y, rows - Block);
      for (int64_t j = 0; j < Block; j += kSide)
        for (int64_t i = 0; i < Block; i += kSide)
          transposeSquare<Width>(
              in + (left + j) * columns.step + (top + i) * Width, columns.step,
              block + i * kLine + j * Width, kLine);
      for (int64_t i = 0; i < Block; ++i)
        std::memcpy(out + ((top + i) * columns.extent + left) * Width,
                    block + i * kLine, kLine);
    }
  }
}

/// Appends the elements to `out`, and returns the end of them.
template <size_t Width>
static char *gather(const char *in, char *out, ArrayRef<Dimension> dimensions) {
  constexpr int64_t kBlock = Width <= 2 ? 128 : 64;
  auto [extent, step] = dimensions.front();
  if (dimensions.size() == 1) {
    if (step == Width)
      std::memcpy(out, in, extent * Width);
    else
      for (int64_t i = 0; i < extent; ++i)
        std::memcpy(out + i * Width, in + i * step, Width);
    return out + extent * Width;
  }
  if (dimensions.size() == 2 && step == Width &&
      std::min(extent, dimensions[1].extent) >= kBlock) {
    transposeMatrix<Width, kBlock>(in, out, extent, dimensions[1]);
    return out + extent * dimensions[1].extent * Width;
  }
  for (int64_t i = 0; i < extent; ++i)
    out = gather<Width>(in + i * step, out, dimensions.drop_front());
  return out;
}

void gatherElements(const char *in, char *out, size_t width,
                    ArrayRef<int64_t> shape, ArrayRef<int64_t> strides) {
  if (llvm::is_contained(shape, 0))
    return;
  // Dimensions that follow each other in the input too become one.
  SmallVector<Dimension> dimensions{{1, 0}};
  for (auto [extent, stride] : llvm::zip_equal(shape, strides)) {
    Dimension &last = dimensions.back();
    int64_t step = stride * static_cast<int64_t>(width);
    if (extent == 1)
      continue;
    if (last.extent == 1 || last.step == extent * step)
      last = {last.extent * extent, step};
    else
      dimensions.push_back({extent, step});
  }
  auto *copy = width == 1   ? gather<1>
               : width == 2 ? gather<2>
               : width == 4 ? gather<4>
               : width == 8 ? gather<8>
                            : gather<16>;
  copy(in, out, dimensions);
}

} // namespace mlir::tosa_opt
