//===- Convert.cpp - From TF or TFL to a .tflite file ---------------------===//

#include "tosa-opt/TFLiteConverter/Convert.h"

#include "Conversion/TFToTFL/Translate.h"
#include "Dialect/TF/IR/Node.h"
#include "Dialect/TFL/Quantize/Annotations.h"
#include "Dialect/TFL/Quantize/Rules.h"
#include "Dialect/TFL/Transforms/Prepare.h"
#include "Support/EntryFunction.h"
#include "Support/Output.h"
#include "Support/Trial.h"
#include "TFLiteConverter/Graphviz.h"
#include "TFLiteConverter/Quantization.h"
#include "TFLiteConverter/Transforms/CustomOps.h"
#include "Target/TFLite/InputShapes.h"
#include "Target/TFLite/Kernels.h"
#include "Target/TFLite/ModelAttributes.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"
#include "tosa-opt/TFLiteConverter/Transforms/Passes.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"

namespace mlir::tosa_opt::converter {

using tfl::TensorKind;

/// The element type that tflite_convert or TensorFlow calls `name`, or null.
static Type getDataType(StringRef name, Builder builder) {
  std::string upper = name.upper();
  name = upper;
  name.consume_front("DT_");
  return llvm::StringSwitch<Type>(name)
      .Cases({"FLOAT", "FLOAT32"}, builder.getF32Type())
      .Cases({"HALF", "FLOAT16"}, builder.getF16Type())
      .Cases({"DOUBLE", "FLOAT64"}, builder.getF64Type())
      .Cases({"INT8", "QINT8", "QUANTIZED_INT8"}, builder.getI8Type())
      .Cases({"UINT8", "QUINT8", "QUANTIZED_UINT8"},
             builder.getIntegerType(8, /*isSigned=*/false))
      .Case("INT16", builder.getI16Type())
      .Case("INT32", builder.getI32Type())
      .Case("INT64", builder.getI64Type())
      .Case("BOOL", builder.getI1Type())
      .Case("STRING",
            tf::TFTypeDialect::getType(builder.getContext(), "string"))
      .Default(nullptr);
}

static bool containsOp(ModuleOp module, function_ref<bool(Operation *)> test) {
  return module
      .walk([&](Operation *op) { return WalkResult(failure(test(op))); })
      .wasInterrupted();
}

namespace {
class TFLiteConverter {
public:
  TFLiteConverter(ModuleOp module, const ConvertOptions &options)
      : module(module), options(options),
        loc(UnknownLoc::get(module.getContext())) {}

  LogicalResult run(raw_ostream &os);

private:
  LogicalResult runPass(std::unique_ptr<Pass> pass);
  LogicalResult dump(StringRef name);
  LogicalResult checkCount(size_t count, StringRef flag);
  LogicalResult setInputTypes();
  LogicalResult setBoundary();
  LogicalResult translate(Operation *root, SetVector<Operation *> kept);
  LogicalResult translateWithFallback();

  func::FuncOp getEntry() const { return getEntryFunction(module); }
  bool hasIntegerInference() const {
    return isQuantized(options.inferenceType);
  }

