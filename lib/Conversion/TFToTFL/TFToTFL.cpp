//===- TFToTFL.cpp - Translate TF to TFL ----------------------------------===//

#include "tosa-opt/Conversion/TFToTFL.h"

#include "Conversion/TFToTFL/Rules/Rules.h"
#include "Conversion/TFToTFL/Steps.h"
#include "Dialect/TF/Transforms/Resolve.h"
#include "Dialect/TFL/Transforms/Prepare.h"
#include "Support/Boundary.h"

namespace mlir::tosa_opt {

LogicalResult tf::resolve(Operation *root) {
  if (failed(boundary::verifyReturns(root)))
    return failure();
  if (auto function = dyn_cast<func::FuncOp>(root))
    return normalize(function);
  return failure(root->walk([](ModuleOp module) -> WalkResult {
                       return resolveModule(module, [](func::FuncOp function) {
                         translate(function);
                       });
                     })
                     .wasInterrupted());
}

static int64_t countTFOps(Operation *root) {
  int64_t count = 0;
  root->walk([&](Operation *op) { count += !tf::getOperatorName(op).empty(); });
  return count;
}

LogicalResult tf::translateAll(Operation *root, bool keepFakeQuant) {
  // Refinement follows tensors that are partly known, such as the shape of a
  // dynamic batch, and may so find the constant that a rule was missing.
  for (int64_t before = INT64_MAX, left; (left = countTFOps(root)) < before;
       before = left) {
    root->walk(
        [&](func::FuncOp function) { translate(function, keepFakeQuant); });
    if (countTFOps(root) == left && before != INT64_MAX)
      break;
    if (failed(tfl::prepare(root)))
      return failure();
  }
  return success();
}

void tf::keepListsTogether(Operation *root, bool isAnyKept) {
  SmallVector<Operation *> listOps;
  root->walk([&](Operation *op) {
    if (isListOp(op))
      listOps.push_back(op);
    else if (!isa<tfl::WhileOp, tfl::YieldOp>(op))
      isAnyKept |= llvm::any_of(op->getOperandTypes(), isVariant);
  });
  if (!listOps.empty() && !isAnyKept) {
    OwningOpRef<Operation *> trial = root->clone();
    trial->walk([](func::FuncOp function) { translate(function); });
    trial->walk([&](Operation *op) { isAnyKept |= isListOp(op); });
  }
  if (isAnyKept)
    for (Operation *op : listOps)
      op->setAttr(kKeepAttrName, UnitAttr::get(op->getContext()));
}

void tf::removeKeepMarks(Operation *root) {
  root->walk([](Operation *op) { op->removeDiscardableAttr(kKeepAttrName); });
}

static LogicalResult reportRefusals(Operation *root) {
  llvm::MapVector<Operation *, std::string> reasons = tf::explainRefusals(root);
  for (auto &[op, reason] : reasons)
    if (!reason.empty())
      emitError(op->getLoc(), "cannot convert ")
          << tf::describeOperator(op) << " to TFL: " << reason;
  return success(reasons.empty());
}

static constexpr StringLiteral kAllowUnconverted =
    "Keep the operators that cannot be translated";
static constexpr StringLiteral kKeepFakeQuant =
    "Keep the FakeQuantWithMinMax operators";

namespace {

struct TFToTFLPass : PassWrapper<TFToTFLPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TFToTFLPass)

  explicit TFToTFLPass(TFToTFLOptions options) {
    allowUnconverted = options.allowUnconverted;
    keepFakeQuant = options.keepFakeQuant;
  }
  TFToTFLPass(const TFToTFLPass &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "tfl-legalize-tf"; }
  StringRef getDescription() const override {
    return "Replace each TF op by the TFL ops of the same meaning";
  }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<tfl::TFLDialect>();
  }

  void runOnOperation() override {
    Operation *root = getOperation();
    if (failed(tf::resolve(root)))
      return signalPassFailure();
    if (allowUnconverted)
      tf::keepListsTogether(root);
    if (failed(tf::translateAll(root, keepFakeQuant)) ||
        (!allowUnconverted && failed(reportRefusals(root))))
      signalPassFailure();
    tf::removeKeepMarks(root);
  }

  Option<bool> allowUnconverted{*this, "allow-unconverted",
                                llvm::cl::desc(kAllowUnconverted)};
  Option<bool> keepFakeQuant{*this, "keep-fake-quant",
                             llvm::cl::desc(kKeepFakeQuant)};
};

struct PipelineOptions : PassPipelineOptions<PipelineOptions> {
  Option<bool> allowUnconverted{*this, "allow-unconverted",
                                llvm::cl::desc(kAllowUnconverted)};
  Option<bool> keepFakeQuant{*this, "keep-fake-quant",
                             llvm::cl::desc(kKeepFakeQuant)};
};

struct PrintSupportedOpsPass
    : PassWrapper<PrintSupportedOpsPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PrintSupportedOpsPass)

  StringRef getArgument() const override { return "tf-print-supported-ops"; }
  StringRef getDescription() const override {
    return "Print the supported TF operators as a Markdown table";
  }
  void runOnOperation() override {
    tf::printSupportTable(llvm::outs());
    markAllAnalysesPreserved();
  }
};

} // namespace

std::unique_ptr<Pass> createTFToTFLPass(TFToTFLOptions options) {
  return std::make_unique<TFToTFLPass>(options);
}

void registerTFToTFLPasses() {
  registerPass([] { return createTFToTFLPass(); });
  PassRegistration<PrintSupportedOpsPass>();
  PassPipelineRegistration<PipelineOptions>(
      "tf-to-tfl-pipeline",
      "Convert TF to TFL, or fail with every operator that is left",
      [](OpPassManager &pm, const PipelineOptions &options) {
        pm.addPass(createTFToTFLPass(
            {options.allowUnconverted, options.keepFakeQuant}));
      });
}

} // namespace mlir::tosa_opt
