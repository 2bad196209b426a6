//===- Refusal.cpp - Why an operator is not converted ---------------------===//

#include "tosa-opt/Support/Refusal.h"

#include "Support/SourceLocation.h"

namespace mlir::tosa_opt {

/// Where an operator is in a model, or else in text.
static std::string getPlace(Location loc) {
  StringRef place = getOperatorPlace(loc);
  auto inText = loc->findInstanceOf<FileLineColLoc>();
  if (!place.empty() || !inText)
    return place.str();
  return (inText.getFilename().getValue() + ":" + Twine(inText.getLine()) +
          ":" + Twine(inText.getColumn()))
      .str();
}

static StringRef getName(Operation *op) {
  auto code = op->getAttrOfType<StringAttr>("custom_code");
  return code ? code.getValue() : op->getName().getStringRef();
}

Refusal::Refusal(Operation *op, std::string reason)
    : op(op), name(getName(op)), place(getPlace(op->getLoc())),
      tensor(getTensorName(op->getLoc())), reason(std::move(reason)) {}

} // namespace mlir::tosa_opt
