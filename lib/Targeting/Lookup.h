//===- Lookup.h - Find a target by its name ---------------------*- C++ -*-===//

#ifndef TOSA_OPT_TARGETING_LOOKUP_H
#define TOSA_OPT_TARGETING_LOOKUP_H

#include "Targeting/TosaTrial.h"

namespace mlir::tosa_opt::targeting {

struct NamedTarget {
  std::string name;
  std::shared_ptr<const Target> target;
  /// The part of TOSA that the target is, if it is one.
  std::optional<TosaProfile> profile;
};

/// The registered or built-in target of this name, or else the one in this
/// file. If the target answers by converting, it does so with `options`.
FailureOr<NamedTarget> lookUpTarget(MLIRContext *context, StringRef name,
                                    const LegalizeTFLOptions &options = {});

} // namespace mlir::tosa_opt::targeting

#endif // TOSA_OPT_TARGETING_LOOKUP_H
