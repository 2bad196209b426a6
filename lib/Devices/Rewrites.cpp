//===- Rewrites.cpp - The rewrites that a target can name -----------------===//
//
// A rewrite gives the values that replace its op, or none if it does not apply.
//
//===----------------------------------------------------------------------===//

#include "Devices/Rewrites.h"

#include "Devices/Operators.h"
#include "Dialect/TFL/IR/TFLBuilder.h"
#include "Support/Constants.h"
#include "tosa-opt/Devices/Device.h"

#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::tosa_opt::devices {

using namespace tfl;
using quant::UniformQuantizedType;

static constexpr StringLiteral kActivation = "fused_activation_function";

static Type getElement(Value value) { return getElementTypeOrSelf(value); }

static bool isRanked(Value value) {
  return isa<RankedTensorType>(value.getType());
}

/// Whether a constant can give a reshape the shape of `value`.
static bool isReshapable(Value value) {
  return isRanked(value) && llvm::count(getDims(value), kUnknown) <= 1;
}

//===----------------------------------------------------------------------===//
// Layout
//===----------------------------------------------------------------------===//

static Results toReshape(Operation *op, TFLBuilder &b) {
  Value result = op->getResult(0);
  if (!isReshapable(result))
    return {};
  return b.reshape(op->getOperand(0), getDims(result));
}

static Results packToConcatenation(Operation *op, TFLBuilder &b) {
  auto pack = cast<PackOp>(op);
  Dims shape = getDims(pack);
  if (!isReshapable(pack) || shape.empty() ||
      !llvm::all_of(pack.getValues(), isRanked))
    return {};
  int64_t axis = llvm::mod(pack.getAxis(), shape.size());
  shape[axis] = 1;
  auto parts = llvm::map_to_vector(
      pack.getValues(), [&](Value value) { return b.reshape(value, shape); });
  return b.make<ConcatenationOp>(parts, {{"axis", axis}}, getElement(pack));
}

/// The `count` elements from `start` on along `axis`.
static Value sliceAxis(TFLBuilder &b, Value x, int64_t axis, int64_t start,
                       int64_t count) {
  Dims size = getDims(x), begin(size.size(), 0);
  begin[axis] = start;
  size[axis] = count;
  return b.slice(x, begin, size);
}

static Results unpackToSlices(Operation *op, TFLBuilder &b) {
  auto unpack = cast<UnpackOp>(op);
  int64_t rank = getDims(unpack.getInput()).size();
  if (rank == 0 || !llvm::all_of(op->getResults(), isReshapable))
    return {};
  int64_t axis = llvm::mod(unpack.getAxis(), rank);
  Results parts;
  for (auto [i, result] : llvm::enumerate(op->getResults()))
    parts.push_back(b.reshape(sliceAxis(b, unpack.getInput(), axis, i, 1),
                              getDims(result)));
  return parts;
}

