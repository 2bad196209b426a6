//===- Target.h - Other names for those of Devices/Device.h -----*- C++ -*-===//

#ifndef TOSA_OPT_TARGETING_TARGET_H
#define TOSA_OPT_TARGETING_TARGET_H

#include "tosa-opt/Devices/Device.h"

namespace mlir::tosa_opt {

class Target : public Device {};

inline void registerTarget(DialectRegistry &registry, StringRef name,
                           std::shared_ptr<const Target> target) {
  registerDevice(registry, name, std::move(target));
}

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_TARGETING_TARGET_H
