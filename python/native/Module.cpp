//===- Module.cpp - A model in MLIR ---------------------------------------===//

#include "Module.h"

#include "Accuracy/Samples.h"
#include "Driver/Input.h"
#include "Runner/Npy.h"
#include "Runner/Signature.h"
#include "Support/Boundary.h"
#include "Support/EntryFunction.h"
#include "Support/Output.h"
#include "tosa-opt/Devices/Passes.h"
#include "tosa-opt/Pipelines/Split.h"
#include "tosa-opt/Target/TOSA/Export.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/Passes.h"

#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

namespace mlir::tosa_opt::python {

using NamedShapes = std::vector<std::pair<std::string, std::vector<int64_t>>>;

/// Reads a .tflite model, or bytecode that the tools wrote. It takes a copy of
/// the bytes, so no change to a file can reach it. Sizes are also left open if
/// the folder `samples` needs that. The context is that of `beside`, or a new
/// one.
static Module read(const nb::bytes &bytes, const nb::bytes &folder,
                   const std::string &submodel, bool dynamicShapes,
                   const NamedShapes &shapes, const nb::bytes &samples,
                   const Module *beside) {
  Module module{beside ? beside->context : std::make_shared<Context>(),
                nullptr};
  MLIRContext &context = module.context->mlir;
  tflite::ImportOptions options{dynamicShapes, {}, folder.c_str(), submodel};
  for (auto [input, shape] : shapes) {
    llvm::replace(shape, int64_t{-1}, ShapedType::kDynamic);
    options.inputShapes.push_back({input, shape});
  }
  StringRef data(bytes.c_str(), bytes.size()), sampleFolder = samples.c_str();
  module.context->run([&] {
    auto copy = llvm::MemoryBuffer::getMemBufferCopy(data, "model");
    module.isTFLite = isTFLite(data);
    if (module.isTFLite) {
      options.dynamicShapes |=
          !sampleFolder.empty() &&
          accuracy::needsOpenSizes(*copy, options, sampleFolder);
      module.op = tflite::importModel(std::move(copy), context, options);
      return success(module.op.get() != nullptr);
    }
    auto sources = std::make_shared<llvm::SourceMgr>();
    sources->AddNewSourceBuffer(std::move(copy), SMLoc());
    module.op = parseSourceFile<ModuleOp>(sources, ParserConfig(&context));
    return success(module.op &&
                   succeeded(applyInputShapes(*module.op, options)));
  });
  return module;
}

/// A copy of `source` as TOSA. With a `function`, that first gets these shapes.
static Module convert(Module &source, const Keywords &keywords,
                      const nb::bytes &function, const Shapes &shapes) {
  Context &context = *source.context;
  StringRef name(function.c_str(), function.size());
  Module result{source.context, nullptr};
  context.run([&] {
    result.op = source.op->clone();
    TFLToTosaPipelineOptions options;
    if (failed(context.configure(options, keywords)) ||
        (!name.empty() &&
         failed(reshapeInputs(result.op->lookupSymbol<func::FuncOp>(name),
                              shapes))))
      return failure();
    if (!source.isTFLite && keywords.size() == keywords.count("weights") &&
        !hasSourceOps(*result.op))
      return success();
    PassManager pm(&context.mlir);
    buildTFLToTosaPipeline(pm, options);
    return pm.run(*result.op);
  });
  return result;
}

static LogicalResult write(ModuleOp module, StringRef format, bool locations,
                           raw_ostream &os) {
  if (format == "tosa")
    return exportTosa(module, os);
  if (format == "text") {
    module.print(os,
                 OpPrintingFlags().enableDebugInfo(locations).assumeVerified());
    os << "\n";
    return success();
  }
  OwningOpRef<ModuleOp> copy = module.clone();
  PassManager pm(module.getContext());
  pm.addPass(createStripDebugInfoPass());
  return success((locations || succeeded(pm.run(*copy))) &&
                 succeeded(writeBytecodeToFile(*copy, os)));
}

nb::object produce(Module &module, const std::optional<nb::bytes> &path,
                   function_ref<LogicalResult(raw_ostream &)> write) {
  std::string bytes;
  const char *file = path ? path->c_str() : nullptr;
  llvm::raw_string_ostream os(bytes);
  module.context->run([&] {
    return file ? module.context->check(writeOutput(file, write)) : write(os);
  });
  return path ? nb::object(nb::none()) : nb::bytes(bytes.data(), bytes.size());
}

static nb::list
describePorts(ArrayRef<Port> ports,
              function_ref<DictionaryAttr(unsigned)> getAttributes) {
  nb::list all;
  for (auto [i, port] : llvm::enumerate(ports)) {
    nb::list names, shape, scales, zeroPoints;
    for (StringRef name : port.names)
      names.append(toPython(name));
    TensorType type = port.getUserType();
    for (int64_t size : type.hasRank() ? type.getShape() : ArrayRef<int64_t>())
      shape.append(ShapedType::isDynamic(size) ? nb::object(nb::none())
                                               : nb::int_(size));
    NamedAttrList attributes(getAttributes(i));
    if (auto values = dyn_cast_or_null<DenseF32ArrayAttr>(
            attributes.get(boundary::kScales)))
      for (float scale : values.asArrayRef())
        scales.append(scale);
    if (auto values = dyn_cast_or_null<DenseI64ArrayAttr>(
            attributes.get(boundary::kZeroPoints)))
      for (int64_t zeroPoint : values.asArrayRef())
        zeroPoints.append(zeroPoint);
    auto axis = dyn_cast_or_null<IntegerAttr>(
        attributes.get(boundary::kQuantizedDimension));
    Type stored = port.type.getElementType();
    all.append(
        nb::make_tuple(names, type.hasRank() ? nb::object(shape) : nb::none(),
                       getNumPyName(port.userElementType), scales, zeroPoints,
                       axis ? axis.getValue().getSExtValue() : 0,
                       getNumPyName(getNpyElementType(stored)),
                       stored.getIntOrFloatBitWidth()));
  }
  return all;
}

/// For each public function of a TOSA module, with the entry first: its name,
/// the keys of its signatures, and its inputs and outputs.
static nb::list describe(Module &module) {
  std::vector<std::pair<func::FuncOp, Signature>> signatures;
  func::FuncOp entry = getEntryFunction(*module.op);
  module.context->run([&] {
    for (auto function : module.op->getOps<func::FuncOp>()) {
      if (!function.isPublic() || function.isExternal())
        continue;
      llvm::Expected<Signature> signature = Signature::get(function);
      if (!signature)
        return module.context->check(signature.takeError());
      signatures.emplace(function == entry ? signatures.begin()
                                           : signatures.end(),
                         function, *signature);
    }
    return module.context->check(findEntry(*module.op, "").takeError());
  });
  nb::list all;
  for (auto &entry : signatures) {
    func::FuncOp function = entry.first;
    nb::list keys;
    if (auto names =
            function->getAttrOfType<ArrayAttr>("tf_saved_model.exported_names"))
      for (Attribute name : names)
        if (auto text = dyn_cast<StringAttr>(name))
          keys.append(toPython(text));
    StringRef name = function.getName();
    all.append(nb::make_tuple(
        nb::bytes(name.data(), name.size()), keys,
        describePorts(entry.second.inputs,
                      [&](unsigned i) { return function.getArgAttrDict(i); }),
        describePorts(entry.second.outputs, [&](unsigned i) {
          return function.getResultAttrDict(i);
        })));
  }
  return all;
}

/// The shapes of the arguments of a function, with -1 for an open size.
static Shapes getInputShapes(Module &module, const nb::bytes &name) {
  Shapes shapes;
  func::FuncOp function = name.size() == 0
                              ? getEntryFunction(*module.op)
                              : module.op->lookupSymbol<func::FuncOp>(
                                    StringRef(name.c_str(), name.size()));
  for (Type type : function ? function.getArgumentTypes() : ArrayRef<Type>()) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    llvm::replace(shapes.emplace_back(tensor ? tensor.getShape().vec()
                                             : std::vector<int64_t>()),
                  ShapedType::kDynamic, int64_t{-1});
  }
  return shapes;
}

