//===- Constants.h - Tensor constants as raw bytes --------------*- C++ -*-===//
//
// A constant is inline (`dense`) or a view of memory (`dense_resource`). These
// functions read and make both kinds. In the byte form every element takes a
// whole, power-of-two number of bytes, in row-major order: i1 and i4 take one
// byte and i48 takes eight, sign-extended (i1 is 0 or 1).
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_SUPPORT_CONSTANTS_H
#define TOSA_OPT_SUPPORT_CONSTANTS_H

#include "mlir/IR/AsmState.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"

#include <optional>
#include <vector>

namespace mlir::tosa_opt {

/// The most bytes of splats that an exporter writes out. The file formats have
/// no splats, and a line of text must not ask for any size of file.
inline constexpr int64_t kMaxSplatBytes = int64_t{1} << 29;

/// The size of one element in the byte form.
size_t getElementBytes(Type elementType);

/// Whether a constant of this type is best kept as a `dense_resource`: it is
/// large, and of an element type that LLVM can translate as one.
bool prefersResource(ShapedType type);

/// The bytes of a constant. They are a view where the attribute holds them in
/// the byte form already, and a copy otherwise.
class ConstantBytes {
public:
  /// Fails if the attribute has no readable data, as an elided resource.
  static std::optional<ConstantBytes> get(ElementsAttr attr);

  ArrayRef<char> getBytes() const {
    return copy.empty() ? view : ArrayRef<char>(copy);
  }
  /// Whether the bytes outlive this object.
  bool isView() const { return copy.empty(); }
  ShapedType getType() const { return type; }
  int64_t size() const { return type.getNumElements(); }

  /// Element `index` of an integer constant, extended as its type's sign says.
  int64_t getInt(int64_t index) const;
  /// Element `index` of a float constant.
  double getFloat(int64_t index) const;

private:
  ShapedType type;
  /// What `type` says of an element, which takes long to ask for each.
  size_t width = 0;
  bool extendsZeros = false;
  ArrayRef<char> view;
  std::vector<char> copy;
};

/// The number that the bits of an f16 stand for.
float widenHalf(uint16_t half);

/// Whether `attr` has data that ConstantBytes can read.
bool isReadable(ElementsAttr attr);

/// The most elements in a constant that is made of less: of one repeated value,
/// or of a size alone. It keeps a small file from asking for much memory.
inline constexpr int64_t kMaxGeneratedElements = 1 << 20;

/// Whether `elements` is there, can be read, and is no splat past that limit.
bool isFoldable(ElementsAttr elements);

/// Makes a constant whose bytes `fill` writes, once and in place.
ElementsAttr makeConstant(ShapedType type,
                          function_ref<void(MutableArrayRef<char>)> fill);

/// The same, but a large constant is a resource even if its elements have an
/// odd width. It can then be given back, but LLVM cannot translate it.
ElementsAttr makeWeights(ShapedType type,
                         function_ref<void(MutableArrayRef<char>)> fill);

/// The same, for a constant that takes the place of `source`.
ElementsAttr deriveConstant(const ConstantBytes &source, ShapedType type,
                            function_ref<void(MutableArrayRef<char>)> fill);

/// Makes a constant from one value per element, truncated or rounded to fit.
ElementsAttr makeIntConstant(ShapedType type,
                             function_ref<int64_t(int64_t)> element);
ElementsAttr makeFloatConstant(ShapedType type,
                               function_ref<double(int64_t)> element);

/// All elements of a readable integer or float constant.
SmallVector<int64_t> readInts(ElementsAttr attr);
SmallVector<double> readFloats(ElementsAttr attr);

/// The same bytes under another type of equal size. Resources are not copied.
ElementsAttr reinterpretConstant(ElementsAttr attr, ShapedType type);

/// The readable constant whose dimension `i` is `permutation[i]` of `attr`.
ElementsAttr transposeConstant(ElementsAttr attr,
                               ArrayRef<int64_t> permutation);

/// The constant of `shape` whose element at index `i` is the flat element
/// `offset + dot(i, strides)` of the readable constant `attr`. Slices,
/// reversals, broadcasts and transposes are all of this form.
ElementsAttr copyStrided(ElementsAttr attr, ArrayRef<int64_t> shape,
                         ArrayRef<int64_t> strides, int64_t offset);

/// Frees every resource of the context that `root` does not use. A context
/// never does, so no other IR in it may be used afterwards.
void freeOtherResources(Operation *root);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_SUPPORT_CONSTANTS_H
