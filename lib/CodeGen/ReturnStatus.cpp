//===- ReturnStatus.cpp - Failed checks as return values ------------------===//

#include "CodeGen/Passes.h"
#include "Support/SourceLocation.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::tosa_opt {

#define GEN_PASS_DEF_CPURETURNSTATUSPASS
#include "tosa-opt/CodeGen/Passes.h.inc"

static Value createStatus(OpBuilder &b, Location loc, int64_t status) {
  return arith::ConstantIntOp::create(b, loc, status, 32);
}

/// Replaces `op` by a branch that returns `status` unless `ok` holds.
static void replaceByCheck(Operation *op, Value ok, Value status) {
  Location loc = op->getLoc();
  Block *before = op->getBlock();
  Block *after = before->splitBlock(op);
  op->erase();
  OpBuilder b(loc.getContext());
  Block *exit = b.createBlock(before->getParent(), before->getParent()->end());
  func::ReturnOp::create(b, loc, status);
  b.setInsertionPointToEnd(before);
  cf::CondBranchOp::create(b, loc, ok, after, exit);
}

static void addStatusResult(func::FuncOp function) {
  OpBuilder b(function);
  function.setType(
      b.getFunctionType(function.getArgumentTypes(), b.getI32Type()));
  function.walk([&](func::ReturnOp op) {
    b.setInsertionPoint(op);
    op->setOperands(createStatus(b, op.getLoc(), 0));
  });
}

static void propagateStatus(func::CallOp op) {
  OpBuilder b(op);
  Location loc = op.getLoc();
  Value status = func::CallOp::create(b, loc, op.getCallee(), b.getI32Type(),
                                      op.getOperands())
                     .getResult(0);
  Value ok = arith::CmpIOp::create(b, loc, arith::CmpIPredicate::eq, status,
                                   createStatus(b, loc, 0));
  replaceByCheck(op, ok, status);
}

static std::string describeFailure(cf::AssertOp op) {
  std::string source = describeSource(op.getLoc());
  std::string text = op.getMsg().str();
  if (!op.getMsg().contains(source))
    text = source + ": " + text;
  if (auto line = op.getLoc()->findInstanceOf<FileLineColLoc>())
    text += ", at line " + std::to_string(line.getLine());
  return text;
}

namespace {
struct CPUReturnStatusPass
    : impl::CPUReturnStatusPassBase<CPUReturnStatusPass> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    SmallVector<cf::AssertOp> checks;
    DenseMap<StringRef, SmallVector<func::CallOp>> calls;
    SetVector<func::FuncOp> fallible;
    for (auto function : module.getOps<func::FuncOp>()) {
      size_t known = checks.size();
      llvm::append_range(checks, function.getOps<cf::AssertOp>());
      if (checks.size() > known || function.isPublic())
        fallible.insert(function);
      for (auto call : function.getOps<func::CallOp>())
        calls[call.getCallee()].push_back(call);
    }
    for (size_t i = 0; i < fallible.size(); ++i) {
      func::FuncOp function = fallible[i];
      if (function.getNumResults() != 0) {
        function.emitError("a function that can fail must have only tensors "
                           "as results");
        return signalPassFailure();
      }
      addStatusResult(function);
      for (func::CallOp call : calls.lookup(function.getName()))
        fallible.insert(call->getParentOfType<func::FuncOp>());
    }
    for (func::FuncOp function : fallible)
      for (func::CallOp call : calls.lookup(function.getName()))
        propagateStatus(call);

    // From the last, so that a split moves few ops.
    SmallVector<Attribute> messages(checks.size());
    for (size_t i = checks.size(); i-- > 0;) {
      cf::AssertOp check = checks[i];
      OpBuilder b(check);
      messages[i] = b.getStringAttr(describeFailure(check));
      replaceByCheck(check, check.getArg(),
                     createStatus(b, check.getLoc(), i + 1));
    }
    module->setAttr(kFailuresAttr, ArrayAttr::get(&getContext(), messages));
  }
};
} // namespace

} // namespace mlir::tosa_opt
