//===- FitToDevice.cpp - Rewrite a model for a target ---------------------===//
//
// A rewrite, or the move to float, is first tried on a copy of the module, on
// all the unsupported operators at once. It is then applied to the real module,
// for those operators whose replacements were all supported. So no operator is
// changed without becoming supported, and the device is checked a few times for
// the whole module, not once for each change.
//
//===----------------------------------------------------------------------===//

#include "Devices/FitToDevice.h"

#include "Devices/FloatFallback.h"
#include "Devices/Operators.h"
#include "Support/Trial.h"

#include "mlir/Rewrite/FrozenRewritePatternSet.h"
#include "mlir/Rewrite/PatternApplicator.h"

namespace mlir::tosa_opt::devices {

/// The longest chain of rewrites, and the most times that all remedies are
/// tried. Rewrites that undo each other would never end.
static constexpr int kMaxRounds = 8;

namespace {
using Ops = SmallVector<Operation *>;
using PatternFilter = function_ref<bool(const Pattern &)>;

/// Changes some operators of one module, and knows which of them each new op
/// descends from.
class Editor : public PatternRewriter, private RewriterBase::Listener {
public:
  Editor(ModuleOp module, ArrayRef<Operation *> chosen)
      : PatternRewriter(module.getContext()), module(module), chosen(chosen),
        isChanged(chosen.size()) {
    setListener(this);
    for (auto [i, op] : llvm::enumerate(chosen))
      origins[op] = i;
  }

  /// Has `change` work on `op`, a chosen operator or one of their descendants.
  bool edit(Operation *op, function_ref<LogicalResult()> change) {
    current = origins.at(op);
    setInsertionPoint(op);
    bool hasWorked = succeeded(change());
    if (hasWorked)
      isChanged.set(current);
    return hasWorked;
  }

  std::optional<size_t> findOrigin(Operation *op) const {
    auto entry = origins.find(op);
    return entry == origins.end() ? std::nullopt : std::optional(entry->second);
  }
  /// Stops counting `op` against the operator that it was made from.
  void disown(Operation *op) { origins.erase(op); }

  ModuleOp module;
  ArrayRef<Operation *> chosen;
  llvm::BitVector isChanged;

private:
  void notifyOperationInserted(Operation *op, InsertPoint) override {
    origins[op] = current;
  }
  void notifyOperationErased(Operation *op) override { origins.erase(op); }

  DenseMap<Operation *, size_t> origins;
  size_t current = 0;
};

class Transformer {
public:
  Transformer(ModuleOp module, const Device &target);
  Device::Problems run();

private:
  using Remedy = function_ref<void(Editor &)>;

  bool attempt(const Ops &candidates, Remedy remedy);
  void apply(const Ops &ops, Remedy remedy);
  Ops selectProblems(function_ref<bool(Operation *)> predicate) const;
  bool rewriteOnce(Editor &editor, const Ops &ops, PatternFilter filter) const;
  void rewriteFully(Editor &editor, Ops ops) const;
  Ops findUnsupported(const Editor &editor) const;
  bool tryRewrites(function_ref<bool(Operation *)> isCandidate);
  bool tryFloat();
  void cancelConversions(const DenseSet<Operation *> &added);

