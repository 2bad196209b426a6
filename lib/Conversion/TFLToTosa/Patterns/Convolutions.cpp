//===- Convolutions.cpp - Convolutions of every kind ----------------------===//

#include "Conversion/TFLToTosa/Core/ShapeLists.h"
#include "Conversion/TFLToTosa/Patterns/Families.h"
#include "Conversion/TFLToTosa/Patterns/HybridLayer.h"
#include "Conversion/TFLToTosa/Patterns/LinearLayer.h"
#include "Conversion/TFLToTosa/Patterns/Windows.h"
#include "Dialect/TFL/IR/CustomOps.h"
#include "Dialect/TFL/IR/Operands.h"

namespace mlir::tosa_opt {

/// `filter` is [height, width, output channels], in the order of the inputs.
static Value convolveDepthwise(PatternContext &c, LinearLayer &layer,
                               const FittedWindows &fit, Value filter,
                               int64_t inputs, int64_t channels) {
  filter = c.reshape(filter,
                     {fit.kernel[0], fit.kernel[1], inputs, channels / inputs});
  return layer.convolve<tosa::DepthwiseConv2DOp>(
      fit.getResultShape(channels), 0, fit.input, filter, ArrayRef(fit.padding),
      ArrayRef(fit.stride), ArrayRef(fit.dilation));
}

static Results convertConv2D(tfl::Conv2DOp op, PatternContext &c) {
  ArrayRef<int64_t> window = getShape(op.getFilter());
  if (getTensorType(op.getInput()).hasStaticShape() &&
      window[3] == getShape(op.getInput())[3])
    if (auto hybrid = HybridLayer::get(c, op.getInput(), op.getFilter(),
                                       op.getBias(), op))
      return c.activate(
          hybrid->convolve(tfl::getWindows2D(op, window[1], window[2])),
          op.getFusedActivationFunction(), op);
  LinearLayer::Kernel kernel;
  kernel.accumulatesInInt32 = tfl::hasNarrowBias(op);
  // Without groups, the number of output channels may be dynamic.
  kernel.checksFilterSizes =
      ShapedType::isStaticShape(getShape(op.getFilter()).drop_front()) &&
      getShape(op.getFilter())[3] == getShape(op.getInput())[3];
  LinearLayer layer(c, op.getInput(), op.getFilter(), op.getBias(), op, kernel);
  if (!c.getRefusal().empty())
    return {};
  ArrayRef<int64_t> filter = getShape(layer.filter);
  FittedWindows fit(c, layer.input, tfl::getWindows2D(op, filter[1], filter[2]),
                    /*neutral=*/layer.inputZero);
  int64_t depth = filter[3];
  int64_t inputs = getShape(layer.input).back();
  int64_t groups = inputs == kDynamic ? 1 : inputs / depth;

  Value result;
  if (groups > 1 && depth == 1) {
    result = convolveDepthwise(c, layer, fit, c.moveAxis(layer.filter, 0, 3),
                               inputs, filter[0]);
  } else {
    // TOSA has no groups: each is a convolution of its own.
    if (groups > 4096)
      return c.refuse("it has more than 4096 groups");
    int64_t channels = filter[0] / groups;
    SmallVector<Value> parts;
    for (int64_t group = 0; group < groups; ++group) {
      Value x = groups == 1 ? fit.input
                            : c.sliceAxis(fit.input, 3, group * depth, depth);
      Value weights = c.sliceAxis(layer.filter, 0, group * channels, channels);
      parts.push_back(layer.convolve<tosa::Conv2DOp>(
          fit.getResultShape(channels), group * channels, x, weights,
          ArrayRef(fit.padding), ArrayRef(fit.stride), ArrayRef(fit.dilation)));
    }
    result = c.concat(parts, 3);
  }
  return c.activate(result, op.getFusedActivationFunction(), op);
}

static Results convertDepthwiseConv2D(tfl::DepthwiseConv2DOp op,
                                      PatternContext &c) {
  LinearLayer::Kernel kernel;
  kernel.channelAxis = 3;
  LinearLayer layer(c, op.getInput(), op.getFilter(), op.getBias(), op, kernel);
  if (!c.getRefusal().empty())
    return {};
  ArrayRef<int64_t> filter = getShape(layer.filter);
  // LiteRT takes the multiplier from the shapes, so it counts only without
  // them.
  int64_t inputs = getShape(layer.input).back();
  if (int64_t multiplier = op.getDepthMultiplier(); inputs == kDynamic) {
    if (multiplier < 1 || filter[3] % multiplier != 0)
      return c.refuse("its input's depth is dynamic");
    inputs = filter[3] / multiplier;
  }
  FittedWindows fit(c, layer.input, tfl::getWindows2D(op, filter[1], filter[2]),
                    /*neutral=*/layer.inputZero);
  return c.activate(
      convolveDepthwise(c, layer, fit, layer.filter, inputs, filter[3]),
      op.getFusedActivationFunction(), op);
}

static Results convertConv3D(tfl::Conv3DOp op, PatternContext &c) {
  LinearLayer::Kernel kernel;
  kernel.channelAxis = 4;
  LinearLayer layer(c, op.getInput(), op.getFilter(), op.getBias(), op, kernel);
  if (!c.getRefusal().empty())
    return {};
  ArrayRef<int64_t> filter = getShape(layer.filter);
  FittedWindows fit(c, layer.input, tfl::getWindows3D(op, filter),
                    /*neutral=*/layer.inputZero);
  Value result = layer.convolve<tosa::Conv3DOp>(
      fit.getResultShape(filter[4]), 0, fit.input,
      c.moveAxis(layer.filter, 4, 0), ArrayRef(fit.padding),
      ArrayRef(fit.stride), ArrayRef(fit.dilation));
  return c.activate(result, op.getFusedActivationFunction(), op);
}

namespace {
/// One dimension of a transposed convolution. Each input position adds a whole
/// kernel to the result, which starts `skipped` elements into those sums.
struct Spread {
  Spread(const tfl::Window &window, int64_t input, int64_t output)
      : skipped(window.getPadding(output)->first),
        extra(skipped + output - (input - 1) * window.stride -
              window.getSpan()) {}
  int64_t skipped;
  /// How far the result goes on after the sums; negative if it ends early.
  int64_t extra;
};
} // namespace

/// Whether all sizes between the first and the last are static.
static bool hasStaticImages(ValueRange originals) {
  return llvm::all_of(originals, [](Value value) {
    return ShapedType::isStaticShape(getShape(value).drop_front().drop_back());
  });
}

static bool requireStaticImages(PatternContext &c, ValueRange originals) {
  return c.require(hasStaticImages(originals),
                   "its image sizes are not static");
}

/// The transposed 2-D convolution of `layer`, in the shape of `result`.
static Value convolveTransposed(PatternContext &c, LinearLayer &layer,
                                ArrayRef<tfl::Window> windows, Value result) {
  Shape shape(getShape(result));
  shape.front() = getShape(layer.input).front();
  shape.back() = getShape(layer.filter).front();
  Shape built = shape;
  Shape padding, stride;
  for (auto [i, window] : llvm::enumerate(windows)) {
    Spread spread(window, getShape(layer.input)[i + 1], shape[i + 1]);
    // TOSA cuts less than a kernel from an edge; a slice cuts the rest.
    int64_t after = std::max(spread.extra, 1 - window.kernel);
    built[i + 1] += after - spread.extra;
    padding.append({-spread.skipped, after});
    stride.push_back(window.stride);
  }
  Value sums = layer.convolve<tosa::TransposeConv2DOp>(
      built, 0, layer.input, layer.filter, ArrayRef(padding), ArrayRef(stride));
  return c.slice(sums, Shape(4, 0), shape);
}

/// The same for images of dynamic size. It computes all that can be in a result
/// of the sizes in `shape`, and cuts that out.
static Value convolveTransposedOpen(PatternContext &c, LinearLayer &layer,
                                    ArrayRef<tfl::Window> windows,
                                    Extents shape) {
  Shape built(getShape(layer.input)), padding, stride;
  built.back() = getShape(layer.filter).front();
  Extents start(4, 0);
  for (auto [i, window] : llvm::enumerate(windows)) {
    built[i + 1] = (Extent(built[i + 1]) * window.stride + window.kernel).get();
    start[i + 1] = Placement(window, shape[i + 1]).before;
    padding.append({0, window.stride});
    stride.push_back(window.stride);
  }
  Value sums = layer.convolve<tosa::TransposeConv2DOp>(
      built, 0, layer.input, layer.filter, ArrayRef(padding), ArrayRef(stride));
  shape.front() = getExtent(c, sums, 0);
  shape.back() = built.back();
  return sliceTo(c, sums, start, shape);
}

static Results convertTransposeConv(tfl::TransposeConvOp op,
                                    PatternContext &c) {
  LinearLayer::Kernel kernel;
  kernel.accumulatesInInt32 = tfl::hasNarrowBias(op);
  LinearLayer layer(c, op.getInput(), op.getFilter(), op.getBias(), op, kernel);
  bool isOpen = c.computesShapes && !hasStaticImages({op.getInput(), op});
  std::optional<Extents> shape =
      isOpen ? getResultExtents(c, op.getOutputShape(), op) : std::nullopt;
  if ((!isOpen && !requireStaticImages(c, {op.getInput(), op})) ||
      !c.getRefusal().empty())
    return {};
  ArrayRef<int64_t> filter = getShape(layer.filter);
  tfl::Window windows[] = {{filter[1], op.getStrideH(), 1, op.getPadding()},
                           {filter[2], op.getStrideW(), 1, op.getPadding()}};
  return c.activate(shape ? convolveTransposedOpen(c, layer, windows, *shape)
                          : convolveTransposed(c, layer, windows, op),
                    op.getFusedActivationFunction(), op);
}

static Results convertTransposeBias(tfl::CustomOp op, PatternContext &c) {
  tfl::ShapeQuery query(op);
  auto windows = tfl::readMediaPipeWindows(op, query);
  if (!windows)
    return c.refuse("it " + query.getError());
  Value input = op.getOperand(0), result = op.getResult(0);
  if (!isFloat(input))
    return c.refuseType(input);
  LinearLayer layer(c, input, op.getOperand(1), op.getOperand(2), result, {});
  if (!requireStaticImages(c, {input, result}) || !c.getRefusal().empty())
    return {};
  return convolveTransposed(c, layer, *windows, result);
}

/// TOSA has no such op. It is a convolution, by the reversed filter, of the
/// input with zeros between its elements.
static Results convertConv3DTranspose(tfl::Conv3DTransposeOp op,
                                      PatternContext &c) {
  LinearLayer::Kernel kernel;
  kernel.channelAxis = 3;
  LinearLayer layer(c, op.getInput(), op.getFilter(), op.getBias(), op, kernel);
  if (!requireStaticImages(c, {op.getInput(), op}) || !c.getRefusal().empty())
    return {};
  Value x = layer.input;
  Value filter = c.moveAxis(layer.filter, 3, 0);
  Shape shape(getShape(op));
  shape.front() = getShape(x).front();
  shape.back() = getShape(filter).front();
  Shape padding, dilation;
  for (auto [i, window] :
       llvm::enumerate(tfl::getWindows3D(op, getShape(layer.filter)))) {
    int64_t axis = i + 1;
    Spread spread(window, getShape(x)[axis], shape[axis]);
    int64_t overhang = window.getSpan() - 1;
    int64_t after = overhang + spread.extra;
    x = c.dilateAxis(x, axis, window.stride, layer.inputZero);
    x = c.sliceAxis(x, axis, 0,
                    getShape(x)[axis] + std::min<int64_t>(after, 0));
    filter = c.reverse(filter, axis);
    padding.append({overhang - spread.skipped, std::max<int64_t>(after, 0)});
    dilation.push_back(window.dilation);
  }
  Shape stride(3, 1);
  Value result =
      layer.convolve<tosa::Conv3DOp>(shape, 0, x, filter, ArrayRef(padding),
                                     ArrayRef(stride), ArrayRef(dilation));
  return c.activate(result, op.getFusedActivationFunction(), op);
}

void populateConvolutions(PatternList &list) {
  list.add(convertConv2D, kDynamicShapes);
  list.add(convertDepthwiseConv2D, kDynamicShapes);
  list.add(convertConv3D, kDynamicShapes);
  list.add(convertTransposeConv, kDynamicShapes);
  list.add(convertConv3DTranspose, kDynamicShapes);
  list.addCustom(tfl::kTransposeBias, convertTransposeBias, kDynamicShapes);
}

} // namespace mlir::tosa_opt
