//===- CleanUp.cpp - The steps after a conversion to TOSA -----------------===//

#include "Transforms/CleanUp.h"

#include "tosa-opt/Transforms/Passes.h"

#include "mlir/Pass/PassManager.h"

namespace mlir::tosa_opt {

#define GEN_PASS_DEF_DEDUPLICATEPASS
#define GEN_PASS_DEF_ISOLATEREGIONSPASS
#define GEN_PASS_DEF_LOWERPADRANKSPASS
#define GEN_PASS_DEF_LOWERRANKSPASS
#define GEN_PASS_DEF_SPLITWINDOWSPASS
#include "tosa-opt/Transforms/Passes.h.inc"

namespace {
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

#define GEN_PASS_REGISTRATION
#include "tosa-opt/Transforms/Passes.h.inc"
} // namespace

void buildTosaCleanUpPipeline(OpPassManager &pm) {
  pm.addPass(createSplitWindowsPass());
  pm.addPass(createLowerRanksPass());
  pm.addPass(createLowerPadRanksPass());
  pm.addPass(createDeduplicatePass());
  // This is last, since it makes duplicates of constants.
  pm.addPass(createIsolateRegionsPass());
}

void cleanUpTosa(Operation *root) {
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
