//===- Split.cpp - A model as files for a device and a CPU ----------------===//

#include "tosa-opt/Pipelines/Split.h"

#include "Devices/Partition.h"
#include "Pipelines/Conversion.h"
#include "Support/Boundary.h"
#include "Support/DeadOps.h"
#include "Support/EntryFunction.h"
#include "Support/Json.h"
#include "Support/OutputFiles.h"
#include "Support/SourceLocation.h"
#include "tosa-opt/Target/TOSA/Export.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace mlir::tosa_opt {

namespace json = llvm::json;

static json::Object describeTensor(StringRef name, Type type) {
  auto tensor = cast<TensorType>(type);
  Type element = tensor.getElementType();
  json::Object entry{{"name", toJsonText(name)},
                     {"type", devices::getTypeName(element)}};
  entry["shape"] = nullptr;
  if (tensor.hasRank())
    entry["shape"] =
        json::Array(llvm::map_range(tensor.getShape(), [](int64_t size) {
          return std::max<int64_t>(size, -1);
        }));
  entry["scale"] = entry["zero_point"] = nullptr;
  if (auto uniform = dyn_cast<quant::UniformQuantizedType>(element)) {
    entry["scale"] = uniform.getScale();
    entry["zero_point"] = uniform.getZeroPoint();
  } else if (auto perAxis =
                 dyn_cast<quant::UniformQuantizedPerAxisType>(element)) {
    entry["scale"] = json::Array(perAxis.getScales());
    entry["zero_point"] = json::Array(perAxis.getZeroPoints());
    entry["quantized_dimension"] = perAxis.getQuantizedDimension();
  }
  return entry;
}

namespace {
/// A different name for each tensor that the entry function passes on.
class TensorNames {
public:
  explicit TensorNames(func::FuncOp entry) {
    for (BlockArgument argument : entry.getArguments())
      add(argument, boundary::getInputName(entry, argument.getArgNumber()));
    for (auto [i, result] :
         llvm::enumerate(entry.front().getTerminator()->getOperands()))
      add(result, boundary::getOutputName(entry, i));
  }

  /// Names `value` after `wanted`, unless it has a name.
  void add(Value value, StringRef wanted) {
    if (names.contains(value))
      return;
    std::string stem = wanted.empty() ? "tensor" : toJsonText(wanted),
                name = stem;
    for (size_t i = names.size(); !taken.insert(name).second; ++i)
      name = llvm::formatv("{0}_{1}", stem, i);
    names[value] = name;
  }

  StringRef get(Value value) const { return names.at(value); }

  json::Array describe(ValueRange values) const {
    json::Array entries;
    for (Value value : values)
      entries.push_back(describeTensor(get(value), value.getType()));
    return entries;
  }

private:
  DenseMap<Value, std::string> names;
  llvm::StringSet<> taken;
};
} // namespace

/// Has `part` start with copies of the model's initializers, less what they
/// assign to the variables of other parts.
static void addInitializers(func::FuncOp part, func::FuncOp entry) {
  DenseSet<Attribute> variables;
  part.walk([&](tfl::VarHandleOp handle) {
    variables.insert(devices::getVariableKey(handle));
  });
  if (variables.empty())
    return;
  auto builder = OpBuilder::atBlockBegin(&part.front());
  for (auto call : entry.getOps<tfl::CallOnceOp>()) {
    builder.clone(*call);
    Operation *initializer =
        SymbolTable::lookupSymbolIn(entry->getParentOp(),
                                    call.getSessionInitFunction())
            ->clone();
    part->getBlock()->push_back(initializer);
    initializer->walk([&](tfl::AssignVariableOp assign) {
      auto handle = assign->getOperand(0).getDefiningOp<tfl::VarHandleOp>();
      if (handle && !variables.contains(devices::getVariableKey(handle)))
        assign.erase();
    });
    eraseDeadOps(initializer);
  }
}

/// The part that `call` runs, as a model of its own.
static OwningOpRef<ModuleOp> extractPart(func::CallOp call, func::FuncOp part,
                                         TensorNames &names) {
  auto entry = call->getParentOfType<func::FuncOp>();
  OwningOpRef<ModuleOp> model =
      ModuleOp::create(entry->getParentOp()->getLoc());
  part->remove();
  model->push_back(part);
  part.setName("main");
  part.setPublic();
  Builder b(part);
  for (auto [i, input] : llvm::enumerate(call.getOperands()))
    part.setArgAttr(i, boundary::kName, b.getStringAttr(names.get(input)));
  for (auto [i, output] :
       llvm::enumerate(part.front().getTerminator()->getOperands())) {
    names.add(call.getResult(i),
              getTensorName(output.getLoc(),
                            cast<OpResult>(output).getResultNumber()));
    part.setResultAttr(i, boundary::kName,
                       b.getStringAttr(names.get(call.getResult(i))));
  }
  addInitializers(part, entry);
  return model;
}

