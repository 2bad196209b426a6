//===- Contractions.cpp - Convolutions and matrix products ----------------===//
//
// Each becomes a zero fill, a named Linalg op, and a `linalg.generic` that adds
// the bias. A tiler can fuse that generic, and the elementwise ops after it,
// into the accumulator's tile.
//
//===----------------------------------------------------------------------===//

#include "Conversion/TosaToLinalg/Lowerings.h"
#include "Conversion/TosaToLinalg/StorageTypes.h"
#include "Conversion/TosaToLinalg/Windows.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::tosa_opt {
namespace {

/// The sum of the products of two factors.
struct Contraction {
  SignedOperand input;
  SignedOperand weight;
  Type accumulator;

  bool hasZeroPoints() const {
    return isa<IntegerType>(accumulator) &&
           (getSplatInt(input.zero) != 0 || getSplatInt(weight.zero) != 0);
  }

  /// Builds the named op `Plain`, or `Quantized` if there are zero points.
  template <typename Plain, typename Quantized, typename... Attributes>
  Value build(LinalgBuilder &b, ArrayRef<OpFoldResult> sizes,
              Attributes... attributes) const {
    Value init = b.fill(sizes, b.number(accumulator, 0));
    SmallVector<Value> operands{input.tensor, weight.tensor};
    if (!hasZeroPoints())
      return Plain::create(b, init.getType(), operands, init, attributes...)
          .getResult(0);
    operands.push_back(b.convert(input.zero, b.getI32Type()));
    operands.push_back(b.convert(weight.zero, b.getI32Type()));
    return Quantized::create(b, init.getType(), operands, init, attributes...)
        .getResult(0);
  }

  /// The same for a convolution whose weight is (kernel..., channels...).
  template <typename Plain, typename Quantized>
  Value convolve(LinalgBuilder &b, ArrayRef<int64_t> stride,
                 ArrayRef<int64_t> dilation,
                 ArrayRef<OpFoldResult> channels) const {
    Sizes sizes = getWindowedSizes(b, input.tensor, b.sizes(weight.tensor),
                                   stride, dilation);
    sizes.pop_back();
    llvm::append_range(sizes, channels);
    return build<Plain, Quantized>(b, sizes, b.getI64TensorAttr(stride),
                                   b.getI64TensorAttr(dilation));
  }
};

} // namespace

static Type getWiderType(Type first, Type second) {
  return second.getIntOrFloatBitWidth() > first.getIntOrFloatBitWidth() ? second
                                                                        : first;
}

template <typename Op>
static Contraction getContraction(LinalgBuilder &b, Op op,
                                  typename Op::Adaptor adaptor) {
  // `acc_type` cannot say f64 or i64, so a wider result overrides it.
  return {getSignedOperand(b, op.getInput().getType(), adaptor.getInput(),
                           adaptor.getInputZp()),
          getSignedOperand(b, op.getWeight().getType(), adaptor.getWeight(),
                           adaptor.getWeightZp()),
          getWiderType(getStorageType(op.getAccType()),
                       getStorageType(op.getType()))};
}

static void padInput(LinalgBuilder &b, Contraction &contraction,
                     ArrayRef<int64_t> amounts) {
  SignedOperand &input = contraction.input;
  input.tensor = b.pad(input.tensor, 1, amounts, input.zero);
}

/// Adds `bias`, one value for all channels or one for each, to `sum`, whose
/// last `channelRank` dimensions together are the channels.
static Value addBias(LinalgBuilder &b, Value sum, Value bias, Type resultType,
                     unsigned channelRank = 1) {
  Sizes sizes = b.sizes(sum);
  ArrayRef<OpFoldResult> channels = ArrayRef(sizes).take_back(channelRank);
  auto biasType = typeOf(bias);
  AffineMap biasMap =
      AffineMap::getMinorIdentityMap(sizes.size(), channelRank, b.getContext());
  if (biasType.isDynamicDim(0)) {
    OpFoldResult length = b.size(bias, 0);
    bias = b.generate(channels, biasType.getElementType(), [&](ValueRange at) {
      Value channel = at.front();
      if (channelRank == 2)
        channel = b.add(b.multiply(channel, b.index(channels[1])), at[1]);
      return b.extract(bias, b.confine(channel, length));
    });
  } else if (biasType.getDimSize(0) == 1 &&
             !llvm::all_of(channels, isOneInteger)) {
    bias = b.collapse(bias, {});
    biasMap = AffineMap::get(sizes.size(), 0, b.getContext());
  } else if (channelRank == 2) {
    bias = b.expand(bias, {{0, 1}}, channels);
  }

  Type result = getStorageType(resultType);
  return b.generate(sizes, result, {sum, bias},
                    {b.getMultiDimIdentityMap(sizes.size()), biasMap},
                    [&](ValueRange args) {
                      Value addend = b.convert(args[1], args[0].getType());
                      return b.convert(b.add(args[0], addend), result);
                    });
}

