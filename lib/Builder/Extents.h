//===- Extents.h - Sizes that are computed at run time ----------*- C++ -*-===//
//
// A pattern that says its shapes in extents serves both versions of TOSA.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_BUILDER_EXTENTS_H
#define TOSA_OPT_BUILDER_EXTENTS_H

#include "Builder/Tensors.h"

namespace mlir::tosa_opt {

/// A size: static, computed by shape operators, or unknown. Arithmetic on one
/// that is computed builds ops, and on one that is unknown gives another.
class Extent {
public:
  /// kDynamic is unknown.
  Extent(int64_t size) : size(size), isSigned(size < 0) {}
  /// `shape` has one size, which is not negative.
  Extent(TosaBuilder &b, Value shape) : b(&b), shape(shape) {}

  /// The size if it is static, and else kDynamic.
  int64_t get() const { return size; }
  /// Null unless the size is computed.
  Value getValue() const { return shape; }
  bool isStatic() const { return size != kDynamic; }
  bool isKnown() const { return isStatic() || shape; }
  bool mayBeNegative() const { return isSigned; }

  Extent operator+(Extent other) const;
  Extent operator-(Extent other) const;
  Extent operator*(Extent other) const;
  /// These two need a size that is not negative, and a positive divisor.
  Extent floorDiv(Extent divisor) const;
  Extent ceilDiv(Extent divisor) const;
  Extent min(Extent other) const;
  Extent max(Extent other) const;

private:
  template <typename OpT>
  Extent
  combine(Extent other,
          function_ref<std::optional<int64_t>(int64_t, int64_t)> fold) const;

  int64_t size = kDynamic;
  TosaBuilder *b = nullptr;
  Value shape;
  bool isSigned = false;
};

using Extents = SmallVector<Extent, 6>;

/// A dynamic size is computed if the builder does that, and else unknown.
Extent getExtent(TosaBuilder &b, Value x, int64_t axis);
Extents getExtents(TosaBuilder &b, Value x);
Extent multiplyAll(ArrayRef<Extent> extents);
/// `extents`, with the static ones of `sizes` in their places.
Extents withStatic(Extents extents, ArrayRef<int64_t> sizes);

/// What the dynamic sizes are in a reshape of `x` to `shape`, if that is plain:
/// there is one, or they are those of `x`, in their order.
std::optional<Extents> inferReshape(TosaBuilder &b, Value x,
                                    ArrayRef<int64_t> shape);

// These are the builder's functions of like names where no size is computed.

Value reshapeTo(TosaBuilder &b, Value x, ArrayRef<Extent> shape);
Value sliceTo(TosaBuilder &b, Value x, ArrayRef<Extent> start,
              ArrayRef<Extent> size);
Value sliceAlong(TosaBuilder &b, Value x, int64_t axis, Extent start,
                 Extent count, int64_t stride = 1);
Value padAlong(TosaBuilder &b, Value x, int64_t axis, Extent before,
               Extent after, double value);
Value tileBy(TosaBuilder &b, Value x, ArrayRef<Extent> multiples);
Value broadcastToExtents(TosaBuilder &b, Value x, ArrayRef<Extent> shape);
/// `iota`, for a size that is known.
Value countTo(TosaBuilder &b, Extent size);

/// Element `phase` of each of the `count` groups of `stride` along `axis`.
Value pickFromGroups(TosaBuilder &b, Value x, int64_t axis, Extent count,
                     int64_t stride, int64_t phase);

/// A size that is known and positive, as a number or a tensor<1xi32>.
Operand toOperand(TosaBuilder &b, Extent size);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_BUILDER_EXTENTS_H
