//===- Resources.h - Resource variables as TOSA's ---------------*- C++ -*-===//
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

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_RESOURCES_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_RESOURCES_H

#include "Conversion/TFLToTosa/Core/Variable.h"

#include "llvm/ADT/MapVector.h"

namespace mlir::tosa_opt {

/// Turns the resource variables and the `call_once` ops of a prepared module
/// into TOSA's variables. Gives the reason for each such op that it leaves.
llvm::MapVector<Operation *, std::string> convertResources(ModuleOp module);

/// Removes the unrealized casts that are unused or undo each other.
void removeRoundTripCasts(Operation *root);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_RESOURCES_H
