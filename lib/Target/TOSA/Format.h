//===- Format.h - The encodings of a .tosa file -----------------*- C++ -*-===//
//
// The tables of a .tosa file are few and flat, so they are written and read by
// field number, with no generated code.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_TARGET_TOSA_FORMAT_H
#define TOSA_OPT_TARGET_TOSA_FORMAT_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Operation.h"

#include <flatbuffers/flatbuffers.h>

#include <optional>

namespace mlir::tosa_opt::tosa_file {

using Builder = flatbuffers::FlatBufferBuilder;
/// A finished table, vector or string.
using Object = flatbuffers::Offset<void>;

/// The fields of one table, which are added in the order of their numbers.
class Table {
public:
  explicit Table(Builder &builder) : builder(builder) {}

  /// A null object leaves its field out.
  Table &object(Object value) { return add({value.o, Kind::Reference}); }
  Table &byte(uint8_t value) { return add({value, Kind::Byte}); }
  Table &word(uint32_t value) { return add({value, Kind::Word}); }
  Object finish();

private:
  enum class Kind : uint8_t { Reference, Byte, Word };
  struct Field {
    uint32_t value;
    Kind kind;
  };
  Table &add(Field field) {
    fields.push_back(field);
    return *this;
  }

  Builder &builder;
  SmallVector<Field, 8> fields;
};

inline Object writeString(Builder &builder, StringRef text) {
  return builder.CreateString(text.data(), text.size()).Union();
}

/// Null if a value does not fit in 32 bits.
Object writeInts(Builder &builder, ArrayRef<int64_t> values);

/// The size of what writeData writes for a tensor of this type.
uint64_t getDataBytes(ShapedType type);

/// Packs the elements of a readable constant.
Object writeData(Builder &builder, ElementsAttr data);

/// The code of an element type, if TOSA 1.0 has it.
std::optional<uint32_t> getTypeCode(Type elementType);

/// The element type that has this code, or null.
Type getType(MLIRContext *context, uint32_t code);

/// The code of the operator with this name in MLIR, which is also the code of
/// its attribute table; if TOSA 1.0 has it.
std::optional<uint8_t> getOperatorCode(StringRef name);

/// The name of the operator with this code, without `tosa.`, and then those of
/// the attributes in its table. Empty if TOSA 1.0 does not have it.
SmallVector<StringRef> getOperatorWords(uint32_t code);

/// The enum that this code stands for in the attribute of this name, or null.
Attribute getEnum(MLIRContext *context, StringRef name, uint32_t code);

/// Writes the attribute table of an op that has a code. `regions` holds the
/// names of its regions. Null if a value has no encoding.
Object writeAttributes(Builder &builder, Operation *op,
                       ArrayRef<std::string> regions);

} // namespace mlir::tosa_opt::tosa_file

#endif // TOSA_OPT_TARGET_TOSA_FORMAT_H
