//===- TFLBuilder.h - Replace a tfl op by others ----------------*- C++ -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_IR_TFLBUILDER_H
#define TOSA_OPT_DIALECT_TFL_IR_TFLBUILDER_H

#include "Dialect/TFL/IR/ShapeQuery.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::tfl {

/// Builds tfl ops in front of the op that they are to replace, each with the
/// result shape that its rule gives. The first error is recorded, and building
/// may go on after it. Unless `replace` succeeds, all that was built is erased.
class TFLBuilder {
public:
  TFLBuilder(RewriterBase &rewriter, Operation *op);
  TFLBuilder(const TFLBuilder &) = delete;
  ~TFLBuilder();

  RewriterBase &rewriter;

  /// Returns `condition`, and records `message` if it is false.
  bool require(bool condition, const Twine &message);
  StringRef getError() const { return error; }
  /// Replaces the op, unless there is an error or the types do not fit.
  LogicalResult replace(ValueRange results);

  /// Makes an op with one result, by default of its first operand's elements.
  template <typename OpT>
  Value make(ValueRange operands, ArrayRef<NamedAttribute> attributes = {},
             Type element = {}) {
    return make(OpT::getOperationName(), operands, attributes, element);
  }
  Value make(StringRef name, ValueRange operands,
             ArrayRef<NamedAttribute> attributes = {}, Type element = {});
  NamedAttribute option(StringRef name, int64_t value);
  NamedAttribute option(StringRef name, StringRef value);

  /// An i32 vector, or an i32 tensor of `shape`. kUnknown becomes -1.
  Value ints(ArrayRef<int64_t> values);
  Value ints(ArrayRef<int64_t> values, ArrayRef<int64_t> shape);
  /// A constant of type `element`, given by its stored values.
  Value constant(Type element, ElementsAttr elements);
  /// A tensor that stores `value` throughout.
  Value splat(Type element, double value, ArrayRef<int64_t> shape = {});
  /// An optional operand that is left out.
  Value none();

  // These skip what would change nothing.
  Value reshape(Value x, ArrayRef<int64_t> shape);
  Value transpose(Value x, ArrayRef<int64_t> permutation);
  Value slice(Value x, ArrayRef<int64_t> begin, ArrayRef<int64_t> size);

private:
  Operation *op;
  SmallVector<Operation *> built;
  std::string error;
};

/// The shape of a tensor, which is empty if its rank is unknown.
Dims getDims(Value value);

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_IR_TFLBUILDER_H