  ModuleOp module;
  ConvertOptions options;
  Location loc;
};
} // namespace

LogicalResult TFLiteConverter::runPass(std::unique_ptr<Pass> pass) {
  PassManager pm(module.getContext(), ModuleOp::getOperationName(),
                 OpPassManager::Nesting::Implicit);
  pm.addPass(std::move(pass));
  return pm.run(module);
}

LogicalResult TFLiteConverter::dump(StringRef name) {
  if (options.dumpGraphvizDir.empty())
    return success();
  llvm::Error error = llvm::errorCodeToError(
      llvm::sys::fs::create_directories(options.dumpGraphvizDir));
  if (!error)
    error = writeOutput((options.dumpGraphvizDir + "/" + name).str(),
                        [&](raw_ostream &os) {
                          printGraphviz(module, os);
                          return success();
                        });
  if (error)
    return emitError(loc, "cannot write a graph in '")
           << options.dumpGraphvizDir
           << "': " << llvm::toString(std::move(error));
  return success();
}

//===----------------------------------------------------------------------===//
// The boundary
//===----------------------------------------------------------------------===//

LogicalResult TFLiteConverter::checkCount(size_t count, StringRef flag) {
  if (count == 0 || count == getEntry().getNumArguments())
    return success();
  return emitError(loc, "the model has ")
         << getEntry().getNumArguments() << " input(s), but there are " << count
         << " " << flag;
}

LogicalResult TFLiteConverter::setInputTypes() {
  func::FuncOp entry = getEntry();
  auto builder = OpBuilder::atBlockBegin(&entry.front());
  for (auto [name, argument] :
       llvm::zip(options.inputDataTypes, entry.getArguments())) {
    Type element = getDataType(name, builder);
    auto old = dyn_cast<TensorType>(argument.getType());
    if (!element || !old)
      return emitError(loc, "'") << name << "' is no type for an input";
    if (element == old.getElementType())
      continue;
    // With a scale to go by, 8-bit data stands for the floats that are read.
    if (element.isInteger(8) && tfl::isFloat(argument) &&
        (hasIntegerInference() || isQuantized(options.inferenceInputType) ||
         !options.meanValues.empty() || !options.representativeData.empty() ||
         StringRef(name).contains_insensitive("Q"))) {
      if (options.inferenceInputType == TensorKind::Inferred)
        options.inferenceInputType =
            element.isUnsignedInteger() ? TensorKind::UInt8 : TensorKind::Int8;
      continue;
    }
    auto converted =
        tfl::CastOp::create(builder, argument.getLoc(), old, argument);
    argument.replaceAllUsesExcept(converted, converted);
    argument.setType(old.clone(element));
  }
  tflite::updateFunctionType(entry);
  return success();
}

LogicalResult TFLiteConverter::setBoundary() {
  if (!options.inputArrays.empty() || !options.outputArrays.empty()) {
    CutGraphPassOptions cut;
    cut.inputs.assign(options.inputArrays.begin(), options.inputArrays.end());
    cut.outputs.assign(options.outputArrays.begin(),
                       options.outputArrays.end());
    if (failed(runPass(createCutGraphPass(cut))))
      return failure();
  }
  // This leaves as arguments only the true inputs.
  if (failed(replaceRecurrentHints(module)) || failed(tf::resolve(module)))
    return failure();
  if (!getEntry())
    return emitError(loc, "there is no public function to convert");
  if (failed(checkCount(options.inputShapes.size(), "input_shapes")) ||
      failed(checkCount(options.inputDataTypes.size(), "input_data_types")) ||
      failed(tfl::checkInputStatistics(getEntry(), options.meanValues,
                                       options.stdDevValues)))
    return failure();

  std::vector<tflite::InputShape> shapes;
  for (auto [i, shape] : llvm::enumerate(options.inputShapes))
    if (shape)
      shapes.push_back({std::to_string(i), *shape});
  if (failed(tflite::setInputShapes(module, shapes, /*alwaysForget=*/false)) ||
      failed(setInputTypes()))
    return failure();
  if (shapes.empty())
    return success();
  return success(succeeded(verify(module)) &&
                 succeeded(tfl::refineShapes(module)));
}

//===----------------------------------------------------------------------===//
// Operators
//===----------------------------------------------------------------------===//

/// Spells out the broadcasts that a kernel cannot do itself.
static void broadcastOperands(Operation *op) {
  if (!tflite::needsEqualShapes(op))
    return;
  auto result = cast<ShapedType>(op->getResult(0).getType());
  if (!result.hasStaticShape())
    return;
  OpBuilder builder(op);
  DenseIntElementsAttr sizes = builder.getI64TensorAttr(result.getShape());
  Value shape =
      tfl::createConstant(builder, op->getLoc(), sizes.getType(), sizes);
  for (OpOperand &operand : op->getOpOperands()) {
    Type type =
        cast<ShapedType>(operand.get().getType()).clone(result.getShape());
    if (type != operand.get().getType())
      operand.set(tfl::BroadcastToOp::create(builder, op->getLoc(), type,
                                             operand.get(), shape));
  }
}

/// Saves LiteRT an operator: a reshape that changes nothing, or an activation
/// that the arithmetic before it can apply.
static void simplify(Operation *op) {
  if (!isa<tfl::ReshapeOp, tfl::ReluOp, tfl::Relu6Op>(op))
    return;
  Value input = op->getOperand(0);
  auto type = cast<ShapedType>(input.getType());
  if (type != op->getResult(0).getType() || !type.hasStaticShape())
    return;
  Operation *source = input.getDefiningOp();
  if (!isa<tfl::ReshapeOp>(op)) {
    constexpr StringLiteral kActivation = "fused_activation_function";
    if (!isa_and_present<tfl::AddOp, tfl::SubOp, tfl::MulOp>(source) ||
        !input.hasOneUse() || !tfl::isFloat(input) ||
        source->getAttrOfType<StringAttr>(kActivation) != "NONE")
      return;
    source->setAttr(kActivation,
                    StringAttr::get(op->getContext(),
                                    isa<tfl::ReluOp>(op) ? "RELU" : "RELU6"));
    source->setLoc(op->getLoc());
  } else if (isa<BlockArgument>(input)) {
    // A model's output is a tensor of its own, with its own name.
    return;
  }
  op->replaceAllUsesWith(ValueRange(input));
  op->erase();
}

/// Translates the TF ops of `root`, except for the `kept` ones.
LogicalResult TFLiteConverter::translate(Operation *root,
                                         SetVector<Operation *> kept) {
  if (!options.builtinOps)
    root->walk([&](Operation *op) {
      if (!tf::getOperatorName(op).empty() && !tf::isOperator(op, {"Const"}))
        kept.insert(op);
    });
  tf::keepListsTogether(root, kept);
  if (failed(tf::translate(root, kept.getArrayRef(),
                           /*keepFakeQuant=*/hasIntegerInference())) ||
      failed(tfl::prepare(root)))
    return failure();
  root->walk(broadcastOperands);
  return success();
}

/// A TF op whose builtin has no kernel for its type or rank may still be a Flex
/// or custom op. That shows only once a copy is translated.
LogicalResult TFLiteConverter::translateWithFallback() {
  SetVector<Operation *> kept;
  if (options.selectTFOps || options.allowCustomOps) {
    Trial trial(module);
    trial.traceOriginals();
    if (failed(translate(trial.getRoot(), {})))
      return failure();
    trial.getRoot()->walk([&](tfl::BuiltinOpInterface op) {
      Operation *original = trial.findOriginal(op);
      if (!tf::getOperatorName(original).empty() &&
          !tf::isOperator(original, {"Const"}) && !tflite::isShapeCast(op) &&
          !tflite::findKernelProblem(op, options.exportOptions.kernels).empty())
        kept.insert(original);
    });
  }
  return translate(module, std::move(kept));
}

/// Drops the metadata that tells of the converter and the operator versions of
/// the file that was read.
static void dropStaleMetadata(ModuleOp module) {
  NamedAttrList entries(
      module->getAttrOfType<DictionaryAttr>(tflite::attrs::kMetadata));
  entries.erase("CONVERSION_METADATA");
  entries.erase("min_runtime_version");
  module->setAttr(tflite::attrs::kMetadata,
                  entries.getDictionary(module.getContext()));
}

LogicalResult TFLiteConverter::run(raw_ostream &os) {
  module.getContext()->loadDialect<tfl::TFLDialect>();
  if (!options.builtinOps && !options.selectTFOps)
    return emitError(loc, "target_ops allows no operator");
  if (!options.builtinOps &&
      containsOp(module, llvm::IsaPred<tfl::BuiltinOpInterface>))
    return emitError(loc, "the model has TFLite builtins, so target_ops needs "
                          "TFLITE_BUILTINS");
  FailureOr<OpDefs> defs = readOpDefs(options.customOpDefs, loc);
  if (failed(defs) || failed(dump("toco_AT_IMPORT.dot")) ||
      failed(setBoundary()) || failed(settleQuantization(options, loc)))
    return failure();

  // A model that is only copied keeps its sparse weights and shape arithmetic.
  // Preparing one would erase its statistics.
  bool quantizes = hasIntegerInference() || options.postTrainingQuantize;
  bool usesStatistics =
      hasIntegerInference() && containsOp(module, [](Operation *op) {
        return op->getName().getStringRef() == "quantfork.stats";
      });
  bool hasAnnotations = containsOp(module, [](Operation *op) {
    return op->getName().getDialectNamespace() == "quantfork";
  });
  if (tf::containsTensorFlow(module)) {
    if (failed(translateWithFallback()))
      return failure();
    module.walk(simplify);
  } else if ((quantizes || hasAnnotations) && !usesStatistics &&
             failed(tfl::prepare(module))) {
    return failure();
  }

  module.walk(broadcastOperands);
  std::string report;
  if (quantizes) {
    if (failed(quantizeModel(module, options, report)))
      return failure();
    dropStaleMetadata(module);
  }
  if (failed(makeCustomOps(module, *defs, options.selectTFOps,
                           options.allowCustomOps)) ||
      failed(verify(module)) || failed(dump("toco_AFTER_TRANSFORMATIONS.dot")))
    return failure();
  if (!options.quantizationReport.empty())
    if (llvm::Error error =
            writeOutput(options.quantizationReport, [&](raw_ostream &file) {
              file << report;
              return success();
            }))
      return emitError(loc, llvm::toString(std::move(error)));
  return tflite::exportModel(module, os, options.exportOptions);
}

LogicalResult convertToTFLite(ModuleOp module, raw_ostream &os,
                              const ConvertOptions &options) {
  return TFLiteConverter(module, options).run(os);
}

} // namespace mlir::tosa_opt::converter
