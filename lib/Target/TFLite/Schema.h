//===- Schema.h - The .tflite format's tables and types ---------*- C++ -*-===//

#ifndef TOSA_OPT_TARGET_TFLITE_SCHEMA_H
#define TOSA_OPT_TARGET_TFLITE_SCHEMA_H

#include "tosa-opt/Target/TFLite/Schema_generated.h"

#include "mlir/IR/Types.h"
#include "llvm/ADT/Sequence.h"

#include <cstring>
#include <optional>

namespace mlir::tosa_opt::tflite {

inline constexpr uint32_t kSchemaVersion = 3;

/// The index that stands for an operand that is left out.
inline constexpr int32_t kNoTensor = -1;

/// The element type for `type`, or null if it is not one of the enum's values.
Type getElementType(MLIRContext *context, schema::TensorType type);

/// How a file stores elements of `type`, which may be quantized.
std::optional<schema::TensorType> getTensorType(Type type);

/// 2 or 4 if several elements of `type` share a byte in a file, the first in
/// its lowest bits. Else 0.
inline unsigned getPackedBits(Type type) {
  return type.isInteger(2) || type.isInteger(4) ? type.getIntOrFloatBitWidth()
                                                : 0;
}

/// The place in a table's vtable of the field in `slot`.
inline flatbuffers::voffset_t getFieldOffset(unsigned slot) {
  return flatbuffers::FieldIndexToOffset(slot);
}

// A vector or string that a file leaves out is null, and reads as empty.

template <typename T>
size_t getSize(const flatbuffers::Vector<T> *vector) {
  return vector ? vector->size() : 0;
}

template <typename T>
StringRef getBytes(const flatbuffers::Vector<T> *vector) {
  return vector ? StringRef(reinterpret_cast<const char *>(vector->Data()),
                            vector->size() * sizeof(T))
                : StringRef();
}

/// Copies scalars, which a file need not have aligned.
template <typename T>
SmallVector<T> getScalars(const flatbuffers::Vector<T> *vector) {
  SmallVector<T> values(getSize(vector));
  if (!values.empty())
    std::memcpy(values.data(), vector->Data(), values.size_in_bytes());
  return values;
}

template <typename T>
using TableVector = flatbuffers::Vector<flatbuffers::Offset<T>>;

template <typename T>
auto getTables(const TableVector<T> *vector) {
  return llvm::map_range(llvm::seq(getSize(vector)),
                         [vector](size_t i) { return vector->Get(i); });
}

} // namespace mlir::tosa_opt::tflite

#endif // TOSA_OPT_TARGET_TFLITE_SCHEMA_H
