//===- Plan.h - The precision of each op ------------------------*- C++ -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_QUANTIZE_PLAN_H
#define TOSA_OPT_DIALECT_TFL_QUANTIZE_PLAN_H

#include "Dialect/TFL/Quantize/Rules.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::tosa_opt::tfl {

/// The ops that are not to compute in the inference type.
using Plan = DenseMap<Operation *, Precision>;

/// The ops under `root` that a pattern of `keep-float` names: by a result's
/// name, by the operator, as SOFTMAX, or by the op, as tfl.softmax.
FailureOr<SmallVector<Operation *>> findMatchingOps(Operation *root,
                                                    StringRef pattern);

/// A plan that keeps in float all that any of `patterns` names.
FailureOr<Plan> planToKeepFloat(Operation *root,
                                ArrayRef<std::string> patterns);

/// Whether `op` rounds nothing itself: it moves the data of one tensor, or
/// gives no floats.
bool followsItsOperands(Operation *op);

/// Gives each such op that `plan` leaves out the precision that its operands
/// have, as far as its users need it.
void completePlan(func::FuncOp function, Precision base, Plan &plan);

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_QUANTIZE_PLAN_H
