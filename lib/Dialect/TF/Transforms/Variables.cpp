//===- Variables.cpp - TF variables and SavedModels -----------------------===//

#include "Dialect/TF/IR/Node.h"
#include "Dialect/TF/Transforms/Resolve.h"
#include "Dialect/TF/Transforms/RetypingScope.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

#include <list>

namespace mlir::tosa_opt::tf {

/// A variable's container and name.
using Name = std::pair<StringAttr, StringAttr>;

static bool isSavedModelOp(Operation *op, StringRef name) {
  return op && op->getName().getDialectNamespace() == "tf_saved_model" &&
         op->getName().stripDialect() == name;
}

static bool isRead(Operation *op) {
  return isOperator(op, {"ReadVariableOp"}) && op->getNumOperands() == 1 &&
         op->getNumResults() == 1;
}

static bool isWrite(Operation *op) {
  return isOperator(op, {"AssignVariableOp"}) && op->getNumOperands() == 2 &&
         op->getNumResults() == 0 &&
         getElementTypeOrSelf(op->getOperand(1)).isIntOrFloat() &&
         isa<TensorType>(op->getOperand(1).getType());
}

/// The variable that `op` is a handle to. One with no name is shared with none.
static std::optional<Name> getName(Operation *op) {
  if (!isOperator(op, {"VarHandleOp"}) || op->getNumResults() != 1)
    return std::nullopt;
  auto name = op->getAttrOfType<StringAttr>("shared_name");
  auto container = op->getAttrOfType<StringAttr>("container");
  if (!name || name.empty())
    return std::nullopt;
  return Name(container ? container : StringAttr::get(op->getContext()), name);
}

/// Spells an op that reads a variable and does more as two or three ops.
static void separateAccess(Operation *op) {
  bool isUpdate =
      isOperator(op, {"AssignAddVariableOp", "AssignSubVariableOp"});
  bool isShape = isOperator(op, {"VariableShape"});
  if ((!isUpdate && !isShape && !isOperator(op, {"ResourceGather"})) ||
      op->getNumOperands() != 2u - isShape || op->getNumResults() != !isUpdate)
    return;
  Value handle = op->getOperand(0);
  Type like = isUpdate  ? op->getOperand(1).getType()
              : isShape ? getSubtype(handle.getType())
                        : op->getResult(0).getType();
  if (!isa_and_present<TensorType>(like))
    return;
  Type type = UnrankedTensorType::get(getElementTypeOrSelf(like));
  IRRewriter rewriter(op);
  Location loc = getDerivedLocation(op);
  SmallVector<Value> operands(op->getOperands());
  operands[0] = createOperator(rewriter, loc, "ReadVariableOp", handle, type)
                    ->getResult(0);
  if (isUpdate) {
    StringRef name = isOperator(op, {"AssignAddVariableOp"}) ? "AddV2" : "Sub";
    Value value =
        createOperator(rewriter, loc, name, operands, type)->getResult(0);
    createOperator(rewriter, loc, "AssignVariableOp", {handle, value}, {});
    return rewriter.eraseOp(op);
  }
  Operation *use = createOperator(rewriter, loc, isShape ? "Shape" : "Gather",
                                  operands, op->getResultTypes());
  if (Attribute batchDims = op->getAttr("batch_dims"))
    use->setAttr("batch_dims", batchDims);
  rewriter.replaceOp(op, use);
}

static Value makeTFConstant(OpBuilder &builder, Location loc,
                            ElementsAttr value) {
  return createOperator(builder, loc, "Const", {}, value.getType(),
                        {{"value", value}})
      ->getResult(0);
}

namespace {

struct Variable {
  ElementsAttr initial;
  SmallVector<Operation *> handles;
  /// The reads and writes, in program order.
  SmallVector<Operation *> accesses;
};

class VariableResolver {
public:
  VariableResolver(ModuleOp module, FoldFn fold) : module(module), fold(fold) {}
  LogicalResult run();

private:
  LogicalResult bindInputs(func::FuncOp function,
                           const llvm::StringMap<Operation *> &globals);
  void runInitializers(Operation *list);
  void resolve(Name name, Variable &variable);
  void keepAsState(Name name, Variable &variable, Type type);

