//===- Import.cpp - Read a .tflite model ----------------------------------===//

#include "tosa-opt/Target/TFLite/Import.h"

#include "Dialect/TFL/IR/ShapeQuery.h"
#include "Dialect/TFL/Transforms/Prepare.h"
#include "Support/Boundary.h"
#include "Support/Zip.h"
#include "Target/TFLite/Container.h"
#include "Target/TFLite/InputShapes.h"
#include "Target/TFLite/ModelAttributes.h"
#include "Target/TFLite/ReadSubgraph.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/IR/Verifier.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::tosa_opt::tflite {

using Signatures = SmallVector<const schema::SignatureDef *, 1>;

namespace {
/// The names of a function's inputs, or of its outputs.
struct BoundaryNames {
  SmallVector<DictionaryAttr> attributes;
  /// The tensors' names, joined by commas.
  std::string list;
};
} // namespace

static FailureOr<BoundaryNames>
readNames(ModelFile &file, const schema::SubGraph &graph,
          ArrayRef<int32_t> tensors,
          const TableVector<schema::TensorMap> *signature, Location loc) {
  // A tensor that is given out twice has two names, which are taken in order.
  DenseMap<int64_t, SmallVector<StringRef, 1>> aliases;
  for (size_t i = getSize(signature); i-- > 0;) {
    const schema::TensorMap &entry = *signature->Get(i);
    if (!lookUp(graph.tensors(), entry.tensor_index(), "signature tensor", loc))
      return failure();
    aliases[entry.tensor_index()].push_back(getBytes(entry.name()));
  }

  Builder builder(loc.getContext());
  BoundaryNames names;
  for (auto [i, tensor] : llvm::enumerate(tensors)) {
    StringRef name = getBytes(graph.tensors()->Get(tensor)->name());
    SmallVector<StringRef, 1> &alias = aliases[tensor];
    if (failed(file.charge(
            name.size() + (alias.empty() ? 0 : alias.back().size()), loc)))
      return failure();
    NamedAttrList attributes;
    if (!name.empty())
      attributes.set(boundary::kName, builder.getStringAttr(name));
    if (!alias.empty())
      attributes.set(attrs::kIndexPath,
                     builder.getStrArrayAttr(alias.pop_back_val()));
    names.attributes.push_back(attributes.getDictionary(loc.getContext()));
    names.list += (Twine(i ? "," : "") + name).str();
  }
  return names;
}

/// The names in the first signature, and those that the others have instead.
static FailureOr<BoundaryNames> readAllNames(ModelFile &file,
                                             const schema::SubGraph &graph,
                                             const Signatures &signatures,
                                             bool areInputs, Location loc) {
  auto read = [&](const schema::SignatureDef *signature) {
    return readNames(file, graph,
                     getScalars(areInputs ? graph.inputs() : graph.outputs()),
                     !signature  ? nullptr
                     : areInputs ? signature->inputs()
                                 : signature->outputs(),
                     loc);
  };
  FailureOr<BoundaryNames> names =
      read(signatures.empty() ? nullptr : signatures.front());
  if (failed(names) || signatures.size() < 2)
    return names;
  SmallVector<NamedAttrList> others(names->attributes.size());
  for (const schema::SignatureDef *signature : llvm::drop_begin(signatures)) {
    FailureOr<BoundaryNames> own = read(signature);
    if (failed(own) || failed(file.charge(16 * others.size(), loc)))
      return failure();
    StringRef key = getBytes(signature->signature_key());
    for (auto [all, first, mine] :
         llvm::zip_equal(others, names->attributes, own->attributes))
      if (auto path = mine.getAs<ArrayAttr>(attrs::kIndexPath);
          path && mine != first && !key.empty())
        all.set(key, path[0]);
  }
  for (auto [all, first] : llvm::zip_equal(others, names->attributes)) {
    NamedAttrList attributes(first);
    if (!all.empty())
      attributes.set(attrs::kOtherNames, all.getDictionary(loc.getContext()));
    first = attributes.getDictionary(loc.getContext());
  }
  return names;
}

/// Makes `function` public, with the names of its tensors and signatures.
static LogicalResult publish(ModelFile &file, func::FuncOp function,
                             const schema::SubGraph &graph,
                             const Signatures &signatures) {
  FailureOr<BoundaryNames> inputs = readAllNames(
      file, graph, signatures, /*areInputs=*/true, function.getLoc());
  if (failed(inputs))
    return failure();
  FailureOr<BoundaryNames> outputs = readAllNames(
      file, graph, signatures, /*areInputs=*/false, function.getLoc());
  if (failed(outputs))
    return failure();

  Builder builder(function);
  function.setPublic();
  function.setAllArgAttrs(inputs->attributes);
  function.setAllResultAttrs(outputs->attributes);
  function->setAttr(boundary::kEntryFunction,
                    builder.getDictionaryAttr(
                        {{"inputs", builder.getStringAttr(inputs->list)},
                         {"outputs", builder.getStringAttr(outputs->list)}}));
  SmallVector<StringRef> keys;
  for (const schema::SignatureDef *signature : signatures)
    keys.push_back(getBytes(signature->signature_key()));
  if (!keys.empty())
    function->setAttr(attrs::kExportedNames, builder.getStrArrayAttr(keys));
  return success();
}

