//===- CommandLine.h - What the tools' command lines share ------*- C++ -*-===//

#ifndef TOSA_OPT_DRIVER_COMMANDLINE_H
#define TOSA_OPT_DRIVER_COMMANDLINE_H

#include "tosa-opt/Pipelines/TFLToTosaPipeline.h"
#include "tosa-opt/Target/TFLite/Import.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

namespace mlir::tosa_opt {

/// Reads the value of --input-shape.
struct InputShapeParser : llvm::cl::basic_parser<tflite::InputShape> {
  using basic_parser::basic_parser;
  bool parse(llvm::cl::Option &option, StringRef name, StringRef text,
             tflite::InputShape &value);
};

/// The flags --input-shape, --dynamic-shapes and --submodel.
class ImportFlags {
public:
  explicit ImportFlags(llvm::cl::OptionCategory &category);
  tflite::ImportOptions getOptions(StringRef modelPath) const;

private:
  llvm::cl::list<tflite::InputShape, bool, InputShapeParser> inputShapes;
  llvm::cl::opt<bool> dynamicShapes;
  llvm::cl::opt<std::string> submodel;
};

/// Makes --version print our version, LLVM's and TOSA's.
void setVersionPrinter(StringLiteral tool);

/// Reads the value of `--convert`.
llvm::Error parseConversion(StringRef text, TFLToTosaPipelineOptions &options);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_DRIVER_COMMANDLINE_H