static Results splitToSlices(Operation *op, TFLBuilder &b) {
  bool isEven = isa<SplitOp>(op);
  Value x = op->getOperand(isEven ? 1 : 0);
  int64_t axis = ShapeQuery(op).getInt(op->getOperand(isEven ? 0 : 2));
  if (axis == kUnknown || getDims(x).empty() ||
      !llvm::all_of(op->getResults(), isRanked))
    return {};
  axis = llvm::mod(axis, getDims(x).size());
  Results parts;
  int64_t start = 0;
  for (Value result : op->getResults()) {
    int64_t count = getDims(result)[axis];
    if (count == kUnknown)
      return {};
    parts.push_back(sliceAxis(b, x, axis, start, count));
    start += count;
  }
  return parts;
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

/// Signed or unsigned 8 or 16 bits, over their whole range.
static UniformQuantizedType getQuantized(UniformQuantizedType like,
                                         bool isSigned, double scale,
                                         int64_t zeroPoint) {
  unsigned width = like.getStorageTypeIntegralWidth();
  return UniformQuantizedType::get(
      isSigned ? quant::QuantizationFlags::Signed : 0,
      IntegerType::get(like.getContext(), width), like.getExpressedType(),
      scale, zeroPoint,
      UniformQuantizedType::getDefaultMinimumForInteger(isSigned, width),
      UniformQuantizedType::getDefaultMaximumForInteger(isSigned, width));
}

/// -x. An 8-bit result has the mirrored zero point, and so is exact.
static Value negate(TFLBuilder &b, Value x) {
  ElementsAttr elements = getConstant(x);
  std::optional<ConstantBytes> bytes;
  if (isFoldable(elements))
    bytes = ConstantBytes::get(elements);
  Type element = getElement(x);
  if (bytes && isa<FloatType>(element))
    return b.constant(makeFloatConstant(
        bytes->getType(), [&](int64_t i) { return -bytes->getFloat(i); }));
  auto type = dyn_cast<UniformQuantizedType>(element);
  if (!type)
    return b.mul(x, b.splat(-1, element));

  bool isSigned = type.isSigned();
  bool isByte = type.getStorageTypeIntegralWidth() == 8;
  int64_t mirror = !isByte ? 0 : isSigned ? -1 : UINT8_MAX;
  Type negated = getQuantized(type, isSigned, type.getScale(),
                              mirror - type.getZeroPoint());
  if (bytes && isByte)
    return b.constant(
        makeIntConstant(bytes->getType(),
                        [&](int64_t i) { return ~bytes->getInt(i); }),
        negated);
  Value minusOne = b.splat(isSigned ? -1 : 0,
                           getQuantized(type, isSigned, 1, isSigned ? 0 : 1));
  return b.make<MulOp>({x, minusOne}, {}, negated);
}

static Results subToAdd(Operation *op, TFLBuilder &b) {
  auto sub = cast<SubOp>(op);
  Type element = getElement(sub.getRhs());
  if (!isa<FloatType, UniformQuantizedType>(element) &&
      !element.isSignlessInteger())
    return {};
  return b.make<AddOp>({sub.getLhs(), negate(b, sub.getRhs())},
                       llvm::to_vector_of<Option>(op->getAttrDictionary()),
                       getElement(sub));
}

static Results meanToAveragePool(Operation *op, TFLBuilder &b) {
  auto mean = cast<MeanOp>(op);
  Value x = mean.getInput();
  Dims shape = getDims(x), window(4, 1);
  std::optional<Dims> axes = ShapeQuery(op).getInts(mean.getAxes());
  if (shape.size() != 4 || !axes || !isReshapable(mean) ||
      !isa<FloatType, UniformQuantizedType>(getElement(x)))
    return {};
  for (int64_t axis : *axes)
    window[llvm::mod(axis, 4)] = shape[llvm::mod(axis, 4)];
  if (window[0] != 1 || window[3] != 1 || window[1] < 1 || window[2] < 1)
    return {};
  x = b.make<AveragePool2DOp>(x, {{"filter_height", window[1]},
                                  {"filter_width", window[2]},
                                  {"padding", "VALID"}});
  // A pool keeps its input's scale.
  if (getElement(x) != getElement(mean))
    x = b.make<QuantizeOp>(x, {}, getElement(mean));
  return b.reshape(x, getDims(mean));
}

static Results fullyConnectedToConvolution(Operation *op, TFLBuilder &b) {
  auto layer = cast<FullyConnectedOp>(op);
  Value filter = layer.getFilter();
  Dims shape = getDims(filter);
  if (layer.getWeightsFormat() != WeightsFormat::DEFAULT || shape.size() != 2 ||
      llvm::is_contained(shape, kUnknown) || !isRanked(layer.getInput()) ||
      !isReshapable(layer))
    return {};
  shape.insert(shape.begin() + 1, {1, 1});
  if (ElementsAttr elements = getConstant(filter))
    filter = b.constant(
        reinterpretConstant(elements, elements.getShapedType().clone(shape)),
        getElement(filter));
  else
    filter = b.reshape(filter, shape);

  SmallVector<Option> options = {{"padding", "VALID"}};
  for (StringRef name :
       {StringRef(kActivation), StringRef("quantized_bias_type")})
    if (Attribute value = op->getAttr(name))
      options.emplace_back(name, value);
  Value rows = b.reshape(layer.getInput(), {kUnknown, 1, 1, shape.back()});
  Value result = b.make<Conv2DOp>({rows, filter, layer.getBias()}, options,
                                  getElement(layer));
  return b.reshape(result, getDims(layer));
}

static Results splitActivation(Operation *op, TFLBuilder &b) {
  StringRef name =
      llvm::StringSwitch<StringRef>(op->getAttrOfType<StringAttr>(kActivation))
          .Case("RELU", ReluOp::getOperationName())
          .Case("RELU6", Relu6Op::getOperationName())
          .Case("RELU_N1_TO_1", Relu1Op::getOperationName())
          .Default("");
  Type element = getElement(op->getResult(0));
  if (name.empty() || !isa<FloatType, UniformQuantizedType>(element))
    return {};
  NamedAttrList options(op->getAttrDictionary());
  options.set(kActivation, b.rewriter.getStringAttr("NONE"));
  Results plain = b.make(op->getName().getStringRef(), op->getOperands(),
                         llvm::to_vector_of<Option>(options), element);
  return b.make(name, plain, {}, element);
}

//===----------------------------------------------------------------------===//
// For devices that have only float arithmetic
//===----------------------------------------------------------------------===//

static Value number(TFLBuilder &b, double value) {
  return b.splat(value, b.rewriter.getF32Type());
}

static Value isNegative(TFLBuilder &b, Value x) {
  return b.compare<LessOp>(x, 0);
}

/// atan(t) for t in [0, 1].
static Value arctangent(TFLBuilder &b, Value t) {
  // atan(t) = pi / 4 + atan((t - 1) / (t + 1)) keeps the argument within
  // tan(pi / 8), where eight terms of the series leave less than 2e-8.
  constexpr int kTerms = 8;
  Value isLarge = b.compare<LessOp>(number(b, llvm::numbers::sqrt2 - 1), t);
  Value below = b.sub(t, 1);
  t = b.select(isLarge, b.div(below, b.add(t, 1)), t);
  Value square = b.mul(t, t);
  Value sum = number(b, 1.0 / (2 * kTerms - 1));
  for (int odd = 2 * kTerms - 3; odd > 0; odd -= 2) {
    Value product = b.mul(square, sum);
    sum = b.sub(number(b, 1.0 / odd), product);
  }
  Value angle = b.mul(t, sum);
  return b.select(isLarge, b.add(angle, llvm::numbers::pi / 4), angle);
}

static Results atan2ToPolynomial(Operation *op, TFLBuilder &b) {
  if (!getElement(op->getResult(0)).isF32())
    return {};
  Value y = op->getOperand(0), x = op->getOperand(1);
  Value height = b.make<AbsOp>(y), width = b.make<AbsOp>(x);
  Value small = b.make<MinimumOp>({height, width});
  Value large = b.make<MaximumOp>({height, width});
  // Equal sides may be zero or infinite, and then have no quotient.
  Value isUneven = b.compare<LessOp>(small, large);
  Value quotient = b.div(small, large);
  Value ofEven =
      b.select(b.compare<LessOp>(number(b, 0), large), number(b, 1), large);
  Value angle = arctangent(b, b.select(isUneven, quotient, ofEven));

  // From the first octant to the first quadrant, the upper half, and the plane.
  auto mirror = [&](Value condition, double sum) {
    angle = b.select(condition, b.sub(number(b, sum), angle), angle);
  };
  auto hasSignBit = [&](Value value) {
    Value inverse = b.div(number(b, 1), value);
    return isNegative(b, b.add(value, inverse));
  };
  mirror(b.compare<LessOp>(width, height), llvm::numbers::pi / 2);
  mirror(hasSignBit(x), llvm::numbers::pi);
  mirror(hasSignBit(y), 0);
  return angle;
}

/// The bytes of `x`, read as int8, in f32.
static Value readSigned(TFLBuilder &b, Value x) {
  return b.make<CastOp>(b.make<BitcastOp>(x, {}, b.rewriter.getI8Type()), {},
                        b.rewriter.getF32Type());
}

/// TOSA's float profile casts between f32 and int8, but has no integer
/// arithmetic to get from there to uint8.
static Results convertUint8InFloat(Operation *op, TFLBuilder &b) {
  Value x = op->getOperand(0), result = op->getResult(0);
  bool isToFloat = getElement(result).isF32();
  Type bytes = getElement(isToFloat ? x : result);
  auto type = dyn_cast<UniformQuantizedType>(bytes);
  bool isUint8 =
      type ? !type.isSigned() && type.getStorageTypeIntegralWidth() == 8
           : bytes.isUnsignedInteger(8);
  if (!isUint8 || (!type && !isa<CastOp>(op)))
    return {};
  if (isToFloat) {
    x = readSigned(b, x);
    Value isHigh = isNegative(b, x);
    x = b.select(isHigh, b.add(x, 256), x);
    if (isa<CastOp>(op))
      return x;
    x = b.sub(x, type.getZeroPoint());
    return b.mul(x, type.getScale());
  }

  if (!isa<QuantizeOp>(op) || !getElement(x).isF32() ||
      type != getQuantized(type, false, type.getScale(), type.getZeroPoint()))
    return {};
  x = readSigned(b,
                 b.make<QuantizeOp>(x, {},
                                    getQuantized(type, true, type.getScale(),
                                                 type.getZeroPoint() - 128)));
  // Adding 128 flips the highest bit.
  Value isLow = isNegative(b, x);
  Value raised = b.add(x, 128);
  x = b.select(isLow, raised, b.sub(x, 128));
  x = b.make<QuantizeOp>(x, {}, getQuantized(type, true, 1, 0));
  return b.make<BitcastOp>(x, {}, type);
}

//===----------------------------------------------------------------------===//
// The list
//===----------------------------------------------------------------------===//

namespace {
struct NamedRewrite {
  StringLiteral name;
  /// The mnemonics of the ops that it applies to.
  StringLiteral roots;
  Results (*function)(Operation *, TFLBuilder &);
};

struct NamedPattern : RewritePattern {
  NamedPattern(const NamedRewrite &rewrite, StringRef root,
               MLIRContext *context)
      : RewritePattern(("tfl." + root).str(),
                       // Another rewrite may make a split needless.
                       rewrite.function == splitActivation ? 0 : 1, context),
        rewrite(rewrite) {
    setDebugName(rewrite.name);
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    TFLBuilder b(rewriter, op);
    Results results = rewrite.function(op, b);
    return results.empty() ? failure() : b.replace(results);
  }

  const NamedRewrite &rewrite;
};
} // namespace

static constexpr NamedRewrite kRewrites[] = {
    {"atan2-to-polynomial", "atan2", atan2ToPolynomial},
    {"expand-dims-to-reshape", "expand_dims", toReshape},
    {"fully-connected-to-convolution", "fully_connected",
     fullyConnectedToConvolution},
    {"mean-to-average-pool", "mean", meanToAveragePool},
    {"pack-to-concatenation", "pack", packToConcatenation},
    {"split-activation",
     "add average_pool_2d conv_2d conv_3d depthwise_conv_2d div "
     "fully_connected l2_pool_2d max_pool_2d mul sub transpose_conv",
     splitActivation},
    {"split-to-slices", "split split_v", splitToSlices},
    {"squeeze-to-reshape", "squeeze", toReshape},
    {"sub-to-add", "sub", subToAdd},
    {"uint8-in-float", "cast dequantize quantize", convertUint8InFloat},
    {"unpack-to-slices", "unpack", unpackToSlices},
};

SmallVector<StringLiteral> getRewriteNames() {
  return llvm::map_to_vector(
      kRewrites, [](const NamedRewrite &rewrite) { return rewrite.name; });
}

} // namespace mlir::tosa_opt::devices

llvm::LogicalResult
mlir::tosa_opt::populateNamedRewrite(StringRef name,
                                     RewritePatternSet &patterns) {
  using namespace devices;
  const NamedRewrite *rewrite = llvm::find_if(
      kRewrites, [&](const NamedRewrite &each) { return each.name == name; });
  if (rewrite == std::end(kRewrites))
    return failure();
  for (StringRef root : llvm::split(rewrite->roots, ' '))
    patterns.add<NamedPattern>(*rewrite, root, patterns.getContext());
  return success();
}
