//===- RefineShapes.cpp - Writing shapes into the IR ----------------------===//

#include "Dialect/TFL/Transforms/Prepare.h"

#include "Dialect/TFL/Transforms/ControlFlow.h"
#include "Dialect/TFL/Transforms/DynamicSizes.h"
#include "Dialect/TFL/Transforms/Evaluate.h"
#include "Dialect/TFL/Transforms/ShapeAnalysis.h"
#include "Support/Constants.h"
#include "Support/DeadOps.h"
#include "tosa-opt/Dialect/TFL/Transforms/Passes.h"

#include "mlir/IR/Iterators.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::tfl {

#define GEN_PASS_DEF_TFLREFINESHAPESPASS
#include "tosa-opt/Dialect/TFL/Transforms/Passes.h.inc"

static Value createElements(OpBuilder &builder, Location loc, ShapedType type,
                            ArrayRef<int64_t> elements) {
  return createConstant(
      builder, loc, type,
      makeIntConstant(type, [&](int64_t i) { return elements[i]; }));
}

/// Gives an op the shapes that it computes, and reshapes each result that was
/// stated loosely.
static void tightenResults(ShapeRuleInterface op) {
  ShapeQuery query(op);
  if (failed(query.run(/*allowLoose=*/true)) || !query.foundLooseResult())
    return;
  OpBuilder builder(op.getContext());
  builder.setInsertionPointAfter(op);
  for (OpResult result : op->getResults()) {
    auto stated = dyn_cast<RankedTensorType>(result.getType());
    const std::optional<Dims> &shape =
        query.getResult(result.getResultNumber());
    if (!stated || succeeded(verifyCompatibleShape(stated.getShape(), *shape)))
      continue;
    result.setType(stated.clone(*shape));
    auto list = RankedTensorType::get(
        {stated.getRank()},
        builder.getIntegerType(llvm::isInt<32>(stated.getNumElements()) ? 32
                                                                        : 64));
    Value sizes = createElements(builder, op.getLoc(), list, stated.getShape());
    auto reshape =
        ReshapeOp::create(builder, op.getLoc(), stated, result, sizes);
    result.replaceAllUsesExcept(reshape, reshape);
  }
}

/// Whether `op` stays valid when the type of an operand gains detail.
static bool acceptsRefinement(Operation *op, bool keepSignature) {
  if (isa<func::ReturnOp>(op))
    return !keepSignature;
  StringRef dialect = op->getName().getDialectNamespace();
  if (dialect == "tosa")
    return op->getNumRegions() == 0 && !op->hasTrait<OpTrait::IsTerminator>();
  return !op->isRegistered() || dialect == "tfl" || dialect == "tf";
}

/// Gives `value` its shape, and replaces it by a constant if it is one.
static void refineValue(Value value, const Fact &fact, bool keepSignature) {
  auto declared = dyn_cast<TensorType>(value.getType());
  if (!declared || !fact.shape)
    return;
  OpBuilder builder(value.getContext());
  builder.setInsertionPointAfterValue(value);
  RankedTensorType type = declared.clone(*fact.shape);
  if (type != declared) {
    value.setType(type);
    if (auto op = value.getDefiningOp<QuantizeOp>(); op && op.getQtype())
      op.setQtype(type);
    auto needsCast = [&](OpOperand &use) {
      return !acceptsRefinement(use.getOwner(), keepSignature);
    };
    if (llvm::any_of(value.getUses(), needsCast))
      value.replaceUsesWithIf(
          CastOp::create(builder, value.getLoc(), declared, value), needsCast);
  }
  if (!fact.elements || llvm::is_contained(*fact.elements, kUnknown))
    return;
  builder.setInsertionPointAfterValue(value);
  Value constant =
      createElements(builder, value.getLoc(), type, *fact.elements);
  // A loop must go on passing its argument along, to be seen as invariant.
  value.replaceUsesWithIf(constant, [&](OpOperand &use) {
    return !isa<BlockArgument>(value) || !isa<YieldOp>(use.getOwner()) ||
           use.getOwner()->getBlock() != value.getParentBlock();
  });
}

/// Makes an operand that only restates the result's sizes a constant, so that
/// the ops which compute it die.
static void pinShapeOperand(Operation *op) {
  if (!isa<ReshapeOp, BroadcastToOp, FillOp, ScatterNdOp, SparseToDenseOp,
           TransposeConvOp, Conv3DTransposeOp, ResizeBilinearOp,
           ResizeNearestNeighborOp>(op))
    return;
  bool isTransposed = isa<TransposeConvOp, Conv3DTransposeOp>(op);
  OpOperand &operand = op->getOpOperand(isTransposed || isa<FillOp>(op) ? 0
                                        : isa<ScatterNdOp>(op)          ? 2
                                                                        : 1);
  std::optional<Dims> sizes = getRankedShape(op->getResult(0).getType());
  Type element = getElementTypeOrSelf(operand.get());
  if (!sizes || getConstant(operand.get()) ||
      !(element.isInteger(32) || element.isInteger(64)))
    return;
  if (isa<ResizeBilinearOp, ResizeNearestNeighborOp>(op)) {
    if (sizes->size() != 4)
      return;
    sizes = Dims(ArrayRef(*sizes).slice(1, 2));
  }
  // -1 stands for a size that follows from the input.
  auto *unknown = llvm::find(*sizes, kUnknown);
  if (unknown != sizes->end() &&
      (isa<ReshapeOp>(op) ? !llvm::is_contained(*sizes, 0)
                          : isTransposed && unknown == sizes->begin()))
    *unknown = -1;
  if (!llvm::all_of(*sizes, llvm::isInt<32>))
    return;
  OpBuilder builder(op);
  auto type =
      RankedTensorType::get({static_cast<int64_t>(sizes->size())}, element);
  operand.set(createElements(builder, op->getLoc(), type, *sizes));
}

