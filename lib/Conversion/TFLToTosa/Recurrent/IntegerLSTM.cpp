//===- IntegerLSTM.cpp - LSTM cells in fixed point ------------------------===//
//
// LiteRT's integer cells have gates and a cell state of 16 bits. Here those
// values are held in i32 while they are worked on. Qm.n has m integer bits and
// n = 15 - m fractional bits.
//
// The cells compute logistic and tanh from a series and Newton's method, and
// each rounding on the way shows in the result. No table of TOSA's can hold
// that, and an error of one step would build up in the state.
//
//===----------------------------------------------------------------------===//

#include "Conversion/TFLToTosa/Recurrent/LSTMCell.h"

#include "Conversion/TFLToTosa/Patterns/Sigmoids.h"
#include "Quant/FixedPoint.h"
#include "Quant/Rounding.h"

#include <cmath>

namespace mlir::tosa_opt {

//===----------------------------------------------------------------------===//
// Logistic and tanh
//===----------------------------------------------------------------------===//

static int toFixed(double real, int integerBits = 0) {
  return std::lround(std::ldexp(real, 15 - integerBits));
}

/// The product, with as many integer bits as both factors together.
static Value multiply(TosaBuilder &b, Operand x, Operand y) {
  return b.highMul(x, y, 15);
}

static Value limitToInt16(TosaBuilder &b, Value x) {
  return b.clamp(x, INT16_MIN, INT16_MAX);
}

/// exp(-x) in Q0.15, for a positive `x` with `integerBits`.
static Value expOfNegated(TosaBuilder &b, Value x, int integerBits) {
  // x is a whole number of quarters, and a part in (0, 1/4].
  int quarter = toFixed(0.25, integerBits);
  Value quarters = b.bitwiseAnd(b.sub(x, 1), -quarter);
  Value part = b.shiftLeft(b.sub(x, quarters), integerBits);

  // A Taylor series of degree 4 around -1/8. Both shifts have no negative tie.
  Value t = b.sub(toFixed(0.125), part);
  Value t2 = multiply(b, t, t);
  Value t3 = multiply(b, t2, t);
  Value t4 = b.shiftRight(multiply(b, t2, t2), 2, /*round=*/true);
  Value tail = b.add(multiply(b, b.add(t4, t3), toFixed(1.0 / 3)), t2);
  Value series = b.add(t, b.shiftRight(tail, 1, /*round=*/true));
  int base = toFixed(std::exp(-0.125));
  Value y = b.minimum(b.add(multiply(b, series, base), base), INT16_MAX);

  // Each bit of the quarters stands for a factor. From 16 on, that is zero.
  for (int power = -2; power < std::min(integerBits, 4); ++power) {
    Value isClear = b.equal(b.bitwiseAnd(quarters, quarter << (power + 2)), 0);
    int factor = toFixed(std::exp(-std::ldexp(1, power)));
    y = b.select(isClear, y, multiply(b, y, factor));
  }
  return integerBits > 4 ? b.select(b.less(quarters, 64 * quarter), y, 0) : y;
}

/// 2 / (1 + x) in Q2.13, for `x` in Q0.15 that is not negative.
static Value twoOverOnePlus(TosaBuilder &b, Value x) {
  Value half = b.shiftRight(b.add(x, 1 << 15), 1);
  Value y =
      b.add(multiply(b, half, toFixed(-32.0 / 17, 2)), toFixed(48.0 / 17, 2));
  for (int step = 0; step < 3; ++step) {
    Value error = b.sub(toFixed(1, 2), multiply(b, half, y));
    y = b.add(y, b.mul(multiply(b, y, error), 4));
  }
  return y;
}

/// `above`, `atZero` or `mirror - above`, by the sign of `x`.
static Value extendBySymmetry(TosaBuilder &b, Value x, Value above, int atZero,
                              int mirror) {
  above = b.minimum(above, INT16_MAX);
  Value below = b.sub(mirror, above);
  Value y = b.select(b.less(x, 0), below, above);
  return b.select(b.equal(x, 0), atZero, y);
}

/// From Q3.12 to Q0.15.
static Value logistic(PatternContext &b, Value x) {
  if (b.approximates)
    return b.cast(buildSigmoid(b, Sigmoid::Logistic, x, 0x1p-12f), b.i32);
  Value y = twoOverOnePlus(b, expOfNegated(b, b.abs(x), 3));
  return extendBySymmetry(b, x, b.mul(y, 2), toFixed(0.5), INT16_MAX);
}

/// To Q0.15, as 2 / (1 + exp(-2 x)) - 1.
static Value tanh(PatternContext &b, Value x, int integerBits) {
  if (b.approximates)
    return b.cast(
        buildSigmoid(b, Sigmoid::Tanh, x, std::ldexp(1.0f, integerBits - 15)),
        b.i32);
  Value y = twoOverOnePlus(b, expOfNegated(b, b.abs(x), integerBits + 1));
  return extendBySymmetry(b, x, b.mul(b.sub(y, toFixed(1, 2)), 4), 0, 0);
}

//===----------------------------------------------------------------------===//
// Layer normalization
//===----------------------------------------------------------------------===//

/// The variance of each row, whose mean has 10 fractional bits:
///
///   (sum(x^2) * (2^20 / count) - mean^2) >> 20
///
/// That takes 51 bits, so it is done in digits of 10 bits, lowest first.
static Value getVariance(TosaBuilder &b, Value x, Value mean) {
  auto low = [&](Value y) { return b.bitwiseAnd(y, 1023); };
  auto high = [&](Value y) { return b.shiftRight(y, 10); };
  Value squares = b.mul(x, x);
  Value squareDigits[] = {low(squares), low(high(squares)),
                          b.shiftRight(squares, 20)};
  Value size = b.abs(mean);
  Value fraction = low(size);
  Value whole = high(size);
  Value meanDigits[] = {b.mul(fraction, fraction),
                        b.mul(b.mul(whole, fraction), 2), b.mul(whole, whole)};
  Value variance;
  for (auto [square, meanSquare] : llvm::zip_equal(squareDigits, meanDigits)) {
    Value sum = b.reduce(Reduction::Sum, square, 1);
    Value digit = b.sub(b.mul(sum, (1 << 20) / getShape(x)[1]), meanSquare);
    variance = variance ? b.add(digit, high(variance)) : digit;
  }
  return variance;
}

/// Each row less its mean, over its standard deviation, with 10 fractional
/// bits. `guard` takes the place of a variance below one.
static Value standardize(TosaBuilder &b, Value x, int32_t guard) {
  // 1024 * sum / count, in two steps that stay within 32 bits.
  int64_t count = getShape(x)[1];
  Value sum = b.reduce(Reduction::Sum, x, 1);
  Value quotient = b.div(sum, count);
  Value remainder = b.sub(sum, b.mul(quotient, count));
  Value fraction = b.div(b.mul(remainder, 1024), count);
  Value mean = b.add(b.mul(quotient, 1024), fraction);

  Value variance = getVariance(b, x, mean);
  variance = b.select(b.less(variance, 1), guard, variance);
  auto [mantissa, shift] = fixed_point::reciprocalRoot(b, variance);
  Value deviation = b.sub(b.mul(x, 1024), mean);
  return b.shiftRightRoundingAway(b.highMul(deviation, mantissa), shift);
}

//===----------------------------------------------------------------------===//
// The cells
//===----------------------------------------------------------------------===//

namespace {
/// Weights are symmetric: their zero points count for nothing.
class IntegerCell : public LSTMCell {
public:
  IntegerCell(PatternContext &c, const LSTMOperands &operands);

