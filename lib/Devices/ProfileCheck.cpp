//===- ProfileCheck.cpp - Ask MLIR's validator about each op --------------===//

#include "Devices/ProfileCheck.h"

#include "Support/DeadOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Quant/IR/Quant.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Parser/Parser.h"

namespace mlir::tosa_opt::devices {

/// All that a profile or a level asks about a TOSA op without regions.
static Attribute getKind(Operation *op) {
  Builder b(op);
  SmallVector<Attribute> facts = {
      op->getName().getIdentifier(), op->getAttrDictionary(),
      TypeAttr::get(
          b.getFunctionType(op->getOperandTypes(), op->getResultTypes()))};
  for (Value operand : op->getOperands()) {
    if (auto shape = operand.getDefiningOp<tosa::ConstShapeOp>())
      facts.push_back(shape.getValues());
    else
      facts.push_back(b.getBoolAttr(operand.getDefiningOp<tosa::ConstOp>()));
  }
  return b.getArrayAttr(facts);
}

/// A copy of `module` in `context`, without the data of its large constants.
static OwningOpRef<ModuleOp> copyInto(MLIRContext &context, ModuleOp module) {
  constexpr int64_t kMaxElements = 1024;
  std::string text;
  llvm::raw_string_ostream os(text);
  module->print(os, OpPrintingFlags()
                        .printGenericOpForm()
                        .enableDebugInfo(false)
                        .elideLargeElementsAttrs(kMaxElements)
                        .elideLargeResourceString(0));
  return parseSourceString<ModuleOp>(
      text, ParserConfig(&context, /*verifyAfterParse=*/false));
}

static SmallVector<Operation *> listOps(ModuleOp module) {
  SmallVector<Operation *> ops;
  module.walk([&](Operation *op) { ops.push_back(op); });
  return ops;
}

/// The validator's first complaint about each op of `module` that has one.
DenseMap<Operation *, std::string> ProfileCheck::validate(ModuleOp module) {
  if (!ownContext) {
    ownContext =
        std::make_unique<MLIRContext>(MLIRContext::Threading::DISABLED);
    ownContext->loadDialect<func::FuncDialect, quant::QuantDialect,
                            tosa::TosaDialect>();
    ownContext->allowUnregisteredDialects();
    ownContext->printOpOnDiagnostic(false);
  }
  OwningOpRef<ModuleOp> copy = copyInto(*ownContext, module);
  SmallVector<Operation *> ops = listOps(module);
  DenseMap<Operation *, std::string> complaints;
  if (!copy) {
    for (Operation *op : ops)
      complaints[op] = "its TOSA cannot be validated";
    return complaints;
  }
  for (auto [op, copied] : llvm::zip_equal(ops, listOps(*copy)))
    copied->setLoc(OpaqueLoc::get(op, ownContext.get()));

  ScopedDiagnosticHandler handler(
      ownContext.get(), [&](Diagnostic &diagnostic) {
        auto *op = OpaqueLoc::getUnderlyingLocationOrNull<Operation *>(
            diagnostic.getLocation());
        if (!op || diagnostic.getSeverity() != DiagnosticSeverity::Error)
          return;
        std::string name = op->getName().getStringRef().str();
        std::string message = diagnostic.str();
        StringRef complaint = StringRef(message).trim();
        complaint.consume_front("'" + name + "' op ");
        complaint.consume_front("illegal: ");
        complaints.try_emplace(op, "it needs " + name + ": " + complaint.str());
      });
  (void)profile.validate(*copy);
  return complaints;
}

void ProfileCheck::run(ModuleOp module,
                       function_ref<void(Operation *, StringRef)> onProblem) {
  // Constants are shared, so only the ops that use them are asked about. An op
  // with regions is a kind of its own.
  SmallVector<std::pair<Operation *, Attribute>> kinds;
  module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa_and_nonnull<tosa::TosaDialect>(op->getDialect()) &&
        !isa<tosa::ConstOp, tosa::ConstShapeOp, tosa::YieldOp>(op))
      kinds.emplace_back(op, op->getNumRegions() == 0
                                 ? getKind(op)
                                 : OpaqueLoc::get(op, op->getContext()));
  });
  DenseMap<Operation *, Attribute> samples;
  for (auto [op, kind] : kinds)
    if (verdicts.try_emplace(kind).second || op->getNumRegions() != 0)
      samples[op] = kind;

  // An op of a known kind gives way to a placeholder, which has its location.
  if (!samples.empty()) {
    IRRewriter rewriter(module.getContext());
    for (auto &[op, kind] : kinds) {
      if (samples.contains(op))
        continue;
      rewriter.setInsertionPoint(op);
      op = rewriter.replaceOpWithNewOp<UnrealizedConversionCastOp>(
          op, op->getResultTypes(), ValueRange());
    }
    eraseDeadOps(module, llvm::IsaPred<tosa::ConstOp, tosa::ConstShapeOp>);
    DenseMap<Operation *, std::string> complaints = validate(module);
    for (auto [sample, kind] : samples)
      verdicts[kind] = complaints.lookup(sample);
  }
  for (auto [op, kind] : kinds)
    if (const std::string &verdict = verdicts[kind]; !verdict.empty())
      onProblem(op, verdict);
}

} // namespace mlir::tosa_opt::devices
