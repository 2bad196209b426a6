//===- LegalizeTF.cpp - TF on its way to TOSA -----------------------------===//
//
// TF ops become tfl ops, and those become TOSA. A TF op that cannot be
// translated stays until the second step, so that one run reports the
// refusals of both.
//
//===----------------------------------------------------------------------===//

#include "Conversion/TFToTosa/LegalizeTF.h"

#include "Conversion/TFLToTosa/Legalize.h"
#include "Conversion/TFToTFL/Rules/Rules.h"
#include "Conversion/TFToTFL/Translate.h"
#include "Conversion/TFToTosa/Elementwise.h"
#include "Dialect/TFL/Transforms/Prepare.h"
#include "Support/Trial.h"
#include "Transforms/CleanUp.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::tosa_opt {

static bool hasVagueType(Operation *op) {
  auto isVague = [](Type type) {
    return isa<UnrankedTensorType>(type) || tf::isVariant(type);
  };
  return llvm::any_of(op->getOperandTypes(), isVague) ||
         llvm::any_of(op->getResultTypes(), isVague);
}

/// What the conversion must know of the TF ops that translation has left.
static FrontEnd describeTFOps(Operation *root,
                              const OpFilter &isExcluded = {}) {
  // Why no rule accepts a TF op, or "" for an op that such a one has left
  // without a shape or a user.
  auto reasons = std::make_shared<DenseMap<Operation *, std::string>>();
  if (tf::containsTensorFlow(root))
    for (Refusal &refusal : tf::explainRefusals(root))
      (*reasons)[refusal.op] = std::move(refusal.reason);
  auto isRefused = [reasons](Operation *op) {
    return tf::isTensorFlow(op) && reasons->contains(op);
  };
  if (!reasons->empty())
    root->walk([&](Operation *op) {
      bool isOrphan =
          isa<tfl::ConstOp>(op) && llvm::all_of(op->getUsers(), isRefused);
      if (!tf::isTensorFlow(op) && (isOrphan || hasVagueType(op)))
        reasons->try_emplace(op);
    });

  FrontEnd frontEnd;
  frontEnd.populate = populateTFElementwise;
  frontEnd.isExcluded = [=](Operation *op) {
    return isRefused(op) || (isExcluded && isExcluded(op));
  };
  frontEnd.explain = [reasons](Refusal &refusal) {
    Operation *op = refusal.op;
    // For a TF op with no rule, the conversion knows more, such as that TOSA
    // has no random numbers.
    if (reasons->contains(op) &&
        (!tf::isTensorFlow(op) || tf::findRule(tf::getOperatorName(op))))
      refusal.reason = reasons->lookup(op);
  };
  return frontEnd;
}

/// An op that cannot become TOSA should stay the TF op that it is, and not
/// become tfl ops. This converts copies of `root` to find such ops, and adds
/// them to `kept`.
static LogicalResult keepWhatFails(Operation *root,
                                   const LegalizeTFLOptions &options,
                                   SetVector<Operation *> &kept) {
  size_t before = 0;
  // Keeping an op may hide a shape from those after it, which then fail too.
  do {
    tf::keepListsTogether(root, kept);
    before = kept.size();
    Trial trial(root);
    trial.traceOriginals();
    Operation *copy = trial.getRoot();
    if (failed(tf::translate(copy, trial.getCopies(kept.getArrayRef()))) ||
        failed(tfl::prepare(copy)))
      return failure();
    auto refusals = tryToLegalize(copy, options, describeTFOps(copy));
    if (failed(refusals))
      return failure();
    for (const Refusal &refusal : *refusals) {
      Operation *original = trial.findOriginal(refusal.op);
      if (!tf::isTensorFlow(refusal.op) && original &&
          tf::isTensorFlow(original))
        kept.insert(original);
    }
  } while (kept.size() > before);
  return success();
}

LogicalResult translateForTosa(Operation *root,
                               const LegalizeTFLOptions &options,
                               SetVector<Operation *> kept) {
  if (options.allowUnconverted && failed(keepWhatFails(root, options, kept)))
    return failure();
  return tf::translate(root, kept.getArrayRef());
}

/// Drops the annotations that only TensorFlow's dialects can read.
static void dropOpaqueAttributes(Operation *root) {
  auto isOpaque = [](NamedAttribute attr) {
    return attr.getValue()
        .walk([](OpaqueAttr) { return WalkResult::interrupt(); },
              [](OpaqueType) { return WalkResult::interrupt(); })
        .wasInterrupted();
  };
  auto filter = [&](DictionaryAttr all) {
    return DictionaryAttr::get(
        root->getContext(),
        llvm::filter_to_vector(all ? all.getValue()
                                   : ArrayRef<NamedAttribute>(),
                               std::not_fn(isOpaque)));
  };
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa<ModuleOp, func::FuncOp>(op))
      op->setDiscardableAttrs(filter(op->getRawDictionaryAttrs()));
    auto function = dyn_cast<func::FuncOp>(op);
    if (!function)
      return WalkResult::advance();
    for (unsigned i = 0; i < function.getNumArguments(); ++i)
      function.setArgAttrs(i, filter(function.getArgAttrDict(i)));
    for (unsigned i = 0; i < function.getNumResults(); ++i)
      function.setResultAttrs(i, filter(function.getResultAttrDict(i)));
    return WalkResult::skip();
  });
}

LogicalResult legalizeWithTF(Operation *root, const LegalizeTFLOptions &options,
                             const OpFilter &isExcluded) {
  dropOpaqueAttributes(root);
  return legalizeToTosa(root, options, describeTFOps(root, isExcluded));
}

LogicalResult tryConversion(Operation *copy,
                            const LegalizeTFLOptions &options) {
  if (failed(tf::expandFlexOps(copy)))
    return failure();
  if (tf::needsTranslation(copy) &&
      (failed(tf::resolve(copy)) || failed(tf::translate(copy))))
    return failure();
  if (failed(tfl::prepare(copy)))
    return failure();
  auto refusals = tryToLegalize(copy, options, describeTFOps(copy));
  if (failed(refusals))
    return failure();
  for (const Refusal &refusal : *refusals)
    if (!refusal.reason.empty())
      options.onRefusal(refusal);
  cleanUpTosa(copy);
  return success();
}

} // namespace mlir::tosa_opt
