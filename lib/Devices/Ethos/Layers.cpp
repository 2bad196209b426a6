//===- Layers.cpp - Layers as the NPU likes them --------------------------===//

#include "Devices/Ethos/Ethos.h"

#include "Builder/Rescaling.h"
#include "Transforms/Evaluate.h"
#include "Transforms/Rewriting.h"

namespace mlir::tosa_opt::devices {

//===----------------------------------------------------------------------===//
// Sums
//===----------------------------------------------------------------------===//

Value convolveChannels(TosaBuilder &b, Value x, int32_t zeroPoint,
                       ArrayRef<int64_t> rows, ArrayRef<int64_t> columns) {
  Shape shape(getShape(x));
  SmallVector<int64_t> weights;
  for (int64_t row : rows)
    for (int64_t column : columns)
      weights.append(shape[3], row * column);
  int64_t height = rows.size(), width = columns.size();
  Value filter = b.ints(b.i8, {height, width, shape[3], 1}, weights);
  shape[1] -= height - 1;
  shape[2] -= width - 1;
  Type sum = getElementType(x) == b.i8 ? b.i32 : b.i48;
  Value bias = b.splat(sum, shape[3], 0);
  Value inputZero = b.scalar(getElementType(x), zeroPoint);
  Value filterZero = b.scalar(b.i8, 0);
  return b.create<tosa::DepthwiseConv2DOp>(shape, sum, x, filter, bias,
                                           inputZero, filterZero, Shape(4, 0),
                                           Shape(2, 1), Shape(2, 1), sum);
}

static constexpr int64_t kMaxKernelHeight = 64, kMaxKernelArea = 4096;

/// The i32 sums along the middle dimension of the narrow `x`, less its zero
/// point, or null. The NPU adds up channels only, and its transposes are slow.
static Value sumByConvolving(TosaBuilder &b, Value x, int32_t zeroPoint) {
  int64_t outer = getShape(x)[0], count = getShape(x)[1],
          channels = getShape(x)[2];
  auto sumWindows = [&](ArrayRef<int64_t> image, int64_t height,
                        int64_t width) {
    Value view = b.reshape(x, {1, image[0], image[1], channels});
    return b.center(
        convolveChannels(b, view, zeroPoint, Shape(height, 1), Shape(width, 1)),
        0);
  };
  auto findDivisor = [&](int64_t most) {
    while (count % most != 0)
      --most;
    return most;
  };
  int64_t height =
      outer == 1 ? findDivisor(count <= 64 ? 8 : kMaxKernelHeight) : 1;
  int64_t width = count / height;
  if (count > 64 && height > 1 && width > 1 && getElementType(x) == b.i8) {
    // One output for each channel would leave most multipliers idle. Rows
    // come first, and their sums fit in i16.
    Value rows = rescaleByOne(b, sumWindows({width, height}, 1, height), b.i16);
    rows = b.reshape(rows, {1, width, channels});
    Value sums = sumByConvolving(b, rows, 0);
    return sums ? sums : b.reduce(Reduction::Sum, rows, 1);
  }
  if (count <= kMaxKernelArea)
    return sumWindows({outer * height, width}, height, width);
  if (height == 1)
    return {};
  return b.reduce(Reduction::Sum, sumWindows({height, width}, height, 1), 2);
}

/// Sums of a narrow tensor along dimensions that follow each other.
static Value spellSum(tosa::ReduceSumOp op, TosaBuilder &b) {
  Value x = op.getInput();
  while (auto inner = getSoleProducer<tosa::ReduceSumOp>(x))
    x = inner.getInput();
  int32_t zeroPoint = 0;
  if (auto rescaling = Rescaling::get(x.getDefiningOp<tosa::RescaleOp>());
      rescaling && rescaling->isUnit())
    zeroPoint = rescaling->inputZeroPoint;
  else if (!x.getDefiningOp<tosa::CastOp>())
    return {};
  x = x.getDefiningOp()->getOperand(0);
  ArrayRef<int64_t> shape = getShape(x), kept = getShape(op);
  int64_t first = llvm::mismatch(shape, kept).first - shape.begin();
  int64_t end = shape.size();
  while (end > first && shape[end - 1] == kept[end - 1])
    --end;
  Shape view = {getProduct(shape.take_front(first)),
                getProduct(shape.slice(first, end - first)),
                getProduct(shape.drop_front(end))};
  if (!isNarrow(x) || getElementType(op) != b.i32 ||
      view[0] * view[2] != getProduct(kept) || view[1] == 1 || view[2] == 1 ||
      view[1] * std::min(view[2], kMaxKernelArea) > kMaxGeneratedElements * 16)
    return {};
  Value sums = sumByConvolving(b, b.reshape(x, view), zeroPoint);
  return sums ? b.reshape(sums, kept) : Value();
}

//===----------------------------------------------------------------------===//
// Transposed convolutions
//===----------------------------------------------------------------------===//

namespace {
/// One dimension of a transposed convolution. Result `stride * q + phase` is a
/// convolution of the inputs near `q`.
struct Phases {
  int64_t input, output, kernel, stride, padding;

