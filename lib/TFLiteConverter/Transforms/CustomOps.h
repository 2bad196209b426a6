//===- CustomOps.h - TF ops that have no builtin ----------------*- C++ -*-===//

#ifndef TOSA_OPT_TFLITECONVERTER_TRANSFORMS_CUSTOMOPS_H
#define TOSA_OPT_TFLITECONVERTER_TRANSFORMS_CUSTOMOPS_H

#include "TFLiteConverter/Transforms/OpDef.h"

#include "mlir/IR/BuiltinOps.h"

namespace mlir::tosa_opt::converter {

/// LiteRT's own definitions, and those in `texts`.
FailureOr<OpDefs> readOpDefs(ArrayRef<std::string> texts, Location loc);

/// Replaces `tf.UnidirectionalSequenceLstm` and `tf.UnidirectionalSequenceRnn`,
/// which only stand in for LiteRT's builtins, by those.
LogicalResult replaceRecurrentHints(ModuleOp module);

/// The work of the pass `tfl-legalize-tf-to-custom`.
LogicalResult makeCustomOps(ModuleOp module, const OpDefs &defs,
                            bool selectTFOps, bool allowCustomOps);

} // namespace mlir::tosa_opt::converter

#endif // TOSA_OPT_TFLITECONVERTER_TRANSFORMS_CUSTOMOPS_H
