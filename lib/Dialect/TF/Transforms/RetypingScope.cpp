//===- RetypingScope.cpp - Let values change their types ------------------===//

#include "Dialect/TF/Transforms/RetypingScope.h"

#include "Dialect/TF/IR/Node.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::tf {

RetypingScope::RetypingScope(func::FuncOp function) : function(function) {
  function.getBody().walk([](Operation *op) {
    if (!op->isRegistered() || isTensorFlow(op) ||
        op->getName().getDialectNamespace() == "tfl" ||
        isa<UnrealizedConversionCastOp>(op))
      return;
    OpBuilder builder(op);
    for (OpOperand &operand : op->getOpOperands())
      if (Value value = operand.get(); isa<TensorType>(value.getType()))
        operand.set(UnrealizedConversionCastOp::create(builder, op->getLoc(),
                                                       value.getType(), value)
                        .getResult(0));
  });
}

RetypingScope::~RetypingScope() {
  function.walk([](UnrealizedConversionCastOp op) {
    if (op.getNumOperands() != 1 || op.getNumResults() != 1)
      return;
    Value value = op.getOperand(0);
    auto type = dyn_cast<TensorType>(op.getType(0));
    if (!type || !isa<TensorType>(value.getType()) ||
        getElementTypeOrSelf(value) != type.getElementType() ||
        failed(verifyCompatibleShape(value.getType(), type)))
      return;
    IRRewriter rewriter(op);
    if (value.getType() != type)
      value = tfl::CastOp::create(rewriter, op.getLoc(), type, value);
    rewriter.replaceOp(op, value);
  });
}

} // namespace mlir::tosa_opt::tf
