//===- Format.cpp - The encodings of a .tosa file -------------------------===//

#include "Target/TOSA/Format.h"

#include "Support/Constants.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

#include <cstring>

namespace mlir::tosa_opt::tosa_file {

Object Table::finish() {
  flatbuffers::uoffset_t start = builder.StartTable();
  for (auto [number, field] : llvm::enumerate(fields)) {
    flatbuffers::voffset_t slot = flatbuffers::FieldIndexToOffset(number);
    if (field.kind == Kind::Reference)
      builder.AddOffset(slot, Object(field.value));
    else if (field.kind == Kind::Byte)
      builder.AddElement<uint8_t>(slot, field.value);
    else
      builder.AddElement<uint32_t>(slot, field.value);
  }
  return builder.EndTable(start);
}

//===----------------------------------------------------------------------===//
// Data
//===----------------------------------------------------------------------===//

Object writeInts(Builder &builder, ArrayRef<int64_t> values) {
  if (!llvm::all_of(values, llvm::isInt<32>))
    return {};
  SmallVector<int32_t> narrow(values.begin(), values.end());
  return builder.CreateVector(narrow.data(), narrow.size()).Union();
}

/// Data is aligned to this many bytes, and padded to a multiple of them.
static constexpr size_t kDataAlignment = 8;

/// Two i4 share a byte, low half first. An i48 takes six, and an i1 takes one.
uint64_t getDataBytes(ShapedType type) {
  Type element = type.getElementType();
  uint64_t bits = element.isInteger(4) || element.isInteger(48)
                      ? element.getIntOrFloatBitWidth()
                      : 8 * getElementBytes(element);
  for (int64_t extent : type.getShape())
    bits = llvm::SaturatingMultiply(bits, uint64_t(extent));
  return llvm::divideCeil(bits, 8 * kDataAlignment) * kDataAlignment;
}

Object writeData(Builder &builder, ElementsAttr data) {
  ConstantBytes source = *ConstantBytes::get(data);
  ArrayRef<char> bytes = source.getBytes();
  size_t size = getDataBytes(source.getType());
  uint8_t *out = nullptr;
  builder.ForceVectorAlignment(size, 1, kDataAlignment);
  Object vector = builder.CreateUninitializedVector(size, 1, &out);
  if (size == 0)
    return vector;
  std::memset(out + size - kDataAlignment, 0, kDataAlignment);
  if (data.getElementType().isInteger(4)) {
    for (size_t i = 0; i < bytes.size(); ++i)
      out[i / 2] = i % 2 ? out[i / 2] | (bytes[i] & 0xf) << 4 : bytes[i] & 0xf;
  } else if (data.getElementType().isInteger(48)) {
    for (int64_t i = 0; i < source.size(); ++i)
      std::memcpy(out + 6 * i, &bytes[8 * i], 6);
  } else {
    std::memcpy(out, bytes.data(), bytes.size());
  }
  return vector;
}

/// The element types in the order of their codes. Code 10 is for shapes.
static SmallVector<Type, 13> getTypes(MLIRContext *context) {
  mlir::Builder b(context);
  return {Type(),
          b.getI1Type(),
          b.getI4Type(),
          b.getI8Type(),
          b.getI16Type(),
          b.getI32Type(),
          b.getIntegerType(48),
          b.getF32Type(),
          b.getF16Type(),
          b.getBF16Type(),
          Type(),
          b.getType<Float8E4M3FNType>(),
          b.getType<Float8E5M2Type>()};
}

/// The position of `entry` in a list by code.
template <typename T>
static std::optional<uint32_t> findCode(ArrayRef<T> list, T entry) {
  const T *match = llvm::find(list, entry);
  return match == list.end() ? std::nullopt
                             : std::optional<uint32_t>(match - list.begin());
}

std::optional<uint32_t> getTypeCode(Type type) {
  return findCode<Type>(getTypes(type.getContext()), type);
}

Type getType(MLIRContext *context, uint32_t code) {
  SmallVector<Type, 13> types = getTypes(context);
  return code < types.size() ? types[code] : Type();
}

//===----------------------------------------------------------------------===//
// Operators
//===----------------------------------------------------------------------===//

/// The operators in the order of their codes, from 1. After each name come the
/// attributes that fill its table's fields, and then come its regions.
static constexpr StringLiteral kOperators[] = {
    "argmax axis nan_mode",
    "avg_pool2d kernel stride pad acc_type",
    "conv2d pad stride dilation local_bound acc_type",
    "conv3d pad stride dilation local_bound acc_type",
    "depthwise_conv2d pad stride dilation local_bound acc_type",
    "fft2d inverse local_bound",
    "matmul",
    "max_pool2d kernel stride pad nan_mode",
    "rfft2d local_bound",
    "transpose_conv2d out_pad stride local_bound acc_type",
    "clamp min_val max_val nan_mode",
    "erf",
    "sigmoid",
    "tanh",
    "add",
    "arithmetic_right_shift round",
    "bitwise_and",
    "bitwise_or",
    "bitwise_xor",
    "intdiv",
    "logical_and",
    "logical_left_shift",
    "logical_right_shift",
    "logical_or",
    "logical_xor",
    "maximum nan_mode",
    "minimum nan_mode",
    "mul",
    "pow",
    "sub",
    "table",
    "abs",
    "bitwise_not",
    "ceil",
    "clz",
    "cos",
    "exp",
    "floor",
    "log",
    "logical_not",
    "negate",
    "reciprocal",
    "rsqrt",
    "sin",
    "select",
    "equal",
    "greater",
    "greater_equal",
    "reduce_all axis",
    "reduce_any axis",
    "reduce_max axis nan_mode",
    "reduce_min axis nan_mode",
    "reduce_product axis",
    "reduce_sum axis",
    "concat axis",
    "pad",
    "reshape",
    "reverse axis",
    "slice",
    "tile",
    "transpose perms",
    "gather",
    "scatter",
    "resize mode",
    "cast",
    "rescale scale32 rounding_mode per_channel input_unsigned output_unsigned",
    "const",
    "identity",
    "custom operator_name domain_name implementation_attrs",
    "cond_if",
    "while_loop",
    "variable",
    "variable_write",
    "variable_read",
    "const_shape"};

std::optional<uint8_t> getOperatorCode(StringRef name) {
  if (!name.consume_front("tosa."))
    return std::nullopt;
  for (auto [i, entry] : llvm::enumerate(kOperators))
    if (entry.starts_with(name) && entry.split(' ').first == name)
      return i + 1;
  return std::nullopt;
}

SmallVector<StringRef> getOperatorWords(uint32_t code) {
  if (code == 0 || code > std::size(kOperators))
    return {};
  return llvm::to_vector(llvm::split(kOperators[code - 1], ' '));
}

/// The values of the attribute of this name in the order of their codes, if it
/// is an enum.
static SmallVector<Attribute> getEnums(MLIRContext *context, StringRef name) {
  using namespace tosa;
  if (name == "nan_mode")
    return {Attribute(),
            NanPropagationModeAttr::get(context, NanPropagationMode::PROPAGATE),
            NanPropagationModeAttr::get(context, NanPropagationMode::IGNORE)};
  if (name == "mode")
    return {Attribute(),
            ResizeModeAttr::get(context, ResizeMode::NEAREST_NEIGHBOR),
            ResizeModeAttr::get(context, ResizeMode::BILINEAR)};
  if (name == "rounding_mode")
    return {Attribute(),
            RoundingModeAttr::get(context, RoundingMode::SINGLE_ROUND),
            RoundingModeAttr::get(context, RoundingMode::INEXACT_ROUND),
            RoundingModeAttr::get(context, RoundingMode::DOUBLE_ROUND)};
  return {};
}

Attribute getEnum(MLIRContext *context, StringRef name, uint32_t code) {
  SmallVector<Attribute> values = getEnums(context, name);
  return code < values.size() ? values[code] : Attribute();
}

/// Adds the field for one attribute, and says whether it has an encoding.
static bool addField(Builder &builder, Table &table, StringRef name,
                     Attribute attr) {
  auto addObject = [&](Object object) {
    table.object(object);
    return !object.IsNull();
  };
  auto addWord = [&](std::optional<uint32_t> word) {
    table.word(word.value_or(0));
    return word.has_value();
  };
  // The only attribute that may be absent is a flag that is then false.
  if (auto flag = dyn_cast_or_null<BoolAttr>(attr); flag || !attr) {
    table.byte(flag && flag.getValue());
    return true;
  }
  if (name.ends_with("_val")) {
    auto type = RankedTensorType::get({}, cast<TypedAttr>(attr).getType());
    return addObject(writeData(builder, DenseElementsAttr::get(type, attr)));
  }
  return llvm::TypeSwitch<Attribute, bool>(attr)
      .Case([&](IntegerAttr axis) { return addWord(axis.getInt()); })
      .Case(
          [&](TypeAttr type) { return addWord(getTypeCode(type.getValue())); })
      .Case([&](StringAttr text) {
        return addObject(writeString(builder, text));
      })
      .Case([&](DenseI64ArrayAttr list) {
        return addObject(writeInts(builder, list));
      })
      .Case([&](DenseI32ArrayAttr list) {
        return addObject(
            writeInts(builder, llvm::to_vector_of<int64_t>(list.asArrayRef())));
      })
      .Default([&](Attribute) {
        return addWord(
            findCode<Attribute>(getEnums(attr.getContext(), name), attr));
      });
}

Object writeAttributes(Builder &builder, Operation *op,
                       ArrayRef<std::string> regions) {
  StringRef entry =
      kOperators[*getOperatorCode(op->getName().getStringRef()) - 1];
  Table table(builder);
  for (StringRef name : llvm::drop_begin(llvm::split(entry, ' ')))
    if (!addField(builder, table, name, op->getAttr(name)))
      return {};
  for (const std::string &region : regions)
    table.object(writeString(builder, region));
  return table.finish();
}

} // namespace mlir::tosa_opt::tosa_file
