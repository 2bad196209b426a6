//===- GenerateKernels.cpp - Replace layers by calls of kernels -----------===//

#include "CodeGen/Kernels/Buffers.h"
#include "CodeGen/Kernels/Kernels.h"
#include "CodeGen/Passes.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::tosa_opt {

using namespace codegen;

#define GEN_PASS_DEF_CPUGENERATEKERNELSPASS
#include "tosa-opt/CodeGen/Passes.h.inc"

namespace {
/// A box of a tensor, and the tensor or the scalar that goes there.
struct Piece {
  Value value;
  SmallVector<int64_t> offsets;
  SmallVector<int64_t> sizes;
  SmallVector<int64_t> steps = {};
  /// Whether it is the tensor that the others update.
  bool isBase = false;
};
using Pieces = SmallVector<Piece>;
} // namespace

static SmallVector<int64_t> getShape(Value tensor) {
  return llvm::to_vector(cast<ShapedType>(tensor.getType()).getShape());
}

/// The source, and a slab on each side of each axis.
static Pieces getPieces(tensor::PadOp op) {
  Value filler = op.getConstantPaddingValue();
  auto isNegative = [](int64_t amount) { return amount < 0; };
  if (!filler || op->isAncestor(filler.getParentBlock()->getParentOp()) ||
      llvm::any_of(op.getStaticLow(), isNegative) ||
      llvm::any_of(op.getStaticHigh(), isNegative))
    return {};
  Pieces pieces;
  SmallVector<int64_t> inner = getShape(op.getSource());
  Piece rest{filler, SmallVector<int64_t>(inner.size()), getShape(op)};
  for (size_t axis = 0; axis < inner.size(); ++axis) {
    int64_t low = op.getStaticLow()[axis], high = op.getStaticHigh()[axis];
    for (auto [offset, size] :
         {std::pair<int64_t, int64_t>(0, low), {low + inner[axis], high}}) {
      if (size == 0)
        continue;
      Piece &slab = pieces.emplace_back(rest);
      slab.offsets[axis] = offset;
      slab.sizes[axis] = size;
    }
    rest.offsets[axis] = low;
    rest.sizes[axis] = inner[axis];
  }
  rest.value = op.getSource();
  pieces.push_back(rest);
  return pieces;
}

static Pieces getPieces(tensor::ConcatOp op) {
  Pieces pieces;
  SmallVector<int64_t> offsets(op.getRank());
  for (Value input : op.getInputs()) {
    pieces.push_back({input, offsets, getShape(input)});
    offsets[op.getDim()] += pieces.back().sizes[op.getDim()];
  }
  return pieces;
}

/// A chain of static insertions. Unless it starts from an empty tensor, the
/// first piece is that whole tensor.
static Pieces getPieces(tensor::InsertSliceOp op) {
  Pieces pieces;
  Value rest;
  while (op && op->getNumOperands() == 2 &&
         isKernelTensor(op.getSourceType())) {
    pieces.push_back({op.getSource(), llvm::to_vector(op.getStaticOffsets()),
                      llvm::to_vector(op.getStaticSizes()),
                      llvm::to_vector(op.getStaticStrides())});
    rest = op.getDest();
    if (!rest.hasOneUse() || rest.getParentBlock() != op->getBlock())
      break;
    op = rest.getDefiningOp<tensor::InsertSliceOp>();
  }
  if (rest && !rest.getDefiningOp<tensor::EmptyOp>())
    pieces.push_back({rest, {}, {}, {}, /*isBase=*/true});
  return llvm::to_vector(llvm::reverse(pieces));
}

/// What the result of `op` is put together from, in order, if it is.
static Pieces getPieces(Operation *op) {
  if (!llvm::all_of(op->getOperandTypes(), isKernelTensor) ||
      !llvm::all_of(op->getResultTypes(), isKernelTensor))
    return {};
  return llvm::TypeSwitch<Operation *, Pieces>(op)
      .Case<tensor::PadOp, tensor::ConcatOp, tensor::InsertSliceOp>(
          [](auto typed) { return getPieces(typed); })
      .Default(Pieces());
}