  int64_t getCount() const { return llvm::divideCeil(output, stride); }
  /// The place in the kernel of input `q + offset`, which may be outside it.
  int64_t getTap(int64_t phase, int64_t offset) const {
    return phase - padding - offset * stride;
  }
  /// The offsets that these phases read, widened until TOSA needs no crop.
  std::pair<int64_t, int64_t> getOffsets(int64_t first, int64_t last) const {
    return {
        std::min<int64_t>(
            llvm::divideCeilSigned(first - padding - kernel + 1, stride), 0),
        std::max({llvm::divideFloorSigned(last - padding, stride),
                  input - getCount(), int64_t{0}})};
  }
};
} // namespace

/// `x` of one value for each channel, `times` in a row.
static Value repeatChannels(TosaBuilder &b, Value x, int64_t times) {
  ElementsAttr elements = getTosaConstant(x);
  if (elements.size() == 1)
    return x;
  return b.reshape(
      b.constant(copyStrided(elements, {times, elements.size()}, {0, 1}, 0)),
      kDynamic);
}

/// Vela cannot merge a rescale into a transposed convolution. This makes a
/// plain one for each phase of the rows, whose channels hold all phases of the
/// columns. Their rows, side by side, are the result.
static Value spellTransposedConvolution(Operation *last, TosaBuilder &b) {
  Operation *activation =
      isa<tosa::ClampOp, tosa::TableOp>(last) ? last : nullptr;
  auto rescale = activation
                     ? getSoleProducer<tosa::RescaleOp>(last->getOperand(0))
                     : dyn_cast<tosa::RescaleOp>(last);
  auto op = rescale
                ? getSoleProducer<tosa::TransposeConv2DOp>(rescale.getInput())
                : nullptr;
  if (!op || !hasStaticShapes(op) ||
      !llvm::all_of(ValueRange{op.getWeight(), op.getBias(), op.getWeightZp(),
                               rescale.getMultiplier(), rescale.getShift()},
                    getTosaConstant))
    return {};
  ArrayRef<int64_t> filter = getShape(op.getWeight()), shape = getShape(op);
  auto getPhases = [&](int i) {
    return Phases{getShape(op.getInput())[i + 1], shape[i + 1], filter[i + 1],
                  op.getStride()[i], op.getOutPad()[2 * i]};
  };
  Phases rows = getPhases(0), columns = getPhases(1);
  constexpr int64_t kMaxStride = 64;
  if (std::max(rows.stride, columns.stride) > kMaxStride)
    return {};
  ConstantBytes weights = *ConstantBytes::get(getTosaConstant(op.getWeight()));
  int64_t zero = readInts(getTosaConstant(op.getWeightZp())).front();
  int64_t channels = columns.stride * filter[0], depth = filter[3];
  int64_t left, right, top, bottom;
  std::tie(left, right) = columns.getOffsets(0, columns.stride - 1);
  Shape part = {shape[0], rows.getCount(), columns.getCount(), channels};
  Value bias = repeatChannels(b, op.getBias(), columns.stride);
  Value multiplier = repeatChannels(b, rescale.getMultiplier(), columns.stride);
  Value shift = repeatChannels(b, rescale.getShift(), columns.stride);

  SmallVector<Value> parts;
  for (int64_t phase = 0; phase < rows.stride; ++phase) {
    std::tie(top, bottom) = rows.getOffsets(phase, phase);
    int64_t height = bottom - top + 1, width = right - left + 1;
    ShapedType type = weights.getType().clone({channels, height, width, depth});
    Value taps = b.constant(makeIntConstant(type, [&](int64_t i) {
      int64_t channel = i / (depth * width * height);
      int64_t y = rows.getTap(phase, top + i / (depth * width) % height);
      int64_t x = columns.getTap(channel / filter[0], left + i / depth % width);
      if (y < 0 || y >= rows.kernel || x < 0 || x >= columns.kernel)
        return zero;
      return weights.getInt(
          ((channel % filter[0] * rows.kernel + y) * columns.kernel + x) *
              depth +
          i % depth);
    }));
    Shape padding = {-top, part[1] + bottom - rows.input, -left,
                     part[2] + right - columns.input};
    Value sums = b.create<tosa::Conv2DOp>(
        part, getElementType(op), op.getInput(), taps, bias, op.getInputZp(),
        op.getWeightZp(), padding, Shape(2, 1), Shape(2, 1), op.getAccType());
    Value y = cloneWith(b, rescale, {sums, multiplier, shift}, part);
    parts.push_back(activation ? cloneWith(b, activation, y, part) : y);
  }
  Value whole =
      b.reshape(b.concat(parts, 2), {shape[0], part[1] * rows.stride,
                                     part[2] * columns.stride, filter[0]});
  return b.slice(whole, Shape(4, 0), shape);
}

//===----------------------------------------------------------------------===//
// Tables from i8 to i32
//===----------------------------------------------------------------------===//

/// Two tables of 16 bits take fewer passes than four of 8.
static Value spellWideTable(Operation *op, TosaBuilder &b) {
  Value result = op->getResult(0);
  if (!isa<tosa::AddOp>(op) || getElementType(result) != b.i32)
    return {};
  std::optional<Chain> chain = Chain::find(result);
  if (!chain || llvm::count_if(chain->ops, llvm::IsaPred<tosa::TableOp>) < 3)
    return {};
  // Entry 2 * i is for the input i - 128. Those between are never read, and
  // keep each slope within an int16.
  Table16 high, low;
  for (int i = 0; i <= 512; ++i) {
    int64_t before = chain->table[std::min(i / 2, 255)],
            after = chain->table[std::min((i + 1) / 2, 255)];
    high[i] = ((before >> 16) + (after >> 16)) >> 1;
    low[i] = (((before & 0xFFFF) + (after & 0xFFFF)) >> 1) - 32768;
  }
  for (const Table16 *table : {&high, &low})
    for (int i = 0; i < 512; ++i)
      if (!llvm::isInt<16>((*table)[i + 1] - (*table)[i]))
        return {};
  Value position = b.rescale(chain->input, b.i16, Multiplier::getPowerOfTwo(8));
  // Vela widens the operand of a product for free, but not that of a shift.
  Value upper = b.shiftLeft(b.mul(b.interpolate(position, high), 256), 8);
  return b.add(upper, b.sub(b.interpolate(position, low), -32768));
}

/// The U55's tables give 16 bits. For TOSA's 23, Vela loads three and waits for
/// each. Two that follow a rescale load while the NPU works.
static Value spellInterpolation(tosa::TableOp op, TosaBuilder &b) {
  ElementsAttr elements = getTosaConstant(op.getTable());
  auto isRounding = [](Operation *user) {
    return isa<tosa::ArithmeticRightShiftOp>(user);
  };
  if (!elements || elements.size() != 513 ||

      llvm::all_of(op->getUsers(), isRounding))
    return {};
  SmallVector<int64_t> entries = readInts(elements);
  Table16 bases, slopes = {};
  llvm::copy(entries, bases.begin());
  for (int i = 0; i < 512; ++i) {
    if (!llvm::isInt<15>(entries[i + 1] - entries[i]))
      return {};
    slopes[i] = entries[i + 1] - entries[i];
  }
  Value x = rescaleByOne(b, op.getInput1(), b.i32);
  Value index =
      b.rescaleOnce(b.sub(x, 64), b.i16, Multiplier::getPowerOfTwo(-7));
  Value position = b.rescale(index, b.i16, Multiplier::getPowerOfTwo(7));
  Value fraction = b.cast(
      b.clamp(b.sub(x, rescaleByOne(b, position, b.i32)), 0, 127), b.i16);
  Value slope = b.interpolate(position, slopes);
  Value rise = b.mul(slope, rescaleByOne(b, fraction, b.i32));
  return b.add(b.mul(b.interpolate(position, bases), 128), rise);
}

//===----------------------------------------------------------------------===//
// Slices and maxima
//===----------------------------------------------------------------------===//

/// The builder says a strided slice as a slice of a view of rank 3. Along the
/// height and width of an image, a pool of one element is much faster.
static Value spellStridedSlice(tosa::ReshapeOp last, TosaBuilder &b) {
  Shape shape(getShape(last)), start(4, 0), stride(4, 1);
  if (shape.size() != 4 || !isNarrow(last))
    return {};
  Value x = last.getInput1();
  for (int axis : {2, 1}) {
    auto slice = getSoleProducer<tosa::SliceOp>(x);
    auto view =
        slice ? slice.getInput1().getDefiningOp<tosa::ReshapeOp>() : nullptr;
    Shape rows = {getProduct(ArrayRef(shape).take_front(axis + 1)), 1,
                  getProduct(ArrayRef(shape).drop_front(axis + 1))};
    if (!view || getShape(slice) != ArrayRef(rows) ||
        getShape(view)[0] != rows[0] || getShape(view)[2] != rows[2] ||
        getShape(view)[1] > 3 || getShapeValues(slice.getStart()).empty())
      continue;
    start[axis] = getShapeValues(slice.getStart())[1];
    stride[axis] = getShape(view)[1];
    shape[axis] *= stride[axis];
    x = view.getInput1();
  }
  if (x == last.getInput1() || getShape(x) != ArrayRef(shape))
    return {};
  for (int axis : {1, 2})
    shape[axis] -= stride[axis] - 1;
  return b.create<tosa::MaxPool2dOp>(getShape(last), getElementType(x),
                                     b.slice(x, start, shape), Shape(2, 1),
                                     ArrayRef(stride).slice(1, 2), Shape(4, 0));
}

/// The U85 finds the maxima of many channels at once, but of one row at a time.
static Value spellRowMaxima(tosa::ReduceMaxOp op, TosaBuilder &b) {
  int64_t length = getShape(op.getInput()).back(),
          rows = getProduct(getShape(op));
  if (op.getAxis() + 1 != getRank(op) || rows < 16 ||
      getElementType(op) != b.i8)
    return {};
  Value columns =
      b.transpose(b.reshape(op.getInput(), {1, rows, length}), {0, 2, 1});
  return b.reshape(b.reduce(Reduction::Max, columns, 1), getShape(op));
}

Value spellLayer(Operation *op, TosaBuilder &b, Ethos npu) {
  if (auto reshape = dyn_cast<tosa::ReshapeOp>(op))
    return spellStridedSlice(reshape, b);
  if (auto maximum = dyn_cast<tosa::ReduceMaxOp>(op);
      maximum && npu == Ethos::U85)
    return spellRowMaxima(maximum, b);
  if (auto table = dyn_cast<tosa::TableOp>(op);
      table && npu == Ethos::U55 && getElementType(table) == b.i32)
    return spellInterpolation(table, b);
  if (auto sum = dyn_cast<tosa::ReduceSumOp>(op))
    return spellSum(sum, b);
  if (Value result = spellTransposedConvolution(op, b))
    return result;
  return spellWideTable(op, b);
}

} // namespace mlir::tosa_opt::devices
