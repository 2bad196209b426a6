//===- Device.h - What a device can run -------------------------*- C++ -*-===//

#ifndef TOSA_OPT_DEVICES_DEVICE_H
#define TOSA_OPT_DEVICES_DEVICE_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/MapVector.h"

#include <memory>
#include <string>

namespace mlir {
class DialectRegistry;
class RewritePatternSet;
} // namespace mlir

namespace mlir::tosa_opt {

/// A device, as far as the passes with a `target` option need to know it. It
/// may be asked on several threads at once.
class Device {
public:
  /// Operators that a target lacks, in the module's order, each with the
  /// reason.
  using Problems = llvm::MapVector<Operation *, std::string>;

  virtual ~Device();

  /// Why the device cannot run `op`, as a clause such as "its stride is 3", or
  /// "" if it can. Constants and terminators are not asked about.
  virtual std::string findProblem(Operation *op) const = 0;

  /// The same for all operators in `module`. A target may override this if it
  /// can answer faster for many at once.
  virtual Problems findProblems(ModuleOp module) const;

  /// Adds patterns that turn operators which the device lacks into `tfl` ops
  /// that it has. One is only applied to an operator that is unsupported, and
  /// its work is only kept if all that comes of it is supported. It may change
  /// no op but its root, and is tried on a copy of the module first.
  virtual void populateRewrites(RewritePatternSet &patterns) const {}
};

/// Makes `target=NAME` mean this target in each context that is made from
/// `registry`, in place of a built-in target or a file of that name.
void registerDevice(DialectRegistry &registry, StringRef name,
                    std::shared_ptr<const Device> target);

/// Adds one of the rewrites that a target file can name, such as "sub-to-add".
/// Fails if there is none of that name.
LogicalResult populateNamedRewrite(StringRef name, RewritePatternSet &patterns);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_DEVICES_DEVICE_H
