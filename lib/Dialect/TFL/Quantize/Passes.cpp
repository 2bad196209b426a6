//===- Passes.cpp - The pass tfl-quantize ---------------------------------===//

#include "Dialect/TFL/Quantize/Quantize.h"

#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

namespace mlir::tosa_opt::tfl {

#define GEN_PASS_DEF_TFLQUANTIZEPASS
#include "tosa-opt/Dialect/TFL/Quantize/Passes.h.inc"

namespace {
struct QuantizePass : impl::TFLQuantizePassBase<QuantizePass> {
  using Base::Base;

  void runOnOperation() override {
    func::FuncOp function = getOperation();
    if (!function.isPublic() || function.isExternal())
      return;
    if (failed(quantize(function, {useUnsigned, inputType, outputType,
                                   llvm::to_vector(*meanValues),
                                   llvm::to_vector(*stdDevValues),
                                   llvm::to_vector(*defaultRange), int16,
                                   llvm::to_vector(*keepFloat), kernels})))
      signalPassFailure();
  }
};

#define GEN_PASS_REGISTRATION
#include "tosa-opt/Dialect/TFL/Quantize/Passes.h.inc"
} // namespace

void registerQuantizationPasses() { registerGeneratedPasses(); }

} // namespace mlir::tosa_opt::tfl
