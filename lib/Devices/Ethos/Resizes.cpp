//===- Resizes.cpp - Resizes as the NPU has them --------------------------===//

#include "Devices/Ethos/Ethos.h"

#include "Builder/Rescaling.h"
#include "Transforms/Rewriting.h"

#include <numeric>

namespace mlir::tosa_opt::devices {

namespace {
/// One dimension of a resize: result `i` lies at `(i * step + offset) / unit`.
struct Sampling {
  static std::array<Sampling, 2> get(tosa::ResizeOp op) {
    Shape scale = getShapeValues(op.getScale()),
          offset = getShapeValues(op.getOffset());
    auto axis = [&](int i) {
      return Sampling{getShape(op.getInput())[i + 1], getShape(op)[i + 1],
                      scale[2 * i], scale[2 * i + 1], offset[i]};
    };
    return {axis(0), axis(1)};
  }

  /// The input at or before the place of result `i`, moved by `shift` units.
  int64_t getIndex(int64_t i, int64_t shift) const {
    return std::clamp<int64_t>(
        llvm::divideFloorSigned(i * step + offset + shift, unit), 0, input - 1);
  }
  int64_t getNearest(int64_t i) const { return getIndex(i, unit / 2); }
  int64_t getBorder() const {
    return (output - 1) * step + offset - (input - 1) * unit;
  }

  /// How many results there are for each input, or 0 if that is not whole.
  int64_t getFactor() const { return unit % step == 0 ? unit / step : 0; }
  bool isHalfPixel() const { return offset != 0 && 2 * offset == step - unit; }
  /// Whether the nearest neighbour repeats each input equally often.
  bool repeats() const {
    return output % input == 0 &&
           llvm::all_of(llvm::seq(output), [&](int64_t i) {
             return getNearest(i) == i / (output / input);
           });
  }

