//===- ConstantTensor.h - Weights behind the ops that widen them *- C++ -*-===//

#ifndef TOSA_OPT_CODEGEN_KERNELS_CONSTANTTENSOR_H
#define TOSA_OPT_CODEGEN_KERNELS_CONSTANTTENSOR_H

#include "CodeGen/Kernels/Access.h"
#include "Support/Constants.h"

#include "mlir/IR/Value.h"

namespace mlir::tosa_opt::codegen {

/// Numbers in a constant, and the order in which a tensor has them.
struct Fields {
  ElementsAttr data;
  /// With fewer than 8, a byte holds several signed fields, the first lowest.
  unsigned bits;
  Access access;

  bool areFloats() const { return isa<FloatType>(data.getElementType()); }
};

class FieldReader {
public:
  explicit FieldReader(const Fields &fields)
      : bytes(*ConstantBytes::get(fields.data)), start(bytes.getBytes().data()),
        bits(fields.bits), areFloats(fields.areFloats()) {}
  FieldReader(const FieldReader &) = delete;
  FieldReader &operator=(const FieldReader &) = delete;
  /// Gives back the pages of a mapped file.
  ~FieldReader();

  /// An integer, or the bits of a float.
  int64_t getInt(int64_t offset) const {
    if (bits > 8)
      return bytes.getInt(offset);
    auto raised = static_cast<uint8_t>(start[offset * bits / 8])
                  << (8 - bits - offset * bits % 8);
    return static_cast<int8_t>(raised) >> (8 - bits);
  }
  float getFloat(int64_t offset) const {
    return areFloats ? static_cast<float>(bytes.getFloat(offset))
                     : static_cast<float>(getInt(offset));
  }
  const char *getAddress(int64_t offset) const {
    return start + offset * bits / 8;
  }

private:
  ConstantBytes bytes;
  const char *start;
  unsigned bits;
  bool areFloats;
};

/// A tensor that is known at compile time: `stored`, or if it is widened the
/// f32
/// `(stored - zero) * scale`.
struct ConstantTensor {
  Fields stored;
  bool isWidened = false;
  std::optional<Fields> zero = std::nullopt, scale = std::nullopt;

  /// Sees through the ops that unpack, widen and move the elements of a
  /// constant.
  static std::optional<ConstantTensor> match(Value tensor);
  /// The same for the elements of `tensor` that `positions` visits.
  static std::optional<ConstantTensor> match(Value tensor,
                                             const Access &positions);

  /// Its elements, in a constant of its `type`.
  ElementsAttr evaluate(ShapedType type) const;
};

} // namespace mlir::tosa_opt::codegen

#endif // TOSA_OPT_CODEGEN_KERNELS_CONSTANTTENSOR_H
