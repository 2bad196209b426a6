//===- CutGraph.cpp - Choose a model's boundary by name -------------------===//

#include "tosa-opt/TFLiteConverter/Transforms/Passes.h"

#include "Conversion/TFToTFL/Translate.h"
#include "Dialect/TF/IR/Node.h"
#include "Dialect/TF/Transforms/FlattenGraphs.h"
#include "Support/Boundary.h"
#include "Support/EntryFunction.h"
#include "Support/SourceLocation.h"
#include "Target/TFLite/InputShapes.h"
#include "Target/TFLite/ModelAttributes.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "llvm/ADT/StringExtras.h"

namespace mlir::tosa_opt::converter {

#define GEN_PASS_DEF_CUTGRAPHPASS
#include "tosa-opt/TFLiteConverter/Transforms/Passes.h.inc"

namespace {

/// An input or an output.
struct End {
  Value value;
  std::string name;
  DictionaryAttr attributes;
};

class Cutter {
public:
  explicit Cutter(func::FuncOp function);

  bool hasName(StringRef name) const;

  LogicalResult run(ArrayRef<std::string> inputNames,
                    ArrayRef<std::string> outputNames);

private:
  void addName(StringRef name, Value value);
  void collectNames();
  FailureOr<SmallVector<End>> find(ArrayRef<std::string> wanted,
                                   ArrayRef<End> old);
  LogicalResult setInputs(MutableArrayRef<End> inputs);
  LogicalResult eraseOutside(ArrayRef<End> dropped, ArrayRef<End> outputs);
  void setSignature(ArrayRef<End> inputs, ArrayRef<End> outputs);

