//===- Activations.cpp - Activation functions -----------------------------===//

#include "Conversion/TFLToTosa/Patterns/Activations.h"

#include "Builder/Rescaling.h"
#include "Conversion/TFLToTosa/Patterns/Arithmetic.h"
#include "Conversion/TFLToTosa/Patterns/Families.h"
#include "Conversion/TFLToTosa/Patterns/Sigmoids.h"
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

/// Whether the rescale for negative inputs gives the larger result on those,
/// and the smaller on the others, for each of `factors`.
static bool isLargerSlope(PatternContext &c, Value input, Value result,
                          Multiplier above, Multiplier below,
                          ArrayRef<int64_t> factors) {
  Quantization from = c.getQuantization(input);
  if (getStoredWidth(input) > 16 || below.value < 0)
    return false;
  auto get = [&](Multiplier slope) {
    return Rescaling::get(slope, getStorageElement(result), c.roundsTwice, 0,
                          c.getQuantization(result).zeroPoint);
  };
  Rescaling first = get(above), second = get(below);
  unsigned width = getStorageElement(input).getIntOrFloatBitWidth();
  // A rescale keeps the order, so the largest factor decides.
  int64_t factor = *llvm::max_element(factors);
  for (int64_t x = llvm::minIntN(width); x <= llvm::maxIntN(width); ++x) {
    int64_t steps = x - from.zeroPoint;
    std::optional<int64_t> a = first.apply(steps),
                           b = second.apply(steps * factor);
    if (!a || !b || (steps < 0 ? *b < *a : *a < *b))
      return false;
  }
  return true;
}

/// The op's input rescaled where it is not negative, and elsewhere times the
/// original `alpha`, if there is one, and rescaled by `below`. This has no
/// comparison, since small NPUs have none.
static Value joinSlopes(Operation *op, PatternContext &c, Value alpha,
                        Multiplier below) {
  Value input = op->getOperand(0), result = op->getResult(0);
  Multiplier above = getSlope(op, c);
  int32_t zeroPoint = c.getQuantization(input).zeroPoint;
  auto scaleBelow = [&](Value x) {
    if (!alpha)
      return c.rescaleTo(result, x, below, zeroPoint);
    Value steps = rescaleByOne(c, x, c.i32, zeroPoint);
    return c.rescaleTo(result, c.mul(steps, c.getSteps(alpha)), below);
  };
  SmallVector<int64_t> factors = {1};
  if (alpha) {
    ElementsAttr known = getTosaConstant(c.getInt32(alpha));
    factors = known ? readInts(known) : SmallVector<int64_t>();
  }
  Value x = c.get(input);
  bool takesLarger = !factors.empty() &&
                     isLargerSlope(c, input, result, above, below, factors);
  int32_t resultZero = c.getQuantization(result).zeroPoint;
  Value positive =
      c.rescaleTo(result, takesLarger ? x : c.clamp(x, zeroPoint, INFINITY),
                  above, zeroPoint);
  Value negative =
      scaleBelow(takesLarger ? x : c.clamp(x, -INFINITY, zeroPoint));
  Type element = getStorageElement(result);
  positive = rescaleByOne(c, positive, c.i32, resultZero);
  negative = rescaleByOne(c, negative, c.i32, resultZero);
  Value steps =
      takesLarger ? c.maximum(positive, negative) : c.add(positive, negative);
  return rescaleByOne(c, steps, element, 0, resultZero);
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
  if (getStorageElement(op) != c.i8 || getStorageElement(op.getInput()) != c.i8)
    return joinSlopes(op, c, /*alpha=*/{}, below);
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
  return joinSlopes(op, c, op.getRhs(),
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
    return buildSigmoid(c, kind, c.getSteps(input),
                        c.getQuantization(input).scale);
  if (c.kernels == KernelSet::TFLiteMicro && getStoredWidth(input) == 8 &&
      !isUnsigned(input) && (kind == Sigmoid::Tanh || to.zeroPoint == INT8_MIN))
    return c.lookUp(c.get(input), tabulateMicroSigmoid(c.getQuantization(input),
                                                       kind == Sigmoid::Tanh));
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
