//===- ControlFlow.cpp - Shapes through loops and branches ----------------===//

#include "Dialect/TFL/Transforms/ControlFlow.h"

#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::tfl {

std::optional<Dims> joinShapes(const std::optional<Dims> &a,
                               const std::optional<Dims> &b) {
  if (!a || !b || a->size() != b->size())
    return std::nullopt;
  Dims common;
  for (auto [x, y] : llvm::zip_equal(*a, *b))
    common.push_back(x == y ? x : kUnknown);
  return common;
}

bool widenShape(std::optional<Dims> &shape, const std::optional<Dims> &other) {
  std::optional<Dims> before = shape;
  shape = joinShapes(shape, other);
  return before != shape;
}

void settleLoopShapes(Shapes &carried, int &repeatsLeft,
                      function_ref<Shapes(const Shapes &)> runBody) {
  while (true) {
    if (repeatsLeft <= 0)
      llvm::fill(carried, std::nullopt);
    Shapes yielded = runBody(carried);
    bool hasChanged = false;
    for (auto [shape, next] : llvm::zip_equal(carried, yielded))
      hasChanged |= widenShape(shape, next);
    if (!hasChanged)
      return;
    --repeatsLeft;
  }
}

bool isInvariant(WhileOp loop, unsigned index) {
  Value value = getYielded(loop.getBody())[index];
  while (auto cast = value.getDefiningOp<CastOp>()) {
    if (getElementTypeOrSelf(cast.getInput()) != getElementTypeOrSelf(value))
      break;
    value = cast.getInput();
  }
  return value == loop.getBody().getArgument(index) ||
         value == loop.getOperand(index);
}

void bypassInvariants(WhileOp op, function_ref<bool(Value)> filter) {
  llvm::BitVector bypassed(op->getNumOperands());
  for (auto [i, input] : llvm::enumerate(op.getInputs())) {
    if ((filter && !filter(input)) || !isInvariant(op, i))
      continue;
    bypassed.set(i);
    for (Region *region : op.getRegions())
      region->getArgument(i).replaceAllUsesWith(input);
    op.getResult(i).replaceAllUsesWith(input);
  }
  if (bypassed.none())
    return;
  op.getBody().front().getTerminator()->eraseOperands(bypassed);
  for (Region *region : op.getRegions())
    region->front().eraseArguments(bypassed);
  op->eraseOperands(bypassed);
  IRRewriter(op).eraseOpResults(op, bypassed);
}

void takeBranch(IfOp op, Region &region) {
  IRRewriter rewriter(op);
  if (region.empty())
    return rewriter.eraseOp(op);
  Operation *yield = region.front().getTerminator();
  rewriter.inlineBlockBefore(&region.front(), op);
  for (auto [result, value] :
       llvm::zip_equal(op.getResults(), yield->getOperands())) {
    Value replacement = value;
    if (value.getType() != result.getType() &&
        !isa<OpaqueType>(getElementTypeOrSelf(value)))
      replacement =
          CastOp::create(rewriter, op.getLoc(), result.getType(), value);
    result.replaceAllUsesWith(replacement);
  }
  rewriter.eraseOp(yield);
  rewriter.eraseOp(op);
}

} // namespace mlir::tosa_opt::tfl
