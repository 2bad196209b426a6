//===- ConstantIndices.cpp - Gathers and scatters as slices ---------------===//

#include "Transforms/ConstantIndices.h"

#include "Transforms/Rewriting.h"

namespace mlir::tosa_opt {

/// The indices of each batch, if they are constant, the same for all, and below
/// `limit`. Else none.
static SmallVector<int64_t> getIndices(Value indices, int64_t limit) {
  int64_t count = getShape(indices).back();
  if (auto tile = indices.getDefiningOp<tosa::TileOp>())
    indices = tile.getInput1();
  ElementsAttr elements = getTosaConstant(indices);
  if (!elements || getShape(indices).back() != count)
    return {};
  SmallVector<int64_t> all = readInts(elements);
  for (auto [i, index] : llvm::enumerate(all))
    if (index != all[i % count] || index < 0 || index >= limit)
      return {};
  all.truncate(count);
  return all;
}

/// A row of a tensor of rank 3.
using Row = std::pair<Value, int64_t>;

static Value joinRows(TosaBuilder &b, ArrayRef<Row> rows, size_t maxSlices) {
  SmallVector<std::pair<Row, int64_t>> runs;
  for (Row row : rows) {
    if (runs.empty() ||
        row != Row(runs.back().first.first,
                   runs.back().first.second + runs.back().second))
      runs.emplace_back(row, 0);
    ++runs.back().second;
  }
  if (runs.empty() || runs.size() > maxSlices)
    return {};
  SmallVector<Value> slices;
  for (auto [first, count] : runs)
    slices.push_back(b.sliceAxis(first.first, 1, first.second, count));
  return b.concat(slices, 1);
}

Value gatherBySlices(tosa::GatherOp op, TosaBuilder &b, size_t maxSlices) {
  SmallVector<Row> rows;
  for (int64_t index : getIndices(op.getIndices(), getShape(op.getValues())[1]))
    rows.emplace_back(op.getValues(), index);
  return joinRows(b, rows, maxSlices);
}

Value scatterBySlices(tosa::ScatterOp op, TosaBuilder &b, size_t maxSlices) {
  int64_t count = getShape(op)[1];
  if (count == kDynamic || count > kMaxGeneratedElements)
    return {};
  // Going backward, the first update of a row is the one that stays.
  SmallVector<Row> rows(count);
  Value base;
  for (; op; op = getSoleProducer<tosa::ScatterOp>(base)) {
    SmallVector<int64_t> indices = getIndices(op.getIndices(), count);
    if (indices.empty())
      break;
    for (auto [i, index] : llvm::enumerate(indices))
      if (!rows[index].first)
        rows[index] = {op.getInput(), i};
    base = op.getValuesIn();
  }
  if (!base)
    return {};
  for (auto [i, row] : llvm::enumerate(rows))
    if (!row.first)
      row = {base, i};
  return joinRows(b, rows, maxSlices);
}

} // namespace mlir::tosa_opt
