//===- TanhCompiler.cpp - A compiler built on tosa-opt --------------------===//
//
// Its target has a unit for tanh and none for the logistic function. So it
// replaces tosa-opt's pattern for LOGISTIC, and it adds one for the custom
// operator "Swish".
//
//   tanh-compiler model.tflite [--linalg]
//
//===----------------------------------------------------------------------===//

#include "tosa-opt/Conversion/TosaToLinalg.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"
#include "tosa-opt/InitAll.h"
#include "tosa-opt/Pipelines/TFLToTosaPipeline.h"
#include "tosa-opt/Target/TFLite/Import.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Support/FileUtilities.h"
#include "mlir/Transforms/DialectConversion.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
namespace tfl = tosa_opt::tfl;

static bool isRankedF32(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor && tensor.getElementType().isF32();
}

static Value createConstant(ImplicitLocOpBuilder &b, DenseElementsAttr value) {
  return tosa::ConstOp::create(b, value.getType(), value);
}

static Value createProduct(ImplicitLocOpBuilder &b, Value x, Value factor) {
  auto shiftType = RankedTensorType::get({1}, b.getI8Type());
  Value shift = createConstant(b, DenseElementsAttr::get(shiftType, int8_t{0}));
  return tosa::MulOp::create(b, x.getType(), x, factor, shift);
}

/// logistic(x) = tanh(x / 2) / 2 + 1 / 2.
static Value createLogistic(ImplicitLocOpBuilder &b, Value x) {
  auto type = cast<RankedTensorType>(x.getType());
  SmallVector<int64_t> ones(type.getRank(), 1);
  Value half =
      createConstant(b, DenseElementsAttr::get(type.clone(ones), 0.5F));
  Value tanh = tosa::TanhOp::create(b, type, createProduct(b, x, half));
  return tosa::AddOp::create(b, type, createProduct(b, tanh, half), half);
}

namespace {

/// Where this fails, as on quantized tensors, tosa-opt's pattern is tried.
struct LowerLogistic : OpConversionPattern<tfl::LogisticOp> {
  using OpConversionPattern::OpConversionPattern;

  LogicalResult
  matchAndRewrite(tfl::LogisticOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    if (!isRankedF32(op.getType()))
      return failure();
    ImplicitLocOpBuilder b(op.getLoc(), rewriter);
    rewriter.replaceOp(op, createLogistic(b, adaptor.getOperands().front()));
    return success();
  }
};

/// swish(x) = x * logistic(x).
struct LowerSwish : OpConversionPattern<tfl::CustomOp> {
  using OpConversionPattern::OpConversionPattern;

  LogicalResult
  matchAndRewrite(tfl::CustomOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    if (op.getCustomCode() != "Swish" || op->getNumOperands() != 1 ||
        !isRankedF32(op->getOperand(0).getType()) ||
        !llvm::equal(op->getOperandTypes(), op->getResultTypes()))
      return failure();
    ImplicitLocOpBuilder b(op.getLoc(), rewriter);
    Value x = adaptor.getInput().front();
    rewriter.replaceOp(op, createProduct(b, x, createLogistic(b, x)));
    return success();
  }
};

} // namespace

static LogicalResult compile(ModuleOp module, bool toLinalg) {
  tosa_opt::TFLToTosaPipelineOptions options;
  options.extraPatterns = [](const TypeConverter &types,
                             RewritePatternSet &patterns) {
    patterns.add<LowerLogistic, LowerSwish>(types, patterns.getContext(),
                                            /*benefit=*/2);
  };
  PassManager pm(module.getContext());
  tosa_opt::buildTFLToTosaPipeline(pm, options);
  if (toLinalg)
    tosa_opt::buildTosaLowerToLinalgPipeline(pm);
  return pm.run(module);
}

int main(int argc, char **argv) {
  llvm::cl::opt<std::string> path(llvm::cl::Positional, llvm::cl::Required,
                                  llvm::cl::desc("<.tflite or .mlir>"));
  llvm::cl::opt<bool> toLinalg("linalg", llvm::cl::desc("Go on to Linalg"));
  llvm::cl::ParseCommandLineOptions(argc, argv);

  std::string error;
  std::unique_ptr<llvm::MemoryBuffer> file = openInputFile(path, &error);
  if (!file) {
    llvm::errs() << error << "\n";
    return 1;
  }
  DialectRegistry registry;
  tosa_opt::registerDialects(registry);
  MLIRContext context(registry);
  OwningOpRef<ModuleOp> module =
      tosa_opt::tflite::isModel(file->getBuffer())
          ? tosa_opt::tflite::importModel(std::move(file), context)
          : parseSourceString<ModuleOp>(file->getBuffer(), &context, path);
  if (!module || failed(compile(*module, toLinalg)))
    return 1;
  module->print(llvm::outs());
  return 0;
}
