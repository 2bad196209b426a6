//===- Resources.cpp - Resource variables as TOSA's -----------------------===//

#include "Conversion/TFLToTosa/Resources.h"

#include "Conversion/TFLToTosa/Core/PatternContext.h"
#include "Conversion/TFLToTosa/Core/Variable.h"
#include "Support/Constants.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::tosa_opt {

namespace {

struct Resource {
  SmallVector<tfl::VarHandleOp> handles;
  /// Why it cannot be converted, or "".
  std::string problem;
  /// One of the values that it holds, for their type. Null if it is not used.
  Value example;
  ElementsAttr initial;
};

class ResourceConverter {
public:
  ResourceConverter(ModuleOp module, TosaVersion version)
      : module(module), version(version) {}
  SmallVector<Refusal> run();

private:
  void collect();
  Resource *findResource(Value handle);
  bool precedesOtherWrites(func::FuncOp initializer, const Resource &resource);
  bool foldInitializer(func::FuncOp initializer);
  void callOnFirstUse(func::FuncOp initializer);
  void convertInitializer(StringAttr name);
  void convert(Resource &resource);

  ModuleOp module;
  TosaVersion version;
  std::optional<SymbolTable> symbols;
  DominanceInfo dominance;
  /// By container and name.
  llvm::MapVector<std::pair<Attribute, Attribute>, Resource> resources;
  /// By the name of the function that they call.
  llvm::MapVector<StringAttr, SmallVector<tfl::CallOnceOp>> calls;
  SmallVector<Refusal> refusals;
};

} // namespace

static std::pair<Attribute, Attribute> getKey(tfl::VarHandleOp op) {
  Builder builder(op);
  return {builder.getStringAttr(op.getContainer()),
          builder.getStringAttr(op.getSharedName())};
}

/// Notes one use of a resource's handle, and what it says of the type.
static void addUse(Resource &resource, OpOperand &use, TosaVersion version) {
  Operation *op = use.getOwner();
  if (!resource.problem.empty())
    return;
  if (!isa<tfl::ReadVariableOp, tfl::AssignVariableOp>(op) ||
      use.getOperandNumber() != 0) {
    resource.problem = llvm::formatv("its variable is passed to '{0}'",
                                     op->getName().getStringRef());
    return;
  }
  Value value = isa<tfl::ReadVariableOp>(op) ? Value(op->getResult(0))
                                             : op->getOperand(1);
  resource.problem = explainUnfitState(value);
  if (!resource.problem.empty())
    return;
  if (!resource.example)
    resource.example = value;
  else if (getStorageType(value, version) !=
           getStorageType(resource.example, version))
    resource.problem = llvm::formatv("its variable holds both {0} and {1}",
                                     getStorageType(resource.example, version),
                                     getStorageType(value, version));
}

void ResourceConverter::collect() {
  for (auto function : module.getOps<func::FuncOp>())
    function.walk([&](Operation *op) {
      if (auto call = dyn_cast<tfl::CallOnceOp>(op))
        calls[call.getSessionInitFunctionAttr()].push_back(call);
      auto handle = dyn_cast<tfl::VarHandleOp>(op);
      if (!handle)
        return;
      Resource &resource = resources[getKey(handle)];
      resource.handles.push_back(handle);
      for (OpOperand &use : handle->getUses())
        addUse(resource, use, version);
    });
}

Resource *ResourceConverter::findResource(Value handle) {
  auto op = handle.getDefiningOp<tfl::VarHandleOp>();
  return op ? &resources.find(getKey(op))->second : nullptr;
}

/// Whether the initializer has always run when anything else sets `resource`.
/// An earlier read does not count, since LiteRT has no value to give it.
bool ResourceConverter::precedesOtherWrites(func::FuncOp initializer,
                                            const Resource &resource) {
  for (tfl::VarHandleOp handle : resource.handles)
    for (Operation *user : handle->getUsers()) {
      auto function = user->getParentOfType<func::FuncOp>();
      if (isa<tfl::AssignVariableOp>(user) && function != initializer &&
          llvm::none_of(calls[initializer.getNameAttr()], [&](Operation *call) {
            return function->isAncestor(call) &&
                   dominance.properlyDominates(call, user);
          }))
        return false;
    }
  return true;
}

/// The elements of `original` in their storage type, if they are known.
static ElementsAttr getStoredConstant(Value original, TosaVersion version) {
  if (auto fill = original.getDefiningOp<tfl::FillOp>()) {
    auto one = dyn_cast_or_null<DenseElementsAttr>(
        getStoredConstant(fill.getInput(), version));
    RankedTensorType type = getStorageType(original, version);
    if (!one || !one.isSplat() || one.getElementType() != type.getElementType())
      return {};
    return one.resizeSplat(type);
  }
  ElementsAttr elements = tfl::getConstant(original);
  if (!elements || !explainUnfitState(original).empty())
    return {};
  RankedTensorType type = getStorageType(original, version);
  Type stored = elements.getElementType();
  if (stored.isInteger(64) ? type.getElementType().isInteger(64)
                           : !stored.isInteger(4))
    return reinterpretConstant(elements, type);
  if (!isFoldable(elements))
    return {};
  SmallVector<int64_t> values = readInts(elements);
  if (!llvm::all_of(values, llvm::isInt<32>))
    return {};
  return makeIntConstant(type, [&](int64_t i) { return values[i]; });
}

