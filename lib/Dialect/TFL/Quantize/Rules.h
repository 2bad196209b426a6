//===- Rules.h - What each op asks of its ranges ----------------*- C++ -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_QUANTIZE_RULES_H
#define TOSA_OPT_DIALECT_TFL_QUANTIZE_RULES_H

#include "Dialect/TFL/IR/BuiltinInfo.h"
#include "Dialect/TFL/Quantize/Grid.h"

#include "mlir/IR/Operation.h"

namespace mlir::tosa_opt::tfl {

RangeRule getRangeRule(Operation *op, bool isSigned);

/// The grid that the kernel prescribes for the result, if it does.
std::optional<Grid> getFixedGrid(Operation *op);

/// The operands of a convolution or a fully connected op. The filter is operand
/// 1, and the bias the last.
struct LayerOperands {
  unsigned input;
  /// The filter's dimension of output channels.
  int64_t channelAxis;
};
std::optional<LayerOperands> getLayerOperands(Operation *op);

/// Whether `value` is a tensor of f32.
bool isFloat(Value value);

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_QUANTIZE_RULES_H
