//===- ConverterFlags.h - The flags of tflite_convert -----------*- C++ -*-===//

#ifndef TOSA_OPT_TOOLS_TOSA_TRANSLATE_CONVERTERFLAGS_H
#define TOSA_OPT_TOOLS_TOSA_TRANSLATE_CONVERTERFLAGS_H

#include "tosa-opt/TFLiteConverter/Convert.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/StringSaver.h"

#include <list>

namespace mlir::tosa_opt {

class ConverterFlags {
public:
  ConverterFlags();

  llvm::cl::OptionCategory &getCategory() { return category; }
  /// Respells the arguments that tflite_convert takes and LLVM's parser does
  /// not. `saver` holds the new ones.
  SmallVector<const char *> respell(ArrayRef<const char *> arguments,
                                    llvm::StringSaver &saver);
  /// The name of one of these flags that was given, or "".
  StringRef findGivenFlag() const;
  /// Warns of each flag that is ignored.
  llvm::Expected<converter::ConvertOptions> getOptions(StringRef tool) const;

private:
  void ignore(StringRef name);

  using Text = llvm::cl::opt<std::string>;
  using Kind = llvm::cl::opt<tfl::TensorKind>;
  template <typename T>
  using List = llvm::cl::list<T>;

  llvm::cl::OptionCategory category;
  List<std::string> inputArrays;
  Text inputShapes;
  List<std::string> inputDataTypes;
  List<std::string> outputArrays;
  Kind inferenceType, inferenceInputType, inferenceOutputType;
  List<double> meanValues, stdDevValues;
  llvm::cl::opt<double> defaultRangesMin, defaultRangesMax;
  llvm::cl::opt<bool> postTrainingQuantize, quantizeToFloat16;
  Text representativeData;
  List<std::string> keepFloat;
  llvm::cl::opt<bool> minimizeError;
  llvm::cl::opt<double> maxError;
  Text target, quantizationReport;
  enum class OpSet { Builtins, Int8, Int16, SelectTF };
  List<OpSet> targetOps;
  llvm::cl::opt<bool> allowCustomOps;
  List<std::string> customOpDefs;
  Text dumpGraphvizDir;
  llvm::cl::alias quantizeWeights;
  std::list<Text> ignored;
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_TOOLS_TOSA_TRANSLATE_CONVERTERFLAGS_H
