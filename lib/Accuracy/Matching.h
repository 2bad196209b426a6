//===- Matching.h - The same tensor in two versions of a model --*- C++ -*-===//

#ifndef TOSA_OPT_ACCURACY_MATCHING_H
#define TOSA_OPT_ACCURACY_MATCHING_H

#include "Accuracy/Reals.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::tosa_opt::accuracy {

/// A tensor of the reference, and the candidate's version of it.
using Pair = std::pair<Value, Value>;

struct Matching {
  /// For each input of the candidate, the index of the reference's.
  SmallVector<size_t> inputs;
  SmallVector<Pair> outputs;
  SmallVector<StringRef> outputNames;
  /// Results of ops, in the candidate's order.
  SmallVector<Pair> layers;
};

/// Pairs inputs and outputs by name, or else by position. Pairs layers by
/// position if the two have the same operators, or else by the names of their
/// results.
llvm::Expected<Matching> matchFunctions(func::FuncOp reference,
                                        func::FuncOp candidate);

/// The inputs of the candidate for those of the reference.
llvm::Expected<Arrays> convertInputs(ArrayRef<Array> inputs,
                                     func::FuncOp reference,
                                     func::FuncOp candidate,
                                     const Matching &matching);

/// Whether `value` is only another tensor in another type.
bool isConversion(Value value);

} // namespace mlir::tosa_opt::accuracy

#endif // TOSA_OPT_ACCURACY_MATCHING_H