/// Some files mark the sizes that may change on their inputs alone.
static bool isDynamicOnlyAtInputs(func::FuncOp function) {
  auto isDynamic = [](Type type) {
    auto ranked = dyn_cast<RankedTensorType>(type);
    return ranked && !ranked.hasStaticShape();
  };
  return llvm::any_of(function.getArgumentTypes(), isDynamic) &&
         llvm::none_of(function.getOps(), [&](Operation &op) {
           return llvm::any_of(op.getResultTypes(), isDynamic);
         });
}

/// Reads subgraph 0, those that have a signature, and all that these use.
static LogicalResult readFunctions(ModelFile &file, ModuleOp module,
                                   bool dynamicShapes) {
  const schema::Model &model = file.getModel();
  if (getSize(model.subgraphs()) == 0)
    return emitError(module.getLoc(), "the model has no subgraph");

  FunctionReader reader(file, module, dynamicShapes);
  llvm::MapVector<int64_t, Signatures> entries;
  entries.try_emplace(0);
  if (getSize(model.signature_defs()) <= 1)
    reader.setName(0, "main");
  for (const auto *signature : getTables(model.signature_defs())) {
    StringRef key = getBytes(signature->signature_key());
    if (failed(file.charge(key.size(), module.getLoc())))
      return failure();
    entries[signature->subgraph_index()].push_back(signature);
    reader.setName(signature->subgraph_index(), key);
  }
  reader.setName(0, "main");

  for (const auto &[index, signatures] : entries) {
    func::FuncOp function = reader.getFunction(index, module.getLoc());
    if (!function ||
        failed(publish(file, function, *model.subgraphs()->Get(index),
                       signatures)))
      return failure();
    if (isDynamicOnlyAtInputs(function)) {
      forgetShapes(function);
      updateFunctionType(function);
    }
  }
  return success();
}

static LogicalResult readMetadata(ModelFile &file, ModuleOp module) {
  const schema::Model &model = file.getModel();
  Builder builder(module);
  module->setAttr(attrs::kSchemaVersion,
                  builder.getI32IntegerAttr(kSchemaVersion));
  if (StringRef text = getBytes(model.description()); !text.empty())
    module->setAttr(attrs::kDescription, builder.getStringAttr(text));

  SmallVector<NamedAttribute> entries;
  llvm::StringSet<> seen;
  for (const schema::Metadata *entry : getTables(model.metadata())) {
    StringRef name = getBytes(entry->name());
    FailureOr<StringRef> bytes =
        file.getBuffer(entry->buffer(), module.getLoc());
    if (failed(bytes) ||
        failed(file.charge(name.size() + bytes->size(), module.getLoc())))
      return failure();
    if (!name.empty() && seen.insert(name).second)
      entries.emplace_back(name, builder.getStringAttr(*bytes));
  }
  if (!entries.empty())
    module->setAttr(attrs::kMetadata, builder.getDictionaryAttr(entries));
  if (std::optional<ZipArchive> archive = ZipArchive::find(file.getContents()))
    module->setAttr(attrs::kAppendedArchive,
                    builder.getStringAttr(archive->relocate(0)));
  return success();
}

/// LiteRT computes each shape anew, so it never sees one that is stored
/// loosely.
static void forgetLooseShapes(func::FuncOp function) {
  WalkResult found = function.walk([](tfl::ShapeRuleInterface op) {
    tfl::ShapeQuery query(op);
    return WalkResult(failure(succeeded(query.run(/*allowLoose=*/true)) &&
                              query.foundLooseResult()));
  });
  if (found.wasInterrupted()) {
    forgetShapes(function);
    updateFunctionType(function);
  }
}

static bool hasUnknownShapes(ModuleOp module) {
  auto isUnknown = [](Type type) {
    auto tensor = dyn_cast<TensorType>(type);
    return tensor && !tensor.hasStaticShape() &&
           !isa<OpaqueType>(tensor.getElementType());
  };
  return module
      .walk([&](Operation *op) {
        return WalkResult(
            failure(llvm::any_of(op->getResultTypes(), isUnknown)));
      })
      .wasInterrupted();
}

OwningOpRef<ModuleOp> importModel(std::unique_ptr<llvm::MemoryBuffer> file,
                                  MLIRContext &context,
                                  const ImportOptions &options) {
  context.loadDialect<func::FuncDialect, tfl::TFLDialect>();
  Location loc = UnknownLoc::get(&context);
  if (isContainer(file->getBuffer())) {
    auto member = takeModel(std::move(file), options.submodel);
    if (!member)
      return emitError(loc, llvm::toString(member.takeError())), nullptr;
    file = std::move(*member);
  }
  FailureOr<ModelFile> model =
      ModelFile::open(std::move(file), options.folder, loc);
  if (failed(model))
    return nullptr;
  OwningOpRef<ModuleOp> module = ModuleOp::create(loc);
  if (failed(readFunctions(*model, *module, options.dynamicShapes)) ||
      failed(readMetadata(*model, *module)) ||
      failed(setInputShapes(*module, options.inputShapes,
                            /*alwaysForget=*/true)) ||
      failed(verify(*module)))
    return nullptr;
  tfl::dropFilterZeroPoints(*module);
  llvm::for_each(module->getOps<func::FuncOp>(), forgetLooseShapes);
  if (hasUnknownShapes(*module) && failed(tfl::refineTypes(*module)))
    return nullptr;
  return module;
}

} // namespace mlir::tosa_opt::tflite
