//===- StableHLODialect.cpp - Composite ops in TFL text -------------------===//

#include "Driver/StableHLODialect.h"

#include "mlir/IR/OpImplementation.h"

namespace mlir::tosa_opt {

StableHLODialect::StableHLODialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<StableHLODialect>()) {
  allowUnknownOperations();
}

/// `"name" %a, %b {attributes} : (types) -> types`
static ParseResult parseComposite(OpAsmParser &parser, OperationState &state) {
  std::string name;
  SmallVector<OpAsmParser::UnresolvedOperand> operands;
  FunctionType type;
  if (parser.parseString(&name) || parser.parseOperandList(operands) ||
      parser.parseOptionalAttrDict(state.attributes) ||
      parser.parseColonType(type))
    return failure();
  state.attributes.set("name", parser.getBuilder().getStringAttr(name));
  state.addTypes(type.getResults());
  return parser.resolveOperands(operands, type.getInputs(), parser.getNameLoc(),
                                state.operands);
}

std::optional<Dialect::ParseOpHook>
StableHLODialect::getParseOperationHook(StringRef opName) const {
  if (opName == "stablehlo.composite")
    return ParseOpHook(parseComposite);
  return std::nullopt;
}

} // namespace mlir::tosa_opt
