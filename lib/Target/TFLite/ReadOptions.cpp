//===- ReadOptions.cpp - Attributes from options tables -------------------===//

#include "Target/TFLite/ReadOptions.h"

#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

namespace mlir::tosa_opt::tflite {

static constexpr StringLiteral kOutsideFile = "lies outside the file";

OptionsReader::OptionsReader(ModelFile &file, const schema::Operator &op,
                             const tfl::BuiltinInfo &info, Location loc)
    : file(file), verifier(file.makeVerifier()), loc(loc),
      builder(loc.getContext()) {
  unsigned type = info.inSecondUnion ? op.builtin_options_2_type()
                                     : op.builtin_options_type();
  if (type == info.optionsType)
    table = reinterpret_cast<const flatbuffers::Table *>(
        info.inSecondUnion ? op.builtin_options_2() : op.builtin_options());
}

bool OptionsReader::has(unsigned slot) const {
  return table && table->CheckField(getFieldOffset(slot));
}

template <typename T>
T OptionsReader::readScalar(unsigned slot, int absent) {
  if (!table)
    return 0;
  if (table->VerifyField<T>(verifier, getFieldOffset(slot), sizeof(T)))
    return table->GetField<T>(getFieldOffset(slot), absent);
  problem = kOutsideFile;
  return 0;
}

template <typename T>
const flatbuffers::Vector<T> *OptionsReader::readVector(unsigned slot) {
  if (!has(slot))
    return nullptr;
  if (table->VerifyOffset(verifier, getFieldOffset(slot))) {
    const auto *vector =
        table->GetPointer<const flatbuffers::Vector<T> *>(getFieldOffset(slot));
    if (verifier.VerifyVector(vector)) {
      vectorBytes = getBytes(vector).size();
      return vector;
    }
  }
  problem = kOutsideFile;
  return nullptr;
}

template <typename Stored, typename Enum>
Enum OptionsReader::readEnum(unsigned slot,
                             std::optional<Enum> (*symbolize)(uint32_t)) {
  uint32_t value = readScalar<Stored>(slot);
  std::optional<Enum> symbol = symbolize(value);
  if (!symbol)
    problem = "has the unknown value " + std::to_string(value);
  return symbol.value_or(Enum());
}

FailureOr<Attribute> OptionsReader::readName(unsigned slot,
                                             ArrayRef<StringLiteral> names) {
  uint8_t value = readScalar<uint8_t>(slot);
  if (value >= names.size())
    problem = "has the unknown value " + std::to_string(value);
  if (!problem.empty())
    return emitError(loc, "option ") << slot << " " << problem;
  return Attribute(builder.getStringAttr(names[value]));
}

Attribute OptionsReader::readTensorType(unsigned slot) {
  auto kind = static_cast<schema::TensorType>(readScalar<int8_t>(slot));
  Type type = getElementType(builder.getContext(), kind);
  if (!type)
    problem = "is an unknown type";
  return type && !type.isF32() ? TypeAttr::get(type) : Attribute();
}

Attribute OptionsReader::readUnchecked(unsigned slot,
                                       const tfl::OptionField &field) {
  using Encoding = tfl::OptionEncoding;
  MLIRContext *context = builder.getContext();
  auto name = [&](auto symbol) {
    return builder.getStringAttr(tfl::stringifyEnum(symbol));
  };
  switch (field.encoding) {
  case Encoding::Unused:
  case Encoding::ResultType:
    return {};
  case Encoding::Bool:
    return builder.getBoolAttr(readScalar<uint8_t>(slot, field.absent));
  case Encoding::Flag:
    return readScalar<uint8_t>(slot, field.absent) ? builder.getUnitAttr()
                                                   : Attribute();
  case Encoding::Int32:
  case Encoding::Function:
  case Encoding::Region:
    return builder.getI32IntegerAttr(readScalar<int32_t>(slot, field.absent));
  case Encoding::Int64:
    return builder.getI64IntegerAttr(readScalar<int64_t>(slot, field.absent));
  case Encoding::Float:
    return builder.getF32FloatAttr(readScalar<float>(slot, field.absent));
  case Encoding::String:
    return builder.getStringAttr(getBytes(readVector<uint8_t>(slot)));
  case Encoding::Bytes:
    return tfl::ConstBytesAttr::get(context,
                                    getBytes(readVector<uint8_t>(slot)));
  case Encoding::BoolList:
    return builder.getDenseBoolArrayAttr(
        SmallVector<bool>(ArrayRef(getScalars(readVector<uint8_t>(slot)))));
  case Encoding::Int32List:
    return builder.getI64ArrayAttr(
        llvm::to_vector_of<int64_t>(getScalars(readVector<int32_t>(slot))));
  case Encoding::Int64List:
    return builder.getDenseI64ArrayAttr(getScalars(readVector<int64_t>(slot)));
  case Encoding::FloatList:
    return builder.getF32ArrayAttr(getScalars(readVector<float>(slot)));
  case Encoding::Activation:
    return name(readEnum<uint8_t>(slot, tfl::symbolizeActivation));
  case Encoding::Padding:
    return name(readEnum<uint8_t>(slot, tfl::symbolizePadding));
  case Encoding::WeightsFormat:
    return name(readEnum<uint8_t>(slot, tfl::symbolizeWeightsFormat));
  case Encoding::Comparison:
    return name(readEnum<uint32_t>(slot, tfl::symbolizeComparison));
  case Encoding::ReduceFunction:
    return name(readEnum<uint32_t>(slot, tfl::symbolizeReduceFunction));
  case Encoding::LSTMKernelType:
    return tfl::LSTMKernelTypeAttr::get(
        context, readEnum<uint8_t>(slot, tfl::symbolizeLSTMKernelType));
  case Encoding::MirrorPadMode:
    return tfl::MirrorPadModeAttr::get(
        context, readEnum<uint8_t>(slot, tfl::symbolizeMirrorPadMode));
  case Encoding::TensorType:
    return readTensorType(slot);
  }
  llvm_unreachable("unknown option encoding");
}

FailureOr<Attribute> OptionsReader::read(unsigned slot,
                                         const tfl::OptionField &field) {
  Attribute attr = readUnchecked(slot, field);
  if (!problem.empty())
    return emitError(loc, "the option ")
           << (field.name.empty() ? "in slot " + Twine(slot)
                                  : "'" + field.name + "'")
           << " " << problem;
  if (failed(file.charge(2 * std::exchange(vectorBytes, 0), loc)))
    return failure();
  return attr;
}

} // namespace mlir::tosa_opt::tflite
