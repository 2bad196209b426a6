//===- ProfileCheck.h - Ask MLIR's validator about each op ------*- C++ -*-===//

#ifndef TOSA_OPT_DEVICES_PROFILECHECK_H
#define TOSA_OPT_DEVICES_PROFILECHECK_H

#include "Devices/TosaProfile.h"

namespace mlir::tosa_opt::devices {

/// Finds the TOSA ops that lie outside a profile.
///
/// MLIR's validator answers only in diagnostics, which are shared by all
/// threads of a context. So it runs in a context of its own. It is slow too, so
/// it sees one op of each kind, and its answers are kept from one module to the
/// next.
class ProfileCheck {
public:
  explicit ProfileCheck(const TosaProfile &profile) : profile(profile) {}

  /// Calls `onProblem` for each such op, with a clause about the operator that
  /// it comes from. Afterwards `module` is no longer valid.
  void run(ModuleOp module,
           function_ref<void(Operation *, StringRef)> onProblem);

private:
  DenseMap<Operation *, std::string> validate(ModuleOp module);

  const TosaProfile &profile;
  std::unique_ptr<MLIRContext> ownContext;
  /// What the validator said of each kind of op, or "".
  DenseMap<Attribute, std::string> verdicts;
};

} // namespace mlir::tosa_opt::devices

#endif // TOSA_OPT_DEVICES_PROFILECHECK_H
