//===- Peak.cpp - Code that keeps the multipliers busy --------------------===//

#include "CodeGen/Kernels/Peak.h"

#include "CodeGen/Kernels/Instructions.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::codegen {

int64_t buildPeakLoop(func::FuncOp function, const CPU &target) {
  constexpr int64_t kSums = 12, kRounds = 10000;
  function.getContext()
      ->loadDialect<LLVM::LLVMDialect, scf::SCFDialect,
                    vector::VectorDialect>();
  KernelBuilder b(ImplicitLocOpBuilder::atBlockEnd(function.getLoc(),
                                                   function.addEntryBlock()),
                  target);
  Value buffer = function.getArgument(0);
  Product product = Product::Wide;
  if (getElementTypeOrSelf(buffer).isInteger())
    product = getByteProduct(target);

  int64_t lanes = target.getLanes();
  Value weights = b.load(buffer, kSums * lanes, lanes);
  Values sums;
  for (int64_t i = 0; i < kSums; ++i)
    sums.push_back(b.load(buffer, i * lanes, lanes));
  sums = b.loop(0, kRounds, sums, [&](const Index &, Values partial) {
    for (Value &sum : partial)
      sum = multiplyAdd(b, product, sum, sum, weights);
    return partial;
  });
  for (int64_t i = 0; i < kSums; ++i)
    b.store(sums[i], buffer, i * lanes);
  func::ReturnOp::create(b);
  return kRounds * kSums * lanes * int64_t(product);
}

} // namespace mlir::tosa_opt::codegen
