//===- Repeats.cpp - One kernel for layers that are alike -----------------===//

#include "CodeGen/Kernels/Repeats.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::tosa_opt::codegen {

void Repeats::generalize(ImplicitLocOpBuilder &caller, Formula &formula) {
  // Constants in the code are a little faster, so a few layers keep theirs.
  constexpr unsigned kMaxSpecialized = 4;
  auto constants = llvm::to_vector(formula.body->getOps<arith::ConstantOp>());
  llvm::hash_code key = llvm::hash_combine(formula.size, constants.size());
  for (Operation &op : *formula.body)
    key = llvm::hash_combine(key, op.getName());
  Family &family = families[key];
  if (family.members++ == 0)
    for (arith::ConstantOp constant : constants)
      family.constants.push_back(constant.getValue());
  for (auto [constant, common] : llvm::zip(constants, family.constants)) {
    if (common != constant.getValue())
      common = nullptr;
    if (common || family.members <= kMaxSpecialized)
      continue;
    Value value = arith::ConstantOp::create(caller, constant.getValue());
    constant.replaceAllUsesWith(
        formula.addOperand({Formula::Operand::Scalar, value, {}},
                           value.getType(), value.getLoc()));
    constant.erase();
  }
}

} // namespace mlir::tosa_opt::codegen
