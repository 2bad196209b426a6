//===- Passes.cpp - The passes from TFL to TOSA ---------------------------===//

#include "Conversion/TFLToTosa/Legalize.h"
#include "Conversion/TFLToTosa/Resources.h"
#include "Dialect/TFL/Transforms/Prepare.h"
#include "Transforms/CleanUp.h"
#include "tosa-opt/Conversion/LegalizeOptions.h"

namespace mlir::tosa_opt {

#define GEN_PASS_DEF_LEGALIZETFLPASS
#define GEN_PASS_DEF_LEGALIZETFLSTATEFULTENSORSPASS
#include "tosa-opt/Conversion/TFLToTosaPasses.h.inc"

namespace {
struct LegalizeTFLPass : impl::LegalizeTFLPassBase<LegalizeTFLPass> {
  void runOnOperation() override {
    if (failed(tfl::prepare(getOperation())) ||
        failed(legalizeToTosa(getOperation(), getLegalizeOptions())))
      return signalPassFailure();
    cleanUpTosa(getOperation());
  }
};

struct StatefulTensorsPass
    : impl::LegalizeTFLStatefulTensorsPassBase<StatefulTensorsPass> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    WalkResult search = module.walk([](Operation *op) {
      return isa<tfl::VarHandleOp, tfl::CallOnceOp>(op)
                 ? WalkResult::interrupt()
                 : WalkResult::advance();
    });
    if (!search.wasInterrupted())
      return markAllAnalysesPreserved();
    if (failed(tfl::prepare(module)))
      return signalPassFailure();
    for (const Refusal &refusal : convertResources(module)) {
      reportRefusal(refusal);
      signalPassFailure();
    }
    removeRoundTripCasts(module);
  }
};
} // namespace

std::unique_ptr<Pass> createLegalizeTFLPass(LegalizeTFLOptions options) {
  return internal::createWithOptions<LegalizeTFLPass>(options);
}

void registerLegalizeTFLPass() {
  registerPass([] { return createLegalizeTFLPass(); });
}

std::unique_ptr<Pass> createLegalizeTFLStatefulTensorsPass() {
  return std::make_unique<StatefulTensorsPass>();
}

} // namespace mlir::tosa_opt