static bool isAll(ArrayRef<int64_t> values, int64_t expected) {
  return llvm::all_of(values, [&](int64_t value) { return value == expected; });
}

/// A convolution of (N, H, W, C) with (1, 1, C, F) is a product of matrices.
/// `finish` receives that product, before it takes the result's shape.
static Value convolvePointwise(LinalgBuilder &b, Contraction contraction,
                               function_ref<Value(Value)> finish) {
  const SmallVector<ReassociationIndices> groups{{0, 1, 2}, {3}};
  Value &input = contraction.input.tensor, &weight = contraction.weight.tensor;
  Sizes sizes = b.sizes(input);
  sizes.back() = b.size(weight, 3);
  input = b.collapse(input, groups);
  weight = b.collapse(weight, groups);
  Value product =
      contraction.build<linalg::MatmulOp, linalg::QuantizedMatmulOp>(
          b, {b.size(input, 0), sizes.back()});
  return b.expand(finish(product), groups, sizes);
}

/// Convolves (N, H, W, C) with (KH, KW, C, F), and applies `finish` to the sum.
static Value convolve2D(LinalgBuilder &b, const Contraction &contraction,
                        ArrayRef<int64_t> stride, ArrayRef<int64_t> dilation,
                        function_ref<Value(Value)> finish) {
  Value weight = contraction.weight.tensor;
  ArrayRef<int64_t> shape = typeOf(weight).getShape();
  if (isAll(shape.take_front(2), 1) && isAll(stride, 1))
    return convolvePointwise(b, contraction, finish);
  return finish(
      contraction.convolve<linalg::Conv2DNhwcHwcfOp, linalg::Conv2DNhwcHwcfQOp>(
          b, stride, dilation, b.size(weight, 3)));
}

static Value lowerConv2D(LinalgBuilder &b, tosa::Conv2DOp op,
                         tosa::Conv2DOp::Adaptor adaptor) {
  Contraction contraction = getContraction(b, op, adaptor);
  padInput(b, contraction, op.getPad());
  contraction.weight.tensor =
      b.transpose(contraction.weight.tensor, {1, 2, 3, 0});
  return convolve2D(b, contraction, op.getStride(), op.getDilation(),
                    [&](Value sum) {
                      return addBias(b, sum, adaptor.getBias(), op.getType());
                    });
}

static Value lowerConv3D(LinalgBuilder &b, tosa::Conv3DOp op,
                         tosa::Conv3DOp::Adaptor adaptor) {
  Contraction contraction = getContraction(b, op, adaptor);
  padInput(b, contraction, op.getPad());
  contraction.weight.tensor =
      b.transpose(contraction.weight.tensor, {1, 2, 3, 4, 0});
  Value sum = contraction.convolve<linalg::Conv3DNdhwcDhwcfOp,
                                   linalg::Conv3DNdhwcDhwcfQOp>(
      b, op.getStride(), op.getDilation(), b.size(adaptor.getWeight(), 0));
  return addBias(b, sum, adaptor.getBias(), op.getType());
}

static Value lowerDepthwise(LinalgBuilder &b, tosa::DepthwiseConv2DOp op,
                            tosa::DepthwiseConv2DOp::Adaptor adaptor) {
  Contraction contraction = getContraction(b, op, adaptor);
  padInput(b, contraction, op.getPad());
  Value weight = contraction.weight.tensor;
  OpFoldResult channels = b.size(weight, 2), multiplier = b.size(weight, 3);
  if (isOneInteger(multiplier)) {
    contraction.weight.tensor = b.collapse(weight, {{0}, {1}, {2, 3}});
    Value sum = contraction.convolve<linalg::DepthwiseConv2DNhwcHwcOp,
                                     linalg::DepthwiseConv2DNhwcHwcQOp>(
        b, op.getStride(), op.getDilation(), channels);
    return addBias(b, sum, adaptor.getBias(), op.getType());
  }
  Value sum = contraction.convolve<linalg::DepthwiseConv2DNhwcHwcmOp,
                                   linalg::DepthwiseConv2DNhwcHwcmQOp>(
      b, op.getStride(), op.getDilation(), {channels, multiplier});
  return b.collapse(
      addBias(b, sum, adaptor.getBias(), op.getType(), /*channelRank=*/2),
      {{0}, {1}, {2}, {3, 4}});
}

