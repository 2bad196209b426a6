//===- Model.cpp - A model that is compiled and called --------------------===//

#include "tosa-opt/Runner/Model.h"

#include "Runner/Executable.h"
#include "Runner/NativeModule.h"
#include "Runner/Signature.h"

#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Threading.h"

#include <deque>

namespace mlir::tosa_opt {

CompiledFunction::CompiledFunction(std::unique_ptr<Executable> executable)
    : executable(std::move(executable)) {}
CompiledFunction::~CompiledFunction() = default;

ArrayRef<RankedTensorType> CompiledFunction::getInputTypes() const {
  return executable->getProgram().inputTypes;
}
ArrayRef<RankedTensorType> CompiledFunction::getOutputTypes() const {
  return executable->getProgram().outputTypes;
}

std::optional<size_t> CompiledFunction::getReusableInput(size_t output) const {
  int64_t input = executable->getProgram().inPlace[output];
  return input < 0 ? std::nullopt : std::optional<size_t>(input);
}

llvm::Error CompiledFunction::call(ArrayRef<const void *> inputs,
                                   ArrayRef<void *> outputs) {
  return executable->call(inputs, outputs);
}

std::pair<RankedTensorType, ArrayRef<char>>
CompiledFunction::getDynamicOutput(size_t index) const {
  const Array &array = executable->getOutputs()[index];
  return {array.getType(), array.getBytes()};
}

namespace {
struct Variable {
  std::unique_ptr<llvm::WritableMemoryBuffer> memory;
  std::vector<char> initial;
};

/// The constants that a context gains while this lives. A context never frees
/// one, though most are only steps on the way to a kernel's layout.
class NewConstants {
public:
  explicit NewConstants(MLIRContext *context)
      : blobs(DenseResourceElementsHandle::getManagerInterface(context)
                  .getBlobManager()) {
    for (StringRef name : listNames())
      older.insert(name);
  }

  ~NewConstants() {
    for (StringRef name : listNames())
      if (AsmResourceBlob *blob = blobs.lookup(name)->getBlob();
          blob && !older.contains(name) &&
          !kept.contains(blob->getData().data()))
        *blob = AsmResourceBlob();
  }

  void keep(const char *data) { kept.insert(data); }

private:
  std::vector<StringRef> listNames() const {
    std::vector<StringRef> names;
    blobs.getBlobMap(
        [&](const auto &map) { llvm::append_range(names, map.keys()); });
    return names;
  }

  DialectResourceBlobManager &blobs;
  llvm::StringSet<> older;
  DenseSet<const char *> kept;
};
} // namespace

struct CompiledModel::Storage {
  llvm::Expected<const char *> placeVariable(const GlobalData &global) {
    Variable &variable = variables[global.name];
    if (!variable.memory) {
      if (llvm::Error error =
              allocateBytes(global.size).moveInto(variable.memory))
        return error;
      variable.initial.resize(global.size);
      global.initialize(variable.initial);
      llvm::copy(variable.initial, variable.memory->getBufferStart());
    }
    if (variable.initial.size() != global.size)
      return makeError(
          "the size of the model's state would change with these shapes");
    return variable.memory->getBufferStart();
  }

  /// The bytes of each weight that some function uses.
  DenseSet<StringRef> weights;
  llvm::StringMap<Variable> variables;
  std::deque<CompiledFunction> functions;
};

CompiledModel::CompiledModel(MLIRContext &context, unsigned threads)
    : storage(std::make_unique<Storage>()),
      threads(std::clamp(threads, 1u,
                         llvm::hardware_concurrency().compute_thread_count())) {
  DialectRegistry registry;
  registerRunnerDialects(registry);
  context.appendDialectRegistry(registry);
}

CompiledModel::~CompiledModel() = default;

llvm::Expected<CompiledFunction *>
CompiledModel::compile(ModuleOp module, StringRef name,
                       ArrayRef<RankedTensorType> inputTypes) {
  NewConstants constants(module.getContext());
  OwningOpRef<ModuleOp> copy = module.clone();
  llvm::Expected<func::FuncOp> entry = findEntry(*copy, name);
  if (!entry)
    return entry.takeError();
  CompileOptions options;
  options.parallel = threads > 1;
  llvm::Expected<Program> program = lowerProgram(*entry, inputTypes, options);
  if (!program)
    return program.takeError();

  auto place = [&](const GlobalData &global) -> llvm::Expected<const char *> {
    if (!global.isConstant)
      return storage->placeVariable(global);
    // The executable copies a weight that is too small to be worth sharing.
    constexpr uint64_t kLeastShared = 1 << 14;
    std::optional<ArrayRef<char>> view = global.getView();
    if (!view)
      return nullptr;
    const char *data = view->data();
    bool isShared = global.size >= kLeastShared && global.value->isView() &&
                    llvm::isAddrAligned(llvm::Align(16), data);
    if (isShared)
      data =
          storage->weights.insert(StringRef(data, view->size())).first->data();
    constants.keep(data);
    return isShared ? data : nullptr;
  };
  auto executable = Executable::create(std::move(*program), threads, place);
  if (!executable)
    return executable.takeError();
  return &storage->functions.emplace_back(std::move(*executable));
}

void CompiledModel::reset() {
  for (const auto &entry : storage->variables)
    if (const Variable &variable = entry.getValue(); variable.memory)
      llvm::copy(variable.initial, variable.memory->getBufferStart());
}

} // namespace mlir::tosa_opt
