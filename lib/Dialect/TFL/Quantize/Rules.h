//===- Rules.h - What each op asks of its ranges ----------------*- C++ -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_QUANTIZE_RULES_H
#define TOSA_OPT_DIALECT_TFL_QUANTIZE_RULES_H

#include "Dialect/TFL/IR/BuiltinInfo.h"
#include "Dialect/TFL/Quantize/Grid.h"
#include "tosa-opt/Support/KernelSet.h"

#include "mlir/IR/Operation.h"

namespace mlir::tosa_opt::tfl {

/// What an op computes in, from the least exact to the most.
enum class Precision { EightBits, Int16, Float };

/// None if the runtime has no sound kernel for `op` on such data.
RangeRule getRangeRule(Operation *op, Precision precision, bool isSigned,
                       KernelSet kernels);

/// Whether the quantizer writes `op` with a product, which has a kernel.
bool becomesProduct(Operation *op, Precision precision);

/// The finest scale that the result of `op`, whose operands are quantized, may
/// have. With a finer one, LiteRT aborts or its multiplier overflows.
float getLeastResultScale(Operation *op);
/// The same for its first operand.
float getLeastOperandScale(Operation *op);

/// The grid that the kernel prescribes for the result, if it does.
std::optional<Grid> getFixedGrid(Operation *op, unsigned width);

/// The operands of a convolution or a fully connected op. The filter is operand
/// 1, and the bias the last.
struct LayerOperands {
  unsigned input;
  /// The filter's dimension of output channels.
  int64_t channelAxis;
};
std::optional<LayerOperands> getLayerOperands(Operation *op);

/// The constant that a lookup picks rows from, or null for any other op.
Value getConstantTable(Operation *op);

/// Whether `value` is a tensor of f32.
bool isFloat(Value value);

inline auto getFloatOperands(Operation *op) {
  return llvm::make_filter_range(op->getOpOperands(), [](OpOperand &operand) {
    return isFloat(operand.get());
  });
}

bool isComparison(Operation *op);

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_QUANTIZE_RULES_H
