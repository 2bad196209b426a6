//===- Quantize.cpp - From a float graph to integers ----------------------===//
//
// A walk from the last op to the first finds the range that each tensor's users
// need. A walk from the first to the last then rewrites one op at a time, and
// leaves a `tfl.dequantize` after it, so that the function is valid at every
// step. The next op looks through that, and those that stay unused are erased.
//
//===----------------------------------------------------------------------===//

#include "tosa-opt/Dialect/TFL/Quantize/Passes.h"

#include "Dialect/TFL/Quantize/Annotations.h"
#include "Dialect/TFL/Quantize/Rules.h"
#include "Dialect/TFL/Quantize/Weights.h"
#include "Support/Boundary.h"
#include "Support/DeadOps.h"
#include "Support/SourceLocation.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "llvm/ADT/StringExtras.h"

#include <cmath>

namespace mlir::tosa_opt::tfl {

#define GEN_PASS_DEF_TFLQUANTIZEPASS
#include "tosa-opt/Dialect/TFL/Quantize/Passes.h.inc"

namespace {

/// The range that a tensor's users need of it.
struct Need {
  std::optional<Grid> grid;
  /// Whether no user can tell if the tensor is clamped to that range.
  bool isComplete = true;

  void add(const Need &other) {
    isComplete &= other.isComplete;
    if (other.grid)
      grid = grid ? grid->join(*other.grid) : other.grid;
  }
};

class Quantizer {
public:
  Quantizer(func::FuncOp function, const TFLQuantizePassOptions &options,
            Annotations annotations)
      : function(function), options(options),
        annotations(std::move(annotations)), builder(function.getContext()),
        isSigned(!options.useUnsigned) {}

  LogicalResult run();

private:
  Need getTarget(Value value) const;
  void findNeeds();

  std::string describe(Value value);
  /// The grid that `value` asks for itself.
  std::optional<Grid> findGrid(Value value) const;
  Grid getDefaultGrid(Value value);
  /// The grid of an operand, which is settled when first asked for.
  Grid getGrid(Value value);
  /// The form of the f32 `value` on `grid`.
  Value getQuantized(Value value, const Grid &grid, bool asSigned);
  void setQuantized(Value value, const Grid &grid, bool asSigned);

  void quantizeArguments();
  void quantizeLayer(Operation *op, const LayerOperands &layer);
  Grid quantizeSharedOperands(Operation *op);
  void quantizeOp(Operation *op, RangeRule rule);
  void visit(Operation *op);
  void quantizeResults(func::ReturnOp op);

