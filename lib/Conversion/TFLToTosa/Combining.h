//===- Combining.h - Reductions, two values at a time -----------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_COMBINING_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_COMBINING_H

#include "Conversion/TFLToTosa/Converter.h"

namespace mlir::tosa_opt {

std::optional<Reduction> getReduction(tfl::ReduceFunction function);

/// The value of an operand in a type in which TOSA reduces it as the model
/// does, and such a value as one of the type of `result`.
Value getCombinable(Converter &c, Reduction kind, Value original);
Value fromCombinable(Converter &c, Reduction kind, Value x, Value result);

/// The elementwise reduction of `x` and `y`. For bool, a sum is a logical or.
Value combine(TosaBuilder &b, Reduction kind, Value x, Value y);

/// The number that leaves any other of type `element` as it is.
double getIdentity(Reduction kind, Type element);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_COMBINING_H