  func::FuncOp function;
  Block &body;
  Operation *exit;
  Builder builder;
  SmallVector<End> oldInputs, oldOutputs;
  llvm::StringMap<Value> names;
};

} // namespace

/// A node's name also stands for its first result.
static StringRef getPlainName(StringRef name) {
  name.consume_back(":0");
  return name;
}

bool Cutter::hasName(StringRef name) const {
  return names.contains(getPlainName(name));
}

void Cutter::addName(StringRef name, Value value) {
  if (!name.empty() && isa<TensorType>(value.getType()))
    names[getPlainName(name)] = value;
}

/// A later name takes the place of an earlier: an op comes after the constants
/// that share its location.
void Cutter::collectNames() {
  for (Operation &op : body) {
    bool isNode = !tf::getOperatorName(&op).empty();
    std::string node = isNode ? tf::getNodeName(&op).str() : "";
    for (OpResult result : op.getResults()) {
      unsigned index = result.getResultNumber();
      if (!isNode)
        addName(getTensorName(op.getLoc(), index), result);
      else if (!node.empty())
        addName(node + ":" + std::to_string(index), result);
    }
  }
}

FailureOr<SmallVector<End>> Cutter::find(ArrayRef<std::string> wanted,
                                         ArrayRef<End> old) {
  if (wanted.empty())
    return SmallVector<End>(old);
  SmallVector<End> ends;
  for (const std::string &name : wanted) {
    Value value = names.lookup(getPlainName(name));
    if (!value) {
      InFlightDiagnostic error = emitError(function.getLoc());
      error << "the graph has no tensor named '" << name << "'";
      auto distance = [&](StringRef other) {
        return std::pair(other.edit_distance(name), other);
      };
      auto keys = llvm::to_vector(names.keys());
      const auto *nearest =
          llvm::min_element(keys, [&](StringRef a, StringRef b) {
            return distance(a) < distance(b);
          });
      if (nearest != keys.end())
        error << "; the nearest name is '" << *nearest << "'";
      continue;
    }
    const End *same =
        llvm::find_if(old, [&](const End &end) { return end.value == value; });
    ends.push_back(
        {value, name, same == old.end() ? nullptr : same->attributes});
  }
  if (ends.size() != wanted.size())
    return failure();
  return ends;
}

/// Gives each input a new argument, after the old ones.
LogicalResult Cutter::setInputs(MutableArrayRef<End> inputs) {
  DenseSet<Value> seen;
  for (End &input : inputs) {
    if (!seen.insert(input.value).second)
      return emitError(function.getLoc(), "the input '")
             << input.name << "' is given twice";
    Value argument =
        body.addArgument(input.value.getType(), input.value.getLoc());
    std::exchange(input.value, argument).replaceAllUsesWith(argument);
  }
  return success();
}

/// Erases the ops that depend on a `dropped` input, and those that give
/// nothing.
LogicalResult Cutter::eraseOutside(ArrayRef<End> dropped,
                                   ArrayRef<End> outputs) {
  // For each value that cannot be computed, an input that it would need.
  DenseMap<Value, StringRef> lacking;
  for (const End &input : dropped)
    lacking[input.value] = input.name;
  DenseSet<Operation *> outside;
  for (Operation &op : body.without_terminator()) {
    op.walk([&](Operation *user) {
      for (Value operand : user->getOperands())
        if (lacking.contains(operand) && outside.insert(&op).second)
          for (Value result : op.getResults())
            lacking[result] = lacking.lookup(operand);
    });
  }
  for (auto [value, output] : llvm::zip_equal(exit->getOperands(), outputs))
    if (lacking.contains(value))
      return emitError(function.getLoc(), "the output '")
             << output.name << "' depends on the input '" << lacking[value]
             << "', which is not among the inputs given";

  for (Operation &op :
       llvm::make_early_inc_range(llvm::drop_begin(llvm::reverse(body)))) {
    bool mayWrite = op.getNumResults() == 0 || op.getNumRegions() != 0 ||
                    llvm::any_of(op.getOperandTypes(), tf::isResource);
    if (op.use_empty() &&
        (outside.contains(&op) || !mayWrite || isOpTriviallyDead(&op)))
      op.erase();
  }
  return success();
}

static bool isBound(const End &input) {
  return input.attributes &&
         input.attributes.contains("tf_saved_model.bound_input");
}

void Cutter::setSignature(ArrayRef<End> inputs, ArrayRef<End> outputs) {
  function.setType(builder.getFunctionType(body.getArgumentTypes(),
                                           exit->getOperandTypes()));
  NamedAttrList lists;
  auto describe = [&](ArrayRef<End> ends, StringRef key) {
    SmallVector<DictionaryAttr> all;
    SmallVector<StringRef> list;
    for (const End &end : ends) {
      NamedAttrList attributes(end.attributes);
      if (!isBound(end))
        list.push_back(end.name);
      if (!end.name.empty())
        attributes.set(boundary::kName, builder.getStringAttr(end.name));
      all.push_back(attributes.getDictionary(builder.getContext()));
    }
    lists.set(key, builder.getStringAttr(llvm::join(list, ",")));
    return all;
  };
  function.setAllArgAttrs(describe(inputs, "inputs"));
  function.setAllResultAttrs(describe(outputs, "outputs"));
  function->setAttr(boundary::kEntryFunction,
                    lists.getDictionary(builder.getContext()));
}

Cutter::Cutter(func::FuncOp function)
    : function(function), body(function.front()), exit(body.getTerminator()),
      builder(function.getContext()) {
  for (auto [i, value] : llvm::enumerate(body.getArguments()))
    oldInputs.push_back({value, boundary::getInputName(function, i).str(),
                         function.getArgAttrDict(i)});
  for (auto [i, value] : llvm::enumerate(exit->getOperands()))
    oldOutputs.push_back({value, boundary::getOutputName(function, i).str(),
                          function.getResultAttrDict(i)});
  collectNames();
  for (const End &end : llvm::concat<End>(oldOutputs, oldInputs)) {
    if (end.attributes)
      addName(tflite::attrs::getLastString(
                  end.attributes.get(tflite::attrs::kIndexPath)),
              end.value);
    addName(end.name, end.value);
  }
}

LogicalResult Cutter::run(ArrayRef<std::string> inputNames,
                          ArrayRef<std::string> outputNames) {
  FailureOr<SmallVector<End>> inputs = find(inputNames, oldInputs);
  FailureOr<SmallVector<End>> outputs = find(outputNames, oldOutputs);
  if (failed(inputs) || failed(outputs))
    return failure();
  // A SavedModel's variables are arguments too.
  if (!inputNames.empty())
    llvm::append_range(*inputs, llvm::make_filter_range(oldInputs, isBound));

  exit->setOperands(
      llvm::map_to_vector(*outputs, [](const End &end) { return end.value; }));
  if (failed(setInputs(*inputs)) || failed(eraseOutside(oldInputs, *outputs)))
    return failure();
  body.eraseArguments(0, oldInputs.size());
  setSignature(*inputs, *outputs);
  return success();
}

namespace {
struct CutGraphPass : impl::CutGraphPassBase<CutGraphPass> {
  using Base::Base;

  LogicalResult cut(ModuleOp module) {
    if (inputs.empty() && outputs.empty())
      return success();
    func::FuncOp function = getEntryFunction(module);
    if (!function || !function.getBody().hasOneBlock() ||
        !isa<func::ReturnOp>(function.front().back()))
      return emitError(module.getLoc(),
                       "only a public function of one block can be cut");
    if (failed(tf::flattenGraphs(function)))
      return failure();
    Cutter cutter(function);
    if (llvm::all_of(llvm::concat<std::string>(*inputs, *outputs),
                     [&](StringRef name) { return cutter.hasName(name); }))
      return cutter.run(*inputs, *outputs);
    // The node may be in a function that this one calls. Inlining is the second
    // choice, since it also removes each Identity, and its name.
    if (failed(tf::resolve(module)))
      return failure();
    return Cutter(getEntryFunction(module)).run(*inputs, *outputs);
  }

  void runOnOperation() override {
    if (failed(cut(getOperation())))
      signalPassFailure();
  }
};
} // namespace

} // namespace mlir::tosa_opt::converter
