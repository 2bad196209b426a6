//===- Export.cpp - Write a .tflite model ---------------------------------===//

#include "tosa-opt/Target/TFLite/Export.h"

#include "Support/Boundary.h"
#include "Support/Constants.h"
#include "Support/EntryFunction.h"
#include "Support/Zip.h"
#include "Target/TFLite/InputShapes.h"
#include "Target/TFLite/Kernels.h"
#include "Target/TFLite/ModelAttributes.h"
#include "Target/TFLite/WriteSubgraph.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "llvm/Support/FormatVariadic.h"

namespace mlir::tosa_opt::tflite {

//===----------------------------------------------------------------------===//
// Checks
//===----------------------------------------------------------------------===//

namespace {
/// Reports each op that cannot be written, in the functions that are used.
class Checker {
public:
  Checker(SymbolTable &symbols, KernelSet kernels)
      : symbols(symbols), kernels(kernels) {}
  LogicalResult check(ArrayRef<func::FuncOp> entries);

private:
  std::string findConstantProblem(Value value);
  std::string findProblem(Operation *op);

  SymbolTable &symbols;
  KernelSet kernels;
  SetVector<Operation *> functions;
  int64_t splatBytes = 0;
};
} // namespace

std::string Checker::findConstantProblem(Value value) {
  TensorDescription tensor = TensorDescription::get(value);
  if (tensor.isVariable)
    return "";
  bool isStrings = isa_and_present<DenseStringElementsAttr>(tensor.elements);
  if (!isStrings && (!tensor.elements || !isReadable(tensor.elements)))
    return "has no data to write, as when its elements were elided";
  auto dense = dyn_cast<DenseElementsAttr>(tensor.elements);
  if (!dense || !dense.isSplat())
    return "";
  int64_t width = isStrings ? 4 + dense.getSplatValue<StringRef>().size()
                            : getElementBytes(dense.getElementType());
  if (dense.size() > (kMaxSplatBytes - splatBytes) / width)
    return llvm::formatv("takes the splat constants past the limit of {0} MiB",
                         kMaxSplatBytes >> 20);
  splatBytes += dense.size() * width;
  return "";
}

static std::string findTypesProblem(Operation *op) {
  SmallVector<Type> types(op->getResultTypes());
  for (Region &region : op->getRegions())
    llvm::append_range(types, region.getArgumentTypes());
  for (StringRef name : attrs::kIntermediates)
    if (auto type = op->getAttrOfType<TypeAttr>(name))
      types.push_back(type.getValue());
  for (Type type : types)
    if (std::string problem = findTypeProblem(type); !problem.empty())
      return "cannot be written: " + problem;
  return "";
}

std::string Checker::findProblem(Operation *op) {
  if (isa<tfl::NoValueOp, tfl::YieldOp, func::ReturnOp>(op))
    return "";
  if (op->getName().getDialectNamespace() == "tosa" && !isStoredConstant(op))
    return "cannot become TFLite again; start from the TFL or TF model";
  if (std::string problem = findTypesProblem(op); !problem.empty())
    return problem;
  if (auto function = dyn_cast<func::FuncOp>(op))
    return function.getBody().hasOneBlock() ? "" : "must have just one block";
  if (isStoredConstant(op))
    return findConstantProblem(op->getResult(0));
  if (isa<tfl::CustomOp>(op) || isShapeCast(op))
    return "";
  if (auto call = dyn_cast<tfl::CallOnceOp>(op)) {
    auto callee = symbols.lookup<func::FuncOp>(call.getSessionInitFunction());
    if (!callee || callee.getNumArguments() + callee.getNumResults() != 0)
      return "must name a function with no arguments and no results";
    functions.insert(callee);
  }
  if (op->getNumRegions() != 0 && !isa<tfl::IfOp, tfl::WhileOp>(op) &&
      !getCapturedValues(op).empty())
    return "has a region that uses values from outside";
  if (isa<tfl::BuiltinOpInterface>(op))
    return findKernelProblem(op, kernels);

  StringRef dialect = op->getName().getDialectNamespace();
  if (dialect == "tf")
    return "is a TensorFlow op; --convert-to-tflite takes those";
  if (dialect == "tfl")
    return "has no definition here, so its options are not known";
  return "is not an operator of LiteRT";
}

LogicalResult Checker::check(ArrayRef<func::FuncOp> entries) {
  functions.insert_range(entries);
  bool isSound = true;
  for (size_t i = 0; i < functions.size(); ++i) {
    functions[i]->walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (std::string problem = findProblem(op); !problem.empty()) {
        emitError(op->getLoc()) << "'" << op->getName() << "' op " << problem;
        isSound = false;
      }
      // That region is never written.
      return isa<tfl::LSTMOp>(op) ? WalkResult::skip() : WalkResult::advance();
    });
  }
  return success(isSound);
}

//===----------------------------------------------------------------------===//
// Signatures and metadata
//===----------------------------------------------------------------------===//

static Offset<TableVector<schema::TensorMap>>
writeTensorMaps(FileWriter &file, func::FuncOp function, StringRef key,
                ArrayRef<int32_t> tensors, bool areInputs) {
  SmallVector<Offset<schema::TensorMap>> maps;
  for (auto [i, tensor] : llvm::enumerate(tensors)) {
    auto get = [&, i = i](StringRef name) {
      return areInputs ? function.getArgAttr(i, name)
                       : function.getResultAttr(i, name);
    };
    std::string name = attrs::getLastString(get(attrs::kIndexPath)).str();
    if (auto others =
            dyn_cast_if_present<DictionaryAttr>(get(attrs::kOtherNames)))
      if (auto own = others.getAs<StringAttr>(key))
        name = own.str();
    if (name.empty())
      name = areInputs ? boundary::getInputName(function, i)
                       : boundary::getOutputName(function, i);
    if (name.empty())
      name = (areInputs ? "input_" : "output_") + std::to_string(i);
    maps.push_back(schema::CreateTensorMap(file.getBuilder(),
                                           file.addString(name), tensor));
  }
  return file.addVector(maps);
}

