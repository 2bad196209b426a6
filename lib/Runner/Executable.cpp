//===- Executable.cpp - A program compiled into this process --------------===//

#include "Runner/Executable.h"

#include "CodeGen/Passes.h"
#include "Runner/NativeModule.h"
#include "Runner/ThreadPool.h"

#include "llvm/ExecutionEngine/Orc/AbsoluteSymbols.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IR/IRBuilder.h"

#include <chrono>
#include <cstdlib>
#include <cstring>

namespace mlir::tosa_opt {

namespace orc = llvm::orc;

static constexpr llvm::StringLiteral kPackedEntryName = "tosa_opt_packed_entry";

using Clock = std::chrono::steady_clock;

namespace {
/// What the hooks of `--tosa-cpu-call-runtime` work on.
struct Runtime {
  explicit Runtime(unsigned threads) : pool(threads) {}

  static void parallelFor(Runtime *runtime, ThreadPool::Worker worker,
                          void *frame, int64_t tasks) {
    runtime->pool.run(worker, frame, tasks);
  }

  static void mark(Runtime *runtime, int64_t layer) {
    Clock::time_point last = std::exchange(runtime->lastMark, Clock::now());
    ++runtime->layerTimes[layer].runs;
    runtime->layerTimes[layer].seconds +=
        std::chrono::duration<double>(runtime->lastMark - last).count();
  }

  ThreadPool pool;
  Clock::time_point lastMark;
  std::vector<LayerTime> layerTimes;
};
} // namespace

struct Executable::Code {
  explicit Code(unsigned threads) : runtime(threads) {}

  Runtime runtime;
  std::unique_ptr<orc::LLJIT> jit;
  std::vector<GlobalData> globals;
  std::vector<std::unique_ptr<llvm::WritableMemoryBuffer>> memory;
  int32_t (*entry)(const void *const *) = nullptr;

