//===- Reductions.cpp - Reductions along axes -----------------------------===//

#include "Conversion/TFLToTosa/Patterns/ExactFloats.h"
#include "Conversion/TFLToTosa/Patterns/ExactRescales.h"
#include "Conversion/TFLToTosa/Patterns/Families.h"

#include <cmath>

namespace mlir::tosa_opt {

/// The distinct axes that the op's second operand lists, in order.
static std::optional<Shape> getAxes(Operation *op, PatternContext &c) {
  std::optional<Shape> axes = c.getInts(op->getOperand(1), "axis");
  int64_t rank = getRank(op->getOperand(0));
  if (!axes)
    return std::nullopt;
  if (rank == 0)
    return Shape();
  for (int64_t &axis : *axes) {
    axis = normalizeAxis(axis, rank);
    if (!c.require(axis >= 0 && axis < rank, "its axis is out of range"))
      return std::nullopt;
  }
  llvm::sort(*axes);
  axes->erase(llvm::unique(*axes), axes->end());
  return axes;
}

/// How many elements each result is made from, or kDynamic.
static int64_t countReduced(Value x, ArrayRef<int64_t> axes) {
  return getProduct(llvm::map_to_vector(
      axes, [&](int64_t axis) { return getShape(x)[axis]; }));
}

/// LiteRT 1.2's 8-bit SUM, which scales the sum of the stored values in float.
/// `sum` is that of `count` elements less their zero points.
static Value scaleSumInFloat(Operation *op, PatternContext &c, Value sum,
                             int64_t count) {
  Value input = op->getOperand(0);
  Value result = op->getResult(0);
  Quantization from = c.getQuantization(input);
  Quantization to = c.getQuantization(result);
  int32_t storedZero = from.zeroPoint + (isUnsigned(input) ? 128 : 0);
  // How the kernel rounds the zero point's share depends on the count. Without
  // that, the share is taken to be exact.
  if (count == kDynamic || count > INT32_MAX / 255) {
    count = INT32_MAX / 255;
    storedZero = 0;
  }
  float scale = from.scale / to.scale;
  float bias = -storedZero * scale * count;
  auto getSteps = [&](int64_t x) {
    return std::round((x + storedZero * count) * scale + bias);
  };
  Staircase staircase(getSteps, scale, to, count * (from.min - from.zeroPoint),
                      count * (from.max - from.zeroPoint));
  return climb(c, sum, staircase, result);
}

/// The division of a mean is in the multiplier, as it is in LiteRT.
static Value sumQuantized(Operation *op, PatternContext &c,
                          ArrayRef<int64_t> axes) {
  Value input = op->getOperand(0);
  Value result = op->getResult(0);
  Multiplier factor = Multiplier::get(double{c.getQuantization(input).scale} /
                                      c.getQuantization(result).scale);
  Value sum = c.reduce(Reduction::Sum, c.getInt32(input), axes);
  int64_t count = countReduced(input, axes);
  if (isa<tfl::MeanOp>(op)) {
    bool isKnown = c.require(count != kDynamic,
                             "its multiplier depends on a dynamic size");
    return c.rescaleTo(result, sum, factor.dividedBy(isKnown ? count : 1));
  }
  bool isOldKernel = c.kernels == KernelSet::LiteRT12 ||
                     (c.kernels == KernelSet::TFLiteMicro && isUnsigned(input));
  if (isOldKernel && getStorageElement(input) == c.i8 &&
      getStorageElement(result) == c.i8)
    return scaleSumInFloat(op, c, sum, count);
  return c.rescaleTo(result, sum, factor);
}

/// The mean of i32 values, rounded toward zero, though their sum may need 64
/// bits. Quotients and remainders by `count` are added up apart.
static Value averageIntegers(PatternContext &c, Value x, ArrayRef<int64_t> axes,
                             Operand count) {
  Value quotient, remainder = x;
  auto reduceRemainder = [&] {
    Value carry = c.div(remainder, count);
    remainder = c.sub(remainder, c.mul(carry, count));
    quotient = quotient ? c.add(quotient, carry) : carry;
  };
  reduceRemainder();
  // So many remainders add up within an i32.
  int64_t most = count.value ? INT32_MAX : INT32_MAX / count.number;
  if (!c.require(most >= 2, "it averages more than 2^30 integers"))
    return x;
  for (int64_t axis : axes) {
    for (Shape shape(getShape(remainder)); shape[axis] > most;) {
      int64_t groups = llvm::divideCeil(shape[axis], most);
      int64_t padding = groups * most - shape[axis];
      shape[axis] = groups;
      Shape split = {getProduct(ArrayRef(shape).take_front(axis + 1)), most,
                     getProduct(ArrayRef(shape).drop_front(axis + 1))};
      for (Value *part : {&quotient, &remainder}) {
        Value padded = c.reshape(c.padAxis(*part, axis, 0, padding, 0), split);
        *part = c.reshape(c.reduce(Reduction::Sum, padded, 1), shape);
      }
      reduceRemainder();
    }
    quotient = c.reduce(Reduction::Sum, quotient, axis);
    remainder = c.reduce(Reduction::Sum, remainder, axis);
    reduceRemainder();
  }
  // A remainder of the other sign takes the quotient one step toward zero.
  Value sign = c.clamp(quotient, -1, 1);
  return c.sub(quotient, c.select(c.less(c.mul(sign, remainder), 0), sign, 0));
}

static Value buildMean(Operation *op, PatternContext &c,
                       ArrayRef<int64_t> axes) {
  Value input = op->getOperand(0);
  int64_t count = countReduced(input, axes);
  Value x = isFloat(input) ? c.getFloat(input, c.f32) : c.getInteger(input);
  auto getDivisor = [&]() -> Operand {
    if (count != kDynamic)
      return count;
    return c.reduce(Reduction::Sum, c.fillLike(x, 1), axes);
  };
  Type element = getStorageElement(input, c.version);
  if (!isFloat(x) && !c.isWide(input) && count != 1 &&
      (count == kDynamic || findBounds(x).getMagnitude() * count > INT32_MAX))
    return c.cast(averageIntegers(c, x, axes, getDivisor()), element);
  Value sum = c.reduce(Reduction::Sum, x, axes);
  return c.cast(buildQuotient(c, sum, getDivisor(), op->getResult(0)), element);
}

/// LiteRT multiplies the elements in order, and rescales after each by the
/// n-th root of the whole factor, so that the product stays within i32.
static Value multiplyQuantized(Operation *op, PatternContext &c,
                               ArrayRef<int64_t> axes) {
  Value input = op->getOperand(0);
  Value result = op->getResult(0);
  Value x = c.getInt32(input);
  if (!c.requireStatic(input, "input"))
    return x;
  Shape order(axes), kept(getShape(input));
  for (int64_t axis = 0; axis < getRank(input); ++axis)
    if (llvm::is_contained(axes, axis))
      kept[axis] = 1;
    else
      order.push_back(axis);
  int64_t width = getProduct(kept);
  x = c.reshape(c.transpose(x, order), {1, kDynamic, width});
  int64_t count = getShape(x)[1];
  Multiplier step = Multiplier::get(
      c.getQuantization(input).scale /
      std::pow(double{c.getQuantization(result).scale}, 1.0 / count));

  // The last rescale is a step with a factor of one.
  Value factors = c.mul(c.padAxis(x, 1, 0, 1, 1), step.getShortValue());
  int shift = std::min(15 - step.exponent, 63);
  Value product =
      c.repeat(count, c.sliceAxis(x, 1, 0, 1), [&](Value i, ValueRange soFar) {
         Value factor = c.gather(factors, c.reshape(c.add(i, 1), {1, 1}));
         Value next = c.highMul(soFar[0], factor, std::max(shift, 0));
         return TosaBuilder::Values{
             c.shiftLeft(next, std::clamp(-shift, 0, 31))};
       }).front();
  return c.saturate(c.add(product, c.getQuantization(result).zeroPoint),
                    getStorageElement(result));
}

static Results convertReduction(Operation *op, PatternContext &c) {
  Value input = op->getOperand(0);
  Value result = op->getResult(0);
  std::optional<Shape> axes = getAxes(op, c);
  bool rescales = isa<tfl::MeanOp, tfl::SumOp>(op) && isQuantized(input) &&
                  isQuantized(result);
  if (!axes || (!rescales && !c.requireSameElements({input, result})))
    return {};

  Value reduced;
  if (rescales) {
    reduced = sumQuantized(op, c, *axes);
  } else if (isa<tfl::MeanOp>(op)) {
    reduced = buildMean(op, c, *axes);
  } else if (isa<tfl::ReduceProdOp>(op) && isQuantized(input)) {
    reduced = multiplyQuantized(op, c, *axes);
  } else if (isa<tfl::SumOp, tfl::ReduceProdOp>(op)) {
    Reduction kind = isa<tfl::SumOp>(op) ? Reduction::Sum : Reduction::Product;
    reduced = c.cast(c.reduce(kind, c.get(input), *axes),
                     getStorageElement(input, c.version));
  } else if (isa<tfl::ReduceAllOp, tfl::ReduceAnyOp>(op)) {
    Reduction kind =
        isa<tfl::ReduceAllOp>(op) ? Reduction::All : Reduction::Any;
    reduced = c.reduce(kind, c.get(input), *axes);
  } else {
    Reduction kind =
        isa<tfl::ReduceMaxOp>(op) ? Reduction::Max : Reduction::Min;
    reduced = c.fromOrdered(c.reduce(kind, c.getOrdered(input), *axes), result);
  }
  return c.reshape(reduced, getShape(result));
}

static Results convertArgExtremum(Operation *op, PatternContext &c) {
  std::optional<Shape> axes = getAxes(op, c);
  if (!axes)
    return {};
  Value result = op->getResult(0);
  if (!isPlainInteger(result))
    return c.refuse("its result is not an integer");
  Value x = c.getOrdered(op->getOperand(0));
  // The least element is the greatest in the opposite order.
  if (isa<tfl::ArgMinOp>(op))
    x = isFloat(x)  ? c.negate(x)
        : isBool(x) ? c.logicalNot(x)
                    : c.unary<tosa::BitwiseNotOp>(x);
  return c.cast(c.argMax(x, axes->front()),
                getStorageElement(result, c.version));
}

void populateReductions(PatternList &list) {
  list.addEach<tfl::MeanOp, tfl::ReduceAllOp, tfl::ReduceAnyOp,
               tfl::ReduceMaxOp, tfl::ReduceMinOp, tfl::ReduceProdOp,
               tfl::SumOp>(convertReduction, kDynamicShapes);
  list.addEach<tfl::ArgMaxOp, tfl::ArgMinOp>(convertArgExtremum,
                                             kDynamicShapes);
}

} // namespace mlir::tosa_opt