/// Of several entry points, each needs a signature: LiteRT has no other way in.
static Offset<TableVector<schema::SignatureDef>>
writeSignatures(FileWriter &file, FunctionWriter &functions,
                ArrayRef<func::FuncOp> entries) {
  SmallVector<Offset<schema::SignatureDef>> signatures;
  for (func::FuncOp function : entries) {
    SmallVector<StringRef> keys;
    if (auto names = function->getAttrOfType<ArrayAttr>(attrs::kExportedNames))
      for (Attribute name : names)
        if (auto key = dyn_cast<StringAttr>(name))
          keys.push_back(key);
    if (keys.empty() && entries.size() > 1)
      keys.push_back(function.getName());
    int32_t index = functions.addFunction(function);
    const FunctionWriter::Boundary &tensors = functions.getBoundary(index);
    for (StringRef key : keys) {
      auto inputs = writeTensorMaps(file, function, key, tensors.inputs, true);
      auto outputs =
          writeTensorMaps(file, function, key, tensors.outputs, false);
      signatures.push_back(schema::CreateSignatureDef(
          file.getBuilder(), inputs, outputs, file.addString(key), index));
    }
  }
  return file.addVector(signatures);
}

static bool needsLaterKernels(ModuleOp module) {
  return module
      .walk([](tfl::BuiltinOpInterface op) {
        return WalkResult(
            failure(!findKernelProblem(op, KernelSet::LiteRT12).empty() &&
                    findKernelProblem(op, KernelSet::LiteRT24).empty()));
      })
      .wasInterrupted();
}

/// The module's metadata, with a `min_runtime_version`. That counts
/// TensorFlow's releases, and has 16 bytes.
static NamedAttrList getMetadata(ModuleOp module) {
  constexpr StringLiteral kKey = "min_runtime_version";
  NamedAttrList entries(
      module->getAttrOfType<DictionaryAttr>(attrs::kMetadata));
  bool isLater = needsLaterKernels(module);
  if (isLater || !entries.get(kKey)) {
    std::string version = isLater ? "2.21.0" : "2.19.0";
    version.resize(16);
    entries.set(kKey, StringAttr::get(module.getContext(), version));
  }
  return entries;
}

static Offset<TableVector<schema::Metadata>> writeMetadata(FileWriter &file,
                                                           ModuleOp module) {
  // These describe the tensors, operators or buffers of the file that was read
  // by their places in it, and would be false of this one.
  static constexpr StringLiteral kStale[] = {
      "OfflineMemoryAllocation", "buffer_location", "debug_metadata",
      "model_control_dependencies"};
  SmallVector<Offset<schema::Metadata>> tables;
  for (NamedAttribute entry : getMetadata(module))
    if (auto bytes = dyn_cast<StringAttr>(entry.getValue());
        bytes && !llvm::is_contained(kStale, entry.getName().getValue()))
      tables.push_back(schema::CreateMetadata(
          file.getBuilder(), file.addString(entry.getName()),
          file.addBuffer(bytes, /*isMetadata=*/true)));
  return file.addVector(tables);
}

//===----------------------------------------------------------------------===//
// The model
//===----------------------------------------------------------------------===//

/// The public functions, with the one that becomes subgraph 0 first.
static SmallVector<func::FuncOp> getEntries(ModuleOp module) {
  func::FuncOp first = getEntryFunction(module);
  if (!first)
    return {};
  DenseSet<StringRef> initializers;
  module.walk([&](tfl::CallOnceOp op) {
    initializers.insert(op.getSessionInitFunction());
  });
  SmallVector<func::FuncOp> entries = {first};
  for (auto function : module.getOps<func::FuncOp>())
    if (function.isPublic() && function != first &&
        !initializers.contains(function.getName()))
      entries.push_back(function);
  return entries;
}

LogicalResult exportModel(ModuleOp module, raw_ostream &os,
                          const ExportOptions &options) {
  SmallVector<func::FuncOp> entries = getEntries(module);
  if (entries.empty())
    return emitError(module.getLoc(), "there is no public function to export");
  SymbolTable symbols(module);
  if (failed(Checker(symbols, options.kernels).check(entries)))
    return failure();

  FileWriter file;
  FunctionWriter functions(file, symbols);
  for (func::FuncOp function : entries)
    functions.addFunction(function);
  functions.writePending();

  auto codes = file.addVector(functions.getCodes());
  auto subgraphs = file.addVector(functions.getSubgraphs());
  auto stored = module->getAttrOfType<StringAttr>(attrs::kDescription);
  auto description = file.addString(stored ? stored.getValue() : "tosa-opt");
  auto signatures = writeSignatures(file, functions, entries);
  auto metadata = writeMetadata(file, module);
  auto buffers = file.finishBuffers(options.weightsAfterFlatbuffer ||
                                    file.isTooLargeForFlatbuffer());
  uint64_t size = file.write(
      schema::CreateModel(file.getBuilder(), kSchemaVersion, codes, subgraphs,
                          description, buffers, /*metadata_buffer=*/0, metadata,
                          signatures),
      os);

  // Past 4 GiB, a reader must find the archive's origin from its directory.
  if (auto bytes = module->getAttrOfType<StringAttr>(attrs::kAppendedArchive))
    if (std::optional<ZipArchive> archive = ZipArchive::find(bytes))
      os << archive->relocate(size + bytes.size() <= UINT32_MAX ? size : 0);
  return success();
}

} // namespace mlir::tosa_opt::tflite
