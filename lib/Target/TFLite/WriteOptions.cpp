//===- WriteOptions.cpp - Options tables from attributes ------------------===//

#include "Target/TFLite/WriteOptions.h"

#include "Dialect/TFL/IR/BuiltinInfo.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/IR/TypeUtilities.h"

#include <variant>

namespace mlir::tosa_opt::tflite {

/// A field as it is stored: left out, a scalar, or the place of a vector.
using Field = std::variant<std::monostate, uint8_t, int32_t, int64_t, float,
                           Offset<void>>;

static uint8_t encodeType(Type type) {
  return static_cast<uint8_t>(
      getTensorType(type).value_or(schema::TensorType::FLOAT32));
}

template <typename Stored, typename Enum>
static Stored encodeEnum(Attribute attr) {
  return static_cast<Stored>(
      *tfl::symbolizeEnum<Enum>(cast<StringAttr>(attr).getValue()));
}

/// Most kernels take this from the shapes, so models have it wrong or not at
/// all. The hybrid kernel trusts it.
static int32_t getDepthMultiplier(tfl::DepthwiseConv2DOp op) {
  auto getDepth = [](Value value) {
    auto type = dyn_cast<RankedTensorType>(value.getType());
    return type && type.getRank() == 4 ? type.getDimSize(3) : 0;
  };
  int64_t in = getDepth(op.getInput()), out = getDepth(op.getFilter());
  return in > 0 && out > 0 ? static_cast<int32_t>(out / in)
                           : op.getDepthMultiplier();
}

static Field encodeField(FileWriter &file, Operation *op,
                         const tfl::OptionField &field,
                         ArrayRef<int32_t> &subgraphs) {
  using Encoding = tfl::OptionEncoding;
  Attribute attr = field.name.empty() ? Attribute() : op->getAttr(field.name);
  if (field.encoding == Encoding::Flag)
    return static_cast<uint8_t>(attr != nullptr);
  if (field.encoding == Encoding::LSTMKernelType)
    return static_cast<uint8_t>(isa<tfl::BasicLSTMOp>(op));
  if (field.name == "depth_multiplier")
    return getDepthMultiplier(cast<tfl::DepthwiseConv2DOp>(op));
  if (!attr && !field.name.empty())
    return {};

  auto vector = [&](const auto &values) {
    return file.addVector(values).Union();
  };
  switch (field.encoding) {
  case Encoding::Unused:
  case Encoding::Flag:
  case Encoding::LSTMKernelType:
    return {};
  case Encoding::Bool:
    return static_cast<uint8_t>(cast<BoolAttr>(attr).getValue());
  case Encoding::Int32:
    return static_cast<int32_t>(cast<IntegerAttr>(attr).getInt());
  case Encoding::Int64:
    return cast<IntegerAttr>(attr).getInt();
  case Encoding::Float:
    return cast<FloatAttr>(attr).getValue().convertToFloat();
  case Encoding::String:
    return file.addString(cast<StringAttr>(attr)).Union();
  case Encoding::Bytes:
    return vector(cast<tfl::ConstBytesAttr>(attr).getValue());
  case Encoding::BoolList:
    return vector(llvm::to_vector_of<uint8_t>(
        cast<DenseBoolArrayAttr>(attr).asArrayRef()));
  case Encoding::Int32List:
    return vector(
        llvm::map_to_vector(cast<ArrayAttr>(attr), [](Attribute size) {
          return static_cast<int32_t>(cast<IntegerAttr>(size).getInt());
        }));
  case Encoding::Int64List:
    return vector(cast<DenseI64ArrayAttr>(attr).asArrayRef());
  case Encoding::FloatList:
    return vector(llvm::map_to_vector(cast<ArrayAttr>(attr), [](Attribute x) {
      return cast<FloatAttr>(x).getValue().convertToFloat();
    }));
  case Encoding::Activation:
    return encodeEnum<uint8_t, tfl::Activation>(attr);
  case Encoding::Padding:
    return encodeEnum<uint8_t, tfl::Padding>(attr);
  case Encoding::WeightsFormat:
    return encodeEnum<uint8_t, tfl::WeightsFormat>(attr);
  case Encoding::Comparison:
    return encodeEnum<int32_t, tfl::Comparison>(attr);
  case Encoding::ReduceFunction:
    return encodeEnum<int32_t, tfl::ReduceFunction>(attr);
  case Encoding::MirrorPadMode:
    return static_cast<uint8_t>(cast<tfl::MirrorPadModeAttr>(attr).getValue());
  case Encoding::TensorType:
    return encodeType(cast<TypeAttr>(attr).getValue());
  case Encoding::ResultType:
    return encodeType(getElementTypeOrSelf(op->getResult(0)));
  case Encoding::Function:
  case Encoding::Region:
    return subgraphs.consume_front();
  }
  llvm_unreachable("unknown option encoding");
}

Offset<schema::AnyTable> writeOptions(FileWriter &file, Operation *op,
                                      ArrayRef<int32_t> subgraphs) {
  const tfl::BuiltinInfo &info =
      cast<tfl::BuiltinOpInterface>(op).getBuiltinInfo();
  if (info.optionsType == 0)
    return 0;
  // Vectors are written before the table that refers to them.
  SmallVector<Field> fields;
  for (const tfl::OptionField &field : info.fields)
    fields.push_back(encodeField(file, op, field, subgraphs));

  flatbuffers::FlatBufferBuilder &builder = file.getBuilder();
  flatbuffers::uoffset_t start = builder.StartTable();
  if (auto unique = dyn_cast<tfl::UniqueOp>(op))
    builder.AddElement(getFieldOffset(0),
                       encodeType(getElementTypeOrSelf(unique.getIdx())));
  for (size_t slot = 0; slot < fields.size(); ++slot) {
    std::visit(
        [&](auto value) {
          using T = decltype(value);
          if constexpr (std::is_arithmetic_v<T>)
            builder.AddElement<T>(getFieldOffset(slot), value,
                                  info.fields[slot].absent);
          else if constexpr (!std::is_empty_v<T>)
            builder.AddOffset(getFieldOffset(slot), value);
        },
        fields[slot]);
  }
  return builder.EndTable(start);
}

} // namespace mlir::tosa_opt::tflite
