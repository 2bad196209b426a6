//===- OutlineKernels.cpp - A function for each Linalg op -----------------===//

#include "CodeGen/Kernels/KernelTable.h"
#include "CodeGen/Passes.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/RegionUtils.h"

namespace mlir::tosa_opt {

#define GEN_PASS_DEF_CPUOUTLINEKERNELSPASS
#include "tosa-opt/CodeGen/Passes.h.inc"

namespace {
/// What a kernel takes, and the ops in it, each after those that it uses.
struct Slice {
  SetVector<Value> operands;
  SetVector<Operation *> ops;

  /// Adds `op`, with the constants and strided views that it uses. Fails if it
  /// needs a buffer that a pointer alone cannot describe.
  LogicalResult add(Operation *op) {
    SetVector<Value> used(op->operand_begin(), op->operand_end());
    getUsedValuesDefinedAbove(op->getRegions(), used);
    for (Value value : used) {
      Operation *producer = value.getDefiningOp();
      auto type = dyn_cast<MemRefType>(value.getType());
      if (producer && producer->hasTrait<OpTrait::ConstantLike>())
        ops.insert(producer);
      else if (!type ||
               (type.hasStaticShape() && type.getLayout().isIdentity()))
        operands.insert(value);
      else if (!isa_and_nonnull<ViewLikeOpInterface>(producer) ||
               failed(add(producer)))
        return failure();
    }
    ops.insert(op);
    return success();
  }
};
} // namespace

/// Whether each buffer views a different allocation, global or argument.
static bool areDisjoint(ArrayRef<Value> operands) {
  SmallPtrSet<const void *, 8> roots;
  for (Value value : operands) {
    if (!isa<MemRefType>(value.getType()))
      continue;
    while (auto view = value.getDefiningOp<ViewLikeOpInterface>())
      value = view.getViewSource();
    const void *root = value.getAsOpaquePointer();
    if (auto global = value.getDefiningOp<memref::GetGlobalOp>())
      root = global.getNameAttr().getAsOpaquePointer();
    else if (!value.getDefiningOp<memref::AllocOp>() &&
             !(isa<BlockArgument>(value) &&
               isa<func::FuncOp>(value.getParentBlock()->getParentOp())))
      return false;
    if (!roots.insert(root).second)
      return false;
  }
  return true;
}

/// A Linalg op, or a loop that only works on buffers from outside, as a scatter
/// does.
static bool isLoopNest(Operation *op) {
  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    return structured.hasPureBufferSemantics();
  auto check = [](Operation *inner) {
    return WalkResult(
        failure(isa<func::CallOp, memref::AllocOp, cf::AssertOp>(inner)));
  };
  return isa<scf::ForOp>(op) && op->getNumResults() == 0 &&
         !op->walk(check).wasInterrupted();
}

static void outline(Operation *op, KernelTable &kernels) {
  Slice slice;
  if (failed(slice.add(op)))
    return;
  ArrayRef<Value> operands = slice.operands.getArrayRef();
  OpBuilder b(op);
  kernels.call(b, op->getLoc(), op->getName().stripDialect(), operands,
               areDisjoint(operands), [&](OpBuilder &body, ValueRange args) {
                 IRMapping mapping;
                 mapping.map(operands, args);
                 for (Operation *member : slice.ops)
                   body.clone(*member, mapping);
               });
  op->erase();
}

namespace {
struct CPUOutlineKernelsPass
    : impl::CPUOutlineKernelsPassBase<CPUOutlineKernelsPass> {
  void runOnOperation() override {
    SmallVector<Operation *> ops;
    for (auto function : getOperation().getOps<func::FuncOp>())
      if (!isKernel(function))
        function.walk<WalkOrder::PreOrder>([&](Operation *op) {
          if (!isLoopNest(op))
            return WalkResult::advance();
          ops.push_back(op);
          return WalkResult::skip();
        });
    KernelTable kernels(getOperation());
    for (Operation *op : ops)
      outline(op, kernels);
  }
};
} // namespace

} // namespace mlir::tosa_opt
