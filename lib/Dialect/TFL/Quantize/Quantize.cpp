//===- Quantize.cpp - From a float graph to integers ----------------------===//
//
// A walk from the first op to the last rewrites one at a time, and leaves a
// `tfl.dequantize` after it, so that the function is valid at every step. The
// next op looks through that, and those that stay unused are erased.
//
//===----------------------------------------------------------------------===//

#include "Dialect/TFL/Quantize/Quantize.h"

#include "Dialect/TFL/Quantize/Ranges.h"
#include "Dialect/TFL/Quantize/Weights.h"
#include "Support/Boundary.h"
#include "Support/DeadOps.h"
#include "Support/SourceLocation.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include "llvm/ADT/StringExtras.h"

#include <cmath>

namespace mlir::tosa_opt::tfl {

namespace {

/// A quantized element type, without its grid.
struct Storage {
  unsigned width;
  bool isSigned;
};

class Quantizer {
public:
  Quantizer(func::FuncOp function, const TFLQuantizePassOptions &options,
            const Annotations &annotations)
      : function(function), options(options), annotations(annotations),
        builder(function.getContext()), isSigned(!options.useUnsigned),
        ranges(function, annotations,
               [&](Operation *op) { return getRule(op); }) {}

  LogicalResult run();

private:
  Precision getPrecision(Operation *op) const;
  RangeRule getRule(Operation *op) const {
    return getRangeRule(op, getPrecision(op), isSigned, options.kernels);
  }
  /// How a float input or output of `kind` is stored, if it is quantized.
  std::optional<Storage> getStorage(TensorKind kind) const;

  std::string describe(Value value);
  Grid getDefaultGrid(Value value, unsigned width);
  /// The grid of an operand, which is settled when first asked for.
  Grid getGrid(Value value, unsigned width);

  bool canRequantize(Type from, Type to) const;
  Value clampForRounding(Value value, const Grid &grid);
  /// The form of the f32 `value` on `grid`.
  Value getQuantized(Value value, const Grid &grid, bool asSigned);
  void setQuantized(Value value, const Grid &grid, bool asSigned);

  void quantizeArguments();
  void quantizeLayer(Operation *op, const LayerOperands &layer, unsigned width);
  Grid quantizeSharedOperands(Operation *op, unsigned width);
  /// Returns the grid of the last.
  std::optional<Grid> quantizeEachOperand(Operation *op, unsigned width);
  void quantizeOp(Operation *op, RangeRule rule, unsigned width);
  /// Why `op` must stay in float, or "".
  std::string findObstacle(Operation *op);
  void visit(Operation *op);
  void quantizeResults(func::ReturnOp op);

