//===- Operators.h - A model's operators, as users count them ---*- C++ -*-===//

#ifndef TOSA_OPT_DEVICES_OPERATORS_H
#define TOSA_OPT_DEVICES_OPERATORS_H

#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

namespace mlir::tosa_opt::devices {

/// Whether `op` is work for a device: not a constant, a function or the like.
bool isOperator(Operation *op);

/// The operators under `root`, in order.
SmallVector<Operation *> collectOperators(Operation *root);

/// The builtin name, such as "CONV_2D", or the code of a custom operator.
std::string getOperatorName(Operation *op);

/// The operands of a convolution or fully-connected layer.
struct Layer {
  static std::optional<Layer> get(Operation *op);
  Value input, filter, bias;
  /// The filter's dimensions that slide.
  ArrayRef<int64_t> kernel;
};

/// The products that `op` adds up, with 1 for each size that is not known.
uint64_t countMultiplyAccumulates(Operation *op);

} // namespace mlir::tosa_opt::devices

#endif // TOSA_OPT_DEVICES_OPERATORS_H