static void launchLayer(const CallSite &site, Layer layer) {
  site.memory.repeats.generalize(site.b, layer.formula);
  if (!layer.stencil)
    return launchElementwise(site, layer);
  Location loc = site.b.getLoc();
  site.b.setLoc(layer.stencil->op->getLoc());
  switch (layer.stencil->kind) {
  case Stencil::Contraction:
    launchContraction(site, layer);
    break;
  case Stencil::Window:
    launchWindow(site, layer);
    break;
  case Stencil::Dots:
    launchDots(site, layer);
    break;
  case Stencil::Row:
    launchRowReduction(site, layer);
    break;
  }
  site.b.setLoc(loc);
}

/// Gives the users of `op` the output of kernels, if those can compute it.
static bool replaceByCalls(Operation *op, const Fusion &fusion,
                           KernelTable &kernels, Memory &memory,
                           const CPU &target) {
  Pieces pieces = getPieces(op);
  if (pieces.empty() && !fusion.canCompute(op))
    return false;
  Value result = op->getResult(0);
  ImplicitLocOpBuilder b(op->getLoc(), op);
  CallSite site{b, kernels, memory, target,
                memref::AllocOp::create(b, getBufferType(result.getType()))};
  if (pieces.empty())
    launchLayer(site, fusion.compute(op));
  for (const auto &[value, offsets, sizes, steps, isBase] : pieces) {
    // Unlike a kernel, a copy can be elided.
    if (isBase) {
      memref::CopyOp::create(b, readAsBuffer(b, b.getLoc(), value),
                             site.output);
      continue;
    }
    Access box = Access::box(getShape(result), offsets, sizes, steps);
    if (isa<TensorType>(value.getType()))
      launchLayer(site, fusion.copy(value, box));
    else
      launchLayer(site,
                  {Formula::forward({Formula::Operand::Scalar, value, {}},
                                    ShapedType::getNumElements(sizes), box)});
  }
  result.replaceAllUsesWith(
      wrapAsTensor(b, op->getLoc(), site.output, /*writable=*/true));
  return true;
}

/// Goes from the last op to the first, so that each layer takes in its
/// producers before they get kernels of their own.
static void generateKernels(Block &block, KernelTable &kernels, Memory &memory,
                            const CPU &target) {
  Fusion fusion(block, target);
  for (Operation *op :
       llvm::to_vector(llvm::make_pointer_range(llvm::reverse(block)))) {
    if (!isOpTriviallyDead(op) &&
        !replaceByCalls(op, fusion, kernels, memory, target))
      continue;
    fusion.forget(op);
    op->erase();
  }
}

/// Vectors of these would become a call of the C library for each lane.
static void expandMath(ModuleOp module) {
  SmallVector<Operation *> ops;
  module.walk([&](Operation *op) {
    if (isa<math::ExpOp, math::TanhOp, math::ErfOp>(op) &&
        isa<VectorType>(op->getResult(0).getType()) &&
        isKernel(op->getParentOfType<func::FuncOp>()))
      ops.push_back(op);
  });
  if (ops.empty())
    return;
  RewritePatternSet patterns(module.getContext());
  populateMathPolynomialApproximationPatterns(patterns,
                                              [](StringRef) { return true; });
  (void)applyOpPatternsGreedily(ops, std::move(patterns),
                                GreedyRewriteConfig().setStrictness(
                                    GreedyRewriteStrictness::ExistingOps));
}

namespace {
struct CPUGenerateKernelsPass
    : impl::CPUGenerateKernelsPassBase<CPUGenerateKernelsPass> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    llvm::Expected<CPU> target = CPU::get(triple, cpu, features, abi);
    if (!target) {
      module.emitError(llvm::toString(target.takeError()));
      return signalPassFailure();
    }
    SmallVector<Block *> blocks;
    module.walk([&](Block *block) {
      if (isa<func::FuncOp, scf::ForOp, scf::IfOp, scf::WhileOp>(
              block->getParentOp()))
        blocks.push_back(block);
    });
    KernelTable kernels(module);
    Memory memory;
    memory.sharesWeights =
        llvm::count_if(module.getOps<func::FuncOp>(),
                       [](func::FuncOp f) { return f.isPublic(); }) > 1;
    for (Block *block : blocks)
      generateKernels(*block, kernels, memory, *target);
    if (target->hasFusedMultiplyAdd)
      expandMath(module);
  }
};
} // namespace

} // namespace mlir::tosa_opt
