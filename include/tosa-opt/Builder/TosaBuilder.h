//===- TosaBuilder.h - Builds valid TOSA 1.0 from formulas ------*- C++ -*-===//
//
// The builder takes care of what TOSA requires around a formula: equal ranks,
// shape constants, zero-point operands, result types, and casts where an op
// does not take a type. All values are ranked tensors of signless integers or
// floats.
//
// A request that TOSA cannot meet records a refusal and still gives a value of
// the right type, so formulas need no error paths. Whoever made the builder
// checks getRefusal at the end and discards what was built.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_BUILDER_TOSABUILDER_H
#define TOSA_OPT_BUILDER_TOSABUILDER_H

#include "tosa-opt/Quant/Multiplier.h"
#include "tosa-opt/Quant/Tables.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Builders.h"

#include <string>

namespace mlir::tosa_opt {

/// An operand of an elementwise op: a tensor, or a number that takes the
/// element type of the tensor beside it.
struct Operand {
  Operand(Value value) : value(value) {}
  template <typename T>
  Operand(detail::TypedValue<T> value) : value(value) {}
  Operand(double number) : number(number) {}
  Operand(float number) : number(number) {}
  Operand(int number) : number(number) {}
  Operand(int64_t number) : number(number) {}

  Value value;
  double number = 0;
};

enum class Reduction { All, Any, Max, Min, Product, Sum };

class TosaBuilder {
public:
  /// Without `doubleRound`, rescale rounds once and may differ from LiteRT.
  TosaBuilder(OpBuilder &builder, Location loc, bool doubleRound = true);

  OpBuilder &builder;
  const Location loc;
  const Type i1, i8, i16, i32, i48, i64, f32;
  /// Whether to compute dynamic sizes by the shape operators of TOSA 1.1's
  /// draft. Only that version has i64, too.
  bool computesShapes = false;

  /// Records the first reason for which the result is unusable.
  void recordRefusal(const Twine &reason);
  /// Returns `condition`, and records `reason` if it is false.
  bool require(bool condition, const Twine &reason);
  StringRef getRefusal() const { return refusal; }

  /// Creates a TOSA op whose result has this shape and element type.
  template <typename OpT, typename... Args>
  Value create(ArrayRef<int64_t> shape, Type element, Args &&...args) {
    return OpT::create(builder, loc, RankedTensorType::get(shape, element),
                       std::forward<Args>(args)...);
  }

  //===--------------------------------------------------------------------===//
  // Constants
  //===--------------------------------------------------------------------===//

  Value constant(ElementsAttr elements);
  Value ints(Type element, ArrayRef<int64_t> shape, ArrayRef<int64_t> values);
  Value floats(Type element, ArrayRef<int64_t> shape, ArrayRef<double> values);
  /// A constant of a static shape whose elements are all `value`.
  Value splat(Type element, ArrayRef<int64_t> shape, double value);
  /// The one-element constant with the rank and element type of `other`.
  Value like(Value other, double value);
  /// A tensor of the type of `other`, dynamic or not, that is all `value`.
  Value fillLike(Value other, double value);
  /// The tensor<1xT> that TOSA takes as a zero point or padding value.
  Value scalar(Type element, double value) { return splat(element, 1, value); }
  /// 0, 1, ..., `size` - 1 as i32, along `axis` of a tensor of this rank.
  Value iota(int64_t size, int64_t axis = 0, int64_t rank = 1);
  Value shapeConstant(ArrayRef<int64_t> values);

  //===--------------------------------------------------------------------===//
  // Elementwise ops. Operands broadcast as in NumPy, and have one element
  // type, which is also the result's. Narrow integers wrap.
  //===--------------------------------------------------------------------===//

  /// Any TOSA op of one operand and no attribute, such as tosa::ExpOp.
  template <typename OpT>
  Value unary(Value x) {
    return OpT::create(builder, loc, x.getType(), x);
  }
  /// Any TOSA op of two operands and no attribute, such as tosa::BitwiseAndOp.
  template <typename OpT>
  Value binary(Operand a, Operand b) {
    return binary(OpT::getOperationName(), a, b);
  }

