//===- LegalizePass.cpp - The tosa-legalize-tfl pass ----------------------===//

#include "Conversion/TFLToTosa/Legalize.h"
#include "Dialect/TFL/Transforms/Prepare.h"

namespace mlir::tosa_opt {
namespace {

struct LegalizeTFLPass : PassWrapper<LegalizeTFLPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LegalizeTFLPass)

  explicit LegalizeTFLPass(LegalizeTFLOptions options)
      : extraPatterns(std::move(options.extraPatterns)) {
    rounding = options.rounding;
    allowUnconverted = options.allowUnconverted;
    disablePatterns = options.disablePatterns;
    enablePatterns = options.enablePatterns;
  }
  LegalizeTFLPass(const LegalizeTFLPass &other)
      : PassWrapper(other), extraPatterns(other.extraPatterns) {}

  StringRef getArgument() const override { return "tosa-legalize-tfl"; }
  StringRef getDescription() const override {
    return "Convert the TFL ops that TOSA can express, and leave the rest";
  }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<tfl::TFLDialect, tosa::TosaDialect>();
  }

  void runOnOperation() override {
    LegalizeTFLOptions options;
    options.rounding = rounding;
    options.allowUnconverted = allowUnconverted;
    llvm::append_range(options.disablePatterns, disablePatterns);
    llvm::append_range(options.enablePatterns, enablePatterns);
    options.extraPatterns = extraPatterns;
    if (failed(tfl::prepare(getOperation())) ||
        failed(legalizeToTosa(getOperation(), options)))
      signalPassFailure();
  }

  Option<RescaleRounding> rounding{
      *this, "rounding", llvm::cl::desc("How RESCALE rounds"),
      llvm::cl::values(clEnumValN(RescaleRounding::Double, "double",
                                  "Twice where LiteRT does: bit-exact"),
                       clEnumValN(RescaleRounding::Single, "single",
                                  "Once: needs no TOSA extension"))};
  Option<bool> allowUnconverted{
      *this, "allow-unconverted",
      llvm::cl::desc("Keep the operators that cannot be converted (default)")};
  ListOption<std::string> disablePatterns{
      *this, "disable-patterns",
      llvm::cl::desc("Labels of the patterns not to use, such as TFLConv2D")};
  ListOption<std::string> enablePatterns{
      *this, "enable-patterns",
      llvm::cl::desc("Labels of the only patterns to use")};
  PopulatePatternsFn extraPatterns;
};

} // namespace

std::unique_ptr<Pass> createLegalizeTFLPass(LegalizeTFLOptions options) {
  return std::make_unique<LegalizeTFLPass>(std::move(options));
}

void registerLegalizeTFLPass() {
  registerPass([] { return createLegalizeTFLPass(); });
}

} // namespace mlir::tosa_opt
