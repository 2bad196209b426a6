//===- Kernels.h - Questions about an op's kernel ---------------*- C++ -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_IR_KERNELS_H
#define TOSA_OPT_DIALECT_TFL_IR_KERNELS_H

#include "Dialect/TFL/IR/BuiltinInfo.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include <string>

namespace mlir::tosa_opt::tfl::kernels {

/// The name of the elements of `value` in a Kernel's types, such as `qi8`.
std::string getTypeWord(Value value);
/// The first version that takes data of that type, by one of a Kernel's lists;
/// or 0 if the list lacks it.
int getTypeVersion(StringRef types, StringRef word);

// For the conditions of `Since` in the op definitions.

/// 0 if the rank is unknown.
int64_t getRank(Value value);
/// The rank of an elementwise op's result if its operands differ in shape, or
/// 0.
int64_t getBroadcastRank(Operation *op);
bool isInteger(Value value, unsigned width);
/// Whether `value` is quantized to int16.
bool isInt16(Value value);
bool isPerChannel(Value value);
/// Whether float data meets quantized weights in the operand `weights`.
bool isHybrid(Operation *op, unsigned weights = 1);
bool hasInt4Filter(Operation *op);
/// Whether an int16 layer says which type its bias has.
bool declaresBiasType(Operation *op);
bool isGrouped(Conv2DOp op);
/// Whether a quantized product is rescaled by a factor of 1 or more.
bool isAmplified(MulOp op);

} // namespace mlir::tosa_opt::tfl::kernels

#endif // TOSA_OPT_DIALECT_TFL_IR_KERNELS_H