static void refineFunction(func::FuncOp function, const ShapeAnalysis &analysis,
                           bool keepSignature,
                           DenseMap<Operation *, Region *> &branches) {
  SmallVector<std::pair<Value, const Fact *>> values;
  auto collect = [&](ValueRange range) {
    for (Value value : range)
      if (const Fact *fact = analysis.find(value))
        values.emplace_back(value, fact);
  };
  function.walk([&](Operation *op) {
    collect(op->getResults());
    if (auto loop = dyn_cast<WhileOp>(op))
      for (Region *region : loop.getRegions())
        collect(region->getArguments());
    if (auto branch = dyn_cast<IfOp>(op))
      if (Region *taken = analysis.getTakenBranch(branch))
        branches[op] = taken;
  });
  for (auto [value, fact] : values)
    refineValue(value, *fact, keepSignature);
  // Users go first, while their operands are those that were analyzed.
  function.walk<WalkOrder::PostOrder, ReverseIterator>(
      [&](Operation *op) { bypassDynamicSizes(op, analysis); });
}

static void updateResultTypes(func::FuncOp function) {
  if (auto exit = dyn_cast<func::ReturnOp>(function.back().back()))
    function.setType(FunctionType::get(function.getContext(),
                                       function.getArgumentTypes(),
                                       exit.getOperandTypes()));
}

/// The steps that erase ops, and so must follow all use of the analysis.
static void simplifyFunction(func::FuncOp function,
                             DenseMap<Operation *, Region *> &branches) {
  function.walk([&](IfOp op) {
    if (Region *taken = branches.lookup(op))
      takeBranch(op, *taken);
  });
  function.walk([](CastOp op) {
    if (op.getType() == op.getInput().getType()) {
      op.replaceAllUsesWith(op.getInput());
      op.erase();
    }
  });
  SmallVector<WhileOp> loops;
  function.walk<WalkOrder::PreOrder>([&](WhileOp op) { loops.push_back(op); });
  for (WhileOp loop : loops)
    bypassInvariants(loop, [](Value input) {
      return getConstant(input) || input.getDefiningOp<VarHandleOp>();
    });
  function.walk(pinShapeOperand);
  eraseDeadOps(function);
  updateResultTypes(function);
}

LogicalResult refineShapes(Operation *root) {
  SmallVector<func::FuncOp> functions;
  DenseSet<StringRef> called;
  root->walk([&](Operation *op) {
    if (auto function = dyn_cast<func::FuncOp>(op);
        function && !function.isExternal())
      functions.push_back(function);
    else if (auto call = dyn_cast<func::CallOp>(op))
      called.insert(call.getCallee());
    else if (auto constant = dyn_cast<func::ConstantOp>(op))
      called.insert(constant.getValue());
  });

  root->walk(tightenResults);
  bool wholeProgram = !isa<func::FuncOp>(root);
  ShapeAnalysis analysis;
  if (failed(analysis.run(functions, wholeProgram)))
    return failure();
  DenseMap<Operation *, Region *> branches;
  for (func::FuncOp function : functions) {
    bool keepSignature = called.contains(function.getName()) ||
                         !function.getBody().hasOneBlock() ||
                         (!wholeProgram && !function.isPublic());
    refineFunction(function, analysis, keepSignature, branches);
  }
  for (func::FuncOp function : functions)
    simplifyFunction(function, branches);
  return success();
}

LogicalResult refineTypes(ModuleOp module) {
  auto functions = llvm::to_vector(module.getOps<func::FuncOp>());
  ShapeAnalysis analysis;
  if (failed(analysis.run(functions, /*wholeProgram=*/true)))
    return failure();
  auto refine = [&](Value value) {
    auto declared = dyn_cast<TensorType>(value.getType());
    if (const Fact *fact = analysis.find(value);
        declared && fact && fact->shape)
      value.setType(declared.clone(*fact->shape));
  };
  for (func::FuncOp function : functions) {
    function.getBody().walk([&](Operation *op) {
      llvm::for_each(op->getResults(), refine);
      for (Region &region : op->getRegions())
        llvm::for_each(region.getArguments(), refine);
    });
    updateResultTypes(function);
  }
  return success();
}

namespace {
struct RefineShapesPass : impl::TFLRefineShapesPassBase<RefineShapesPass> {
  void runOnOperation() override {
    if (failed(refineShapes(getOperation())))
      signalPassFailure();
  }
};
} // namespace

} // namespace mlir::tosa_opt::tfl
