//===- TFLBuilder.h - Replace an op by tfl ops ------------------*- C++ -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_IR_TFLBUILDER_H
#define TOSA_OPT_DIALECT_TFL_IR_TFLBUILDER_H

#include "Dialect/TFL/IR/ShapeQuery.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"

#include <variant>

namespace mlir::tosa_opt::tfl {

/// An attribute of a tfl op to be made. An integer becomes an i32.
struct Option {
  Option(StringRef name, int64_t value) : name(name), value(value) {}
  Option(StringRef name, bool value) : name(name), value(value) {}
  Option(StringRef name, float value) : name(name), value(value) {}
  Option(StringRef name, StringRef value) : name(name), value(value) {}
  Option(StringRef name, const char *value) : Option(name, StringRef(value)) {}
  Option(StringRef name, Attribute value) : name(name), value(value) {}
  Option(NamedAttribute attr) : name(attr.getName()), value(attr.getValue()) {}

  StringRef name;
  std::variant<int64_t, bool, float, StringRef, Attribute> value;
};

/// The values that are to replace the results of an op.
struct Results : SmallVector<Value, 1> {
  Results() = default;
  Results(Value value) : SmallVector{value} {}
  Results(ValueRange values) : SmallVector(values.begin(), values.end()) {}
};

/// Gives the results of `op` the shapes that its rule infers. Fails, with the
/// reason in `error`, if its operands contradict each other.
LogicalResult inferResultTypes(Operation *op, std::string &error);

/// Builds tfl ops in front of the op that they are to replace, each with the
/// result shapes that its rule infers. At its end, it erases those that are not
/// used.
///
/// The first failure is recorded, and from then on methods return well-formed
/// placeholders. So a caller checks `hasFailed` only before arithmetic on
/// sizes.
class TFLBuilder {
public:
  TFLBuilder(RewriterBase &rewriter, Operation *op, Location loc);
  TFLBuilder(RewriterBase &rewriter, Operation *op)
      : TFLBuilder(rewriter, op, op->getLoc()) {}
  TFLBuilder(const TFLBuilder &) = delete;
  virtual ~TFLBuilder();

  RewriterBase &rewriter;

  Operation *getOp() const { return op; }
  MLIRContext *getContext() const { return loc.getContext(); }
  Type getI32() const { return IntegerType::get(getContext(), 32); }
  Type getI1() const { return IntegerType::get(getContext(), 1); }

  /// Records a reason, as a clause such as "needs floats", unless there is one.
  Results fail(const Twine &reason);
  /// Returns `condition`, and fails if it is false.
  bool require(bool condition, const Twine &reason);
  bool requireSameElements(ValueRange values);
  bool hasFailed() const { return !error.empty(); }
  StringRef getError() const { return error; }

  /// Replaces the op, unless there is a failure or the types do not fit. Its
  /// users keep the types that they have.
  LogicalResult replace(ValueRange results);

  /// Makes a tfl op whose results have these element types.
  Results make(StringRef name, ValueRange operands, ArrayRef<Option> options,
               TypeRange elements);
  /// Makes a tfl op with one result, by default of its first operand's type.
  template <typename OpT>
  Value make(ValueRange operands, ArrayRef<Option> options = {},
             Type element = {}) {
    return make(OpT::getOperationName(), operands, options,
                element ? element : getElementTypeOrSelf(operands.front()))
        .front();
  }

  /// A constant with these stored values, by default of their own type.
  Value constant(ElementsAttr elements, Type element = {});
  /// A tensor of `shape` that stores `value` throughout.
  Value splat(double value, Type element, ArrayRef<int64_t> shape = {});
  /// A scalar of the element type of `like`.
  Value scalar(double value, Value like);
  /// An i32 vector, or an i32 tensor of `shape`.
  Value ints(ArrayRef<int64_t> values);
  Value ints(ArrayRef<int64_t> values, ArrayRef<int64_t> shape);
  Value index(int64_t value) { return ints(value, {}); }
  /// An optional operand that is left out.
  Value none();

  Value add(Value a, Value b) { return make<tfl::AddOp>({a, b}); }
  Value sub(Value a, Value b) { return make<tfl::SubOp>({a, b}); }
  Value mul(Value a, Value b) { return make<tfl::MulOp>({a, b}); }
  Value div(Value a, Value b) { return make<tfl::DivOp>({a, b}); }
  Value add(Value a, double b) { return add(a, scalar(b, a)); }
  Value sub(Value a, double b) { return sub(a, scalar(b, a)); }
  Value mul(Value a, double b) { return mul(a, scalar(b, a)); }
  template <typename OpT>
  Value compare(Value a, Value b) {
    return make<OpT>({a, b}, {}, getI1());
  }
  template <typename OpT>
  Value compare(Value a, double b) {
    return compare<OpT>(a, scalar(b, a));
  }
  Value select(Value condition, Value a, Value b);
  Value cast(Value value, Type element);
  /// Indices as i32. An int64 saturates, so one out of range stays so.
  Value narrowIndices(Value indices);

  // These three skip what would change nothing.
  /// At most one size may be kUnknown.
  Value reshape(Value value, ArrayRef<int64_t> shape);
  Value transpose(Value value, ArrayRef<int64_t> permutation);
  /// A size of kUnknown reaches the end.
  Value slice(Value value, ArrayRef<int64_t> begin, ArrayRef<int64_t> size);

  Value expandDims(Value value, int64_t axis);
  Value concat(ValueRange values, int64_t axis);
  Value gather(Value params, Value indices, int64_t axis = 0);
  /// The sizes of `value`, as an i32 vector.
  Value shapeOf(Value value);

protected:
  /// What stands for the results of the new op `made`. A subclass may fold it.
  virtual Results fold(Operation *made) {
    return ValueRange(made->getResults());
  }
  /// `value`, or a failure if the attribute `name` cannot hold it as an i32.
  int64_t narrow(const APInt &value, StringRef name);
  /// Whether this builder has made the op that defines `value`.
  bool isNew(Value value) const;

  Operation *const op;
  const Location loc;

private:
  Attribute convert(const Option &option);

  /// The ops before and after those that are built.
  Operation *previous, *next;
  Block *block;
  std::string error;
};

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_IR_TFLBUILDER_H