  Value add(Operand a, Operand b);
  Value sub(Operand a, Operand b);
  Value mul(Operand a, Operand b);
  /// Integers round toward zero. Floats multiply by the reciprocal.
  Value div(Operand a, Operand b);
  Value maximum(Operand a, Operand b);
  Value minimum(Operand a, Operand b);
  /// Bounds outside the element type's range, or infinite, have no effect.
  Value clamp(Value x, double min, double max);
  Value negate(Value x);
  Value abs(Value x);
  Value reciprocal(Value x);
  Value sqrt(Value x);
  Value exp(Value x) { return unary<tosa::ExpOp>(x); }
  Value log(Value x) { return unary<tosa::LogOp>(x); }
  Value floor(Value x) { return unary<tosa::FloorOp>(x); }
  /// Rounds a float toward zero.
  Value truncate(Value x);
  /// Rounds a float that is not negative, with ties going up.
  Value roundHalfUp(Value x);

  Value equal(Operand a, Operand b);
  Value greater(Operand a, Operand b);
  Value greaterEqual(Operand a, Operand b);
  Value less(Operand a, Operand b) { return greater(b, a); }
  Value logicalAnd(Value a, Value b) {
    return binary<tosa::LogicalAndOp>(a, b);
  }
  Value logicalOr(Value a, Value b) { return binary<tosa::LogicalOrOp>(a, b); }
  Value logicalNot(Value x) { return unary<tosa::LogicalNotOp>(x); }
  /// One of `a` and `b` must be a tensor.
  Value select(Value condition, Operand a, Operand b);

  Value bitwiseAnd(Operand a, Operand b);
  Value shiftLeft(Operand x, Operand amount);
  /// An arithmetic shift, which rounds down or else rounds ties up.
  Value shiftRight(Operand x, Operand amount, bool round = false);
  /// x / 2^amount in i32, rounding ties away from zero. x is above INT32_MIN.
  Value shiftRightRoundingAway(Value x, Operand amount);
  /// a * b / 2^shift in i32, from the whole product, rounding ties up.
  Value highMul(Operand a, Operand b, int shift = 31);
  Value countLeadingZeros(Value x) { return unary<tosa::ClzOp>(x); }

  /// TOSA's cast, between any two types. Integers wrap, a float becomes the
  /// nearest integer in range (ties to even), and bool means "not zero".
  Value cast(Value x, Type element);
  /// An i8 or i16 that holds an unsigned value, as i32.
  Value zeroExtend(Value x);

  //===--------------------------------------------------------------------===//
  // Layout. These fold constants and skip what would change nothing.
  //===--------------------------------------------------------------------===//

  /// At most one size may be dynamic, unless shapes are computed and the
  /// dynamic sizes are those of `x`.
  Value reshape(Value x, ArrayRef<int64_t> shape);
  /// Adds leading dimensions of size 1.
  Value expandToRank(Value x, int64_t rank);
  Value transpose(Value x, ArrayRef<int64_t> permutation);
  /// Moves one dimension, keeping the order of the others.
  Value moveAxis(Value x, int64_t from, int64_t to);
  /// A dynamic size reaches the end of its dimension.
  Value slice(Value x, ArrayRef<int64_t> start, ArrayRef<int64_t> size);
  /// The `count` elements `start`, `start + stride`, ... along `axis`.
  Value sliceAxis(Value x, int64_t axis, int64_t start, int64_t count,
                  int64_t stride = 1);
  /// `padding` has the amounts before and after for each dimension. The value
  /// is a number or a tensor of one element.
  Value pad(Value x, ArrayRef<int64_t> padding, Operand value);
  Value padAxis(Value x, int64_t axis, int64_t before, int64_t after,
                Operand value);
  /// Puts `factor` - 1 copies of `value` between the elements along `axis`.
  Value dilateAxis(Value x, int64_t axis, int64_t factor, Operand value);
  Value concat(ArrayRef<Value> values, int64_t axis);
  Value tile(Value x, ArrayRef<int64_t> multiples);
  Value broadcastTo(Value x, ArrayRef<int64_t> shape);
  Value reverse(Value x, int64_t axis);

