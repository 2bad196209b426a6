//===- LinalgBuilder.h - Linalg and tensor ops, briefly ---------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TOSATOLINALG_LINALGBUILDER_H
#define TOSA_OPT_CONVERSION_TOSATOLINALG_LINALGBUILDER_H

#include "Support/KnownValues.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/ReshapeOpsUtils.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"

#include <optional>

namespace mlir::tosa_opt {

/// The extents of a tensor, each static or a value.
using Sizes = SmallVector<OpFoldResult>;

inline RankedTensorType typeOf(Value tensor) {
  return cast<RankedTensorType>(tensor.getType());
}

inline bool holdsFloats(Value value) {
  return isa<FloatType>(getElementTypeOrSelf(value));
}

/// The data of `value`, if it is a constant that can be read; or null.
ElementsAttr getReadableConstant(Value value);

/// Whether a `!tosa.shape` is a constant, or has been lowered. It is then an
/// unrealized cast of its sizes, which loses its uses in the end.
bool isKnownShape(Value shape);

/// What the lowerings of one module share.
struct LoweringState {
  bool runtimeChecks = false;
  /// Without this, an op that is refused is left to other patterns.
  bool reportsRefusals = false;
  /// The ops for which an error has been reported.
  DenseSet<Operation *> refused;
  /// Constants, by their source and the way that it was rearranged. A weight
  /// that many ops share, as in an unrolled loop, is laid out once.
  DenseMap<std::pair<Attribute, Attribute>, ElementsAttr> layouts;
};

/// Builds the replacement of one TOSA op, at that op's location. It derives
/// every result type from sizes, so a lowering serves static and dynamic shapes
/// alike, and it rearranges constants at compile time.
class LinalgBuilder : public ImplicitLocOpBuilder {
public:
  /// Computes one element from the inputs' elements, with this same builder.
  using Body = function_ref<Value(ValueRange)>;

  LinalgBuilder(Location loc, OpBuilder &builder, LoweringState &state)
      : ImplicitLocOpBuilder(loc, builder), state(state) {}

  /// Reports why `op` cannot be lowered. Returns null, for a lowering to
  /// return.
  Value refuse(Operation *op, const Twine &reason);

  /// Creates and folds a single-result op.
  template <typename Op, typename... Args>
  Value make(Args &&...args) {
    return createOrFold<Op>(std::forward<Args>(args)...);
  }

  // Scalars. Integers are signed.

  Value constant(TypedAttr value);
  Value number(Type type, int64_t value);
  Value index(OpFoldResult value);
  Value index(int64_t value);
  /// Extends, truncates or rounds `value` to `type`.
  Value convert(Value value, Type type, bool isUnsigned = false);
  Value real(Type type, double value);
  Value add(Value lhs, Value rhs);
  Value subtract(Value lhs, Value rhs);
  Value multiply(Value lhs, Value rhs);
  Value clamp(Value value, Value low, Value high);
  /// Clamps an integer to the range of a narrower type, and keeps its type.
  Value saturate(Value value, unsigned width, bool isUnsigned = false);
  Value compare(arith::CmpIPredicate predicate, Value lhs, Value rhs);
  Value select(Value condition, Value onTrue, Value onFalse);
  Value compare(arith::CmpFPredicate predicate, Value lhs, Value rhs);
  Value extract(Value tensor, ValueRange indices);
  /// The only element of `tensor`.
  Value scalar(Value tensor);
  /// `position` if it is in [0, extent), and otherwise the last that is.
  Value confine(Value position, OpFoldResult extent);
  /// The position along `dimension`, inside a Body.
  Value position(unsigned dimension);

  // Sizes.

  OpFoldResult size(Value tensor, int64_t dimension);
  Sizes sizes(Value tensor);
  /// The sizes in a `!tosa.shape` that isKnownShape.
  Sizes sizesIn(Value shape);
  /// Evaluates `formula`, whose symbol `i` is `operands[i]`.
  OpFoldResult evaluate(AffineExpr formula, ArrayRef<OpFoldResult> operands);

  // Tensors. Those that only move data turn a constant into a constant.

  Value empty(ArrayRef<OpFoldResult> sizes, Type elementType);
  Value fill(ArrayRef<OpFoldResult> sizes, Value element);
  Value castTo(Value tensor, Type type);
  Value collapse(Value tensor, ArrayRef<ReassociationIndices> groups);
  Value expand(Value tensor, ArrayRef<ReassociationIndices> groups,
               ArrayRef<OpFoldResult> sizes);
  Value slice(Value tensor, ArrayRef<int64_t> start,
              ArrayRef<OpFoldResult> sizes);
  /// Converts every element.
  Value convertAll(Value tensor, Type elementType, bool isUnsigned = false);
  Value transpose(Value tensor, ArrayRef<int64_t> permutation);
  Value reverse(Value tensor, ArrayRef<int64_t> axes);
  /// Pads the dimensions from `firstDimension` on. `amounts` holds a low and a
  /// high amount for each, and a negative amount crops.
  Value pad(Value tensor, unsigned firstDimension, ArrayRef<int64_t> amounts,
            Value element);

  /// A parallel `linalg.generic` that reads `inputs` through `maps`.
  Value generate(ArrayRef<OpFoldResult> sizes, Type elementType,
                 ValueRange inputs, ArrayRef<AffineMap> maps, Body body);
  /// The same with no inputs: `body` receives the element's indices.
  Value generate(ArrayRef<OpFoldResult> sizes, Type elementType, Body body);
  /// Maps `body` over tensors that broadcast as in TOSA. None may have a
  /// higher rank than the first; one of lower rank meets its last dimensions.
  Value elementwise(ValueRange inputs, Type elementType, Body body);
  /// A `linalg.generic` that updates `inits`, whose map is the last of `maps`,
  /// and reduces the loops which that map leaves out. `body` receives the
  /// elements of `inputs` and then those of `inits`.
  ValueRange accumulate(ValueRange inputs, ValueRange inits,
                        ArrayRef<AffineMap> maps,
                        function_ref<SmallVector<Value>(ValueRange)> body);

  /// With run-time checks on, asserts `isValid` of every element of `inputs`.
  void require(ValueRange inputs, const Twine &message, Body isValid);
  /// The same for a scalar, unless it is known to be true.
  void require(Value condition, const Twine &message);

private:
  Value tensorConstant(ElementsAttr value);
  /// The constant that `compute` makes from `data`, which `kind` and `numbers`
  /// must describe in full.
  Value layOut(ElementsAttr data, StringRef kind, ArrayRef<int64_t> numbers,
               function_ref<ElementsAttr()> compute);
  Value broadcast(Value tensor, ArrayRef<OpFoldResult> extents);
  Value crop(Value tensor, ArrayRef<int64_t> low, ArrayRef<int64_t> high);

  LoweringState &state;
};

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TOSATOLINALG_LINALGBUILDER_H
