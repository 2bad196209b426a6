//===- Inline.cpp - Inlining of calls, branches and loops -----------------===//

#include "Dialect/TFL/Transforms/Prepare.h"

#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/TypeUtilities.h"

namespace mlir::tosa_opt::tfl {

/// Nested calls multiply, so a small file could ask for any number of ops.
static constexpr int64_t kMaxAddedOps = 1 << 18;
/// MLIR recurses once for each level of regions.
static constexpr unsigned kMaxNesting = 64;

/// The attributes that name the functions which `op` runs.
static SmallVector<StringRef, 2> getCalleeAttrNames(Operation *op) {
  return StringSwitch<SmallVector<StringRef, 2>>(op->getName().getStringRef())
      .Case("func.call", {"callee"})
      .Case("stablehlo.composite", {"decomposition"})
      .Cases({"tf.PartitionedCall", "tf.StatefulPartitionedCall"}, {"f"})
      .Cases({"tf.If", "tf.StatelessIf"}, {"then_branch", "else_branch"})
      .Cases({"tf.While", "tf.StatelessWhile"}, {"cond", "body"})
      .Default({});
}

/// Appends `values` to `adapted` as `types`, which may differ in their shapes.
static LogicalResult adapt(OpBuilder &builder, Operation *op, ValueRange values,
                           TypeRange types, SmallVectorImpl<Value> &adapted) {
  if (values.size() != types.size())
    return op->emitOpError("passes ")
           << values.size() << " values where a function has " << types.size();
  for (auto [value, type] : llvm::zip_equal(values, types)) {
    Type from = getElementTypeOrSelf(value);
    Type to = getElementTypeOrSelf(type);
    if (value.getType() == type ||
        (isa<OpaqueType>(from) && isa<OpaqueType>(to)))
      adapted.push_back(value);
    else if (from == to && isa<TensorType>(type) &&
             succeeded(verifyCompatibleShape(value.getType(), type)))
      adapted.push_back(CastOp::create(builder, op->getLoc(), type, value));
    else
      return op->emitOpError("passes ")
             << value.getType() << " where a function has " << type;
  }
  return success();
}

namespace {
/// Inlines from the top down, so that each op is copied once for each place
/// where it ends up.
class Inliner {
public:
  explicit Inliner(ModuleOp module) : module(module), symbols(module) {}
  LogicalResult run();

private:
  struct Site {
    Operation *op;
    /// The number of calls and of regions that lead to it.
    size_t depth;
    unsigned nesting;
  };

  /// The functions that `op` runs, if all of them can be inlined.
  SmallVector<func::FuncOp, 2> getCallees(Operation *op) const;
  /// The private functions that nothing but inlinable ops refers to.
  SetVector<Operation *> findHelpers();
  void collectSites(Operation *root, size_t depth, unsigned nesting);
  LogicalResult copyBody(const Site &site, func::FuncOp callee,
                         ValueRange arguments, OpBuilder &builder,
                         SmallVectorImpl<Value> &results);
  LogicalResult fillRegion(Site site, func::FuncOp callee, Region &region);
  LogicalResult expand(const Site &site);

