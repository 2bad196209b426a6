//===- Resizes.cpp - Resizing images --------------------------------------===//
//
// A resize is one tosa.resize where that gives LiteRT's result and its ratio is
// within TOSA's limits. Otherwise it gathers rows and columns.
//
//===----------------------------------------------------------------------===//

#include "Conversion/TFLToTosa/Patterns/Families.h"
#include "Conversion/TFLToTosa/Patterns/SoftFloat.h"

#include <cmath>
#include <numeric>

namespace mlir::tosa_opt {
namespace {

/// One dimension of a resize: result element `i` samples the input at
/// `(i * step + offset) / unit`.
struct Sampling {
  int64_t input, output;
  int64_t unit, step, offset;

  int64_t getPosition(int64_t i) const { return i * step + offset; }
  int64_t getBorder() const {
    return getPosition(output - 1) - (input - 1) * unit;
  }
  /// The input element at or before a position, and within the input.
  int64_t getIndex(int64_t position) const {
    return std::clamp<int64_t>(llvm::divideFloorSigned(position, unit), 0,
                               input - 1);
  }

  /// The same positions in lowest terms.
  Sampling reduced() const {
    if (input == 1 && output <= 256)
      return {input, output, output, 1, 0};
    int64_t effective = output == 1 ? unit : step;
    int64_t divisor = std::gcd(std::gcd(unit, effective), offset);
    return {input, output, unit / divisor, effective / divisor,
            offset / divisor};
  }

  /// Whether tosa.resize can say this, at level 8K.
  bool fitsTosa() const {
    return std::max(input, output) < 16384 && unit <= 2048 && step > 0 &&
           step < 16 * unit && unit <= 256 * step && offset >= -unit &&
           offset < 16 * unit && getBorder() >= -16 * unit &&
           getBorder() < unit;
  }
};

/// A resize's options, and its sizes in one dimension.
struct Axis {
  int64_t input, output;
  bool alignCorners, halfPixel;

  /// The ratio of the distance between samples to that between input elements.
  std::pair<int64_t, int64_t> getRatio() const {
    return alignCorners && output > 1 ? std::pair(input - 1, output - 1)
                                      : std::pair(input, output);
  }

  Sampling sampleExactly() const {
    auto [p, q] = getRatio();
    return Sampling{input, output, 2 * q, 2 * p, halfPixel ? p - q : 0}
        .reduced();
  }

  /// LiteRT's int8 and int16 kernels round the ratio to 10 fractional bits.
  Sampling sampleInFixedPoint() const {
    auto [p, q] = getRatio();
    int64_t step = (1024 * p + q / 2) / q;
    return Sampling{input, output, 1024, step, halfPixel ? step / 2 - 512 : 0};
  }

  /// The element that LiteRT's nearest neighbour picks. Its float arithmetic
  /// does not always land where the exact ratio does.
  int64_t pickNearest(int64_t i) const {
    auto [p, q] = getRatio();
    float position = (i + (halfPixel ? 0.5f : 0)) * (p / static_cast<float>(q));
    return std::min<int64_t>(
        alignCorners ? std::round(position) : std::floor(position), input - 1);
  }

  /// Where LiteRT's uint8 kernel interpolates.
  float getFloatPosition(int64_t i) const {
    auto [p, q] = getRatio();
    float ratio = p / static_cast<float>(q);
    return halfPixel ? (i + 0.5f) * ratio - 0.5f : i * ratio;
  }