  func::FuncOp function;
  const TFLQuantizePassOptions &options;
  Annotations annotations;
  OpBuilder builder;
  bool isSigned;
  bool hasFailed = false;
  DenseMap<Value, Need> needs;
  DenseMap<Value, Grid> settled;
  DenseMap<std::pair<Value, Type>, Value> quantized;
};

} // namespace

static auto getFloatOperands(Operation *op) {
  return llvm::make_filter_range(op->getOpOperands(), [](OpOperand &operand) {
    return isFloat(operand.get());
  });
}

/// The 8-bit tensor that `value` is the real form of, or null.
static Value getStored(Value value) {
  auto dequantize = value.getDefiningOp<DequantizeOp>();
  return dequantize && Grid::of(dequantize.getInput().getType())
             ? dequantize.getInput()
             : Value();
}

//===----------------------------------------------------------------------===//
// Ranges
//===----------------------------------------------------------------------===//

/// The best range for `value`, which is complete unless it is only a guess.
Need Quantizer::getTarget(Value value) const {
  Need need = needs.lookup(value);
  auto observed = annotations.observed.find(value);
  if ((need.grid && need.isComplete) || observed == annotations.observed.end())
    return need;
  return {observed->second};
}

void Quantizer::findNeeds() {
  for (Operation &op : llvm::reverse(function.front())) {
    RangeRule rule = getRangeRule(&op, isSigned);
    Need need;
    if (isa<QuantizeOp>(op)) {
      need.grid = Grid::of(op.getResult(0).getType());
      need.isComplete = need.grid.has_value();
    } else if (rule == RangeRule::Picks || rule == RangeRule::Clamps ||
               rule == RangeRule::Blends) {
      for (Value result : llvm::make_filter_range(op.getResults(), isFloat))
        need.add(getTarget(result));
      need.isComplete &= rule != RangeRule::Blends;
    } else {
      need.isComplete = isa<RankOp, ShapeOp>(op);
    }
    op.walk([&](Operation *user) {
      for (OpOperand &operand : getFloatOperands(user))
        needs[operand.get()].add(need);
    });
  }
}

std::string Quantizer::describe(Value value) {
  StringRef name;
  auto result = dyn_cast<OpResult>(value);
  if (result)
    name = getTensorName(value.getLoc(), result.getResultNumber());
  else
    name = boundary::getInputName(function,
                                  cast<BlockArgument>(value).getArgNumber());
  for (OpOperand &use : value.getUses())
    if (name.empty() && isa<func::ReturnOp>(use.getOwner()))
      name = boundary::getOutputName(function, use.getOperandNumber());

  std::string text;
  llvm::raw_string_ostream os(text);
  if (!name.empty()) {
    os << "tensor '";
    llvm::printEscapedString(name, os);
    os << "'";
  } else if (result) {
    os << "the result of '" << result.getOwner()->getName() << "'";
  } else {
    os << "input " << cast<BlockArgument>(value).getArgNumber();
  }
  return text;
}

std::optional<Grid> Quantizer::findGrid(Value value) const {
  if (Value stored = getStored(value))
    return Grid::of(stored.getType());
  if (auto known = settled.find(value); known != settled.end())
    return known->second;
  if (auto known = annotations.grids.find(value);
      known != annotations.grids.end())
    return known->second;
  if (std::optional<Weights> weights = Weights::get(value))
    return weights->getGrid();
  return getTarget(value).grid;
}

Grid Quantizer::getDefaultGrid(Value value) {
  if (!options.defaultRange.empty())
    return Grid::covering(options.defaultRange[0], options.defaultRange[1]);
  emitError(value.getLoc())
      << describe(value) << " has no range to quantize it with: give it a "
      << "FakeQuant, or use "
      << (isa<BlockArgument>(value) ? "--mean_values and --std_dev_values, "
                                    : "")
      << "--representative_data or --default_ranges_min and _max";
  hasFailed = true;
  // Any will do to go on, and find the other such tensors.
  return Grid::covering(-1, 1);
}

Grid Quantizer::getGrid(Value value) {
  std::optional<Grid> grid = findGrid(value);
  return settled[value] = grid ? *grid : getDefaultGrid(value);
}

//===----------------------------------------------------------------------===//
// Rewriting
//===----------------------------------------------------------------------===//

Value Quantizer::getQuantized(Value value, const Grid &grid, bool asSigned) {
  Value source = getStored(value) ? getStored(value) : value;
  TensorType type = grid.getType(source.getType(), asSigned);
  if (source.getType() == type)
    return source;
  Value &result = quantized[{source, type}];
  if (result)
    return result;
  if (std::optional<Weights> weights = Weights::get(source))
    return result =
               weights->makeOnGrid(builder, source.getLoc(), grid, asSigned);
  return result = QuantizeOp::create(builder, source.getLoc(), type, source);
}

void Quantizer::setQuantized(Value value, const Grid &grid, bool asSigned) {
  OpBuilder after(builder.getContext());
  after.setInsertionPointAfterValue(value);
  auto real =
      DequantizeOp::create(after, value.getLoc(), value.getType(), value);
  value.replaceAllUsesExcept(real, real);
  value.setType(grid.getType(value.getType(), asSigned));
  needs[real] = Need(needs.lookup(value));
}

/// Whether tensors of `kind` are signed, if they are quantized at all.
static std::optional<bool> getSign(TensorKind kind, bool inferred) {
  if (kind == TensorKind::Float)
    return std::nullopt;
  return kind == TensorKind::Inferred ? inferred : kind == TensorKind::Int8;
}

void Quantizer::quantizeArguments() {
  std::optional<bool> sign = getSign(options.inputType, isSigned);
  for (BlockArgument argument : function.getArguments()) {
    if (!isFloat(argument))
      continue;
    if (!options.meanValues.empty()) {
      // real = (stored - mean) / std
      double zero = options.meanValues[argument.getArgNumber()] +
                    (sign.value_or(isSigned) ? 128 : 0);
      if (zero < -0.5 || zero > 255.5)
        emitWarning(argument.getLoc())
            << "the mean of " << describe(argument) << " is outside its "
            << "type, so its range is moved to reach zero";
      settled[argument] = {
          static_cast<float>(1 / options.stdDevValues[argument.getArgNumber()]),
          static_cast<int32_t>(std::lround(std::clamp(zero, 0.0, 255.0)))};
    }
    if (!sign)
      continue;
    bool isUnread = argument.use_empty() && !findGrid(argument);
    setQuantized(argument, isUnread ? Grid::covering(0, 0) : getGrid(argument),
                 *sign);
  }
}

void Quantizer::quantizeLayer(Operation *op, const LayerOperands &layer) {
  OpOperand &input = op->getOpOperand(layer.input);
  OpOperand &filter = op->getOpOperand(1);
  OpOperand &biasOperand = op->getOpOperands().back();
  Grid inputGrid = getGrid(input.get());
  input.set(getQuantized(input.get(), inputGrid, isSigned));

  std::optional<Weights> weights = Weights::get(filter.get());
  std::optional<Weights> bias = Weights::get(biasOperand.get());
  if ((weights && !weights->isFinite()) || (bias && !bias->isFinite())) {
    emitError(op->getLoc(), "cannot quantize weights that are not finite");
    hasFailed = true;
    return;
  }
  // The bias and the sum must fit an int32 together, which a channel of tiny
  // weights would prevent.
  SmallVector<float> least(!bias, 0.0f);
  for (float x : bias ? bias->getValues() : ArrayRef<float>())
    least.push_back(std::ldexp(std::abs(x) / inputGrid.scale, -30));

  SmallVector<float> scales;
  if (weights && isSigned) {
    scales = annotations.scales.lookup(filter.get());
    if (!weights->isOnScales(scales, layer.channelAxis))
      scales = weights->getSymmetricScales(layer.channelAxis);
    for (auto [i, bound] : llvm::enumerate(least))
      scales[i % scales.size()] = std::max(scales[i % scales.size()], bound);
    filter.set(weights->makeSymmetric(builder, filter.get().getLoc(), scales,
                                      layer.channelAxis, 8));
  } else {
    Grid grid = getGrid(filter.get());
    if (isSigned)
      grid = grid.getSymmetric();
    grid.scale = std::max(grid.scale, *llvm::max_element(least));
    scales = {grid.scale};
    filter.set(getQuantized(filter.get(), grid, isSigned));
  }

  if (!bias)
    return;
  for (float &scale : scales)
    scale =
        std::max(scale * inputGrid.scale, std::numeric_limits<float>::min());
  biasOperand.set(bias->makeSymmetric(builder, biasOperand.get().getLoc(),
                                      scales, bias->getShape().size() - 1, 32));
}

/// Puts all float operands on one grid, and returns it.
Grid Quantizer::quantizeSharedOperands(Operation *op) {
  std::optional<Grid> grid;
  if (!llvm::hasSingleElement(getFloatOperands(op)))
    grid = getTarget(op->getResult(0)).grid;
  if (!grid) {
    for (OpOperand &operand : getFloatOperands(op)) {
      Grid own = getGrid(operand.get());
      grid = grid ? grid->join(own) : own;
    }
  }
  for (OpOperand &operand : getFloatOperands(op))
    operand.set(getQuantized(operand.get(), *grid, isSigned));
  return *grid;
}

void Quantizer::quantizeOp(Operation *op, RangeRule rule) {
  std::optional<Grid> required = getFixedGrid(op);
  std::optional<Grid> fallback;
  if (std::optional<LayerOperands> layer = getLayerOperands(op)) {
    quantizeLayer(op, *layer);
  } else if (rule == RangeRule::Picks || rule == RangeRule::Blends) {
    required = quantizeSharedOperands(op);
  } else {
    for (OpOperand &operand : op->getOpOperands()) {
      // The weights of a hybrid op are quantized already.
      bool isWeights = isa<BatchMatMulOp>(op) && getConstant(operand.get());
      if (!isFloat(operand.get()) && !isWeights)
        continue;
      Grid grid = getGrid(operand.get());
      operand.set(getQuantized(
          operand.get(), isWeights ? grid.getSymmetric() : grid, isSigned));
      if (rule != RangeRule::Free)
        fallback = grid;
    }
  }
  if (op->getAttr("asymmetric_quantize_inputs"))
    op->setAttr("asymmetric_quantize_inputs", builder.getBoolAttr(false));

  for (Value result : op->getResults()) {
    if (!isFloat(result))
      continue;
    std::optional<Grid> grid = required ? required : getTarget(result).grid;
    if (!grid)
      grid = fallback ? *fallback : getDefaultGrid(result);
    setQuantized(result, *grid, isSigned);
  }
}

void Quantizer::visit(Operation *op) {
  builder.setInsertionPoint(op);
  if (auto quantize = dyn_cast<QuantizeOp>(op)) {
    Value stored = getStored(quantize.getInput());
    if (stored && stored.getType() == quantize.getType())
      quantize.replaceAllUsesWith(stored);
    else if (stored && Grid::of(quantize.getType()))
      quantize.getInputMutable().set(stored);
    return;
  }
  if (isa<DequantizeOp>(op) || op->getNumOperands() == 0)
    return;

  bool readsFloat = !getFloatOperands(op).empty();
  RangeRule rule = getRangeRule(op, isSigned);
  // LiteRT's comparisons can only scale their operands down.
  if (isa<EqualOp, GreaterEqualOp, GreaterOp, LessEqualOp, LessOp, NotEqualOp>(
          op))
    for (OpOperand &operand : getFloatOperands(op))
      if (getGrid(operand.get()).scale >= 1)
        rule = RangeRule::None;
  if (readsFloat && rule != RangeRule::None)
    quantizeOp(op, rule);
  else if (readsFloat || llvm::any_of(op->getResults(), isFloat))
    emitWarning(op->getLoc())
        << "'" << op->getName() << "' stays in float: LiteRT has no "
        << (isSigned ? "int8" : "uint8") << " kernel for it as it is";
}

void Quantizer::quantizeResults(func::ReturnOp op) {
  std::optional<bool> sign = getSign(options.outputType, isSigned);
  if (!sign)
    return;
  builder.setInsertionPoint(op);
  // What a custom op gives in float may be class numbers or counts.
  for (OpOperand &operand : getFloatOperands(op))
    if (!operand.get().getDefiningOp<CustomOp>())
      operand.set(getQuantized(operand.get(), getGrid(operand.get()), *sign));
}

LogicalResult Quantizer::run() {
  Block &body = function.front();
  findNeeds();
  auto ops =
      llvm::to_vector(llvm::make_pointer_range(body.without_terminator()));
  quantizeArguments();
  for (Operation *op : ops)
    if (!isOpTriviallyDead(op))
      visit(op);
  auto exit = cast<func::ReturnOp>(body.getTerminator());
  quantizeResults(exit);
  function.setType(
      builder.getFunctionType(body.getArgumentTypes(), exit.getOperandTypes()));
  eraseDeadOps(function);
  return failure(hasFailed);
}

//===----------------------------------------------------------------------===//
// The pass
//===----------------------------------------------------------------------===//

static LogicalResult checkOptions(func::FuncOp function,
                                  const TFLQuantizePassOptions &options) {
  auto reject = [&] { return emitError(function.getLoc()); };
  auto isFinite = [](double x) { return std::isfinite(static_cast<float>(x)); };
  ArrayRef<double> range = options.defaultRange;
  if (!range.empty() && (range.size() != 2 || range[0] >= range[1] ||
                         !isFinite(range[1] - range[0])))
    return reject() << "the default range needs a finite min below its max";
  if (!function.getBody().hasOneBlock() ||
      !isa<func::ReturnOp>(function.front().back()))
    return reject() << "only a function of one block can be quantized";
  return checkInputStatistics(function, options.meanValues,
                              options.stdDevValues);
}

namespace {
struct QuantizePass : impl::TFLQuantizePassBase<QuantizePass> {
  using Base::Base;

  void runOnOperation() override {
    func::FuncOp function = getOperation();
    if (!function.isPublic() || function.isExternal())
      return;
    TFLQuantizePassOptions options = {useUnsigned,
                                      inputType,
                                      outputType,
                                      llvm::to_vector(*meanValues),
                                      llvm::to_vector(*stdDevValues),
                                      llvm::to_vector(*defaultRange)};
    if (failed(checkOptions(function, options)))
      return signalPassFailure();
    FailureOr<Annotations> annotations =
        readAnnotations(function, !useUnsigned);
    if (failed(annotations) ||
        failed(Quantizer(function, options, std::move(*annotations)).run()))
      signalPassFailure();
  }
};

#define GEN_PASS_REGISTRATION
#include "tosa-opt/Dialect/TFL/Quantize/Passes.h.inc"
} // namespace

void registerQuantizationPasses() { registerGeneratedPasses(); }

} // namespace mlir::tosa_opt::tfl
