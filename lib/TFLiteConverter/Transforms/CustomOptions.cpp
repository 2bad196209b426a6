//===- CustomOptions.cpp - Attributes as the options of a custom op -------===//

#include "TFLiteConverter/Transforms/CustomOptions.h"

#include "Dialect/TF/IR/NodeDef.h"
#include "Target/TFLite/Schema.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/LEB128.h"

#include <flatbuffers/flexbuffers.h>

namespace mlir::tosa_opt::converter {

static llvm::Error cannotEncode(NamedAttribute attribute) {
  return llvm::createStringError("its attribute '" +
                                 attribute.getName().getValue() +
                                 "' is of a kind that cannot be stored");
}

static std::optional<int64_t> getInt(Attribute attr) {
  auto integer = dyn_cast<IntegerAttr>(attr);
  return integer ? integer.getValue().trySExtValue() : std::nullopt;
}

static std::optional<tflite::schema::TensorType> getType(Attribute attr) {
  auto type = dyn_cast<TypeAttr>(attr);
  return type ? tflite::getTensorType(type.getValue()) : std::nullopt;
}

static std::string finish(flexbuffers::Builder &builder) {
  builder.Finish();
  return llvm::toStringRef(ArrayRef(builder.GetBuffer())).str();
}

//===----------------------------------------------------------------------===//
// Custom options
//===----------------------------------------------------------------------===//

static bool addValue(flexbuffers::Builder &builder, Attribute attr) {
  if (auto flag = dyn_cast<BoolAttr>(attr)) {
    builder.Bool(flag.getValue());
  } else if (std::optional<int64_t> number = getInt(attr)) {
    builder.Int(*number);
  } else if (auto real = dyn_cast<FloatAttr>(attr)) {
    builder.Float(static_cast<float>(real.getValueAsDouble()));
  } else if (auto text = dyn_cast<StringAttr>(attr)) {
    builder.String(text.str());
  } else if (auto type = getType(attr)) {
    builder.Int(static_cast<int64_t>(*type));
  } else if (auto list = dyn_cast<ArrayAttr>(attr)) {
    size_t start = builder.StartVector();
    for (Attribute element : list)
      if (isa<ArrayAttr>(element) || !addValue(builder, element))
        return false;
    // Kernels read a list of numbers as a typed vector.
    bool isTyped = llvm::all_of(list, [&](Attribute element) {
      return !isa<StringAttr>(element) &&
             element.getTypeID() == list[0].getTypeID() &&
             isa<BoolAttr>(element) == isa<BoolAttr>(list[0]);
    });
    builder.EndVector(start, isTyped, /*fixed=*/false);
  } else {
    return false;
  }
  return true;
}

llvm::Expected<std::string>
encodeCustomOptions(ArrayRef<NamedAttribute> attributes) {
  flexbuffers::Builder builder;
  size_t start = builder.StartMap();
  for (NamedAttribute attribute : attributes) {
    StringRef key = attribute.getName();
    builder.Key(key.str());
    if (key.contains('\0') || !addValue(builder, attribute.getValue()))
      return cannotEncode(attribute);
  }
  builder.EndMap(start);
  return finish(builder);
}

//===----------------------------------------------------------------------===//
// NodeDefs, in the wire format of Protocol Buffers
//===----------------------------------------------------------------------===//

using namespace tf::node_def;

namespace {
class Message {
public:
  Message &addInt(unsigned field, int64_t value) {
    return addVarint(field << 3 | Varint).addVarint(value);
  }
  Message &addFloat(unsigned field, float value) {
    addVarint(field << 3 | Fixed32);
    llvm::raw_string_ostream os(bytes);
    llvm::support::endian::write(os, value, llvm::endianness::little);
    return *this;
  }
  Message &addBytes(unsigned field, StringRef value) {
    addVarint(field << 3 | Bytes).addVarint(value.size());
    bytes += value;
    return *this;
  }

  std::string bytes;

private:
  Message &addVarint(uint64_t value) {
    llvm::raw_string_ostream os(bytes);
    llvm::encodeULEB128(value, os);
    return *this;
  }
};
} // namespace

/// TensorFlow's number for each TensorType, in the order of that enum.
static constexpr int kDataTypes[] = {1, 19, 3,  4,  9,  7,  10, 5,  8, 6,
                                     2, 18, 23, 20, 21, 22, 17, 29, 14};

/// The TensorShapeProto for `#tf_type.shape<1x?>` or `#tf_type.shape<*>`.
static std::optional<Message> getShape(Attribute attr) {
  auto opaque = dyn_cast<OpaqueAttr>(attr);
  StringRef text = opaque ? opaque.getAttrData() : "";
  if (!text.consume_front("shape<") || !text.consume_back(">"))
    return std::nullopt;
  Message shape;
  if (text == "*")
    return shape.addInt(ShapeUnknownRank, 1);
  SmallVector<StringRef> words;
  llvm::SplitString(text, words, "x");
  for (StringRef word : words) {
    int64_t size = -1;
    if (word != "?" && !llvm::to_integer(word, size, 10))
      return std::nullopt;
    shape.addBytes(ShapeDim, Message().addInt(DimSize, size).bytes);
  }
  return shape;
}

static bool addScalar(Message &value, Attribute attr) {
  if (auto flag = dyn_cast<BoolAttr>(attr))
    value.addInt(Bool, flag.getValue());
  else if (std::optional<int64_t> number = getInt(attr))
    value.addInt(Int, *number);
  else if (auto real = dyn_cast<FloatAttr>(attr))
    value.addFloat(Float, static_cast<float>(real.getValueAsDouble()));
  else if (auto text = dyn_cast<StringAttr>(attr))
    value.addBytes(String, text);
  else if (auto type = getType(attr))
    value.addInt(DataType, kDataTypes[static_cast<int>(*type)]);
  else if (std::optional<Message> shape = getShape(attr))
    value.addBytes(Shape, shape->bytes);
  else
    return false;
  return true;
}

llvm::Expected<std::string>
encodeFlexOptions(StringRef name, unsigned numInputs,
                  ArrayRef<NamedAttribute> attributes) {
  Message node;
  node.addBytes(NodeOp, name);
  for (unsigned i = 0; i < numInputs; ++i)
    node.addBytes(NodeInput, "");
  for (NamedAttribute attribute : attributes) {
    Attribute attr = attribute.getValue();
    auto list = dyn_cast<ArrayAttr>(attr);
    Message value;
    for (Attribute element : list ? list.getValue() : ArrayRef(attr))
      if (!addScalar(value, element))
        return cannotEncode(attribute);
    if (list)
      value = Message().addBytes(List, value.bytes);
    node.addBytes(NodeAttr, Message()
                                .addBytes(EntryKey, attribute.getName())
                                .addBytes(EntryValue, value.bytes)
                                .bytes);
  }

  flexbuffers::Builder builder;
  builder.Vector([&] {
    builder.String(name.str());
    builder.String(node.bytes);
  });
  return finish(builder);
}

} // namespace mlir::tosa_opt::converter
