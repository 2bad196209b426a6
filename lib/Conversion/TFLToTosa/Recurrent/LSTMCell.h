//===- LSTMCell.h - The arithmetic of an LSTM -------------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_RECURRENT_LSTMCELL_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_RECURRENT_LSTMCELL_H

#include "Conversion/TFLToTosa/Recurrent/Recurrence.h"

#include <array>

namespace mlir::tosa_opt {

/// One direction of an LSTM op. Its values are originals, and null where the
/// op has none.
struct LSTMOperands {
  enum GateIndex { kInput, kForget, kCell, kOutput };

  struct Gate {
    Value weights, auxWeights, recurrentWeights, peephole, norm, bias;
    /// In the integer form, the type of the sum that `norm` normalizes.
    TypeAttr intermediate;
  };

  /// Whether the input gate is one less the forget gate, and has no operands.
  bool isCoupled() const { return !gates[kInput].weights; }

  Value input, auxInput, outputState, cellState, result;
  std::array<Gate, 4> gates;
  Value projection, projectionBias;
  /// In the integer form, the type of what is projected.
  TypeAttr hidden;
  tfl::Activation activation = tfl::Activation::TANH;
  /// Zero stands for no limit.
  float cellClip = 0, projectionClip = 0;
  bool isBatchMajor = false;
};

/// The parts of a step that differ between the float and the integer form.
/// None may be called once the converter has refused.
class LSTMCell {
public:
  virtual ~LSTMCell() = default;

  /// The share of a gate's sum that needs no state, for whole sequences.
  virtual Value drive(unsigned gate, Value x, Value aux) = 0;
  /// A gate's value for one step of its drive.
  virtual Value open(unsigned gate, Value drive, Value output, Value cell) = 0;
  /// The next cell state. A coupled cell has no `input` gate.
  virtual Value update(Value cell, Value input, Value forget,
                       Value candidate) = 0;
  /// The next output state, from the output gate and the next cell state.
  virtual Value emit(Value gate, Value cell) = 0;
};

std::unique_ptr<LSTMCell> createIntegerLSTMCell(PatternContext &c,
                                                const LSTMOperands &operands);

/// Whether TFLite Micro has an integer kernel for a sequence of this cell.
bool hasMicroKernel(const LSTMOperands &operands);
std::unique_ptr<LSTMCell> createMicroLSTMCell(PatternContext &c,
                                              const LSTMOperands &operands);

/// The new activation and state of a uint8 basic LSTM, from its gates in Q3.12.
std::pair<Value, Value>
stepIntegerBasicLSTM(PatternContext &b, ArrayRef<Value> gates, Value state);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_RECURRENT_LSTMCELL_H