  /// Gives each global and hook an address.
  llvm::Error bindSymbols(Placer place);
};

/// A large weight stays where it is if it can. A small one is worth moving to
/// where no vector straddles two cache lines.
static bool isAlignedEnough(const GlobalData &global, const char *address) {
  constexpr uint64_t kSmall = 1 << 20;
  size_t alignment =
      global.size <= kSmall
          ? kBufferAlignment
          : getElementBytes(global.value->getType().getElementType());
  return llvm::isAddrAligned(llvm::Align(alignment), address);
}

llvm::Error Executable::Code::bindSymbols(Placer place) {
  orc::SymbolMap symbols;
  auto bind = [&](StringRef name, auto *address) {
    symbols[jit->mangleAndIntern(name)] = {orc::ExecutorAddr::fromPtr(address),
                                           llvm::JITSymbolFlags::Exported};
  };
  for (const GlobalData &global : globals) {
    const char *shared = nullptr;
    if (place && global.value)
      if (llvm::Error error = place(global).moveInto(shared))
        return error;
    if (shared) {
      bind(global.name, shared);
      continue;
    }
    std::optional<ArrayRef<char>> view = global.getView();
    const char *address = view ? view->data() : nullptr;
    if (!global.isConstant || !address || !isAlignedEnough(global, address)) {
      auto buffer = allocateBytes(global.size);
      if (!buffer)
        return buffer.takeError();
      global.initialize((*buffer)->getBuffer());
      address = (*buffer)->getBufferStart();
      memory.push_back(std::move(*buffer));
    }
    bind(global.name, address);
  }
  bind(kRuntimeSymbol, &runtime);
  bind(kParallelForSymbol, &Runtime::parallelFor);
  bind(kMarkSymbol, &Runtime::mark);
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

Executable::Executable(Program lowered, unsigned threads)
    : program(std::move(lowered)), code(std::make_unique<Code>(threads)) {
  if (auto layers = program.module->getAttrOfType<ArrayAttr>(kLayersAttr))
    code->runtime.layerTimes.resize(layers.size() + 1);
}

Executable::~Executable() = default;

ArrayRef<LayerTime> Executable::getLayerTimes() const {
  return code->runtime.layerTimes;
}

llvm::Error Executable::compile(Placer place) {
  if (llvm::Error error = program.target.checkRunsOnHost())
    return error;
  orc::JITTargetMachineBuilder host = describeMachine(program.target);
  auto machine = host.createTargetMachine();
  if (!machine)
    return machine.takeError();
  llvm::Expected<NativeModule> native =
      NativeModule::create(program, **machine);
  if (!native)
    return native.takeError();
  addPackedEntry(*native->module);

  if (llvm::Error error = orc::LLJITBuilder()
                              .setJITTargetMachineBuilder(host)
                              .setPlatformSetUp(orc::setUpInactivePlatform)
                              .create()
                              .moveInto(code->jit))
    return error;
  if (orc::JITDylibSP process = code->jit->getProcessSymbolsJITDylib())
    code->jit->getMainJITDylib().addToLinkOrder(*process);
  code->globals = std::move(native->globals);
  if (llvm::Error error = code->bindSymbols(place))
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

llvm::Error Executable::allocateOutputs(bool staticToo,
                                        ArrayRef<Array> inputs) {
  arguments.resize(program.inputTypes.size() + program.outputTypes.size());
  outputs.clear();
  records.clear();
  for (auto [type, input] :
       llvm::zip_equal(program.outputTypes, program.inPlace)) {
    bool isStatic = type.hasStaticShape();
    llvm::Expected<Array> array =
        input >= 0 && !inputs.empty()
            ? inputs[input].share(type)
            : Array::create(isStatic && staticToo
                                ? type
                                : type.clone(ArrayRef<int64_t>{0}));
    if (!array)
      return array.takeError();
    outputs.push_back(std::move(*array));
    records.emplace_back(isStatic ? 0 : type.getRank() + 1);
  }
  holdsStaticOutputs = staticToo;
  return llvm::Error::success();
}

llvm::Expected<std::unique_ptr<Executable>>
Executable::create(Program program, unsigned threads, Placer place) {
  std::unique_ptr<Executable> executable(
      new Executable(std::move(program), threads));
  if (llvm::Error error = executable->allocateOutputs(/*staticToo=*/false))
    return error;
  if (llvm::Error error = executable->compile(place))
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
  if (!holdsStaticOutputs)
    if (llvm::Error error = allocateOutputs(/*staticToo=*/true))
      return error;
  SmallVector<const void *, 16> from;
  SmallVector<void *, 16> to;
  for (const Array &input : inputs)
    from.push_back(input.getBytes().data());
  for (Array &output : outputs)
    to.push_back(output.getBytes().data());
  return call(from, to);
}

llvm::Error Executable::call(ArrayRef<const void *> inputs,
                             ArrayRef<void *> results) {
  llvm::copy(inputs, arguments.begin());
  for (auto [i, result] : llvm::enumerate(results))
    arguments[inputs.size() + i] =
        records[i].empty() ? result : records[i].data();
  Runtime &runtime = code->runtime;
  bool isProfiled = !runtime.layerTimes.empty();
  if (isProfiled) {
    llvm::fill(runtime.layerTimes, LayerTime());
    runtime.lastMark = Clock::now();
  }
  if (int32_t status = code->entry(arguments.data()))
    return llvm::createStringError(program.failures[status - 1]);
  if (isProfiled)
    Runtime::mark(&runtime, 0);
  for (size_t i = 0; i < records.size(); ++i)
    if (!records[i].empty())
      if (llvm::Error error = collectDynamicOutput(i))
        return error;
  return llvm::Error::success();
}

llvm::Expected<double> Executable::time(ArrayRef<Array> inputs) {
  Clock::time_point start = Clock::now();
  if (llvm::Error error = call(inputs))
    return error;
  return std::chrono::duration<double>(Clock::now() - start).count();
}

} // namespace mlir::tosa_opt
