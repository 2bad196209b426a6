//===- DeadOps.cpp - Erase unused ops -------------------------------------===//

#include "Support/DeadOps.h"

#include "mlir/IR/Iterators.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace mlir::tosa_opt {

void eraseDeadOps(Operation *root, function_ref<bool(Operation *)> filter) {
  root->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    if (op != root && (!filter || filter(op)) && isOpTriviallyDead(op))
      op->erase();
  });
}

} // namespace mlir::tosa_opt
