//===- CallRuntime.cpp - Hooks for threads and the profile ----------------===//

#include "CodeGen/Passes.h"
#include "Support/SourceLocation.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace mlir::tosa_opt {

#define GEN_PASS_DEF_CPUCALLRUNTIMEPASS
#include "tosa-opt/CodeGen/Passes.h.inc"

namespace {
/// Builds the calls that Passes.td describes.
class RuntimeBuilder : ImplicitLocOpBuilder {
public:
  explicit RuntimeBuilder(ModuleOp module)
      : ImplicitLocOpBuilder(module.getLoc(), module.getContext()),
        symbols(module), pointer(LLVM::LLVMPointerType::get(context)) {
    state = LLVM::GlobalOp::create(*this, getI8Type(), /*isConstant=*/false,
                                   LLVM::Linkage::External, kRuntimeSymbol,
                                   Attribute());
    symbols.insert(state);
  }

  /// Puts marks around `call`, which is layer `layer`, counted from 1.
  void mark(LLVM::CallOp call, int64_t layer);
  void distribute(LLVM::CallOp call);

private:
  LLVM::LLVMFuncOp declare(const Twine &name, ArrayRef<Type> parameters);
  LLVM::LLVMFuncOp getWorker(LLVM::CallOp call);
  void callHook(StringRef name, SmallVector<Value> operands);
  Value getSlot(Value frame, int32_t i) {
    return LLVM::GEPOp::create(*this, pointer, getI64Type(), frame,
                               ArrayRef<LLVM::GEPArg>{i});
  }

  SymbolTable symbols;
  Type pointer;
  LLVM::GlobalOp state;
  DenseMap<Attribute, LLVM::LLVMFuncOp> workers;
};
} // namespace

LLVM::LLVMFuncOp RuntimeBuilder::declare(const Twine &name,
                                         ArrayRef<Type> parameters) {
  InsertionGuard guard(*this);
  clearInsertionPoint();
  auto function = LLVM::LLVMFuncOp::create(
      *this, name.str(),
      LLVM::LLVMFunctionType::get(LLVM::LLVMVoidType::get(context),
                                  parameters));
  symbols.insert(function);
  return function;
}

void RuntimeBuilder::callHook(StringRef name, SmallVector<Value> operands) {
  operands.insert(operands.begin(), LLVM::AddressOfOp::create(*this, state));
  auto hook = symbols.lookup<LLVM::LLVMFuncOp>(name);
  if (!hook)
    hook = declare(name, llvm::to_vector(ValueRange(operands).getTypes()));
  LLVM::CallOp::create(*this, hook, operands);
}

void RuntimeBuilder::mark(LLVM::CallOp call, int64_t layer) {
  setInsertionPoint(call);
  callHook(kMarkSymbol, {LLVM::ConstantOp::create(*this, getI64Type(), 0)});
  setInsertionPointAfter(call);
  callHook(kMarkSymbol, {LLVM::ConstantOp::create(*this, getI64Type(), layer)});
}

/// A function that unpacks a frame of arguments, and calls the kernel.
LLVM::LLVMFuncOp RuntimeBuilder::getWorker(LLVM::CallOp call) {
  LLVM::LLVMFuncOp &worker = workers[call.getCalleeAttr()];
  if (worker)
    return worker;
  worker = declare(*call.getCallee() + "_worker",
                   {pointer, getI64Type(), getI64Type()});
  worker.setLinkage(LLVM::Linkage::Internal);
  setInsertionPointToStart(worker.addEntryBlock(*this));
  SmallVector<Value> operands;
  for (auto [i, operand] : llvm::enumerate(call.getArgOperands().drop_back(2)))
    operands.push_back(LLVM::LoadOp::create(*this, operand.getType(),
                                            getSlot(worker.getArgument(0), i)));
  llvm::append_range(operands, worker.getArguments().drop_front());
  LLVM::CallOp::create(*this, TypeRange(), call.getCalleeAttr(), operands);
  LLVM::ReturnOp::create(*this, ValueRange());
  return worker;
}

void RuntimeBuilder::distribute(LLVM::CallOp call) {
  LLVM::LLVMFuncOp worker = getWorker(call);
  ValueRange operands = call.getArgOperands();
  setInsertionPointToStart(&call->getParentOfType<LLVM::LLVMFuncOp>().front());
  Value frame = LLVM::AllocaOp::create(
      *this, pointer, getI64Type(),
      LLVM::ConstantOp::create(*this, getI64Type(), operands.size()));
  setInsertionPoint(call);
  for (auto [i, operand] : llvm::enumerate(operands.drop_back(2)))
    LLVM::StoreOp::create(*this, operand, getSlot(frame, i));
  callHook(kParallelForSymbol,
           {LLVM::AddressOfOp::create(*this, worker), frame, operands.back()});
  call.erase();
}

static DictionaryAttr describeLayer(LLVM::CallOp call) {
  Builder b(call);
  std::string source = describeSource(call.getLoc());
  if (auto place = call.getLoc()->findInstanceOf<FileLineColLoc>();
      place && source.empty())
    source = "line " + std::to_string(place.getLine());
  NamedAttrList fields(call->getDiscardableAttrDictionary());
  fields.set("source", b.getStringAttr(source));
  fields.set("kernel", call.getCalleeAttr().getAttr());
  return fields.getDictionary(b.getContext());
}

namespace {
struct CPUCallRuntimePass : impl::CPUCallRuntimePassBase<CPUCallRuntimePass> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    SymbolTable symbols(module);
    SmallVector<LLVM::CallOp> calls;
    module.walk([&](LLVM::CallOp call) {
      if (call.getCallee() &&
          symbols.lookup(*call.getCallee())->hasAttr(kKernelAttr))
        calls.push_back(call);
    });
    RuntimeBuilder runtime(module);
    SmallVector<Attribute> layers;
    for (LLVM::CallOp call : calls) {
      if (profile) {
        layers.push_back(describeLayer(call));
        runtime.mark(call, layers.size());
      }
      if (parallel && call->hasAttr(kParallelAttr))
        runtime.distribute(call);
    }
    if (profile)
      module->setAttr(kLayersAttr, ArrayAttr::get(&getContext(), layers));
  }
};
} // namespace

} // namespace mlir::tosa_opt
