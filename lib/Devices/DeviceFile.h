//===- DeviceFile.h - Read a target from JSON -------------------*- C++ -*-===//

#ifndef TOSA_OPT_DEVICES_DEVICEFILE_H
#define TOSA_OPT_DEVICES_DEVICEFILE_H

#include "Devices/DescribedDevice.h"

namespace mlir::tosa_opt::devices {

/// Reads the target that `bytes` describe, or reports the line and key that are
/// wrong. The format is in docs/targets.md.
FailureOr<DescribedDevice> readDeviceFile(StringRef bytes, StringAttr fileName);

} // namespace mlir::tosa_opt::devices

#endif // TOSA_OPT_DEVICES_DEVICEFILE_H
