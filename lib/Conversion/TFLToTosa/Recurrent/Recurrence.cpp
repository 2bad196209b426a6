//===- Recurrence.cpp - What recurrent ops share --------------------------===//

#include "Conversion/TFLToTosa/Recurrent/Recurrence.h"

#include "llvm/Support/FormatVariadic.h"

namespace mlir::tosa_opt {

/// A longer sequence is a loop. These few copies of a cell spare a streaming
/// model, which takes a step or two at a time, TOSA's control flow extension.
static constexpr int64_t kMaxUnrolledSteps = 4;

Value Recurrence::readState(Value original, int64_t depth) {
  c.requireStatic(original, "state");
  const Variable *variable = variables ? variables->find(original) : nullptr;
  c.require(variable || !tfl::isVariable(original),
            "its state needs a variable of the module, which a pass on one "
            "function cannot declare");
  Value x = variable ? variable->read(c) : c.getBytes(original);
  if (isQuantized(original) && isUnsigned(original))
    x = c.toSigned(x);
  return c.reshape(x, {kDynamic, depth});
}

void Recurrence::writeState(Value original, Value x) {
  const Variable *variable = variables ? variables->find(original) : nullptr;
  if (!variable)
    return;
  if (isQuantized(original) && isUnsigned(original))
    x = c.toUnsigned(x);
  variable->write(c, c.reshape(x, getShape(original)));
}

bool Recurrence::isBatchMajor() const {
  auto timeMajor = op->getAttrOfType<BoolAttr>("time_major");
  return timeMajor && !timeMajor.getValue();
}

Value Recurrence::toSequence(Value x, int64_t batch) {
  // The state has a static shape, and so fixes a dynamic batch.
  Shape shape(getShape(x));
  shape[isBatchMajor() ? 0 : shape.size() - 2] = batch;
  c.require(ShapedType::isStaticShape(shape) ||
                (c.computesShapes && shape.back() != kDynamic),
            "the length or depth of its sequence is not static");
  x = c.expandToRank(c.reshape(x, shape), 3);
  return isBatchMajor() ? c.moveAxis(x, 0, 1) : x;
}

Value Recurrence::fromSequence(Value sequence) {
  if (getRank(op->getOperand(0)) == 2)
    return c.reshape(sequence, getShape(sequence).drop_front());
  return isBatchMajor() ? c.moveAxis(sequence, 0, 1) : sequence;
}

Value Recurrence::scan(ValueRange sequences, Values &states, bool backward,
                       Cell cell) {
  Extent length = getExtent(c, sequences.front(), 0);
  if (!c.require(length.isKnown(), "the length of its sequence is not static"))
    return sequences.front();
  int64_t steps = length.get();
  Extents shape = {length};
  llvm::append_range(shape, getShape(states.front()));
  auto advance = [&](ValueRange current, function_ref<Value(Value)> pick) {
    Values inputs = llvm::map_to_vector(sequences, [&](Value sequence) {
      return c.reshape(pick(sequence), getShape(sequence).drop_front());
    });
    return cell(inputs, current);
  };

  if (length.isStatic() && steps <= kMaxUnrolledSteps) {
    Values outputs(steps);
    for (int64_t i = 0; i < steps; ++i) {
      int64_t step = backward ? steps - 1 - i : i;
      states = advance(states, [&](Value sequence) {
        return c.sliceAxis(sequence, 0, step, 1);
      });
      outputs[step] = c.expandToRank(states.front(), 3);
    }
    return c.concat(outputs, 0);
  }

  // Each step gathers its row of the inputs, and scatters one of the outputs.
  DenseMap<Value, Value> rows;
  for (Value sequence : sequences)
    rows[sequence] = reshapeTo(
        c, sequence, {1, length, getProduct(getShape(sequence).drop_front())});
  int64_t width = getProduct(getShape(states.front()));
  states.push_back(
      tileBy(c, c.splat(getElementType(states.front()), {1, 1, width}, 0),
             {1, length, 1}));
  Operand count = toOperand(c, length);
  Operand last = count.value ? Operand(c.sub(count, 1)) : Operand(steps - 1);
  states = c.repeat(count, states, [&](Value index, ValueRange carried) {
    Value step = c.reshape(backward ? c.sub(last, index) : index, {1, 1});
    Values next = advance(carried.drop_back(), [&](Value sequence) {
      return c.gather(rows[sequence], step);
    });
    Value output = c.reshape(next.front(), {1, 1, width});
    next.push_back(c.scatter(carried.back(), step, output));
    return next;
  });
  return reshapeTo(c, states.pop_back_val(), shape);
}

Results Recurrence::joinDirections(Value forward, Value backward) {
  if (!c.getRefusal().empty())
    return {};
  if (op->getNumResults() == 1)
    return fromSequence(c.concat({forward, backward}, 2));
  return {fromSequence(forward), fromSequence(backward)};
}

Value applyWeights(TosaBuilder &b, Value x, Value weights, Value bias,
                   int32_t xZero, int32_t weightsZero) {
  Type element = getElementType(x);
  Type sumType = isFloat(x) ? element : element == b.i16 ? b.i48 : b.i32;
  int64_t units = getShape(weights)[0];
  int64_t depth = getShape(weights)[1];
  Shape shape(getShape(x));
  shape.back() = units;

  Value rows = b.reshape(x, {kDynamic, 1, 1, depth});
  Value filter = b.reshape(weights, {units, 1, 1, depth});
  Value addend = bias ? bias : b.scalar(sumType, 0);
  Value xZeroPoint = b.scalar(element, xZero);
  Value filterZeroPoint = b.scalar(getElementType(weights), weightsZero);
  const int64_t padding[] = {0, 0, 0, 0};
  const int64_t ones[] = {1, 1};
  Value sums = b.create<tosa::Conv2DOp>(
      {getShape(rows)[0], 1, 1, units}, sumType, rows, filter, addend,
      xZeroPoint, filterZeroPoint, ArrayRef(padding), ArrayRef(ones),
      ArrayRef(ones), isFloat(x) ? b.f32 : sumType);
  return b.reshape(sums, shape);
}

Value getRealParameter(PatternContext &c, Value original, Type element) {
  if (!isPresent(original))
    return {};
  c.requireStatic(original, "parameter");
  if (!isFloat(original) && !isQuantized(original))
    c.refuseType(original);
  if (!isQuantized(original) || !isUnsigned(original))
    return c.getFloat(original, element);
  // Early converters stored symmetric int8 weights under the name of uint8.
  Value steps = c.cast(c.getBytes(original), element);
  return c.mul(steps, c.getQuantization(original).scale);
}

Value getIntegerBias(PatternContext &c, Value original) {
  if (!isPresent(original))
    return {};
  c.requireStatic(original, "bias");
  c.require(getStorageElement(original) == c.i32,
            "its bias is not int32, though its input is quantized");
  return c.getBytes(original);
}

bool requireQuantized(PatternContext &c, Value original, Type element,
                      StringRef what) {
  return c.requireStatic(original, what) &&
         c.require(isQuantized(original) && !isUnsigned(original) &&
                       getStorageElement(original) == element,
                   llvm::formatv("its integer form needs {0} of quantized {1}",
                                 what, element));
}

Value activateCell(TosaBuilder &b, Value x, tfl::Activation activation) {
  switch (activation) {
  case tfl::Activation::NONE:
    return x;
  case tfl::Activation::RELU:
    return b.clamp(x, 0, std::numeric_limits<double>::infinity());
  case tfl::Activation::RELU_N1_TO_1:
    return b.clamp(x, -1, 1);
  case tfl::Activation::RELU6:
    return b.clamp(x, 0, 6);
  case tfl::Activation::TANH:
    return b.unary<tosa::TanhOp>(x);
  case tfl::Activation::SIGN_BIT:
    // The reciprocal tells -0 from 0.
    return b.cast(b.less(b.add(x, b.reciprocal(x)), 0), getElementType(x));
  }
  llvm_unreachable("unknown activation");
}

} // namespace mlir::tosa_opt
