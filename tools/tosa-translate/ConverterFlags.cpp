//===- ConverterFlags.cpp - The flags of tflite_convert -------------------===//

#include "ConverterFlags.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"

namespace cl = llvm::cl;

namespace mlir::tosa_opt {

static cl::ValuesClass getKinds() {
  using tfl::TensorKind;
  return cl::values(
      clEnumValN(TensorKind::Float, "FLOAT", "32-bit float"),
      clEnumValN(TensorKind::Int8, "INT8", "Quantized, signed"),
      clEnumValN(TensorKind::Int16, "INT16",
                 "Quantized to 16 bits, with int8 weights"),
      clEnumValN(TensorKind::UInt8, "UINT8", "Quantized, unsigned"),
      clEnumValN(TensorKind::UInt8, "QUANTIZED_UINT8", "The same as UINT8"));
}

ConverterFlags::ConverterFlags()
    : category("Options of --convert-to-tflite"),
      inputArrays("input_arrays", cl::CommaSeparated, cl::value_desc("A,B"),
                  cl::desc("Start the graph at these tensors"),
                  cl::cat(category)),
      inputShapes("input_shapes", cl::value_desc("1,8,8,3:1,4"),
                  cl::desc("A shape for each input"), cl::cat(category)),
      inputDataTypes(
          "input_data_types", cl::CommaSeparated, cl::value_desc("FLOAT,INT32"),
          cl::desc("An element type for each input"), cl::cat(category)),
      outputArrays("output_arrays", cl::CommaSeparated, cl::value_desc("A,B"),
                   cl::desc("End the graph at these tensors"),
                   cl::cat(category)),
      inferenceType("inference_type", getKinds(),
                    cl::desc("The type of the activations"), cl::cat(category)),
      inferenceInputType("inference_input_type", getKinds(),
                         cl::desc("The type of the inputs, if it is another"),
                         cl::cat(category)),
      inferenceOutputType("inference_output_type", getKinds(),
                          cl::desc("The type of the outputs, if it is another"),
                          cl::cat(category)),
      meanValues("mean_values", cl::CommaSeparated, cl::value_desc("M,M"),
                 cl::desc("For each input: real = (stored - mean) / std"),
                 cl::cat(category)),
      stdDevValues("std_dev_values", cl::CommaSeparated, cl::value_desc("S,S"),
                   cl::desc("See --mean_values"), cl::cat(category)),
      defaultRangesMin("default_ranges_min",
                       cl::desc("The least value of a tensor with no range"),
                       cl::cat(category)),
      defaultRangesMax("default_ranges_max",
                       cl::desc("The greatest value of a tensor with no range"),
                       cl::cat(category)),
      postTrainingQuantize("post_training_quantize",
                           cl::desc("Store weights as int8"),
                           cl::cat(category)),
      quantizeToFloat16("quantize_to_float16",
                        cl::desc("With --post_training_quantize: as f16"),
                        cl::cat(category)),
      representativeData(
          "representative_data", cl::value_desc("FOLDER"),
          cl::desc("Calibrate on the .npy or .npz samples there, "
                   "and make an int8 model"),
          cl::cat(category)),
      keepFloat("keep_float", cl::CommaSeparated, cl::value_desc("GLOB"),
                cl::desc("Leave in float the operators of this name, or whose "
                         "result has it"),
                cl::cat(category)),
      minimizeError("minimize_error",
                    cl::desc("Balance outlier channels, and clip ranges where "
                             "that is more exact"),
                    cl::cat(category)),
      maxError(
          "max_error", cl::value_desc("E"),
          cl::desc(
              "Promote layers until each output's relative error is at most E"),
          cl::cat(category)),
      target(
          "target", cl::value_desc("NAME"),
          cl::desc("With --max_error: promote only to what this device runs"),
          cl::cat(category)),
      quantizationReport("quantization_report", cl::value_desc("FILE"),
                         cl::desc("Write the error of each layer as JSON"),
                         cl::cat(category)),
      targetOps(
          "target_ops", cl::CommaSeparated,
          cl::values(
              clEnumValN(OpSet::Builtins, "TFLITE_BUILTINS",
                         "LiteRT's own (the default)"),
              clEnumValN(OpSet::Int8, "TFLITE_BUILTINS_INT8",
                         "LiteRT's own, on integers"),
              clEnumValN(
                  OpSet::Int16,
                  "EXPERIMENTAL_TFLITE_BUILTINS_ACTIVATIONS_INT16_WEIGHTS_INT8",
                  "The same, with int16 activations"),
              clEnumValN(OpSet::SelectTF, "SELECT_TF_OPS",
                         "TensorFlow's, as Flex ops")),
          cl::desc("The sets of operators to use"), cl::cat(category)),
      allowCustomOps("allow_custom_ops",
                     cl::desc("Write any other operator as a custom op"),
                     cl::cat(category)),
      customOpDefs("custom_opdefs", cl::value_desc("TEXT"),
                   cl::desc("OpDefs in protobuf text; may be repeated"),
                   cl::cat(category)),
      dumpGraphvizDir("dump_graphviz_dir", cl::value_desc("FOLDER"),
                      cl::desc("Draw the graph before and after, as DOT"),
                      cl::cat(category)),
      quantizeWeights("quantize_weights", cl::aliasopt(postTrainingQuantize),
                      cl::desc("The older name of --post_training_quantize")) {
  for (StringRef name : {"conversion_summary_dir", "output_format"})
    ignored.emplace_back(name, cl::Hidden, cl::desc("Ignored"),
                         cl::cat(category));
  for (StringRef name :
       {"allow_nonexistent_arrays", "change_concat_input_ranges",
        "drop_control_dependency", "dump_graphviz_video", "enable_v1_converter",
        "reorder_across_fake_quant"})
    ignore(name);
}

void ConverterFlags::ignore(StringRef name) {
  ignored.emplace_back(name, cl::ValueOptional, cl::Hidden, cl::desc("Ignored"),
                       cl::cat(category));
}

SmallVector<const char *>
ConverterFlags::respell(ArrayRef<const char *> arguments,
                        llvm::StringSaver &saver) {
  SmallVector<const char *> respelled;
  while (!arguments.empty()) {
    StringRef argument = arguments.consume_front();
    auto [flag, value] = argument.split('=');
    StringRef name = flag.starts_with("-") ? flag.ltrim('-') : "";
    if (name.starts_with("experimental_") &&
        !cl::getRegisteredOptions().contains(name))
      ignore(name);
    cl::Option *option = cl::getRegisteredOptions().lookup(name);
    if (!option || !llvm::is_contained(option->Categories, &category)) {
      respelled.push_back(argument.data());
      continue;
    }
    bool hasValue = argument.contains('=');
    StringRef next = arguments.empty() ? "" : arguments.front();
    bool isSwitch = option->getValueExpectedFlag() == cl::ValueOptional;
    // The one experimental flag that is no switch takes a list of operators.
    bool takesNext = !isSwitch || name == "experimental_select_user_tf_ops" ||
                     llvm::is_contained({"true", "false"}, next.lower());
    if (!hasValue && takesNext && !arguments.empty()) {
      value = arguments.consume_front();
      hasValue = true;
    }
    std::string text = isSwitch ? value.lower() : value.str();
    if (option->getMiscFlags() & cl::CommaSeparated)
      text = value.rtrim(',');
    respelled.push_back(hasValue ? saver.save(flag + "=" + text).data()
                                 : argument.data());
  }
  return respelled;
}

StringRef ConverterFlags::findGivenFlag() const {
  for (const auto &[name, option] : cl::getRegisteredOptions())
    if (option->getNumOccurrences() != 0 &&
        llvm::is_contained(option->Categories, &category))
      return name;
  return "";
}

/// Reads `1,8,8,3:?,4`. An input with no sizes keeps its shape.
static llvm::Error parseShapes(StringRef text,
                               converter::ConvertOptions &options) {
  if (text.empty())
    return llvm::Error::success();
  for (StringRef part : llvm::split(text, ':')) {
    auto &shape = options.inputShapes.emplace_back();
    if (part.empty())
      continue;
    shape.emplace();
    for (StringRef word : llvm::split(part.rtrim(','), ',')) {
      word = word.trim();
      int64_t &size = shape->emplace_back(ShapedType::kDynamic);
      if (!llvm::is_contained({"?", "-1", "None"}, word) &&
          (!llvm::to_integer(word, size, 10) || size < 0))
        return llvm::createStringError(
            "--input_shapes must be like 1,8,8,3:1,4, but has the size '" +
            word + "'");
    }
  }
  return llvm::Error::success();
}

/// Rewrites one line on a terminal; a log gets only the last state.
static void printProgress(size_t done, size_t total) {
  bool isLive = llvm::sys::Process::StandardErrIsDisplayed();
  if (isLive || done == total)
    llvm::errs() << "calibrating: " << done << "/" << total << " files"
                 << (done == total ? "\n" : "\r");
}

llvm::Expected<converter::ConvertOptions>
ConverterFlags::getOptions(StringRef tool) const {
  for (const Text &flag : ignored)
    if (flag.getNumOccurrences() != 0)
      llvm::WithColor::warning(llvm::errs(), tool)
          << "--" << flag.ArgStr << " is ignored\n";

  converter::ConvertOptions options;
  if (llvm::Error error = parseShapes(inputShapes, options))
    return error;
  llvm::append_range(options.inputArrays, inputArrays);
  llvm::append_range(options.inputDataTypes, inputDataTypes);
  llvm::append_range(options.outputArrays, outputArrays);
  options.inferenceType = inferenceType;
  options.inferenceInputType = inferenceInputType;
  options.inferenceOutputType = inferenceOutputType;
  llvm::append_range(options.meanValues, meanValues);
  llvm::append_range(options.stdDevValues, stdDevValues);
  if (defaultRangesMin.getNumOccurrences() != 0)
    options.defaultRangesMin = defaultRangesMin;
  if (defaultRangesMax.getNumOccurrences() != 0)
    options.defaultRangesMax = defaultRangesMax;
  options.postTrainingQuantize = postTrainingQuantize;
  options.quantizeToFloat16 = quantizeToFloat16;
  options.representativeData = representativeData;
  options.onProgress = printProgress;
  options.onMessage = [](StringRef line) { llvm::errs() << line << "\n"; };
  llvm::append_range(options.keepFloat, keepFloat);
  options.minimizeError = minimizeError;
  if (maxError.getNumOccurrences() != 0)
    options.maxError = maxError;
  options.target = target;
  options.quantizationReport = quantizationReport;

  auto has = [&](OpSet set) { return llvm::is_contained(targetOps, set); };
  options.integerOpsOnly = (has(OpSet::Int8) || has(OpSet::Int16)) &&
                           !has(OpSet::Builtins) && !has(OpSet::SelectTF);
  options.builtinOps = targetOps.empty() || has(OpSet::Builtins) ||
                       has(OpSet::Int8) || has(OpSet::Int16);
  options.selectTFOps = has(OpSet::SelectTF);
  if (has(OpSet::Int16)) {
    using tfl::TensorKind;
    if (!llvm::is_contained(
            {TensorKind::Inferred, TensorKind::Float, TensorKind::Int16},
            options.inferenceType))
      return llvm::createStringError("--target_ops asks for int16 activations, "
                                     "but --inference_type for 8 bits");
    for (TensorKind *end :
         {&options.inferenceInputType, &options.inferenceOutputType})
      if (*end == TensorKind::Inferred)
        *end = options.inferenceType;
    options.inferenceType = TensorKind::Int16;
  }
  options.allowCustomOps = allowCustomOps;
  llvm::append_range(options.customOpDefs, customOpDefs);
  options.dumpGraphvizDir = dumpGraphvizDir;
  return options;
}

} // namespace mlir::tosa_opt
