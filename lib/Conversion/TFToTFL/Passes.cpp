//===- Passes.cpp - The passes from TF to TFL -----------------------------===//

#include "tosa-opt/Conversion/TFToTFL.h"

#include "Conversion/TFToTFL/Rules/Rules.h"
#include "Conversion/TFToTFL/Translate.h"
#include "Dialect/TF/Transforms/Resolve.h"
#include "Dialect/TFL/Transforms/Prepare.h"
#include "Support/Boundary.h"

#include "mlir/Pass/PassManager.h"

namespace mlir::tosa_opt {

namespace internal {
/// The options of `tfl-legalize-tf`, which are those of its pipeline too.
template <typename Base>
struct WithTFToTFLOptions : Base {
  using Base::Base;
  WithTFToTFLOptions() = default;
  WithTFToTFLOptions(const WithTFToTFLOptions &other) : Base(other) {}

  typename Base::template Option<bool> allowUnconverted{
      *this, "allow-unconverted",
      llvm::cl::desc("Keep the operators that cannot be translated")};
  typename Base::template Option<bool> keepFakeQuant{
      *this, "keep-fake-quant",
      llvm::cl::desc("Keep the FakeQuantWithMinMax operators")};
};
} // namespace internal

#define GEN_PASS_DEF_EXPANDFLEXOPSPASS
#define GEN_PASS_DEF_PRINTSUPPORTEDTFOPSPASS
#define GEN_PASS_DEF_RESOLVETFPASS
#define GEN_PASS_DEF_TFTOTFLPASS
#include "tosa-opt/Conversion/TFToTFLPasses.h.inc"

bool tf::needsTranslation(Operation *root) {
  bool hasTFL = false, hasControlFlow = false, hasOtherTF = false;
  root->walk([&](Operation *op) {
    hasTFL |= op->getName().getDialectNamespace() == "tfl";
    if (isOperator(op, {"If", "While"}))
      hasControlFlow = true;
    else if (isTensorFlow(op))
      hasOtherTF = true;
  });
  return hasOtherTF || (hasControlFlow && !hasTFL);
}

LogicalResult tf::resolve(Operation *root) {
  if (failed(boundary::verifyReturns(root)))
    return failure();
  if (auto function = dyn_cast<func::FuncOp>(root))
    return normalize(function);
  auto fold = [](func::FuncOp function) { translateOnce(function); };
  WalkResult result = root->walk([&](ModuleOp module) -> WalkResult {
    return resolveModule(module, fold);
  });
  return failure(result.wasInterrupted());
}

static LogicalResult reportRefusals(Operation *root) {
  SmallVector<Refusal> refusals = tf::explainRefusals(root);
  for (const Refusal &refusal : refusals)
    if (!refusal.reason.empty())
      emitError(refusal.op->getLoc(), "cannot convert ")
          << tf::describeOperator(refusal.op) << " to TFL: " << refusal.reason;
  return success(refusals.empty());
}

namespace {

struct ExpandFlexOpsPass : impl::ExpandFlexOpsPassBase<ExpandFlexOpsPass> {
  void runOnOperation() override {
    FailureOr<bool> hasChanged = tf::expandFlexOps(getOperation());
    if (failed(hasChanged))
      signalPassFailure();
    else if (!*hasChanged)
      markAllAnalysesPreserved();
  }
};

struct ResolveTFPass : impl::ResolveTFPassBase<ResolveTFPass> {
  void runOnOperation() override {
    if (!tf::needsTranslation(getOperation()))
      return markAllAnalysesPreserved();
    if (failed(tf::resolve(getOperation())))
      signalPassFailure();
  }
};

struct TFToTFLPass : impl::TFToTFLPassBase<TFToTFLPass> {
  explicit TFToTFLPass(TFToTFLOptions options) {
    allowUnconverted = options.allowUnconverted;
    keepFakeQuant = options.keepFakeQuant;
  }

  void runOnOperation() override {
    Operation *root = getOperation();
    if (failed(tf::resolve(root)))
      return signalPassFailure();
    SetVector<Operation *> kept;
    if (allowUnconverted)
      tf::keepListsTogether(root, kept);
    if (failed(tf::translate(root, kept.getArrayRef(), keepFakeQuant)) ||
        failed(tfl::prepare(root)) ||
        (!allowUnconverted && failed(reportRefusals(root))))
      signalPassFailure();
  }
};

struct PipelineOptions
    : internal::WithTFToTFLOptions<PassPipelineOptions<PipelineOptions>> {};

struct PrintSupportedTFOpsPass
    : impl::PrintSupportedTFOpsPassBase<PrintSupportedTFOpsPass> {
  void runOnOperation() override {
    tf::printSupportTable(llvm::outs());
    markAllAnalysesPreserved();
  }
};

#define GEN_PASS_REGISTRATION
#include "tosa-opt/Conversion/TFToTFLPasses.h.inc"
} // namespace

std::unique_ptr<Pass> createTFToTFLPass(TFToTFLOptions options) {
  return std::make_unique<TFToTFLPass>(options);
}

void registerTFToTFLPasses() {
  registerGeneratedPasses();
  PassPipelineRegistration<PipelineOptions>(
      "tf-to-tfl-pipeline",
      "Convert TF to TFL, or fail with every operator that is left",
      [](OpPassManager &pm, const PipelineOptions &options) {
        pm.addPass(createTFToTFLPass(
            {options.allowUnconverted, options.keepFakeQuant}));
      });
}

} // namespace mlir::tosa_opt
