//===- Executable.cpp - A program compiled into this process --------------===//

#include "Runner/Executable.h"

#include "Runner/NativeModule.h"

#include "llvm/ExecutionEngine/Orc/AbsoluteSymbols.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/TargetSelect.h"

#include <cstdlib>
#include <cstring>

namespace mlir::tosa_opt {

namespace orc = llvm::orc;

static constexpr llvm::StringLiteral kPackedEntryName = "tosa_opt_packed_entry";

struct Executable::Code {
  std::unique_ptr<orc::LLJIT> jit;
  std::vector<GlobalData> globals;
  std::vector<std::unique_ptr<llvm::WritableMemoryBuffer>> memory;
  int32_t (*entry)(const void *const *) = nullptr;

  /// Gives each global an address. A weight stays where it is, if it can.
  llvm::Error bindGlobals();
};

llvm::Error Executable::Code::bindGlobals() {
  orc::SymbolMap symbols;
  for (const GlobalData &global : globals) {
    std::optional<ArrayRef<char>> view = global.getView();
    const char *address = view ? view->data() : nullptr;
    if (!global.isConstant || !address ||
        !llvm::isAddrAligned(llvm::Align(getElementBytes(
                                 global.value->getType().getElementType())),
                             address)) {
      auto buffer = allocateBytes(global.size);
      if (!buffer)
        return buffer.takeError();
      global.initialize((*buffer)->getBuffer());
      address = (*buffer)->getBufferStart();
      memory.push_back(std::move(*buffer));
    }
    symbols[jit->mangleAndIntern(global.name)] = {
        orc::ExecutorAddr::fromPtr(address), llvm::JITSymbolFlags::Exported};
  }
  if (symbols.empty())
    return llvm::Error::success();
  return jit->getMainJITDylib().define(
      orc::absoluteSymbols(std::move(symbols)));
}

/// Adds a function that takes the entry's arguments as an array.
static void addPackedEntry(llvm::Module &module) {
  llvm::Function *entry = module.getFunction(Program::kEntryName);
  llvm::IRBuilder<> b(module.getContext());
  auto *packed = llvm::Function::Create(
      llvm::FunctionType::get(b.getInt32Ty(), b.getPtrTy(), /*isVarArg=*/false),
      llvm::Function::ExternalLinkage, kPackedEntryName, module);
  b.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", packed));
  SmallVector<llvm::Value *> arguments;
  for (size_t i = 0; i < entry->arg_size(); ++i)
    arguments.push_back(
        b.CreateLoad(b.getPtrTy(),
                     b.CreateConstGEP1_64(b.getPtrTy(), packed->getArg(0), i)));
  b.CreateRet(b.CreateCall(entry, arguments));
}

Executable::Executable(Program program)
    : program(std::move(program)), code(std::make_unique<Code>()) {}

Executable::~Executable() = default;

llvm::Error Executable::compile() {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  auto host = orc::JITTargetMachineBuilder::detectHost();
  if (!host)
    return host.takeError();
  host->setRelocationModel(llvm::Reloc::PIC_);
  host->setCodeModel(llvm::CodeModel::Small);
  // Only the code generator's own kernels may fuse a multiply and an add.
  host->getOptions().AllowFPOpFusion = llvm::FPOpFusion::Standard;
  auto machine = host->createTargetMachine();
  if (!machine)
    return machine.takeError();
  llvm::Expected<NativeModule> native =
      NativeModule::create(program, **machine);
  if (!native)
    return native.takeError();
  addPackedEntry(*native->module);

  if (llvm::Error error = orc::LLJITBuilder()
                              .setJITTargetMachineBuilder(*host)
                              .setPlatformSetUp(orc::setUpInactivePlatform)
                              .create()
                              .moveInto(code->jit))
    return error;
  if (orc::JITDylibSP process = code->jit->getProcessSymbolsJITDylib())
    code->jit->getMainJITDylib().addToLinkOrder(*process);
  code->globals = std::move(native->globals);
  if (llvm::Error error = code->bindGlobals())
    return error;
  if (llvm::Error error = code->jit->addIRModule(
          {std::move(native->module), std::move(native->context)}))
    return error;
  auto address = code->jit->lookup(kPackedEntryName);
  if (!address)
    return address.takeError();
  code->entry = address->toPtr<decltype(code->entry)>();
  return llvm::Error::success();
}

llvm::Error Executable::allocateOutputs() {
  arguments.resize(program.inputTypes.size());
  for (RankedTensorType type : program.outputTypes) {
    bool isStatic = type.hasStaticShape();
    auto array = Array::create(isStatic ? type : type.clone(ArrayRef<int64_t>{0}));
    if (!array)
      return array.takeError();
    outputs.push_back(std::move(*array));
    records.emplace_back(isStatic ? 0 : type.getRank() + 1);
    if (isStatic)
      arguments.push_back(outputs.back().getBytes().data());
    else
      arguments.push_back(records.back().data());
  }
  return llvm::Error::success();
}

llvm::Expected<std::unique_ptr<Executable>>
Executable::create(Program program) {
  std::unique_ptr<Executable> executable(new Executable(std::move(program)));
  if (llvm::Error error = executable->allocateOutputs())
    return error;
  if (llvm::Error error = executable->compile())
    return error;
  return executable;
}

llvm::Error Executable::collectDynamicOutput(size_t index) {
  ArrayRef<int64_t> record = records[index];
  std::unique_ptr<char, decltype(&std::free)> data(
      reinterpret_cast<char *>(record.front()), std::free);
  auto array =
      Array::create(program.outputTypes[index].clone(record.drop_front()));
  if (!array)
    return array.takeError();
  std::copy_n(data.get(), array->getBytes().size(), array->getBytes().begin());
  outputs[index] = std::move(*array);
  return llvm::Error::success();
}

llvm::Error Executable::call(ArrayRef<Array> inputs) {
  for (auto [i, input] : llvm::enumerate(inputs))
    arguments[i] = input.getBytes().data();
  if (int32_t status = code->entry(arguments.data()))
    return llvm::createStringError(program.failures[status - 1]);
  for (size_t i = 0; i < records.size(); ++i)
    if (!records[i].empty())
      if (llvm::Error error = collectDynamicOutput(i))
        return error;
  return llvm::Error::success();
}

} // namespace mlir::tosa_opt
