//===- HybridLayer.cpp - Float layers that multiply integers --------------===//

#include "Conversion/TFLToTosa/Patterns/HybridLayer.h"

#include "Conversion/TFLToTosa/Patterns/Windows.h"
#include "Support/MappedFiles.h"

#include <numeric>

namespace mlir::tosa_opt {

/// The rows of a matrix in 255 steps each, of which one is exactly 0.
struct HybridLayer::QuantizedInput {
  QuantizedInput(TosaBuilder &b, Value rows) {
    Value low = b.minimum(b.reduce(Reduction::Min, rows, 1), 0);
    Value high = b.maximum(b.reduce(Reduction::Max, rows, 1), 0);
    // The width of the range could overflow.
    scale = b.maximum(b.sub(b.div(high, 255), b.div(low, 255)),
                      std::numeric_limits<float>::min());
    Value inverse = b.reciprocal(scale);
    zeroStep = b.cast(b.sub(-128, b.mul(low, inverse)), b.i8);
    zero = b.cast(zeroStep, b.f32);
    steps = b.cast(b.add(b.mul(rows, inverse), zero), b.i8);
  }

  /// The last three are columns.
  Value steps, scale, zero, zeroStep;
};

std::optional<HybridLayer> HybridLayer::get(PatternContext &c, Value input,
                                            Value filter, Value bias,
                                            Value result) {
  // So many products of bytes add up within an i32.
  constexpr int64_t kMaxDepth = 1 << 16;
  if (c.hybrid != HybridForm::Integer || getElementType(input) != c.f32 ||
      getElementType(result) != c.f32 || !isQuantized(filter) ||
      isUnsigned(filter) || getStoredWidth(filter) > 8 ||
      !getTosaConstant(c.get(filter)) || getChannelAxis(filter) != 0 ||
      getProduct(getShape(filter).drop_front()) > kMaxDepth)
    return std::nullopt;
  HybridLayer layer(c, input, filter, bias);
  if (std::optional<Blocks> blocks = Blocks::get(c, filter, /*offset=*/0)) {
    layer.scales = blocks->scales;
    bool fits = blocks->isSymmetric() && getRank(filter) == 2 &&
                getTosaConstant(layer.scales) &&
                getShape(layer.scales)[0] == getShape(filter)[0];
    return fits ? std::optional(layer) : std::nullopt;
  }
  SmallVector<double> scales;
  for (const Quantization &q : c.getQuantizations(filter, 0)) {
    if (q.zeroPoint != 0)
      return std::nullopt;
    scales.push_back(q.scale);
  }
  layer.scales =
      c.floats(c.f32, {static_cast<int64_t>(scales.size()), 1}, scales);
  return layer;
}

/// `s * sum(q * w)`, with one scale for each channel.
Value HybridLayer::sumProducts(Value steps, ArrayRef<int64_t> shape,
                               ArrayRef<int64_t> stride,
                               ArrayRef<int64_t> dilation) {
  Shape kernel(getShape(filter));
  kernel.insert(kernel.begin() + 1, 4 - kernel.size(), 1);
  Value weights = c.reshape(c.getWeights(filter).unpack(), kernel);
  Value bias = c.scalar(c.i32, 0), zero = c.scalar(c.i8, 0);
  Value sums =
      c.create<tosa::Conv2DOp>(shape, c.i32, steps, weights, bias, zero, zero,
                               Shape(4, 0), stride, dilation, c.i32);
  return c.mul(c.cast(sums, c.f32), c.reshape(scales, kDynamic));
}

/// The same with a scale for each block, which is an item of a batch.
Value HybridLayer::sumBlocks(Value steps) {
  int64_t rows = getShape(steps)[0], channels = getShape(filter)[0];
  int64_t blocks = getShape(scales)[1], length = getShape(filter)[1] / blocks;
  Value x = c.transpose(c.reshape(steps, {rows, blocks, length}), {1, 0, 2});
  Value weights =
      c.reshape(c.getWeights(filter).unpack(), {channels, blocks, length});
  weights = c.transpose(weights, {1, 2, 0});
  Value zero = c.scalar(c.i8, 0);
  Value sums = c.cast(c.create<tosa::MatMulOp>({blocks, rows, channels}, c.i32,
                                               x, weights, zero, zero),
                      c.f32);
  Value factors =
      c.transpose(c.getBlocks(filter, /*offset=*/0)->scales, {1, 0});
  return c.reduce(Reduction::Sum,
                  c.mul(sums, c.reshape(factors, {blocks, 1, channels})), 0);
}

/// `s * sum(w)` for each channel.
Value HybridLayer::sumWeights() {
  ConstantBytes weights = *ConstantBytes::get(getTosaConstant(c.get(filter)));
  ConstantBytes factors = *ConstantBytes::get(getTosaConstant(scales));
  int64_t channels = getShape(filter)[0], blocks = getShape(scales)[1];
  int64_t length = weights.size() / channels / blocks;
  const auto *next =
      reinterpret_cast<const int8_t *>(weights.getBytes().data());
  SmallVector<double> sums(channels);
  for (int64_t i = 0; i < channels * blocks; ++i, next += length)
    sums[i / blocks] += factors.getFloat(i % factors.size()) *
                        std::accumulate(next, next + length, 0);
  releasePages(c.builder.getContext(), weights.getBytes());
  return c.floats(c.f32, channels, sums);
}

/// The first dimension of `sums` has the rows of `x`.
Value HybridLayer::finish(Value sums, const QuantizedInput &x) {
  Shape column(getRank(sums), 1);
  column.front() = getShape(sums).front();
  Value centred = c.sub(sums, c.mul(c.reshape(x.zero, column), sumWeights()));
  Value result = c.mul(centred, c.reshape(x.scale, column));
  return isPresent(bias)
             ? c.add(result, c.reshape(c.getFloat(bias, c.f32), kDynamic))
             : result;
}

Value HybridLayer::multiply() {
  int64_t channels = getShape(filter)[0], depth = getShape(filter)[1];
  QuantizedInput x(c, c.reshape(c.get(input), {kDynamic, depth}));
  int64_t rows = getShape(x.steps)[0];
  Value sums = getShape(scales)[1] > 1
                   ? sumBlocks(x.steps)
                   : sumProducts(c.reshape(x.steps, {rows, 1, 1, depth}),
                                 {rows, 1, 1, channels}, {1, 1}, {1, 1});
  return finish(c.reshape(sums, {rows, channels}), x);
}

Value HybridLayer::convolve(ArrayRef<tfl::Window> windows) {
  FittedWindows fit(c, c.get(input), windows, /*neutral=*/0);
  ArrayRef<int64_t> image = getShape(fit.input);
  QuantizedInput x(c, c.reshape(fit.input, {image[0], kDynamic}));
  Value steps = c.reshape(x.steps, image);
  if (llvm::count(fit.padding, 0) != 4) {
    // TOSA pads with constants only, so the zero point is made 0 for that.
    Value zero = c.reshape(x.zeroStep, {image[0], 1, 1, 1});
    Shape padding = {0, 0, 0, 0};
    padding.insert(padding.begin() + 2, fit.padding.begin(), fit.padding.end());
    steps = c.pad(c.binary<tosa::BitwiseXorOp>(steps, zero), padding, 0);
    steps = c.binary<tosa::BitwiseXorOp>(steps, zero);
  }
  return finish(sumProducts(steps, fit.getResultShape(getShape(filter)[0]),
                            fit.stride, fit.dilation),
                x);
}

} // namespace mlir::tosa_opt
