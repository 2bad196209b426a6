//===- Reductions.cpp - Reductions along axes -----------------------------===//

#include "Conversion/TFLToTosa/Patterns/Families.h"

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

/// Sums or averages as LiteRT does: the mean's division is in the multiplier.
/// It scales a sum in float, which one rounding comes closest to.
static Value sumQuantized(Operation *op, PatternContext &c,
                          ArrayRef<int64_t> axes, int64_t divisor) {
  Value input = op->getOperand(0);
  Value result = op->getResult(0);
  Multiplier factor = Multiplier::get(double{c.getQuantization(input).scale} /
                                      c.getQuantization(result).scale);
  Value sum = c.reduce(Reduction::Sum, c.getInt32(input), axes);
  if (isa<tfl::MeanOp>(op))
    return c.rescaleTo(result, sum, factor.dividedBy(divisor));
  // A multiplier that is a little too large sends ties away from zero.
  factor.value = std::min(factor.value, INT32_MAX - 1) + 1;
  return c.rescaleOnce(sum, getStorageElement(result), factor,
                       c.getQuantization(result).zeroPoint);
}

static Value buildMean(Operation *op, PatternContext &c,
                       ArrayRef<int64_t> axes) {
  Value input = op->getOperand(0);
  int64_t count = getProduct(llvm::map_to_vector(
      axes, [&](int64_t axis) { return getShape(input)[axis]; }));
  if (isQuantized(input)) {
    bool isKnown = c.require(count != kDynamic,
                             "its multiplier depends on a dynamic size");
    return sumQuantized(op, c, axes, isKnown ? count : 1);
  }
  Value x = isFloat(input) ? c.getFloat(input, c.f32) : c.getInt32(input);
  Value sum = c.reduce(Reduction::Sum, x, axes);
  Operand divisor = count;
  if (count == kDynamic)
    divisor = c.reduce(Reduction::Sum, c.fillLike(x, 1), axes);
  return c.cast(c.div(sum, divisor), getStorageElement(input));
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
  if (isa<tfl::MeanOp>(op)) {
    reduced = buildMean(op, c, *axes);
  } else if (rescales) {
    reduced = sumQuantized(op, c, *axes, 1);
  } else if (isa<tfl::ReduceProdOp>(op) && isQuantized(input)) {
    reduced = multiplyQuantized(op, c, *axes);
  } else if (isa<tfl::SumOp, tfl::ReduceProdOp>(op)) {
    Reduction kind = isa<tfl::SumOp>(op) ? Reduction::Sum : Reduction::Product;
    reduced =
        c.cast(c.reduce(kind, c.get(input), *axes), getStorageElement(input));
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
  return c.cast(c.argMax(x, axes->front()), getStorageElement(result));
}

void populateReductions(PatternList &list) {
  list.addEach<tfl::MeanOp, tfl::ReduceAllOp, tfl::ReduceAnyOp,
               tfl::ReduceMaxOp, tfl::ReduceMinOp, tfl::ReduceProdOp,
               tfl::SumOp>(convertReduction, kDynamicShapes);
  list.addEach<tfl::ArgMaxOp, tfl::ArgMinOp>(convertArgExtremum,
                                             kDynamicShapes);
}

} // namespace mlir::tosa_opt
