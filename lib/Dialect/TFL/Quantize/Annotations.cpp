//===- Annotations.cpp - The ranges in a float graph ----------------------===//

#include "Dialect/TFL/Quantize/Annotations.h"

#include "Dialect/TF/IR/Node.h"
#include "Dialect/TFL/IR/BuiltinInfo.h"
#include "Dialect/TFL/IR/ShapeQuery.h"
#include "Dialect/TFL/Quantize/Rules.h"
#include "Dialect/TFL/Quantize/Weights.h"
#include "Quant/FakeQuant.h"
#include "Support/Constants.h"
#include "Support/SourceLocation.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"
#include "tosa-opt/Quant/Quantization.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/PatternMatch.h"

#include <cmath>

namespace mlir::tosa_opt::tfl {
namespace {

class AnnotationReader {
public:
  AnnotationReader(MLIRContext *context, Precision base, bool isSigned,
                   Annotations &annotations)
      : rewriter(context), base(base), isSigned(isSigned),
        annotations(annotations) {}

  LogicalResult readStatistics(Operation *op);
  LogicalResult visit(Operation *op);

private:
  void replace(Operation *op, Value value);
  LogicalResult readFakeQuant(Operation *op);
  void foldDequantize(DequantizeOp op);
  void foldLayout(Operation *op);
  void rewriteAsProduct(Operation *op);
  void splitSquaredDifference(SquaredDifferenceOp op);