/// What `state=arguments` has added to the converted `part`.
static json::Array describeState(func::FuncOp part) {
  json::Array entries;
  for (BlockArgument argument : part.getArguments()) {
    unsigned i = argument.getArgNumber();
    auto initial =
        part.getArgAttrOfType<ElementsAttr>(i, boundary::kInitialValue);
    if (!initial)
      continue;
    json::Object entry =
        describeTensor(boundary::getInputName(part, i), argument.getType());
    bool isFloat = isa<FloatType>(initial.getElementType());
    entry["initial_value"] = isFloat ? json::Array(readFloats(initial))
                                     : json::Array(readInts(initial));
    entries.push_back(std::move(entry));
  }
  return entries;
}

static LogicalResult
writeFolder(ModuleOp module, StringRef folder,
            ArrayRef<std::pair<std::string, std::string>> files) {
  auto paths = llvm::map_to_vector(files, [&](const auto &file) {
    SmallString<128> path(folder);
    llvm::sys::path::append(path, file.first);
    return std::string(path);
  });
  std::error_code code = llvm::sys::fs::create_directories(folder);
  llvm::Error error = code ? llvm::createFileError(folder, code)
                           : writeFiles(paths, [&](size_t i, raw_ostream &os) {
                               os << files[i].second;
                             });
  if (error)
    return emitError(module.getLoc(), "cannot write ")
           << llvm::toString(std::move(error));
  return success();
}

LogicalResult splitForTarget(ModuleOp module,
                             const TFLToTosaPipelineOptions &options,
                             StringRef folder,
                             const tflite::ExportOptions &forCPU) {
  PassManager converter(module.getContext());
  buildTFLToTosaPipeline(converter, options);
  DialectRegistry dialects;
  converter.getDependentDialects(dialects);
  module.getContext()->appendDialectRegistry(dialects);
  for (StringRef name : dialects.getDialectNames())
    module.getContext()->getOrLoadDialect(name);

  FailureOr<devices::NamedDevice> device = devices::lookUpDevice(
      module.getContext(), options.target, getConversion(options));
  if (failed(device) ||
      failed(devices::partition(module, *device, devices::Outline::AllParts)))
    return failure();
  func::FuncOp entry = getEntryFunction(module);
  if (!entry)
    return emitError(module.getLoc(), "the module has no public function");
  for (auto function : module.getOps<func::FuncOp>())
    if (function != entry && !function.getOps<func::CallOp>().empty())
      return emitError(function.getLoc(),
                       "cannot split a model with more than one signature");
  ValueRange results = entry.front().getTerminator()->getOperands();
  for (Value result : results)
    if (result.getDefiningOp() && !result.getDefiningOp<func::CallOp>())
      return emitError(result.getLoc(),
                       "cannot split a model that has a constant as an output");

  TensorNames names(entry);
  SmallVector<std::pair<std::string, std::string>> files;
  json::Array parts;
  SymbolTable symbols(module);
  for (auto call : entry.getOps<func::CallOp>()) {
    auto part = symbols.lookup<func::FuncOp>(call.getCallee());
    bool isOnDevice = part->removeAttr(devices::kTargetAttrName) != nullptr;
    OwningOpRef<ModuleOp> model = extractPart(call, part, names);
    std::string name = llvm::formatv("part{0}.{1}", files.size(),
                                     isOnDevice ? "tosa" : "tflite");
    llvm::raw_string_ostream os(files.emplace_back(name, "").second);
    if (isOnDevice
            ? failed(converter.run(*model)) || failed(exportTosa(*model, os))
            : failed(tflite::exportModel(*model, os, forCPU)))
      return failure();
    parts.push_back(
        json::Object{{"file", name},
                     {"runs_on", isOnDevice ? "device" : "cpu"},
                     {"inputs", names.describe(call.getOperands())},
                     {"outputs", names.describe(call.getResults())},
                     {"state", describeState(getEntryFunction(*model))}});
  }
  if (llvm::none_of(files, [](const auto &file) {
        return StringRef(file.first).ends_with("tosa");
      }))
    emitWarning(module.getLoc(), "no part of the model runs on target '")
        << device->name << "'; --tfl-check-target says why";

  json::Value plan =
      json::Object{{"version", 1},
                   {"target", toJsonText(device->name)},
                   {"inputs", names.describe(entry.getArguments())},
                   {"outputs", names.describe(results)},
                   {"parts", std::move(parts)}};
  files.emplace_back("plan.json", llvm::formatv("{0:2}\n", plan));
  return writeFolder(module, folder, files);
}

} // namespace mlir::tosa_opt
