//===- ObjectFile.cpp - A model for a C linker ----------------------------===//

#include "Runner/ObjectFile.h"

#include "CodeGen/Passes.h"
#include "Runner/NativeModule.h"
#include "Runner/ObjectInterface.h"
#include "Support/OutputFiles.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/Path.h"
#include "llvm/Target/TargetMachine.h"

namespace mlir::tosa_opt {

SmallVector<func::FuncOp> getSignatures(ModuleOp module) {
  return llvm::filter_to_vector(
      module.getOps<func::FuncOp>(), [](func::FuncOp function) {
        return function.isPublic() && !function.isExternal() &&
               !function->hasAttr("tf_saved_model.initializer_type");
      });
}

static std::string getIdentifier(StringRef text) {
  std::string name(text);
  std::replace_if(
      name.begin(), name.end(), [](char c) { return !llvm::isAlnum(c); }, '_');
  return name;
}

/// What lowering would lose of `function`.
static llvm::Expected<ObjectEntry> describeEntry(func::FuncOp function) {
  ObjectEntry entry;
  auto keys =
      function->getAttrOfType<ArrayAttr>("tf_saved_model.exported_names");
  auto key = keys && !keys.empty() ? dyn_cast<StringAttr>(keys[0]) : nullptr;
  entry.key = key ? key.getValue() : function.getName();
  if (llvm::Error error = Signature::get(function).moveInto(entry.signature))
    return error;
  function.getAllArgAttrs(entry.inputNotes);
  function.getAllResultAttrs(entry.outputNotes);
  return entry;
}

/// Gives the object the name `stem`, and each of several signatures its own.
static void chooseNames(ObjectInterface &interface, StringRef stem) {
  interface.name = getIdentifier(stem);
  if (interface.name.empty() || !llvm::isAlpha(interface.name.front()))
    interface.name.insert(0, "model");
  interface.entries.front().prefixes = {interface.name};
  if (interface.entries.size() == 1)
    return;
  llvm::StringSet<> macros;
  for (auto [i, entry] : llvm::enumerate(interface.entries)) {
    std::string prefix = interface.name + "_" + getIdentifier(entry.key);
    while (!macros.insert(StringRef(prefix).upper()).second)
      prefix += "_" + std::to_string(i);
    entry.prefixes.push_back(prefix);
  }
}

static llvm::Expected<ObjectInterface>
compileEntries(ArrayRef<Entry> entries, const CompileOptions &options) {
  ObjectInterface interface;
  for (const Entry &entry : entries)
    if (llvm::Error error = describeEntry(entry.function)
                                .moveInto(interface.entries.emplace_back()))
      return error;
  llvm::Expected<std::vector<Program>> programs =
      lowerPrograms(entries, options);
  if (!programs)
    return programs.takeError();
  for (auto [entry, program] : llvm::zip_equal(interface.entries, *programs)) {
    for (auto [port, type] :
         llvm::zip_equal(entry.signature.outputs, program.outputTypes))
      if (!type.hasStaticShape())
        return makeError("{0} is {1}, but an object file needs static shapes",
                         port.label, describeType(type));
    entry.program = std::move(program);
  }
  ModuleOp module = interface.getProgram().module;
  interface.stateBytes =
      module->getAttrOfType<IntegerAttr>(kStateBytesAttr).getInt();
  interface.stateAlignment =
      module->getAttrOfType<IntegerAttr>(kStateAlignmentAttr).getInt();
  return interface;
}

/// Keeps one of the weights that have the same bytes, as those of several
/// signatures do.
static void mergeEqualWeights(NativeModule &native) {
  DenseMap<StringRef, llvm::GlobalVariable *> firsts;
  std::vector<GlobalData> kept;
  for (GlobalData &data : native.globals) {
    llvm::GlobalVariable *global = native.module->getNamedGlobal(data.name);
    std::optional<ArrayRef<char>> view = data.getView();
    llvm::GlobalVariable *first =
        view
            ? firsts.try_emplace(llvm::toStringRef(*view), global).first->second
            : global;
    if (first == global) {
      kept.push_back(std::move(data));
      continue;
    }
    global->replaceAllUsesWith(first);
    global->eraseFromParent();
  }
  native.globals = std::move(kept);
}

static llvm::Error checkSize(const NativeModule &native,
                             const ObjectInterface &interface) {
  uint64_t bytes = interface.getContextBytes();
  for (const GlobalData &global : native.globals)
    bytes += global.size;
  const llvm::Triple &triple = interface.getProgram().target.triple;
  if (triple.isArch64Bit()) {
    if (llvm::isUInt<31>(bytes))
      return llvm::Error::success();
    return makeError("the weights and the arena take {0} bytes, but an object "
                     "file holds less than 2 GiB",
                     bytes);
  }
  for (const ObjectEntry &entry : interface.entries) {
    uint64_t total = bytes;
    for (RankedTensorType type : llvm::concat<const RankedTensorType>(
             entry.program.inputTypes, entry.program.outputTypes))
      total += type.getNumElements() * getItemBytes(type.getElementType());
    if (!llvm::isUInt<31>(total))
      return makeError("the weights, the context, the inputs and the outputs "
                       "take {0} bytes, but the address space of {1} allows "
                       "less than 2 GiB",
                       total, triple.getArchName());
  }
  return llvm::Error::success();
}

/// The usual linker scripts put this section with other read-only data.
static std::string getWeightsSection(const llvm::Triple &triple,
                                     StringRef name) {
  if (triple.isOSBinFormatMachO())
    return "__TEXT,__weights";
  return llvm::formatv("{0}{1}_weights",
                       triple.isOSBinFormatCOFF() ? ".rdata$" : ".rodata.",
                       name);
}

static void defineWeights(NativeModule &native,
                          const ObjectInterface &interface) {
  const codegen::CPU &target = interface.getProgram().target;
  llvm::Type *byte = llvm::Type::getInt8Ty(*native.context);
  for (const GlobalData &data : native.globals) {
    llvm::GlobalVariable *global = native.module->getNamedGlobal(data.name);
    std::vector<char> bytes(data.size);
    data.initialize(bytes);
    global->replaceInitializer(llvm::ConstantDataArray::getRaw(
        llvm::toStringRef(ArrayRef(bytes)), data.size, byte));
    global->setLinkage(llvm::GlobalValue::InternalLinkage);
    global->setAlignment(llvm::Align(target.getAlignment()));
    global->setSection(getWeightsSection(target.triple, interface.name));
  }
}

/// The JIT's own way to a machine refuses a CPU that it cannot run on.
static std::unique_ptr<llvm::TargetMachine>
createMachine(const codegen::CPU &target) {
  llvm::orc::JITTargetMachineBuilder settings = describeMachine(target);
  // A linker can then drop what a program does not call, with its memory.
  settings.getOptions().FunctionSections = true;
  settings.getOptions().DataSections = true;
  std::string unused;
  return std::unique_ptr<llvm::TargetMachine>(
      llvm::TargetRegistry::lookupTarget(target.triple, unused)
          ->createTargetMachine(
              target.triple, target.cpu, target.features, settings.getOptions(),
              settings.getRelocationModel(), settings.getCodeModel()));
}

static llvm::Error emitObject(const ObjectInterface &interface,
                              llvm::raw_pwrite_stream &os) {
  const Program &program = interface.getProgram();
  std::unique_ptr<llvm::TargetMachine> machine = createMachine(program.target);
  llvm::Expected<NativeModule> native = NativeModule::create(program, *machine);
  if (!native)
    return native.takeError();
  mergeEqualWeights(*native);
  if (llvm::Error error = checkSize(*native, interface))
    return error;
  defineWeights(*native, interface);
  defineFunctions(*native->module, *machine, interface);

  llvm::legacy::PassManager passes;
  if (machine->addPassesToEmitFile(passes, os, nullptr,
                                   llvm::CodeGenFileType::ObjectFile))
    return makeError("LLVM cannot write object files for {0}",
                     program.target.triple.str());
  passes.run(*native->module);
  return llvm::Error::success();
}

llvm::Error writeObjectFile(ArrayRef<Entry> entries, CompileOptions options,
                            StringRef path) {
  SmallString<128> headerPath(path);
  llvm::sys::path::replace_extension(headerPath, "h");
  if (headerPath == path)
    return makeError("'{0}' is the header's name; end the object's in .o",
                     path);
  options.usesCallerMemory = true;
  llvm::Expected<ObjectInterface> interface = compileEntries(entries, options);
  if (!interface)
    return interface.takeError();
  chooseNames(*interface, llvm::sys::path::stem(path));

  SmallVector<char, 0> object;
  llvm::raw_svector_ostream stream(object);
  if (llvm::Error error = emitObject(*interface, stream))
    return error;
  return writeFiles({std::string(path), std::string(headerPath)},
                    [&](size_t i, raw_ostream &os) {
                      if (i == 0)
                        os << object;
                      else
                        printHeader(os, *interface);
                    });
}

} // namespace mlir::tosa_opt
