//===- States.h - The states of recurrent ops -------------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_RECURRENT_STATES_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_RECURRENT_STATES_H

#include "Conversion/TFLToTosa/Core/Variable.h"

#include "llvm/ADT/MapVector.h"

namespace mlir::tosa_opt {

/// The variables for the constants that are marked `tfl.is_variable`.
class OperatorStates {
public:
  /// Declares one for each in the module. Ops that only look at a state read
  /// its variable from now on. Recurrent ops are left to their patterns.
  void declare(ModuleOp module);

  /// The variable for an operand of a recurrent op, or null.
  const Variable *find(Value original) const;

  /// Removes the variables of the recurrent ops that were not converted. Fails
  /// if such an op shares its state with one that was.
  LogicalResult finish(Operation *root);

private:
  llvm::MapVector<Value, Variable> variables;
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_RECURRENT_STATES_H
