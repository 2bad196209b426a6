//===- Pipeline.cpp - From Linalg on tensors to CPU code ------------------===//

#include "tosa-opt/CodeGen/Pipeline.h"

#include "CodeGen/Kernels/KernelTable.h"
#include "CodeGen/Passes.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/BufferizationToMemRef/BufferizationToMemRef.h"
#include "mlir/Conversion/ReconcileUnrealizedCasts/ReconcileUnrealizedCasts.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Conversion/TosaToArith/TosaToArith.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/Bufferization/Pipelines/Passes.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/Passes.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/TargetParser/Triple.h"

namespace mlir::tosa_opt {

#define GEN_PASS_DEF_CPUFREEHEAPBUFFERSPASS
#define GEN_PASS_REGISTRATION
#include "tosa-opt/CodeGen/Passes.h.inc"

static void addDeallocation(OpPassManager &pm) {
  bufferization::buildBufferDeallocationPipeline(pm);
  pm.addPass(createConvertBufferizationToMemRefPass());
}

namespace {
struct CPUFreeHeapBuffersPass
    : impl::CPUFreeHeapBuffersPassBase<CPUFreeHeapBuffersPass> {
  void getDependentDialects(DialectRegistry &registry) const override {
    OpPassManager pm(ModuleOp::getOperationName());
    addDeallocation(pm);
    pm.getDependentDialects(registry);
  }

  void runOnOperation() override {
    auto stop = [](memref::AllocOp) { return WalkResult::interrupt(); };
    if (!getOperation().walk(stop).wasInterrupted())
      return;
    OpPassManager pm(ModuleOp::getOperationName());
    addDeallocation(pm);
    HiddenKernels hidden(getOperation());
    if (failed(runPipeline(pm, getOperation())))
      signalPassFailure();
  }
};
} // namespace

/// Few CPUs compute in bf16, and not every C library can round to it.
static void addBFloatEmulation(OpPassManager &pm) {
  pm.addPass(math::createMathExtendToSupportedTypes());
  arith::ArithEmulateUnsupportedFloatsOptions emulation;
  emulation.sourceTypeStrs = {"bf16"};
  pm.addPass(arith::createArithEmulateUnsupportedFloats(emulation));
  arith::ArithExpandOpsPassOptions expansion;
  expansion.includeBf16 = true;
  pm.addPass(arith::createArithExpandOpsPass(expansion));
}

void buildLinalgToCPUPipeline(OpPassManager &pm,
                              const LinalgToCPUOptions &options) {
  pm.addPass(createInlinerPass({}, [](OpPassManager &) {}));
  pm.addPass(createSymbolDCEPass());
  pm.addPass(createConvertElementwiseToLinalgPass());
  pm.addPass(createCanonicalizerPass());

  if (options.tune)
    pm.addPass(createCPUGenerateKernelsPass(
        {options.triple, options.cpu, options.features, options.abi}));
  // No pass that folds may come between: it would hide what kernels read.
  pm.addPass(createCPUBufferizePass());
  pm.addPass(createTosaToArithPass({/*includeApplyRescale=*/true}));
  pm.addPass(createCSEPass());
  pm.addPass(createCanonicalizerPass());
  pm.addPass(createCPUOutlineKernelsPass());
  pm.addPass(createCPUPlanArenaPass());
  pm.addPass(createCPUFreeHeapBuffersPass());
  if (options.callerMemory)
    pm.addPass(createCPUUseCallerMemoryPass());

  pm.addPass(createConvertLinalgToLoopsPass());
  pm.addPass(memref::createExpandStridedMetadataPass());
  pm.addPass(createLowerAffinePass());
  addBFloatEmulation(pm);
  pm.addPass(createSCFToControlFlowPass());
  pm.addPass(createCPUReturnStatusPass());
  llvm::Triple triple(llvm::Triple::normalize(options.triple));
  pm.addPass(createCPUConvertToLLVMPass({triple.isArch32Bit() ? 32u : 64u}));
  pm.addPass(createReconcileUnrealizedCastsPass());
  if (options.parallel || options.profile)
    pm.addPass(createCPUCallRuntimePass({options.parallel, options.profile}));
}

void registerCodeGenDialects(DialectRegistry &registry) {
  registerAllDialects(registry);
  registerAllExtensions(registry);
}

void registerCodeGenPasses() {
  registerCPUPasses();
  PassPipelineRegistration<LinalgToCPUOptions>(
      "tosa-linalg-to-cpu-pipeline",
      "Compile Linalg on tensors to the LLVM dialect, for a CPU",
      buildLinalgToCPUPipeline);
}

} // namespace mlir::tosa_opt
