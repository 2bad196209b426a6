//===- ConvertToLLVM.cpp - The last step, to the LLVM dialect -------------===//

#include "CodeGen/Kernels/KernelTable.h"
#include "CodeGen/Passes.h"

#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/ControlFlowToLLVM/ControlFlowToLLVM.h"
#include "mlir/Conversion/FuncToLLVM/ConvertFuncToLLVM.h"
#include "mlir/Conversion/IndexToLLVM/IndexToLLVM.h"
#include "mlir/Conversion/LLVMCommon/ConversionTarget.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Conversion/MathToLibm/MathToLibm.h"
#include "mlir/Conversion/MemRefToLLVM/MemRefToLLVM.h"
#include "mlir/Conversion/UBToLLVM/UBToLLVM.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVM.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Transforms/DialectConversion.h"

namespace mlir::tosa_opt {

#define GEN_PASS_DEF_CPUCONVERTTOLLVMPASS
#include "tosa-opt/CodeGen/Passes.h.inc"

static void setCallingConvention(func::FuncOp function) {
  MLIRContext *context = function.getContext();
  if (function.isPublic() || isKernel(function))
    function->setAttr("llvm.bareptr", UnitAttr::get(context));
  if (isKernel(function))
    function.setNoInline(true);
  if (function.isPrivate() && !function.isExternal())
    function->setAttr("llvm.linkage",
                      LLVM::LinkageAttr::get(context, LLVM::Linkage::Internal));
}

namespace {
struct CPUConvertToLLVMPass
    : impl::CPUConvertToLLVMPassBase<CPUConvertToLLVMPass> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (indexBits != 32 && indexBits != 64) {
      module.emitError("index-bits must be 32 or 64");
      return signalPassFailure();
    }
    for (auto function : module.getOps<func::FuncOp>())
      setCallingConvention(function);

    // With aligned_alloc, the address of a buffer's data is the one to free.
    LowerToLLVMOptions options(&getContext());
    options.allocLowering = LowerToLLVMOptions::AllocLowering::AlignedAlloc;
    options.overrideIndexBitwidth(indexBits);
    if (indexBits == 32)
      options.dataLayout = llvm::DataLayout("p:32:32");
    LLVMTypeConverter converter(&getContext(), options);
    SymbolTableCollection symbols;
    RewritePatternSet patterns(&getContext());
    arith::populateArithToLLVMConversionPatterns(converter, patterns);
    cf::populateControlFlowToLLVMConversionPatterns(converter, patterns);
    index::populateIndexToLLVMConversionPatterns(converter, patterns);
    ub::populateUBToLLVMConversionPatterns(converter, patterns);
    populateFinalizeMemRefToLLVMConversionPatterns(converter, patterns,
                                                   &symbols);
    populateFuncToLLVMConversionPatterns(converter, patterns, &symbols);
    populateMathToLLVMConversionPatterns(converter, patterns);
    // For what LLVM has no intrinsic for, such as erf.
    populateMathToLibmConversionPatterns(patterns, /*benefit=*/0);
    populateVectorToLLVMConversionPatterns(converter, patterns);

    LLVMConversionTarget target(getContext());
    target.addLegalOp<ModuleOp>();
    if (failed(applyFullConversion(module, target, std::move(patterns))))
      signalPassFailure();
  }
};
} // namespace

} // namespace mlir::tosa_opt
