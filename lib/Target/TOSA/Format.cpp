//===- Format.cpp - The encodings of a .tosa file -------------------------===//

#include "Target/TOSA/Format.h"

#include "Support/Constants.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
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

std::optional<uint32_t> getTypeCode(Type type) {
  // Code `i + 1` is for the type of entry `i`. The tenth is for shapes.
  const bool matches[] = {type.isSignlessInteger(1),
                          type.isSignlessInteger(4),
                          type.isSignlessInteger(8),
                          type.isSignlessInteger(16),
                          type.isSignlessInteger(32),
                          type.isSignlessInteger(48),
                          type.isF32(),
                          type.isF16(),
                          type.isBF16(),
                          false,
                          isa<Float8E4M3FNType>(type),
                          isa<Float8E5M2Type>(type)};
  const bool *match = llvm::find(matches, true);
  if (match == std::end(matches))
    return std::nullopt;
  return match - matches + 1;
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
      .Case([&](tosa::NanPropagationModeAttr mode) {
        return addWord(
            mode.getValue() == tosa::NanPropagationMode::PROPAGATE ? 1 : 2);
      })
      .Case([&](tosa::ResizeModeAttr mode) {
        return addWord(
            mode.getValue() == tosa::ResizeMode::NEAREST_NEIGHBOR ? 1 : 2);
      })
      .Case([&](tosa::RoundingModeAttr mode) {
        if (mode.getValue() == tosa::RoundingMode::SINGLE_ROUND)
          return addWord(1);
        return addWord(
            mode.getValue() == tosa::RoundingMode::INEXACT_ROUND ? 2 : 3);
      })
      .Default([](Attribute) { return false; });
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
