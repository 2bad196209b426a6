//===- Passes.cpp - The passes from TF and TFL to TOSA --------------------===//

#include "tosa-opt/Conversion/TFToTosa.h"

#include "Conversion/TFToTFL/Translate.h"
#include "Conversion/TFToTosa/LegalizeTF.h"
#include "Dialect/TF/IR/Node.h"
#include "Dialect/TFL/Transforms/Prepare.h"
#include "Transforms/CleanUp.h"
#include "tosa-opt/Conversion/LegalizeOptions.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

namespace mlir::tosa_opt {

#define GEN_PASS_DEF_FUSEBIASTFPASS
#define GEN_PASS_DEF_LEGALIZEPASS
#define GEN_PASS_DEF_LEGALIZETFANDTFLPASS
#define GEN_PASS_DEF_LEGALIZETFPASS
#define GEN_PASS_DEF_TRANSLATETFPASS
#include "tosa-opt/Conversion/TFToTosaPasses.h.inc"

/// Runs the steps after the translation.
static LogicalResult finishConversion(Operation *root,
                                      const LegalizeTFLOptions &options,
                                      const OpFilter &isExcluded = {}) {
  if (failed(tfl::prepare(root)) ||
      failed(legalizeWithTF(root, options, isExcluded)))
    return failure();
  cleanUpTosa(root);
  return success();
}

/// Accepts the tfl ops that `root` has now, and later the ops made from those.
static OpFilter matchPresentTFLOps(Operation *root) {
  DenseSet<Location> locations;
  root->walk([&](Operation *op) {
    if (op->getName().getDialectNamespace() == "tfl")
      locations.insert(op->getLoc());
  });
  return [locations](Operation *op) {
    return !tf::isTensorFlow(op) && op->getNumOperands() != 0 &&
           locations.contains(op->getLoc());
  };
}

/// All TF ops but the convolutions with a bias, and their constants.
static SetVector<Operation *> findAllButBiasedConvolutions(Operation *root) {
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
  SetVector<Operation *> others;
  root->walk([&](Operation *op) {
    if (tf::isTensorFlow(op) && !wanted.contains(op))
      others.insert(op);
  });
  return others;
}

namespace {
struct TranslateTFPass : impl::TranslateTFPassBase<TranslateTFPass> {
  void runOnOperation() override {
    if (!tf::needsTranslation(getOperation()))
      return markAllAnalysesPreserved();
    if (failed(translateForTosa(getOperation(), getLegalizeOptions())))
      signalPassFailure();
  }
};

struct LegalizePass : impl::LegalizePassBase<LegalizePass> {
  void runOnOperation() override {
    if (failed(legalizeWithTF(getOperation(), getLegalizeOptions())))
      signalPassFailure();
  }
};

struct LegalizeTFAndTFLPass
    : impl::LegalizeTFAndTFLPassBase<LegalizeTFAndTFLPass> {
  void runOnOperation() override {
    Operation *root = getOperation();
    LegalizeTFLOptions options = getLegalizeOptions();
    if (failed(tf::expandFlexOps(root)))
      return signalPassFailure();
    if (tf::needsTranslation(root) &&
        (failed(tf::resolve(root)) || failed(translateForTosa(root, options))))
      return signalPassFailure();
    if (failed(finishConversion(root, options)))
      signalPassFailure();
  }
};

struct LegalizeTFPass : impl::LegalizeTFPassBase<LegalizeTFPass> {
  void runOnOperation() override {
    Operation *root = getOperation();
    LegalizeTFLOptions options = getLegalizeOptions();
    OpFilter wasTFL = matchPresentTFLOps(root);
    if (failed(tf::resolve(root)) || failed(translateForTosa(root, options)) ||
        failed(finishConversion(root, options, wasTFL)))
      signalPassFailure();
  }
};

struct FuseBiasTFPass : impl::FuseBiasTFPassBase<FuseBiasTFPass> {
  void runOnOperation() override {
    Operation *root = getOperation();
    LegalizeTFLOptions options = getLegalizeOptions();
    OpFilter wasTFL = matchPresentTFLOps(root);
    auto isExcluded = [&](Operation *op) {
      return tf::isTensorFlow(op) || wasTFL(op);
    };
    if (failed(tf::resolve(root)) ||
        failed(translateForTosa(root, options,
                                findAllButBiasedConvolutions(root))) ||
        failed(finishConversion(root, options, isExcluded)))
      signalPassFailure();
  }
};

#define GEN_PASS_REGISTRATION
#include "tosa-opt/Conversion/TFToTosaPasses.h.inc"
} // namespace

std::unique_ptr<Pass> createTranslateTFPass(const LegalizeTFLOptions &options) {
  return internal::createWithOptions<TranslateTFPass>(options);
}

std::unique_ptr<Pass> createLegalizePass(const LegalizeTFLOptions &options) {
  return internal::createWithOptions<LegalizePass>(options);
}

std::unique_ptr<Pass> createLegalizeTFAndTFLPass(LegalizeTFLOptions options) {
  return internal::createWithOptions<LegalizeTFAndTFLPass>(options);
}

void registerLegalizeTFPasses() { registerGeneratedPasses(); }

} // namespace mlir::tosa_opt
