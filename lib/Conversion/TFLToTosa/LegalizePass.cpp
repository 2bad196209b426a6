//===- LegalizePass.cpp - The tosa-legalize-tfl pass ----------------------===//

#include "Conversion/TFLToTosa/LegalizePass.h"

#include "Conversion/TFLToTosa/Legalize.h"
#include "Dialect/TFL/Transforms/Prepare.h"

namespace mlir::tosa_opt {

void LegalizePassBase::setOptions(LegalizeTFLOptions options) {
  rounding = options.rounding;
  allowUnconverted = options.allowUnconverted;
  disablePatterns = options.disablePatterns;
  enablePatterns = options.enablePatterns;
  extraPatterns = std::move(options.extraPatterns);
}

LegalizeTFLOptions LegalizePassBase::getOptions() const {
  LegalizeTFLOptions options;
  options.rounding = rounding;
  options.allowUnconverted = allowUnconverted;
  llvm::append_range(options.disablePatterns, disablePatterns);
  llvm::append_range(options.enablePatterns, enablePatterns);
  options.extraPatterns = extraPatterns;
  return options;
}

void LegalizePassBase::getDependentDialects(DialectRegistry &registry) const {
  registry.insert<tfl::TFLDialect, tosa::TosaDialect>();
}

namespace {

struct LegalizeTFLPass : PassWrapper<LegalizeTFLPass, LegalizePassBase> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LegalizeTFLPass)

  explicit LegalizeTFLPass(LegalizeTFLOptions options) {
    setOptions(std::move(options));
  }

  StringRef getArgument() const override { return "tosa-legalize-tfl"; }
  StringRef getDescription() const override {
    return "Convert the TFL ops that TOSA can express, and leave the rest";
  }
  void runOnOperation() override {
    if (failed(tfl::prepare(getOperation())) ||
        failed(legalizeToTosa(getOperation(), getOptions())))
      signalPassFailure();
  }
};

} // namespace

std::unique_ptr<Pass> createLegalizeTFLPass(LegalizeTFLOptions options) {
  return std::make_unique<LegalizeTFLPass>(std::move(options));
}

void registerLegalizeTFLPass() {
  registerPass([] { return createLegalizeTFLPass(); });
}

} // namespace mlir::tosa_opt
