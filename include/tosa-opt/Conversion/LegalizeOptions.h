//===- LegalizeOptions.h - The options of a conversion ----------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_LEGALIZEOPTIONS_H
#define TOSA_OPT_CONVERSION_LEGALIZEOPTIONS_H

#include "tosa-opt/Conversion/TFLToTosa.h"

#include "mlir/Pass/PassOptions.h"

namespace mlir::tosa_opt::internal {

/// Gives LegalizeTFLOptions their names on the command line. `Base` is a pass,
/// or the options of a pipeline.
template <typename Base>
struct WithLegalizeOptions : Base {
  using Base::Base;
  WithLegalizeOptions() = default;
  /// MLIR copies the named options of a pass itself.
  WithLegalizeOptions(const WithLegalizeOptions &other)
      : Base(other), extraPatterns(other.extraPatterns),
        onRefusal(other.onRefusal) {}

  typename Base::template Option<bool> allowUnconverted{
      *this, "allow-unconverted",
      llvm::cl::desc("Keep the operators that cannot be converted"),
      llvm::cl::init(false)};
  typename Base::template Option<bool> approximate{
      *this, "approximate",
      llvm::cl::desc(
          "Allow a few steps of error where an NPU has no fast exact form"),
      llvm::cl::init(false)};
  typename Base::template Option<KernelSet> kernels{
      *this, "kernels", llvm::cl::desc("Whose integer results to give"),
      llvm::cl::init(KernelSet::LiteRT12), getKernelSetValues()};
  typename Base::template Option<RescaleRounding> rounding{
      *this, "rounding", llvm::cl::desc("How RESCALE rounds"),
      llvm::cl::init(RescaleRounding::Double),
      llvm::cl::values(clEnumValN(RescaleRounding::Double, "double",
                                  "Twice where LiteRT does: bit-exact"),
                       clEnumValN(RescaleRounding::Single, "single",
                                  "Once: needs no TOSA extension"))};
  typename Base::template Option<WeightForm> weights{
      *this, "weights",
      llvm::cl::desc("How to hold the narrow weights of float layers"),
      llvm::cl::init(WeightForm::Float),
      llvm::cl::values(clEnumValN(WeightForm::Float, "float", "As floats"),
                       clEnumValN(WeightForm::Stored, "stored",
                                  "As narrow as in the model, behind a cast"))};
  typename Base::template Option<HybridForm> hybrid{
      *this, "hybrid",
      llvm::cl::desc("How a float layer with quantized weights multiplies"),
      llvm::cl::init(HybridForm::Float),
      llvm::cl::values(
          clEnumValN(HybridForm::Float, "float", "In float"),
          clEnumValN(HybridForm::Integer, "integer",
                     "In integers, with its input quantized at run time"))};
  typename Base::template Option<TosaVersion> version{
      *this, "tosa-version", llvm::cl::desc("The TOSA to write"),
      llvm::cl::init(TosaVersion::V1_0),
      llvm::cl::values(
          clEnumValN(TosaVersion::V1_0, "1.0", "The release"),
          clEnumValN(TosaVersion::V1_1Draft, "1.1-draft",
                     "Keeps int64, and computes shapes at run time"))};
  typename Base::template ListOption<std::string> disablePatterns{
      *this, "disable-patterns",
      llvm::cl::desc("Labels of the patterns not to use, such as TFLConv2D")};
  typename Base::template ListOption<std::string> enablePatterns{
      *this, "enable-patterns",
      llvm::cl::desc("Labels of the only patterns to use")};
  /// See LegalizeTFLOptions.
  PopulatePatternsFn extraPatterns;
  RefusalFn onRefusal;

  LegalizeTFLOptions getLegalizeOptions() const {
    LegalizeTFLOptions options;
    options.allowUnconverted = allowUnconverted;
    options.approximate = approximate;
    options.kernels = kernels;
    options.rounding = rounding;
    options.weights = weights;
    options.hybrid = hybrid;
    options.version = version;
    llvm::append_range(options.disablePatterns, disablePatterns);
    llvm::append_range(options.enablePatterns, enablePatterns);
    options.extraPatterns = extraPatterns;
    options.onRefusal = onRefusal;
    return options;
  }

  void setLegalizeOptions(const LegalizeTFLOptions &options) {
    allowUnconverted = options.allowUnconverted;
    approximate = options.approximate;
    kernels = options.kernels;
    rounding = options.rounding;
    weights = options.weights;
    hybrid = options.hybrid;
    version = options.version;
    if (!options.disablePatterns.empty())
      disablePatterns = options.disablePatterns;
    if (!options.enablePatterns.empty())
      enablePatterns = options.enablePatterns;
    extraPatterns = options.extraPatterns;
    onRefusal = options.onRefusal;
  }
};

/// Creates a pass that derives from the template above.
template <typename PassT>
std::unique_ptr<PassT> createWithOptions(const LegalizeTFLOptions &options) {
  auto pass = std::make_unique<PassT>();
  pass->setLegalizeOptions(options);
  return pass;
}

} // namespace mlir::tosa_opt::internal

#endif // TOSA_OPT_CONVERSION_LEGALIZEOPTIONS_H
