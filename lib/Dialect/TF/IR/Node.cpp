//===- Node.cpp - TensorFlow ops and types, by name -----------------------===//

#include "Dialect/TF/IR/Node.h"

#include "Support/SourceLocation.h"
#include "tosa-opt/Dialect/TF/IR/TFDialect.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::tosa_opt::tf {

StringRef getOperatorName(Operation *op) {
  StringRef name = op ? op->getName().getStringRef() : "";
  return name.consume_front("tf.") ? name : "";
}

bool isOperator(Operation *op, ArrayRef<StringRef> names) {
  return llvm::is_contained(names, getOperatorName(op));
}

bool isListOp(Operation *op) {
  return getOperatorName(op).contains("TensorList");
}

Operation *createOperator(OpBuilder &builder, Location loc, StringRef name,
                          ValueRange operands, TypeRange results,
                          ArrayRef<NamedAttribute> attributes) {
  return builder.create(loc, builder.getStringAttr("tf." + name), operands,
                        results, attributes);
}

bool isTensorFlow(Operation *op) {
  StringRef dialect = op->getName().getDialectNamespace();
  return dialect == "tf" || dialect.starts_with("tf_");
}

bool containsTensorFlow(Operation *op) {
  WalkResult search = op->walk([](Operation *nested) {
    return isTensorFlow(nested) ? WalkResult::interrupt()
                                : WalkResult::advance();
  });
  return search.wasInterrupted();
}

bool isResource(Type type) {
  return TFTypeDialect::getTypeName(getElementTypeOrSelf(type)) == "resource";
}

bool isVariant(Type type) {
  return TFTypeDialect::getTypeName(getElementTypeOrSelf(type)) == "variant";
}

TensorType getSubtype(Type type) {
  if (!isResource(type) && !isVariant(type))
    return {};
  StringRef text = cast<OpaqueType>(getElementTypeOrSelf(type))
                       .getTypeData()
                       .split('<')
                       .second;
  if (!text.consume_back(">"))
    return {};
  size_t read = 0; // Of a list of types, the first will do.
  return dyn_cast_if_present<TensorType>(
      parseType(text, type.getContext(), &read));
}

StringRef getNodeName(Operation *op) {
  if (auto name = op->getAttrOfType<StringAttr>("name"))
    return name;
  // TensorFlow writes fused["Conv2D:", "node@function"(stack trace)].
  StringRef node;
  op->getLoc()->walk([&](Location loc) {
    auto name = dyn_cast<NameLoc>(loc);
    if (!name || name.getName().getValue().ends_with(":"))
      return WalkResult::advance();
    node = name.getName().getValue().split('@').first;
    return WalkResult::interrupt();
  });
  return node;
}

std::string describeOperator(Operation *op) {
  StringRef place = getOperatorPlace(op->getLoc());
  if (!place.starts_with("tf.") && getOperatorName(op).empty())
    return "";
  std::string text;
  llvm::raw_string_ostream os(text);
  os << "'";
  llvm::printEscapedString(
      place.starts_with("tf.") ? place : op->getName().getStringRef(), os);
  os << "'";
  if (!place.empty() && !place.starts_with("tf.")) {
    os << " (" << describeSource(op->getLoc()) << ")";
  } else if (StringRef node = getNodeName(op); !node.empty()) {
    os << " (node '";
    llvm::printEscapedString(node, os);
    os << "')";
  }
  return text;
}

/// `loc`, inside the opaque locations that are around `tagged`, as a Trial's.
static Location copyTags(Location tagged, Location loc) {
  auto tag = dyn_cast<OpaqueLoc>(tagged);
  if (!tag)
    return loc;
  return OpaqueLoc::get(tag.getUnderlyingLocation(), tag.getUnderlyingTypeID(),
                        copyTags(tag.getFallbackLocation(), loc));
}

Location getDerivedLocation(Operation *op) {
  Location loc = op->getLoc();
  if (!getOperatorPlace(loc).empty())
    return loc;
  MLIRContext *context = op->getContext();
  StringRef node = getNodeName(op);
  auto position = loc->findInstanceOf<FileLineColLoc>();
  loc = position ? Location(position) : UnknownLoc::get(context);
  if (!node.empty())
    loc = NameLoc::get(StringAttr::get(context, node), loc);
  return copyTags(op->getLoc(),
                  FusedLoc::get(context, loc, op->getName().getIdentifier()));
}

} // namespace mlir::tosa_opt::tf
