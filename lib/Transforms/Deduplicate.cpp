//===- Deduplicate.cpp - Erase duplicate and unused ops -------------------===//

#include "Support/DeadOps.h"
#include "Transforms/CleanUp.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Transforms/CSE.h"
#include "mlir/Transforms/DialectConversion.h"

namespace mlir::tosa_opt {

void removeRoundTripCasts(Operation *root) {
  SmallVector<UnrealizedConversionCastOp> casts;
  root->walk([&](UnrealizedConversionCastOp op) { casts.push_back(op); });
  reconcileUnrealizedCasts(casts);
}

/// Branches on one condition differ only in their regions, and MLIR would
/// compare each with all the others. So they are numbered while it looks.
static void eraseDuplicates(Operation *root) {
  static constexpr StringLiteral kNumber = "number";
  IRRewriter rewriter(root->getContext());
  int64_t count = 0;
  root->walk([&](tosa::IfOp op) {
    op->setDiscardableAttr(kNumber, rewriter.getIndexAttr(count++));
  });
  DominanceInfo dominance(root);
  eliminateCommonSubExpressions(rewriter, dominance, root);
  if (count != 0)
    root->walk([](tosa::IfOp op) { op->removeDiscardableAttr(kNumber); });
}

/// Puts a block's constants first, where MLIR's canonical form has them.
static void hoistConstants(Block *block) {
  Operation *firstOther = nullptr;
  for (Operation &op : llvm::make_early_inc_range(*block)) {
    if (!isa<tosa::ConstOp, tosa::ConstShapeOp>(op))
      firstOther = firstOther ? firstOther : &op;
    else if (firstOther)
      op.moveBefore(firstOther);
  }
}

void deduplicate(Operation *root) {
  removeRoundTripCasts(root);
  eraseDuplicates(root);
  eraseDeadOps(root);
  root->walk(hoistConstants);
}

} // namespace mlir::tosa_opt
