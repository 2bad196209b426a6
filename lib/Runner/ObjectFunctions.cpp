//===- ObjectFunctions.cpp - The functions that an object exports ---------===//

#include "CodeGen/Kernels/Names.h"
#include "Runner/ObjectInterface.h"

#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

namespace mlir::tosa_opt {

namespace {
class FunctionBuilder : llvm::IRBuilder<> {
public:
  FunctionBuilder(llvm::Module &module, const llvm::TargetMachine &machine,
                  const ObjectInterface &interface)
      : IRBuilder(module.getContext()), module(module), machine(machine),
        interface(interface) {}

  void defineAll();

private:
  using Arguments = SmallVector<llvm::Value *>;

  Arguments begin(const Twine &name, size_t pointers);
  llvm::Function *getCurrent() { return GetInsertBlock()->getParent(); }
  void runIf(llvm::Value *condition, function_ref<void()> body);
  llvm::Value *getAddress(llvm::Value *pointer) {
    return CreatePtrToInt(pointer, getIntPtrTy(module.getDataLayout()));
  }
  void checkAlignment(llvm::Value *state);
  llvm::GlobalVariable *createStatic(StringRef name, llvm::Type *type,
                                     int64_t alignment);
  llvm::Value *acquire();
  void release();

  void defineInit();
  llvm::Function *defineRunWith(StringRef prefix, llvm::Function *entry);
  llvm::Function *defineRunIn(StringRef prefix, llvm::Function *runWith);
  void defineRun(StringRef prefix, llvm::Function *runIn);

