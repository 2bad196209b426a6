//===- Lowerings.h - Plain functions as patterns ----------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TOSATOLINALG_LOWERINGS_H
#define TOSA_OPT_CONVERSION_TOSATOLINALG_LOWERINGS_H

#include "Conversion/TosaToLinalg/LinalgBuilder.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Transforms/DialectConversion.h"

#include <functional>

namespace mlir::tosa_opt {

/// Above that of MLIR's own lowerings.
inline constexpr unsigned kLoweringBenefit = 2;

/// A set of lowerings, each a plain function from an op to its replacement.
///
/// A function reads signs and widths from the op, and values from the adaptor.
/// There, tensors have their storage types and the most static shapes known,
/// with a rank, and shapes are known. The result may be more or less static
/// than the op's. A function refuses before it builds anything.
class Lowerings {
public:
  using Results = SmallVector<Value, 2>;
  /// Gives a value for each result, or none after a refusal.
  using Function =
      std::function<Results(LinalgBuilder &, Operation *, ValueRange)>;

  Lowerings(const TypeConverter &converter, RewritePatternSet &patterns,
            std::shared_ptr<LoweringState> state)
      : converter(converter), patterns(patterns), state(std::move(state)) {}

  void add(StringRef opName, Function lower);

  /// `Result` is Value or Results.
  template <typename Op, typename Result>
  void add(Result (*lower)(LinalgBuilder &, Op, typename Op::Adaptor)) {
    add(Op::getOperationName(),
        [lower](LinalgBuilder &b, Operation *op, ValueRange operands) {
          auto typed = cast<Op>(op);
          return Results{lower(b, typed, {operands, typed})};
        });
  }

  /// Adds a conversion pattern, for an op that has regions or no results.
  template <typename T, typename... Args>
  void addPattern(Args &&...args) {
    patterns.add<T>(converter, patterns.getContext(), state,
                    std::forward<Args>(args)...);
  }

private:
  const TypeConverter &converter;
  RewritePatternSet &patterns;
  std::shared_ptr<LoweringState> state;
};

/// `tensor`, from before the casts that only forget parts of its shape.
Value getMostStatic(Value tensor);

/// TOSA's `apply_scale` of an i32 or i64 by an i32 multiplier and an i8 shift.
Value applyScale(LinalgBuilder &b, Value value, Value multiplier, Value shift,
                 bool doubleRound);

/// Combines the elements along `axis`, in the type of `initial`. The axis
/// stays, with an extent of 1.
Value reduceAxis(LinalgBuilder &b, Value input, int64_t axis, Value initial,
                 function_ref<Value(Value, Value)> combine);

/// The larger or the smaller of two numbers.
Value selectExtreme(LinalgBuilder &b, Value lhs, Value rhs, bool isMaximum,
                    bool isUnsigned, tosa::NanPropagationMode nanMode);

void populateContractionLowerings(Lowerings &lowerings);
void populateControlFlowLowerings(Lowerings &lowerings);
void populateDataLowerings(Lowerings &lowerings);
void populateElementwiseLowerings(Lowerings &lowerings);
void populateFourierLowerings(Lowerings &lowerings);
void populateIndexingLowerings(Lowerings &lowerings);
void populateReductionLowerings(Lowerings &lowerings);
void populateResizeLowerings(Lowerings &lowerings);
void populateScalingLowerings(Lowerings &lowerings);
void populateShapeLowerings(Lowerings &lowerings);
/// For the variables under `root`.
void populateVariableLowerings(Lowerings &lowerings, Operation *root);
/// All of those.
void populateAllLowerings(Lowerings &lowerings, Operation *root);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TOSATOLINALG_LOWERINGS_H