  int64_t input, output, unit, step, offset;
};
} // namespace

static bool isBilinear(tosa::ResizeOp op) {
  return op.getMode() == tosa::ResizeMode::BILINEAR;
}

static bool hasConstantSampling(tosa::ResizeOp op) {
  return !getShapeValues(op.getScale()).empty() &&
         !getShapeValues(op.getOffset()).empty();
}

static Value buildResize(TosaBuilder &b, Value x, const Sampling &rows,
                         const Sampling &columns, tosa::ResizeMode mode,
                         Type element) {
  Value scale =
      b.shapeConstant({rows.unit, rows.step, columns.unit, columns.step});
  Value offset = b.shapeConstant({rows.offset, columns.offset});
  Value border = b.shapeConstant({rows.getBorder(), columns.getBorder()});
  return b.create<tosa::ResizeOp>(
      {getShape(x)[0], rows.output, columns.output, getShape(x)[3]}, element, x,
      scale, offset, border, mode);
}

bool isU55Resize(tosa::ResizeOp op) {
  // Vela would need a rescale merged into a bilinear one, and never does that.
  if (!hasConstantSampling(op) || isBilinear(op))
    return false;
  auto [rows, columns] = Sampling::get(op);
  if (rows.input == 1 && columns.input == 1)
    return true;
  int64_t factor = rows.getFactor();
  if (getShape(op)[0] != 1 || !llvm::is_contained({2, 4, 8}, factor) ||
      std::tie(rows.unit, rows.step, rows.offset) !=
          std::tie(columns.unit, columns.step, columns.offset))
    return false;
  bool isWhole = rows.output == factor * rows.input &&
                 columns.output == factor * columns.input;
  bool alignsCorners = rows.step == 1 && rows.offset == 0 &&
                       rows.getBorder() == 0 && columns.getBorder() == 0;
  bool isHalfPixel = isWhole && rows.step == 2 && rows.isHalfPixel();
  return alignsCorners || isHalfPixel;
}

/// Makes a block of each pixel.
static Value repeatPixels(TosaBuilder &b, Value x, int64_t down,
                          int64_t across) {
  while (getShape(x)[0] == 1 && down % 2 == 0 && across % 2 == 0) {
    int64_t factor = std::gcd(std::gcd(down, across), int64_t{8});
    auto sample = [&](int64_t size) {
      return Sampling{size, factor * size, 2 * factor, 2, 1 - factor};
    };
    x = buildResize(b, x, sample(getShape(x)[1]), sample(getShape(x)[2]),
                    tosa::ResizeMode::NEAREST_NEIGHBOR, getElementType(x));
    down /= factor;
    across /= factor;
  }
  Shape shape(getShape(x));
  x = b.tile(x, {1, 1, 1, across});
  x = b.tile(x, {1, 1, down, 1});
  return b.reshape(x, {shape[0], shape[1] * down, shape[2] * across, shape[3]});
}

static Value pick(TosaBuilder &b, Value x, int64_t axis, int64_t count,
                  function_ref<int64_t(int64_t)> index) {
  return b.take(
      x, axis,
      b.ints(b.i32, count, llvm::map_to_vector(llvm::seq(count), index)));
}

static Value spellNearest(tosa::ResizeOp op, TosaBuilder &b) {
  auto axes = Sampling::get(op);
  Value x = op.getInput();
  if (axes[0].repeats() && axes[1].repeats())
    return repeatPixels(b, x, axes[0].output / axes[0].input,
                        axes[1].output / axes[1].input);
  for (int i : {0, 1})
    x = pick(b, x, i + 1, axes[i].output,
             [&](int64_t j) { return axes[i].getNearest(j); });
  return x;
}

/// Interpolating by a whole factor is the same as repeating each pixel, and
/// then adding up a window as wide as one.
static Value interpolateByWindows(tosa::ResizeOp op, TosaBuilder &b) {
  constexpr int64_t kMaxFactor = 32;
  auto axes = Sampling::get(op);
  Shape start(4, 0), size(getShape(op)), weights[2];
  for (auto [i, s] : llvm::enumerate(axes)) {
    int64_t factor = s.getFactor();
    if (factor == 0 || factor > kMaxFactor || s.step > 2 ||
        s.output > s.input * factor ||
        (s.offset != 0 && (!s.isHalfPixel() || factor % 2 != 0)))
      return {};
    // With half-pixel centres, the window has half a pixel at each end.
    weights[i].assign(factor + s.isHalfPixel(), s.step);
    if (s.isHalfPixel())
      weights[i].front() = weights[i].back() = 1;
    start[i + 1] = s.isHalfPixel() ? factor / 2 : 0;
    size[i + 1] += weights[i].size() - 1;
  }
  Value x = op.getInput();
  for (auto [i, s] : llvm::enumerate(axes)) {
    SmallVector<Value> parts = {x};
    if (s.isHalfPixel())
      parts.insert(parts.begin(), b.sliceAxis(x, i + 1, 0, 1));
    if (s.getBorder() > 0)
      parts.push_back(b.sliceAxis(x, i + 1, s.input - 1, 1));
    x = b.concat(parts, i + 1);
  }
  x = repeatPixels(b, x, axes[0].getFactor(), axes[1].getFactor());
  return convolveChannels(b, b.slice(x, start, size), 0, weights[0],
                          weights[1]);
}

/// The i32 sums of any bilinear resize of i8.
static Value interpolateByRows(tosa::ResizeOp op, TosaBuilder &b) {
  auto axes = Sampling::get(op);
  Value x = op.getInput();
  for (int i : {0, 1}) {
    const Sampling &s = axes[i];
    auto neighbours = [&](int64_t shift) {
      return b.cast(pick(b, x, i + 1, s.output,
                         [&](int64_t j) { return s.getIndex(j, shift); }),
                    b.i32);
    };
    Value before = neighbours(0), after = neighbours(s.unit);
    Shape shape(4, 1);
    shape[i + 1] = s.output;
    Value parts = b.ints(
        b.i32, shape, llvm::map_to_vector(llvm::seq(s.output), [&](int64_t j) {
          return llvm::mod(j * s.step + s.offset, s.unit);
        }));
    Value rise = b.mul(b.sub(after, before), parts);
    x = b.add(b.mul(before, s.unit), rise);
  }
  return x;
}

/// The U85 can only shift the sums of a resize. A multiplier of 2^30 + 1 sends
/// ties away from zero. So does a double rounding, if the sums are even.
static Value roundByShifting(tosa::RescaleOp op, TosaBuilder &b) {
  auto resize = getSoleProducer<tosa::ResizeOp>(op.getInput());
  std::optional<Rescaling> rescaling = Rescaling::get(op);
  if (!resize || !rescaling || !hasConstantSampling(resize) ||
      !hasStaticShapes(resize) || !isBilinear(resize) ||
      rescaling->multiplier != (1 << 30) + 1 || rescaling->roundsTwice ||
      rescaling->shift < 31 || rescaling->shift > 61)
    return {};
  auto [rows, columns] = Sampling::get(resize);
  Sampling &doubled = rows.unit <= columns.unit ? rows : columns;
  if (doubled.unit > 1024)
    return {};
  doubled = {doubled.input, doubled.output, 2 * doubled.unit, 2 * doubled.step,
             2 * doubled.offset};
  --rescaling->multiplier;
  ++rescaling->shift;
  rescaling->roundsTwice = true;
  return rescaling->build(b, buildResize(b, resize.getInput(), rows, columns,
                                         resize.getMode(), b.i32));
}

Value spellResize(Operation *op, TosaBuilder &b, Ethos npu) {
  if (auto rescale = dyn_cast<tosa::RescaleOp>(op);
      rescale && npu == Ethos::U85)
    return roundByShifting(rescale, b);
  auto resize = dyn_cast<tosa::ResizeOp>(op);
  if (!resize || npu != Ethos::U55 || isFloat(resize) ||
      !hasConstantSampling(resize) || isU55Resize(resize))
    return {};
  if (!isBilinear(resize))
    return spellNearest(resize, b);
  if (Value sums = interpolateByWindows(resize, b))
    return sums;
  return getElementType(resize) == b.i32 ? interpolateByRows(resize, b)
                                         : Value();
}

} // namespace mlir::tosa_opt::devices
