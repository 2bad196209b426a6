//===- Elementwise.cpp - TF ops on each element ---------------------------===//

#include "Conversion/TFToTFL/Rules/Rules.h"

#include "llvm/Support/FormatVariadic.h"

#include <cmath>

namespace mlir::tosa_opt::tf {

using namespace tfl;

template <typename OpT>
static Results arithmetic(RuleContext &b) {
  b.requireSameElements(b.getOperands());
  return b.make<OpT>(b.getOperands());
}

template <typename OpT>
static Results comparison(RuleContext &b) {
  b.requireSameElements(b.getOperands());
  return b.compare<OpT>(b.getOperand(0), b.getOperand(1));
}

/// The rule for a function of one float.
template <Value (*function)(RuleContext &, Value)>
static Results ofFloat(RuleContext &b) {
  b.requireFloat(b.getOperand(0));
  return function(b, b.getOperand(0));
}

static bool isFloat(Value value) {
  return isa<FloatType>(getElementTypeOrSelf(value));
}

/// Rounding leaves an integer as it is.
template <typename OpT>
static Results rounding(RuleContext &b) {
  Value x = b.getOperand(0);
  return isFloat(x) ? b.make<OpT>(x) : x;
}

/// The bitwise ops that LiteRT lacks stay, and go to TOSA directly.
static Results bitwise(RuleContext &b) {
  Type element = getElementTypeOrSelf(b.getOperand(0));
  b.require(isa<IntegerType>(element),
            llvm::formatv("needs integers, but has {0}", element));
  return b.makeElementwiseTF(getOperatorName(b.getOp()), b.getOperands());
}

//===----------------------------------------------------------------------===//
// Functions of a float
//===----------------------------------------------------------------------===//

static Value erf(RuleContext &b, Value x) {
  return b.makeElementwiseTF("Erf", x);
}

static Value erfc(RuleContext &b, Value x) {
  return b.sub(b.scalar(1, x), erf(b, x));
}

/// Near zero, u = 1 + x loses the low bits of x. The derivative 1 / u puts them
/// back: log(1 + x) = log(u) - ((u - 1) - x) / u.
static Value log1p(RuleContext &b, Value x) {
  Value u = b.add(x, 1.0);
  Value log = b.make<LogOp>(u);
  Value lost = b.sub(b.add(u, -1.0), x);
  Value isSmall = b.compare<LessOp>(b.make<AbsOp>(x), 0.5);
  return b.select(isSmall, b.sub(log, b.div(lost, u)), log);
}

/// exp(x) - 1 = tanh(x / 2) * (exp(x) + 1), which cancels nothing.
static Value expm1(RuleContext &b, Value x) {
  Value tanh = b.make<TanhOp>(b.mul(x, 0.5));
  return b.mul(tanh, b.add(b.make<ExpOp>(x), 1.0));
}

/// log(1 + exp(x)) = max(x, 0) + log(1 + exp(-|x|)), which cannot overflow.
static Value softplus(RuleContext &b, Value x) {
  Value tail = log1p(b, b.make<ExpOp>(b.make<NegOp>(b.make<AbsOp>(x))));
  return b.add(b.make<ReluOp>(x), tail);
}

static Value softsign(RuleContext &b, Value x) {
  return b.div(x, b.add(b.make<AbsOp>(x), 1.0));
}

static Value selu(RuleContext &b, Value x) {
  constexpr double kScale = 1.0507009873554805;
  constexpr double kAlpha = 1.6732632423543772;
  Value isNegative = b.compare<LessOp>(x, 0.0);
  Value negative = b.mul(b.make<EluOp>(x), kScale * kAlpha);
  return b.select(isNegative, negative, b.mul(x, kScale));
}

static Value leakyRelu(RuleContext &b, Value x) {
  return b.make<LeakyReluOp>(x, {{"alpha", b.getFloat("alpha", 0.2f)}});
}

static Value cosh(RuleContext &b, Value x) {
  Value up = b.make<ExpOp>(x);
  return b.mul(b.add(up, b.make<ExpOp>(b.make<NegOp>(x))), 0.5);
}

static Value sinh(RuleContext &b, Value x) {
  Value tanh = b.make<TanhOp>(x);
  return b.mul(tanh, cosh(b, x));
}

static Value tan(RuleContext &b, Value x) {
  Value sin = b.make<SinOp>(x);
  return b.div(sin, b.make<CosOp>(x));
}

/// sqrt(1 - x * x), without the cancellation near 1.
static Value otherLeg(RuleContext &b, Value x) {
  Value below = b.sub(b.scalar(1, x), x);
  return b.make<SqrtOp>(b.mul(below, b.add(x, 1.0)));
}

static Value asin(RuleContext &b, Value x) {
  return b.make<Atan2Op>({x, otherLeg(b, x)});
}

static Value acos(RuleContext &b, Value x) {
  return b.make<Atan2Op>({otherLeg(b, x), x});
}

static Value atan(RuleContext &b, Value x) {
  // LiteRT's kernel does not broadcast.
  Value ones = b.add(b.make<ZerosLikeOp>(x), 1.0);
  return b.make<Atan2Op>({x, ones});
}

static Value atanh(RuleContext &b, Value x) {
  Value up = log1p(b, x);
  return b.mul(b.sub(up, log1p(b, b.make<NegOp>(x))), 0.5);
}

/// log(x + sqrt(x * x + 1)), arranged neither to cancel nor to overflow.
static Value asinh(RuleContext &b, Value x) {
  Value size = b.make<AbsOp>(x);
  Value square = b.mul(x, x);
  Value root = b.make<SqrtOp>(b.add(square, 1.0));
  Value small = log1p(b, b.add(size, b.div(square, b.add(root, 1.0))));
  Value large = b.add(b.make<LogOp>(size), llvm::numbers::ln2);
  Value angle = b.select(b.compare<LessOp>(size, 4096.0), small, large);
  return b.mul(b.make<SignOp>(x), angle);
}

/// With t = x - 1, log(1 + t + sqrt(t * (t + 2))).
static Value acosh(RuleContext &b, Value x) {
  Value t = b.add(x, -1.0);
  Value root = b.make<SqrtOp>(t);
  root = b.mul(root, b.make<SqrtOp>(b.add(x, 1.0)));
  return log1p(b, b.add(t, root));
}

static Value isNan(RuleContext &b, Value x) {
  return b.compare<NotEqualOp>(x, x);
}

static Value isInf(RuleContext &b, Value x) {
  return b.compare<EqualOp>(b.make<AbsOp>(x), INFINITY);
}

static Value isFinite(RuleContext &b, Value x) {
  return b.compare<LessOp>(b.make<AbsOp>(x), INFINITY);
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

static Results reciprocal(RuleContext &b) {
  return b.div(b.scalar(1, b.getOperand(0)), b.getOperand(0));
}

static Results relu(RuleContext &b) {
  Value x = b.getOperand(0);
  return isFloat(x) ? b.make<ReluOp>(x)
                    : b.make<MaximumOp>({x, b.scalar(0, x)});
}

static Value clip(RuleContext &b, Value x, Value low, Value high) {
  return b.make<MaximumOp>({b.make<MinimumOp>({x, high}), low});
}

static Results relu6(RuleContext &b) {
  Value x = b.getOperand(0);
  if (isFloat(x))
    return b.make<Relu6Op>(x);
  Value zero = b.scalar(0, x);
  return clip(b, x, zero, b.scalar(6, x));
}

static Results clipByValue(RuleContext &b) {
  b.requireSameElements(b.getOperands());
  return clip(b, b.getOperand(0), b.getOperand(1), b.getOperand(2));
}

static Results addN(RuleContext &b) {
  return b.getOperands().size() == 1 ? b.getOperand(0) : arithmetic<AddNOp>(b);
}

static Results biasAdd(RuleContext &b) {
  b.requireSameElements(b.getOperands());
  b.getShape(b.getOperand(1), 1, "bias");
  // Channels last needs no rank.
  if (b.getString("data_format", "NHWC") == "NHWC")
    return b.add(b.getOperand(0), b.getOperand(1));
  DataFormat format(b, b.getRank(b.getOperand(0)));
  return b.add(b.getOperand(0), format.alignChannels(b.getOperand(1)));
}

/// LiteRT's sign of a NaN is zero, and TensorFlow's is NaN.
static Results sign(RuleContext &b) {
  Value x = b.getOperand(0);
  Value result = b.make<SignOp>(x);
  return isFloat(x) ? b.select(b.compare<EqualOp>(x, x), result, x) : result;
}

/// A floor division is exact at whole quotients, where a product with the
/// reciprocal may fall short.
static Results truncateDiv(RuleContext &b) {
  Value x = b.getOperand(0), y = b.getOperand(1);
  Value quotient = arithmetic<DivOp>(b).front();
  if (!isFloat(x))
    return quotient;
  Value size = b.make<FloorDivOp>({b.make<AbsOp>(x), b.make<AbsOp>(y)});
  Value isNegative = b.compare<LessOp>(quotient, 0.0);
  return b.select(isNegative, b.make<NegOp>(size), size);
}

/// The remainder that has the sign of the dividend.
static Results truncateMod(RuleContext &b) {
  b.requireSameElements(b.getOperands());
  Value x = b.getOperand(0), y = b.getOperand(1);
  if (!isFloat(x))
    return b.sub(x, b.mul(b.div(x, y), y));
  Value size = b.make<FloorModOp>({b.make<AbsOp>(x), b.make<AbsOp>(y)});
  Value isNegative = b.compare<LessOp>(x, 0.0);
  return b.select(isNegative, b.make<NegOp>(size), size);
}

/// `value`, or zero where operand `index` is zero.
static Results zeroWhereZero(RuleContext &b, unsigned index, Value value) {
  b.requireSameElements(b.getOperands());
  Value isZero = b.compare<EqualOp>(b.getOperand(index), 0.0);
  return b.select(isZero, b.scalar(0, value), value);
}

static Results divNoNan(RuleContext &b) {
  return zeroWhereZero(b, 1, b.div(b.getOperand(0), b.getOperand(1)));
}

static Results mulNoNan(RuleContext &b) {
  return zeroWhereZero(b, 1, b.mul(b.getOperand(0), b.getOperand(1)));
}

static Results xdivy(RuleContext &b) {
  return zeroWhereZero(b, 0, b.div(b.getOperand(0), b.getOperand(1)));
}

static Results xlogy(RuleContext &b) {
  return zeroWhereZero(b, 0,
                       b.mul(b.getOperand(0), b.make<LogOp>(b.getOperand(1))));
}

static Results xlog1py(RuleContext &b) {
  return zeroWhereZero(b, 0, b.mul(b.getOperand(0), log1p(b, b.getOperand(1))));
}

static Results approximateEqual(RuleContext &b) {
  Value distance = b.make<AbsOp>(arithmetic<SubOp>(b).front());
  return b.compare<LessOp>(distance, b.getFloat("tolerance", 1e-5f));
}

template <typename OpT>
static Results select(RuleContext &b) {
  b.requireSameElements(b.getOperands().drop_front());
  b.require(getElementTypeOrSelf(b.getOperand(0)).isInteger(1),
            "needs a boolean condition");
  return b.make<OpT>(b.getOperands(), {},
                     getElementTypeOrSelf(b.getOperand(1)));
}

static Results castTo(RuleContext &b) {
  Value x = b.getOperand(0);
  Type to = b.getResultElement();
  Type from = getElementTypeOrSelf(x);
  b.require(!b.getBool("Truncate") || !isa<FloatType>(from) ||
                !isa<FloatType>(to) ||
                to.getIntOrFloatBitWidth() >= from.getIntOrFloatBitWidth(),
            "cannot narrow a float with Truncate set");
  return b.cast(x, to);
}

/// A scalar is true unless it is zero, and any other tensor unless it is empty.
static Results toBool(RuleContext &b) {
  Value x = b.getOperand(0);
  Dims shape = b.getShape(x);
  if (shape.empty())
    return getElementTypeOrSelf(x).isInteger(1) ? x
                                                : b.compare<NotEqualOp>(x, 0.0);
  b.require(multiplySizes(shape) != kUnknown, "needs a static shape");
  return b.splat(multiplySizes(shape) != 0, b.getI1());
}

static Results onesLike(RuleContext &b) {
  Value x = b.getOperand(0);
  return b.make<FillOp>({b.shapeOf(x), b.scalar(1, x)}, {},
                        b.getResultElement());
}

ArrayRef<Rule> getElementwiseRules() {
  static constexpr StringLiteral byTable = "From a table: within 1e-4.";
  static constexpr Rule rules[] = {
      {"Abs", 1, arithmetic<AbsOp>},
      {"Acos", 1, ofFloat<acos>, byTable},
      {"Acosh", 1, ofFloat<acosh>},
      {"Add AddV2", 2, arithmetic<AddOp>},
      {"AddN", -1, addN},
      {"ApproximateEqual", 2, approximateEqual},
      {"Asin", 1, ofFloat<asin>, byTable},
      {"Asinh", 1, ofFloat<asinh>},
      {"Atan", 1, ofFloat<atan>, byTable},
      {"Atan2", 2, arithmetic<Atan2Op>, byTable},
      {"Atanh", 1, ofFloat<atanh>},
      {"BiasAdd BiasAddV1", 2, biasAdd},
      {"Bitcast", 1, becomes<BitcastOp>},
      {"BitwiseAnd BitwiseOr LeftShift", 2, bitwise, "No TFLite builtin."},
      {"BitwiseXor", 2, arithmetic<BitwiseXorOp>},
      {"Cast", 1, castTo, "`Truncate` must be false to narrow a float."},
      {"Ceil", 1, rounding<CeilOp>},
      {"ClipByValue", 3, clipByValue},
      {"ComplexAbs", 1, becomes<ComplexAbsOp>},
      {"Cos", 1, arithmetic<CosOp>},
      {"Cosh", 1, ofFloat<cosh>},
      {"Div RealDiv", 2, arithmetic<DivOp>},
      {"DivNoNan", 2, divNoNan},
      {"Elu", 1, arithmetic<EluOp>},
      {"Equal", 2, comparison<EqualOp>},
      {"Erf", 1, ofFloat<erf>, "No TFLite builtin, except as part of a GELU."},
      {"Erfc", 1, ofFloat<erfc>, "Computed as 1 - erf."},
      {"Exp", 1, arithmetic<ExpOp>},
      {"Expm1", 1, ofFloat<expm1>},
      {"Floor", 1, rounding<FloorOp>},
      {"FloorDiv", 2, arithmetic<FloorDivOp>},
      {"FloorMod", 2, arithmetic<FloorModOp>},
      {"Greater", 2, comparison<GreaterOp>},
      {"GreaterEqual", 2, comparison<GreaterEqualOp>},
      {"Imag", 1, becomes<ImagOp>},
      {"Inv Reciprocal", 1, reciprocal},
      {"Invert", 1, bitwise, "No TFLite builtin."},
      {"IsFinite", 1, ofFloat<isFinite>},
      {"IsInf", 1, ofFloat<isInf>},
      {"IsNan", 1, ofFloat<isNan>},
      {"LeakyRelu", 1, ofFloat<leakyRelu>},
      {"Less", 2, comparison<LessOp>},
      {"LessEqual", 2, comparison<LessEqualOp>},
      {"Log", 1, arithmetic<LogOp>},
      {"Log1p", 1, ofFloat<log1p>},
      {"LogicalAnd", 2, arithmetic<LogicalAndOp>},
      {"LogicalNot", 1, arithmetic<LogicalNotOp>},
      {"LogicalOr", 2, arithmetic<LogicalOrOp>},
      {"Maximum", 2, arithmetic<MaximumOp>},
      {"Minimum", 2, arithmetic<MinimumOp>},
      {"Mod TruncateMod", 2, truncateMod},
      {"Mul", 2, arithmetic<MulOp>},
      {"MulNoNan", 2, mulNoNan},
      {"Neg", 1, arithmetic<NegOp>},
      {"NotEqual", 2, comparison<NotEqualOp>},
      {"OnesLike", 1, onesLike},
      {"Pow", 2, arithmetic<PowOp>},
      {"Real", 1, becomes<RealOp>},
      {"Relu", 1, relu},
      {"Relu6", 1, relu6},
      {"RightShift", 2, arithmetic<RightShiftOp>},
      {"Rint Round", 1, rounding<RoundOp>},
      {"Rsqrt", 1, arithmetic<RsqrtOp>},
      {"Select", 3, select<SelectOp>},
      {"SelectV2", 3, select<SelectV2Op>},
      {"Selu", 1, ofFloat<selu>},
      {"Sigmoid", 1, arithmetic<LogisticOp>},
      {"Sign", 1, sign},
      {"Sin", 1, arithmetic<SinOp>},
      {"Sinh", 1, ofFloat<sinh>},
      {"Softplus", 1, ofFloat<softplus>},
      {"Softsign", 1, ofFloat<softsign>},
      {"Sqrt", 1, arithmetic<SqrtOp>},
      {"Square", 1, arithmetic<SquareOp>},
      {"SquaredDifference", 2, arithmetic<SquaredDifferenceOp>},
      {"Sub", 2, arithmetic<SubOp>},
      {"Tan", 1, ofFloat<tan>},
      {"Tanh", 1, arithmetic<TanhOp>},
      {"ToBool", 1, toBool},
      {"TruncateDiv", 2, truncateDiv},
      {"Xdivy", 2, xdivy},
      {"Xlog1py", 2, xlog1py},
      {"Xlogy", 2, xlogy},
      {"ZerosLike", 1, arithmetic<ZerosLikeOp>},
  };
  return rules;
}

} // namespace mlir::tosa_opt::tf
