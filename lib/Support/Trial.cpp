//===- Trial.cpp - Try a change on a copy ---------------------------------===//

#include "Support/Trial.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace mlir::tosa_opt {

SmallVector<Operation *>
Trial::getCopies(ArrayRef<Operation *> originals) const {
  return llvm::map_to_vector(originals,
                             [&](Operation *op) { return mapping.lookup(op); });
}

void Trial::traceOriginals() {
  for (auto [original, op] : mapping.getOperationMap())
    op->setLoc(OpaqueLoc::get(original, op->getLoc()));
}

Operation *Trial::findOriginal(Operation *op) const {
  auto tag = op->getLoc()->findInstanceOf<OpaqueLoc>();
  Operation *original =
      tag ? OpaqueLoc::getUnderlyingLocationOrNull<Operation *>(tag) : nullptr;
  // The original may itself be the copy of another trial.
  return mapping.contains(original) ? original : nullptr;
}

} // namespace mlir::tosa_opt
