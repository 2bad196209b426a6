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
      targetOps("target_ops", cl::CommaSeparated,
                cl::values(clEnumValN(OpSet::Builtins, "TFLITE_BUILTINS",
                                      "LiteRT's own (the default)"),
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
                      cl::cat(category)) {
  ignored.emplace_back("output_format", cl::Hidden, cl::desc("Ignored"),
                       cl::cat(category));
  for (StringRef name :
       {"allow_nonexistent_arrays", "change_concat_input_ranges",
        "drop_control_dependency", "dump_graphviz_video",
        "reorder_across_fake_quant"})
    ignored.emplace_back(name, cl::ValueOptional, cl::Hidden,
                         cl::desc("Ignored"), cl::cat(category));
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
    for (StringRef word : llvm::split(part, ',')) {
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
  options.builtinOps =
      targetOps.empty() || llvm::is_contained(targetOps, OpSet::Builtins);
  options.selectTFOps = llvm::is_contained(targetOps, OpSet::SelectTF);
  options.allowCustomOps = allowCustomOps;
  llvm::append_range(options.customOpDefs, customOpDefs);
  options.dumpGraphvizDir = dumpGraphvizDir;
  return options;
}

} // namespace mlir::tosa_opt
