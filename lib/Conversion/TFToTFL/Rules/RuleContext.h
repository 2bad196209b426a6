//===- RuleContext.h - What a rule works with -------------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFTOTFL_RULES_RULECONTEXT_H
#define TOSA_OPT_CONVERSION_TFTOTFL_RULES_RULECONTEXT_H

#include "Dialect/TF/IR/Node.h"
#include "Dialect/TFL/IR/ShapeQuery.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/IR/TypeUtilities.h"

#include <variant>

namespace mlir::tosa_opt::tf {

using tfl::Dims;
using tfl::kUnknown;

/// An attribute of a tfl op to be made. An integer becomes an i32.
struct Option {
  Option(StringRef name, int64_t value) : name(name), value(value) {}
  Option(StringRef name, bool value) : name(name), value(value) {}
  Option(StringRef name, float value) : name(name), value(value) {}
  Option(StringRef name, StringRef value) : name(name), value(value) {}
  Option(StringRef name, Attribute value) : name(name), value(value) {}

  StringRef name;
  std::variant<int64_t, bool, float, StringRef, Attribute> value;
};

/// What a rule gives for the results of its op. Those left out or null must
/// have no uses.
struct Results : SmallVector<Value, 1> {
  Results() = default;
  Results(Value value) : SmallVector{value} {}
  Results(ValueRange values) : SmallVector(values.begin(), values.end()) {}
};

/// Gives the results of the tfl op `op` the shapes that its operands imply, and
/// returns them, or the constants that they equal. New ops go before `op`.
FailureOr<Results> refineAndFold(Operation *op, std::string &error);

/// Reads one TF op, and builds what replaces it. Each op is given its shape and
/// folded as it is made.
///
/// The first failure is recorded, and from then on methods return well-formed
/// placeholders, so a rule checks `hasFailed` only before arithmetic that needs
/// its premises. Unless `commit` succeeds, all that was built is erased.
class RuleContext {
public:
  explicit RuleContext(Operation *op);
  RuleContext(const RuleContext &) = delete;
  ~RuleContext();

  /// Checks `results` against the op's result types, and refines them by these.
  LogicalResult check(Results &results);
  /// Replaces the op by the checked `results`.
  void commit(const Results &results);

  /// Records a reason to refuse the op, unless there is one already.
  Results fail(const Twine &reason);
  /// The same for a reason that the refusal of an earlier op may explain.
  Results failForOperand(const Twine &reason);
  /// Returns `condition`, and fails if it is false.
  bool require(bool condition, const Twine &reason);
  bool hasFailed() const { return !error.empty(); }
  StringRef getError() const { return error; }
  bool blamesOperand() const { return operandIsToBlame; }

  // The op.

  Operation *getOp() const { return op; }
  MLIRContext *getContext() const { return op->getContext(); }
  Value getOperand(unsigned index) const { return op->getOperand(index); }
  ValueRange getOperands() const { return op->getOperands(); }
  /// The element type that the op declares for a result.
  Type getResultElement(unsigned index = 0) const;
  Type getI32() const { return IntegerType::get(getContext(), 32); }
  Type getI1() const { return IntegerType::get(getContext(), 1); }

  // Its attributes, with TensorFlow's defaults. Integers fit in 32 bits.

  int64_t getInt(StringRef name, int64_t absent);
  bool getBool(StringRef name, bool absent = false);
  float getFloat(StringRef name, float absent);
  StringRef getString(StringRef name, StringRef absent = "");
  Dims getInts(StringRef name, ArrayRef<int64_t> absent = {});

  // Values.

  /// The shape of `value`, whose rank must be known.
  Dims getShape(Value value);
  /// The shape of `value`, which must have this rank. The result always has.
  Dims getShape(Value value, int64_t rank, StringRef what);
  int64_t getRank(Value value) { return getShape(value).size(); }
  /// The elements of `value`, which must be a small integer constant.
  Dims getConstantInts(Value value, StringRef what);
  /// The same, for exactly `count` elements. The result always has as many.
  Dims getConstantInts(Value value, int64_t count, StringRef what);
  bool requireFloat(Value value);
  bool requireSameElements(ValueRange values);

  // Building.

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
  /// Makes an elementwise TF op for which there is no tfl op.
  Value makeElementwiseTF(StringRef name, ValueRange operands,
                          ArrayRef<NamedAttribute> attributes = {});

  Value constant(ElementsAttr elements);
  /// A tensor of `shape` that is `value` throughout.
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
  /// At most one size may be kUnknown.
  Value reshape(Value value, ArrayRef<int64_t> shape);
  Value transpose(Value value, ArrayRef<int64_t> permutation);
  Value expandDims(Value value, int64_t axis);
  Value concat(ValueRange values, int64_t axis);
  Value gather(Value params, Value indices, int64_t axis = 0);
  /// The sizes of `value`, as an i32 vector.
  Value shapeOf(Value value);

private:
  template <typename AttrT>
  AttrT getAttr(StringRef name, StringRef kind);
  int64_t narrow(const APInt &value, StringRef name);
  Attribute convert(const Option &option);

  Operation *op;
  /// The op before the first one built.
  Operation *previous;
  OpBuilder builder;
  Location loc;
  std::string error;
  bool operandIsToBlame = false;
};

/// 0, 1, ..., `rank` - 1.
inline Dims listAxes(int64_t rank) {
  return llvm::to_vector<6>(llvm::seq(rank));
}

template <typename Range>
bool areAll(const Range &values, int value) {
  return llvm::all_of(values, [&](auto x) { return x == value; });
}

/// The product of `sizes`, which is kUnknown if any of them is.
int64_t multiplySizes(ArrayRef<int64_t> sizes);

} // namespace mlir::tosa_opt::tf

#endif // TOSA_OPT_CONVERSION_TFTOTFL_RULES_RULECONTEXT_H
