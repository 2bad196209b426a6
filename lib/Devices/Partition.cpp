//===- Partition.cpp - Parts on and off a device --------------------------===//

#include "Devices/Partition.h"

#include "Devices/Operators.h"
#include "Dialect/TFL/IR/BuiltinInfo.h"
#include "Dialect/TFL/Transforms/Prepare.h"
#include "Support/DeadOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/CSE.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/SCCIterator.h"

#include <deque>
#include <map>

namespace mlir::tosa_opt::devices {

namespace {
struct Node {
  Operation *op = nullptr;
  /// What must run no later than this.
  SmallVector<Node *, 2> before;
  bool isOnDevice = false;
  /// Even stages run on the CPU, and odd ones on the device.
  unsigned stage = 0;
};
} // namespace
} // namespace mlir::tosa_opt::devices

template <>
struct llvm::GraphTraits<mlir::tosa_opt::devices::Node *> {
  using NodeRef = mlir::tosa_opt::devices::Node *;
  using ChildIteratorType = NodeRef *;
  static NodeRef getEntryNode(NodeRef node) { return node; }
  // NOLINTBEGIN(readability-identifier-naming)
  static ChildIteratorType child_begin(NodeRef node) {
    return node->before.begin();
  }
  static ChildIteratorType child_end(NodeRef node) {
    return node->before.end();
  }
  // NOLINTEND(readability-identifier-naming)
};

namespace mlir::tosa_opt::devices {

Attribute getVariableKey(Operation *handle) {
  auto op = cast<tfl::VarHandleOp>(handle);
  return Builder(handle).getStrArrayAttr(
      {op.getContainer(), op.getSharedName()});
}

/// Whether each part that uses a result of `op` gets a copy of the op.
static bool isCopied(Operation *op) {
  return op && op->getNumOperands() == 0 && op->getNumResults() != 0 &&
         (!isOperator(op) || isa<tfl::VarHandleOp>(op));
}

static SetVector<Value> getUsedValues(Operation *op) {
  SetVector<Value> values(op->operand_begin(), op->operand_end());
  getUsedValuesDefinedAbove(op->getRegions(), values);
  return values;
}

static uint64_t countElements(Value value) {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  return type && type.hasStaticShape() ? type.getNumElements() : 1;
}

static uint64_t estimateWork(Operation *root) {
  uint64_t work = 0;
  for (Operation *op : collectOperators(root))
    if (op->getNumResults() != 0 && op->getNumOperands() != 0 &&
        !tfl::onlyMovesData(op))
      work = llvm::SaturatingAdd(work,
                                 std::max({countMultiplyAccumulates(op),
                                           countElements(op->getOperand(0)),
                                           countElements(op->getResult(0))}));
  return work;
}

namespace {
/// The operators of one stage, and the tensors that enter and leave it.
struct Stage {
  SmallVector<Node *> nodes;
  SetVector<Value> inputs, outputs;
  uint64_t work = 0;

  bool outweighsCrossing() const {
    uint64_t elements = 0;
    for (Value value : llvm::concat<const Value>(inputs, outputs))
      elements += countElements(value);
    return work > elements;
  }
};

class Schedule {
public:
  Schedule(Block &block, const Device::Problems &problems) : block(block) {
    for (Operation &op : block.without_terminator())
      if (!isCopied(&op) && !isa<tfl::CallOnceOp>(op))
        addNode(&op, problems);
    do
      assignStages();
    while (moveToCPU());
  }

