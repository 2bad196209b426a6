//===- KnownOps.h - Operators that need no OpDef from the user --*- C++ -*-===//

#ifndef TOSA_OPT_TFLITECONVERTER_TRANSFORMS_KNOWNOPS_H
#define TOSA_OPT_TFLITECONVERTER_TRANSFORMS_KNOWNOPS_H

#include "TFLiteConverter/Transforms/OpDef.h"

#include <optional>

namespace mlir::tosa_opt::converter {

/// The custom operators that LiteRT has kernels for.
OpDefs getLiteRTOpDefs(MLIRContext *context);

/// For an operator of TensorFlow's own that can be a Flex op: its arguments, as
/// far as the last that gives an attribute.
std::optional<OpDef> findTensorFlowOpDef(StringRef name);

} // namespace mlir::tosa_opt::converter

#endif // TOSA_OPT_TFLITECONVERTER_TRANSFORMS_KNOWNOPS_H
