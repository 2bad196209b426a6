//===- Step.cpp - Ops that work element by element ------------------------===//

#include "CodeGen/Kernels/Step.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

namespace mlir::tosa_opt::codegen {

int64_t countElements(Value tensor) {
  return cast<ShapedType>(tensor.getType()).getNumElements();
}

static bool isVectorizable(Operation &op) {
  if (!llvm::all_of(op.getResultTypes(), isVectorElement))
    return false;
  if (auto extract = dyn_cast<tensor::ExtractOp>(op))
    return isKernelTensor(extract.getTensor().getType());
  return llvm::all_of(op.getOperandTypes(), isVectorElement) &&
         (isa<arith::ConstantOp, linalg::IndexOp, linalg::YieldOp>(op) ||
          (OpTrait::hasElementwiseMappableTraits(&op) &&
           op.getNumRegions() == 0 && isMemoryEffectFree(&op)));
}

/// How loops of `shape` visit `type` through `map`, if that is linear.
static std::optional<Access> getAccess(AffineMap map, ArrayRef<int64_t> shape,
                                       ShapedType type) {
  bool linear = map.getNumSymbols() == 0;
  for (AffineExpr result : map.getResults())
    result.walk([&](AffineExpr expr) {
      linear &= expr.isPureAffine() && (!isa<AffineBinaryOpExpr>(expr) ||
                                        expr.getKind() <= AffineExprKind::Mul);
    });
  if (!linear)
    return std::nullopt;
  SmallVector<int64_t> layout = computeStrides(type.getShape());
  SmallVector<int64_t> point(shape.size()), strides;
  int64_t offset = linearize(map.compose(point), layout);
  for (int64_t &coordinate : point) {
    coordinate = 1;
    strides.push_back(linearize(map.compose(point), layout) - offset);
    coordinate = 0;
  }
  return Access(shape, strides, offset);
}

static std::optional<Step> getSliceStep(tensor::ExtractSliceOp op) {
  if (op->getNumOperands() != 1 || !isKernelTensor(op.getSourceType()))
    return std::nullopt;
  Access access =
      Access::box(op.getSourceType().getShape(), op.getStaticOffsets(),
                  op.getStaticSizes(), op.getStaticStrides());
  return Step{op, {{skipReshapes(op.getSource()), access, nullptr}}};
}

std::optional<Step> getStep(Operation *op) {
  if (!op || op->getNumResults() != 1 ||
      !isKernelTensor(op->getResult(0).getType()))
    return std::nullopt;
  if (auto slice = dyn_cast<tensor::ExtractSliceOp>(op))
    return getSliceStep(slice);
  auto generic = dyn_cast<linalg::LinalgOp>(op);
  if (!generic || !generic.hasPureTensorSemantics() ||
      generic.getNumReductionLoops() != 0 ||
      !generic.getIndexingMapsArray().back().isIdentity() ||
      !llvm::all_of(*generic.getBlock(), isVectorizable))
    return std::nullopt;

  Step step{op, {}, generic.getBlock()};
  auto shape = cast<ShapedType>(op->getResult(0).getType()).getShape();
  for (auto [operand, argument] : llvm::zip(
           generic.getOpOperandsMatchingBBargs(), step.body->getArguments())) {
    Value value = operand->get();
    std::optional<Access> access = Access();
    if (argument.use_empty())
      continue;
    if (isKernelTensor(value.getType()))
      access = getAccess(generic.getMatchingIndexingMap(operand), shape,
                         cast<ShapedType>(value.getType()));
    else if (!isVectorElement(value.getType()))
      return std::nullopt;
    if (!access)
      return std::nullopt;
    step.inputs.push_back({skipReshapes(value), *access, argument});
  }
  return step;
}

View findView(Value tensor) {
  constexpr int kMaxSteps = 8;
  View view{skipReshapes(tensor), Access::inOrder(countElements(tensor))};
  for (int i = 0; i < kMaxSteps; ++i) {
    std::optional<Step> step = getStep(view.source.getDefiningOp());
    std::optional<Access> access =
        step && step->onlyMoves() ? step->inputs.front().access.at(view.access)
                                  : std::nullopt;
    if (!access)
      break;
    view = {step->inputs.front().value, *access};
  }
  return view;
}

} // namespace mlir::tosa_opt::codegen
