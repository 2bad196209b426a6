//===- FormulaEmitter.cpp - A formula as vector code ----------------------===//

#include "CodeGen/Kernels/FormulaEmitter.h"

#include "CodeGen/Kernels/SmallInstructions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

namespace mlir::tosa_opt::codegen {

static bool isVector(Value value) { return isa<VectorType>(value.getType()); }

FormulaEmitter::FormulaEmitter(KernelBuilder &b, const Formula &formula,
                               ArrayRef<int64_t> shape,
                               SmallVector<Argument> arguments, Argument output)
    : b(b), formula(formula), ranges(formula), shape(shape),
      arguments(std::move(arguments)), supplied(formula.operands.size()),
      output(std::move(output)) {}

Index FormulaEmitter::locate(const Argument &argument, const Access &access,
                             ArrayRef<Index> point) const {
  Index offset = argument.offset;
  SmallVector<int64_t> strides = *access.getStrides(shape);
  for (auto [coordinate, stride] : llvm::zip_equal(point, strides))
    offset = offset + coordinate * stride;
  return offset;
}

int64_t FormulaEmitter::getLaneStride(const Access &access) const {
  return access.getStrides(shape)->back();
}

Value FormulaEmitter::loadFrom(unsigned operand, ArrayRef<Index> point,
                               int64_t count) {
  return b.load(
      arguments[operand].value,
      locate(arguments[operand], formula.operands[operand].access, point),
      count);
}

Value FormulaEmitter::read(unsigned operand, ArrayRef<Index> point) {
  if (Value vector = std::exchange(supplied[operand], nullptr))
    return vector;
  const auto &[kind, source, access] = formula.operands[operand];
  Value argument = arguments[operand].value;
  if (!formula.operands[operand].isAccessed())
    return argument;
  Index offset = locate(arguments[operand], access, point);
  int64_t stride = getLaneStride(access);
  if (kind == Formula::Operand::Element) {
    if (stride == 0)
      return b.loadScalar(argument, offset);
    return stride == 1 ? b.load(argument, offset, lanes)
                       : b.gather(argument, offset, b.iota(lanes, stride));
  }
  if (stride == 0)
    return b.index(offset);
  if (stride == 1)
    starts[formula.body->getArgument(operand)] = offset;
  Value first = b.splat(b.index(offset), lanes);
  return b.make<arith::AddIOp>(first, b.iota(lanes, stride));
}

Value FormulaEmitter::extract(Operation *op) {
  auto extract = cast<tensor::ExtractOp>(op);
  Value buffer = values[extract.getTensor()];
  SmallVector<int64_t> strides =
      computeStrides(extract.getTensor().getType().getShape());
  Index offset;
  Value indices;
  bool isContiguous = false;
  for (auto [coordinate, stride] :
       llvm::zip_equal(extract.getIndices(), strides)) {
    Value value = values[coordinate];
    if (!isVector(value)) {
      offset = offset + Index(value) * stride;
    } else if (stride == 1 && !isContiguous && starts.contains(coordinate)) {
      offset = offset + starts[coordinate];
      isContiguous = true;
    } else {
      value = b.createOrFold<arith::MulIOp>(value,
                                            b.number(value.getType(), stride));
      indices = indices ? b.make<arith::AddIOp>(indices, value) : value;
    }
  }
  if (!indices)
    return isContiguous ? b.load(buffer, offset, lanes)
                        : b.loadScalar(buffer, offset);
  if (isContiguous)
    indices = b.make<arith::AddIOp>(indices, b.iota(lanes, 1));
  return strides.size() == 1 ? lookUp(b, buffer, indices)
                             : b.gather(buffer, offset, indices);
}

/// Whether `value` goes only into `max(value + c, floor)` with `floor >= c`.
static bool isRectified(Value value, int64_t least, int64_t most) {
  return llvm::all_of(value.getUsers(), [&](Operation *user) {
    if (!isa<arith::AddIOp, arith::MaxSIOp>(user))
      return false;
    std::optional<int64_t> constant = getConstantIntValue(user->getOperand(1));
    if (!constant || isa<arith::MaxSIOp>(user))
      return constant && *constant >= most;
    return llvm::isInt<32>(least + *constant) &&
           isRectified(user->getResult(0), least + *constant, most + *constant);
  });
}

Value FormulaEmitter::tryRescale(Operation *op) {
  auto scale = dyn_cast<tosa::ApplyScaleOp>(op);
  if (!scale || !scale.getValue().getType().isInteger(32) ||
      !scale.getMultiplier().getType().isInteger(32) ||
      !scale.getType().isInteger(32) ||
      scale.getRoundingMode() == tosa::RoundingMode::INEXACT_ROUND)
    return nullptr;
  auto [minShift, maxShift] = ranges.get(scale.getShift());
  if (minShift < 1 || maxShift > 62)
    return nullptr;
  bool hasNegativeMultipliers = ranges.get(scale.getMultiplier()).first < 0;
  // Only shifts above 31 round twice, and they leave at most 2^30 + 1.
  RescaleFacts facts{
      minShift, maxShift,
      scale.getRoundingMode() == tosa::RoundingMode::DOUBLE_ROUND,
      !hasNegativeMultipliers && isRectified(scale, -(1 << 30) - 1, 0),
      hasNegativeMultipliers};
  Values operands = llvm::map_to_vector(op->getOperands(), [&](Value operand) {
    return b.splat(values[operand], lanes);
  });
  if (b.target.isSmall())
    if (Value result =
            rescaleInWords(b, facts, operands[0], operands[1], operands[2]))
      return result;
  return rescale(b, facts, operands[0], operands[1], operands[2]);
}

void FormulaEmitter::apply(Operation *op) {
  if (auto constant = dyn_cast<arith::ConstantOp>(op)) {
    values[constant] = b.constant(constant.getType(), constant.getValue());
    return;
  }
  Values operands = llvm::map_to_vector(
      op->getOperands(), [&](Value operand) { return values[operand]; });
  bool varies = llvm::any_of(operands, isVector);
  if (Value result = isa<tensor::ExtractOp>(op) ? extract(op)
                     : varies                   ? tryRescale(op)
                                                : nullptr) {
    values[op->getResult(0)] = result;
    return;
  }

  if (isa<arith::AddIOp>(op))
    for (unsigned i : {0, 1})
      if (starts.contains(op->getOperand(i)) && !isVector(operands[1 - i])) {
        Index start = starts[op->getOperand(i)] + Index(operands[1 - i]);
        starts[op->getResult(0)] = start;
      }
  if (varies)
    for (Value &operand : operands)
      operand = b.splat(operand, lanes);
  Operation *copy = b.clone(*op);
  copy->setOperands(operands);
  for (auto [old, result] : llvm::zip(op->getResults(), copy->getResults())) {
    if (varies)
      result.setType(VectorType::get(lanes, old.getType()));
    values[old] = result;
  }
}

Value FormulaEmitter::compute(ArrayRef<Index> point, int64_t lanes,
                              Value accumulator) {
  this->lanes = lanes;
  starts.clear();
  for (auto [i, operand] : llvm::enumerate(formula.operands)) {
    Value value = operand.kind == Formula::Operand::Accumulator
                      ? accumulator
                      : read(i, point);
    values[formula.body->getArgument(i)] = value;
  }
  for (Operation &op : llvm::drop_end(*formula.body))
    apply(&op);
  return b.splat(values[formula.getResult()], lanes);
}

void FormulaEmitter::emit(ArrayRef<Index> point, int64_t lanes,
                          Value accumulator) {
  Value vector = compute(point, lanes, accumulator);
  b.store(vector, output.value, locate(output, formula.output, point),
          getLaneStride(formula.output));
}

} // namespace mlir::tosa_opt::codegen
