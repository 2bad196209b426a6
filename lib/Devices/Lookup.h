//===- Lookup.h - Find a target by its name ---------------------*- C++ -*-===//

#ifndef TOSA_OPT_DEVICES_LOOKUP_H
#define TOSA_OPT_DEVICES_LOOKUP_H

#include "Devices/DescribedDevice.h"

namespace mlir::tosa_opt::devices {

struct NamedDevice {
  std::string name;
  std::shared_ptr<const Device> device;
  /// The same, unless a compiler has registered the device.
  const DescribedDevice *described = nullptr;

  bool hasFoundError() const { return described && described->hasFoundError; }
};

struct Conversion {
  LegalizeTFLOptions options;
  TosaForms forms;
};

/// The registered or built-in target of this name, or else the one in this
/// file. If the target answers by converting, it does so in the way
/// that is `wanted`, or else in its own.
FailureOr<NamedDevice>
lookUpDevice(MLIRContext *context, StringRef name,
             const std::optional<Conversion> &wanted = {});

} // namespace mlir::tosa_opt::devices

#endif // TOSA_OPT_DEVICES_LOOKUP_H
