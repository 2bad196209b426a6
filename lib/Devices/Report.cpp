//===- Report.cpp - Tell the user what a target lacks ---------------------===//

#include "Devices/Report.h"

#include "Devices/Operators.h"
#include "Support/Json.h"
#include "Support/Output.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::tosa_opt::devices {

Report::Report(ModuleOp module, StringRef targetName,
               const Device::Problems &problems)
    : module(module), targetName(targetName) {
  for (const auto &[op, reason] : problems)
    refusals.emplace_back(op, reason);
  for (Operation *op : collectOperators(module)) {
    Totals &totals = problems.contains(op) ? offDevice : onDevice;
    ++totals.operators;
    totals.multiplyAccumulates = llvm::SaturatingAdd(
        totals.multiplyAccumulates, countMultiplyAccumulates(op));
  }
}

void Report::emit(DiagnosticSeverity severity) const {
  auto start = [&](Location loc) {
    InFlightDiagnostic diagnostic =
        loc.getContext()->getDiagEngine().emit(loc, severity);
    diagnostic << "target '" << targetName << "' ";
    return diagnostic;
  };
  for (const Refusal &refusal : refusals) {
    std::string name;
    llvm::raw_string_ostream stream(name);
    llvm::printEscapedString(getOperatorName(refusal.op), stream);
    start(refusal.op->getLoc())
        << "cannot run " << name << ": " << refusal.reason;
  }
  start(module->getLoc()) << "runs " << onDevice.operators << " of "
                          << onDevice.operators + offDevice.operators
                          << " operators, with " << onDevice.multiplyAccumulates
                          << " multiply-accumulates on the device and "
                          << offDevice.multiplyAccumulates << " off it";
}

LogicalResult Report::writeJson(StringRef path) const {
  auto write = [&](raw_ostream &stream) {
    llvm::json::OStream json(stream, /*IndentSize=*/2);
    auto text = [&](StringRef key, StringRef value) {
      json.attribute(key, toJsonText(value));
    };
    auto totals = [&](StringRef key, const Totals &counts) {
      json.attributeObject(key, [&] {
        json.attribute("operators", counts.operators);
        json.attribute("multiply_accumulates", counts.multiplyAccumulates);
      });
    };
    auto describe = [&](const Refusal &refusal) {
      json.object([&] {
        text("operator", getOperatorName(refusal.op));
        text("place", refusal.place);
        text("tensor", refusal.tensor);
        text("reason", refusal.reason);
        json.attribute("multiply_accumulates",
                       countMultiplyAccumulates(refusal.op));
      });
    };
    json.object([&] {
      json.attribute("version", 1);
      text("target", targetName);
      totals("on_device", onDevice);
      totals("off_device", offDevice);
      json.attributeArray("unsupported",
                          [&] { llvm::for_each(refusals, describe); });
    });
    stream << "\n";
    return success();
  };
  if (llvm::Error error = writeOutput(path, write))
    return emitError(UnknownLoc::get(module->getContext()))
           << llvm::toString(std::move(error));
  return success();
}

} // namespace mlir::tosa_opt::devices
