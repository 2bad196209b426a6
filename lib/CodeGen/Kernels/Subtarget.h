//===- Subtarget.h - A CPU's features and ABI, for LLVM ---------*- C++ -*-===//

#ifndef TOSA_OPT_CODEGEN_KERNELS_SUBTARGET_H
#define TOSA_OPT_CODEGEN_KERNELS_SUBTARGET_H

#include "CodeGen/Kernels/CPU.h"

#include "llvm/MC/MCSubtargetInfo.h"

namespace mlir::tosa_opt::codegen {

/// What LLVM makes of a target's triple, CPU and features.
class Subtarget {
public:
  /// Fails unless LLVM knows the triple and the CPU, and we compile for them.
  static llvm::Expected<Subtarget> get(const CPU &target);

  bool knows(StringRef feature) const { return find(feature) != nullptr; }
  bool has(StringRef feature) const;
  /// All that it has, each as `+name`.
  std::vector<std::string> getFeatures() const;

private:
  const llvm::SubtargetFeatureKV *find(StringRef feature) const;

  std::unique_ptr<llvm::MCSubtargetInfo> info;
};

/// Applies the user's `features` and `abi` to `target`, which has its triple
/// and CPU. What they leave open is as the triple's usual C compiler has it.
llvm::Error chooseConventions(CPU &target, StringRef features, StringRef abi);

} // namespace mlir::tosa_opt::codegen

#endif // TOSA_OPT_CODEGEN_KERNELS_SUBTARGET_H
