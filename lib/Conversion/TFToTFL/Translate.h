//===- Translate.h - The steps from TF to TFL -------------------*- C++ -*-===//
//
// Each `root` is a module or one function. Each step reports its own errors.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_CONVERSION_TFTOTFL_TRANSLATE_H
#define TOSA_OPT_CONVERSION_TFTOTFL_TRANSLATE_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::tosa_opt::tf {

/// Replaces each `Flex` custom op that has a rule by its TF op, and tells
/// whether there was any.
FailureOr<bool> expandFlexOps(Operation *root);

/// Whether `root` has TF ops, other than the `tf.If` and `tf.While` by which
/// TFL text spells its control flow.
bool needsTranslation(Operation *root);

/// Leaves only computation: see `resolveModule`, and for a function
/// `normalize`.
LogicalResult resolve(Operation *root);

/// Replaces each TF op of the resolved `root` that a rule accepts, except for
/// the `kept` ones. The result still needs `tfl::prepare`.
LogicalResult translate(Operation *root, ArrayRef<Operation *> kept = {},
                        bool keepFakeQuant = false);
/// The first round of that, which cannot fail.
void translateOnce(Operation *root, ArrayRef<Operation *> kept = {});

/// Adds all list ops to `kept` if one of them must stay: the others cannot work
/// on tensors while that one works on a list.
void keepListsTogether(Operation *root, SetVector<Operation *> &kept);

} // namespace mlir::tosa_opt::tf

#endif // TOSA_OPT_CONVERSION_TFTOTFL_TRANSLATE_H
