//===- RNNs.cpp - Basic recurrent cells, and SVDF -------------------------===//

#include "Conversion/TFLToTosa/Recurrent/Recurrence.h"

namespace mlir::tosa_opt {

/// Runs h = activation(W x + A aux + R h + b) and gives the sequence of h.
/// `cell` has the originals of W, R, b and h. The last two may be left out.
static Value runRNN(Recurrence &r, Value input, ValueRange cell,
                    tfl::Activation activation, bool backward = false,
                    Value auxInput = {}, Value auxWeights = {}) {
  PatternContext &c = r.c;
  if (!isFloat(input))
    c.refuseType(input);
  if (!c.requireSameElements({input, cell[3]}) || !c.getRefusal().empty())
    return {};
  Type element = getElementType(input);
  Value weights = getRealParameter(c, cell[0], element);
  Value recurrent = getRealParameter(c, cell[1], element);
  Value bias = getRealParameter(c, cell[2], element);
  auxWeights = getRealParameter(c, auxWeights, element);
  Recurrence::Values states = {r.readState(cell[3], getShape(weights)[0])};
  int64_t batch = getShape(states.front())[0];
  Value x = r.toSequence(c.get(input), batch);
  Value aux =
      auxWeights ? r.toSequence(c.getFloat(auxInput, element), batch) : Value();
  c.require(!aux || getShape(auxWeights)[0] == getShape(weights)[0],
            "its auxiliary weights are for another number of units");
  if (!c.getRefusal().empty())
    return {};

  Value drive = applyWeights(c, x, weights, bias);
  if (aux)
    drive = c.add(drive, applyWeights(c, aux, auxWeights));
  Value outputs =
      r.scan(drive, states, backward,
             [&](ValueRange inputs, ValueRange previous) -> Recurrence::Values {
               Value sum =
                   c.add(inputs[0], applyWeights(c, previous[0], recurrent));
               return {activateCell(c, sum, activation)};
             });
  r.writeState(cell[3], states.front());
  return outputs;
}

template <typename OpT>
static Results convertRNN(OpT op, Recurrence &r) {
  Value outputs = runRNN(r, op.getInput(), op->getOperands().drop_front(),
                         op.getFusedActivationFunction());
  return outputs ? Results(r.fromSequence(outputs)) : Results();
}

static Results convertBidirectionalRNN(tfl::BidirectionalSequenceRNNOp op,
                                       Recurrence &r) {
  Value input = op.getInput();
  Value aux = op.getAuxInput();
  tfl::Activation activation = op.getFusedActivationFunction();
  Value forward = runRNN(r, input, op->getOperands().slice(1, 4), activation,
                         /*backward=*/false, aux, op.getFwAuxWeights());
  // A second input that has no weights of its own is the backward cell's, but
  // LiteRT reads it only in a time-major sequence.
  if (isPresent(aux) && op.getTimeMajor() && !isPresent(op.getFwAuxWeights()) &&
      !isPresent(op.getBwAuxWeights()))
    input = aux;
  Value backward = runRNN(r, input, op->getOperands().slice(5, 4), activation,
                          /*backward=*/true, aux, op.getBwAuxWeights());
  return r.joinDirections(forward, backward);
}

/// Shifts `features` into the memory of each filter, and gives that memory as
/// [batch, filters, memory].
static Value remember(tfl::SVDFOp op, Recurrence &r, Value state,
                      Value features) {
  PatternContext &c = r.c;
  int64_t batch = getShape(state)[0];
  int64_t filters = getShape(op.getTimeWeights())[0];
  int64_t memory = getShape(op.getTimeWeights())[1];
  Value history = c.reshape(features, {batch, filters, 1});
  if (memory > 1) {
    state = c.reshape(state, {batch, filters, memory});
    history = c.concat({c.sliceAxis(state, 2, 1, memory - 1), history}, 2);
  }
  r.writeState(op.getActivationState(), history);
  return history;
}

/// Sums the weighted memories of each unit's `rank` filters, and its bias.
static Value filterOverTime(tfl::SVDFOp op, PatternContext &c, Value history,
                            Value weights, Value bias) {
  ArrayRef<int64_t> shape = getShape(history);
  int64_t units = shape[1] / op.getRank();
  Value products =
      c.reshape(c.mul(history, weights), {shape[0], units, kDynamic});
  Value sums =
      c.reshape(c.reduce(Reduction::Sum, products, 2), {shape[0], units});
  return bias ? c.add(sums, bias) : sums;
}

static Results convertFloatSVDF(tfl::SVDFOp op, Recurrence &r, Value x,
                                Value state) {
  PatternContext &c = r.c;
  Type element = getElementType(x);
  c.requireSameElements({op.getInput(), op.getActivationState()});
  Value featureWeights = getRealParameter(c, op.getFeatureWeights(), element);
  Value timeWeights = getRealParameter(c, op.getTimeWeights(), element);
  Value bias = getRealParameter(c, op.getBias(), element);
  if (!c.getRefusal().empty())
    return {};
  Value history = remember(op, r, state, applyWeights(c, x, featureWeights));
  return activateCell(c, filterOverTime(op, c, history, timeWeights, bias),
                      op.getFusedActivationFunction());
}

/// LiteRT has this with a state of int16, and LiteRT for Microcontrollers also
/// of int8. Neither applies the activation, which the result's range expresses.
static Results convertIntegerSVDF(tfl::SVDFOp op, Recurrence &r, Value x,
                                  Value state) {
  PatternContext &c = r.c;
  Type stored = getElementType(state) == c.i8 ? c.i8 : c.i16;
  Value bias = getIntegerBias(c, op.getBias());
  if (!isQuantized(op.getInput()) || isUnsigned(op.getInput()) ||
      getElementType(x) != c.i8)
    return c.refuseType(op.getInput());
  if (!requireQuantized(c, op.getFeatureWeights(), c.i8, "feature weights") ||
      !requireQuantized(c, op.getTimeWeights(), stored, "time weights") ||
      !requireQuantized(c, op.getActivationState(), stored, "a state") ||
      !c.getRefusal().empty())
    return {};

  Quantization input = c.getQuantization(op.getInput());
  Quantization memory = c.getQuantization(op.getActivationState());
  int32_t memoryZero = stored == c.i8 ? memory.zeroPoint : 0;
  float toMemory = input.scale *
                   c.getQuantization(op.getFeatureWeights()).scale /
                   memory.scale;
  float toResult = memory.scale * c.getQuantization(op.getTimeWeights()).scale /
                   c.getQuantization(op).scale;
  Value features =
      applyWeights(c, x, c.get(op.getFeatureWeights()), {}, input.zeroPoint);
  features =
      c.rescale(features, stored, Multiplier::get(toMemory), 0, memoryZero);
  Value history = c.center(remember(op, r, state, features), memoryZero);
  Value timeWeights = c.cast(c.get(op.getTimeWeights()), c.i32);
  return c.rescaleTo(op, filterOverTime(op, c, history, timeWeights, bias),
                     Multiplier::get(toResult));
}

static Results convertSVDF(tfl::SVDFOp op, Recurrence &r) {
  PatternContext &c = r.c;
  if (!c.requireStatic(op.getTimeWeights(), "time weights"))
    return {};
  Value state = r.readState(op.getActivationState(),
                            getProduct(getShape(op.getTimeWeights())));
  Value x = r.toSequence(c.get(op.getInput()), getShape(state)[0]);
  if (!c.getRefusal().empty())
    return {};
  x = r.fromSequence(x);
  return isFloat(x) ? convertFloatSVDF(op, r, x, state)
                    : convertIntegerSVDF(op, r, x, state);
}

void populateRNNs(PatternList &list) {
  addRecurrent(list, convertRNN<tfl::RNNOp>);
  addRecurrent(list, convertRNN<tfl::UnidirectionalSequenceRNNOp>);
  addRecurrent(list, convertBidirectionalRNN);
  addRecurrent(list, convertSVDF);
}

} // namespace mlir::tosa_opt