  ModuleOp module;
  SymbolTable symbols;
  SmallVector<Site> worklist;
  DenseSet<Operation *> copiedState;
  size_t numFunctions = 0;
  int64_t budget = kMaxAddedOps;
};
} // namespace

SmallVector<func::FuncOp, 2> Inliner::getCallees(Operation *op) const {
  SmallVector<func::FuncOp, 2> callees;
  for (StringRef name : getCalleeAttrNames(op)) {
    auto symbol = op->getAttrOfType<FlatSymbolRefAttr>(name);
    auto callee =
        symbol ? symbols.lookup<func::FuncOp>(symbol.getAttr()) : nullptr;
    if (!callee || !callee.getBody().hasOneBlock() ||
        !isa<func::ReturnOp>(callee.front().back()))
      return {};
    callees.push_back(callee);
  }
  return callees;
}

SetVector<Operation *> Inliner::findHelpers() {
  SetVector<Operation *> helpers;
  DenseSet<Operation *> named;
  auto noteName = [&](SymbolRefAttr symbol) {
    named.insert(symbols.lookup(symbol.getRootReference()));
  };
  module.walk([&](Operation *op) {
    ++budget;
    SmallVector<func::FuncOp, 2> callees = getCallees(op);
    for (func::FuncOp callee : callees)
      if (callee.isPrivate())
        helpers.insert(callee);
    if (!callees.empty())
      return;
    if (auto once = dyn_cast<CallOnceOp>(op))
      named.insert(symbols.lookup(once.getSessionInitFunction()));
    op->getRawDictionaryAttrs().walk(noteName);
    if (Attribute properties = op->getPropertiesAsAttribute())
      properties.walk(noteName);
  });
  helpers.remove_if([&](Operation *helper) { return named.contains(helper); });
  return helpers;
}

void Inliner::collectSites(Operation *root, size_t depth, unsigned nesting) {
  root->walk([&](Operation *op) {
    if (!getCallees(op).empty())
      worklist.push_back({op, depth, nesting});
  });
}

LogicalResult Inliner::copyBody(const Site &site, func::FuncOp callee,
                                ValueRange arguments, OpBuilder &builder,
                                SmallVectorImpl<Value> &results) {
  auto refuse = [&](StringRef reason) {
    return site.op->emitOpError("cannot inline @")
           << callee.getName() << ": " << reason;
  };
  if (site.depth > numFunctions || callee->isAncestor(site.op))
    return refuse("the calls are recursive");
  if (site.nesting > kMaxNesting)
    return refuse("loops and branches are nested too deeply");
  bool hasState = false;
  callee.walk([&](Operation *op) {
    --budget;
    hasState |= op->getNumResults() == 1 && isVariable(op->getResult(0));
  });
  if (budget < 0)
    return refuse("the program would grow too large");
  if (hasState && !copiedState.insert(callee).second)
    return refuse("its callers share the state of a recurrent op");

  SmallVector<Value> adapted;
  if (failed(adapt(builder, site.op, arguments, callee.getArgumentTypes(),
                   adapted)))
    return failure();
  IRMapping mapping;
  mapping.map(callee.getArguments(), adapted);
  for (Operation &op : callee.front().without_terminator())
    collectSites(builder.clone(op, mapping), site.depth + 1, site.nesting);
  for (Value result : callee.front().back().getOperands())
    results.push_back(mapping.lookup(result));
  return success();
}

LogicalResult Inliner::fillRegion(Site site, func::FuncOp callee,
                                  Region &region) {
  OpBuilder builder(module.getContext());
  Location loc = site.op->getLoc();
  Block *block = builder.createBlock(&region);
  ValueRange arguments = site.op->getOperands();
  if (isa<IfOp>(region.getParentOp())) {
    arguments = arguments.drop_front();
  } else {
    for (Type type : callee.getArgumentTypes())
      block->addArgument(type, loc);
    arguments = block->getArguments();
  }
  ++site.nesting;
  SmallVector<Value> results;
  if (failed(copyBody(site, callee, arguments, builder, results)))
    return failure();
  YieldOp::create(builder, loc, results);
  return success();
}

LogicalResult Inliner::expand(const Site &site) {
  Operation *op = site.op;
  OpBuilder builder(op);
  SmallVector<func::FuncOp, 2> callees = getCallees(op);
  SmallVector<Value> results;
  if (callees.size() == 1) {
    SmallVector<Value> returned;
    if (failed(
            copyBody(site, callees[0], op->getOperands(), builder, returned)) ||
        failed(adapt(builder, op, returned, op->getResultTypes(), results)))
      return failure();
  } else {
    bool isLoop = op->getName().getStringRef().ends_with("While");
    OperationState state(op->getLoc(), isLoop ? WhileOp::getOperationName()
                                              : IfOp::getOperationName());
    if (!isLoop && op->getNumOperands() == 0)
      return op->emitOpError("lacks its condition");
    state.addOperands(isLoop ? op->getOperands()
                             : op->getOperands().take_front());
    state.addTypes(op->getResultTypes());
    state.addRegion();
    state.addRegion();
    Operation *created = builder.create(state);
    for (auto [callee, region] : llvm::zip(callees, created->getRegions()))
      if (failed(fillRegion(site, callee, region)))
        return failure();
    if (failed(created->getName().verifyInvariants(created)) ||
        failed(created->getName().verifyRegionInvariants(created)))
      return failure();
    llvm::append_range(results, created->getResults());
  }
  op->replaceAllUsesWith(results);
  op->erase();
  return success();
}

LogicalResult Inliner::run() {
  SetVector<Operation *> helpers = findHelpers();
  for (auto function : module.getOps<func::FuncOp>()) {
    ++numFunctions;
    if (!helpers.contains(function))
      collectSites(function, /*depth=*/0, /*nesting=*/0);
  }
  while (!worklist.empty())
    if (failed(expand(worklist.pop_back_val())))
      return failure();
  for (Operation *helper : helpers)
    helper->erase();
  return success();
}

LogicalResult inlineCalls(ModuleOp module) { return Inliner(module).run(); }

} // namespace mlir::tosa_opt::tfl
