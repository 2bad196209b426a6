//===- Partition.h - Parts on and off a device ------------------*- C++ -*-===//

#ifndef TOSA_OPT_DEVICES_PARTITION_H
#define TOSA_OPT_DEVICES_PARTITION_H

#include "Devices/Lookup.h"

namespace mlir::tosa_opt::devices {

/// A StringAttr on a function that a device runs: the target's name.
inline constexpr llvm::StringLiteral kTargetAttrName = "tosa_opt.target";

enum class Outline { DeviceParts, AllParts };

/// Prepares `module`, and moves parts of each public function into private ones
/// that it calls.
LogicalResult partition(ModuleOp module, const NamedDevice &device,
                        Outline which);

/// The variable that a `tfl.var_handle` names.
Attribute getVariableKey(Operation *handle);

} // namespace mlir::tosa_opt::devices

#endif // TOSA_OPT_DEVICES_PARTITION_H
