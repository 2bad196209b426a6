//===- TFDialect.cpp - TensorFlow's dialects ------------------------------===//

#include "tosa-opt/Dialect/TF/IR/TFDialect.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/DialectImplementation.h"

#define GET_OP_CLASSES
#include "tosa-opt/Dialect/TF/IR/TFOps.h.inc"
#define GET_OP_CLASSES
#include "tosa-opt/Dialect/TF/IR/TFOps.cpp.inc"

MLIR_DEFINE_EXPLICIT_TYPE_ID(mlir::tosa_opt::tf::TFDialect)
MLIR_DEFINE_EXPLICIT_TYPE_ID(mlir::tosa_opt::tf::TFTypeDialect)

namespace mlir::tosa_opt::tf {

TFDialect::TFDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<TFDialect>()) {
  context->loadDialect<TFTypeDialect>();
  addOperations<IfOp, PartitionedCallOp, StatefulPartitionedCallOp, WhileOp>();
  allowUnknownOperations();
}

TFTypeDialect::TFTypeDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<TFTypeDialect>()) {
  allowUnknownTypes();
}

Attribute TFTypeDialect::parseAttribute(DialectAsmParser &parser,
                                        Type type) const {
  return OpaqueAttr::get(StringAttr::get(getContext(), getNamespace()),
                         parser.getFullSymbolSpec(),
                         type ? type : NoneType::get(getContext()));
}

Type TFTypeDialect::getType(MLIRContext *context, StringRef name) {
  return OpaqueType::get(StringAttr::get(context, getDialectNamespace()), name);
}

StringRef TFTypeDialect::getTypeName(Type type) {
  auto opaque = dyn_cast<OpaqueType>(type);
  if (!opaque || opaque.getDialectNamespace() != getDialectNamespace())
    return {};
  return opaque.getTypeData().split('<').first;
}

} // namespace mlir::tosa_opt::tf
