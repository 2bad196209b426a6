//===- Report.cpp - Tell the user what a target lacks ---------------------===//

#include "Devices/Report.h"

#include "Devices/Operators.h"
#include "Support/Output.h"
#include "Support/SourceLocation.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

namespace mlir::tosa_opt::devices {

Report::Report(ModuleOp module, StringRef targetName, Device::Problems found)
    : module(module), targetName(targetName), problems(std::move(found)) {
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
  for (const auto &[op, reason] : problems) {
    std::string name;
    llvm::raw_string_ostream stream(name);
    llvm::printEscapedString(getOperatorName(op), stream);
    start(op->getLoc()) << "cannot run " << name << ": " << reason;
  }
  start(module->getLoc()) << "runs " << onDevice.operators << " of "
                          << onDevice.operators + offDevice.operators
                          << " operators, with " << onDevice.multiplyAccumulates
                          << " multiply-accumulates on the device and "
                          << offDevice.multiplyAccumulates << " off it";
}

/// Where an operator is in a model, or else in text.
static std::string getPlace(Location loc) {
  StringRef place = getOperatorPlace(loc);
  auto inText = loc->findInstanceOf<FileLineColLoc>();
  if (!place.empty() || !inText)
    return place.str();
  return (inText.getFilename().getValue() + ":" + Twine(inText.getLine()) +
          ":" + Twine(inText.getColumn()))
      .str();
}

LogicalResult Report::writeJson(StringRef path) const {
  auto write = [&](raw_ostream &stream) {
    llvm::json::OStream json(stream, /*IndentSize=*/2);
    // A model's names may be any bytes.
    auto text = [&](StringRef key, StringRef value) {
      json.attribute(key, llvm::json::isUTF8(value)
                              ? value.str()
                              : llvm::json::fixUTF8(value));
    };
    auto totals = [&](StringRef key, const Totals &counts) {
      json.attributeObject(key, [&] {
        json.attribute("operators", counts.operators);
        json.attribute("multiply_accumulates", counts.multiplyAccumulates);
      });
    };
    auto describe = [&](Operation *op, StringRef reason) {
      json.object([&] {
        text("operator", getOperatorName(op));
        text("place", getPlace(op->getLoc()));
        text("tensor", getTensorName(op->getLoc()));
        text("reason", reason);
        json.attribute("multiply_accumulates", countMultiplyAccumulates(op));
      });
    };
    json.object([&] {
      json.attribute("version", 1);
      text("target", targetName);
      totals("on_device", onDevice);
      totals("off_device", offDevice);
      json.attributeArray("unsupported", [&] {
        for (const auto &[op, reason] : problems)
          describe(op, reason);
      });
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
