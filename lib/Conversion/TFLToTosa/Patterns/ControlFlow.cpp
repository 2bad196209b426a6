//===- ControlFlow.cpp - Loops and branches -------------------------------===//
//
// The regions move into TOSA's ops as they are, and their ops are converted
// later. What they capture is passed in at the end, by isolateRegions.
//
//===----------------------------------------------------------------------===//

#include "Conversion/TFLToTosa/Patterns/Families.h"

namespace mlir::tosa_opt {

static constexpr unsigned kAnyTensors = kDynamicShapes | kComplexElements;

static SmallVector<Type> getStorageTypes(ValueRange originals,
                                         TosaVersion version) {
  return llvm::map_to_vector(originals, [&](Value original) -> Type {
    return getStorageType(original, version);
  });
}

/// `x` under a type that may know more or less of its shape.
static Value restateShape(OpBuilder &builder, Location loc, Value x,
                          Type type) {
  if (x.getType() == type)
    return x;
  return tosa::IdentityOp::create(builder, loc, type, x);
}

static OperandRange getYielded(Region &region) {
  return region.front().getTerminator()->getOperands();
}

/// Checks that each of `originals` can stand for the result in its position.
static bool checkFlow(PatternContext &c, ValueRange originals,
                      ValueRange results) {
  return llvm::all_of_zip(originals, results, [&](Value from, Value to) {
    std::string problem = explainUnsupportedType(from.getType());
    return c.require(problem.empty(), problem) &&
           c.require(!llvm::is_contained(getShape(from), 0),
                     "TOSA has no tensor without elements") &&
           c.require(
               succeeded(verifyCompatibleShape(from.getType(), to.getType())),
               "a tensor changes its shape on the way through it");
  });
}

static bool checkCondition(PatternContext &c, Value original) {
  auto type = dyn_cast<RankedTensorType>(original.getType());
  return c.require(type && isBool(original) &&
                       llvm::all_of(type.getShape(),
                                    [](int64_t size) {
                                      return size == 1 || size == kDynamic;
                                    }),
                   "its condition is not one bool");
}

/// TOSA allows any shape of one element, but MLIR's lowering and IREE do not.
static Value getCondition(TosaBuilder &b, Value x) { return b.reshape(x, {}); }

static Results convertIf(tfl::IfOp op, PatternContext &c) {
  if (!checkCondition(c, op.getCond()))
    return {};
  for (Region *region : op.getRegions())
    if (!region->empty() && !checkFlow(c, getYielded(*region), op.getResults()))
      return {};
  auto branch = tosa::IfOp::create(
      c.builder, c.loc, getStorageTypes(op.getResults(), c.version),
      getCondition(c, c.get(op.getCond())), ValueRange());
  for (auto [from, to] :
       llvm::zip_equal(op->getRegions(), branch->getRegions())) {
    if (!from.empty()) {
      c.rewriter.inlineRegionBefore(from, to, to.end());
      continue;
    }
    OpBuilder::InsertionGuard guard(c.builder);
    c.builder.createBlock(&to);
    tosa::YieldOp::create(c.builder, c.loc, ValueRange());
  }
  return Results::fromBytes(SmallVector<Value>(branch.getResults()));
}

static Results convertWhile(tfl::WhileOp op, PatternContext &c) {
  ValueRange results = op.getResults();
  if (!checkCondition(c, getYielded(op.getCond()).front()) ||
      !checkFlow(c, op.getInputs(), results) ||
      !checkFlow(c, op.getCond().getArguments(), results) ||
      !checkFlow(c, op.getBody().getArguments(), results) ||
      !checkFlow(c, getYielded(op.getBody()), results))
    return {};
  SmallVector<Type> types = getStorageTypes(results, c.version);
  SmallVector<Value> inputs;
  for (auto [input, type] : llvm::zip_equal(op.getInputs(), types))
    inputs.push_back(restateShape(c.builder, c.loc, c.getBytes(input), type));

  auto loop = tosa::WhileOp::create(c.builder, c.loc, types, inputs);
  SmallVector<Location> locations(types.size(), c.loc);
  for (auto [from, to] :
       llvm::zip_equal(op->getRegions(), loop->getRegions())) {
    OpBuilder::InsertionGuard guard(c.builder);
    Block *block = c.builder.createBlock(&to, {}, types, locations);
    SmallVector<Value> arguments;
    for (auto [argument, original] :
         llvm::zip_equal(block->getArguments(), from.getArguments()))
      arguments.push_back(restateShape(c.builder, c.loc, argument,
                                       getStorageType(original, c.version)));
    c.rewriter.mergeBlocks(&from.front(), block, arguments);
  }
  return Results::fromBytes(SmallVector<Value>(loop.getResults()));
}

/// Ends a region that has moved into a TOSA op. Any other yield stays.
static Results convertYield(Operation *op, PatternContext &c) {
  Operation *parent = op->getParentOp();
  if (!isa<tosa::IfOp, tosa::WhileOp>(parent))
    return c.refuse("it ends an operator that is not converted");
  SmallVector<Value> values = llvm::map_to_vector(
      op->getOperands(), [&](Value original) { return c.getBytes(original); });
  auto loop = dyn_cast<tosa::WhileOp>(parent);
  if (loop && op->getParentRegion() == &loop.getCondGraph())
    values.front() = getCondition(c, values.front());
  else
    for (auto [value, type] : llvm::zip_equal(values, parent->getResultTypes()))
      value = restateShape(c.builder, c.loc, value, type);
  tosa::YieldOp::create(c.builder, c.loc, values);
  return {};
}

void populateControlFlow(PatternList &list) {
  list.add(convertIf, kAnyTensors);
  list.add(convertWhile, kAnyTensors);
  // The yield has both labels, so that enable-patterns=TFLIf or TFLWhile
  // includes it.
  for (StringRef label : {"TFLIf", "TFLWhile"})
    list.add(tfl::YieldOp::getOperationName(), label, kAnyTypes, convertYield);
}

} // namespace mlir::tosa_opt
