//===- Rules.h - What each op asks of its ranges ----------------*- C++ -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_QUANTIZE_RULES_H
#define TOSA_OPT_DIALECT_TFL_QUANTIZE_RULES_H

#include "Dialect/TFL/Quantize/Grid.h"

#include "mlir/IR/Operation.h"

namespace mlir::tosa_opt::tfl {

/// How the grids of an op's float operands and results are related, in LiteRT's
/// 8-bit kernel for it.
enum class RangeRule {
  /// There is no such kernel.
  None,
  /// Each has a grid of its own.
  Free,
  /// The same, but a result lies within the range of the operand.
  Narrows,
  /// The same, and the operand matters only within the range of the result.
  Clamps,
  /// All share one grid, and each result is one of the operands' elements.
  Picks,
  /// All share one grid, and a result is a weighted mean of elements.
  Blends,
};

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
