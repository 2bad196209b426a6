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
  bool hasNarrowResult = isQuantized(result) && getStoredWidth(result) <= 16;
  bool isWide = kernel.takesWideFilter && hasNarrowResult && element == c.i16 &&
                getElementType(filter) == c.i16;
  kernel.rescalesInDouble &= hasNarrowResult && !isWide;
  if (!c.require(isQuantized(originalFilter) &&
                     (getElementType(filter) == c.i8 || isWide),
                 "TOSA needs a filter of 8 quantized bits or fewer"))
    return;

  sumType = element == c.i8 ? c.i32 : c.i48;

  Quantization from = c.getQuantization(originalInput);
  auto channels = c.getQuantizations(originalFilter, kernel.channelAxis);
  c.require(element == c.i8 || from.zeroPoint == 0,
            "TOSA has no zero point for a 16-bit input");
  inputZero = from.zeroPoint;
  inputZeroPoint = c.scalar(element, inputZero);
  // A kernel for signed weights with a scale for each channel takes them to be
  // symmetric.
  bool isSymmetric = channels.size() > 1 && !isUnsigned(originalFilter);
  int32_t filterZero = isSymmetric ? 0 : channels[0].zeroPoint;
  c.require(!isWide || filterZero == 0,
            "TOSA has no zero point for a 16-bit filter");
  filterZeroPoint = c.scalar(c.i8, filterZero);

  bool inFloat = channels.size() == 1 && !kernel.rescalesInDouble &&
                 c.kernels != KernelSet::LiteRT24 &&
                 (kernel.multipliesScalesInFloat || isUnsigned(originalInput) ||
                  filterZero != 0);
  float resultScale = c.getQuantization(result).scale;
  for (const Quantization &q : channels) {
    c.require(isSymmetric || q.zeroPoint == filterZero,
              "TOSA has one zero point for all channels of a filter");
    double product =
        inFloat ? from.scale * q.scale : double{from.scale} * q.scale;
    factors.push_back(product / resultScale);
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
    c.require(!c.isWide(original), "its int64 bias is not a constant");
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

SmallVector<LinearLayer::Factor, 2> LinearLayer::splitBytes(Factor whole) {
  if (getElementType(whole.value) == c.i8)
    return {whole};
  // The low byte is unsigned, so it is stored less 128.
  Value high, low;
  if (ElementsAttr elements = getTosaConstant(whole.value)) {
    ConstantBytes bytes = *ConstantBytes::get(elements);
    ShapedType type = bytes.getType().clone(c.i8);
    high = c.constant(
        makeIntConstant(type, [&](int64_t i) { return bytes.getInt(i) >> 8; }));
    low = c.constant(makeIntConstant(
        type, [&](int64_t i) { return bytes.getInt(i) ^ 0x80; }));
  } else {
    high = c.cast(c.shiftRight(whole.value, 8), c.i8);
    low = c.cast(c.binary<tosa::BitwiseXorOp>(whole.value, 0x80), c.i8);
  }
  return {{low, c.scalar(c.i8, -128), 0}, {high, c.scalar(c.i8, 0), 8}};
}

Value LinearLayer::convolveBytes(
    Factor x, Factor weights,
    function_ref<Value(Factor, Factor, Value bias)> build) {
  // So many products of bytes add up within an i32.
  constexpr int64_t kMaxDepth = 1 << 15;
  int64_t depth = getShape(x.value).back();
  SmallVector<Term> terms;
  for (int64_t first = 0; first < depth; first += kMaxDepth) {
    auto cut = [&](Factor whole) {
      whole.value = c.sliceAxis(whole.value, 3, first,
                                std::min(kMaxDepth, depth - first));
      return splitBytes(whole);
    };
    SmallVector<Factor, 2> filterBytes = cut(weights);
    for (Factor a : cut(x))
      for (Factor b : filterBytes)
        terms.push_back({build(a, b, c.scalar(c.i32, 0)), a.shift + b.shift});
  }
  if (bias && getElementType(bias) == c.i32)
    terms.push_back({bias, 0});
  if (bias && getElementType(bias) == c.i48) {
    ElementsAttr elements = getTosaConstant(bias);
    if (!c.require(elements != nullptr, "its i48 bias is not a constant"))
      return x.value;
    SmallVector<int64_t> low = readInts(elements), high;
    for (int64_t &value : low) {
      high.push_back(value >> 16);
      value &= 0xFFFF;
    }
    terms.push_back({c.ints(c.i32, low.size(), low), 0});
    terms.push_back({c.ints(c.i32, high.size(), high), 16});
  }
  return kernel.rescalesInDouble ? rescaleInDouble(c, terms, factors, result)
                                 : rescaleAsWide(c, terms, factors, result);
}

Value LinearLayer::scale(Value sums, int64_t firstChannel) {
  if (isFloat(sums))
    return sums;
  if (Shape shape(getShape(sums));
      shape.back() == kDynamic && factors.size() > 1) {
    shape.back() = factors.size();
    sums = c.create<tosa::IdentityOp>(shape, sumType, sums);
  }
  int64_t count = getShape(sums).back();
  ArrayRef<double> own = factors;
  if (own.size() > 1)
    own = own.slice(firstChannel, count);
  if (kernel.rescalesInDouble)
    return rescaleInDouble(c, Term{sums, 0}, own, result);

  auto multipliers = llvm::map_to_vector(own, Multiplier::get);
  bool isBiasLate = bias && getElementType(bias) != sumType;
  if (sumType == c.i32 || (!isBiasLate && !kernel.accumulatesInInt32))
    return c.rescaleTo(result, sums, multipliers);

  sums = c.center(sums, 0);
  if (isBiasLate)
    sums = c.add(sums, sliceBias(c, bias, firstChannel, count));
  if (kernel.accumulatesInInt32 || !isQuantized(result))
    return c.rescaleTo(result, sums, multipliers);
  // Nothing makes an i48 of a computed bias, so i32 imitates the wide rescale.
  for (Multiplier &multiplier : multipliers)
    multiplier.value = multiplier.getShortValue() * (1 << 16);
  return c.rescaleOnce(sums, getStorageElement(result), multipliers,
                       c.getQuantization(result).zeroPoint);
}

} // namespace mlir::tosa_opt
