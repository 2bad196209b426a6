//===- Passes.cpp - Fit a model to a target -------------------------------===//

#include "tosa-opt/Devices/Passes.h"

#include "Devices/ConvertForTarget.h"
#include "Devices/FitToDevice.h"
#include "Devices/FloatFallback.h"
#include "Devices/Lookup.h"
#include "Devices/Operators.h"
#include "Devices/Report.h"
#include "tosa-opt/Conversion/TFToTFL.h"
#include "tosa-opt/Conversion/TFToTosa.h"
#include "tosa-opt/Dialect/TFL/Transforms/Passes.h"

#include "mlir/Dialect/Tosa/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::tosa_opt {

#define GEN_PASS_DEF_CHECKTARGETPASS
#define GEN_PASS_DEF_FOLDQUANTIZATIONPASS
#define GEN_PASS_DEF_QUANTIZEDTOFLOATPASS
#define GEN_PASS_DEF_TRANSFORMFORTARGETPASS
#include "tosa-opt/Devices/Passes.h.inc"

using namespace devices;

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
    FailureOr<NamedDevice> device = lookUpDevice(&getContext(), target);
    if (failed(device))
      return signalPassFailure();
    Report findings(getOperation(), device->name,
                    device->target->findProblems(getOperation()));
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
    FailureOr<NamedDevice> device = lookUpDevice(&getContext(), target);
    if (failed(device))
      return signalPassFailure();
    Report findings(getOperation(), device->name,
                    fitToDevice(getOperation(), *device->target));
    if (!findings.isAllSupported())
      findings.emit(DiagnosticSeverity::Warning);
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

struct ConvertForTarget
    : AskingTarget<PassWrapper<ConvertForTarget, OperationPass<ModuleOp>>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ConvertForTarget)

  ConvertForTarget(StringRef target, LegalizeTFLOptions options)
      : target(target), options(std::move(options)) {}

  StringRef getName() const override { return "ConvertForTarget"; }

  LogicalResult runNested(std::unique_ptr<Pass> pass) {
    OpPassManager manager(ModuleOp::getOperationName());
    manager.addPass(std::move(pass));
    return runPipeline(manager, getOperation());
  }

  LogicalResult convert(ModuleOp module) {
    FailureOr<NamedDevice> device =
        lookUpDevice(&getContext(), target, options);
    TFToTFLOptions translation;
    translation.allowUnconverted = true;
    if (failed(device) || failed(runNested(createTFToTFLPass(translation))) ||
        failed(runNested(tfl::createTFLPreparePass())))
      return failure();
    Report findings(module, device->name, fitToDevice(module, *device->target));
    if (!findings.isAllSupported()) {
      findings.emit(options.allowUnconverted ? DiagnosticSeverity::Warning
                                             : DiagnosticSeverity::Error);
      if (!options.allowUnconverted)
        return failure();
    }

    LegalizeTFLOptions adjusted = options;
    if (device->profile)
      adjusted.rounding = device->profile->getRounding(options.rounding);
    if (failed(runNested(createLegalizeTFAndTFLPass(std::move(adjusted)))))
      return failure();
    if (!device->profile)
      return success();
    device->profile->adapt(module);
    return options.allowUnconverted ? success()
                                    : device->profile->validate(module);
  }

  void runOnOperation() override {
    if (failed(convert(getOperation())))
      signalPassFailure();
  }

  std::string target;
  LegalizeTFLOptions options;
};

#define GEN_PASS_REGISTRATION
#include "tosa-opt/Devices/Passes.h.inc"
} // namespace

std::unique_ptr<Pass>
devices::createConvertForTargetPass(StringRef target,
                                    LegalizeTFLOptions options) {
  return std::make_unique<ConvertForTarget>(target, std::move(options));
}

void registerTargetingPasses() { registerGeneratedPasses(); }

} // namespace mlir::tosa_opt
