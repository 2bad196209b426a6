//===- LegalizeTF.cpp - The passes from TF to TOSA ------------------------===//
//
// TF ops become tfl ops, and those become TOSA. Both happen in one pass, so
// that the refusals of both steps are reported together.
//
//===----------------------------------------------------------------------===//

#include "tosa-opt/Conversion/TFToTosa.h"

#include "Conversion/TFLToTosa/Legalize.h"
#include "Conversion/TFLToTosa/LegalizePass.h"
#include "Conversion/TFToTFL/Rules/Rules.h"
#include "Conversion/TFToTFL/Steps.h"
#include "Conversion/TFToTosa/Elementwise.h"
#include "Dialect/TFL/Transforms/Prepare.h"
#include "Support/SourceLocation.h"

namespace mlir::tosa_opt {

namespace {
/// The ops that a pass converts.
enum class Scope { ConvolutionsWithBias, TF, TFAndTFL };
} // namespace

/// TFL text spells its control flow as `tf.If` and `tf.While`.
static bool needsTranslation(Operation *root) {
  bool hasTFL = false, hasControlFlow = false, hasOtherTF = false;
  root->walk([&](Operation *op) {
    hasTFL |= op->getName().getDialectNamespace() == "tfl";
    if (tf::isTensorFlow(op))
      (tf::isOperator(op, {"If", "While"}) ? hasControlFlow : hasOtherTF) =
          true;
  });
  return hasOtherTF || (hasControlFlow && !hasTFL);
}

static void keep(Operation *op) {
  op->setAttr(tf::kKeepAttrName, UnitAttr::get(op->getContext()));
}

static void keepAllButConvolutionsWithBias(Operation *root) {
  DenseSet<Operation *> wanted;
  root->walk([&](Operation *op) {
    if (!tf::isOperator(op, {"BiasAdd"}) || op->getNumOperands() == 0)
      return;
    Operation *conv = op->getOperand(0).getDefiningOp();
    if (!tf::isOperator(conv, {"Conv2D"}) || !conv->hasOneUse())
      return;
    for (Operation *part : {conv, op}) {
      wanted.insert(part);
      for (Value operand : part->getOperands())
        if (tf::isOperator(operand.getDefiningOp(), {"Const"}))
          wanted.insert(operand.getDefiningOp());
    }
  });
  root->walk([&](Operation *op) {
    if (tf::isTensorFlow(op) && !wanted.contains(op))
      keep(op);
  });
}

static bool hasVagueType(Operation *op) {
  auto isVague = [](Type type) {
    return isa<UnrankedTensorType>(type) || tf::isVariant(type);
  };
  return llvm::any_of(op->getOperandTypes(), isVague) ||
         llvm::any_of(op->getResultTypes(), isVague);
}

/// Translates `root`, and gives what the conversion to TOSA must know of that.
static FailureOr<FrontEnd> translateToTFL(Operation *root, Scope scope) {
  if (failed(tf::translateAll(root)))
    return failure();
  auto reasons = std::make_shared<Leftovers>(tf::explainRefusals(root));
  DenseSet<Operation *> unexplained;
  root->walk([&](Operation *op) {
    if (reasons->empty() || tf::isTensorFlow(op))
      return;
    auto isRefused = [&](Operation *user) { return reasons->contains(user); };
    if (hasVagueType(op) ||
        (isa<tfl::ConstOp>(op) && llvm::all_of(op->getUsers(), isRefused)))
      unexplained.insert(op);
  });

  FrontEnd frontEnd;
  frontEnd.populate = populateTFElementwise;
  frontEnd.isExcluded = [reasons, scope](Operation *op) {
    if (tf::isTensorFlow(op))
      return reasons->contains(op) || op->hasAttr(tf::kKeepAttrName);
    return scope != Scope::TFAndTFL && op->getNumOperands() != 0 &&
           !getOperatorPlace(op->getLoc()).starts_with("tf.");
  };
  frontEnd.explain = [reasons, unexplained](Operation *op,
                                            std::string &reason) {
    if (unexplained.contains(op))
      reason.clear();
    else if (reasons->contains(op) && tf::findRule(tf::getOperatorName(op)))
      reason = reasons->lookup(op);
  };
  return frontEnd;
}

/// An op that cannot become TOSA should stay the TF op that it is, not become
/// tfl ops. Finds such ops by converting copies of `root`, and marks them.
static LogicalResult keepWhatFails(Operation *root, Scope scope,
                                   const LegalizeTFLOptions &options) {
  static constexpr StringLiteral kPrefix = "tf.";
  auto collect = [](Operation *root) {
    SmallVector<Operation *> ops;
    root->walk([&](Operation *op) {
      if (tf::isTensorFlow(op))
        ops.push_back(op);
    });
    return ops;
  };
  SmallVector<Operation *> originals = collect(root);
  tf::keepListsTogether(root);
  for (bool isSettled = false; !std::exchange(isSettled, true);) {
    OwningOpRef<Operation *> trial = root->clone();
    MLIRContext *context = root->getContext();
    for (auto [i, op] : llvm::enumerate(collect(*trial)))
      op->setLoc(FusedLoc::get(context, op->getLoc(),
                               StringAttr::get(context, kPrefix + Twine(i))));
    FailureOr<FrontEnd> frontEnd = translateToTFL(*trial, scope);
    FailureOr<Leftovers> leftovers = failure();
    if (failed(frontEnd) ||
        failed(leftovers = convertToTosa(*trial, options, *frontEnd)))
      return failure();
    for (Operation *op : llvm::make_first_range(*leftovers)) {
      StringRef place = getOperatorPlace(op->getLoc());
      size_t index;
      if (tf::isTensorFlow(op) || !place.consume_front(kPrefix) ||
          place.getAsInteger(10, index) || index >= originals.size() ||
          originals[index]->hasAttr(tf::kKeepAttrName))
        continue;
      isSettled = false;
      keep(originals[index]);
      if (tf::isListOp(originals[index]))
        tf::keepListsTogether(root, /*isAnyKept=*/true);
    }
  }
  return success();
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

static LogicalResult legalizeTF(Operation *root, Scope scope,
                                const LegalizeTFLOptions &options) {
  if (scope == Scope::TFAndTFL && failed(tf::expandFlexOps(root)))
    return failure();
  dropOpaqueAttributes(root);
  if (scope == Scope::TFAndTFL && !needsTranslation(root))
    return success(succeeded(tfl::prepare(root)) &&
                   succeeded(legalizeToTosa(root, options)));

  if (failed(tf::resolve(root)))
    return failure();
  if (scope == Scope::ConvolutionsWithBias)
    keepAllButConvolutionsWithBias(root);
  if (options.allowUnconverted && failed(keepWhatFails(root, scope, options)))
    return failure();
  FailureOr<FrontEnd> frontEnd = translateToTFL(root, scope);
  if (failed(frontEnd) || failed(legalizeToTosa(root, options, *frontEnd)))
    return failure();
  tf::removeKeepMarks(root);
  return success();
}

namespace {
struct LegalizeTFPass : PassWrapper<LegalizeTFPass, LegalizePassBase> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LegalizeTFPass)

  LegalizeTFPass(Scope scope, LegalizeTFLOptions options) : scope(scope) {
    setOptions(std::move(options));
  }

  StringRef getArgument() const override {
    return scope == Scope::TFAndTFL ? "tosa-legalize-tf-tfl"
           : scope == Scope::TF     ? "tosa-legalize-tf"
                                    : "tosa-fuse-bias-tf";
  }
  StringRef getDescription() const override {
    return scope == Scope::TFAndTFL
               ? "Convert the TF and TFL ops that TOSA can express, and leave "
                 "the rest"
           : scope == Scope::TF
               ? "Convert the TF ops that TOSA can express, and leave the rest"
               : "Convert each tf.Conv2D and the tf.BiasAdd after it to one "
                 "tosa.conv2d";
  }
  void runOnOperation() override {
    if (failed(legalizeTF(getOperation(), scope, getOptions())))
      signalPassFailure();
  }

  Scope scope;
};
} // namespace

std::unique_ptr<Pass> createLegalizeTFAndTFLPass(LegalizeTFLOptions options) {
  return std::make_unique<LegalizeTFPass>(Scope::TFAndTFL, std::move(options));
}

void registerLegalizeTFPasses() {
  for (Scope scope : {Scope::ConvolutionsWithBias, Scope::TF, Scope::TFAndTFL})
    registerPass([scope] {
      return std::make_unique<LegalizeTFPass>(scope, LegalizeTFLOptions());
    });
}

} // namespace mlir::tosa_opt
