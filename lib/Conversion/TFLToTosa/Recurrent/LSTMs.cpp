//===- LSTMs.cpp - Long short-term memory ---------------------------------===//

#include "Conversion/TFLToTosa/Recurrent/LSTMCell.h"
#include "Quant/Rounding.h"

namespace mlir::tosa_opt {

using Values = TosaBuilder::Values;

namespace {
class FloatCell : public LSTMCell {
public:
  FloatCell(PatternContext &c, const LSTMOperands &operands)
      : c(c), real(operands) {
    c.requireSameElements(
        {operands.input, operands.outputState, operands.cellState});
    auto load = [&](std::initializer_list<Value *> parameters) {
      for (Value *parameter : parameters)
        *parameter =
            getRealParameter(c, *parameter, getElementType(operands.input));
    };
    for (LSTMOperands::Gate &g : real.gates)
      load({&g.weights, &g.auxWeights, &g.recurrentWeights, &g.peephole,
            &g.norm, &g.bias});
    load({&real.projection, &real.projectionBias});
  }

  Value drive(unsigned gate, Value x, Value aux) override {
    const LSTMOperands::Gate &g = real.gates[gate];
    Value sum = applyWeights(c, x, g.weights, g.norm ? Value() : g.bias);
    return g.auxWeights ? c.add(sum, applyWeights(c, aux, g.auxWeights)) : sum;
  }

  Value open(unsigned gate, Value drive, Value output, Value cell) override {
    const LSTMOperands::Gate &g = real.gates[gate];
    bool isDiagonal = getRank(g.recurrentWeights) == 1;
    Value sum =
        c.add(drive, isDiagonal ? c.mul(output, g.recurrentWeights)
                                : applyWeights(c, output, g.recurrentWeights));
    if (g.peephole)
      sum = c.add(sum, c.mul(cell, g.peephole));
    if (g.norm)
      sum = c.add(c.mul(normalize(sum), g.norm), g.bias);
    return gate == LSTMOperands::kCell ? activateCell(c, sum, real.activation)
                                       : c.unary<tosa::SigmoidOp>(sum);
  }

  Value update(Value cell, Value input, Value forget,
               Value candidate) override {
    Value kept = c.mul(forget, cell);
    Value added = c.mul(input ? input : c.sub(1, forget), candidate);
    return clip(c.add(kept, added), real.cellClip);
  }

  Value emit(Value gate, Value cell) override {
    Value hidden = c.mul(gate, activateCell(c, cell, real.activation));
    if (!real.projection)
      return hidden;
    return clip(applyWeights(c, hidden, real.projection, real.projectionBias),
                real.projectionClip);
  }

private:
  Value normalize(Value x) {
    auto mean = [&](Value y) {
      return c.div(c.reduce(Reduction::Sum, y, 1), getShape(y)[1]);
    };
    Value deviation = c.sub(x, mean(x));
    Value variance = mean(c.mul(deviation, deviation));
    return c.mul(deviation, c.unary<tosa::RsqrtOp>(c.add(variance, 1e-8)));
  }

  Value clip(Value x, float limit) {
    return limit > 0 ? c.clamp(x, -limit, limit) : x;
  }

