//===- Report.h - Tell the user what a target lacks -------------*- C++ -*-===//

#ifndef TOSA_OPT_DEVICES_REPORT_H
#define TOSA_OPT_DEVICES_REPORT_H

#include "tosa-opt/Devices/Device.h"
#include "tosa-opt/Support/Refusal.h"

#include "mlir/IR/Diagnostics.h"

namespace mlir::tosa_opt::devices {

/// What of a module runs on a target. It is valid until the module changes.
class Report {
public:
  Report(ModuleOp module, StringRef targetName,
         const Device::Problems &problems);

  ArrayRef<Refusal> getRefusals() const { return refusals; }
  bool isAllSupported() const { return refusals.empty(); }
  /// Emits a diagnostic for each problem, and one with the totals.
  void emit(DiagnosticSeverity severity) const;
  /// Replaces the file at `path` whole or not at all.
  LogicalResult writeJson(StringRef path) const;

private:
  struct Totals {
    uint64_t operators = 0;
    uint64_t multiplyAccumulates = 0;
  };

  ModuleOp module;
  std::string targetName;
  SmallVector<Refusal> refusals;
  Totals onDevice, offDevice;
};

} // namespace mlir::tosa_opt::devices

#endif // TOSA_OPT_DEVICES_REPORT_H
