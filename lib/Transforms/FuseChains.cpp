//===- FuseChains.cpp - Many 8-bit ops as one -----------------------------===//

#include "Builder/Rescaling.h"
#include "Transforms/CleanUp.h"
#include "Transforms/Evaluate.h"
#include "Transforms/Rewriting.h"

namespace mlir::tosa_opt {

/// Whether `rescaling`, and then a clamp to the table's range, gives `table`.
static bool reproduces(const Rescaling &rescaling, const Numbers &table) {
  return llvm::all_of(llvm::seq(256), [&](int i) {
    std::optional<int64_t> y = rescaling.apply(i - 128);
    return y && std::max(table.front(), std::min(*y, table.back())) == table[i];
  });
}

/// One RESCALE that does the work of those in a chain of rescales and clamps.
static std::optional<Rescaling> mergeRescales(const Chain &chain) {
  SmallVector<Rescaling> steps;
  double factor = 1;
  for (Operation *op : chain.ops) {
    if (isa<tosa::ClampOp>(op))
      continue;
    std::optional<Rescaling> step =
        Rescaling::get(dyn_cast<tosa::RescaleOp>(op));
    if (!step || !step->isSigned())
      return std::nullopt;
    steps.push_back(*step);
    factor *= step->getFactor();
  }
  if (steps.size() < 2)
    return std::nullopt;
  Rescaling merged = Rescaling::get(
      Multiplier::get(factor), steps.back().element,
      llvm::any_of(steps,
                   [](const Rescaling &step) { return step.roundsTwice; }),
      steps.front().inputZeroPoint, steps.back().outputZeroPoint);
  return reproduces(merged, chain.table) ? std::optional(merged) : std::nullopt;
}

/// Whether the chain is one table, or one layer's rescale and clamp, which
/// every backend does at least as fast as a table.
static bool isShortest(ArrayRef<Operation *> ops) {
  return ops.size() == 1 || (ops.size() == 2 && isa<tosa::RescaleOp>(ops[0]) &&
                             isa<tosa::ClampOp>(ops[1]));
}

static Value fuseChain(Operation *op, TosaBuilder &b) {
  Value result = op->getResult(0);
  std::optional<Chain> chain =
      getElementType(result) == b.i8 ? Chain::find(result) : std::nullopt;
  if (!chain || isShortest(chain->ops))
    return {};
  const Numbers &table = chain->table;
  Rescaling same = Rescaling::get(Multiplier::getPowerOfTwo(0), b.i8, false);
  if (table.front() <= table.back() && reproduces(same, table))
    return b.clamp(chain->input, table.front(), table.back());
  if (std::optional<Rescaling> merged = mergeRescales(*chain))
    return b.clamp(merged->build(b, chain->input),
                   *merged->apply(-128) < table.front() ? table.front() : -128,
                   *merged->apply(127) > table.back() ? table.back() : 127);
  return chain->buildTable(b);
}

bool fuseChains(Operation *root) {
  // Going backward meets each chain at its end.
  return rewriteEachOp(root, fuseChain, Order::Backward);
}

} // namespace mlir::tosa_opt
