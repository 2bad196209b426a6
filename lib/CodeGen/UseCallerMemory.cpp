//===- UseCallerMemory.cpp - Mutable globals as arguments -----------------===//

#include "CodeGen/Passes.h"
#include "Support/Constants.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::tosa_opt {

#define GEN_PASS_DEF_CPUUSECALLERMEMORYPASS
#include "tosa-opt/CodeGen/Passes.h.inc"

namespace {
/// Where each mutable global goes, in the state or in the scratch.
struct Layout {
  struct Place {
    bool isScratch;
    int64_t offset;
  };

  void addVariable(memref::GlobalOp global);
  void addArenas(ArrayRef<memref::GlobalOp> arenas, bool overlap);

  DenseMap<StringRef, Place> places;
  int64_t stateBytes = 0, stateAlignment = 1, scratchBytes = 0;
};
} // namespace

void Layout::addVariable(memref::GlobalOp global) {
  Type element = global.getType().getElementType();
  int64_t bytes = element.isIndex() ? 8 : getElementBytes(element);
  int64_t offset = llvm::alignTo(stateBytes, bytes);
  places[global.getName()] = {/*isScratch=*/false, offset};
  stateBytes = offset + bytes * global.getType().getNumElements();
  stateAlignment = std::max(stateAlignment, bytes);
}

void Layout::addArenas(ArrayRef<memref::GlobalOp> arenas, bool overlap) {
  int64_t start = scratchBytes;
  for (memref::GlobalOp arena : arenas) {
    int64_t offset = overlap ? start : scratchBytes;
    places[arena.getName()] = {/*isScratch=*/true, offset};
    scratchBytes =
        std::max(scratchBytes, offset + arena.getType().getNumElements());
  }
}

/// The global's part of the last two arguments of `function`.
static Value createView(OpBuilder &b, func::FuncOp function, MemRefType type,
                        Layout::Place place) {
  Location loc = function.getLoc();
  Value memory = function.getArguments().take_back(2)[place.isScratch];
  Value offset = arith::ConstantIndexOp::create(b, loc, place.offset);
  return memref::ViewOp::create(b, loc, type, memory, offset, ValueRange());
}

/// Builds the body of `init`. A variable whose first value is not one number
/// stays, as a constant.
static void initializeVariables(func::FuncOp init,
                                ArrayRef<memref::GlobalOp> variables,
                                const Layout &layout) {
  auto b = ImplicitLocOpBuilder::atBlockBegin(init.getLoc(), &init.front());
  for (memref::GlobalOp global : variables) {
    MemRefType type = global.getType();
    Value view = createView(b, init, type, layout.places.at(global.getName()));
    auto value =
        dyn_cast_if_present<ElementsAttr>(global.getInitialValueAttr());
    auto splat = dyn_cast_if_present<SplatElementsAttr>(value);
    if (value && !splat) {
      global.setConstant(true);
      memref::CopyOp::create(
          b, memref::GetGlobalOp::create(b, type, global.getName()), view);
      continue;
    }
    Value element = arith::ConstantOp::create(
        b, splat ? splat.getSplatValue<TypedAttr>()
                 : b.getZeroAttr(type.getElementType()));
    linalg::FillOp::create(b, element, view);
    global.erase();
  }
}

namespace {
struct CPUUseCallerMemoryPass
    : impl::CPUUseCallerMemoryPassBase<CPUUseCallerMemoryPass> {
  void runOnOperation() override;
};
} // namespace

void CPUUseCallerMemoryPass::runOnOperation() {
  ModuleOp module = getOperation();
  SymbolTable symbols(module);
  if (Operation *taken = symbols.lookup(kInitSymbol)) {
    taken->emitError("the name ") << kInitSymbol << " is reserved";
    return signalPassFailure();
  }
  DenseMap<StringRef, SmallVector<func::CallOp>> calls;
  module.walk(
      [&](func::CallOp call) { calls[call.getCallee()].push_back(call); });

  // Functions that nothing calls never run at once, and so share their scratch.
  SmallVector<memref::GetGlobalOp> reads;
  SetVector<memref::GlobalOp> variables, outerArenas, innerArenas;
  SetVector<func::FuncOp> functions;
  for (auto function : module.getOps<func::FuncOp>()) {
    if (function.isPublic())
      functions.insert(function);
    function.walk([&](memref::GetGlobalOp read) {
      auto global = symbols.lookup<memref::GlobalOp>(read.getName());
      if (global.getConstant())
        return;
      reads.push_back(read);
      functions.insert(function);
      (!global->hasAttr(kArenaAttr)         ? variables
       : calls.contains(function.getName()) ? innerArenas
                                            : outerArenas)
          .insert(global);
    });
  }
  for (size_t i = 0; i < functions.size(); ++i)
    for (func::CallOp call : calls.lookup(func::FuncOp(functions[i]).getName()))
      functions.insert(call->getParentOfType<func::FuncOp>());

  Layout layout;
  for (memref::GlobalOp variable : variables)
    layout.addVariable(variable);
  layout.addArenas(outerArenas.getArrayRef(), /*overlap=*/true);
  layout.addArenas(innerArenas.getArrayRef(), /*overlap=*/false);

  IRRewriter b(&getContext());
  b.setInsertionPointToEnd(module.getBody());
  auto init = func::FuncOp::create(b, module.getLoc(), kInitSymbol,
                                   b.getFunctionType({}, {}));
  b.setInsertionPointToEnd(init.addEntryBlock());
  func::ReturnOp::create(b, init.getLoc());
  functions.insert(init);
  for (func::FuncOp function : functions)
    for (int64_t bytes : {layout.stateBytes, layout.scratchBytes})
      (void)function.insertArgument(function.getNumArguments(),
                                    MemRefType::get(bytes, b.getI8Type()),
                                    nullptr, function.getLoc());
  for (func::FuncOp function : functions)
    for (func::CallOp call : calls.lookup(function.getName()))
      call.getOperandsMutable().append(
          call->getParentOfType<func::FuncOp>().getArguments().take_back(2));
  for (memref::GetGlobalOp read : reads) {
    b.setInsertionPoint(read);
    b.replaceOp(read,
                createView(b, read->getParentOfType<func::FuncOp>(),
                           read.getType(), layout.places.at(read.getName())));
  }
  initializeVariables(init, variables.getArrayRef(), layout);
  for (memref::GlobalOp arena :
       llvm::concat<const memref::GlobalOp>(outerArenas, innerArenas))
    arena.erase();

  module->setAttr(kArenaBytesAttr, b.getI64IntegerAttr(layout.scratchBytes));
  module->setAttr(kStateBytesAttr, b.getI64IntegerAttr(layout.stateBytes));
  module->setAttr(kStateAlignmentAttr,
                  b.getI64IntegerAttr(layout.stateAlignment));
}

} // namespace mlir::tosa_opt
