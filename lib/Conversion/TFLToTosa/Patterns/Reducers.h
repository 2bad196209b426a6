//===- Reducers.h - Sum, product, minimum and maximum -----------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_REDUCERS_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_REDUCERS_H

#include "Conversion/TFLToTosa/Core/PatternContext.h"

namespace mlir::tosa_opt {

std::optional<Reduction> getReduction(tfl::ReduceFunction function);

/// The value of an operand in a type in which TOSA reduces it as the model
/// does, and such a value as one of the type of `result`.
Value getCombinable(PatternContext &c, Reduction kind, Value original);
Value fromCombinable(PatternContext &c, Reduction kind, Value x, Value result);

/// The elementwise reduction of `x` and `y`. For bool, a sum is a logical or.
Value combine(TosaBuilder &b, Reduction kind, Value x, Value y);

/// The number that leaves any other of type `element` as it is.
double getIdentity(Reduction kind, Type element);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_PATTERNS_REDUCERS_H
