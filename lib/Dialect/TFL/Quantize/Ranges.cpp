//===- Ranges.cpp - The grid that each tensor asks for --------------------===//

#include "Dialect/TFL/Quantize/Ranges.h"

#include "Dialect/TFL/Quantize/Weights.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

namespace mlir::tosa_opt::tfl {

/// A value past this stands for infinity, as the lowest float does in a mask.
static constexpr double kHuge = 1e30;

Value getStored(Value value) {
  auto dequantize = value.getDefiningOp<DequantizeOp>();
  return dequantize && Grid::of(dequantize.getInput().getType())
             ? dequantize.getInput()
             : Value();
}

void Ranges::Need::add(const Need &other) {
  isComplete &= other.isComplete;
  if (other.grid)
    grid = grid ? grid->join(*other.grid) : other.grid;
}

Ranges::Ranges(func::FuncOp function, const Annotations &annotations,
               function_ref<RangeRule(Operation *)> getRule)
    : annotations(annotations) {
  for (Operation &op : llvm::reverse(function.front())) {
    RangeRule rule = getRule(&op);
    Need need;
    if (isa<QuantizeOp>(op)) {
      if (std::optional<Grid> grid = Grid::of(op.getResult(0).getType()))
        need.grid = grid->withWidth(8);
      need.isComplete = need.grid.has_value();
    } else if (rule == RangeRule::Picks || rule == RangeRule::Clamps ||
               rule == RangeRule::Blends) {
      for (Value result : llvm::make_filter_range(op.getResults(), isFloat))
        need.add(getTarget(result));
      need.isComplete &= rule != RangeRule::Blends;
    } else {
      need.isComplete = isa<RankOp, ShapeOp>(op);
    }
    op.walk([&](Operation *user) {
      for (OpOperand &operand : getFloatOperands(user))
        needs[operand.get()].add(need);
    });
  }
}

Ranges::Need Ranges::getTarget(Value value) const {
  Need need = needs.lookup(value);
  auto entry = annotations.measured.find(value);
  if ((need.grid && need.isComplete) || entry == annotations.measured.end())
    return need;
  if (entry->second.narrow.getMagnitude() > kHuge)
    return {std::nullopt, /*isComplete=*/false};
  return {Grid::covering(entry->second.narrow)};
}

std::optional<Interval> Ranges::findConstantRange(Value value) const {
  if (!getConstant(value))
    return std::nullopt;
  if (auto entry = annotations.measured.find(value);
      entry != annotations.measured.end() &&
      !entry->second.useful.contains(entry->second.seen))
    return entry->second.useful;
  std::optional<Weights> weights = Weights::get(value);
  return weights ? std::optional(weights->getRange()) : std::nullopt;
}

bool Ranges::isUnbounded(Value value) const {
  if (std::optional<Interval> range = findConstantRange(value))
    return range->getMagnitude() > kHuge;
  auto entry = annotations.measured.find(value);
  return entry != annotations.measured.end() &&
         entry->second.useful.getMagnitude() > kHuge;
}

std::optional<Grid> Ranges::findForResult(Value value, unsigned width) const {
  if (auto entry = annotations.measured.find(value);
      width == 16 && entry != annotations.measured.end())
    return Grid::covering(entry->second.useful, 16);
  std::optional<Grid> grid = getTarget(value).grid;
  return grid ? std::optional(grid->withWidth(width)) : std::nullopt;
}

std::optional<Grid> Ranges::findForOperand(Value value, unsigned width) const {
  if (Value stored = getStored(value)) {
    Grid grid = *Grid::of(stored.getType());
    std::optional<Grid> narrower =
        grid.width > width ? findForResult(stored, width) : std::nullopt;
    return narrower ? *narrower : grid.withWidth(width);
  }
  if (auto known = settled.find({value, width}); known != settled.end())
    return known->second;
  if (auto known = annotations.grids.find(value);
      known != annotations.grids.end())
    return known->second.withWidth(width);
  if (std::optional<Interval> range = findConstantRange(value))
    return Grid::covering(*range, width);
  return findForResult(value, width);
}

} // namespace mlir::tosa_opt::tfl
