//===- Ranges.h - The grid that each tensor asks for ------------*- C++ -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_QUANTIZE_RANGES_H
#define TOSA_OPT_DIALECT_TFL_QUANTIZE_RANGES_H

#include "Dialect/TFL/Quantize/Annotations.h"

namespace mlir::tosa_opt::tfl {

/// The quantized tensor that `value` is the real form of, or null.
Value getStored(Value value);

/// Finds grids from the annotations, and from what each tensor's users need.
class Ranges {
public:
  /// `getRule` says how an op will be quantized.
  Ranges(func::FuncOp function, const Annotations &annotations,
         function_ref<RangeRule(Operation *)> getRule);

  /// The grid for `value` as the result of an op.
  std::optional<Grid> findForResult(Value value, unsigned width) const;
  /// The grid for `value` as an operand, which may be quantized by now.
  std::optional<Grid> findForOperand(Value value, unsigned width) const;
  /// Makes `grid` the answer to that from now on.
  void settle(Value value, const Grid &grid) {
    settled[{value, grid.width}] = grid;
  }
  /// Notes that `real` has taken the place of `value`.
  void replace(Value value, Value real) {
    needs[real] = Need(needs.lookup(value));
  }

  /// Whether `value` holds infinities or the like, which matter to some user.
  bool isUnbounded(Value value) const;

private:
  /// The range that a tensor's users need of it.
  struct Need {
    std::optional<Grid> grid;
    /// Whether no user can tell if the tensor is clamped to that range.
    bool isComplete = true;

    void add(const Need &other);
  };

  /// The best 8-bit range for `value`, which is complete unless it is a guess.
  Need getTarget(Value value) const;
  /// What a constant needs to hold.
  std::optional<Interval> findConstantRange(Value value) const;

  const Annotations &annotations;
  DenseMap<Value, Need> needs;
  DenseMap<std::pair<Value, unsigned>, Grid> settled;
};

} // namespace mlir::tosa_opt::tfl

#endif // TOSA_OPT_DIALECT_TFL_QUANTIZE_RANGES_H
