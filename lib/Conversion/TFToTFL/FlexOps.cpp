//===- FlexOps.cpp - TF ops inside a .tflite model ------------------------===//
//
// A "select TF op" is a custom op named Flex<Operator>. Its options are a
// FlexBuffer vector of the operator's name and a NodeDef in the wire format of
// Protocol Buffers.
//
//===----------------------------------------------------------------------===//

#include "Conversion/TFToTFL/Rules/Rules.h"
#include "Conversion/TFToTFL/Translate.h"
#include "Dialect/TF/IR/NodeDef.h"

#include "mlir/IR/PatternMatch.h"
#include "llvm/Support/DataExtractor.h"

#include <flatbuffers/flexbuffers.h>

namespace mlir::tosa_opt::tf {

using namespace node_def;

namespace {

/// One field of a message: a number, or bytes.
struct Field {
  uint64_t number;
  uint64_t value = 0;
  std::optional<StringRef> bytes;
};

/// Reads the attributes that rules use. Types and shapes are on the tensors.
class NodeDefReader {
public:
  explicit NodeDefReader(MLIRContext *context) : builder(context) {}
  FailureOr<NamedAttrList> read(StringRef node);

private:
  /// The fields of `message`. With `packed`, it holds only values like that.
  SmallVector<Field> getFields(StringRef message,
                               std::optional<uint64_t> packed = std::nullopt);
  Attribute getScalar(const Field &field);
  Attribute getList(StringRef message);

  Builder builder;
  bool isMalformed = false;
};

} // namespace

SmallVector<Field> NodeDefReader::getFields(StringRef message,
                                            std::optional<uint64_t> packed) {
  llvm::DataExtractor data(message, /*IsLittleEndian=*/true, /*AddressSize=*/8);
  llvm::DataExtractor::Cursor cursor(0);
  SmallVector<Field> fields;
  while (cursor && !data.eof(cursor) && !isMalformed) {
    uint64_t tag = packed ? *packed << 3 | (*packed == Float ? Fixed32 : Varint)
                          : data.getULEB128(cursor);
    Field &field = fields.emplace_back();
    field.number = tag >> 3;
    switch (tag & 7) {
    case Varint:
      field.value = data.getULEB128(cursor);
      break;
    case Fixed64:
      field.value = data.getU64(cursor);
      break;
    case Fixed32:
      field.value = data.getU32(cursor);
      break;
    case Bytes:
      field.bytes = data.getBytes(cursor, data.getULEB128(cursor));
      break;
    default:
      isMalformed = true;
    }
  }
  isMalformed |= llvm::errorToBool(cursor.takeError());
  return fields;
}

Attribute NodeDefReader::getScalar(const Field &field) {
  switch (field.number) {
  case String:
    return builder.getStringAttr(field.bytes.value_or(""));
  case Int:
    return builder.getI64IntegerAttr(static_cast<int64_t>(field.value));
  case Float:
    return builder.getF32FloatAttr(
        llvm::bit_cast<float>(static_cast<uint32_t>(field.value)));
  case Bool:
    return builder.getBoolAttr(field.value != 0);
  default:
    return {};
  }
}

Attribute NodeDefReader::getList(StringRef message) {
  SmallVector<Attribute> elements;
  for (const Field &field : getFields(message)) {
    if (!getScalar(field))
      return {};
    if (!field.bytes || field.number == String) {
      elements.push_back(getScalar(field));
      continue;
    }
    for (const Field &element : getFields(*field.bytes, field.number))
      elements.push_back(getScalar(element));
  }
  return builder.getArrayAttr(elements);
}

FailureOr<NamedAttrList> NodeDefReader::read(StringRef node) {
  NamedAttrList attributes;
  for (const Field &entry : getFields(node)) {
    if (entry.number != NodeAttr)
      continue;
    StringRef key;
    Attribute value;
    for (const Field &part : getFields(entry.bytes.value_or(""))) {
      if (part.number == EntryKey)
        key = part.bytes.value_or("");
      if (part.number == EntryValue)
        for (const Field &field : getFields(part.bytes.value_or("")))
          value = field.number == List ? getList(field.bytes.value_or(""))
                                       : getScalar(field);
    }
    if (!key.empty() && value)
      attributes.set(key, value);
  }
  if (isMalformed)
    return failure();
  return attributes;
}

static FailureOr<NamedAttrList> readOptions(tfl::CustomOp op) {
  // A copy is aligned, as the verifier demands.
  StringRef stored = op.getCustomOption().getValue();
  std::vector<uint8_t> options(stored.begin(), stored.end());
  std::vector<uint8_t> visited;
  if (!flexbuffers::VerifyBuffer(options.data(), options.size(), &visited))
    return failure();
  flexbuffers::Reference root = flexbuffers::GetRoot(options);
  if (!root.IsUntypedVector() || !root.AsVector()[1].IsString())
    return failure();
  flexbuffers::String node = root.AsVector()[1].AsString();
  return NodeDefReader(op.getContext()).read({node.c_str(), node.size()});
}

FailureOr<bool> expandFlexOps(Operation *root) {
  bool hasChanged = false;
  WalkResult result = root->walk([&](tfl::CustomOp op) -> WalkResult {
    StringRef name = op.getCustomCode();
    if (!name.consume_front("Flex") || !findRule(name))
      return success();
    FailureOr<NamedAttrList> attributes = readOptions(op);
    if (failed(attributes))
      return op.emitOpError("has malformed options for ") << op.getCustomCode();
    IRRewriter rewriter(op);
    rewriter.replaceOp(op, createOperator(rewriter, op.getLoc(), name,
                                          op.getOperands(), op.getResultTypes(),
                                          attributes->getAttrs()));
    hasChanged = true;
    return success();
  });
  if (result.wasInterrupted())
    return failure();
  return hasChanged;
}

} // namespace mlir::tosa_opt::tf
