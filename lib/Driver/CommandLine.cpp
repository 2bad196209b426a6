//===- CommandLine.cpp - What the tools' command lines share --------------===//

#include "Driver/CommandLine.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Path.h"

namespace cl = llvm::cl;

namespace mlir::tosa_opt {

bool InputShapeParser::parse(cl::Option &option, StringRef, StringRef text,
                             tflite::InputShape &value) {
  auto reject = [&] {
    return option.error("expected INDEX_OR_NAME:SHAPE, as in 0:1x224x224x3, "
                        "but got '" +
                        text + "'");
  };
  // A name may have colons too.
  auto [input, shape] = text.rsplit(':');
  if (input.empty() || !text.contains(':'))
    return reject();
  value.input = input.str();
  if (shape.empty())
    return false;
  for (StringRef size : llvm::split(shape, 'x')) {
    int64_t &parsed = value.shape.emplace_back(ShapedType::kDynamic);
    if (size != "?" && (!llvm::to_integer(size, parsed, 10) || parsed < 0))
      return reject();
  }
  return false;
}

ImportFlags::ImportFlags(cl::OptionCategory &category)
    : inputShapes("input-shape", cl::value_desc("INDEX_OR_NAME:1x8x3"),
                  cl::desc("Give an input this shape; may be repeated"),
                  cl::cat(category)),
      dynamicShapes(
          "dynamic-shapes",
          cl::desc("Leave unknown the sizes that a .tflite says may change"),
          cl::cat(category)),
      submodel(
          "submodel", cl::value_desc("INDEX_OR_NAME"),
          cl::desc("The model to read, of several in a .litertlm or a .task"),
          cl::cat(category)) {}

tflite::ImportOptions ImportFlags::getOptions(StringRef modelPath) const {
  tflite::ImportOptions options;
  if (modelPath != "-") {
    StringRef folder = llvm::sys::path::parent_path(modelPath);
    options.folder = folder.empty() ? "." : folder;
  }
  options.dynamicShapes = dynamicShapes;
  options.submodel = submodel;
  options.inputShapes.assign(inputShapes.begin(), inputShapes.end());
  return options;
}

void setVersionPrinter(StringLiteral tool) {
  cl::SetVersionPrinter([tool](raw_ostream &os) {
    os << tool
       << " " TOSA_OPT_VERSION "\nLLVM " LLVM_VERSION_STRING "\nTOSA 1.0\n";
  });
}

llvm::Error parseConversion(StringRef text, TFLToTosaPipelineOptions &options) {
  if (failed(options.parseFromString(text)))
    return llvm::createStringError(
        "--convert takes the options of --tfl-to-tosa-pipeline");
  return llvm::Error::success();
}

} // namespace mlir::tosa_opt