/// Along one axis, input `i` and tap `k` meet at output `i * stride + k`. So
/// the outputs of phase `p = k mod stride` are a full, unstrided convolution
/// with the taps `p, p + stride, ...` in reverse. One convolution computes all
/// phases as channels, which are then interleaved: no zeros are put between
/// inputs.
static Value lowerTransposeConv2D(LinalgBuilder &b, tosa::TransposeConv2DOp op,
                                  tosa::TransposeConv2DOp::Adaptor adaptor) {
  ArrayRef<int64_t> shape = typeOf(adaptor.getWeight()).getShape();
  if (ShapedType::isDynamicShape(shape.slice(1, 2)))
    return b.refuse(op, "the kernel's height and width must be static");
  Contraction contraction = getContraction(b, op, adaptor);
  Value &weight = contraction.weight.tensor;
  int64_t strideY = op.getStride()[0], strideX = op.getStride()[1];
  int64_t tapsY = llvm::divideCeilSigned(shape[1], strideY);
  int64_t tapsX = llvm::divideCeilSigned(shape[2], strideX);
  int64_t excessY = tapsY * strideY - shape[1];
  int64_t excessX = tapsX * strideX - shape[2];
  auto size = [&](int64_t value) { return b.getIndexAttr(value); };
  OpFoldResult filters = b.size(weight, 0), channels = b.size(weight, 3);

  // (F, KH, KW, C) to (tap y, tap x, C, phase y * phase x * F).
  weight = b.pad(weight, 1, {0, excessY, 0, excessX}, contraction.weight.zero);
  weight = b.expand(weight, {{0}, {1, 2}, {3, 4}, {5}},
                    {filters, size(tapsY), size(strideY), size(tapsX),
                     size(strideX), channels});
  weight = b.transpose(b.reverse(weight, {1, 3}), {1, 3, 5, 2, 4, 0});
  weight = b.collapse(weight, {{0}, {1}, {2}, {3, 4, 5}});

  padInput(b, contraction, {tapsY - 1, tapsY - 1, tapsX - 1, tapsX - 1});
  Value sum = convolve2D(b, contraction, {1, 1}, {1, 1},
                         [](Value product) { return product; });
  if (!isAll(op.getStride(), 1)) {
    Sizes sizes = b.sizes(sum);
    sum = b.expand(
        sum, {{0}, {1}, {2}, {3, 4, 5}},
        {sizes[0], sizes[1], sizes[2], size(strideY), size(strideX), filters});
    sum = b.collapse(b.transpose(sum, {0, 1, 3, 2, 4, 5}),
                     {{0}, {1, 2}, {3, 4}, {5}});
  }
  ArrayRef<int64_t> pad = op.getOutPad();
  sum = b.pad(sum, 1, {pad[0], pad[1] - excessY, pad[2], pad[3] - excessX},
              b.number(contraction.accumulator, 0));
  return addBias(b, sum, adaptor.getBias(), op.getType());
}

static Value lowerMatMul(LinalgBuilder &b, tosa::MatMulOp op,
                         tosa::MatMulOp::Adaptor adaptor) {
  Value lhs = adaptor.getA(), rhs = adaptor.getB();
  Type result = getStorageType(op.getType());
  Contraction contraction{
      getSignedOperand(b, op.getA().getType(), lhs, adaptor.getAZp()),
      getSignedOperand(b, op.getB().getType(), rhs, adaptor.getBZp()), result};
  return contraction
      .build<linalg::BatchMatmulOp, linalg::QuantizedBatchMatmulOp>(
          b, {b.size(lhs, 0), b.size(lhs, 1), b.size(rhs, 2)});
}

void populateContractionLowerings(Lowerings &lowerings) {
  lowerings.add(lowerConv2D);
  lowerings.add(lowerConv3D);
  lowerings.add(lowerDepthwise);
  lowerings.add(lowerMatMul);
  lowerings.add(lowerTransposeConv2D);
}

} // namespace mlir::tosa_opt
