//===- OwnConversion.cpp - A conversion from the patterns -----------------===//
//
// A compiler that runs its own dialect conversion, and so controls the target
// and the types. It takes the steps that tosa-opt/Conversion/TFLToTosa.h lists.
//
//   own-conversion model.tflite [--linalg]
//
//===----------------------------------------------------------------------===//

#include "Driver.h"

#include "tosa-opt/Conversion/TFLToTosa.h"
#include "tosa-opt/Dialect/TFL/Transforms/Passes.h"
#include "tosa-opt/Transforms/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Func/Transforms/FuncConversions.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;

namespace {
struct ConvertToTosa : PassWrapper<ConvertToTosa, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ConvertToTosa)

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<tosa::TosaDialect>();
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    TypeConverter types;
    tosa_opt::populateTFLToTosaTypeConversions(types);
    tosa_opt::recordSignatures(module, types);
    tosa_opt::RecurrentStates states(module);

    RewritePatternSet patterns(&getContext());
    tosa_opt::TFLToTosaPatternOptions options;
    options.states = &states;
    tosa_opt::populateTFLToTosaPatterns(types, patterns, options);
    populateFunctionOpInterfaceTypeConversionPattern<func::FuncOp>(patterns,
                                                                   types);
    populateReturnOpTypeConversionPattern(patterns, types);

    ConversionTarget target(getContext());
    target.addLegalDialect<tosa::TosaDialect>();
    target.addDynamicallyLegalOp<func::FuncOp>([&](func::FuncOp op) {
      return types.isSignatureLegal(op.getFunctionType());
    });
    target.addDynamicallyLegalOp<func::ReturnOp>(
        [&](func::ReturnOp op) { return types.isLegal(op); });

    ConversionConfig config;
    config.buildMaterializations = false;
    if (failed(applyPartialConversion(module, target, std::move(patterns),
                                      config)) ||
        failed(states.finish()))
      signalPassFailure();
  }
};
} // namespace

int main(int argc, char **argv) {
  return runCompiler(argc, argv, [](OpPassManager &pm) {
    pm.addPass(tosa_opt::tfl::createTFLPreparePass());
    pm.addPass(tosa_opt::createLegalizeTFLStatefulTensorsPass());
    pm.addPass(std::make_unique<ConvertToTosa>());
    tosa_opt::buildTosaCleanUpPipeline(pm);
    pm.addPass(tosa_opt::tfl::createVerifyFullyConvertedPass());
  });
}
