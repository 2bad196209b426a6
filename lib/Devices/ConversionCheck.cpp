//===- ConversionCheck.cpp - Find out by converting -----------------------===//

#include "Devices/ConversionCheck.h"

#include "Conversion/TFToTosa/LegalizeTF.h"
#include "Devices/Operators.h"
#include "Devices/Parts.h"
#include "Devices/ProfileCheck.h"
#include "Support/Trial.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::devices {

/// Adds a use to each quantized result of `op`. Otherwise the conversion would
/// merge two reshapes in a row, and only one of them would be reported.
static void keepQuantizedResults(Operation *op, Location loc) {
  OpBuilder builder(op->getContext());
  builder.setInsertionPointAfter(op);
  for (Value result : op->getResults())
    if (isa<quant::QuantizedType>(getElementTypeOrSelf(result)))
      tosa::CustomOp::create(builder, loc, TypeRange(), "keep", "", "", result);
}

FailureOr<Device::Problems>
checkByConverting(ModuleOp module, LegalizeTFLOptions options, TosaForms forms,
                  const std::optional<TosaProfile> &profile) {
  module.getContext()->loadDialect<tosa::TosaDialect>();
  std::optional<ProfileCheck> profileCheck;
  if (profile) {
    options.rounding = profile->getRounding(options.rounding);
    profileCheck.emplace(*profile);
  }

  DenseMap<Operation *, std::string> reasons;
  auto check = [&](Trial trial) {
    auto copy = cast<ModuleOp>(trial.getRoot());
    trial.traceOriginals();
    for (Operation *op : collectOperators(copy))
      keepQuantizedResults(op, copy.getLoc());
    auto blame = [&](Operation *op, StringRef reason) {
      reasons.try_emplace(trial.findOriginal(op), reason);
    };
    options.onRefusal = [&](const Refusal &refusal) {
      blame(refusal.op, refusal.reason);
    };
    if (failed(tryConversion(copy, options)))
      return failure();
    if (forms.unrollsLoops)
      (void)unrollLoops(copy, blame);
    if (forms.passesState)
      (void)passStateAsArguments(copy, blame);
    if (forms.unrollsLoops || forms.passesState)
      cleanUpTosa(copy);
    if (profile) {
      profile->adapt(copy);
      profile->checkLimits(copy, blame);
      profileCheck->run(copy, blame);
    }
    return success();
  };

  std::vector<Part> parts = divideIntoParts(module);
  if (parts.empty() && failed(check(Trial(module))))
    return failure();
  for (const Part &part : parts) {
    auto makeCopy = [&](IRMapping &mapping) -> Operation * {
      return copyPart(part, module.getLoc(), mapping).release();
    };
    if (failed(check(Trial(makeCopy))))
      return failure();
  }

  Device::Problems problems;
  for (Operation *op : collectOperators(module))
    if (auto reason = reasons.find(op); reason != reasons.end())
      problems[op] = std::move(reason->second);
  return problems;
}

} // namespace mlir::tosa_opt::devices
