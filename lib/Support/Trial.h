//===- Trial.h - Try a change on a copy -------------------------*- C++ -*-===//

#ifndef TOSA_OPT_SUPPORT_TRIAL_H
#define TOSA_OPT_SUPPORT_TRIAL_H

#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Operation.h"
#include "mlir/IR/OwningOpRef.h"

namespace mlir::tosa_opt {

/// A copy of some IR, on which to find out what a change would do.
class Trial {
public:
  explicit Trial(Operation *root) : copy(root->clone(mapping)) {}
  /// Owns what `makeCopy` gives, which notes each copied op in the mapping.
  explicit Trial(function_ref<Operation *(IRMapping &)> makeCopy)
      : copy(makeCopy(mapping)) {}

  Operation *getRoot() const { return copy.get(); }
  /// The copies of `originals`, for as long as no change has erased them.
  SmallVector<Operation *> getCopies(ArrayRef<Operation *> originals) const;

  /// Gives each copied op a location that points to its original. The ops that
  /// are later made from it inherit that. Messages still show the old location.
  void traceOriginals();
  /// After that, the original that an op of the copy comes from, or null.
  Operation *findOriginal(Operation *op) const;

private:
  IRMapping mapping;
  OwningOpRef<Operation *> copy;
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_SUPPORT_TRIAL_H