  /// TOSA's gather: [N, K, C] values and [N, W] indices give [N, W, C].
  Value gather(Value values, Value indices);
  /// NumPy's take: the indices' shape replaces dimension `axis`.
  Value take(Value x, int64_t axis, Value indices);
  /// TOSA's scatter of [N, W, C] updates. A row of indices has no repeats.
  Value scatter(Value values, Value indices, Value updates);

  /// Reduces each of `axes` to size 1. Narrow sums and products are in i32.
  Value reduce(Reduction kind, Value x, ArrayRef<int64_t> axes);
  /// The i32 index of the first maximum along `axis`, which is dropped.
  Value argMax(Value x, int64_t axis);

  //===--------------------------------------------------------------------===//
  // Quantized arithmetic
  //===--------------------------------------------------------------------===//

  /// `(x - inputZeroPoint) * multiplier + outputZeroPoint`, saturated to
  /// `element` and rounded as LiteRT does: as Multiplier::apply, or from i48
  /// once with a 16-bit multiplier. Several multipliers go along the last axis.
  Value rescale(Value x, Type element, ArrayRef<Multiplier> multipliers,
                int32_t inputZeroPoint = 0, int32_t outputZeroPoint = 0);
  /// The same, always rounding once, with ties going up.
  Value rescaleOnce(Value x, Type element, ArrayRef<Multiplier> multipliers,
                    int32_t outputZeroPoint = 0);
  /// `x - zeroPoint` in i32.
  Value center(Value x, int32_t zeroPoint);
  /// An i32 limited to the range of the narrower `element`.
  Value saturate(Value x, Type element);

  /// Moves an i8 or i16 that holds an unsigned value down by half its range,
  /// or back up. One of these on the result of the other emits no op.
  Value toSigned(Value x);
  Value toUnsigned(Value x);

  Value lookUp(Value x, const Table8 &table);
  /// Maps i8 to i32.
  Value lookUp(Value x, const WideTable &table);
  /// Maps i16 to i32: 128 times the interpolated entry.
  Value lookUp(Value x, const Table16 &table);
  /// Maps i16 to i32: the interpolated entry, with ties going up.
  Value interpolate(Value x, const Table16 &table);

  //===--------------------------------------------------------------------===//
  // Control flow. A callback may use values from outside; `tosa-clean-up`
  // makes that valid TOSA. A condition is any i1 tensor of one element.
  //===--------------------------------------------------------------------===//

  using Values = SmallVector<Value>;

  Values loopWhile(ValueRange initial,
                   function_ref<Value(ValueRange)> condition,
                   function_ref<Values(ValueRange)> body);
  /// Runs `body` for the tensor<1xi32> indices 0 to `count` - 1.
  Values repeat(Operand count, ValueRange initial,
                function_ref<Values(Value index, ValueRange)> body);
  Values branch(Value condition, function_ref<Values()> onTrue,
                function_ref<Values()> onFalse);

private:
  /// Makes tensors of equal rank of the operands, and gives their joint shape.
  SmallVector<int64_t, 6> align(MutableArrayRef<Operand> operands,
                                Type element);
  Value binary(StringRef name, Operand a, Operand b, Type result = {},
               ArrayRef<NamedAttribute> attributes = {});
  /// As `binary`, for an op whose only integer type is i32.
  Value binaryInInt32(StringRef name, Operand a, Operand b, Type result = {});
  Value createRescale(Value x, Type element, ArrayRef<Multiplier> multipliers,
                      int32_t inputZeroPoint, int32_t outputZeroPoint,
                      bool roundTwice);
  Value rebase(Value x, bool fromUnsigned);
  Value reduceAxis(Reduction kind, Value x, int64_t axis);

  bool doubleRound;
  std::string refusal;
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_BUILDER_TOSABUILDER_H