  func::FuncOp function;
  const TFLQuantizePassOptions &options;
  const Annotations &annotations;
  OpBuilder builder;
  bool isSigned;
  Ranges ranges;
  bool hasFailed = false;
  DenseMap<std::pair<Value, Type>, Value> quantized;
};

} // namespace

//===----------------------------------------------------------------------===//
// Types and ranges
//===----------------------------------------------------------------------===//

Precision Quantizer::getPrecision(Operation *op) const {
  Precision precision =
      annotations.plan.lookup_or(op, getBasePrecision(options));
  // A table is weights, which have 8 bits.
  return precision == Precision::Int16 && getConstantTable(op)
             ? Precision::EightBits
             : precision;
}

std::optional<Storage> Quantizer::getStorage(TensorKind kind) const {
  if (kind == TensorKind::Float)
    return std::nullopt;
  if (kind == TensorKind::Inferred)
    return Storage{options.int16 ? 16u : 8u, isSigned};
  return Storage{kind == TensorKind::Int16 ? 16u : 8u,
                 kind != TensorKind::UInt8};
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

Grid Quantizer::getDefaultGrid(Value value, unsigned width) {
  if (!options.defaultRange.empty())
    return Grid::covering(options.defaultRange[0], options.defaultRange[1],
                          width);
  emitError(value.getLoc())
      << describe(value) << " has no range to quantize it with: give it a "
      << "FakeQuant, or use "
      << (isa<BlockArgument>(value) ? "--mean_values and --std_dev_values, "
                                    : "")
      << "--representative_data or --default_ranges_min and _max";
  hasFailed = true;
  // Any will do to go on, and find the other such tensors.
  return Grid::covering(-1, 1, width);
}

Grid Quantizer::getGrid(Value value, unsigned width) {
  std::optional<Grid> known = ranges.findForOperand(value, width);
  Grid grid = known ? *known : getDefaultGrid(value, width);
  ranges.settle(value, grid);
  return grid;
}

//===----------------------------------------------------------------------===//
// Rewriting
//===----------------------------------------------------------------------===//

/// Whether the runtime goes from one quantized type to the other in one step.
bool Quantizer::canRequantize(Type from, Type to) const {
  auto source = cast<quant::QuantizedType>(getElementTypeOrSelf(from));
  auto target = cast<quant::QuantizedType>(getElementTypeOrSelf(to));
  int gained = static_cast<int>(target.getStorageTypeIntegralWidth()) -
               static_cast<int>(source.getStorageTypeIntegralWidth());
  return gained == 0 ||
         (source.isSigned() && target.isSigned() &&
          (gained < 0 || options.kernels != KernelSet::LiteRT12));
}

/// LiteRT rounds to an int32 before it clamps, which a mask would overflow.
Value Quantizer::clampForRounding(Value value, const Grid &grid) {
  auto entry = annotations.measured.find(value);
  if (entry == annotations.measured.end())
    return value;
  Interval seen = entry->second.seen;
  double limit = std::ldexp(grid.scale, 30);
  Location loc = getDerivedLocation(value.getLoc(), "/clamped");
  auto getBound = [&](double bound) {
    auto type = RankedTensorType::get({}, builder.getF32Type());
    return createConstant(
        builder, loc, type,
        DenseElementsAttr::get(type, static_cast<float>(bound)));
  };
  if (seen.low < -limit)
    value = MaximumOp::create(builder, loc, value.getType(), value,
                              getBound(grid.getMin()));
  if (seen.high > limit)
    value = MinimumOp::create(builder, loc, value.getType(), value,
                              getBound(grid.getMax()));
  return value;
}

Value Quantizer::getQuantized(Value value, const Grid &grid, bool asSigned) {
  TensorType type = grid.getType(value.getType(), asSigned);
  Value stored = getStored(value);
  Value source =
      stored && canRequantize(stored.getType(), type) ? stored : value;
  if (source.getType() == type)
    return source;
  Value &result = quantized[{source, type}];
  if (result)
    return result;
  if (std::optional<Weights> weights = Weights::get(source))
    return result =
               weights->makeOnGrid(builder, source.getLoc(), grid, asSigned);
  return result = QuantizeOp::create(builder, source.getLoc(), type,
                                     stored ? source
                                            : clampForRounding(source, grid));
}

void Quantizer::setQuantized(Value value, const Grid &grid, bool asSigned) {
  OpBuilder after(builder.getContext());
  after.setInsertionPointAfterValue(value);
  auto real =
      DequantizeOp::create(after, value.getLoc(), value.getType(), value);
  value.replaceAllUsesExcept(real, real);
  value.setType(grid.getType(value.getType(), asSigned));
  ranges.replace(value, real);
}

void Quantizer::quantizeArguments() {
  std::optional<Storage> storage = getStorage(options.inputType);
  Storage inner = storage.value_or(*getStorage(TensorKind::Inferred));
  for (BlockArgument argument : function.getArguments()) {
    if (!isFloat(argument))
      continue;
    if (!options.meanValues.empty()) {
      // real = (stored - mean) / std
      auto scale =
          static_cast<float>(1 / options.stdDevValues[argument.getArgNumber()]);
      double zero = options.meanValues[argument.getArgNumber()] +
                    (inner.isSigned ? 128 : 0);
      if (inner.width == 16 && zero != 128) {
        emitError(argument.getLoc(), "the mean of an int16 input must be 0");
        hasFailed = true;
      } else if (zero < -0.5 || zero > 255.5) {
        emitWarning(argument.getLoc())
            << "the mean of " << describe(argument) << " is outside its "
            << "type, so its range is moved to reach zero";
      }
      auto level =
          static_cast<int32_t>(std::lround(std::clamp(zero, 0.0, 255.0)));
      ranges.settle(argument, inner.width == 16 ? Grid{scale, 32768, 16}
                                                : Grid{scale, level});
    }
    if (!storage)
      continue;
    bool isUnbounded = ranges.isUnbounded(argument);
    if (isUnbounded && !argument.use_empty()) {
      emitWarning(argument.getLoc())
          << describe(argument)
          << " stays in float: it has values that no integer type holds";
      continue;
    }
    bool isUnread = argument.use_empty() &&
                    !ranges.findForOperand(argument, storage->width);
    setQuantized(argument,
                 isUnread ? Grid::covering(0, 0, storage->width)
                          : getGrid(argument, storage->width),
                 storage->isSigned);
  }
}

void Quantizer::quantizeLayer(Operation *op, const LayerOperands &layer,
                              unsigned width) {
  OpOperand &input = op->getOpOperand(layer.input);
  OpOperand &filter = op->getOpOperand(1);
  OpOperand &biasOperand = op->getOpOperands().back();
  Grid inputGrid = getGrid(input.get(), width);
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
    Grid grid = getGrid(filter.get(), 8);
    if (isSigned)
      grid = grid.getSymmetric();
    grid.scale = std::max(grid.scale, *llvm::max_element(least));
    scales = {grid.scale};
    filter.set(getQuantized(filter.get(), grid, isSigned));
  }

  // Only an int64 bias makes LiteRT add up int16 products in 64 bits.
  auto filterType = dyn_cast<RankedTensorType>(filter.get().getType());
  if (!bias && width == 16 && isa<FullyConnectedOp>(op) && filterType &&
      !filterType.isDynamicDim(0))
    bias = Weights::getZeros(filterType.getDimSize(0));
  if (!bias)
    return;
  for (float &scale : scales)
    scale =
        std::max(scale * inputGrid.scale, std::numeric_limits<float>::min());
  biasOperand.set(bias->makeSymmetric(builder, biasOperand.get().getLoc(),
                                      scales, bias->getShape().size() - 1, 32));
}

/// Puts all float operands on one grid, and returns it.
Grid Quantizer::quantizeSharedOperands(Operation *op, unsigned width) {
  std::optional<Grid> grid;
  if (!llvm::hasSingleElement(getFloatOperands(op)))
    grid = ranges.findForResult(op->getResult(0), width);
  if (!grid) {
    for (OpOperand &operand : getFloatOperands(op)) {
      Grid own = getGrid(operand.get(), width);
      grid = grid ? grid->join(own) : own;
    }
  }
  for (OpOperand &operand : getFloatOperands(op))
    operand.set(getQuantized(operand.get(), *grid, isSigned));
  return *grid;
}

std::optional<Grid> Quantizer::quantizeEachOperand(Operation *op,
                                                   unsigned width) {
  std::optional<Grid> grid;
  for (OpOperand &operand : op->getOpOperands()) {
    // The weights of a hybrid op are quantized already.
    bool isWeights = isa<BatchMatMulOp>(op) && getConstant(operand.get());
    if (!isFloat(operand.get()) && !isWeights)
      continue;
    grid = getGrid(operand.get(), width);
    grid->scale = std::max(grid->scale, getLeastOperandScale(op));
    Value stored = getQuantized(
        operand.get(), isWeights ? grid->getSymmetric() : *grid, isSigned);
    // Rounding can make a variance negative, and LiteRT stops at that.
    if (isa<RsqrtOp>(op) && grid->zeroLevel != 0)
      stored = ReluOp::create(builder,
                              getDerivedLocation(stored.getLoc(), "/clamped"),
                              stored.getType(), stored);
    operand.set(stored);
  }
  return grid;
}

void Quantizer::quantizeOp(Operation *op, RangeRule rule, unsigned width) {
  std::optional<Grid> required = getFixedGrid(op, width);
  std::optional<Grid> fallback;
  if (std::optional<LayerOperands> layer = getLayerOperands(op))
    quantizeLayer(op, *layer, width);
  else if (rule == RangeRule::Picks || rule == RangeRule::Blends)
    required = quantizeSharedOperands(op, width);
  else if (std::optional<Grid> last = quantizeEachOperand(op, width);
           rule != RangeRule::Free)
    fallback = last;
  if (op->getAttr("asymmetric_quantize_inputs"))
    op->setAttr("asymmetric_quantize_inputs", builder.getBoolAttr(false));
  // LiteRT's form for scales that are powers of two takes only some of them.
  if (width == 16 && isa<AddOp, SubOp>(op))
    op->removeAttr("pot_scale_int16");

  for (Value result : op->getResults()) {
    if (!isFloat(result))
      continue;
    std::optional<Grid> grid =
        required ? required : ranges.findForResult(result, width);
    if (!grid)
      grid = fallback ? *fallback : getDefaultGrid(result, width);
    grid->scale = std::max(grid->scale, getLeastResultScale(op));
    setQuantized(result, *grid, isSigned);
  }
}

std::string Quantizer::findObstacle(Operation *op) {
  StringRef type = getPrecision(op) == Precision::Int16 ? "int16"
                   : isSigned                           ? "int8"
                                                        : "uint8";
  std::string lack = llvm::formatv(
      "{0} has no {1} kernel for it as it is",
      options.kernels == KernelSet::TFLiteMicro ? "TFLite Micro" : "LiteRT",
      type);
  if (getFloatOperands(op).empty() || getRule(op) == RangeRule::None)
    return lack;
  // A layer refuses weights that are not finite.
  for (Value value : llvm::concat<Value>(op->getOperands(), op->getResults()))
    if (isFloat(value) && !(getLayerOperands(op) && getConstant(value)) &&
        ranges.isUnbounded(value))
      return describe(value) + " has values that no integer type holds";
  // LiteRT's comparisons can only scale their operands down.
  if (isComparison(op))
    for (OpOperand &operand : getFloatOperands(op))
      if (getGrid(operand.get(), 8).scale >= 1)
        return lack;
  return "";
}

void Quantizer::visit(Operation *op) {
  builder.setInsertionPoint(op);
  if (auto quantize = dyn_cast<QuantizeOp>(op)) {
    Value stored = getStored(quantize.getInput());
    if (stored && stored.getType() == quantize.getType())
      quantize.replaceAllUsesWith(stored);
    else if (stored && Grid::of(quantize.getType()) &&
             canRequantize(stored.getType(), quantize.getType()))
      quantize.getInputMutable().set(stored);
    return;
  }
  Precision precision = getPrecision(op);
  if (isa<DequantizeOp>(op) || op->getNumOperands() == 0 ||
      precision == Precision::Float ||
      (getFloatOperands(op).empty() &&
       llvm::none_of(op->getResults(), isFloat)))
    return;
  if (std::string obstacle = findObstacle(op); !obstacle.empty())
    emitWarning(op->getLoc())
        << "'" << op->getName() << "' stays in float: " << obstacle;
  else
    quantizeOp(op, getRule(op), precision == Precision::Int16 ? 16 : 8);
}

void Quantizer::quantizeResults(func::ReturnOp op) {
  std::optional<Storage> storage = getStorage(options.outputType);
  if (!storage)
    return;
  builder.setInsertionPoint(op);
  for (OpOperand &operand : getFloatOperands(op)) {
    Value value = operand.get();
    // What a custom op gives in float may be class numbers or counts.
    if (!value.getDefiningOp<CustomOp>() && !ranges.isUnbounded(value))
      operand.set(getQuantized(value, getGrid(value, storage->width),
                               storage->isSigned));
  }
}

LogicalResult Quantizer::run() {
  Block &body = function.front();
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

static LogicalResult checkOptions(func::FuncOp function,
                                  const TFLQuantizePassOptions &options) {
  auto reject = [&] { return emitError(function.getLoc()); };
  auto isFinite = [](double x) { return std::isfinite(static_cast<float>(x)); };
  ArrayRef<double> range = options.defaultRange;
  if (!range.empty() && (range.size() != 2 || range[0] >= range[1] ||
                         !isFinite(range[1] - range[0])))
    return reject() << "the default range needs a finite min below its max";
  if (options.int16 && options.useUnsigned)
    return reject() << "int16 and unsigned do not go together";
  if (!function.getBody().hasOneBlock() ||
      !isa<func::ReturnOp>(function.front().back()))
    return reject() << "only a function of one block can be quantized";
  return checkInputStatistics(function, options.meanValues,
                              options.stdDevValues);
}

static LogicalResult quantizeFunction(func::FuncOp function,
                                      const TFLQuantizePassOptions &options,
                                      Annotations &annotations) {
  if (failed(checkOptions(function, options)))
    return failure();
  FailureOr<Plan> kept = planToKeepFloat(function, options.keepFloat);
  if (failed(kept))
    return failure();
  annotations.plan.insert_range(*kept);
  Precision base = getBasePrecision(options);
  if (failed(
          readAnnotations(function, base, !options.useUnsigned, annotations)))
    return failure();
  completePlan(function, base, annotations.plan);
  return Quantizer(function, options, annotations).run();
}

LogicalResult quantize(ArrayRef<func::FuncOp> functions,
                       const TFLQuantizePassOptions &options,
                       const Annotations &known) {
  // All are split before any op is erased, whose address a new one could get.
  auto shares = llvm::map_to_vector<1>(functions, [&](func::FuncOp function) {
    return known.restrictTo(function);
  });
  bool isSound = true;
  for (auto [function, share] : llvm::zip_equal(functions, shares))
    isSound &= succeeded(quantizeFunction(function, options, share));
  return success(isSound);
}

} // namespace mlir::tosa_opt::tfl
