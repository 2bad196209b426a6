//===- Passes.cpp - Fit a model to a target -------------------------------===//

#include "tosa-opt/Devices/Passes.h"

#include "Devices/FitToDevice.h"
#include "Devices/FloatFallback.h"
#include "Devices/Lookup.h"
#include "Devices/Operators.h"
#include "Devices/Partition.h"
#include "Devices/Report.h"
#include "tosa-opt/Conversion/LegalizeOptions.h"
#include "tosa-opt/Conversion/TFToTosa.h"

#include "mlir/Dialect/Tosa/Transforms/Passes.h"

namespace mlir::tosa_opt {

#define GEN_PASS_DEF_CHECKTARGETPASS
#define GEN_PASS_DEF_FITTOSATOTARGETPASS
#define GEN_PASS_DEF_FITTOTARGETPASS
#define GEN_PASS_DEF_FOLDQUANTIZATIONPASS
#define GEN_PASS_DEF_PARTITIONPASS
#define GEN_PASS_DEF_QUANTIZEDTOFLOATPASS
#define GEN_PASS_DEF_TRANSFORMFORTARGETPASS
#include "tosa-opt/Devices/Passes.h.inc"

using namespace devices;

/// Rewrites `module` for the device of this name, and tells what that still
/// lacks.
static FailureOr<Report> fit(ModuleOp module, StringRef name,
                             const std::optional<Conversion> &wanted = {}) {
  FailureOr<NamedDevice> found =
      lookUpDevice(module.getContext(), name, wanted);
  if (failed(found))
    return failure();
  Device::Problems problems = fitToDevice(module, *found->device);
  if (found->hasFoundError())
    return failure();
  return Report(module, found->name, problems);
}

namespace {
/// A pass that asks a target, which may answer by converting and validating.
template <typename PassT>
struct AskingTarget : PassT {
  using PassT::PassT;

  void getDependentDialects(DialectRegistry &registry) const override {
    createLegalizeTFAndTFLPass()->getDependentDialects(registry);
    tosa::createTosaValidation()->getDependentDialects(registry);
  }
};

struct CheckTarget : AskingTarget<impl::CheckTargetPassBase<CheckTarget>> {
  using AskingTarget::AskingTarget;

  void runOnOperation() override {
    FailureOr<NamedDevice> found = lookUpDevice(&getContext(), target);
    if (failed(found))
      return signalPassFailure();
    Report findings(getOperation(), found->name,
                    found->device->findProblems(getOperation()));
    if (found->hasFoundError())
      return signalPassFailure();
    findings.emit(findings.isAllSupported() ? DiagnosticSeverity::Remark
                                            : DiagnosticSeverity::Error);
    if ((!report.empty() && failed(findings.writeJson(report))) ||
        !findings.isAllSupported())
      signalPassFailure();
    markAllAnalysesPreserved();
  }
};

struct TransformForTarget
    : AskingTarget<impl::TransformForTargetPassBase<TransformForTarget>> {
  using AskingTarget::AskingTarget;

  void runOnOperation() override {
    FailureOr<Report> findings = fit(getOperation(), target);
    if (failed(findings))
      return signalPassFailure();
    if (!findings->isAllSupported())
      findings->emit(DiagnosticSeverity::Warning);
  }
};

struct Partition : AskingTarget<impl::PartitionPassBase<Partition>> {
  using AskingTarget::AskingTarget;

  void runOnOperation() override {
    FailureOr<NamedDevice> found = lookUpDevice(&getContext(), target);
    if (failed(found) ||
        failed(partition(getOperation(), *found, Outline::DeviceParts)))
      signalPassFailure();
  }
};

struct QuantizedToFloat : impl::QuantizedToFloatPassBase<QuantizedToFloat> {
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    FloatFallback fallback(rewriter);
    for (Operation *op : collectOperators(getOperation()))
      if (hasFloatForm(op))
        fallback.moveToFloat(op);
    fallback.eraseUnused();
  }
};

struct FoldQuantization : impl::FoldQuantizationPassBase<FoldQuantization> {
  void runOnOperation() override { foldQuantization(getOperation()); }
};

struct FitToTarget : AskingTarget<impl::FitToTargetPassBase<FitToTarget>> {
  void setTarget(const FitToTargetPassOptions &options) {
    target = options.target;
    passesState = options.passesState;
    unrollsLoops = options.unrollsLoops;
  }

  void runOnOperation() override {
    FailureOr<Report> findings =
        fit(getOperation(), target,
            Conversion{getLegalizeOptions(), {passesState, unrollsLoops}});
    if (failed(findings))
      return signalPassFailure();
    if (findings->isAllSupported())
      return;
    if (onRefusal)
      llvm::for_each(findings->getRefusals(), onRefusal);
    findings->emit(allowUnconverted ? DiagnosticSeverity::Warning
                                    : DiagnosticSeverity::Error);
    if (!allowUnconverted)
      signalPassFailure();
  }
};

struct FitTosaToTarget
    : AskingTarget<impl::FitTosaToTargetPassBase<FitTosaToTarget>> {
  using AskingTarget::AskingTarget;

  void runOnOperation() override {
    FailureOr<NamedDevice> found = lookUpDevice(&getContext(), target);
    if (failed(found))
      return signalPassFailure();
    if (!found->described || !found->described->profile)
      return markAllAnalysesPreserved();
    const TosaProfile &profile = *found->described->profile;
    profile.adapt(getOperation());
    if (!validate)
      return;
    if (failed(profile.validate(getOperation())))
      signalPassFailure();
    profile.checkLimits(getOperation(), [&](Operation *op, StringRef reason) {
      emitError(op->getLoc(), "target '")
          << found->name << "' cannot run " << op->getName() << ": " << reason;
      signalPassFailure();
    });
  }
};

#define GEN_PASS_REGISTRATION
#include "tosa-opt/Devices/Passes.h.inc"
} // namespace

std::unique_ptr<Pass>
createFitToTargetPass(const FitToTargetPassOptions &target,
                      const LegalizeTFLOptions &options) {
  auto pass = internal::createWithOptions<FitToTarget>(options);
  pass->setTarget(target);
  return pass;
}

void registerTargetingPasses() { registerGeneratedPasses(); }

} // namespace mlir::tosa_opt
