//===- KnownValues.cpp - Operands that are constant -----------------------===//

#include "Support/KnownValues.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Matchers.h"

namespace mlir::tosa_opt {

std::optional<int64_t> getSplatInt(Value value) {
  APInt splat;
  if (!matchPattern(value, m_ConstantInt(&splat)))
    return std::nullopt;
  return splat.getBitWidth() == 1 ? splat.getBoolValue() : splat.trySExtValue();
}

SmallVector<int64_t> getShapeValues(Value shape) {
  auto constant = shape.getDefiningOp<tosa::ConstShapeOp>();
  if (!constant)
    return {};
  return llvm::to_vector(constant.getValues().getValues<int64_t>());
}

} // namespace mlir::tosa_opt
