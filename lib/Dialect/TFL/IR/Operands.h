//===- Operands.h - Operands that TensorFlow prints loosely -----*- C++ -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_IR_OPERANDS_H
#define TOSA_OPT_DIALECT_TFL_IR_OPERANDS_H

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/Operation.h"

namespace mlir::tosa_opt::tfl {

/// Whether the kernel of a recurrent op updates this operand in place.
bool isState(OpOperand &operand);

/// Whether `value` is a constant op that stands for a state. TensorFlow prints
/// a quantized state as a splat, without the mark that isVariable looks for.
bool isStateTensor(Value value);

/// The attribute by which `tfl.call_once` refers to its function as a symbol.
inline constexpr StringLiteral kInitFunctionSymbol =
    "session_init_function_symbol";

/// Whether the int16 form of a convolution or fully-connected op accumulates in
/// int32. TensorFlow prints a constant int64 bias as int32, so such a bias
/// counts as int32 only where the op's `quantized_bias_type` says so.
bool hasNarrowBias(Operation *op);

/// Sets that attribute on an op whose bias has the type that its file stores.
void declareBiasType(Operation *op);

/// Whether the scales of `blocks` are a grid of equal blocks over `tensor`.
/// MLIR checks that only in the ops of its `quant` dialect.
bool fitsBlocks(quant::UniformQuantizedSubChannelType blocks,
                TensorType tensor);

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_IR_OPERANDS_H