  /// By their numbers.
  std::map<unsigned, Stage> stages;

private:
  void addNode(Operation *op, const Device::Problems &problems) {
    Node &node = nodes.emplace_back();
    node.op = op;
    node.isOnDevice = isOperator(op) &&
                      !op->walk([&](Operation *inner) {
                           return WalkResult(failure(problems.contains(inner)));
                         }).wasInterrupted();
    byOp[op] = &node;
    end.before.push_back(&node);
    // All operators on one state lie on a cycle, so they stay together.
    auto share = [&](const void *state) {
      if (Node *other = std::exchange(lastUsers[state], &node)) {
        node.before.push_back(other);
        other->before.push_back(&node);
      }
    };
    op->walk([&](tfl::VarHandleOp handle) {
      share(getVariableKey(handle).getAsOpaquePointer());
    });
    for (Value value : getUsedValues(op)) {
      Operation *source = value.getDefiningOp();
      if (Node *producer = byOp.lookup(source))
        node.before.push_back(producer);
      else if (isa_and_nonnull<tfl::VarHandleOp>(source))
        share(getVariableKey(source).getAsOpaquePointer());
      else if (tfl::isVariable(value))
        share(source);
    }
  }

  /// Runs each operator as early as it can, which takes the fewest stages.
  void assignStages() {
    for (Node &node : nodes)
      node.stage = 0;
    for (auto cycle = llvm::scc_begin(&end); !cycle.isAtEnd(); ++cycle) {
      bool isOnDevice =
          llvm::all_of(*cycle, [](Node *node) { return node->isOnDevice; });
      unsigned stage = 0;
      for (Node *node : *cycle)
        for (Node *earlier : node->before)
          stage = std::max(stage, earlier->stage);
      for (Node *node : *cycle) {
        node->isOnDevice = isOnDevice;
        node->stage = stage + (stage % 2 != isOnDevice);
      }
    }

    stages.clear();
    for (Node &node : nodes) {
      Stage &stage = stages[node.stage];
      stage.nodes.push_back(&node);
      stage.work = llvm::SaturatingAdd(stage.work, estimateWork(node.op));
      for (Value value : getUsedValues(node.op))
        if (Node *producer = byOp.lookup(value.getDefiningOp());
            producer ? producer->stage != node.stage
                     : !isCopied(value.getDefiningOp()))
          stage.inputs.insert(value);
      for (Value result : node.op->getResults())
        for (Operation *user : result.getUsers())
          if (Node *other = byOp.lookup(block.findAncestorOpInBlock(*user));
              !other || other->stage != node.stage)
            stage.outputs.insert(result);
    }
  }

  /// Takes from the device what does not pay. Tells whether there was any.
  bool moveToCPU() {
    auto isOnDevice = [](const auto &entry) { return entry.first % 2 == 1; };
    const Stage *largest = nullptr;
    for (const auto &[number, stage] :
         llvm::make_filter_range(stages, isOnDevice))
      if (stage.work > (largest ? largest->work : 0) || stages.size() == 1)
        largest = &stage;
    bool hasMoved = false;
    for (const auto &entry : llvm::make_filter_range(stages, isOnDevice)) {
      const Stage &stage = entry.second;
      // Not every device that compares within a part can pass on a bool.
      auto isCrossingBool = [&](Value value) {
        return stages.size() > 1 && getElementTypeOrSelf(value).isInteger(1) &&
               (stage.inputs.contains(value) || stage.outputs.contains(value));
      };
      bool pays = &stage == largest || stage.outweighsCrossing();
      for (Node *node : stage.nodes)
        if (!pays || llvm::any_of(getUsedValues(node->op), isCrossingBool) ||
            llvm::any_of(node->op->getResults(), isCrossingBool)) {
          node->isOnDevice = false;
          hasMoved = true;
        }
    }
    return hasMoved;
  }

