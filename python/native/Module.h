//===- Module.h - A model in MLIR -------------------------------*- C++ -*-===//

#ifndef TOSA_OPT_PYTHON_NATIVE_MODULE_H
#define TOSA_OPT_PYTHON_NATIVE_MODULE_H

#include "Context.h"

namespace mlir::tosa_opt::python {

struct Module {
  std::shared_ptr<Context> context;
  OwningOpRef<ModuleOp> op;
  bool isTFLite = false;
};

using Shapes = std::vector<std::vector<int64_t>>;

/// What `write` makes, as bytes, or else as the file at `path`.
nb::object produce(Module &module, const std::optional<nb::bytes> &path,
                   function_ref<LogicalResult(raw_ostream &)> write);

void bindModule(nb::module_ &python);
void bindRunner(nb::module_ &python);
void bindAccuracy(nb::module_ &python);

} // namespace mlir::tosa_opt::python

#endif // TOSA_OPT_PYTHON_NATIVE_MODULE_H
