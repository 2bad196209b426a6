//===- RecurrentShapes.cpp - Shape rules of recurrent ops -----------------===//

#include "Dialect/TFL/IR/ShapeRules.h"

namespace mlir::tosa_opt::tfl {

static bool isPresent(Value value) { return !isa<NoneType>(value.getType()); }

namespace {
/// The input of a recurrent op: one step, or a sequence of them.
struct Steps {
  Steps(Operation *op, ShapeQuery &q) {
    auto timeMajor = op->getAttrOfType<BoolAttr>("time_major");
    shape = q.getShape(op->getOperand(0), timeMajor ? 3 : 2, "input");
    batch = shape[timeMajor && timeMajor.getValue() ? 1 : 0];
  }

  Dims withDepth(int64_t depth) const {
    Dims result = shape;
    result.back() = depth;
    return result;
  }

  Dims shape;
  int64_t batch;
};
} // namespace

/// Checks the shape of an operand that may be left out.
static void checkShape(ShapeQuery &q, Value operand, ArrayRef<int64_t> shape,
                       StringRef what) {
  if (isPresent(operand))
    q.unify(q.getShape(operand), shape, what);
}

static void checkState(ShapeQuery &q, Value state, int64_t batch,
                       int64_t depth) {
  q.unify(q.product(q.getShape(state)), q.multiply(batch, depth),
          "the size of the state");
}

/// Checks weights, recurrent weights, bias and state. Returns the units.
static int64_t checkRNNCell(ShapeQuery &q, ValueRange cell, int64_t batch,
                            int64_t depth) {
  int64_t units = q.getShape(cell[0], 2, "weights").front();
  checkShape(q, cell[0], {units, depth}, "the weights' shape");
  checkShape(q, cell[1], {units, units}, "the recurrent weights' shape");
  checkShape(q, cell[2], {units}, "the bias's shape");
  checkState(q, cell[3], batch, units);
  return units;
}

/// Checks the 17 weights and two states of a cell. Returns the output depth.
static int64_t checkLSTMCell(ShapeQuery &q, ValueRange weights,
                             ValueRange state, int64_t batch, int64_t depth,
                             bool diagonal = false) {
  int64_t cells = q.getShape(weights[3], 2, "output gate's weights").front();
  int64_t outputs = cells;
  if (isPresent(weights[15]))
    outputs = q.getShape(weights[15], 2, "projection weights").front();
  for (unsigned gate = 0; gate < 4; ++gate) {
    // Without weights, the input gate is coupled to the forget gate.
    bool present = gate != 0 || isPresent(weights[0]);
    q.require(isPresent(weights[gate]) == present &&
                  isPresent(weights[4 + gate]) == present &&
                  (!present || isPresent(weights[11 + gate])),
              "lacks the weights or bias of a gate");
    checkShape(q, weights[gate], {cells, depth}, "a gate's weights' shape");
    checkShape(q, weights[4 + gate],
               diagonal ? Dims{cells} : Dims{cells, outputs},
               "a gate's recurrent weights' shape");
    checkShape(q, weights[11 + gate], {cells}, "a gate's bias's shape");
  }
  for (Value peephole : weights.slice(8, 3))
    checkShape(q, peephole, {cells}, "a peephole's shape");
  checkShape(q, weights[15], {outputs, cells}, "the projection's shape");
  checkShape(q, weights[16], {outputs}, "the projection bias's shape");
  checkState(q, state[0], batch, outputs);
  checkState(q, state[1], batch, cells);
  return outputs;
}

/// The depth of the backward cell's input. An auxiliary input that has no
/// weights of its own takes the place of the main one there.
static int64_t checkAuxiliary(ShapeQuery &q, const Steps &steps, Value input,
                              ValueRange weights) {
  bool weighted = llvm::any_of(weights, isPresent);
  if (!isPresent(input)) {
    q.require(!weighted, "has auxiliary weights but no auxiliary input");
    return steps.shape.back();
  }
  int64_t depth = q.unify(q.getShape(input, 3, "auxiliary input"),
                          steps.withDepth(kUnknown), "the sequence's shape")
                      .back();
  for (Value matrix : weights)
    checkShape(q, matrix, {kUnknown, depth}, "the auxiliary weights' shape");
  return weighted ? steps.shape.back() : depth;
}

static void setBothResults(Operation *op, ShapeQuery &q, const Steps &steps,
                           bool merge, int64_t forward, int64_t backward) {
  q.require(op->getNumResults() <= 2, "has too many results");
  q.setResult(steps.withDepth(merge ? q.add(forward, backward) : forward));
  if (!merge)
    q.setResult(steps.withDepth(backward), 1);
}

void shapes::rnn(Operation *op, ShapeQuery &q) {
  Steps steps(op, q);
  q.setResult(steps.withDepth(checkRNNCell(q, op->getOperands().drop_front(),
                                           steps.batch, steps.shape.back())));
}

void shapes::bidirectionalRNN(BidirectionalSequenceRNNOp op, ShapeQuery &q) {
  Steps steps(op, q);
  OperandRange all = op->getOperands();
  int64_t depth = checkAuxiliary(q, steps, op.getAuxInput(), all.slice(10, 2));
  setBothResults(
      op, q, steps, op.getMergeOutputs(),
      checkRNNCell(q, all.slice(1, 4), steps.batch, steps.shape.back()),
      checkRNNCell(q, all.slice(5, 4), steps.batch, depth));
}

void shapes::svdf(SVDFOp op, ShapeQuery &q) {
  Dims input = q.getShape(op.getInput(), 2, "input");
  Dims time = q.getShape(op.getTimeWeights(), 2, "time weights");
  int64_t units = q.divideExactly(time[0], op.getRank(), "the filters");
  checkShape(q, op.getFeatureWeights(), {time[0], input[1]},
             "the feature weights' shape");
  checkShape(q, op.getBias(), {units}, "the bias's shape");
  checkState(q, op.getActivationState(), input[0], q.product(time));
  q.setResult({input[0], units});
}

void shapes::lstm(Operation *op, ShapeQuery &q) {
  Steps steps(op, q);
  OperandRange all = op->getOperands();
  auto diagonal = op->getAttrOfType<BoolAttr>("diagonal_recurrent_tensors");
  q.setResult(steps.withDepth(
      checkLSTMCell(q, all.slice(1, 17), all.slice(18, 2), steps.batch,
                    steps.shape.back(), diagonal && diagonal.getValue())));
  int64_t cells = q.getShape(all[4], 2, "output gate's weights").front();
  for (Value coefficients : all.slice(20, 4))
    checkShape(q, coefficients, {cells}, "a layer norm's shape");
}

void shapes::basicLSTM(BasicLSTMOp op, ShapeQuery &q) {
  Dims input = q.getShape(op.getInput(), 2, "input");
  int64_t cells = q.getShape(op.getPreviousState(), 2, "state").back();
  Dims state = {input[0], cells};
  Dims weights = {q.multiply(4, cells), q.add(input[1], cells)};
  checkShape(q, op.getPreviousState(), state, "the state's shape");
  checkShape(q, op.getPreviousActivation(), state, "the activation's shape");
  checkShape(q, op.getWeights(), weights, "the weights' shape");
  checkShape(q, op.getBias(), {weights[0]}, "the bias's shape");
  q.setResult(state, 0);
  q.setResult(state, 1);
  q.setResult({input[0], weights[1]}, 2);
  q.setResult({input[0], weights[0]}, 3);
}

void shapes::bidirectionalLSTM(BidirectionalSequenceLSTMOp op, ShapeQuery &q) {
  Steps steps(op, q);
  OperandRange all = op->getOperands();
  int64_t depth = checkAuxiliary(q, steps, op.getAuxInput(), all.slice(40, 8));
  setBothResults(op, q, steps, op.getMergeOutputs(),
                 checkLSTMCell(q, all.slice(1, 17), all.slice(35, 2),
                               steps.batch, steps.shape.back()),
                 checkLSTMCell(q, all.slice(18, 17), all.slice(37, 2),
                               steps.batch, depth));
}

} // namespace mlir::tosa_opt::tfl
