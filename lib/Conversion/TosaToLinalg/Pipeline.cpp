//===- Pipeline.cpp - The passes of --tosa-lower-to-linalg ----------------===//

#include "tosa-opt/Conversion/TosaToLinalg.h"

#include "Conversion/TosaToLinalg/Lowerings.h"
#include "Conversion/TosaToLinalg/StorageTypes.h"

#include "mlir/Conversion/TosaToArith/TosaToArith.h"
#include "mlir/Conversion/TosaToLinalg/TosaToLinalg.h"
#include "mlir/Conversion/TosaToMLProgram/TosaToMLProgram.h"
#include "mlir/Conversion/TosaToSCF/TosaToSCF.h"
#include "mlir/Conversion/TosaToTensor/TosaToTensor.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Transforms/Passes.h"

namespace mlir::tosa_opt {
namespace {

constexpr llvm::StringLiteral kRuntimeChecksHelp =
    "Assert that indices are in range and that integer divisions are defined";

class ConvertPass : public PassWrapper<ConvertPass, OperationPass<ModuleOp>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ConvertPass)

  ConvertPass() = default;
  ConvertPass(const ConvertPass &other) : PassWrapper(other) {}
  explicit ConvertPass(bool checks) { runtimeChecks = checks; }

  StringRef getArgument() const override { return "tosa-convert-to-linalg"; }
  StringRef getDescription() const override {
    return "Convert every TOSA op on tensors (the main step of "
           "tosa-lower-to-linalg)";
  }

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<
        affine::AffineDialect, arith::ArithDialect, cf::ControlFlowDialect,
        index::IndexDialect, linalg::LinalgDialect, math::MathDialect,
        ml_program::MLProgramDialect, scf::SCFDialect, tensor::TensorDialect>();
  }

  void runOnOperation() override;

private:
  Option<bool> runtimeChecks{*this, "runtime-checks",
                             llvm::cl::desc(kRuntimeChecksHelp)};
};

struct PipelineOptions : PassPipelineOptions<PipelineOptions> {
  Option<bool> runtimeChecks{*this, "runtime-checks",
                             llvm::cl::desc(kRuntimeChecksHelp)};
  Option<bool> keepApplyScale{
      *this, "keep-apply-scale",
      llvm::cl::desc("Leave the scalar tosa.apply_scale unexpanded")};
};

} // namespace

void ConvertPass::runOnOperation() {
  MLIRContext *context = &getContext();
  TypeConverter converter;
  converter.addConversion([](Type type) { return type; });
  converter.addConversion(
      [](TensorType type) -> Type { return type.clone(getStorageType(type)); });

  RewritePatternSet patterns(context);
  Lowerings lowerings(converter, patterns, runtimeChecks);
  populateContractionLowerings(lowerings);
  populateDataLowerings(lowerings);
  tosa::populateTosaToLinalgNamedConversionPatterns(converter, &patterns, {});
  tosa::populateTosaToSCFConversionPatterns(&patterns);
  tosa::populateTosaToMLProgramConversionPatterns(&patterns);
  tosa::populateTosaToLinalgConversionPatterns(converter, &patterns);
  tosa::populateTosaToTensorConversionPatterns(converter, &patterns);

  ConversionTarget target(*context);
  target.addIllegalDialect<tosa::TosaDialect>();
  target.addLegalOp<tosa::ApplyScaleOp, tosa::ConstShapeOp>();
  target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });

  // Some of TOSA's folds change results, such as that of `mul` on i8 constants.
  ConversionConfig config;
  config.foldingMode = DialectConversionFoldingMode::Never;
  if (failed(applyFullConversion(getOperation(), target, std::move(patterns),
                                 config)))
    signalPassFailure();
}

void buildTosaLowerToLinalgPipeline(OpPassManager &pm,
                                    const TosaLowerToLinalgOptions &options) {
  pm.addPass(std::make_unique<ConvertPass>(options.runtimeChecks));
  if (!options.keepApplyScale)
    pm.addPass(createTosaToArithPass({/*includeApplyRescale=*/true}));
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