void bindModule(nb::module_ &python) {
  python.def("is_imported", [](const nb::bytes &bytes) {
    return isTFLite({bytes.c_str(), bytes.size()});
  });
  python.def("read", read, nb::arg(), nb::arg(), nb::arg(), nb::arg(),
             nb::arg(), nb::arg(), nb::arg().none());
  nb::class_<Module>(python, "Module")
      .def("convert", convert)
      .def(
          "write",
          [](Module &module, const std::string &format, bool locations,
             const std::optional<nb::bytes> &path) {
            return produce(module, path, [&](raw_ostream &os) {
              return write(*module.op, format, locations, os);
            });
          },
          nb::arg(), nb::arg(), nb::arg().none())
      .def("check",
           [](Module &module, const std::string &target,
              const std::string &report) {
             module.context->run([&] {
               PassManager pm(&module.context->mlir);
               pm.addPass(createCheckTargetPass({target, report}));
               return pm.run(*module.op);
             });
           })
      .def("split",
           [](Module &module, const Keywords &keywords, const nb::bytes &path) {
             StringRef folder = path.c_str();
             module.context->run([&] {
               TFLToTosaPipelineOptions options;
               return success(
                   succeeded(module.context->configure(options, keywords)) &&
                   succeeded(splitForTarget(*module.op, options, folder)));
             });
           })
      .def("describe", describe)
      .def("input_shapes", getInputShapes);
}

} // namespace mlir::tosa_opt::python
