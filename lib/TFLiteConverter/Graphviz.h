//===- Graphviz.h - A model as a DOT graph ----------------------*- C++ -*-===//

#ifndef TOSA_OPT_TFLITECONVERTER_GRAPHVIZ_H
#define TOSA_OPT_TFLITECONVERTER_GRAPHVIZ_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::tosa_opt::converter {

/// Draws a box for each operator, from top to bottom. Constants are lines in
/// the boxes of their users, and not nodes, which keeps a large model narrow.
void printGraphviz(ModuleOp module, raw_ostream &os);

} // namespace mlir::tosa_opt::converter

#endif // TOSA_OPT_TFLITECONVERTER_GRAPHVIZ_H
