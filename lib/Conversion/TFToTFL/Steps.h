//===- Steps.h - The steps from TF to TFL -----------------------*- C++ -*-===//
//
// `resolveModule` needs the whole module, and leaves each function complete in
// itself. The other steps read and change one function. Each reports its own
// errors, and leaves a function with no TensorFlow in it alone.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_CONVERSION_TFTOTFL_STEPS_H
#define TOSA_OPT_CONVERSION_TFTOTFL_STEPS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::tosa_opt::tf {

/// Runs `resolveModule` on a module, or `normalize` on a function.
LogicalResult resolve(Operation *root);

/// Translates the resolved `root` as far as it goes, and runs `tfl::prepare`.
LogicalResult translateAll(Operation *root, bool keepFakeQuant = false);

/// Marks all list ops of `root` to be kept, if it has one that must stay: the
/// others cannot work on tensors while that one works on a list.
void keepListsTogether(Operation *root, bool isAnyKept = false);
/// Removes the marks of kKeepAttrName.
void removeKeepMarks(Operation *root);

/// Replaces each `Flex` custom op that can be translated by its TF op.
LogicalResult expandFlexOps(Operation *root);

/// Replaces each TF op of a normalized function that a rule accepts.
void translate(func::FuncOp function, bool keepFakeQuant = false);

/// The TF ops that are left in `root`, other than those which stay for want of
/// a TFLite builtin, each with the reason as a clause: "it needs ...". The
/// reason is empty if another op's refusal may explain this one's.
llvm::MapVector<Operation *, std::string> explainRefusals(Operation *root);

/// Folds per-channel arithmetic and activations into the layer before them, and
/// recognizes GELU.
void fuseLayers(func::FuncOp function);

} // namespace mlir::tosa_opt::tf

#endif // TOSA_OPT_CONVERSION_TFTOTFL_STEPS_H
