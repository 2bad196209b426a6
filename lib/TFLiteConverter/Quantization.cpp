//===- Quantization.cpp - What the options of quantization ask ------------===//

#include "TFLiteConverter/Quantization.h"

#include "Accuracy/Samples.h"
#include "Devices/Lookup.h"
#include "Dialect/TFL/Quantize/Quantize.h"
#include "TFLiteConverter/Calibration/Calibrate.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/Pass/PassManager.h"

namespace mlir::tosa_opt::converter {

using tfl::TensorKind;

LogicalResult settleQuantization(ConvertOptions &options, Location loc) {
  bool calibrates = !options.representativeData.empty();
  if (options.defaultRangesMin.has_value() !=
      options.defaultRangesMax.has_value())
    return emitError(loc,
                     "default_ranges_min and default_ranges_max go together");
  if (options.quantizeToFloat16 &&
      (calibrates || !options.postTrainingQuantize))
    return emitError(loc, "quantize_to_float16 needs post_training_quantize, "
                          "and no representative_data");
  if (!calibrates && (options.minimizeError || options.maxError ||
                      !options.quantizationReport.empty()))
    return emitError(loc, "minimize_error, max_error and quantization_report "
                          "need representative_data");
  if (options.maxError && !(*options.maxError > 0))
    return emitError(loc, "max_error must be above zero");
  if (!options.target.empty() && !options.maxError)
    return emitError(
        loc, "target limits what max_error promotes to, and so needs it");

  TensorKind &inner = options.inferenceType;
  TensorKind &input = options.inferenceInputType;
  TensorKind &output = options.inferenceOutputType;
  if (calibrates) {
    options.postTrainingQuantize = false;
    for (TensorKind *kind : {&input, &output})
      if (*kind == TensorKind::Inferred && inner == TensorKind::Float)
        *kind = TensorKind::Float;
    if (!isQuantized(inner))
      inner = TensorKind::Int8;
  } else if (options.postTrainingQuantize) {
    if (isQuantized(inner) || isQuantized(input) || isQuantized(output))
      emitWarning(loc, "post_training_quantize overrides the inference types: "
                       "inputs, outputs and activations stay FLOAT");
    inner = TensorKind::Float;
  } else if (!isQuantized(inner) && isQuantized(input)) {
    inner = input;
  } else if (!isQuantized(inner) && isQuantized(output)) {
    return emitError(loc, "a quantized inference_output_type needs a quantized "
                          "inference_type");
  }
  if (!isQuantized(inner) &&
      (!options.meanValues.empty() || options.defaultRangesMin))
    emitWarning(loc, "mean_values, std_dev_values and default ranges are "
                     "ignored, since activations stay FLOAT");
  if (options.integerOpsOnly && !isQuantized(inner))
    return emitError(loc,
                     "target_ops has only integer operators, so the model "
                     "needs representative_data or a quantized inference_type");
  if (!options.keepFloat.empty() && !isQuantized(inner) &&
      !options.postTrainingQuantize)
    return emitError(loc, "keep_float has no use: nothing is quantized");
  return success();
}

static LogicalResult checkPatterns(ModuleOp module,
                                   ArrayRef<std::string> patterns) {
  for (StringRef pattern : patterns) {
    FailureOr<SmallVector<Operation *>> ops =
        tfl::findMatchingOps(module, pattern);
    if (failed(ops))
      return failure();
    if (ops->empty())
      return emitError(UnknownLoc::get(module.getContext()),
                       "keep_float: no tensor or operator is named '")
             << pattern << "'";
  }
  return success();
}

static LogicalResult quantizeWeights(ModuleOp module,
                                     const ConvertOptions &options) {
  tfl::TFLQuantizeWeightsPassOptions weights;
  weights.float16 = options.quantizeToFloat16;
  llvm::append_range(weights.keepFloat, options.keepFloat);
  PassManager pm(module.getContext());
  pm.addNestedPass<func::FuncOp>(tfl::createTFLQuantizeWeightsPass(weights));
  if (failed(pm.run(module)))
    return failure();
  if (!weights.float16 &&
      !module.walk([](tfl::QConstOp) { return WalkResult::interrupt(); })
           .wasInterrupted())
    emitWarning(UnknownLoc::get(module.getContext()),
                "nothing was quantized: no layer has float weights of ")
        << weights.minElements << " elements or more";
  return success();
}

static tfl::TFLQuantizePassOptions
getPassOptions(const ConvertOptions &options) {
  tfl::TFLQuantizePassOptions quantize;
  quantize.useUnsigned = options.inferenceType == TensorKind::UInt8;
  quantize.int16 = options.inferenceType == TensorKind::Int16;
  quantize.inputType = options.inferenceInputType;
  quantize.outputType = options.inferenceOutputType;
  quantize.kernels = options.exportOptions.kernels;
  llvm::append_range(quantize.keepFloat, options.keepFloat);
  llvm::append_range(quantize.meanValues, options.meanValues);
  llvm::append_range(quantize.stdDevValues, options.stdDevValues);
  if (options.defaultRangesMin)
    quantize.defaultRange = {*options.defaultRangesMin,
                             *options.defaultRangesMax};
  return quantize;
}

static LogicalResult calibrate(ModuleOp module, const ConvertOptions &options,
                               std::string &report) {
  FailureOr<devices::NamedDevice> target = devices::NamedDevice();
  if (!options.target.empty() &&
      failed(target =
                 devices::lookUpDevice(module.getContext(), options.target)))
    return failure();
  auto onProgress = [&](size_t done, size_t total) {
    if (options.onProgress)
      options.onProgress(done, total);
  };
  auto say = [&](const Twine &line) {
    if (options.onMessage)
      options.onMessage(line.str());
  };
  return calibrateAndQuantize(
      module, getPassOptions(options),
      {options.representativeData, options.minimizeError || options.maxError,
       options.maxError, !options.integerOpsOnly, target->device.get(),
       options.quantizationReport.empty() ? nullptr : &report, onProgress,
       say});
}

static LogicalResult checkIntegerOnly(ModuleOp module) {
  bool isSound = true;
  module.walk([&](tfl::BuiltinOpInterface op) {
    if (isa<tfl::DequantizeOp, tfl::QuantizeOp>(op) ||
        tfl::getFloatOperands(op).empty())
      return;
    emitError(op.getLoc(), "'")
        << op->getName()
        << "' stays in float, which needs TFLITE_BUILTINS in target_ops";
    isSound = false;
  });
  return success(isSound);
}

LogicalResult quantizeModel(ModuleOp module, const ConvertOptions &options,
                            std::string &report) {
  if (failed(checkPatterns(module, options.keepFloat)))
    return failure();
  if (options.postTrainingQuantize)
    return quantizeWeights(module, options);
  if (failed(options.representativeData.empty()
                 ? tfl::quantize(accuracy::getSignatures(module),
                                 getPassOptions(options))
                 : calibrate(module, options, report)))
    return failure();
  return options.integerOpsOnly ? checkIntegerOnly(module) : success();
}

} // namespace mlir::tosa_opt::converter
