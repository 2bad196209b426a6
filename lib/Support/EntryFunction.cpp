//===- EntryFunction.cpp - The function that is the model -----------------===//

#include "Support/EntryFunction.h"

namespace mlir::tosa_opt {

func::FuncOp getEntryFunction(ModuleOp module) {
  if (auto main = module.lookupSymbol<func::FuncOp>("main");
      main && !main.isExternal())
    return main;
  for (auto function : module.getOps<func::FuncOp>())
    if (function.isPublic() && !function.isExternal() &&
        !function->hasAttr("tf_saved_model.initializer_type"))
      return function;
  return {};
}

} // namespace mlir::tosa_opt
