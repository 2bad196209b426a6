//===- Pipeline.cpp - The passes of --tosa-lower-to-linalg ----------------===//

#include "tosa-opt/Conversion/TosaToLinalg.h"

#include "Conversion/TosaToLinalg/Lowerings.h"
#include "Conversion/TosaToLinalg/Signatures.h"

#include "mlir/Conversion/TosaToArith/TosaToArith.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Transforms/Passes.h"

namespace mlir::tosa_opt {

namespace internal {
/// The options of the pass, which are those of the pipeline too.
template <typename Base>
struct WithLoweringOptions : Base {
  using Base::Base;
  WithLoweringOptions() = default;
  WithLoweringOptions(const WithLoweringOptions &other) : Base(other) {}

  typename Base::template Option<bool> runtimeChecks{
      *this, "runtime-checks",
      llvm::cl::desc(
          "Assert that indices are in range, that dynamic sizes agree, that "
          "integer divisions are defined and that int64 results fit")};
  typename Base::template Option<bool> keepApplyScale{
      *this, "keep-apply-scale",
      llvm::cl::desc("Leave the scalar tosa.apply_scale unexpanded")};
};
} // namespace internal

#define GEN_PASS_DEF_CONVERTTOLINALGPASS
#include "tosa-opt/Conversion/TosaToLinalgPasses.h.inc"

namespace {
struct ConvertPass : impl::ConvertToLinalgPassBase<ConvertPass> {
  explicit ConvertPass(const TosaLowerToLinalgOptions &options = {}) {
    runtimeChecks = options.runtimeChecks;
    keepApplyScale = options.keepApplyScale;
  }
  void runOnOperation() override;
};

struct PipelineOptions
    : internal::WithLoweringOptions<PassPipelineOptions<PipelineOptions>> {};
} // namespace

/// Reports each TOSA op that is left, unless its lowering has said why.
static void reportLeftovers(ModuleOp module, LoweringState &state,
                            bool keepApplyScale) {
  OpBuilder builder(module);
  LinalgBuilder b(module.getLoc(), builder, state);
  module.walk([&](Operation *op) {
    bool isShape = op->getNumResults() == 1 &&
                   isa<tosa::shapeType>(op->getResult(0).getType()) &&
                   isKnownShape(op->getResult(0));
    if ((!isShape && !isa_and_present<tosa::TosaDialect>(op->getDialect())) ||
        state.refused.contains(op) || isa<tosa::YieldOp>(op) ||
        (keepApplyScale && isa<tosa::ApplyScaleOp>(op)))
      return;
    if (auto custom = dyn_cast<tosa::CustomOp>(op))
      b.refuse(op, "the custom operator '" + custom.getOperatorName() +
                       "' must be lowered before this pass");
    else if (!isShape)
      b.refuse(op, "it is not an operator of TOSA 1.0, or one on shapes");
    else if (op->use_empty())
      op->erase();
    else if (state.refused.empty() &&
             !llvm::all_of(op->getUsers(), [&](Operation *user) {
               return isa_and_present<tosa::TosaDialect>(user->getDialect());
             }))
      b.refuse(op, "a shape can only be the operand of a TOSA operator");
  });
}

void ConvertPass::runOnOperation() {
  MLIRContext *context = &getContext();
  auto state = std::make_shared<LoweringState>();
  state->runtimeChecks = runtimeChecks;
  state->reportsRefusals = true;
  TypeConverter converter;
  populateTosaToLinalgTypeConversions(converter);

  RewritePatternSet patterns(context);
  Lowerings lowerings(converter, patterns, state);
  populateAllLowerings(lowerings, getOperation());
  if (!keepApplyScale)
    tosa::populateTosaRescaleToArithConversionPatterns(&patterns);

  // A TOSA op is neither legal nor illegal, so the conversion goes on past one
  // that is refused, and the user hears of them all.
  ConversionTarget target(*context);
  target.markUnknownOpDynamicallyLegal(
      [](Operation *op) -> std::optional<bool> {
        if (isa_and_present<tosa::TosaDialect>(op->getDialect()))
          return std::nullopt;
        return true;
      });
  if (keepApplyScale)
    target.addLegalOp<tosa::ApplyScaleOp>();
  populateSignatureConversion(converter, patterns, target);
  noteUnsignedTypes(getOperation());

  ConversionConfig config;
  config.allowPatternRollback = false;
  // Some of TOSA's folds change results, such as that of `mul` on i8 constants.
  config.foldingMode = DialectConversionFoldingMode::Never;
  if (failed(applyPartialConversion(getOperation(), target, std::move(patterns),
                                    config)))
    return signalPassFailure();
  reportLeftovers(getOperation(), *state, keepApplyScale);
  if (!state->refused.empty())
    signalPassFailure();
}

void buildTosaLowerToLinalgPipeline(OpPassManager &pm,
                                    const TosaLowerToLinalgOptions &options) {
  pm.addPass(std::make_unique<ConvertPass>(options));
  pm.addPass(createCanonicalizerPass());
}

void registerTosaLowerToLinalgPipeline() {
  PassRegistration<ConvertPass>();
  PassPipelineRegistration<PipelineOptions>(
      "tosa-lower-to-linalg",
      "Lower TOSA to Linalg on tensors, with biases added after contractions",
      [](OpPassManager &pm, const PipelineOptions &options) {
        buildTosaLowerToLinalgPipeline(
            pm, {options.runtimeChecks, options.keepApplyScale});
      });
}

} // namespace mlir::tosa_opt
