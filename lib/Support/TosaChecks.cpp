//===- TosaChecks.cpp - What TOSA's verifiers leave out -------------------===//

#include "Support/TosaChecks.h"

#include "mlir/Dialect/Tosa/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::tosa_opt {

StringRef explainLostAttribute(Operation *op) {
  if (!isa<tosa::TosaOp>(op) || op->getPropertiesStorageSize() == 0)
    return "";
  std::optional<Attribute> mode = op->getInherentAttr("nan_mode");
  return mode && !*mode ? "its nan_mode is not the keyword PROPAGATE or IGNORE"
                        : "";
}

LogicalResult validateTosa(ModuleOp module, tosa::TargetEnvAttr target) {
  DictionaryAttr attributes = module->getAttrDictionary();
  module->setAttr(tosa::TargetEnvAttr::name, target);
  tosa::TosaValidationOptions options;
  options.strictOpSpecAlignment = true;
  PassManager validator(module.getContext());
  validator.enableVerifier(false);
  validator.addPass(tosa::createTosaValidation(options));
  LogicalResult result = validator.run(module);
  module->setAttrs(attributes);
  return result;
}

} // namespace mlir::tosa_opt