  Block &block;
  std::deque<Node> nodes;
  /// It comes after all the others.
  Node end;
  DenseMap<Operation *, Node *> byOp;
  DenseMap<const void *, Node *> lastUsers;
};
} // namespace

/// Copies the stage's operators into a new function.
static func::FuncOp copyStage(const Stage &stage, StringRef name) {
  Location loc = stage.nodes.front()->op->getParentOp()->getLoc();
  OpBuilder builder(loc.getContext());
  ValueRange inputs = stage.inputs.getArrayRef(),
             outputs = stage.outputs.getArrayRef();
  auto part = func::FuncOp::create(
      loc, name,
      builder.getFunctionType(inputs.getTypes(), outputs.getTypes()));
  part.setPrivate();
  builder.setInsertionPointToEnd(part.addEntryBlock());
  IRMapping mapping;
  mapping.map(inputs, part.getArguments());
  for (Node *node : stage.nodes) {
    for (Value value : getUsedValues(node->op))
      if (!mapping.contains(value))
        builder.clone(*value.getDefiningOp(), mapping);
    builder.clone(*node->op, mapping);
  }
  func::ReturnOp::create(
      builder, loc,
      llvm::map_to_vector(outputs, [&](Value x) { return mapping.lookup(x); }));
  return part;
}

static void outlineStages(func::FuncOp function, const Schedule &schedule,
                          StringAttr target, Outline which) {
  Block &block = function.front();
  SymbolTable symbols(function->getParentOp());
  OpBuilder builder(block.getTerminator());
  SmallVector<std::pair<Value, Value>> results;
  SmallVector<Operation *> outlined;
  unsigned count = 0;
  for (const auto &[number, stage] : schedule.stages) {
    if (number % 2 == 0 && which == Outline::DeviceParts) {
      for (Node *node : stage.nodes)
        node->op->moveBefore(block.getTerminator());
      continue;
    }
    func::FuncOp part =
        copyStage(stage, (function.getName() + "_part" + Twine(count++)).str());
    if (number % 2 == 1)
      part->setAttr(kTargetAttrName, target);
    symbols.insert(part);
    auto call = func::CallOp::create(builder, part.getLoc(), part,
                                     stage.inputs.getArrayRef());
    for (auto [i, output] : llvm::enumerate(stage.outputs))
      results.emplace_back(output, call.getResult(i));
    for (Node *node : stage.nodes)
      outlined.push_back(node->op);
  }
  for (auto [old, result] : results)
    old.replaceAllUsesWith(result);
  for (Operation *op : outlined)
    op->dropAllReferences();
  for (Operation *op : outlined)
    op->erase();
  eraseDeadOps(function);
}

LogicalResult partition(ModuleOp module, const NamedDevice &device,
                        Outline which) {
  if (failed(tfl::prepare(module)))
    return failure();
  // Of two equal operators, a conversion would report only the first.
  IRRewriter rewriter(module.getContext());
  DominanceInfo dominance(module);
  eliminateCommonSubExpressions(rewriter, dominance, module);
  Device::Problems problems = device.device->findProblems(module);
  if (device.hasFoundError())
    return failure();
  // An operator on floats may leave no op in the whole model, and one in a
  // part.
  if (device.described && device.described->profile &&
      !device.described->profile->hasFloats())
    for (Operation *op : collectOperators(module))
      if (llvm::any_of(op->getResults(), [](Value x) {
            return isa<FloatType>(getElementTypeOrSelf(x));
          }))
        problems.try_emplace(op, "it gives floats");
  DenseSet<StringRef> initializers;
  module.walk([&](tfl::CallOnceOp op) {
    initializers.insert(op.getSessionInitFunction());
  });
  // All schedules come first, since `problems` points to ops that will go.
  std::deque<Schedule> schedules;
  SmallVector<func::FuncOp> functions;
  for (auto function : module.getOps<func::FuncOp>())
    if (function.isPublic() && function.getBody().hasOneBlock() &&
        !initializers.contains(function.getName())) {
      functions.push_back(function);
      schedules.emplace_back(function.front(), problems);
    }
  for (auto [function, schedule] : llvm::zip_equal(functions, schedules))
    outlineStages(function, schedule,
                  StringAttr::get(module.getContext(), device.name), which);
  return success();
}

} // namespace mlir::tosa_opt::devices
