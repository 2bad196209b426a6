//===- ConversionCheck.h - Find out by converting ---------------*- C++ -*-===//

#ifndef TOSA_OPT_DEVICES_CONVERSIONCHECK_H
#define TOSA_OPT_DEVICES_CONVERSIONCHECK_H

#include "Devices/TosaProfile.h"
#include "tosa-opt/Devices/Device.h"

namespace mlir::tosa_opt::devices {

/// Converts a copy of `module` to TOSA, and gives the operators that are
/// refused or whose TOSA lies outside `profile`, if there is one. Fails, with a
/// diagnostic, if the model or the options are in error.
FailureOr<Device::Problems>
checkByConverting(ModuleOp module, LegalizeTFLOptions options, TosaForms forms,
                  const std::optional<TosaProfile> &profile);

} // namespace mlir::tosa_opt::devices

#endif // TOSA_OPT_DEVICES_CONVERSIONCHECK_H
