//===- KernelTable.cpp - One function for equal kernels -------------------===//

#include "CodeGen/Kernels/KernelTable.h"

#include "CodeGen/Kernels/Names.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace mlir::tosa_opt {

bool isKernel(func::FuncOp function) { return function->hasAttr(kKernelAttr); }

HiddenKernels::HiddenKernels(ModuleOp module) {
  for (auto function : module.getOps<func::FuncOp>())
    if (isKernel(function))
      bodies.emplace_back(function, std::make_unique<Region>())
          .second->takeBody(function.getBody());
}

HiddenKernels::~HiddenKernels() {
  for (auto &[function, body] : bodies)
    function.getBody().takeBody(*body);
}

static llvm::hash_code hashKernel(func::FuncOp kernel) {
  llvm::hash_code hash =
      llvm::hash_combine(kernel.getFunctionType(), kernel.getArgAttrsAttr());
  kernel.getBody().walk([&](Operation *op) {
    hash =
        llvm::hash_combine(hash, OperationEquivalence::computeHash(
                                     op, OperationEquivalence::ignoreHashValue,
                                     OperationEquivalence::ignoreHashValue,
                                     OperationEquivalence::IgnoreLocations));
  });
  return hash;
}

static bool areEqual(func::FuncOp lhs, func::FuncOp rhs) {
  return lhs.getArgAttrsAttr() == rhs.getArgAttrsAttr() &&
         OperationEquivalence::isRegionEquivalentTo(
             &lhs.getBody(), &rhs.getBody(),
             OperationEquivalence::IgnoreLocations);
}

func::CallOp KernelTable::call(OpBuilder &b, Location loc, StringRef name,
                               ValueRange operands, bool disjoint,
                               BodyBuilder build) {
  OwningOpRef<func::FuncOp> kernel =
      func::FuncOp::create(loc, (name + "_" + Twine(count)).str(),
                           b.getFunctionType(operands.getTypes(), {}));
  kernel->setPrivate();
  (*kernel)->setAttr(kKernelAttr, b.getUnitAttr());
  for (auto [i, operand] : llvm::enumerate(operands))
    if (disjoint && isa<MemRefType>(operand.getType()))
      kernel->setArgAttr(i, LLVM::LLVMDialect::getNoAliasAttrName(),
                         b.getUnitAttr());
  auto body = ImplicitLocOpBuilder::atBlockEnd(loc, kernel->addEntryBlock());
  build(body, kernel->getArguments());
  func::ReturnOp::create(body);

  SmallVector<func::FuncOp, 1> &alike = kernels[hashKernel(*kernel)];
  for (func::FuncOp other : alike)
    if (areEqual(*kernel, other))
      return func::CallOp::create(b, loc, other, operands);
  ++count;
  alike.push_back(kernel.release());
  symbols.insert(alike.back());
  return func::CallOp::create(b, loc, alike.back(), operands);
}

} // namespace mlir::tosa_opt