/// Makes initial values of what the function assigns, if that is all it does.
bool ResourceConverter::foldInitializer(func::FuncOp initializer) {
  SmallVector<std::pair<Resource *, ElementsAttr>> values;
  for (Operation &op : initializer.front().without_terminator()) {
    if (isMemoryEffectFree(&op))
      continue;
    auto assign = dyn_cast<tfl::AssignVariableOp>(op);
    Resource *resource =
        assign ? findResource(assign.getResourceId()) : nullptr;
    if (!resource || !resource->problem.empty() ||
        !precedesOtherWrites(initializer, *resource))
      return false;
    values.emplace_back(resource,
                        getStoredConstant(assign.getValue(), version));
    if (!values.back().second)
      return false;
  }
  for (auto [resource, value] : values)
    resource->initial = value;
  return true;
}

/// Puts a copy of the function at each call, behind a flag that they share.
void ResourceConverter::callOnFirstUse(func::FuncOp initializer) {
  OpBuilder builder(module);
  auto type = RankedTensorType::get({1}, builder.getI8Type());
  Variable isDue = declareVariable(*symbols, initializer.getLoc(),
                                   (initializer.getName() + ".due").str(),
                                   DenseElementsAttr::get(type, int8_t{1}));
  auto addHandle = [&](tfl::VarHandleOp handle) {
    findResource(handle)->handles.push_back(handle);
  };
  for (tfl::CallOnceOp call : calls[initializer.getNameAttr()]) {
    builder.setInsertionPoint(call);
    TosaBuilder b(builder, call.getLoc());
    b.branch(
        b.cast(isDue.read(b), b.i1),
        [&] {
          isDue.write(b, b.scalar(b.i8, 0));
          IRMapping copies;
          for (Operation &op : initializer.front().without_terminator())
            builder.clone(op, copies)->walk(addHandle);
          return TosaBuilder::Values();
        },
        [] { return TosaBuilder::Values(); });
  }
}

static std::string explainUnfitInitializer(func::FuncOp function) {
  if (!function || !function.getBody().hasOneBlock())
    return "the function that it calls is not one block of this module";
  if (function.getNumArguments() != 0)
    return "the function that it calls has arguments";
  if (function.walk([](tfl::CallOnceOp) { return WalkResult::interrupt(); })
          .wasInterrupted())
    return "the function that it calls has a call_once of its own";
  return {};
}

void ResourceConverter::convertInitializer(StringAttr name) {
  auto initializer = symbols->lookup<func::FuncOp>(name);
  std::string problem = explainUnfitInitializer(initializer);
  if (problem.empty() && !foldInitializer(initializer))
    callOnFirstUse(initializer);
  if (!problem.empty())
    for (tfl::CallOnceOp call : std::exchange(calls[name], {}))
      refusals.emplace_back(call, problem);
}

void ResourceConverter::convert(Resource &resource) {
  if (!resource.problem.empty()) {
    for (tfl::VarHandleOp handle : resource.handles) {
      refusals.emplace_back(handle, resource.problem);
      for (Operation *user : handle->getUsers())
        if (isa<tfl::ReadVariableOp, tfl::AssignVariableOp>(user))
          refusals.emplace_back(user, resource.problem);
    }
    return;
  }
  tfl::VarHandleOp first = resource.handles.front();
  Variable variable;
  if (resource.initial)
    variable = declareVariable(
        *symbols, first.getLoc(),
        first.getSharedName().empty() ? "variable" : first.getSharedName(),
        resource.initial);
  for (tfl::VarHandleOp handle : resource.handles) {
    for (Operation *user : llvm::make_early_inc_range(handle->getUsers())) {
      IRRewriter rewriter(user);
      TosaBuilder b(rewriter, user->getLoc());
      if (auto assign = dyn_cast<tfl::AssignVariableOp>(user)) {
        Value value = assign.getValue();
        variable.write(b, retype(b, value, getStorageType(value, version)));
        rewriter.eraseOp(user);
      } else {
        rewriter.replaceOp(
            user, retype(b, variable.read(b), user->getResult(0).getType()));
      }
    }
    handle.erase();
  }
}

SmallVector<Refusal> ResourceConverter::run() {
  collect();
  if (resources.empty() && calls.empty())
    return {};
  symbols.emplace(module);
  for (Resource &resource : llvm::make_second_range(resources))
    if (resource.problem.empty() && resource.example)
      resource.initial = getResetValue(resource.example, version);
  for (StringAttr name : llvm::make_first_range(calls))
    convertInitializer(name);
  for (Resource &resource : llvm::make_second_range(resources))
    convert(resource);

  for (ArrayRef<tfl::CallOnceOp> ops : llvm::make_second_range(calls))
    for (tfl::CallOnceOp call : ops)
      call.erase();
  for (auto &[name, ops] : calls) {
    auto initializer = symbols->lookup<func::FuncOp>(name);
    if (ops.empty() || initializer.isPublic() ||
        !SymbolTable::symbolKnownUseEmpty(name, module))
      continue;
    llvm::erase_if(refusals, [&](const Refusal &refusal) {
      return initializer->isAncestor(refusal.op);
    });
    symbols->erase(initializer);
  }
  return std::move(refusals);
}

SmallVector<Refusal> convertResources(ModuleOp module, TosaVersion version) {
  return ResourceConverter(module, version).run();
}

} // namespace mlir::tosa_opt
