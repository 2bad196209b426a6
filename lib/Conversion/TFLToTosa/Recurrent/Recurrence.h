//===- Recurrence.h - What recurrent ops share ------------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_RECURRENT_RECURRENCE_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_RECURRENT_RECURRENCE_H

#include "Conversion/TFLToTosa/Core/PatternList.h"
#include "Conversion/TFLToTosa/Core/Variable.h"

namespace mlir::tosa_opt {

/// The steps and states of one recurrent op. A *sequence* is a TOSA value of
/// shape [steps, batch, depth], which has one step if the op takes no more.
class Recurrence {
public:
  using Values = TosaBuilder::Values;
  /// Maps a step of each sequence, as [batch, depth], and the states to the
  /// next states. The first state is also the step's output.
  using Cell = function_ref<Values(ValueRange inputs, ValueRange states)>;

  Recurrence(Operation *op, PatternContext &c, const RecurrentStates *variables)
      : c(c), op(op), variables(variables) {}

  /// The value of a state operand, as [batch, depth]. An operand that is no
  /// variable gives the state at the start of every call.
  Value readState(Value original, int64_t depth);
  void writeState(Value original, Value x);

  /// The sequence for `x`, which is laid out as the op's input is.
  Value toSequence(Value x, int64_t batch);
  /// A sequence in the layout of the op's results.
  Value fromSequence(Value sequence);

  /// Runs `cell` over the sequences, leaves the last states in `states`, and
  /// gives the sequence of outputs.
  Value scan(ValueRange sequences, Values &states, bool backward, Cell cell);
  /// The results of a bidirectional op for its two sequences of outputs.
  Results joinDirections(Value forward, Value backward);

  bool isBatchMajor() const;

  PatternContext &c;

private:
  Operation *op;
  const RecurrentStates *variables;
};

/// Adds a pattern that works with a Recurrence.
template <typename OpT>
void addRecurrent(PatternList &list, Results (*function)(OpT, Recurrence &)) {
  list.addEach<OpT>(
      [function, variables = list.options.states](Operation *op,
                                                  PatternContext &c) {
        Recurrence recurrence(op, c, variables);
        return function(cast<OpT>(op), recurrence);
      },
      kDynamicShapes);
}

/// `(x - xZero) * transpose(weights - weightsZero) + bias` along the last axis,
/// in float or from i8 to i32. The bias may be null.
Value applyWeights(TosaBuilder &b, Value x, Value weights, Value bias = {},
                   int32_t xZero = 0, int32_t weightsZero = 0);

/// The real numbers of a float or hybrid op's parameter, or null if it has
/// none.
Value getRealParameter(PatternContext &c, Value original, Type element);

/// The stored i32 values of a bias, or null if there is none.
Value getIntegerBias(PatternContext &c, Value original);

/// Requires `original` to be quantized and stored as the signed `element`.
bool requireQuantized(PatternContext &c, Value original, Type element,
                      StringRef what);

/// Applies any activation to floats. Other ops ignore the last two kinds.
Value activateCell(TosaBuilder &b, Value x, tfl::Activation activation);

void populateLSTMs(PatternList &list);
void populateRNNs(PatternList &list);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_RECURRENT_RECURRENCE_H
