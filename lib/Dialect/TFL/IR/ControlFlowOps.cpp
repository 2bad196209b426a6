//===- ControlFlowOps.cpp - tfl.if, tfl.while and tfl.yield ---------------===//

#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::tfl {

/// Checks that values flow between types that differ only in their shapes.
static LogicalResult verifyFlow(Operation *op, TypeRange from, TypeRange to,
                                StringRef what) {
  if (from.size() != to.size())
    return op->emitOpError("has ")
           << from.size() << " " << what << ", but needs " << to.size();
  for (auto [a, b] : llvm::zip_equal(from, to)) {
    Type x = getElementTypeOrSelf(a);
    Type y = getElementTypeOrSelf(b);
    // Resources and variants may be spelled with or without their contents.
    if (!isa<TensorType>(a) ||
        (x != y && !(isa<OpaqueType>(x) && isa<OpaqueType>(y))))
      return op->emitOpError("has ")
             << a << " among its " << what << ", but needs " << b;
  }
  return success();
}

static TypeRange getYieldedTypes(Region &region) {
  if (region.empty())
    return {};
  return region.front().getTerminator()->getOperandTypes();
}

LogicalResult IfOp::verifyRegions() {
  for (Region *region : getRegions()) {
    if (!region->empty() && region->getNumArguments() != 0)
      return emitOpError("has a region with arguments");
    if (failed(verifyFlow(*this, getYieldedTypes(*region), getResultTypes(),
                          "yielded values")))
      return failure();
  }
  return success();
}

LogicalResult WhileOp::verifyRegions() {
  TypeRange carried = getResultTypes();
  if (getYieldedTypes(getCond()).size() != 1)
    return emitOpError("needs one value from its condition");
  return success(
      succeeded(verifyFlow(*this, getOperandTypes(), carried, "operands")) &&
      succeeded(verifyFlow(*this, getCond().getArgumentTypes(), carried,
                           "condition arguments")) &&
      succeeded(verifyFlow(*this, getBody().getArgumentTypes(), carried,
                           "body arguments")) &&
      succeeded(verifyFlow(*this, getYieldedTypes(getBody()), carried,
                           "yielded values")));
}

void IfOp::getSuccessorRegions(RegionBranchPoint point,
                               SmallVectorImpl<RegionSuccessor> &successors) {
  if (point.isParent())
    successors.emplace_back(&getThenRegion());
  if (point.isParent() && !getElseRegion().empty())
    successors.emplace_back(&getElseRegion());
  else
    successors.emplace_back(getOperation(), getResults());
}

void IfOp::getRegionInvocationBounds(
    ArrayRef<Attribute>, SmallVectorImpl<InvocationBounds> &bounds) {
  bounds.append(2, {0, 1});
}

OperandRange WhileOp::getEntrySuccessorOperands(RegionSuccessor) {
  return getInputs();
}

/// The condition passes no values on, so its two edges have none. The body and
/// the results get theirs on edges that bypass it.
void WhileOp::getSuccessorRegions(
    RegionBranchPoint point, SmallVectorImpl<RegionSuccessor> &successors) {
  if (!point.isParent() &&
      point.getTerminatorPredecessorOrNull()->getParentRegion() == &getCond()) {
    successors.emplace_back(&getBody());
    successors.emplace_back(getOperation(), getResults().take_front(0));
    return;
  }
  for (Region *region : getRegions())
    successors.emplace_back(region, region->getArguments());
  successors.emplace_back(getOperation(), getResults());
}

MutableOperandRange YieldOp::getMutableSuccessorOperands(RegionSuccessor) {
  auto loop = dyn_cast<WhileOp>((*this)->getParentOp());
  bool isCondition = loop && (*this)->getParentRegion() == &loop.getCond();
  return {*this, 0, isCondition ? 0 : getNumOperands()};
}

} // namespace mlir::tosa_opt::tfl