  llvm::Module &module;
  const llvm::TargetMachine &machine;
  const ObjectInterface &interface;
  llvm::Function *init = nullptr;
  /// Only the functions `_run` use these, so a linker drops them together.
  llvm::GlobalVariable *context = nullptr, *isStarted = nullptr,
                       *isBusy = nullptr;
};
} // namespace

/// Starts a function that takes pointers and returns a status.
FunctionBuilder::Arguments FunctionBuilder::begin(const Twine &name,
                                                  size_t pointers) {
  SmallVector<llvm::Type *> types(pointers, getPtrTy());
  auto *function = llvm::Function::Create(
      llvm::FunctionType::get(getInt32Ty(), types, /*isVarArg=*/false),
      llvm::Function::ExternalLinkage, "", module);
  // The name that the header gives comes before any of ours.
  if (llvm::GlobalValue *other = module.getNamedValue(name.str()))
    other->setName(name + ".own");
  function->setName(name);
  function->setDoesNotThrow();
  function->setDSOLocal(true);
  SetInsertPoint(llvm::BasicBlock::Create(Context, "", function));
  return llvm::to_vector_of<llvm::Value *>(
      llvm::make_pointer_range(function->args()));
}

/// `body` may return.
void FunctionBuilder::runIf(llvm::Value *condition, function_ref<void()> body) {
  auto *then = llvm::BasicBlock::Create(Context, "", getCurrent());
  auto *rest = llvm::BasicBlock::Create(Context, "", getCurrent());
  CreateCondBr(condition, then, rest);
  SetInsertPoint(then);
  body();
  if (!GetInsertBlock()->getTerminator())
    CreateBr(rest);
  SetInsertPoint(rest);
}

void FunctionBuilder::checkAlignment(llvm::Value *state) {
  if (interface.stateAlignment > 1)
    runIf(CreateIsNotNull(
              CreateAnd(getAddress(state), interface.stateAlignment - 1)),
          [&] { CreateRet(getInt32(ObjectInterface::Misaligned)); });
}

llvm::GlobalVariable *FunctionBuilder::createStatic(StringRef name,
                                                    llvm::Type *type,
                                                    int64_t alignment) {
  auto *global = new llvm::GlobalVariable(
      module, type, /*isConstant=*/false, llvm::GlobalValue::InternalLinkage,
      llvm::Constant::getNullValue(type), interface.name + "." + name);
  global->setAlignment(llvm::Align(alignment));
  return global;
}

/// Whether the CPU needs no library for atomic instructions.
static bool hasAtomics(const llvm::TargetMachine &machine,
                       const llvm::Function &function) {
  return machine.getSubtargetImpl(function)
             ->getTargetLowering()
             ->getMaxAtomicSizeInBitsSupported() >= 32;
}

/// Marks the static context as busy, and returns whether it was. Without atomic
/// instructions, this still stops a call from an interrupt.
llvm::Value *FunctionBuilder::acquire() {
  if (hasAtomics(machine, *getCurrent()))
    return CreateIsNotNull(CreateAtomicRMW(llvm::AtomicRMWInst::Xchg, isBusy,
                                           getInt32(1), llvm::Align(4),
                                           llvm::AtomicOrdering::Acquire));
  llvm::Value *old = CreateLoad(getInt32Ty(), isBusy, /*isVolatile=*/true);
  CreateStore(getInt32(1), isBusy, /*isVolatile=*/true);
  return CreateIsNotNull(old);
}

void FunctionBuilder::release() {
  llvm::StoreInst *store =
      CreateStore(getInt32(0), isBusy, /*isVolatile=*/true);
  if (hasAtomics(machine, *getCurrent()))
    store->setAtomic(llvm::AtomicOrdering::Release);
}

void FunctionBuilder::defineInit() {
  llvm::Function *own = module.getFunction(kInitSymbol);
  own->setLinkage(llvm::GlobalValue::InternalLinkage);
  llvm::Value *state = begin(interface.name + "_init", 1).front();
  checkAlignment(state);
  CreateRet(CreateCall(own, {state, llvm::Constant::getNullValue(getPtrTy())}));
  init = getCurrent();
}

llvm::Function *FunctionBuilder::defineRunWith(StringRef prefix,
                                               llvm::Function *entry) {
  Arguments arguments = begin(prefix + "_run_with", entry->arg_size());
  checkAlignment(arguments[0]);
  llvm::Value *&scratch = arguments[1];
  int64_t alignment = interface.getProgram().target.getAlignment();
  scratch = CreatePtrAdd(
      scratch, CreateAnd(CreateNeg(getAddress(scratch)), alignment - 1));
  // The entry takes the memory last.
  std::rotate(arguments.begin(), arguments.begin() + 2, arguments.end());
  CreateRet(CreateCall(entry, arguments));
  return getCurrent();
}

llvm::Function *FunctionBuilder::defineRunIn(StringRef prefix,
                                             llvm::Function *runWith) {
  Arguments arguments = begin(prefix + "_run_in", runWith->arg_size() - 1);
  arguments.insert(
      arguments.begin() + 1,
      CreateConstGEP1_64(getInt8Ty(), arguments[0], interface.stateBytes));
  CreateRet(CreateCall(runWith, arguments));
  return getCurrent();
}

void FunctionBuilder::defineRun(StringRef prefix, llvm::Function *runIn) {
  Arguments arguments = begin(prefix + "_run", runIn->arg_size() - 1);
  arguments.insert(arguments.begin(), context);
  bool usesMemory = interface.stateBytes + interface.getScratchBytes() > 0;
  if (usesMemory)
    runIf(acquire(), [&] { CreateRet(getInt32(ObjectInterface::Busy)); });
  if (interface.stateBytes > 0)
    runIf(CreateIsNull(CreateLoad(getInt8Ty(), isStarted)), [&] {
      CreateCall(init, context);
      CreateStore(getInt8(1), isStarted);
    });
  llvm::Value *status = CreateCall(runIn, arguments);
  if (usesMemory)
    release();
  CreateRet(status);
}

void FunctionBuilder::defineAll() {
  SmallVector<llvm::Function *> compiled;
  for (const ObjectEntry &entry : interface.entries) {
    compiled.push_back(module.getFunction(entry.program.entryName));
    compiled.back()->setLinkage(llvm::GlobalValue::InternalLinkage);
  }
  context = createStatic(
      "context", llvm::ArrayType::get(getInt8Ty(), interface.getContextBytes()),
      interface.getProgram().target.getAlignment());
  isStarted = createStatic("is_started", getInt8Ty(), 1);
  isBusy = createStatic("is_busy", getInt32Ty(), 4);
  defineInit();
  for (auto [entry, function] : llvm::zip_equal(interface.entries, compiled))
    for (StringRef prefix : entry.prefixes)
      defineRun(prefix, defineRunIn(prefix, defineRunWith(prefix, function)));
}

void defineFunctions(llvm::Module &module, const llvm::TargetMachine &machine,
                     const ObjectInterface &interface) {
  FunctionBuilder(module, machine, interface).defineAll();
}

} // namespace mlir::tosa_opt
