//===- LinearLayer.cpp - The arithmetic of a weighted sum -----------------===//

#include "Conversion/TFLToTosa/Patterns/LinearLayer.h"

#include "Support/Constants.h"

namespace mlir::tosa_opt {

LinearLayer::LinearLayer(PatternContext &c, Value input, Value filter,
                         Value bias, Value result, Kernel kernel)
    : c(c), result(result), kernel(kernel) {
  if (!kernel.checksFilterSizes && !c.requireStatic(filter, "filter"))
    return;
  if (isFloat(result)) {
    sumType = getElementType(result);
    this->input = c.getFloat(input, sumType);
    this->filter = c.getFloat(filter, sumType);
    if (isPresent(bias))
      this->bias = c.reshape(c.getFloat(bias, sumType), kDynamic);
    inputZeroPoint = filterZeroPoint = c.scalar(sumType, 0);
    return;
  }
  prepareIntegers(input, filter);
  if (isPresent(bias) && c.getRefusal().empty())
    prepareIntegerBias(bias);
}

void LinearLayer::prepareIntegers(Value originalInput, Value originalFilter) {
  input = c.get(originalInput);
  filter = c.get(originalFilter);
  Type element = getElementType(input);
  if (!isQuantized(originalInput) || (element != c.i8 && element != c.i16)) {
    c.refuseType(originalInput);
    return;
  }
  if (!c.require(isQuantized(originalFilter) && getElementType(filter) == c.i8,
                 "TOSA needs a filter of 8 quantized bits or fewer"))
    return;
  sumType = element == c.i8 ? c.i32 : c.i48;

  Quantization from = c.getQuantization(originalInput);
  auto channels = c.getQuantizations(originalFilter, kernel.channelAxis);
  c.require(element == c.i8 || from.zeroPoint == 0,
            "TOSA has no zero point for a 16-bit input");
  inputZero = from.zeroPoint;
  inputZeroPoint = c.scalar(element, inputZero);
  filterZeroPoint = c.scalar(c.i8, channels[0].zeroPoint);

  bool inFloat = channels.size() == 1 &&
                 (kernel.multipliesScalesInFloat || isUnsigned(originalInput) ||
                  channels[0].zeroPoint != 0);
  float resultScale = c.getQuantization(result).scale;
  for (const Quantization &q : channels) {
    c.require(q.zeroPoint == channels[0].zeroPoint,
              "TOSA has one zero point for all channels of a filter");
    double product =
        inFloat ? from.scale * q.scale : double{from.scale} * q.scale;
    multipliers.push_back(Multiplier::get(product / resultScale));
  }
}

/// A bias counts in the steps of the sums, whatever scale its type states.
void LinearLayer::prepareIntegerBias(Value original) {
  if (!c.require(!isFloat(original) && !isBool(original),
                 "its bias is not an integer, though its input is quantized"))
    return;
  ElementsAttr elements = c.findConstant(original);
  if (!elements) {
    bias = c.reshape(c.getBytes(original), kDynamic);
    if (getElementType(bias) != sumType)
      bias = c.center(bias, 0);
    return;
  }
  SmallVector<int64_t> values = readInts(elements);
  unsigned width = sumType.getIntOrFloatBitWidth();
  c.require(
      llvm::all_of(values, [&](int64_t v) { return llvm::isIntN(width, v); }),
      "its bias does not fit in TOSA's " + Twine(width) + "-bit sums");
  bias = c.ints(sumType, static_cast<int64_t>(values.size()), values);
}

/// The part of a bias for these channels. One value serves for all.
static Value sliceBias(PatternContext &c, Value bias, int64_t first,
                       int64_t count) {
  if (getShape(bias)[0] == 1 || count == kDynamic)
    return bias;
  return c.sliceAxis(bias, 0, first, count);
}

Value LinearLayer::getBias(int64_t first, int64_t count) {
  if (!bias || getElementType(bias) != sumType)
    return c.splat(sumType, count == kDynamic ? 1 : count, 0);
  return sliceBias(c, bias, first, count);
}

Value LinearLayer::scale(Value sums, int64_t firstChannel) {
  if (isFloat(sums))
    return sums;
  if (Shape shape(getShape(sums));
      shape.back() == kDynamic && multipliers.size() > 1) {
    shape.back() = multipliers.size();
    sums = c.create<tosa::IdentityOp>(shape, sumType, sums);
  }
  int64_t count = getShape(sums).back();
  SmallVector<Multiplier> factors(
      multipliers.size() == 1
          ? ArrayRef(multipliers)
          : ArrayRef(multipliers).slice(firstChannel, count));
  bool isBiasLate = bias && getElementType(bias) != sumType;
  if (sumType == c.i32 || (!isBiasLate && !kernel.accumulatesInInt32))
    return c.rescaleTo(result, sums, factors);

  sums = c.center(sums, 0);
  if (isBiasLate)
    sums = c.add(sums, sliceBias(c, bias, firstChannel, count));
  if (kernel.accumulatesInInt32 || !isQuantized(result))
    return c.rescaleTo(result, sums, factors);
  // Nothing makes an i48 of a computed bias, so i32 imitates the wide rescale.
  for (Multiplier &factor : factors)
    factor.value = factor.getShortValue() * (1 << 16);
  return c.rescaleOnce(sums, getStorageElement(result), factors,
                       c.getQuantization(result).zeroPoint);
}

} // namespace mlir::tosa_opt
