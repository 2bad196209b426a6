//===- Uses.h - What a value goes on to -------------------------*- C++ -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_TRANSFORMS_USES_H
#define TOSA_OPT_DIALECT_TFL_TRANSFORMS_USES_H

#include "mlir/IR/Value.h"

namespace mlir::tosa_opt::tfl {

/// Whether `operand` has elements that its op, one that only moves data, copies
/// to a result. The others are indices, sizes or conditions.
bool isMovedData(OpOperand &operand);

/// Whether a float may go on to a cast, a rounding or a comparison, where an
/// error in its last bit would make a difference of 1.
bool isRoundedLater(Value value);

/// Whether `op` computes an int64 that may need more bits than its operands
/// have, and something reads those bits.
bool mayOutgrowInt32(Operation *op);

/// Whether an integer goes on only to indices and sizes.
bool isOnlyIndex(Value value);

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_TRANSFORMS_USES_H
