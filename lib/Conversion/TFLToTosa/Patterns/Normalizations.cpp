//===- Normalizations.cpp - Softmax and norms of rows ---------------------===//

#include "Builder/Rescaling.h"
#include "Conversion/TFLToTosa/Patterns/Families.h"
#include "Quant/FixedPoint.h"
#include "Quant/FixedPointTables.h"

#include <cmath>

namespace mlir::tosa_opt {

static Value reduceRows(PatternContext &c, Reduction kind, Value x) {
  return c.reduce(kind, x, getRank(x) - 1);
}

/// Each element less the largest of its row, in float or i32.
static Value subtractLargest(PatternContext &c, Value x) {
  Value largest = reduceRows(c, Reduction::Max, x);
  if (isFloat(x))
    return c.sub(x, largest);
  Value wide = rescaleByOne(c, x, c.i32);
  return c.sub(wide, rescaleByOne(c, largest, c.i32));
}

/// Requires floats, or quantized elements of at most `width` bits.
static bool requireRows(Operation *op, PatternContext &c, unsigned width) {
  for (Value value : {op->getOperand(0), Value(op->getResult(0))}) {
    bool isInteger = isQuantized(op->getOperand(0)) && isQuantized(value) &&
                     getStorageElement(value).getIntOrFloatBitWidth() <= width;
    if (!isInteger && !(isFloat(op->getOperand(0)) && isFloat(value))) {
      c.refuseType(value);
      return false;
    }
  }
  return true;
}

/// LiteRT's kernel for each op here has one quantization of its result. It
/// rejects another for int8 and int16, and ignores it for uint8. Gives whether
/// the kernel's result can be used as it is.
static bool hasKernelScale(PatternContext &c, Value result, float scale,
                           int32_t zeroPoint) {
  Quantization q = c.getQuantization(result);
  return isUnsigned(result) || (q.zeroPoint == zeroPoint &&
                                std::abs(q.scale - scale) <= scale / 1000);
}

/// Rescales `x`, which counts steps of `scale`, for a result that is not
/// quantized as the kernel's is.
static Value requantize(PatternContext &c, Value x, double scale,
                        Value result) {
  return c.rescaleTo(result, x,
                     Multiplier::get(scale / c.getQuantization(result).scale));
}

namespace {
/// The exponentials of an 8-bit softmax, in Q0.31, and their sums in Q12.19.
struct Exponentials {
  Exponentials(PatternContext &c, Value input, float beta)
      : tables(tabulateSoftmax(double{beta} * c.getQuantization(input).scale)) {
    index = rescaleByOne(c, subtractLargest(c, c.get(input)), c.i8, 0, 127);
    each = c.lookUp(index, tables.exponentials);
    sum = reduceRows(c, Reduction::Sum, c.shiftRight(each, 12, /*round=*/true));
  }
  SoftmaxTables tables;
  Value index, each, sum;
};
} // namespace

static Value softmax8(tfl::SoftmaxOp op, PatternContext &c) {
  Exponentials exponentials(c, op.getInput(), op.getBeta());
  auto [inverse, shift] =
      fixed_point::reciprocal<TosaBuilder>(c, exponentials.sum, 12);
  Value share = c.highMul(exponentials.each, inverse);

  Type element = getStorageElement(op);
  int width = element.getIntOrFloatBitWidth();
  int32_t least = llvm::minIntN(width);
  // The kernel with an int16 result never looks at its scale.
  if (width == 8 && !hasKernelScale(c, op, 0x1p-8, least))
    return requantize(c, c.shiftRight(share, c.add(shift, 1)), 0x1p-30, op);
  // A rounding shift by 31 - width + shift, which may be more than 31.
  Value steps = c.highMul(share, c.shiftLeft(1, c.sub(12, shift)), 43 - width);
  return rescaleByOne(c, steps, element, 0, least);
}

/// 1 / (1 + x) on [0, 1] in Q0.15. LiteRT makes this table in double, which
/// rounds two entries otherwise than tabulate16 does in float.
static Table16 tabulateReciprocal() {
  auto at = [](double i) { return 32768 / (1 + i / 512); };
  Table16 table;
  for (auto [i, entry] : llvm::enumerate(table)) {
    double sample = std::round(at(i));
    double error =
        std::round((at(i + 1) + sample) / 2) - std::round(at(i + 0.5));
    entry = std::min(sample - std::round(error / 2), 32767.0);
  }
  return table;
}

static Value softmax16(tfl::SoftmaxOp op, PatternContext &c) {
  // One table has exp on [-10, 0], and one 1 / (1 + x) on [0, 1], in Q0.15.
  auto range = [](double width, int32_t zeroPoint) {
    return Quantization{static_cast<float>(width / 65535), zeroPoint, INT16_MIN,
                        INT16_MAX};
  };
  Table16 exp = tabulate16(range(10, INT16_MAX), range(2, 0), expf);
  Table16 reciprocal = c.kernels == KernelSet::TFLiteMicro
                           ? tabulate16(range(1, INT16_MIN), range(2, 0),
                                        [](float x) { return 1 / (1 + x); })
                           : tabulateReciprocal();

  float factor = c.getQuantization(op.getInput()).scale * op.getBeta();
  Value logits = c.rescale(subtractLargest(c, c.get(op.getInput())), c.i32,
                           Multiplier::get(factor / (10.0 / 65535)));
  Value each = c.interpolate(c.saturate(c.add(logits, INT16_MAX), c.i16), exp);
  Value sum = reduceRows(c, Reduction::Sum, each);

  // The sum is 2^bits * (1 + x), with x in Q0.16 for the table.
  Value zeros = c.countLeadingZeros(sum);
  Value normal =
      c.shiftRight(c.shiftLeft(sum, c.sub(zeros, 1)), 14, /*round=*/true);
  Value inverse = c.interpolate(
      c.saturate(c.sub(normal, (1 << 16) + (1 << 15)), c.i16), reciprocal);
  Value product = c.mul(each, inverse);
  Value steps = c.shiftRight(product, c.sub(31, zeros), /*round=*/true);
  if (getStorageElement(op) != c.i16 || isUnsigned(op) ||
      !hasKernelScale(c, op, 0x1p-15, 0))
    return requantize(c, steps, 0x1p-15, op);
  return c.saturate(steps, c.i16);
}

static Results convertSoftmax(tfl::SoftmaxOp op, PatternContext &c) {
  if (!requireRows(op, c, 16))
    return {};
  if (isQuantized(op)) {
    if (!(op.getBeta() >= 0))
      return c.refuse("its beta is negative, and its input is quantized");
    return getStorageElement(op.getInput()) == c.i8 ? softmax8(op, c)
                                                    : softmax16(op, c);
  }
  // An f16 logit would lose too much before the exponential magnifies it.
  Value x = c.get(op.getInput());
  if (getElementType(x).isF16())
    x = c.cast(x, c.f32);
  Value logits = op.getBeta() > 0 ? c.mul(subtractLargest(c, x), op.getBeta())
                                  : subtractLargest(c, c.mul(x, op.getBeta()));
  Value each = c.exp(logits);
  return c.cast(c.div(each, reduceRows(c, Reduction::Sum, each)),
                getElementType(op));
}

static Results convertLogSoftmax(tfl::LogSoftmaxOp op, PatternContext &c) {
  if (!requireRows(op, c, 8))
    return {};
  if (isFloat(op)) {
    Value logits = subtractLargest(c, c.get(op.getInput()));
    return c.sub(logits, c.log(reduceRows(c, Reduction::Sum, c.exp(logits))));
  }
  Exponentials exponentials(c, op.getInput(), 1);
  Value logits = c.lookUp(exponentials.index, exponentials.tables.logits);
  Value logarithm = fixed_point::logarithm<TosaBuilder>(c, exponentials.sum);
  Value difference = c.sub(logits, logarithm);
  if (!hasKernelScale(c, op, 0x1p-4, 127))
    return requantize(c, difference, 0x1p-26, op);
  // From Q5.26 to steps of 1/16.
  return c.rescale(c.shiftRightRoundingAway(difference, 22), c.i8,
                   Multiplier::getPowerOfTwo(0), 0, 127);
}

static Results convertL2Normalization(tfl::L2NormalizationOp op,
                                      PatternContext &c) {
  if (!requireRows(op, c, 8))
    return {};
  Value result;
  if (isFloat(op)) {
    // LiteRT takes the length to be at least 1e-6.
    Value x = c.getFloat(op.getInput(), c.f32);
    Value sum = c.maximum(reduceRows(c, Reduction::Sum, c.mul(x, x)), 1e-12);
    result = c.cast(c.mul(x, c.unary<tosa::RsqrtOp>(sum)), getElementType(op));
  } else {
    Value x = c.getInt32(op.getInput());
    auto [inverse, shift] = fixed_point::reciprocalRoot<TosaBuilder>(
        c, reduceRows(c, Reduction::Sum, c.mul(x, x)));
    // The result counts steps of 1/128. The int8 kernel cancels the shifts
    // before and after its multiplication, and the uint8 one does not.
    Operand before = 7;
    if (!isUnsigned(op)) {
      before = c.maximum(c.sub(7, shift), 0);
      shift = c.maximum(c.sub(shift, 7), 0);
    }
    Value steps = c.shiftRightRoundingAway(
        c.highMul(c.shiftLeft(x, before), inverse), shift);
    result = hasKernelScale(c, op, 0x1p-7, 0)
                 ? c.saturate(steps, c.i8)
                 : requantize(c, steps, 0x1p-7, op);
  }
  return c.activate(result, op.getFusedActivationFunction(), op);
}

static Results
convertLocalResponseNormalization(tfl::LocalResponseNormalizationOp op,
                                  PatternContext &c) {
  if (!isFloat(op.getInput()))
    return c.refuseType(op.getInput());
  int64_t depth = getShape(op).back();
  if (op.getRadius() < 0 || depth == kDynamic)
    return c.refuse("its radius is negative, or its depth is dynamic");
  // Sums each window of squares by a convolution along the row.
  Value x = c.get(op.getInput());
  Type element = getElementType(x);
  int64_t radius = std::min<int64_t>(op.getRadius(), depth - 1);
  Value rows = c.reshape(c.mul(x, x), {kDynamic, 1, depth, 1});
  Value weights = c.splat(element, {1, 2 * radius + 1, 1, 1}, op.getAlpha());
  Value bias = c.scalar(element, op.getBias());
  Value zero = c.scalar(element, 0);
  Value base = c.create<tosa::DepthwiseConv2DOp>(
      getShape(rows), element, rows, weights, bias, zero, zero,
      Shape{0, 0, radius, radius}, Shape{1, 1}, Shape{1, 1}, c.f32);
  return c.mul(
      x, c.binary<tosa::PowOp>(c.reshape(base, getShape(x)), -op.getBeta()));
}

void populateNormalizations(PatternList &list) {
  list.add(convertSoftmax, kDynamicShapes);
  list.add(convertLogSoftmax, kDynamicShapes);
  list.add(convertL2Normalization, kDynamicShapes);
  list.add(convertLocalResponseNormalization, kDynamicShapes);
}

} // namespace mlir::tosa_opt
