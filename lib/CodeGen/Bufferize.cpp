//===- Bufferize.cpp - From tensors to buffers ----------------------------===//
//
// One-Shot Bufferize does the work. What meets the outside (arguments, results,
// constants and variables) is given its buffer first.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/ElideCopies.h"
#include "CodeGen/Kernels/Buffers.h"
#include "CodeGen/Kernels/KernelTable.h"
#include "CodeGen/Passes.h"
#include "Support/Constants.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotAnalysis.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tensor/Utils/Utils.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::tosa_opt {

#define GEN_PASS_DEF_CPUBUFFERIZEPASS
#include "tosa-opt/CodeGen/Passes.h.inc"

static void writeToBuffer(OpBuilder &b, Location loc, Value tensor,
                          Value buffer) {
  bufferization::MaterializeInDestinationOp::create(b, loc, TypeRange(), tensor,
                                                    buffer, /*restrict=*/false,
                                                    /*writable=*/true);
}

/// It is the same in the code of each function, so that they can share state.
static std::string getVariableSymbol(StringRef name) {
  return "variable_" + llvm::toHex(name);
}

static memref::GlobalOp createGlobal(OpBuilder &b, Location loc, StringRef name,
                                     Type type, Attribute value,
                                     bool constant) {
  return memref::GlobalOp::create(b, loc, name, b.getStringAttr("private"),
                                  getBufferType(type), value, constant,
                                  b.getI64IntegerAttr(kBufferAlignment));
}

/// Upstream would search the module for each constant, in quadratic time.
static LogicalResult bufferizeConstants(ModuleOp module) {
  SymbolTable symbols(module);
  DenseMap<Attribute, memref::GlobalOp> globals;
  IRRewriter b(module.getContext());
  WalkResult result = module.walk([&](arith::ConstantOp op) -> WalkResult {
    if (!isa<RankedTensorType>(op.getType()))
      return success();
    if (!isReadable(cast<ElementsAttr>(op.getValue())))
      return op.emitError("the data of this constant was left out of the file");
    memref::GlobalOp &global = globals[op.getValue()];
    if (!global) {
      b.clearInsertionPoint();
      global = createGlobal(b, op.getLoc(),
                            "constant" + std::to_string(globals.size() - 1),
                            op.getType(), op.getValue(), /*constant=*/true);
      symbols.insert(global);
    }
    b.setInsertionPoint(op);
    Value buffer = memref::GetGlobalOp::create(b, op.getLoc(), global.getType(),
                                               global.getName());
    b.replaceOp(op, wrapAsTensor(b, op.getLoc(), buffer, /*writable=*/false));
    return success();
  });
  return failure(result.wasInterrupted());
}

/// A load copies, because its value must outlast a later store. Variables lose
/// their names, which could mean something to LLVM or to a linker.
static LogicalResult bufferizeVariables(ModuleOp module) {
  IRRewriter b(module.getContext());
  SymbolTable symbols(module);
  DenseMap<StringAttr, StringAttr> names;
  for (auto op :
       llvm::make_early_inc_range(module.getOps<ml_program::GlobalOp>())) {
    auto type = dyn_cast<RankedTensorType>(op.getType());
    if (!type || !type.hasStaticShape())
      return op.emitError("a variable must be a tensor of static shape");
    Attribute value =
        op.getValueAttr() ? op.getValueAttr() : Attribute(b.getZeroAttr(type));
    StringAttr name = symbols.insert(
        createGlobal(b, op.getLoc(), getVariableSymbol(op.getSymName()), type,
                     value, /*constant=*/false),
        op->getIterator());
    names[op.getSymNameAttr()] = name;
    symbols.erase(op);
  }
  auto getBuffer = [&](auto op, Type type) -> Value {
    b.setInsertionPoint(op);
    return memref::GetGlobalOp::create(
        b, op.getLoc(), getBufferType(type),
        names[op.getGlobal().getLeafReference()]);
  };
  module.walk([&](Operation *op) {
    Location loc = op->getLoc();
    if (auto load = dyn_cast<ml_program::GlobalLoadOp>(op)) {
      Value variable = getBuffer(load, load.getType());
      Value copy =
          memref::AllocOp::create(b, loc, getBufferType(load.getType()));
      memref::CopyOp::create(b, loc, variable, copy);
      b.replaceOp(op, wrapAsTensor(b, loc, copy, /*writable=*/true));
    } else if (auto store = dyn_cast<ml_program::GlobalStoreOp>(op)) {
      Value value = store.getValue();
      writeToBuffer(b, loc, value, getBuffer(store, value.getType()));
      b.eraseOp(op);
    }
  });
  return success();
}

