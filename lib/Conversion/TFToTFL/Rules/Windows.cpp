//===- Windows.cpp - TF convolution, pooling and resizing -----------------===//

#include "Conversion/TFToTFL/Rules/Rules.h"

#include "Dialect/TFL/IR/Geometry.h"

#include <cmath>

namespace mlir::tosa_opt::tf {

using namespace tfl;

namespace {

/// The attributes that place an op's windows, with channels last.
class Windows {
public:
  Windows(RuleContext &b, int64_t spatialRank);

  /// The spatial entries of the attribute `name`, or of `values`.
  Dims getSpatial(StringRef name, bool isRequired);
  Dims getSpatial(ArrayRef<int64_t> values, StringRef name);
  /// The op's operand `index` with channels last. Explicit padding is applied,
  /// with `fill` or zero.
  Value getImage(unsigned index, Value fill = {});
  /// The tfl attributes for the padding and strides, and perhaps dilations.
  SmallVector<Option> getOptions(bool withDilations) const;

  RuleContext &b;
  int64_t rank;
  DataFormat format;
  Dims strides;
  Dims dilations;
  StringRef padding;
  /// Before and after each dimension, or empty if the padding is not explicit.
  Dims explicitPadding;
};

} // namespace

Windows::Windows(RuleContext &b, int64_t spatialRank)
    : b(b), rank(spatialRank + 2), format(b, rank),
      padding(b.getString("padding")) {
  dilations = getSpatial("dilations", /*isRequired=*/false);
  strides = getSpatial("strides", /*isRequired=*/false);
  if (padding == "SAME" || padding == "VALID")
    return;
  b.require(padding == "EXPLICIT", "needs SAME, VALID or EXPLICIT padding");
  padding = "VALID";
  Dims amounts = b.getInts("explicit_paddings");
  if (!b.require(static_cast<int64_t>(amounts.size()) == 2 * rank &&
                     *llvm::min_element(amounts) >= 0,
                 "needs two explicit_paddings for each dimension, none of "
                 "them negative"))
    return;
  explicitPadding = format.toChannelsLast(amounts, /*width=*/2);
  ArrayRef<int64_t> all = explicitPadding;
  b.require(all.take_front(2).equals({0, 0}) && all.take_back(2).equals({0, 0}),
            "cannot pad the batch or the channels");
}

Dims Windows::getSpatial(StringRef name, bool isRequired) {
  return getSpatial(b.getInts(name, Dims(isRequired ? 0 : rank, 1)), name);
}

Dims Windows::getSpatial(ArrayRef<int64_t> values, StringRef name) {
  if (!b.require(static_cast<int64_t>(values.size()) == rank &&
                     *llvm::min_element(values) > 0,
                 "needs " + Twine(rank) + " positive values in its " + name))
    return Dims(rank - 2, 1);
  Dims all = format.toChannelsLast(values);
  b.require(all.front() == 1 && all.back() == 1,
            "needs 1 for the batch and the channels in its " + name);
  return Dims(ArrayRef(all).slice(1, rank - 2));
}

Value Windows::getImage(unsigned index, Value fill) {
  b.getShape(b.getOperand(index), rank, "input");
  Value image = format.toChannelsLast(b.getOperand(index));
  if (areAll(explicitPadding, 0))
    return image;
  Value amounts = b.ints(explicitPadding, {rank, 2});
  return fill ? b.make<PadV2Op>({image, amounts, fill})
              : b.make<PadOp>({image, amounts});
}

SmallVector<Option> Windows::getOptions(bool withDilations) const {
  static constexpr StringLiteral strideNames[] = {"stride_d", "stride_h",
                                                  "stride_w"};
  static constexpr StringLiteral dilationNames[] = {
      "dilation_d_factor", "dilation_h_factor", "dilation_w_factor"};
  SmallVector<Option> options = {{"padding", padding}};
  for (auto [i, stride] : llvm::enumerate(strides)) {
    size_t name = i + 3 - strides.size();
    options.emplace_back(strideNames[name], stride);
    if (withDilations)
      options.emplace_back(dilationNames[name], dilations[i]);
  }
  return options;
}

//===----------------------------------------------------------------------===//
// Convolution
//===----------------------------------------------------------------------===//

template <typename OpT>
static Results convolve(RuleContext &b, int64_t spatialRank, Value filter,
                        ArrayRef<Option> more = {}) {
  b.requireSameElements(b.getOperands());
  b.requireFloat(filter);
  Windows windows(b, spatialRank);
  SmallVector<Option> options = windows.getOptions(/*withDilations=*/true);
  llvm::append_range(options, more);
  return windows.format.fromChannelsLast(
      b.make<OpT>({windows.getImage(0), filter, b.none()}, options));
}

static Results conv2D(RuleContext &b) {
  b.getShape(b.getOperand(1), 4, "filter");
  return convolve<Conv2DOp>(b, 2, b.transpose(b.getOperand(1), {3, 0, 1, 2}));
}

static Results conv3D(RuleContext &b) {
  return convolve<Conv3DOp>(b, 3, b.getOperand(1));
}

static Results depthwiseConv2D(RuleContext &b) {
  Dims hwim = b.getShape(b.getOperand(1), 4, "filter");
  Dims input = b.getShape(b.getOperand(0), 4, "input");
  int64_t channels = DataFormat(b, 4).toChannelsLast(input).back();
  b.require(ShapedType::isStaticShape(hwim), "needs a filter of static shape");
  b.require(channels == kUnknown || channels == hwim[2],
            "has an input and a filter that disagree on the channels");
  if (b.hasFailed())
    return {};
  Value filter =
      b.reshape(b.getOperand(1), {1, hwim[0], hwim[1], hwim[2] * hwim[3]});
  return convolve<DepthwiseConv2DOp>(b, 2, filter,
                                     {{"depth_multiplier", hwim[3]}});
}

/// The shape of a transposed convolution's result, with channels last and with
/// the explicit padding still on it. Checks that convolving it gives `input`.
static Dims getTransposedShape(Windows &windows, ArrayRef<int64_t> input,
                               ArrayRef<int64_t> filter) {
  RuleContext &b = windows.b;
  Value sizes = b.getOperand(0);
  int64_t spatialRank = windows.rank - 2;
  Dims shape;
  if (b.getShape(sizes) == Dims{spatialRank}) {
    shape = b.getConstantInts(sizes, spatialRank, "input_sizes");
    shape.insert(shape.begin(), input.front());
    shape.push_back(filter[spatialRank]);
  } else if (auto declared = getRankedShape(b.getOp()->getResult(0).getType());
             !getConstant(sizes) && declared &&
             static_cast<int64_t>(declared->size()) == windows.rank) {
    shape = windows.format.toChannelsLast(*declared);
  } else {
    shape = windows.format.toChannelsLast(
        b.getConstantInts(sizes, windows.rank, "input_sizes"));
  }
  for (int64_t i = 0; i < spatialRank && !b.hasFailed(); ++i) {
    int64_t &size = shape[i + 1];
    if (!b.require(size > 0, "needs constant, positive input_sizes"))
      break;
    if (!windows.explicitPadding.empty())
      size += windows.explicitPadding[2 * i + 2] +
              windows.explicitPadding[2 * i + 3];
    Window window = {filter[i], windows.strides[i], windows.dilations[i],
                     *symbolizePadding(windows.padding)};
    b.require(input[i + 1] == kUnknown ||
                  input[i + 1] == window.getOutputSize(size),
              "has input_sizes that do not convolve to the shape " +
                  formatDims(input));
  }
  llvm::replace(shape, kUnknown, int64_t{-1});
  return shape;
}

static Results transposedConv(RuleContext &b, int64_t spatialRank) {
  b.requireSameElements(b.getOperands().drop_front());
  Windows windows(b, spatialRank);
  Value filter = b.getOperand(1);
  b.requireFloat(filter);
  b.getShape(b.getOperand(2), windows.rank, "input");
  Value input = windows.format.toChannelsLast(b.getOperand(2));
  Dims inputShape = b.getShape(input, windows.rank, "input");
  Dims shape = getTransposedShape(windows, inputShape,
                                  b.getShape(filter, windows.rank, "filter"));
  if (b.hasFailed())
    return {};

  Type element = getElementTypeOrSelf(input);
  Value result;
  if (spatialRank == 3) {
    result = b.make<Conv3DTransposeOp>(
        {b.ints(shape), filter, input, b.none()},
        windows.getOptions(/*withDilations=*/true), element);
  } else {
    if (windows.dilations != Dims{1, 1})
      filter = b.make<DilateOp>(
          {filter, b.ints({windows.dilations[0], windows.dilations[1], 1, 1}),
           b.scalar(0, filter)});
    result = b.make<TransposeConvOp>(
        {b.ints(shape), b.transpose(filter, {2, 0, 1, 3}), input, b.none()},
        windows.getOptions(/*withDilations=*/false), element);
  }
  if (!windows.explicitPadding.empty()) {
    Dims begin;
    for (auto [i, size] : llvm::enumerate(shape)) {
      begin.push_back(windows.explicitPadding[2 * i]);
      size -= begin.back() + windows.explicitPadding[2 * i + 1];
    }
    result = b.make<SliceOp>({result, b.ints(begin), b.ints(shape)});
  }
  return windows.format.fromChannelsLast(result);
}

//===----------------------------------------------------------------------===//
// Pooling
//===----------------------------------------------------------------------===//

template <typename OpT>
static Value makePool(RuleContext &b, Value image, StringRef padding,
                      ArrayRef<int64_t> kernel, ArrayRef<int64_t> strides) {
  return b.make<OpT>(image, {{"padding", padding},
                             {"filter_height", kernel[0]},
                             {"filter_width", kernel[1]},
                             {"stride_h", strides[0]},
                             {"stride_w", strides[1]}});
}

/// The value that never wins a maximum with the elements of `like`.
static Value getLowest(RuleContext &b, Value like) {
  auto integer = dyn_cast<IntegerType>(getElementTypeOrSelf(like));
  if (!integer)
    return b.scalar(-INFINITY, like);
  int bits = std::min(integer.getWidth(), 64u);
  return b.scalar(integer.isUnsigned() ? 0 : -std::ldexp(1.0, bits - 1), like);
}

static Results maxPool(RuleContext &b) {
  Windows windows(b, 2);
  Dims kernel;
  if (b.getOperands().size() == 3) {
    kernel = windows.getSpatial(b.getConstantInts(b.getOperand(1), 4, "ksize"),
                                "ksize");
    windows.strides = windows.getSpatial(
        b.getConstantInts(b.getOperand(2), 4, "strides"), "strides");
  } else {
    kernel = windows.getSpatial("ksize", /*isRequired=*/true);
  }
  Value image = windows.getImage(0, getLowest(b, b.getOperand(0)));
  Type element = getElementTypeOrSelf(image);
  // TOSA pools signed integers only.
  if (element.isUnsignedInteger(8))
    image = b.cast(image, IntegerType::get(b.getContext(), 16));
  Value pooled =
      makePool<MaxPool2DOp>(b, image, windows.padding, kernel, windows.strides);
  return windows.format.fromChannelsLast(b.cast(pooled, element));
}

static Results avgPool(RuleContext &b) {
  Windows windows(b, 2);
  b.requireFloat(b.getOperand(0));
  b.require(windows.explicitPadding.empty(), "needs SAME or VALID padding");
  Dims kernel = windows.getSpatial("ksize", /*isRequired=*/true);
  return windows.format.fromChannelsLast(makePool<AveragePool2DOp>(
      b, windows.getImage(0), windows.padding, kernel, windows.strides));
}

/// The maximum and the mean of a box both separate: pool each plane, and then
/// pool across the planes.
template <typename OpT>
static Results pool3D(RuleContext &b) {
  Windows windows(b, 3);
  b.requireFloat(b.getOperand(0));
  b.require(windows.explicitPadding.empty(), "needs SAME or VALID padding");
  Dims kernel = windows.getSpatial("ksize", /*isRequired=*/true);
  Value x = windows.getImage(0);
  Dims in = b.getShape(x, 5, "input");
  x = b.reshape(x, {multiplySizes({in[0], in[1]}), in[2], in[3], in[4]});
  x = makePool<OpT>(b, x, windows.padding, ArrayRef(kernel).drop_front(),
                    ArrayRef(windows.strides).drop_front());
  Dims plane = b.getShape(x, 4, "planes");
  x = b.reshape(x, {in[0], in[1], multiplySizes({plane[1], plane[2]}), in[4]});
  x = makePool<OpT>(b, x, windows.padding, {kernel[0], 1},
                    {windows.strides[0], 1});
  int64_t depth = b.getShape(x, 4, "result")[1];
  return windows.format.fromChannelsLast(
      b.reshape(x, {in[0], depth, plane[1], plane[2], in[4]}));
}

/// Gathers the rows and then the columns of each window, and lays them out as
/// channels.
static Results extractPatches(RuleContext &b) {
  Windows windows(b, 2);
  Dims kernel = windows.getSpatial("ksizes", /*isRequired=*/true);
  Dims rates = windows.getSpatial("rates", /*isRequired=*/true);
  Value x = windows.getImage(0);
  Dims shape = b.getShape(x, 4, "input");
  b.require(multiplySizes(ArrayRef(shape).drop_front()) > 0,
            "needs images of static shape");
  Dims amounts(8, 0);
  SmallVector<Value, 2> indices;
  for (int i = 0; i < 2 && !b.hasFailed(); ++i) {
    Window window = {kernel[i], windows.strides[i], rates[i],
                     *symbolizePadding(windows.padding)};
    int64_t count = window.getOutputSize(shape[i + 1]);
    if (!b.require(count > 0 && count * kernel[i] < (1 << 24) &&
                       llvm::isInt<32>(window.getSpan() + shape[i + 1]),
                   "has windows that do not fit its images"))
      break;
    std::tie(amounts[2 * i + 2], amounts[2 * i + 3]) =
        *window.getPadding(shape[i + 1]);
    Dims read;
    for (int64_t j = 0; j < count * kernel[i]; ++j)
      read.push_back(j / kernel[i] * window.stride + j % kernel[i] * rates[i]);
    indices.push_back(b.ints(read, {count, kernel[i]}));
    shape[i + 1] = count;
  }
  if (b.hasFailed())
    return {};
  x = b.make<PadOp>({x, b.ints(amounts, {4, 2})});
  x = b.gather(b.gather(x, indices[1], 2), indices[0], 1);
  x = b.transpose(x, {0, 1, 3, 2, 4, 5});
  shape[3] *= b.hasFailed() ? 1 : kernel[0] * kernel[1];
  return b.reshape(x, shape);
}

//===----------------------------------------------------------------------===//
// Resizing
//===----------------------------------------------------------------------===//

/// TensorFlow interpolates in f32 whatever the image's type, and returns that.
template <typename OpT>
static Results resize(RuleContext &b) {
  bool alignCorners = b.getBool("align_corners");
  bool halfPixel = b.getBool("half_pixel_centers");
  b.require(!alignCorners || !halfPixel,
            "cannot have both align_corners and half_pixel_centers");
  Value image = b.cast(b.getOperand(0), b.getResultElement());
  return b.make<OpT>(
      {image, b.getOperand(1)},
      {{"align_corners", alignCorners}, {"half_pixel_centers", halfPixel}});
}

ArrayRef<Rule> getWindowRules() {
  static constexpr StringLiteral constantSizes =
      "`input_sizes` must be constant, or the result's shape static.";
  static constexpr Rule rules[] = {
      {"AvgPool", 1, avgPool},
      {"AvgPool3D", 1, pool3D<AveragePool2DOp>},
      {"Conv2D", 2, conv2D},
      {"Conv2DBackpropInput", 3,
       [](RuleContext &b) { return transposedConv(b, 2); }, constantSizes},
      {"Conv3D", 2, conv3D, "No groups."},
      {"Conv3DBackpropInputV2", 3,
       [](RuleContext &b) { return transposedConv(b, 3); }, constantSizes},
      {"DepthwiseConv2dNative", 2, depthwiseConv2D},
      {"ExtractImagePatches", 1, extractPatches},
      {"MaxPool", 1, maxPool, "Not across channels."},
      {"MaxPool3D", 1, pool3D<MaxPool2DOp>},
      {"MaxPoolV2", 3, maxPool, "`ksize` and `strides` must be constant."},
      {"ResizeBilinear", 2, resize<ResizeBilinearOp>},
      {"ResizeNearestNeighbor", 2, resize<ResizeNearestNeighborOp>},
  };
  return rules;
}

} // namespace mlir::tosa_opt::tf
