//===- Statistics.cpp - What the tensors of a float model hold ------------===//

#include "TFLiteConverter/Calibration/Statistics.h"

#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include <cmath>

namespace mlir::tosa_opt::converter {

using namespace accuracy;

void Statistics::add(ArrayRef<float> values) {
  float min = INFINITY, max = -INFINITY, least = INFINITY;
  for (float x : values) {
    min = std::min(min, x);
    max = std::max(max, x);
    least = std::min(least, x == 0 ? INFINITY : std::abs(x));
  }
  seen = seen.join({min, max});
  leastMagnitude = std::min<double>(leastMagnitude, least);
}

void Statistics::addRows(ArrayRef<float> values, size_t length) {
  constexpr float kLeastMask = 1e3;
  rowLength = std::max(rowLength, length);
  for (; !values.empty(); values = values.drop_front(length))
    if (float peak = *llvm::max_element(values.take_front(length));
        peak > -kLeastMask)
      leastPeak = std::min<double>(leastPeak, peak);
}

bool isLastCustomOp(Operation *op) {
  return isa_and_present<tfl::CustomOp>(op) &&
         llvm::all_of(op->getUsers(), llvm::IsaPred<func::ReturnOp>);
}

SmallVector<Value> getMeasurableResults(func::FuncOp function) {
  SmallVector<Value> results;
  DenseSet<Operation *> skipped;
  for (Value result : function.front().back().getOperands()) {
    Operation *source = result.getDefiningOp();
    if (!isLastCustomOp(source))
      results.push_back(result);
    else if (skipped.insert(source).second)
      llvm::append_range(results, source->getOperands());
  }
  llvm::erase_if(results,
                 [](Value value) { return !holdsReals(value.getType()); });
  return results;
}

static SmallVector<Value> findFloatResults(func::FuncOp function) {
  SmallVector<Value> results;
  for (Operation &op : function.front()) {
    bool isConstant =
        isa<tfl::ConstOp>(op) || op.hasTrait<OpTrait::ConstantLike>() ||
        (isa<tfl::DequantizeOp>(op) && tfl::getConstant(op.getOperand(0)));
    if (!isConstant && !isLastCustomOp(&op))
      llvm::copy_if(op.getResults(), std::back_inserter(results), tfl::isFloat);
  }
  return results;
}

Observer::Observer(ArrayRef<func::FuncOp> signatures, const SampleSet &samples)
    : samples(samples),
      runtime(createOwnRuntime(*signatures.front()->getContext(),
                               KernelSet::LiteRT12)) {
  for (func::FuncOp function : signatures) {
    SmallVector<Value> observed = findFloatResults(function);
    functions.push_back(
        {function, observed, Probe(function, {observed}, *runtime)});
  }
}

llvm::Error
Observer::forEachTensor(function_ref<void(Value, const Array &)> visit,
                        function_ref<void(size_t, size_t)> onProgress) {
  auto run = [&](const Sample &sample) -> llvm::Error {
    Function &function = functions[sample.signature];
    for (auto [argument, array] :
         llvm::zip_equal(function.op.getArguments(), sample.inputs)) {
      if (!tfl::isFloat(argument))
        continue;
      if (llvm::any_of(getFloats(array), [](float x) { return std::isnan(x); }))
        return makeError("input {0} holds a NaN", argument.getArgNumber());
      visit(argument, array);
    }
    llvm::Expected<Arrays> results = function.probe.run(sample.inputs);
    if (!results)
      return results.takeError();
    for (auto [value, array] : llvm::zip_equal(function.observed, *results))
      visit(value, array);
    return llvm::Error::success();
  };
  return samples.forEach(run, onProgress);
}

llvm::Expected<StatisticsMap>
Observer::collect(function_ref<void(size_t, size_t)> onProgress) {
  StatisticsMap all;
  auto add = [&](Value value, const Array &array) {
    all[value].add(getFloats(array));
    ArrayRef<int64_t> shape = array.getType().getShape();
    if (!shape.empty() &&
        llvm::any_of(value.getUsers(), llvm::IsaPred<tfl::SoftmaxOp>))
      all[value].addRows(getFloats(array), shape.back());
  };
  if (llvm::Error error = forEachTensor(add, onProgress))
    return error;
  return all;
}

} // namespace mlir::tosa_opt::converter