/// Copies `tensor` to the heap, and notes its address and sizes in `record`.
static void returnDynamic(OpBuilder &b, Location loc, Value tensor,
                          Value record) {
  auto data =
      memref::AllocOp::create(b, loc, getBufferType(tensor.getType()),
                              tensor::createDynamicDimValues(b, loc, tensor));
  data->setAttr(bufferization::BufferizationDialect::kManualDeallocation,
                b.getUnitAttr());
  writeToBuffer(b, loc, tensor, data);
  SmallVector<Value> fields = {
      memref::ExtractAlignedPointerAsIndexOp::create(b, loc, data)};
  for (int64_t i = 0; i < data.getType().getRank(); ++i)
    fields.push_back(b.createOrFold<memref::DimOp>(loc, data, i));
  for (auto [i, field] : llvm::enumerate(fields))
    memref::StoreOp::create(b, loc, field, record,
                            Value(arith::ConstantIndexOp::create(b, loc, i)));
}

static LogicalResult bufferizeSignature(func::FuncOp function) {
  FunctionType type = function.getFunctionType();
  auto types = llvm::concat<const Type>(type.getInputs(), type.getResults());
  if (llvm::none_of(types, llvm::IsaPred<TensorType>))
    return success();
  if (function.isExternal() || !function.getBody().hasOneBlock() ||
      !function.symbolKnownUseEmpty(function->getParentOp()))
    return function.emitError(
        "a function on tensors must have one block and no caller left after "
        "inlining");
  if (!llvm::all_of(types, llvm::IsaPred<RankedTensorType>) ||
      !llvm::all_of(type.getInputs(), [](Type input) {
        return cast<ShapedType>(input).hasStaticShape();
      }))
    return function.emitError("arguments must be tensors of static shape, and "
                              "results ranked tensors");

  Block &body = function.front();
  Location loc = function.getLoc();
  auto b = OpBuilder::atBlockBegin(&body);
  for (BlockArgument argument : body.getArguments()) {
    argument.setType(getBufferType(argument.getType()));
    Value tensor = wrapAsTensor(b, loc, argument, /*writable=*/false);
    argument.replaceAllUsesExcept(tensor, tensor.getDefiningOp());
  }
  Operation *terminator = body.getTerminator();
  b.setInsertionPoint(terminator);
  for (Value result : terminator->getOperands()) {
    MemRefType buffer = getBufferType(result.getType());
    if (buffer.hasStaticShape()) {
      writeToBuffer(b, result.getLoc(), result, body.addArgument(buffer, loc));
      continue;
    }
    auto record = MemRefType::get({buffer.getRank() + 1}, b.getIndexType());
    returnDynamic(b, result.getLoc(), result, body.addArgument(record, loc));
  }
  terminator->setOperands({});
  function.removeArgAttrsAttr();
  function.removeResAttrsAttr();
  function.setType(b.getFunctionType(body.getArgumentTypes(), {}));
  return success();
}

/// Gives each use of an empty tensor an allocation of its own, just before the
/// use. Sharing one would stretch its lifetime and slow the analysis.
static void allocateEmptyTensors(ModuleOp module) {
  module.walk([](tensor::EmptyOp op) {
    for (OpOperand &use : llvm::make_early_inc_range(op->getUses())) {
      OpBuilder b(use.getOwner());
      use.set(bufferization::AllocTensorOp::create(
          b, use.getOwner()->getLoc(), op.getType(), op.getDynamicSizes()));
    }
    op.erase();
  });
}

/// Lets kernels read the buffer behind a tensor that nothing will write. The
/// analysis would take time in the square of their number.
static void readBuffersDirectly(ModuleOp module) {
  SmallVector<bufferization::ToTensorOp> tensors;
  module.walk([&](bufferization::ToTensorOp op) { tensors.push_back(op); });
  IRRewriter b(module.getContext());
  for (bufferization::ToTensorOp op : tensors) {
    Value buffer = op.getBuffer();
    auto onlyReads = [&](Operation *user) {
      auto read = dyn_cast<bufferization::ToBufferOp>(user);
      return read ? read.getReadOnly() && read.getType() == buffer.getType()
                  : isa<tensor::ExtractOp>(user);
    };
    if (op.getWritable() && !llvm::all_of(op->getUsers(), onlyReads))
      continue;
    for (Operation *user : llvm::filter_to_vector(op->getUsers(), onlyReads)) {
      b.setInsertionPoint(user);
      if (auto extract = dyn_cast<tensor::ExtractOp>(user))
        b.replaceOpWithNewOp<memref::LoadOp>(extract, buffer,
                                             extract.getIndices());
      else
        b.replaceOp(user, buffer);
    }
  }
}

/// Gives each op that updates a tensor a copy of it, which elideCopies removes
/// where it can. The analysis would take quadratic time on a chain of updates.
static void copyBeforeUpdates(ModuleOp module) {
  auto copy = [](OpOperand &updated) {
    Value tensor = updated.get();
    auto type = dyn_cast<RankedTensorType>(tensor.getType());
    auto carried = dyn_cast<BlockArgument>(tensor);
    if (!type || !type.hasStaticShape() ||
        tensor.getDefiningOp<bufferization::AllocTensorOp>() ||
        (carried && isa<scf::ForOp>(carried.getOwner()->getParentOp())))
      return;
    OpBuilder b(updated.getOwner());
    updated.set(bufferization::AllocTensorOp::create(
        b, updated.getOwner()->getLoc(), type, ValueRange(), tensor));
  };
  module.walk([&](Operation *op) {
    if (auto insert = dyn_cast<tensor::InsertSliceOp>(op))
      copy(insert.getDestMutable());
    else if (auto loop = dyn_cast<LoopLikeOpInterface>(op))
      llvm::for_each(loop.getInitsMutable(), copy);
  });
}

