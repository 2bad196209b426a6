//===- State.h - What a model keeps between calls ---------------*- C++ -*-===//
//
// A model has two kinds of state: resource variables, which all of its
// functions share by name, and the tensors that recurrent ops update in place.
// Both become variables of the module, so neither can be converted by a pass
// that sees only one function.
//
// These steps run ahead of the patterns. Where a variable's type is not the
// model's, an unrealized cast joins the two until the conversion removes it.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_STATE_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_STATE_H

#include "Conversion/TFLToTosa/Variable.h"

#include "llvm/ADT/MapVector.h"

namespace mlir::tosa_opt {

/// Turns the resource variables and the `call_once` ops of a prepared module
/// into TOSA's variables. Gives the reason for each such op that it leaves.
llvm::MapVector<Operation *, std::string> convertResources(ModuleOp module);

/// Removes the unrealized casts that are unused or undo each other.
void removeRoundTripCasts(Operation *root);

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

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_STATE_H