  Value drive(unsigned gate, Value x, Value /*aux*/) override;
  Value open(unsigned gate, Value drive, Value output, Value cell) override;
  Value update(Value cell, Value input, Value forget, Value candidate) override;
  Value emit(Value gate, Value cell) override;

private:
  void checkGate(unsigned gate);
  Quantization readIntermediate(TypeAttr attr);
  float getScale(Value original) { return c.getQuantization(original).scale; }
  Value peep(Value cell, Value peephole, int64_t width);
  /// Limits the stored `x` to the whole number of `step`s in `limit`.
  Value clip(Value x, float limit, float step);

  PatternContext &c;
  const LSTMOperands &operands;
  Quantization input, output, hidden;
  /// The scale of each gate's sum.
  std::array<float, 4> gateScales = {};
  /// The integer bits of the cell state.
  int cellBits = 0;
};
} // namespace

IntegerCell::IntegerCell(PatternContext &c, const LSTMOperands &operands)
    : c(c), operands(operands) {
  if (!isQuantized(operands.input) || isUnsigned(operands.input) ||
      getStorageElement(operands.input) != c.i8) {
    c.refuseType(operands.input);
    return;
  }
  if (!requireQuantized(c, operands.outputState, c.i8, "an output state") ||
      !requireQuantized(c, operands.cellState, c.i16, "a cell state") ||
      !c.requireSameElements({operands.input, operands.result}))
    return;
  input = c.getQuantization(operands.input);
  output = c.getQuantization(operands.outputState);
  hidden = readIntermediate(operands.hidden);
  cellBits = 15 + getPowerOfTwo(getScale(operands.cellState)).value_or(0);
  c.require(cellBits >= 0 && cellBits <= 6,
            "the scale of its cell state is not a power of two from 2^-15 to "
            "2^-9");
  for (unsigned gate = operands.isCoupled() ? 1 : 0; gate < 4; ++gate)
    checkGate(gate);
  if (operands.projection) {
    requireQuantized(c, operands.projection, c.i8, "weights");
    // LiteRT negates this zero point, which shows where the values saturate.
    hidden.zeroPoint = static_cast<int32_t>(-int64_t{hidden.zeroPoint});
  }
  c.require(llvm::isInt<8>(hidden.zeroPoint),
            "the zero point of its hidden values is out of range");
  getIntegerBias(c, operands.projectionBias);
}

void IntegerCell::checkGate(unsigned gate) {
  const LSTMOperands::Gate &g = operands.gates[gate];
  requireQuantized(c, g.weights, c.i8, "weights");
  requireQuantized(c, g.recurrentWeights, c.i8, "weights");
  c.require(getRank(g.recurrentWeights) == 2,
            "its integer form has no diagonal recurrent weights");
  getIntegerBias(c, g.bias);
  if (g.peephole)
    requireQuantized(c, g.peephole, c.i16, "peepholes");
  if (g.norm) {
    requireQuantized(c, g.norm, c.i16, "a layer norm");
    c.require(getShape(g.weights)[0] <= 1 << 16,
              "its layer norm has more than 65536 units");
  }
  gateScales[gate] = g.norm ? readIntermediate(g.intermediate).scale : 0x1p-12f;
}

Quantization IntegerCell::readIntermediate(TypeAttr attr) {
  Type element = attr ? getElementTypeOrSelf(attr.getValue()) : Type();
  if (!c.require(isa_and_nonnull<quant::UniformQuantizedType>(element),
                 "its integer form lacks the scale of an intermediate tensor"))
    return {};
  std::string problem =
      explainUnsupportedType(RankedTensorType::get({}, element));
  if (!c.require(problem.empty(), problem))
    return {};
  return getSignedQuantizations(element).front();
}

Value IntegerCell::clip(Value x, float limit, float step) {
  float steps = std::min(std::trunc(limit / step),
                         getElementType(x) == c.i8 ? 127.0f : 32767.0f);
  return steps > 0 ? c.clamp(x, -steps, steps) : x;
}

Value IntegerCell::drive(unsigned gate, Value x, Value /*aux*/) {
  const LSTMOperands::Gate &g = operands.gates[gate];
  Value bias = g.norm ? Value() : getIntegerBias(c, g.bias);
  Value sum = applyWeights(c, x, c.get(g.weights), bias, input.zeroPoint);
  float factor = getScale(g.weights) * input.scale / gateScales[gate];
  return c.rescale(sum, c.i16, Multiplier::get(factor));
}

/// LiteRT takes the rows of a peephole's product to be as wide as the output.
/// So after a narrowing projection it leaves out the end of the rows that it
/// works on together, which in a batch-major sequence is only one.
Value IntegerCell::peep(Value cell, Value peephole, int64_t width) {
  Value weights = c.cast(c.get(peephole), c.i32);
  int64_t rows = operands.isBatchMajor ? 1 : getShape(cell)[0];
  int64_t units = getShape(cell)[1];
  if (width < units) {
    weights = c.tile(c.sliceAxis(weights, 0, 0, width), rows);
    weights = c.padAxis(weights, 0, 0, rows * (units - width), 0);
    weights = c.reshape(weights, {rows, units});
  }
  return c.mul(c.cast(cell, c.i32), weights);
}

Value IntegerCell::open(unsigned gate, Value drive, Value state, Value cell) {
  const LSTMOperands::Gate &g = operands.gates[gate];
  Value sum = c.cast(drive, c.i32);
  auto accumulate = [&](Value term, float scale) {
    term = c.rescale(term, c.i32, Multiplier::get(scale / gateScales[gate]));
    sum = limitToInt16(c, c.add(sum, term));
  };
  accumulate(
      applyWeights(c, state, c.get(g.recurrentWeights), {}, output.zeroPoint),
      getScale(g.recurrentWeights) * output.scale);
  if (g.peephole)
    accumulate(peep(cell, g.peephole, getShape(state)[1]),
               std::ldexp(getScale(g.peephole), cellBits - 15));
  if (g.norm) {
    float scale = getScale(g.norm);
    sum = standardize(c, sum, std::clamp(10000 * scale, 1.0f, 0x1p30f));
    sum = c.mul(sum, c.cast(c.get(g.norm), c.i32));
    sum = c.shiftRightRoundingAway(c.add(sum, getIntegerBias(c, g.bias)), 10);
    sum = c.cast(c.rescale(sum, c.i16, Multiplier::get(4096.0 * scale)), c.i32);
  }
  return gate == LSTMOperands::kCell ? tanh(c, sum, 3) : logistic(c, sum);
}

Value IntegerCell::update(Value cell, Value inputGate, Value forget,
                          Value candidate) {
  Value kept = c.shiftRightRoundingAway(c.mul(forget, c.cast(cell, c.i32)), 15);
  Value added =
      c.mul(inputGate ? inputGate : c.sub(INT16_MAX, forget), candidate);
  added = c.shiftRightRoundingAway(added, 15 + cellBits);
  return clip(c.saturate(c.add(kept, added), c.i16), operands.cellClip,
              getScale(operands.cellState));
}

Value IntegerCell::emit(Value gate, Value cell) {
  Value product = c.mul(gate, tanh(c, c.cast(cell, c.i32), cellBits));
  Value y = c.rescale(product, c.i8, Multiplier::get(0x1p-30f / hidden.scale),
                      0, hidden.zeroPoint);
  if (!operands.projection)
    return y;
  Value bias = getIntegerBias(c, operands.projectionBias);
  y = applyWeights(c, y, c.get(operands.projection), bias, hidden.zeroPoint);
  float factor = getScale(operands.projection) * hidden.scale / output.scale;
  y = c.rescale(y, c.i8, Multiplier::get(factor), 0, output.zeroPoint);
  // LiteRT clips the stored values, without regard to their zero point.
  return clip(y, operands.projectionClip, getScale(operands.result));
}

std::unique_ptr<LSTMCell> createIntegerLSTMCell(PatternContext &c,
                                                const LSTMOperands &operands) {
  return std::make_unique<IntegerCell>(c, operands);
}

std::pair<Value, Value>
stepIntegerBasicLSTM(PatternContext &b, ArrayRef<Value> gates, Value state) {
  Value input = logistic(b, b.cast(gates[0], b.i32));
  Value candidate = tanh(b, b.cast(gates[1], b.i32), 3);
  Value forget = logistic(b, b.cast(gates[2], b.i32));
  Value output = logistic(b, b.cast(gates[3], b.i32));

  // The state is in Q4.11, but its tanh is taken in Q3.12.
  Value added = b.shiftRightRoundingAway(multiply(b, input, candidate), 4);
  Value kept = multiply(b, forget, b.cast(state, b.i32));
  state = limitToInt16(b, b.add(added, kept));
  Value y = multiply(b, output, tanh(b, limitToInt16(b, b.mul(state, 2)), 3));
  Value activation = b.saturate(b.shiftRightRoundingAway(y, 8), b.i8);
  return {activation, b.cast(state, b.i16)};
}

} // namespace mlir::tosa_opt