  ModuleOp module;
  FoldFn fold;
  llvm::MapVector<Name, Variable> variables;
  /// The function that gives the state its first values, and its callers.
  func::FuncOp initializer;
  DenseSet<Operation *> initialized;
};

} // namespace

/// Gives an exported function the names of its inputs and outputs in the form
/// that other functions have them.
static void nameBoundary(func::FuncOp function) {
  auto getPath = [](Attribute attr) {
    auto path = dyn_cast_if_present<ArrayAttr>(attr);
    auto last = path && !path.empty()
                    ? dyn_cast<StringAttr>(path.getValue().back())
                    : nullptr;
    return last ? last.getValue() : StringRef();
  };
  SmallVector<StringRef> inputs, outputs;
  for (unsigned i = 0; i < function.getNumArguments(); ++i) {
    inputs.push_back(
        getPath(function.getArgAttr(i, "tf_saved_model.index_path")));
    if (auto name =
            function.getArgAttrOfType<StringAttr>(i, "tf._user_specified_name");
        name && inputs.back().empty())
      inputs.back() = name;
  }
  for (unsigned i = 0; i < function.getNumResults(); ++i)
    outputs.push_back(
        getPath(function.getResultAttr(i, "tf_saved_model.index_path")));
  Builder builder(function.getContext());
  NamedAttrList names;
  if (!llvm::is_contained(inputs, ""))
    names.set("inputs", builder.getStringAttr(llvm::join(inputs, ",")));
  if (!llvm::is_contained(outputs, ""))
    names.set("outputs", builder.getStringAttr(llvm::join(outputs, ",")));
  function->setAttr("tf.entry_function",
                    names.getDictionary(function.getContext()));
}

/// Replaces the arguments that stand for the SavedModel's globals.
LogicalResult
VariableResolver::bindInputs(func::FuncOp function,
                             const llvm::StringMap<Operation *> &globals) {
  BitVector bound(function.getNumArguments());
  auto builder = OpBuilder::atBlockBegin(&function.front());
  for (BlockArgument argument : function.getArguments()) {
    auto symbol = function.getArgAttrOfType<FlatSymbolRefAttr>(
        argument.getArgNumber(), "tf_saved_model.bound_input");
    if (!symbol)
      continue;
    bound[argument.getArgNumber()] = argument.use_empty();
    Operation *global = globals.lookup(symbol.getValue());
    auto value =
        global ? global->getAttrOfType<ElementsAttr>("value") : nullptr;
    if (argument.use_empty())
      continue;
    if (!isResource(argument.getType()) &&
        (!value || value.getElementType() != getElementTypeOrSelf(argument)))
      return function.emitOpError("has an input bound to ")
             << symbol << ", which is no tensor of its type";
    bound.set(argument.getArgNumber());
    Location loc = global ? global->getLoc() : argument.getLoc();
    if (!isResource(argument.getType())) {
      argument.replaceAllUsesWith(makeTFConstant(builder, loc, value));
      continue;
    }
    Name name(builder.getStringAttr("saved_model"), symbol.getAttr());
    variables[name].initial = value;
    argument.replaceAllUsesWith(createOperator(builder, loc, "VarHandleOp", {},
                                               argument.getType(),
                                               {{"container", name.first},
                                                {"shared_name", name.second}})
                                    ->getResult(0));
  }
  if (failed(function.eraseArguments(bound)))
    return failure();
  if (function->hasAttr("tf_saved_model.exported_names"))
    nameBoundary(function);
  return success();
}

/// Notes the constants that the functions in `list` assign, and erases them.
void VariableResolver::runInitializers(Operation *list) {
  auto names = list->getAttrOfType<ArrayAttr>("initializers");
  for (Attribute attr : names ? names.getValue() : ArrayRef<Attribute>()) {
    auto symbol = dyn_cast<FlatSymbolRefAttr>(attr);
    auto function =
        symbol ? module.lookupSymbol<func::FuncOp>(symbol) : nullptr;
    if (!function)
      continue;
    fold(function);
    function.walk([&](Operation *op) {
      if (op->getNumOperands() == 0 || isRead(op))
        return;
      if (std::optional<Name> name = getName(op->getOperand(0).getDefiningOp()))
        variables[*name].initial = isWrite(op) && op->getParentOp() == function
                                       ? tfl::getConstant(op->getOperand(1))
                                       : nullptr;
    });
    function.erase();
  }
}

void VariableResolver::keepAsState(Name name, Variable &variable, Type type) {
  OpBuilder builder(module.getContext());
  auto makeHandle = [&](Location loc) -> Value {
    Type handle = RankedTensorType::get(
        {}, TFTypeDialect::getType(module.getContext(), "resource"));
    return tfl::VarHandleOp::create(builder, loc, handle, name.first,
                                    name.second);
  };
  if (variable.initial) {
    Location loc = variable.handles.front()->getLoc();
    if (!initializer) {
      initializer = func::FuncOp::create(loc, "initialize_variables",
                                         builder.getFunctionType({}, {}));
      initializer.setPrivate();
      SymbolTable(module).insert(initializer);
      builder.setInsertionPointToEnd(initializer.addEntryBlock());
      func::ReturnOp::create(builder, loc);
    }
    builder.setInsertionPoint(initializer.front().getTerminator());
    Value handle = makeHandle(loc);
    tfl::AssignVariableOp::create(
        builder, loc, handle, makeTFConstant(builder, loc, variable.initial));
  }
  for (Operation *op : variable.accesses) {
    Location loc = getDerivedLocation(op);
    auto function = op->getParentOfType<func::FuncOp>();
    if (variable.initial && initialized.insert(function).second) {
      builder.setInsertionPointToStart(&function.front());
      tfl::CallOnceOp::create(builder, loc, initializer.getName());
    }
    builder.setInsertionPoint(op);
    Value handle = makeHandle(loc);
    if (isRead(op))
      op->replaceAllUsesWith(
          tfl::ReadVariableOp::create(builder, loc, type, handle));
    else
      tfl::AssignVariableOp::create(builder, loc, handle, op->getOperand(1));
    op->erase();
  }
}

/// A variable that cannot be resolved stays, to be refused with the other ops.
void VariableResolver::resolve(Name name, Variable &variable) {
  size_t numUses = 0;
  for (Operation *handle : variable.handles)
    numUses += handle->getResult(0).getNumUses();
  if (variable.accesses.empty() || numUses != variable.accesses.size())
    return;
  // Whether each call sets the variable before it does anything else with it.
  Operation *first = variable.accesses.front();
  bool startsWithWrite =
      isWrite(first) && isa<func::FuncOp>(first->getParentOp()) &&
      llvm::all_of(variable.accesses, [&](Operation *op) {
        return first->getBlock()->findAncestorOpInBlock(*op) != nullptr;
      });
  if (!variable.initial && !startsWithWrite)
    return;
  Type type = variable.initial ? variable.initial.getType()
                               : first->getOperand(1).getType();
  if (!llvm::all_of(variable.accesses, [&](Operation *op) {
        Value value = isRead(op) ? op->getResult(0) : op->getOperand(1);
        return getElementTypeOrSelf(value) == getElementTypeOrSelf(type) &&
               succeeded(verifyCompatibleShape(value.getType(), type));
      }))
    return;

  if (llvm::count_if(variable.accesses, isWrite) > startsWithWrite)
    return keepAsState(name, variable, type);
  for (Operation *op : llvm::drop_begin(variable.accesses, startsWithWrite)) {
    IRRewriter rewriter(op);
    rewriter.replaceOp(
        op, startsWithWrite
                ? first->getOperand(1)
                : makeTFConstant(rewriter, op->getLoc(), variable.initial));
  }
  if (startsWithWrite)
    first->erase();
}

static LogicalResult verifyAttributes(Operation *op) {
  if (isSavedModelOp(op, "session_initializer"))
    return verifyAttr<ArrayAttr>(op, "initializers", "a list");
  if (!isOperator(op, {"VarHandleOp"}))
    return success();
  return success(
      succeeded(verifyAttr<StringAttr>(op, "container", "a string")) &&
      succeeded(verifyAttr<StringAttr>(op, "shared_name", "a string")));
}

LogicalResult VariableResolver::run() {
  if (module
          .walk(
              [](Operation *op) -> WalkResult { return verifyAttributes(op); })
          .wasInterrupted())
    return failure();
  llvm::StringMap<Operation *> globals;
  SmallVector<Operation *> savedModelOps;
  for (Operation &op : *module.getBody()) {
    if (op.getName().getDialectNamespace() != "tf_saved_model" ||
        !op.use_empty())
      continue;
    savedModelOps.push_back(&op);
    if (auto name = op.getAttrOfType<StringAttr>("sym_name");
        name && isSavedModelOp(&op, "global_tensor"))
      globals[name] = &op;
  }
  for (auto function : module.getOps<func::FuncOp>()) {
    if (function.isExternal())
      continue;
    RetypingScope scope(function);
    if (failed(bindInputs(function, globals)))
      return failure();
    function.walk(separateAccess);
  }
  for (Operation *op : savedModelOps) {
    if (isSavedModelOp(op, "session_initializer"))
      runInitializers(op);
    op->erase();
  }
  module->removeAttr("tf_saved_model.semantics");

  std::list<RetypingScope> scopes;
  for (auto function : module.getOps<func::FuncOp>()) {
    scopes.emplace_back(function);
    function.walk([&](Operation *op) {
      if (std::optional<Name> name = getName(op))
        variables[*name].handles.push_back(op);
      if (isRead(op) || isWrite(op))
        if (auto name = getName(op->getOperand(0).getDefiningOp()))
          variables[*name].accesses.push_back(op);
    });
  }
  for (auto &[name, variable] : variables) {
    resolve(name, variable);
    for (Operation *handle : variable.handles)
      if (handle->use_empty())
        handle->erase();
  }
  return success();
}

LogicalResult resolveVariables(ModuleOp module, FoldFn fold) {
  return VariableResolver(module, fold).run();
}

} // namespace mlir::tosa_opt::tf