  PatternContext &c;
  /// The operands, with TOSA's floats in place of the parameters.
  LSTMOperands real;
};
} // namespace

static Value orNull(Value original) {
  return isPresent(original) ? original : Value();
}

/// Reads the 17 parameters and the two states that each direction has.
template <typename OpT>
static LSTMOperands readOperands(OpT op, ValueRange parameters,
                                 ValueRange states) {
  LSTMOperands operands;
  operands.input = op.getInput();
  operands.outputState = states[0];
  operands.cellState = states[1];
  operands.result = op->getResult(0);
  for (auto [i, gate] : llvm::enumerate(operands.gates)) {
    gate.weights = orNull(parameters[i]);
    gate.recurrentWeights = orNull(parameters[4 + i]);
    gate.bias = orNull(parameters[11 + i]);
  }
  operands.gates[LSTMOperands::kInput].peephole = orNull(parameters[8]);
  operands.gates[LSTMOperands::kForget].peephole = orNull(parameters[9]);
  operands.gates[LSTMOperands::kOutput].peephole = orNull(parameters[10]);
  operands.projection = orNull(parameters[15]);
  operands.projectionBias = orNull(parameters[16]);
  operands.activation = op.getFusedActivationFunction();
  operands.cellClip = op.getCellClip();
  operands.projectionClip = op.getProjClip();
  return operands;
}

static std::unique_ptr<LSTMCell> createCell(PatternContext &c,
                                            const LSTMOperands &operands) {
  if (isFloat(operands.input))
    return std::make_unique<FloatCell>(c, operands);
  // Only TFLite Micro has an int16 kernel.
  bool isMicro =
      (c.kernels == KernelSet::TFLiteMicro ||
       getStoredWidth(operands.input) == 16) &&
      hasMicroKernel(operands) &&
      operands.result.getDefiningOp<tfl::UnidirectionalSequenceLSTMOp>();
  return isMicro ? createMicroLSTMCell(c, operands)
                 : createIntegerLSTMCell(c, operands);
}

/// Runs one direction, and gives its sequence of outputs or else null.
static Value runLSTM(Recurrence &r, const LSTMOperands &operands,
                     bool backward = false) {
  PatternContext &c = r.c;
  std::unique_ptr<LSTMCell> cell = createCell(c, operands);
  if (!c.getRefusal().empty())
    return {};
  int64_t units = getShape(operands.gates.back().weights)[0];
  int64_t width =
      operands.projection ? getShape(operands.projection)[0] : units;
  Values states = {r.readState(operands.outputState, width),
                   r.readState(operands.cellState, units)};
  int64_t batch = getShape(states.front())[0];
  c.require(getShape(states.back())[0] == batch,
            "its two states are for different batches");
  c.require(getRank(operands.gates.back().recurrentWeights) == 2 ||
                width == units,
            "its diagonal recurrent weights do not fit its projection");
  Value x = r.toSequence(c.get(operands.input), batch);
  Value aux;
  if (operands.auxInput)
    aux = r.toSequence(c.getLike(operands.auxInput, operands.input), batch);
  if (!c.getRefusal().empty())
    return {};

  unsigned firstGate = operands.isCoupled() ? 1 : 0;
  Values drives;
  for (unsigned gate = firstGate; gate < 4; ++gate)
    drives.push_back(cell->drive(gate, x, aux));
  auto step = [&](ValueRange inputs, ValueRange previous) -> Values {
    auto open = [&](unsigned gate, Value memory) {
      return gate < firstGate ? Value()
                              : cell->open(gate, inputs[gate - firstGate],
                                           previous[0], memory);
    };
    Value input = open(LSTMOperands::kInput, previous[1]);
    Value forget = open(LSTMOperands::kForget, previous[1]);
    Value candidate = open(LSTMOperands::kCell, previous[1]);
    Value memory = cell->update(previous[1], input, forget, candidate);
    // The output gate's peephole sees the new state.
    return {cell->emit(open(LSTMOperands::kOutput, memory), memory), memory};
  };
  Value outputs = r.scan(drives, states, backward, step);
  r.writeState(operands.outputState, states[0]);
  r.writeState(operands.cellState, states[1]);
  return outputs;
}

template <typename OpT>
static Results convertLSTM(OpT op, Recurrence &r) {
  OperandRange all = op->getOperands();
  LSTMOperands operands = readOperands(op, all.slice(1, 17), all.slice(18, 2));
  const TypeAttr intermediates[] = {op.getInputToInputIntermediateAttr(),
                                    op.getInputToForgetIntermediateAttr(),
                                    op.getInputToCellIntermediateAttr(),
                                    op.getInputToOutputIntermediateAttr()};
  for (auto [i, gate] : llvm::enumerate(operands.gates)) {
    gate.norm = orNull(all[20 + i]);
    gate.intermediate = intermediates[i];
  }
  operands.isBatchMajor = r.isBatchMajor();
  operands.hidden = op.getEffectiveHiddenScaleIntermediateAttr();
  Value outputs = runLSTM(r, operands);
  return outputs ? Results(r.fromSequence(outputs)) : Results();
}

static Results convertBidirectionalLSTM(tfl::BidirectionalSequenceLSTMOp op,
                                        Recurrence &r) {
  if (!isFloat(op.getInput()))
    return r.c.refuseType(op.getInput());
  OperandRange all = op->getOperands();
  bool hasAuxWeights = llvm::any_of(all.slice(40, 8), isPresent);
  auto run = [&](unsigned direction) {
    LSTMOperands operands = readOperands(op, all.slice(1 + 17 * direction, 17),
                                         all.slice(35 + 2 * direction, 2));
    for (auto [i, gate] : llvm::enumerate(operands.gates)) {
      gate.auxWeights = orNull(all[40 + 4 * direction + i]);
      if (gate.weights && gate.auxWeights &&
          !r.c.require(getShape(gate.weights)[0] ==
                           getShape(gate.auxWeights)[0],
                       "its auxiliary weights are for another number of units"))
        return Value();
    }
    // A second input that has no weights of its own is the backward cell's.
    if (hasAuxWeights)
      operands.auxInput = op.getAuxInput();
    else if (direction == 1 && isPresent(op.getAuxInput()))
      operands.input = op.getAuxInput();
    return runLSTM(r, operands, /*backward=*/direction == 1);
  };
  Value forward = run(0);
  return r.joinDirections(forward, run(1));
}

/// The four parts of a basic LSTM's sums: input, cell, forget and output gate.
static Values splitGates(TosaBuilder &b, Value sums) {
  int64_t units = getShape(sums)[1] / 4;
  return llvm::map_to_vector(llvm::seq(4), [&](int gate) {
    return b.sliceAxis(sums, 1, gate * units, units);
  });
}

/// The sums of a basic LSTM's gates in Q3.12, or null.
static Value getIntegerGates(tfl::BasicLSTMOp op, PatternContext &c, Value x) {
  if (!isQuantized(op.getInput()) || getElementType(x) != c.i8) {
    c.refuseType(op.getInput());
    return {};
  }
  Value bias = getIntegerBias(c, op.getBias());
  c.requireSameElements({op.getInput(), op.getWeights()});
  c.require(isQuantized(op.getBias()), "its bias has no scale");
  if (!requireQuantized(c, op.getPreviousState(), c.i16, "a state") ||
      !c.require(
          getPowerOfTwo(c.getQuantization(op.getPreviousState()).scale) == -11,
          "its integer form needs a state with a scale of 2^-11") ||
      !c.getRefusal().empty())
    return {};
  // The kernel takes inputs and outputs as Q0.7, whatever their types say.
  Value sums = applyWeights(c, x, c.get(op.getWeights()), bias, 0,
                            c.getQuantization(op.getWeights()).zeroPoint);
  // LiteRT has only an optimized kernel for this, whose two roundings both send
  // ties up.
  Multiplier factor =
      Multiplier::get(4096.0 * c.getQuantization(op.getBias()).scale);
  sums = c.rescaleOnce(sums, c.i32,
                       Multiplier{factor.value, std::max(factor.exponent, 0)});
  return c.rescaleOnce(sums, c.i16,
                       Multiplier::getPowerOfTwo(std::min(factor.exponent, 0)));
}

static Results convertBasicLSTM(tfl::BasicLSTMOp op, Recurrence &r) {
  PatternContext &c = r.c;
  if (!c.requireStatic(op.getWeights(), "weights") ||
      !c.requireSameElements({op.getInput(), op.getPreviousActivation()}))
    return {};
  int64_t units = getShape(op.getWeights())[0] / 4;
  Value activation = r.readState(op.getPreviousActivation(), units);
  Value state = r.readState(op.getPreviousState(), units);
  Value x = r.toSequence(c.get(op.getInput()), getShape(state)[0]);
  if (!c.require(getShape(activation) == getShape(state),
                 "its two states are for different batches") ||
      !c.getRefusal().empty())
    return {};
  x = c.concat({r.fromSequence(x), activation}, 1);

  Value sums;
  if (isFloat(x)) {
    Type element = getElementType(x);
    c.requireSameElements({op.getInput(), op.getPreviousState()});
    Value weights = getRealParameter(c, op.getWeights(), element);
    sums =
        applyWeights(c, x, weights, getRealParameter(c, op.getBias(), element));
    Values gates = splitGates(c, sums);
    for (auto [i, gate] : llvm::enumerate(gates))
      gate =
          i == 1 ? c.unary<tosa::TanhOp>(gate) : c.unary<tosa::SigmoidOp>(gate);
    Value added = c.mul(gates[0], gates[1]);
    state = c.add(added, c.mul(gates[2], state));
    activation = c.mul(gates[3], c.unary<tosa::TanhOp>(state));
  } else {
    sums = getIntegerGates(op, c, x);
    if (!sums)
      return {};
    std::tie(activation, state) =
        stepIntegerBasicLSTM(c, splitGates(c, sums), state);
  }
  r.writeState(op.getPreviousActivation(), activation);
  r.writeState(op.getPreviousState(), state);
  return {activation, state, x, sums};
}

void populateLSTMs(PatternList &list) {
  addRecurrent(list, convertLSTM<tfl::LSTMOp>);
  addRecurrent(list, convertLSTM<tfl::UnidirectionalSequenceLSTMOp>);
  addRecurrent(list, convertBidirectionalLSTM);
  addRecurrent(list, convertBasicLSTM);
}

} // namespace mlir::tosa_opt
