//===- Activations.cpp - Activation functions -----------------------------===//

#include "Conversion/TFLToTosa/Patterns/Activations.h"

#include "Conversion/TFLToTosa/Patterns/Arithmetic.h"
#include "Conversion/TFLToTosa/Patterns/Families.h"
#include "Quant/FixedPointTables.h"
#include "Quant/Rounding.h"

#include <cmath>

namespace mlir::tosa_opt {

Multiplier getSlope(Operation *op, PatternContext &c, float slope) {
  Value input = op->getOperand(0);
  float from = c.getQuantization(input).scale;
  float to = c.getQuantization(op->getResult(0)).scale;
  // LiteRT 1.2 works in float. It stands in for TFLite Micro's uint8, and has
  // no int16 PRELU.
  bool inFloat = c.kernels == KernelSet::LiteRT12
                     ? !isa<tfl::PReluOp>(op) || getStoredWidth(input) == 8
                     : c.kernels == KernelSet::TFLiteMicro && isUnsigned(input);
  return Multiplier::get(inFloat ? from * slope / to
                                 : double{from} * slope / to);
}

static Results convertClamp(Operation *op, PatternContext &c, float min,
                            float max) {
  if (!requireArithmetic(op, c))
    return {};
  Value input = op->getOperand(0);
  Value result = op->getResult(0);
  Value x = c.get(input);
  // TFLite Micro's RELU6 never looks at the scale of its result.
  if (c.kernels == KernelSet::TFLiteMicro && isa<tfl::Relu6Op>(op) &&
      isQuantized(input) && !isUnsigned(input))
    return c.clampReal(x, min, max, input);
  if (isQuantized(input)) {
    Quantization from = c.getQuantization(input);
    if (!from.isSameScaleAs(c.getQuantization(result)) ||
        getElementType(x) != getStorageElement(result))
      x = c.rescaleTo(result, x, getSlope(op, c), from.zeroPoint);
  }
  return c.clampReal(x, min, max, result);
}

/// `steps` rescaled by `slope` where it is not negative, and `negative`
/// rescaled by `negativeSlope` elsewhere.
static Value joinSlopes(Operation *op, PatternContext &c, Value steps,
                        Value negative, Multiplier negativeSlope) {
  Value result = op->getResult(0);
  Value above = c.rescaleTo(result, steps, getSlope(op, c));
  Value below = c.rescaleTo(result, negative, negativeSlope);
  return c.select(c.greaterEqual(steps, 0), above, below);
}

static Results convertLeakyRelu(tfl::LeakyReluOp op, PatternContext &c) {
  if (!requireArithmetic(op, c))
    return {};
  if (isFloat(op)) {
    Value x = c.get(op.getInput());
    Value scaled = c.mul(x, op.getAlpha());
    return c.select(c.greater(x, 0), x, scaled);
  }
  if (!isQuantized(op))
    return c.refuseType(op);
  Multiplier below = getSlope(op, c, op.getAlpha());
  if (getStorageElement(op) != c.i8 ||
      getStorageElement(op.getInput()) != c.i8) {
    Value steps = c.getInt32(op.getInput());
    return joinSlopes(op, c, steps, steps, below);
  }
  Multiplier above = getSlope(op, c);
  Table8 table = tabulateSteps(
      c.getQuantization(op.getInput()), c.getQuantization(op),
      [&](int32_t steps) { return (steps < 0 ? below : above).apply(steps); });
  return c.lookUp(c.get(op.getInput()), table);
}

static Results convertPRelu(tfl::PReluOp op, PatternContext &c) {
  if (isFloat(op) && isFloat(op.getLhs())) {
    Value x = c.get(op.getLhs());
    Value scaled = c.mul(x, c.getFloat(op.getRhs(), getElementType(x)));
    return c.select(c.greaterEqual(x, 0), x, scaled);
  }
  if (!requireArithmetic(op, c))
    return {};
  if (!isQuantized(op))
    return c.refuseType(op);
  Value steps = c.getInt32(op.getLhs());
  Value product = c.mul(steps, c.getInt32(op.getRhs()));
  return joinSlopes(op, c, steps, product,
                    getSlope(op, c, c.getQuantization(op.getRhs()).scale));
}

static Results convertHardSwish(tfl::HardSwishOp op, PatternContext &c) {
  if (!c.requireSameElements({op.getInput(), op}))
    return {};
  Value x = c.get(op.getInput());
  if (isFloat(op))
    return c.mul(c.mul(x, c.clamp(c.add(x, 3), 0, 6)), 1.0 / 6);
  if (!isQuantized(op))
    return c.refuseType(op);
  if (getElementType(x) == c.i8)
    return c.lookUp(x, tabulateHardSwish(c.getQuantization(op.getInput()),
                                         c.getQuantization(op)));
  return c.tabulate(op.getInput(), op, [](float v) {
    return v * std::clamp(v + 3, 0.0f, 6.0f) / 6;
  });
}

static Results convertElu(tfl::EluOp op, PatternContext &c) {
  if (isQuantized(op.getInput()))
    return c.tabulate(op.getInput(), op,
                      [](float v) { return v < 0 ? std::expm1(v) : v; });
  if (!isFloat(op.getInput()))
    return c.refuseType(op.getInput());
  Value x = c.get(op.getInput());
  Value below = c.sub(c.exp(x), 1);
  return c.select(c.less(x, 0), below, x);
}

static Results convertGelu(tfl::GeluOp op, PatternContext &c) {
  constexpr float kRootHalf = llvm::numbers::inv_sqrt2;
  constexpr float kRootTwoOverPi =
      llvm::numbers::sqrt2 * llvm::numbers::inv_sqrtpi;
  constexpr float kCubic = 0.044715f;
  if (isQuantized(op.getInput()))
    return c.tabulate(op.getInput(), op, [&](float v) {
      if (!op.getApproximate())
        return 0.5f * v * std::erfc(v * -kRootHalf);
      return 0.5f * v *
             (1 + std::tanh(kRootTwoOverPi * (v + kCubic * v * v * v)));
    });
  if (!isFloat(op.getInput()))
    return c.refuseType(op.getInput());
  Value x = c.get(op.getInput());
  Value gate;
  if (op.getApproximate()) {
    Value cube = c.mul(c.mul(x, x), x);
    Value sum = c.add(x, c.mul(cube, kCubic));
    gate = c.unary<tosa::TanhOp>(c.mul(sum, kRootTwoOverPi));
  } else {
    gate = c.unary<tosa::ErfOp>(c.mul(x, kRootHalf));
  }
  Value half = c.mul(x, 0.5);
  return c.mul(half, c.add(gate, 1));
}

Value lookUpSigmoid(TosaBuilder &b, Value x, Sigmoid kind) {
  // The table has a step of 1/24, and tanh(x) is 2 * sigmoid(2 * x) - 1.
  int fractionBits = kind == Sigmoid::Tanh ? 8 : 9;
  Value magnitude = b.abs(x);
  Value index = b.minimum(b.shiftRight(magnitude, fractionBits), 255);
  Value fraction = b.bitwiseAnd(magnitude, (1 << fractionBits) - 1);

  // TOSA interpolates on 7 bits, so this reads the slope and does its own.
  Table16 table = getSigmoidTable();
  Value position = b.shiftLeft(index, 7);
  Value base = b.lookUp(b.cast(position, b.i16), table);
  Value next = b.lookUp(b.cast(b.add(position, 1), b.i16), table);
  Value rise = b.mul(b.sub(next, base), fraction);
  Value y = b.add(b.shiftLeft(base, fractionBits - 7), rise);

  // Both functions round the magnitude, and then give it its sign.
  if (kind == Sigmoid::Tanh)
    y = b.shiftRight(y, 8, /*round=*/true);
  else
    y = b.minimum(b.shiftRight(y, 10, /*round=*/true), 16383);
  Value isNegative = b.less(x, 0);
  y = b.select(isNegative, b.negate(y), y);
  return b.cast(b.add(y, kind == Sigmoid::Tanh ? 0 : 16384), b.i16);
}

/// An int16 input in the steps of 1 / (3 * 4096) that lookUpSigmoid takes.
static Value getSigmoidSteps(PatternContext &c, Value input, Sigmoid kind) {
  float scale = c.getQuantization(input).scale;
  Value x = c.getInt32(input);
  std::optional<int> power = getPowerOfTwo(scale);
  if (power == -12 || (power == -11 && kind == Sigmoid::Tanh))
    return c.mul(x, 3 << (*power + 12));
  // The multiplier is cut to 15 bits, so that the product fits in i32.
  double multiplier = std::min(scale * 4096.0 * 3, 65535.0);
  int shift = 0;
  for (; multiplier <= 32767 / 2.0 && shift <= 30; ++shift)
    multiplier *= 2;
  return c.shiftRight(c.mul(x, std::floor(multiplier)), shift, /*round=*/true);
}

static Results convertSigmoid(Operation *op, PatternContext &c) {
  Sigmoid kind = isa<tfl::TanhOp>(op) ? Sigmoid::Tanh : Sigmoid::Logistic;
  Value input = op->getOperand(0);
  Value result = op->getResult(0);
  if (!c.requireSameElements({input, result}))
    return {};
  if (isFloat(input))
    return kind == Sigmoid::Tanh ? c.unary<tosa::TanhOp>(c.get(input))
                                 : c.unary<tosa::SigmoidOp>(c.get(input));
  if (!isQuantized(input))
    return c.refuseType(input);
  // LiteRT's int16 kernels have results in Q0.15 only.
  Quantization to = c.getQuantization(result);
  if (getStorageElement(result) == c.i16 && getPowerOfTwo(to.scale) == -15 &&
      to.zeroPoint == 0)
    return lookUpSigmoid(c, getSigmoidSteps(c, input, kind), kind);
  return c.tabulate(input, result, [&](float v) {
    return kind == Sigmoid::Tanh ? std::tanh(v) : 1 / (1 + std::exp(-v));
  });
}

template <typename OpT>
static void addClamp(PatternList &list, float min, float max) {
  list.addEach<OpT>(
      [=](Operation *op, PatternContext &c) {
        return convertClamp(op, c, min, max);
      },
      kDynamicShapes);
}

void populateActivations(PatternList &list) {
  addClamp<tfl::ReluOp>(list, 0, std::numeric_limits<float>::infinity());
  addClamp<tfl::Relu0To1Op>(list, 0, 1);
  addClamp<tfl::Relu1Op>(list, -1, 1);
  addClamp<tfl::Relu6Op>(list, 0, 6);
  list.add(convertLeakyRelu, kDynamicShapes);
  list.add(convertPRelu, kDynamicShapes);
  list.add(convertHardSwish, kDynamicShapes);
  list.add(convertElu, kDynamicShapes);
  list.add(convertGelu, kDynamicShapes);
  list.addEach<tfl::LogisticOp, tfl::TanhOp>(convertSigmoid, kDynamicShapes);
}

} // namespace mlir::tosa_opt
