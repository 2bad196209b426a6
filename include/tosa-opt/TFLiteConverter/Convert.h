//===- Convert.h - From TF or TFL to a .tflite file -------------*- C++ -*-===//

#ifndef TOSA_OPT_TFLITECONVERTER_CONVERT_H
#define TOSA_OPT_TFLITECONVERTER_CONVERT_H

#include "tosa-opt/Dialect/TFL/Quantize/Passes.h"
#include "tosa-opt/Target/TFLite/Export.h"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace mlir::tosa_opt::converter {

/// Each field is the flag of `tosa-translate` with that name, which
/// docs/converting-to-tflite.md describes.
struct ConvertOptions {
  std::vector<std::string> inputArrays;
  std::vector<std::string> outputArrays;
  /// One for each input, or none. An input with no shape here keeps its own.
  std::vector<std::optional<std::vector<int64_t>>> inputShapes;
  /// One for each input, or none: FLOAT, INT32, DT_INT32 and so on.
  std::vector<std::string> inputDataTypes;

  tfl::TensorKind inferenceType = tfl::TensorKind::Inferred;
  tfl::TensorKind inferenceInputType = tfl::TensorKind::Inferred;
  tfl::TensorKind inferenceOutputType = tfl::TensorKind::Inferred;
  std::vector<double> meanValues;
  std::vector<double> stdDevValues;
  std::optional<double> defaultRangesMin;
  std::optional<double> defaultRangesMax;
  bool postTrainingQuantize = false;
  bool quantizeToFloat16 = false;
  std::string representativeData;
  /// Told of each file of that folder that has been run, and of their number.
  std::function<void(size_t done, size_t total)> onProgress;

  /// The two values of --target_ops.
  bool builtinOps = true;
  bool selectTFOps = false;
  bool allowCustomOps = false;
  std::vector<std::string> customOpDefs;

  std::string dumpGraphvizDir;
  tflite::ExportOptions exportOptions;

  std::vector<std::string> keepFloat = {};
  /// The next four need `representativeData`.
  bool minimizeError = false;
  std::optional<double> maxError = {};
  std::string target = {};
  std::string quantizationReport = {};
  /// Whether --target_ops has only the sets of integer operators.
  bool integerOpsOnly = false;
  /// Given each line in which calibration tells of its steps and its results.
  std::function<void(StringRef line)> onMessage = {};
};

/// Converts a verified module of TF or TFL ops, which is used up, and writes a
/// .tflite file. Errors and warnings are diagnostics; on failure `os` gets
/// nothing.
LogicalResult convertToTFLite(ModuleOp module, raw_ostream &os,
                              const ConvertOptions &options = {});

} // namespace mlir::tosa_opt::converter

#endif // TOSA_OPT_TFLITECONVERTER_CONVERT_H
