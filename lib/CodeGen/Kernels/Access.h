//===- Access.h - The order in which a buffer is visited --------*- C++ -*-===//

#ifndef TOSA_OPT_CODEGEN_KERNELS_ACCESS_H
#define TOSA_OPT_CODEGEN_KERNELS_ACCESS_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

#include <optional>

namespace mlir::tosa_opt::codegen {

/// Maps the row-major position of an iteration to an offset in a buffer. It
/// does not remember the shape of the loops, so reshapes leave it unchanged.
class Access {
public:
  Access() = default;
  /// Iteration `i` of `shape` visits `offset + dot(i, strides)`.
  Access(ArrayRef<int64_t> shape, ArrayRef<int64_t> strides,
         int64_t offset = 0);

  /// Visits `count` elements in order.
  static Access inOrder(int64_t count) { return Access(count, 1); }
  /// Visits a box of `sizes` inside a row-major buffer of `shape`.
  static Access box(ArrayRef<int64_t> shape, ArrayRef<int64_t> offsets,
                    ArrayRef<int64_t> sizes, ArrayRef<int64_t> steps = {});

  bool operator==(const Access &other) const {
    return offset == other.offset && runs == other.runs;
  }

  int64_t getOffset() const { return offset; }
  /// Whether it visits all of a buffer of `count` elements, in order.
  bool isInOrder(int64_t count) const;
  /// The strides for loops of `shape`, if it is linear in them.
  std::optional<SmallVector<int64_t>> getStrides(ArrayRef<int64_t> shape) const;
  /// Visits what this does at the positions that `positions` visits, if an
  /// access can say that.
  std::optional<Access> at(const Access &positions) const;

  /// Gives the offsets one after the other.
  class Cursor {
  public:
    explicit Cursor(const Access &access)
        : access(access), counts(access.runs.size()), offset(access.offset) {}
    int64_t next();

  private:
    const Access &access;
    SmallVector<int64_t> counts;
    int64_t offset;
  };

private:
  friend class LoopNest;

  struct Run {
    int64_t extent;
    int64_t stride;

    bool operator==(const Run &other) const {
      return extent == other.extent && stride == other.stride;
    }
  };
  /// Innermost first. None has extent 1, and no neighbours could be merged.
  SmallVector<Run, 3> runs;
  int64_t offset = 0;
};

/// The fewest loops in which each of a set of accesses is linear.
class LoopNest {
public:
  explicit LoopNest(int64_t count) : cuts{1, count} {}

  /// Splits loops to suit `access`. Fails if no nest suits it and the others.
  bool refine(const Access &access);
  /// At least one extent, outermost first.
  SmallVector<int64_t> getShape() const;

private:
  /// The iterations inside each loop, rising. Each divides the next.
  SmallVector<int64_t> cuts;
};

} // namespace mlir::tosa_opt::codegen

#endif // TOSA_OPT_CODEGEN_KERNELS_ACCESS_H
