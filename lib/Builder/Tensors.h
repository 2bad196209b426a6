//===- Tensors.h - Questions about ranked tensors ---------------*- C++ -*-===//

#ifndef TOSA_OPT_BUILDER_TENSORS_H
#define TOSA_OPT_BUILDER_TENSORS_H

#include "Support/Constants.h"
#include "Support/Interval.h"
#include "Support/KnownValues.h"
#include "tosa-opt/Builder/TosaBuilder.h"

namespace mlir::tosa_opt {

using Shape = SmallVector<int64_t, 6>;
inline constexpr int64_t kDynamic = ShapedType::kDynamic;

inline RankedTensorType getTensorType(Value value) {
  return cast<RankedTensorType>(value.getType());
}
inline ArrayRef<int64_t> getShape(Value value) {
  return getTensorType(value).getShape();
}
inline int64_t getRank(Value value) { return getTensorType(value).getRank(); }
inline Type getElementType(Value value) {
  return getTensorType(value).getElementType();
}
inline bool isFloat(Value value) {
  return isa<FloatType>(getElementType(value));
}

/// The product of the sizes, or kDynamic if one of them is.
int64_t getProduct(ArrayRef<int64_t> sizes);

/// The elements of `value` if it is a foldable tosa.const, else null.
ElementsAttr getTosaConstant(Value value);

/// Bounds on the elements of a TOSA tensor of integers, from its type and from
/// the last few ops that made it.
Interval findBounds(Value value);

// The limits of TOSA's level 8K.
inline constexpr int64_t kMaxLevelRank = 6;
/// For a kernel with its dilation, a stride, and a window's padding.
inline constexpr int64_t kMaxWindow = 8192;
/// For the tensors in a list.
inline constexpr size_t kMaxListLength = 64;

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_BUILDER_TENSORS_H
