//===- DescribedDevice.h - A target that is given as data -------*- C++ -*-===//

#ifndef TOSA_OPT_DEVICES_DESCRIBEDDEVICE_H
#define TOSA_OPT_DEVICES_DESCRIBEDDEVICE_H

#include "Devices/TosaProfile.h"
#include "tosa-opt/Devices/Device.h"

#include "llvm/ADT/StringMap.h"

namespace mlir::tosa_opt::devices {

/// What an operator must keep to. Whatever is absent is not restricted.
struct Restrictions {
  /// Names that getTypeName gives.
  std::optional<SmallVector<std::string>> types;
  /// The fused activations, other than NONE.
  std::optional<SmallVector<std::string>> activations;
  std::optional<int64_t> rank, kernel, stride, dilation;
};

/// LiteRT's name for the stored elements of a tensor, such as "int8".
std::string getTypeName(Type element);

/// The built-in targets, and those that are read from files.
class DescribedDevice : public Device {
public:
  /// The built-in target of this name, if there is one.
  static std::optional<DescribedDevice> getBuiltIn(StringRef name);
  static ArrayRef<StringLiteral> getBuiltInNames();

  std::string findProblem(Operation *op) const override;
  Problems findProblems(ModuleOp module) const override;
  void populateRewrites(RewritePatternSet &patterns) const override;

  /// If present, an operator must convert to TOSA with these options.
  std::optional<LegalizeTFLOptions> conversion;
  TosaForms forms;
  /// If present, that TOSA must lie within this profile.
  std::optional<TosaProfile> profile;
  /// If present, the only operators, by their names in capitals.
  std::optional<llvm::StringMap<Restrictions>> operators;
  /// For any operator, if `operators` is absent.
  Restrictions restrictions;
  /// Whether it quantizes and dequantizes, whatever types it computes in.
  bool convertsQuantized = false;
  SmallVector<std::string> rewrites;
  /// Whether converting has shown an error in the model, and reported it.
  mutable bool hasFoundError = false;

private:
  std::string findBrokenRule(Operation *op) const;
};

/// The runtime that goes with a built-in target, or else the default one.
KernelSet getDefaultKernels(StringRef target);

} // namespace mlir::tosa_opt::devices

#endif // TOSA_OPT_DEVICES_DESCRIBEDDEVICE_H