/// Makes each loop and branch leave its tensors in buffers that were there
/// before it. Any other buffer that it yields would have to be on the heap.
static void yieldInPlace(ModuleOp module) {
  auto isStatic = [](Value value) {
    auto type = dyn_cast<RankedTensorType>(value.getType());
    return type && type.hasStaticShape();
  };
  auto redirect = [&](OpOperand &yielded, Value home) {
    if (!isStatic(home) || yielded.get() == home ||
        yielded.get().getType() != home.getType())
      return;
    OpBuilder b(yielded.getOwner());
    yielded.set(
        linalg::CopyOp::create(b, yielded.get().getLoc(), yielded.get(), home)
            .getResult(0));
  };
  module.walk([&](scf::YieldOp yield) {
    Operation *parent = yield->getParentOp();
    if (!isa<scf::ForOp, scf::WhileOp>(parent))
      return;
    auto pairs = llvm::zip(
        yield->getOpOperands(),
        yield->getBlock()->getArguments().drop_front(isa<scf::ForOp>(parent)));
    // A tensor that moves to another place is saved before its own is written.
    OpBuilder b(yield);
    for (auto [yielded, home] : pairs)
      if (auto moved = dyn_cast<BlockArgument>(yielded.get());
          moved && isStatic(moved) && moved.getOwner() == home.getOwner() &&
          moved.getArgNumber() < home.getArgNumber())
        yielded.set(bufferization::AllocTensorOp::create(
            b, moved.getLoc(), cast<RankedTensorType>(moved.getType()),
            ValueRange(), moved));
    for (auto [yielded, home] : pairs)
      redirect(yielded, home);
  });
  module.walk([&](scf::IfOp branch) {
    OpBuilder b(branch);
    for (OpResult result :
         llvm::make_filter_range(branch.getResults(), isStatic)) {
      Value home = bufferization::AllocTensorOp::create(
          b, branch.getLoc(), cast<RankedTensorType>(result.getType()),
          ValueRange());
      for (scf::YieldOp yield : {branch.thenYield(), branch.elseYield()})
        redirect(yield->getOpOperand(result.getResultNumber()), home);
    }
  });
}

/// Fails, with the next step, on a model that has not been lowered.
static LogicalResult checkIsLowered(ModuleOp module) {
  WalkResult result = module.walk([](Operation *op) -> WalkResult {
    StringRef dialect = op->getName().getDialectNamespace();
    if (!llvm::is_contained({"tf", "tfl", "tosa"}, dialect) ||
        llvm::none_of(op->getResultTypes(), llvm::IsaPred<TensorType>))
      return success();
    return emitError(op->getLoc(), "cannot compile '")
           << op->getName() << "', which is not Linalg: give "
           << (dialect == "tosa" ? ""
                                 : "--" + dialect.str() + "-to-tosa-pipeline ")
           << "--tosa-lower-to-linalg first";
  });
  return failure(result.wasInterrupted());
}

namespace {
struct CPUBufferizePass : impl::CPUBufferizePassBase<CPUBufferizePass> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (failed(checkIsLowered(module)))
      return signalPassFailure();
    HiddenKernels hidden(module);
    llvm::MapVector<func::FuncOp, unsigned> results;
    for (auto function : module.getOps<func::FuncOp>()) {
      unsigned inputs = function.getNumArguments();
      if (failed(bufferizeSignature(function)))
        return signalPassFailure();
      if (!function.isExternal())
        results[function] = function.getNumArguments() - inputs;
    }
    if (failed(bufferizeVariables(module)) ||
        failed(bufferizeConstants(module)))
      return signalPassFailure();
    readBuffersDirectly(module);
    allocateEmptyTensors(module);
    copyBeforeUpdates(module);
    yieldInPlace(module);

    bufferization::OneShotBufferizationOptions options;
    options.allowReturnAllocsFromLoops = true;
    options.bufferAlignment = kBufferAlignment;
    bufferization::BufferizationState state;
    if (failed(bufferization::runOneShotBufferize(module, options, state)))
      return signalPassFailure();
    // This takes the buffers that a loop only passes on out of its arguments.
    OpPassManager pm(ModuleOp::getOperationName());
    pm.addPass(createCanonicalizerPass());
    auto stop = [](LoopLikeOpInterface) { return WalkResult::interrupt(); };
    if (module.walk(stop).wasInterrupted() && failed(runPipeline(pm, module)))
      return signalPassFailure();
    for (auto [function, count] : results)
      elideCopies(function, count);
  }
};
} // namespace

} // namespace mlir::tosa_opt
