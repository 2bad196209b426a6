//===- FitToDevice.h - Rewrite a model for a target -------------*- C++ -*-===//

#ifndef TOSA_OPT_DEVICES_FITTODEVICE_H
#define TOSA_OPT_DEVICES_FITTODEVICE_H

#include "tosa-opt/Devices/Device.h"

namespace mlir::tosa_opt::devices {

/// Replaces the operators of `module` that `target` lacks by ones that it has,
/// where its rewrites or a move to float can. Gives the problems that remain.
Device::Problems fitToDevice(ModuleOp module, const Device &target);

} // namespace mlir::tosa_opt::devices

#endif // TOSA_OPT_DEVICES_FITTODEVICE_H
