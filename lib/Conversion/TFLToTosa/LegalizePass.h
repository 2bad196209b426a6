//===- LegalizePass.h - The options of a pass to TOSA -----------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_LEGALIZEPASS_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_LEGALIZEPASS_H

#include "tosa-opt/Conversion/TFLToTosa.h"

namespace mlir::tosa_opt {

/// A pass on a module or function that takes LegalizeTFLOptions.
class LegalizePassBase : public OperationPass<> {
protected:
  explicit LegalizePassBase(TypeID id) : OperationPass(id) {}
  LegalizePassBase(const LegalizePassBase &other)
      : OperationPass(other), extraPatterns(other.extraPatterns) {}

  void setOptions(LegalizeTFLOptions options);
  LegalizeTFLOptions getOptions() const;
  void getDependentDialects(DialectRegistry &registry) const override;

private:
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

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_LEGALIZEPASS_H
