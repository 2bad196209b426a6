//===- TanhCompiler.cpp - A compiler built on the pipeline ----------------===//
//
// Its device has a unit for tanh and none for the logistic function. So it
// replaces tosa-opt's pattern for LOGISTIC, and it adds one for the custom
// operator "Swish".
//
//   tanh-compiler model.tflite [--linalg]
//
//===----------------------------------------------------------------------===//

#include "Driver.h"

#include "tosa-opt/Builder/TosaBuilder.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"
#include "tosa-opt/Pipelines/TFLToTosaPipeline.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/DialectConversion.h"

#include <cmath>

using namespace mlir;
using tosa_opt::Quantization;
using tosa_opt::TosaBuilder;
namespace tfl = tosa_opt::tfl;

static bool isRankedF32(Value value) {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  return type && type.getElementType().isF32();
}

/// The scale and zero point of an int8 tensor that has one of each.
static std::optional<Quantization> getInt8Quantization(Value value) {
  auto type =
      dyn_cast<quant::UniformQuantizedType>(getElementTypeOrSelf(value));
  if (!type || !type.isSigned() || type.getStorageTypeIntegralWidth() != 8 ||
      !isa<RankedTensorType>(value.getType()))
    return std::nullopt;
  return Quantization{static_cast<float>(type.getScale()),
                      static_cast<int32_t>(type.getZeroPoint()), INT8_MIN,
                      INT8_MAX};
}

/// logistic(x) = tanh(x / 2) / 2 + 1 / 2.
static Value createLogistic(TosaBuilder &b, Value x) {
  return b.add(b.mul(b.unary<tosa::TanhOp>(b.mul(x, 0.5)), 0.5), 0.5);
}

namespace {

/// Where this fails, as on quantized tensors, tosa-opt's pattern is tried.
struct LowerLogistic : OpConversionPattern<tfl::LogisticOp> {
  using OpConversionPattern::OpConversionPattern;

  LogicalResult
  matchAndRewrite(tfl::LogisticOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    if (!isRankedF32(op))
      return failure();
    TosaBuilder b(rewriter, op.getLoc());
    rewriter.replaceOp(op, createLogistic(b, adaptor.getInput()));
    return success();
  }
};

/// swish(x) = x * logistic(x): that formula in f32, and a table in int8.
struct LowerSwish : OpConversionPattern<tfl::CustomOp> {
  using OpConversionPattern::OpConversionPattern;

  LogicalResult
  matchAndRewrite(tfl::CustomOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    if (op.getCustomCode() != "Swish" || op->getNumOperands() != 1 ||
        op->getNumResults() != 1)
      return failure();
    // The op's own values have the scales. The adaptor's are stored integers.
    Value input = op->getOperand(0), result = op->getResult(0);
    Value x = adaptor.getInput().front();
    TosaBuilder b(rewriter, op.getLoc());
    if (isRankedF32(input) && input.getType() == result.getType()) {
      rewriter.replaceOp(op, b.mul(x, createLogistic(b, x)));
      return success();
    }
    std::optional<Quantization> from = getInt8Quantization(input);
    std::optional<Quantization> to = getInt8Quantization(result);
    if (!from || !to)
      return failure();
    auto swish = [](float real) { return real / (1 + std::exp(-real)); };
    rewriter.replaceOp(op, b.lookUp(x, tosa_opt::tabulate8(*from, *to, swish)));
    return success();
  }
};

} // namespace

int main(int argc, char **argv) {
  return runCompiler(argc, argv, [](OpPassManager &pm) {
    tosa_opt::TFLToTosaPipelineOptions options;
    options.extraPatterns = [](const TypeConverter &types,
                               RewritePatternSet &patterns) {
      patterns.add<LowerLogistic, LowerSwish>(types, patterns.getContext(),
                                              /*benefit=*/2);
    };
    tosa_opt::buildTFLToTosaPipeline(pm, options);
  });
}
