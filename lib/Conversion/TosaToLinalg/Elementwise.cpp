//===- Elementwise.cpp - Ops that map elements to elements ----------------===//
//
// Each op is a function on scalars, which have the op's own widths (i4 and i48
// too) and no sign. None of them traps or gives poison, whatever the values.
//
//===----------------------------------------------------------------------===//

#include "Conversion/TosaToLinalg/Lowerings.h"
#include "Conversion/TosaToLinalg/StorageTypes.h"

#include "mlir/Dialect/Math/IR/Math.h"

#include <cmath>

namespace mlir::tosa_opt {

using arith::CmpFPredicate;
using arith::CmpIPredicate;

namespace {
/// The elements that an op is defined on.
enum class Domain : uint8_t { Integers, Floats, Numbers };

/// One application of an op to scalars.
struct Element {
  Operation *op;
  ValueRange inputs;
  Type resultType;

  Value operator[](unsigned i) const { return inputs[i]; }
  bool isUnsigned(unsigned i = 0) const {
    return tosa_opt::isUnsigned(op->getOperand(i).getType());
  }
};

using ScalarFunction = Value (*)(LinalgBuilder &, const Element &);
} // namespace

/// The signless type that has the width of the tensor's numbers.
static Type getScalarType(Type tensorType) {
  Type number = getNumberType(tensorType);
  return number.isInteger() ? IntegerType::get(number.getContext(),
                                               number.getIntOrFloatBitWidth())
                            : number;
}

static unsigned widthOf(Value value) {
  return value.getType().getIntOrFloatBitWidth();
}

/// Maps `function` over the first `arity` operands. The rest, shifts and zero
/// points, have one element each and follow them as scalars.
static Value lowerElementwise(LinalgBuilder &b, Operation *op,
                              ValueRange operands, unsigned arity,
                              Domain domain, ScalarFunction function) {
  ValueRange tensors = operands.take_front(arity);
  if (domain != Domain::Numbers &&
      holdsFloats(tensors.back()) != (domain == Domain::Floats))
    return b.refuse(op, domain == Domain::Floats
                            ? "it is defined on floats only"
                            : "it is defined on integers only");

  SmallVector<Value> parameters;
  for (Value parameter : operands.drop_front(arity))
    parameters.push_back(b.scalar(parameter));
  Type result = op->getResultTypes().front();
  return b.elementwise(tensors, getStorageType(result), [&](ValueRange stored) {
    SmallVector<Value> inputs(stored);
    llvm::append_range(inputs, parameters);
    for (auto [input, type] : llvm::zip_equal(inputs, op->getOperandTypes()))
      input = b.convert(input, getScalarType(type));
    return b.convert(function(b, {op, inputs, getScalarType(result)}),
                     getStorageType(result), isUnsigned(result));
  });
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

/// The function that is one op of `arith` or `math`.
template <typename Op>
static Value direct(LinalgBuilder &b, const Element &x) {
  return Op::create(b, x.resultType, x.inputs);
}

static Value add(LinalgBuilder &b, const Element &x) {
  return b.add(x[0], x[1]);
}

static Value subtract(LinalgBuilder &b, const Element &x) {
  return b.subtract(x[0], x[1]);
}

/// Integers multiply at the result's width, or in 64 bits if the product is
/// then shifted right, with rounding.
static Value multiply(LinalgBuilder &b, const Element &x) {
  bool shifts = !holdsFloats(x[0]) && getSplatInt(x[2]) != 0;
  Type type = shifts ? b.getI64Type() : x.resultType;
  Value lhs = b.convert(x[0], type, x.isUnsigned(0));
  Value product = b.multiply(lhs, b.convert(x[1], type, x.isUnsigned(1)));
  if (!shifts)
    return product;
  Value one = b.number(type, 1);
  Value shift =
      b.make<arith::AndIOp>(b.convert(x[2], type), b.number(type, 63));
  Value half = b.make<arith::ShRUIOp>(b.make<arith::ShLIOp>(one, shift), one);
  return b.convert(b.make<arith::ShRSIOp>(b.add(product, half), shift),
                   x.resultType);
}

/// Divides by 1 where the quotient is undefined: `x / 0` and `minimum / -1`.
static Value divide(LinalgBuilder &b, const Element &x) {
  Type type = x.resultType;
  Value divisor = x[1];
  if (int64_t known = getSplatInt(divisor).value_or(0);
      known == 0 || known == -1) {
    auto equals = [&](Value value, int64_t number) {
      return b.compare(CmpIPredicate::eq, value, b.number(type, number));
    };
    Value isMinimum = equals(x[0], llvm::minIntN(widthOf(x[0])));
    Value overflows = b.make<arith::AndIOp>(isMinimum, equals(divisor, -1));
    divisor = b.select(b.make<arith::OrIOp>(overflows, equals(divisor, 0)),
                       b.number(type, 1), divisor);
  }
  return b.make<arith::DivSIOp>(x[0], divisor);
}

static Value lowerIntDiv(LinalgBuilder &b, tosa::IntDivOp op,
                         tosa::IntDivOp::Adaptor adaptor) {
  Value quotient = lowerElementwise(b, op, adaptor.getOperands(), 2,
                                    Domain::Integers, divide);
  if (getSplatInt(adaptor.getInput2()).value_or(0) == 0)
    b.require(adaptor.getInput2(), "integer division by zero",
              [&](ValueRange x) {
                return b.compare(CmpIPredicate::ne, x[0],
                                 b.number(x[0].getType(), 0));
              });
  return quotient;
}

static Value absolute(LinalgBuilder &b, const Element &x) {
  if (holdsFloats(x[0]))
    return math::AbsFOp::create(b, x[0]);
  if (x.isUnsigned())
    return x[0];
  return b.make<arith::MaxSIOp>(x[0],
                                b.subtract(b.number(x.resultType, 0), x[0]));
}

/// `input_zp + output_zp - x`, saturated if it is narrower than 32 bits.
static Value negate(LinalgBuilder &b, const Element &x) {
  if (holdsFloats(x[0]))
    return arith::NegFOp::create(b, x[0]);
  unsigned width = widthOf(x[0]);
  auto widen = [&](unsigned i) {
    return b.convert(x[i], b.getIntegerType(std::max(width, 32U)),
                     x.isUnsigned());
  };
  Value inputZp = widen(1);
  Value zeros = b.add(inputZp, widen(2));
  return b.convert(
      b.saturate(b.subtract(zeros, widen(0)), width, x.isUnsigned()),
      x.resultType);
}

static Value reciprocal(LinalgBuilder &b, const Element &x) {
  return arith::DivFOp::create(b, b.number(x.resultType, 1), x[0]);
}

static Value sigmoid(LinalgBuilder &b, const Element &x) {
  Value one = b.number(x.resultType, 1);
  Value power = math::ExpOp::create(b, arith::NegFOp::create(b, x[0]));
  return arith::DivFOp::create(b, one, b.add(power, one));
}

//===----------------------------------------------------------------------===//
// Bits
//===----------------------------------------------------------------------===//

static Value invert(LinalgBuilder &b, const Element &x) {
  return b.make<arith::XOrIOp>(x[0], b.number(x.resultType, -1));
}

/// A shift by the width or more gives 0.
template <typename Op>
static Value shiftLogically(LinalgBuilder &b, const Element &x) {
  Value inRange = b.compare(CmpIPredicate::ult, x[1],
                            b.number(x.resultType, widthOf(x[0])));
  Value shifted = Op::create(b, x[0], x[1]);
  return b.select(inRange, shifted, b.number(x.resultType, 0));
}

/// Rounding adds the last bit that was shifted out.
static Value shiftArithmetically(LinalgBuilder &b, const Element &x) {
  Type type = x.resultType;
  Value amount =
      b.make<arith::MinUIOp>(x[1], b.number(type, widthOf(x[0]) - 1));
  Value shifted = b.make<arith::ShRSIOp>(x[0], amount);
  if (!cast<tosa::ArithmeticRightShiftOp>(x.op).getRound())
    return shifted;
  Value one = b.number(type, 1);
  Value last = b.make<arith::ShRUIOp>(b.make<arith::ShLIOp>(x[0], one), amount);
  return b.add(shifted, b.make<arith::AndIOp>(last, one));
}

//===----------------------------------------------------------------------===//
// Order
//===----------------------------------------------------------------------===//

Value selectExtreme(LinalgBuilder &b, Value lhs, Value rhs, bool isMaximum,
                    bool isUnsigned, tosa::NanPropagationMode nanMode) {
  if (!holdsFloats(lhs) && isUnsigned)
    return isMaximum ? b.make<arith::MaxUIOp>(lhs, rhs)
                     : b.make<arith::MinUIOp>(lhs, rhs);
  if (!holdsFloats(lhs))
    return isMaximum ? b.make<arith::MaxSIOp>(lhs, rhs)
                     : b.make<arith::MinSIOp>(lhs, rhs);
  if (nanMode == tosa::NanPropagationMode::IGNORE)
    return isMaximum ? b.make<arith::MaxNumFOp>(lhs, rhs)
                     : b.make<arith::MinNumFOp>(lhs, rhs);
  return isMaximum ? b.make<arith::MaximumFOp>(lhs, rhs)
                   : b.make<arith::MinimumFOp>(lhs, rhs);
}

template <typename Op>
static Value extreme(LinalgBuilder &b, const Element &x) {
  return selectExtreme(b, x[0], x[1], std::is_same_v<Op, tosa::MaximumOp>,
                       x.isUnsigned(), cast<Op>(x.op).getNanMode());
}

static Value clamp(LinalgBuilder &b, const Element &x) {
  auto op = cast<tosa::ClampOp>(x.op);
  auto limit = [&](Value value, Attribute attr, bool isLower) {
    Value bound;
    if (auto integer = dyn_cast<IntegerAttr>(attr))
      bound = b.constant(b.getIntegerAttr(
          x.resultType, integer.getValue().sextOrTrunc(widthOf(value))));
    else
      bound = b.real(x.resultType, cast<FloatAttr>(attr).getValueAsDouble());
    return selectExtreme(b, value, bound, /*isMaximum=*/isLower, x.isUnsigned(),
                         op.getNanMode());
  };
  return limit(limit(x[0], op.getMinVal(), true), op.getMaxVal(), false);
}

template <CmpFPredicate Float, CmpIPredicate Signed, CmpIPredicate Unsigned>
static Value compare(LinalgBuilder &b, const Element &x) {
  if (holdsFloats(x[0]))
    return b.compare(Float, x[0], x[1]);
  return b.compare(x.isUnsigned() ? Unsigned : Signed, x[0], x[1]);
}

//===----------------------------------------------------------------------===//
// Casts
//===----------------------------------------------------------------------===//

/// Rounds ties to even, and saturates. NaN gives the lowest integer.
static Value roundToInteger(LinalgBuilder &b, Value value, Type type,
                            bool isUnsigned) {
  if (widthOf(value) < 32)
    value = b.convert(value, b.getF32Type());
  // Floats hold these powers of two exactly, but not always `end - 1`.
  unsigned width = type.getIntOrFloatBitWidth();
  double end = std::ldexp(1, int(isUnsigned ? width : width - 1));
  Value lowest = b.real(value.getType(), isUnsigned ? 0 : -end);
  Value rounded = math::RoundEvenOp::create(b, value);
  rounded =
      b.select(b.compare(CmpFPredicate::OGT, rounded, lowest), rounded, lowest);
  Value overflows =
      b.compare(CmpFPredicate::OGE, rounded, b.real(value.getType(), end));
  Value highest = b.number(type, isUnsigned ? -1 : llvm::maxIntN(width));
  return b.select(overflows, highest, b.convert(rounded, type, isUnsigned));
}

static Value castNumber(LinalgBuilder &b, const Element &x) {
  if (x.resultType.isInteger(1)) {
    Value zero = b.number(x[0].getType(), 0);
    return holdsFloats(x[0]) ? b.compare(CmpFPredicate::UNE, x[0], zero)
                             : b.compare(CmpIPredicate::ne, x[0], zero);
  }
  if (holdsFloats(x[0]) && x.resultType.isInteger())
    return roundToInteger(b, x[0], x.resultType,
                          isUnsigned(x.op->getResultTypes().front()));
  return b.convert(x[0], x.resultType, x.isUnsigned());
}

namespace {
struct Entry {
  StringRef name;
  unsigned arity;
  Domain domain;
  ScalarFunction function;
};
} // namespace

void populateElementwiseLowerings(Lowerings &lowerings) {
  constexpr Domain kIntegers = Domain::Integers, kFloats = Domain::Floats,
                   kNumbers = Domain::Numbers;
  const Entry entries[] = {
      {"tosa.abs", 1, kNumbers, absolute},
      {"tosa.add", 2, kNumbers, add},
      {"tosa.arithmetic_right_shift", 2, kIntegers, shiftArithmetically},
      {"tosa.bitwise_and", 2, kIntegers, direct<arith::AndIOp>},
      {"tosa.bitwise_not", 1, kIntegers, invert},
      {"tosa.bitwise_or", 2, kIntegers, direct<arith::OrIOp>},
      {"tosa.bitwise_xor", 2, kIntegers, direct<arith::XOrIOp>},
      {"tosa.cast", 1, kNumbers, castNumber},
      {"tosa.ceil", 1, kFloats, direct<math::CeilOp>},
      {"tosa.clamp", 1, kNumbers, clamp},
      {"tosa.clz", 1, kIntegers, direct<math::CountLeadingZerosOp>},
      {"tosa.cos", 1, kFloats, direct<math::CosOp>},
      {"tosa.equal", 2, kNumbers,
       compare<CmpFPredicate::OEQ, CmpIPredicate::eq, CmpIPredicate::eq>},
      {"tosa.erf", 1, kFloats, direct<math::ErfOp>},
      {"tosa.exp", 1, kFloats, direct<math::ExpOp>},
      {"tosa.floor", 1, kFloats, direct<math::FloorOp>},
      {"tosa.greater", 2, kNumbers,
       compare<CmpFPredicate::OGT, CmpIPredicate::sgt, CmpIPredicate::ugt>},
      {"tosa.greater_equal", 2, kNumbers,
       compare<CmpFPredicate::OGE, CmpIPredicate::sge, CmpIPredicate::uge>},
      {"tosa.log", 1, kFloats, direct<math::LogOp>},
      {"tosa.logical_and", 2, kIntegers, direct<arith::AndIOp>},
      {"tosa.logical_left_shift", 2, kIntegers, shiftLogically<arith::ShLIOp>},
      {"tosa.logical_not", 1, kIntegers, invert},
      {"tosa.logical_or", 2, kIntegers, direct<arith::OrIOp>},
      {"tosa.logical_right_shift", 2, kIntegers,
       shiftLogically<arith::ShRUIOp>},
      {"tosa.logical_xor", 2, kIntegers, direct<arith::XOrIOp>},
      {"tosa.maximum", 2, kNumbers, extreme<tosa::MaximumOp>},
      {"tosa.minimum", 2, kNumbers, extreme<tosa::MinimumOp>},
      {"tosa.mul", 2, kNumbers, multiply},
      {"tosa.negate", 1, kNumbers, negate},
      {"tosa.pow", 2, kFloats, direct<math::PowFOp>},
      {"tosa.reciprocal", 1, kFloats, reciprocal},
      {"tosa.rsqrt", 1, kFloats, direct<math::RsqrtOp>},
      {"tosa.select", 3, kNumbers, direct<arith::SelectOp>},
      {"tosa.sigmoid", 1, kFloats, sigmoid},
      {"tosa.sin", 1, kFloats, direct<math::SinOp>},
      {"tosa.sub", 2, kNumbers, subtract},
      {"tosa.tanh", 1, kFloats, direct<math::TanhOp>}};
  for (const Entry &entry : entries)
    lowerings.add(entry.name, [entry](LinalgBuilder &b, Operation *op,
                                      ValueRange operands) {
      return Lowerings::Results{lowerElementwise(b, op, operands, entry.arity,
                                                 entry.domain, entry.function)};
    });
  lowerings.add(lowerIntDiv);
}

} // namespace mlir::tosa_opt