  IRRewriter rewriter;
  Precision base;
  bool isSigned;
  Annotations &annotations;
};

} // namespace

Annotations Annotations::restrictTo(func::FuncOp function) const {
  Annotations share;
  auto take = [&](Value value) {
    if (auto entry = measured.find(value); entry != measured.end())
      share.measured.insert(*entry);
  };
  llvm::for_each(function.getArguments(), take);
  function.walk([&](Operation *op) {
    llvm::for_each(op->getResults(), take);
    if (auto entry = plan.find(op); entry != plan.end())
      share.plan.insert(*entry);
  });
  return share;
}

void AnnotationReader::replace(Operation *op, Value value) {
  if (auto entry = annotations.measured.find(op->getResult(0));
      entry != annotations.measured.end()) {
    Measurement measurement = entry->second;
    annotations.measured.erase(entry);
    annotations.measured.try_emplace(value, measurement);
  }
  if (auto entry = annotations.plan.find(op); entry != annotations.plan.end()) {
    Precision precision = entry->second;
    annotations.plan.erase(entry);
    annotations.plan[value.getDefiningOp()] = precision;
  }
  rewriter.replaceOp(op, value);
}

LogicalResult AnnotationReader::readStatistics(Operation *op) {
  if (op->getName().getStringRef() != "quantfork.stats")
    return success();
  auto range = op->getAttrOfType<DenseFPElementsAttr>("layerStats");
  if (op->getNumOperands() != 1 || op->getNumResults() != 1 || !range ||
      range.size() != 2 || !isReadable(range) ||
      op->getOperand(0).getType() != op->getResult(0).getType())
    return op->emitOpError("needs one tensor, and two floats in layerStats");
  SmallVector<double> bounds = readFloats(range);
  if (!(bounds[0] <= bounds[1]) ||
      !std::isfinite(static_cast<float>(bounds[1] - bounds[0])))
    return op->emitOpError("needs a finite range");
  // Calibration has measured this op's result too, and counts for more.
  annotations.measured.erase(op->getResult(0));
  annotations.plan.erase(op);
  annotations.measured.try_emplace(op->getOperand(0),
                                   Measurement{{bounds[0], bounds[1]}});
  rewriter.replaceOp(op, op->getOperands());
  return success();
}

static bool isFakeQuant(Operation *op) {
  return isa<FakeQuantOp>(op) ||
         llvm::is_contained({"tf.FakeQuantWithMinMaxArgs",
                             "tf.FakeQuantWithMinMaxVars",
                             "tf.FakeQuantWithMinMaxVarsPerChannel"},
                            op->getName().getStringRef());
}

/// The `min` or `max` of each channel, from an operand or else an attribute.
static SmallVector<double> getBounds(Operation *op, unsigned operand,
                                     StringRef name, double absent) {
  if (op->getNumOperands() == 1) {
    auto attr = op->getAttrOfType<FloatAttr>(name);
    return {attr ? attr.getValueAsDouble() : absent};
  }
  if (op->getNumOperands() != 3 || !isFloat(op->getOperand(operand)))
    return {};
  ElementsAttr elements = getConstant(op->getOperand(operand));
  return isFoldable(elements) ? readFloats(elements) : SmallVector<double>();
}

LogicalResult AnnotationReader::readFakeQuant(Operation *op) {
  if (failed(tf::verifyAttr<FloatAttr>(op, "min", "a float")) ||
      failed(tf::verifyAttr<FloatAttr>(op, "max", "a float")) ||
      failed(tf::verifyAttr<IntegerAttr>(op, "num_bits", "an integer")) ||
      failed(tf::verifyAttr<BoolAttr>(op, "narrow_range", "a boolean")))
    return failure();
  SmallVector<double> mins = getBounds(op, 1, "min", -6);
  SmallVector<double> maxes = getBounds(op, 2, "max", 6);
  if (mins.empty() || mins.size() != maxes.size() || op->getNumResults() != 1 ||
      !isFloat(op->getOperand(0)) || !isFloat(op->getResult(0)))
    return op->emitOpError("needs f32, and constants for its min and max");
  auto bitsAttr = op->getAttrOfType<IntegerAttr>("num_bits");
  auto narrowAttr = op->getAttrOfType<BoolAttr>("narrow_range");
  uint64_t bits = bitsAttr ? bitsAttr.getValue().getLimitedValue() : 8;
  if (bits < 2 || bits > 16)
    return op->emitOpError("needs num_bits from 2 to 16");

  SmallVector<NudgedRange> ranges;
  std::optional<Grid> grid;
  for (auto [min, max] : llvm::zip_equal(mins, maxes)) {
    if (min >= max || !std::isnormal(static_cast<float>((max - min) / 65536)))
      return op->emitOpError("needs a finite range with min below max");
    const NudgedRange &range = ranges.emplace_back(
        nudge(min, max, bits, narrowAttr && narrowAttr.getValue()));
    Grid own = bits == 8 ? Grid{range.scale, range.zeroPoint}
                         : Grid::covering(range.min, range.max);
    grid = grid ? grid->join(own) : own;
  }

  Value input = op->getOperand(0);
  std::optional<Weights> weights = Weights::get(input);
  if (!weights) {
    // An activation has one grid, which cannot hold each channel to its range.
    if (ranges.size() > 1) {
      auto type = RankedTensorType::get(ranges.size(), rewriter.getF32Type());
      auto getBound = [&](float NudgedRange::*end) {
        return createConstant(
            rewriter, op->getLoc(), type,
            makeFloatConstant(type, [&](int64_t i) { return ranges[i].*end; }));
      };
      input = MaximumOp::create(rewriter, op->getLoc(), input.getType(), input,
                                getBound(&NudgedRange::min));
      input = MinimumOp::create(rewriter, op->getLoc(), input.getType(), input,
                                getBound(&NudgedRange::max));
    }
    Value quantized =
        QuantizeOp::create(rewriter, op->getLoc(),
                           grid->getType(input.getType(), isSigned), input);
    replace(op, DequantizeOp::create(rewriter, op->getLoc(),
                                     op->getResult(0).getType(), quantized));
    return success();
  }

  // Channels are the last dimension.
  for (auto [i, x] : llvm::enumerate(weights->getValues())) {
    const NudgedRange &range = ranges[i % ranges.size()];
    float offset = std::clamp(x, range.min, range.max) - range.min;
    float level = std::floor(offset / range.scale + 0.5f);
    x = (level + std::round(range.min / range.scale)) * range.scale;
  }
  Value rounded = weights->makeFloat(rewriter, input.getLoc());
  annotations.scales[rounded] = llvm::map_to_vector(
      ranges, [](const NudgedRange &range) { return range.scale; });
  if (ranges.size() == 1)
    annotations.grids[rounded] = *grid;
  replace(op, rounded);
  return success();
}

void AnnotationReader::foldDequantize(DequantizeOp op) {
  Value source = op.getInput();
  std::optional<Grid> grid = Grid::of(source.getType());
  auto quantize = source.getDefiningOp<QuantizeOp>();
  if (grid && grid->isWide())
    grid.reset();
  if (quantize && grid)
    source = quantize.getInput();
  std::optional<Weights> weights = Weights::get(source);
  if (!weights || !isFloat(op))
    return;
  if (quantize)
    weights = Weights::get(
        weights->makeOnGrid(rewriter, source.getLoc(), *grid, isSigned));
  Value real = weights->makeFloat(rewriter, source.getLoc());
  if (grid) {
    annotations.grids[real] = *grid;
    annotations.scales[real] = {grid->scale};
  }
  replace(op, real);
}

/// TensorFlow rounds a filter in its own layout, which is not LiteRT's.
void AnnotationReader::foldLayout(Operation *op) {
  Value input = op->getOperand(0);
  auto type = cast<ShapedType>(op->getResult(0).getType());
  ElementsAttr elements = getConstant(input);
  if (!elements || !isFloat(input) || !isFloat(op->getResult(0)) ||
      !type.hasStaticShape() || type.getNumElements() != elements.size())
    return;
  if (auto transpose = dyn_cast<TransposeOp>(op)) {
    std::optional<Dims> order = ShapeQuery(op).getInts(transpose.getPerm());
    if (!order || llvm::any_of(*order, [](int64_t i) { return i < 0; }) ||
        !isPermutationVector(*order))
      return;
    elements = transposeConstant(elements, *order);
  }
  Value folded = createConstant(rewriter, input.getLoc(), type,
                                reinterpretConstant(elements, type));
  SmallVector<float> scales = annotations.scales.lookup(input);
  annotations.scales[folded] = std::move(scales);
  if (auto entry = annotations.grids.find(input);
      entry != annotations.grids.end())
    annotations.grids.try_emplace(folded, Grid(entry->second));
  replace(op, folded);
}

/// -x, x * x and x / constant have no int8 kernel, but a product has.
void AnnotationReader::rewriteAsProduct(Operation *op) {
  Value x = op->getOperand(0);
  if (!isFloat(x))
    return;
  Value factor = x;
  Activation activation = Activation::NONE;
  if (isa<NegOp>(op)) {
    auto scalar = RankedTensorType::get({}, rewriter.getF32Type());
    factor = createConstant(rewriter, op->getLoc(), scalar,
                            DenseElementsAttr::get(scalar, -1.0f));
  } else if (auto quotient = dyn_cast<DivOp>(op)) {
    std::optional<Weights> divisor = Weights::get(quotient.getRhs());
    if (!divisor)
      return;
    for (float &value : divisor->getValues())
      value = 1 / value;
    if (!divisor->isFinite())
      return;
    factor = divisor->makeFloat(rewriter, quotient.getRhs().getLoc());
    activation = quotient.getFusedActivationFunction();
  }
  replace(op, MulOp::create(rewriter, op->getLoc(), op->getResult(0).getType(),
                            x, factor, activation));
}

/// (a - b)^2 has no int16 kernel, but a difference and a product have.
void AnnotationReader::splitSquaredDifference(SquaredDifferenceOp op) {
  if (!isFloat(op))
    return;
  Location loc = getDerivedLocation(op.getLoc(), "/difference");
  Value difference = SubOp::create(rewriter, loc, op.getType(), op.getLhs(),
                                   op.getRhs(), Activation::NONE);
  if (auto square = annotations.measured.find(op);
      square != annotations.measured.end())
    annotations.measured.try_emplace(
        difference, Measurement{Interval::within(
                        std::sqrt(square->second.seen.getMagnitude()))});
  annotations.plan[difference.getDefiningOp()] = Precision::Int16;
  replace(op, MulOp::create(rewriter, op.getLoc(), op.getType(), difference,
                            difference, Activation::NONE));
}

LogicalResult AnnotationReader::visit(Operation *op) {
  rewriter.setInsertionPoint(op);
  if (isFakeQuant(op))
    return readFakeQuant(op);
  bool isProduct = becomesProduct(op, annotations.plan.lookup_or(op, base));
  if (auto dequantize = dyn_cast<DequantizeOp>(op))
    foldDequantize(dequantize);
  else if (onlyChangesShape(op) || isa<TransposeOp>(op))
    foldLayout(op);
  else if (isProduct && isa<SquaredDifferenceOp>(op))
    splitSquaredDifference(cast<SquaredDifferenceOp>(op));
  else if (isProduct)
    rewriteAsProduct(op);
  return success();
}

LogicalResult readAnnotations(func::FuncOp function, Precision base,
                              bool isSigned, Annotations &annotations) {
  AnnotationReader reader(function.getContext(), base, isSigned, annotations);
  bool isSound = true;
  function.getBody().walk(
      [&](Operation *op) { isSound &= succeeded(reader.readStatistics(op)); });
  function.getBody().walk(
      [&](Operation *op) { isSound &= succeeded(reader.visit(op)); });
  return success(isSound);
}

LogicalResult checkInputStatistics(func::FuncOp function,
                                   ArrayRef<double> means,
                                   ArrayRef<double> deviations) {
  size_t count = function.getNumArguments();
  if ((!means.empty() || !deviations.empty()) &&
      (means.size() != count || deviations.size() != count))
    return emitError(function.getLoc(), "the model has ")
           << count << " input(s), but there are " << means.size()
           << " mean_values and " << deviations.size() << " std_dev_values";
  for (auto [mean, deviation] : llvm::zip_equal(means, deviations))
    if (!std::isfinite(mean) || deviation <= 0 ||
        !std::isnormal(static_cast<float>(1 / deviation)))
      return emitError(function.getLoc(),
                       "each of std_dev_values must be above zero, and each of "
                       "mean_values finite");
  return success();
}

} // namespace mlir::tosa_opt::tfl
