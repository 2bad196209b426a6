//===- CleanUp.cpp - The steps after a conversion to TOSA -----------------===//

#include "Transforms/CleanUp.h"

#include "tosa-opt/Transforms/Passes.h"

#include "mlir/Pass/PassManager.h"

namespace mlir::tosa_opt {

#define GEN_PASS_DEF_CANCELTRANSPOSESPASS
#define GEN_PASS_DEF_DEDUPLICATEPASS
#define GEN_PASS_DEF_FUSECHAINSPASS
#define GEN_PASS_DEF_ISOLATEREGIONSPASS
#define GEN_PASS_DEF_LOWERPADRANKSPASS
#define GEN_PASS_DEF_LOWERRANKSPASS
#define GEN_PASS_DEF_SPLITWINDOWSPASS
#define GEN_PASS_DEF_STATEASARGUMENTSPASS
#define GEN_PASS_DEF_UNROLLLOOPSPASS
#include "tosa-opt/Transforms/Passes.h.inc"

namespace {
struct CancelTransposesPass
    : impl::CancelTransposesPassBase<CancelTransposesPass> {
  void runOnOperation() override {
    if (!cancelTransposes(getOperation()))
      markAllAnalysesPreserved();
  }
};

struct FuseChainsPass : impl::FuseChainsPassBase<FuseChainsPass> {
  void runOnOperation() override {
    if (!fuseChains(getOperation()))
      markAllAnalysesPreserved();
  }
};

struct LowerRanksPass : impl::LowerRanksPassBase<LowerRanksPass> {
  void runOnOperation() override {
    if (!lowerRanks(getOperation()))
      markAllAnalysesPreserved();
  }
};

struct SplitWindowsPass : impl::SplitWindowsPassBase<SplitWindowsPass> {
  void runOnOperation() override {
    if (!splitWindows(getOperation()))
      markAllAnalysesPreserved();
  }
};

struct LowerPadRanksPass : impl::LowerPadRanksPassBase<LowerPadRanksPass> {
  void runOnOperation() override {
    if (!lowerPadRanks(getOperation()))
      markAllAnalysesPreserved();
  }
};

struct DeduplicatePass : impl::DeduplicatePassBase<DeduplicatePass> {
  void runOnOperation() override { deduplicate(getOperation()); }
};

struct IsolateRegionsPass : impl::IsolateRegionsPassBase<IsolateRegionsPass> {
  void runOnOperation() override {
    if (!isolateRegions(getOperation()))
      markAllAnalysesPreserved();
  }
};

struct UnrollLoopsPass : impl::UnrollLoopsPassBase<UnrollLoopsPass> {
  void runOnOperation() override {
    if (failed(unrollLoops(getOperation(), [](Operation *op, StringRef reason) {
          emitError(op->getLoc(), "cannot unroll the loop: ") << reason;
        })))
      signalPassFailure();
  }
};

struct StateAsArgumentsPass
    : impl::StateAsArgumentsPassBase<StateAsArgumentsPass> {
  void runOnOperation() override {
    if (failed(passStateAsArguments(
            getOperation(), [](Operation *op, StringRef reason) {
              emitError(op->getLoc(), "cannot pass the state as arguments: ")
                  << reason;
            })))
      signalPassFailure();
  }
};

#define GEN_PASS_REGISTRATION
#include "tosa-opt/Transforms/Passes.h.inc"
} // namespace

void buildTosaCleanUpPipeline(OpPassManager &pm) {
  pm.addPass(createCancelTransposesPass());
  pm.addPass(createFuseChainsPass());
  pm.addPass(createSplitWindowsPass());
  pm.addPass(createLowerRanksPass());
  pm.addPass(createLowerPadRanksPass());
  pm.addPass(createDeduplicatePass());
  // This is last, since it makes duplicates of constants.
  pm.addPass(createIsolateRegionsPass());
}

void cleanUpTosa(Operation *root) {
  cancelTransposes(root);
  fuseChains(root);
  splitWindows(root);
  lowerRanks(root);
  lowerPadRanks(root);
  deduplicate(root);
  isolateRegions(root);
}

void registerTosaTransformPasses() {
  registerGeneratedPasses();
  PassPipelineRegistration<>("tosa-clean-up",
                             "Make the result of a conversion valid TOSA 1.0",
                             buildTosaCleanUpPipeline);
}

} // namespace mlir::tosa_opt