  /// A sampling for which TOSA's nearest neighbour picks the same elements.
  std::optional<Sampling> sampleNearest() const {
    auto [p, q] = getRatio();
    int64_t offset = (halfPixel ? p : 0) - (alignCorners ? 0 : q);
    Sampling exact = Sampling{input, output, 2 * q, 2 * p, offset}.reduced();
    // The second breaks ties the other way.
    Sampling early = {input, output, 2 * exact.unit, 2 * exact.step,
                      2 * exact.offset - 1};
    for (const Sampling &s : {exact, early})
      if (s.fitsTosa() && llvm::all_of(llvm::seq(output), [&](int64_t i) {
            return s.getIndex(s.getPosition(i) + s.unit / 2) == pickNearest(i);
          }))
        return s;
    return std::nullopt;
  }
};

} // namespace

template <typename OpT>
static std::optional<std::array<Axis, 2>> getAxes(OpT op, PatternContext &c) {
  ArrayRef<int64_t> input = getShape(op.getInput());
  ArrayRef<int64_t> output = getShape(op);
  if (!c.requireSameElements({op.getInput(), op}) ||
      !c.require(
          ShapedType::isStaticShape({input[1], input[2], output[1], output[2]}),
          "its image sizes are not static") ||
      !c.require(std::max(output[1], output[2]) <= kMaxGeneratedElements,
                 "its result is more than 2^20 pixels wide or high"))
    return std::nullopt;
  auto getAxis = [&](int i) {
    return Axis{input[i], output[i], op.getAlignCorners(),
                op.getHalfPixelCenters()};
  };
  return {{getAxis(1), getAxis(2)}};
}

static Value createResize(PatternContext &c, Value x, const Sampling &rows,
                          const Sampling &columns, tosa::ResizeMode mode,
                          Type element) {
  Value scale =
      c.shapeConstant({rows.unit, rows.step, columns.unit, columns.step});
  Value offset = c.shapeConstant({rows.offset, columns.offset});
  Value border = c.shapeConstant({rows.getBorder(), columns.getBorder()});
  return c.create<tosa::ResizeOp>(
      {getShape(x)[0], rows.output, columns.output, getShape(x)[3]}, element, x,
      scale, offset, border, mode);
}

/// Picks, along `axis`, element `index(i)` for each of `count` places.
static Value pick(PatternContext &c, Value x, int64_t axis, int64_t count,
                  function_ref<int64_t(int64_t)> index) {
  return c.take(
      x, axis,
      c.ints(c.i32, count, llvm::map_to_vector(llvm::seq(count), index)));
}

static Results convertResizeNearest(tfl::ResizeNearestNeighborOp op,
                                    PatternContext &c) {
  auto axes = getAxes(op, c);
  if (!axes)
    return {};
  Value x = c.get(op.getInput());
  Type element = getElementType(x);
  std::optional<Sampling> rows = (*axes)[0].sampleNearest();
  std::optional<Sampling> columns = (*axes)[1].sampleNearest();
  if (rows && columns && (isFloat(x) || element == c.i8 || element == c.i16))
    return createResize(c, x, *rows, *columns,
                        tosa::ResizeMode::NEAREST_NEIGHBOR, element);
  for (int64_t i : {0, 1}) {
    const Axis &axis = (*axes)[i];
    x = pick(c, x, i + 1, axis.output,
             [&](int64_t j) { return axis.pickNearest(j); });
  }
  return x;
}

/// Interpolates along `axis`. An i32 result is `unit` times too large.
static Value interpolate(PatternContext &c, Value x, int64_t axis,
                         const Sampling &s) {
  Value before = pick(c, x, axis, s.output,
                      [&](int64_t i) { return s.getIndex(s.getPosition(i)); });
  Value after = pick(c, x, axis, s.output, [&](int64_t i) {
    return s.getIndex(s.getPosition(i) + s.unit - 1);
  });
  auto parts = llvm::map_to_vector(llvm::seq(s.output), [&](int64_t i) {
    return llvm::mod(s.getPosition(i), s.unit);
  });
  Shape shape(4, 1);
  shape[axis] = s.output;
  Value weights =
      isFloat(x)
          ? c.floats(getElementType(x), shape,
                     llvm::map_to_vector(
                         parts, [&](double part) { return part / s.unit; }))
          : c.ints(c.i32, shape, parts);
  Value rise = c.mul(c.sub(after, before), weights);
  return c.add(isFloat(x) ? before : c.mul(before, s.unit), rise);
}

/// The bilinear sums of an integer `x` in i32, too large by both units.
static Value sumNeighbours(PatternContext &c, Value x, const Sampling &rows,
                           const Sampling &columns) {
  if (!rows.fitsTosa() || !columns.fitsTosa())
    return interpolate(c, interpolate(c, c.cast(x, c.i32), 1, rows), 2,
                       columns);
  Type sum = getElementType(x) == c.i8 ? c.i32 : c.i48;
  return c.center(
      createResize(c, x, rows, columns, tosa::ResizeMode::BILINEAR, sum), 0);
}

/// `sums / divisor` with ties away from zero, by a multiplier that is a little
/// too large. That is exact while the sums are below 2^29.
static Value divideSums(PatternContext &c, Value sums, int64_t divisor,
                        Type element) {
  Multiplier inverse = Multiplier::get(1.0 / divisor);
  ++inverse.value;
  return c.rescaleOnce(sums, element, inverse);
}

/// With units of 1024 the int16 sums need 36 bits, so the second interpolation
/// takes the high and the low bits of the first apart.
static Value resizeInHalves(PatternContext &c, Value x, const Sampling &rows,
                            const Sampling &columns) {
  Value partial = interpolate(c, c.cast(x, c.i32), 1, rows);
  Value high = interpolate(c, c.shiftRight(partial, 10), 2, columns);
  Value low = interpolate(c, c.bitwiseAnd(partial, 1023), 2, columns);
  // With one less, a negative tie rounds down.
  Value sign = c.shiftRight(c.add(high, c.shiftRight(low, 10)), 31);
  Value sums = c.add(high, c.shiftRight(c.add(low, sign), 10));
  return c.cast(c.shiftRight(sums, 10, /*round=*/true), c.i16);
}

/// Whether exact ratios give what LiteRT's uint8 kernel gets in float.
static bool isExactInFloat(const Sampling &rows, const Sampling &columns) {
  int64_t divisor = rows.unit * columns.unit;
  // With few binary places, nothing is rounded.
  if (llvm::isPowerOf2_64(divisor))
    return divisor <= 1 << 14 &&
           std::max(rows.input * rows.unit, columns.input * columns.unit) <
               1 << 22;
  // An odd divisor makes no tie. The error of the floats, which is mostly that
  // of the positions, must not reach the nearest.
  double error = 255.0 * (rows.input + columns.input + 4) * 0x1p-22;
  int64_t spacing = 1;
  for (const Sampling &s : {rows, columns})
    spacing *= s.input == 1 ? 1 : s.unit;
  return spacing % 2 == 1 && error < 0.5 / spacing;
}

namespace {
/// For each place along one dimension, the element before or after it, and the
/// weight of that.
struct Neighbours {
  Neighbours(PatternContext &c, const Axis &axis, int64_t dimension,
             bool isAfter) {
    SmallVector<int64_t> places;
    SmallVector<float> shares;
    for (int64_t i = 0; i < axis.output; ++i) {
      float position = axis.getFloatPosition(i);
      float before = std::max(std::floor(position), 0.0f);
      places.push_back(std::min<int64_t>(isAfter ? std::ceil(position) : before,
                                         axis.input - 1));
      shares.push_back(isAfter ? position - before : 1 - (position - before));
    }
    Shape shape(4, 1);
    shape[dimension] = axis.output;
    indices = c.ints(c.i32, axis.output, places);
    weights = SoftFloat::constant(c, shape, shares);
  }
  Value indices;
  SoftFloat weights;
};
} // namespace

/// LiteRT's uint8 kernel, with each of its roundings: they decide the ties.
static Value resizeInSoftFloat(PatternContext &c, Value bytes,
                               const Axis &height, const Axis &width) {
  Value x = c.zeroExtend(bytes);
  SmallVector<SoftFloat, 2> rows;
  for (bool isAfter : {false, true}) {
    Neighbours row(c, height, 1, isAfter);
    rows.push_back(SoftFloat::fromInteger(c, c.take(x, 1, row.indices))
                       .times(c, row.weights));
  }
  std::optional<SoftFloat> sum;
  for (bool isAfter : {false, true}) {
    Neighbours column(c, width, 2, isAfter);
    for (const SoftFloat &row : rows) {
      SoftFloat picked = {c.take(row.mantissa, 2, column.indices),
                          c.take(row.exponent, 2, column.indices)};
      SoftFloat term = picked.times(c, column.weights);
      sum = sum ? sum->plus(c, term) : term;
    }
  }
  return c.cast(sum->plus(c, SoftFloat::constant(c, {}, 0.5f)).floor(c), c.i8);
}

static Results convertResizeBilinear(tfl::ResizeBilinearOp op,
                                     PatternContext &c) {
  auto axes = getAxes(op, c);
  if (!axes)
    return {};
  auto [height, width] = *axes;
  Value x = c.get(op.getInput());
  Type element = getElementType(x);
  Sampling rows = height.sampleExactly();
  Sampling columns = width.sampleExactly();
  if (isFloat(x)) {
    if (rows.fitsTosa() && columns.fitsTosa())
      return createResize(c, x, rows, columns, tosa::ResizeMode::BILINEAR,
                          element);
    return interpolate(c, interpolate(c, x, 1, rows), 2, columns);
  }
  if (element != c.i8 && (element != c.i16 || isUnsigned(op)))
    return c.refuseType(op);

  if (height.input == 1 && width.input == 1 && rows.fitsTosa() &&
      columns.fitsTosa())
    return Results::fromBytes(
        createResize(c, c.getBytes(op.getInput()), rows, columns,
                     tosa::ResizeMode::NEAREST_NEIGHBOR, element));
  if (isUnsigned(op) && !c.approximates && !isExactInFloat(rows, columns))
    return Results::fromBytes(
        resizeInSoftFloat(c, c.getBytes(op.getInput()), height, width));
  if (!isUnsigned(op)) {
    rows = height.sampleInFixedPoint().reduced();
    columns = width.sampleInFixedPoint().reduced();
  }
  int64_t divisor = rows.unit * columns.unit;
  if (element == c.i16 && divisor > 1 << 14)
    return resizeInHalves(c, x, height.sampleInFixedPoint(),
                          width.sampleInFixedPoint());
  // From i48, an NPU fuses the rescale that rounds ties up.
  if (element == c.i16 && c.approximates && rows.fitsTosa() &&
      columns.fitsTosa() && llvm::isPowerOf2_64(divisor))
    return c.rescale(
        createResize(c, x, rows, columns, tosa::ResizeMode::BILINEAR, c.i48),
        c.i16, Multiplier::get(1.0 / divisor));
  if (!isUnsigned(op))
    return divideSums(c, sumNeighbours(c, x, rows, columns), divisor, element);

  // Ties go up, away from the stored zero.
  x = isQuantized(op) ? x : c.toSigned(x);
  Value sums = sumNeighbours(c, x, rows, columns);
  return Results::fromBytes(
      c.toUnsigned(c.rescaleOnce(sums, c.i8, Multiplier::get(1.0 / divisor))));
}

void populateResizes(PatternList &list) {
  list.add(convertResizeBilinear, kDynamicShapes);
  list.add(convertResizeNearest, kDynamicShapes);
}

} // namespace mlir::tosa_opt