  ModuleOp module;
  const Device &target;
  FrozenRewritePatternSet patterns;
  Device::Problems problems;
};
} // namespace

Transformer::Transformer(ModuleOp module, const Device &target)
    : module(module), target(target) {
  RewritePatternSet rewrites(module.getContext());
  target.populateRewrites(rewrites);
  patterns = std::move(rewrites);
}

Ops Transformer::selectProblems(
    function_ref<bool(Operation *)> predicate) const {
  return llvm::to_vector(
      llvm::make_filter_range(llvm::make_first_range(problems), predicate));
}

void Transformer::apply(const Ops &ops, Remedy remedy) {
  Editor editor(module, ops);
  remedy(editor);
  problems = target.findProblems(module);
}

/// The descendants of the editor's operators that the target lacks.
Ops Transformer::findUnsupported(const Editor &editor) const {
  Ops ops;
  for (const auto &[op, reason] : target.findProblems(editor.module))
    if (editor.findOrigin(op))
      ops.push_back(op);
  return ops;
}

/// Applies `remedy` to the candidates that it cures. Tells if there were any.
bool Transformer::attempt(const Ops &candidates, Remedy remedy) {
  if (candidates.empty())
    return false;
  Trial trial(module);
  Ops copies = trial.getCopies(candidates);
  Editor editor(cast<ModuleOp>(trial.getRoot()), copies);
  remedy(editor);
  llvm::BitVector isCured = editor.isChanged;
  if (isCured.any())
    for (Operation *op : findUnsupported(editor))
      isCured.reset(*editor.findOrigin(op));

  Ops cured;
  for (unsigned i : isCured.set_bits())
    cured.push_back(candidates[i]);
  if (!cured.empty())
    apply(cured, remedy);
  return !cured.empty();
}

bool Transformer::rewriteOnce(Editor &editor, const Ops &ops,
                              PatternFilter filter) const {
  PatternApplicator applicator(patterns);
  applicator.applyDefaultCostModel();
  bool hasChanged = false;
  for (Operation *op : ops) {
    // It may have gone with an op that held it.
    if (!editor.findOrigin(op))
      continue;
    SmallVector<Operation *> sources;
    for (Value operand : op->getOperands())
      if (Operation *source = operand.getDefiningOp();
          isa_and_nonnull<tfl::ConstOp, tfl::QConstOp>(source) &&
          !llvm::is_contained(sources, source))
        sources.push_back(source);
    hasChanged |= editor.edit(
        op, [&] { return applicator.matchAndRewrite(op, editor, filter); });
    for (Operation *source : sources)
      if (source->use_empty())
        editor.eraseOp(source);
  }
  return hasChanged;
}

/// Rewrites `ops`, then what the target lacks of their results, and so on.
void Transformer::rewriteFully(Editor &editor, Ops ops) const {
  for (int round = 0; round < kMaxRounds && rewriteOnce(editor, ops, {});
       ++round)
    ops = findUnsupported(editor);
}

bool Transformer::tryRewrites(function_ref<bool(Operation *)> isCandidate) {
  // The rewrites that could apply. Patterns that share a name are one rewrite.
  DenseSet<OperationName> lacking;
  for (Operation *op : selectProblems(isCandidate))
    lacking.insert(op->getName());
  SetVector<StringRef> names;
  PatternApplicator(patterns).walkAllPatterns([&](const Pattern &pattern) {
    std::optional<OperationName> root = pattern.getRootKind();
    if (!root || lacking.contains(*root))
      names.insert(pattern.getDebugName());
  });
  if (names.empty())
    return false;

  // One rewrite alone is better than a chain of them.
  bool hasChanged = false;
  SmallVector<StringRef> ordered = names.takeVector();
  llvm::sort(ordered);
  for (StringRef name : ordered)
    hasChanged |= attempt(selectProblems(isCandidate), [&](Editor &editor) {
      rewriteOnce(editor, Ops(editor.chosen), [&](const Pattern &pattern) {
        return pattern.getDebugName() == name;
      });
    });
  hasChanged |= attempt(selectProblems(isCandidate), [&](Editor &editor) {
    rewriteFully(editor, Ops(editor.chosen));
  });
  return hasChanged;
}

static bool isConversion(Operation *op) {
  return isa<tfl::DequantizeOp, tfl::QuantizeOp>(op);
}

bool Transformer::tryFloat() {
  DenseSet<Operation *> added;
  bool hasChanged = attempt(selectProblems(hasFloatForm), [&](Editor &editor) {
    FloatFallback fallback(editor);
    for (Operation *op : editor.chosen)
      editor.edit(op, [&] {
        fallback.moveToFloat(op);
        return success();
      });
    // Most conversions cancel later, so they do not count against an operator.
    added.clear();
    for (Operation *op : collectOperators(editor.module)) {
      if (!isConversion(op) || !editor.findOrigin(op))
        continue;
      editor.disown(op);
      auto dequantize = dyn_cast<tfl::DequantizeOp>(op);
      if (!dequantize || failed(fallback.foldConstant(dequantize)))
        added.insert(op);
    }
    fallback.eraseUnused();
    if (!patterns.getOpSpecificNativePatterns().empty() ||
        !patterns.getMatchAnyOpNativePatterns().empty())
      rewriteFully(editor, findUnsupported(editor));
  });
  if (hasChanged)
    cancelConversions(added);
  return hasChanged;
}

/// Cancels each quantize and dequantize of which one is among the `added`,
/// unless the target has those two and not the clamp that takes their place.
void Transformer::cancelConversions(const DenseSet<Operation *> &added) {
  auto cancel = [](Editor &editor) {
    FloatFallback fallback(editor);
    for (Operation *op : editor.chosen)
      editor.edit(op, [&] {
        return fallback.cancelQuantize(cast<tfl::DequantizeOp>(op));
      });
    fallback.eraseUnused();
  };
  Ops needed, optional;
  module.walk([&](tfl::DequantizeOp op) {
    auto quantize = op.getInput().getDefiningOp<tfl::QuantizeOp>();
    if (!quantize || (!added.contains(op) && !added.contains(quantize)))
      return;
    bool isLacking = problems.contains(op) || problems.contains(quantize);
    (isLacking ? needed : optional).push_back(op);
  });
  if (!needed.empty())
    apply(needed, cancel);
  attempt(optional, cancel);
}

Device::Problems Transformer::run() {
  problems = target.findProblems(module);
  for (int round = 0; round < kMaxRounds && !problems.empty(); ++round) {
    // Quantize and dequantize ops are rewritten last, since the move to float
    // may remove them.
    bool hasChanged = tryRewrites(std::not_fn(isConversion));
    hasChanged |= tryFloat();
    if (!hasChanged && !tryRewrites(isConversion))
      break;
  }
  return std::move(problems);
}

Device::Problems fitToDevice(ModuleOp module, const Device &target) {
  return Transformer(module, target).run();
}

} // namespace mlir::tosa_opt::devices
