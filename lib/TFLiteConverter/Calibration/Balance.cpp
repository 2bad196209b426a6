//===- Balance.cpp - Move outlier channels into the weights ---------------===//

#include "TFLiteConverter/Calibration/Balance.h"

#include "Dialect/TFL/Quantize/Weights.h"
#include "Support/Constants.h"
#include "Support/DeadOps.h"
#include "Support/SourceLocation.h"
#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include <cmath>

namespace mlir::tosa_opt::converter {

using namespace tfl;

namespace {
/// A constant operand whose `axis` runs along the channels.
struct Factor {
  OpOperand *operand;
  int64_t axis;
};

/// What must change for the channels of one tensor to be divided.
struct Site {
  bool addProducer(Value value);
  bool addConsumers(Value value);

  int64_t channels;
  SmallVector<Factor> divided = {}, multiplied = {};
  /// The ops whose results change.
  SmallVector<Operation *> changed = {};
  /// For each channel: the greatest magnitude, and the sum of squares.
  std::vector<double> peaks = {}, energies = {};
  int64_t rows = 0;
};
} // namespace

static int64_t getSize(Value value, int64_t axis) {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  if (!type || type.getRank() == 0)
    return ShapedType::kDynamic;
  return axis < 0 ? type.getShape().back() : type.getDimSize(axis);
}

static std::optional<Factor> getFactor(OpOperand &operand, int64_t axis,
                                       int64_t channels) {
  Value value = operand.get();
  if (!isFloat(value) || !isFoldable(getConstant(value)) ||
      getConstant(value).empty() || getSize(value, axis) != channels)
    return std::nullopt;
  return Factor{&operand, axis < 0
                              ? cast<ShapedType>(value.getType()).getRank() - 1
                              : axis};
}

/// Whether dividing a channel before `op` is the same as dividing it after.
static bool passesScale(Operation *op) {
  return (onlyChangesShape(op) || isa<ReluOp>(op)) &&
         getSize(op->getOperand(0), -1) == getSize(op->getResult(0), -1);
}

bool Site::addProducer(Value value) {
  Operation *op = value.getDefiningOp();
  if (!op)
    return false;
  if (auto activation =
          op->getAttrOfType<StringAttr>("fused_activation_function");
      activation && activation != "NONE" && activation != "RELU")
    return false;
  changed.push_back(op);
  auto divide = [&](OpOperand &operand, int64_t axis) {
    std::optional<Factor> factor = getFactor(operand, axis, channels);
    if (factor)
      divided.push_back(*factor);
    return factor.has_value();
  };
  auto recurse = [&](Value operand) {
    return operand.hasOneUse() && addProducer(operand);
  };
  if (std::optional<LayerOperands> layer = getLayerOperands(op)) {
    OpOperand &bias = op->getOpOperands().back();
    return divide(op->getOpOperand(1), layer->channelAxis) &&
           (isa<NoneType>(bias.get().getType()) || divide(bias, -1));
  }
  if (!isa<AddOp, MulOp>(op))
    return passesScale(op) && recurse(op->getOperand(0));
  unsigned constant = getConstant(op->getOperand(0)) ? 0 : 1;
  return divide(op->getOpOperand(constant), -1) &&
         (isa<MulOp>(op) || recurse(op->getOperand(1 - constant)));
}

bool Site::addConsumers(Value value) {
  for (OpOperand &use : value.getUses()) {
    Operation *op = use.getOwner();
    if (onlyChangesShape(op) && passesScale(op)) {
      changed.push_back(op);
      if (!addConsumers(op->getResult(0)))
        return false;
      continue;
    }
    if (!isa<Conv2DOp, FullyConnectedOp>(op) || use.getOperandNumber() != 0)
      return false;
    std::optional<Factor> filter = getFactor(op->getOpOperand(1), -1, channels);
    if (!filter)
      return false;
    multiplied.push_back(*filter);
  }
  return !multiplied.empty();
}

/// The expected squared error that 8 bits put into the layers' results, if each
/// channel is divided by its entry of `scales`.
static double estimateError(const Site &site, ArrayRef<Weights> filters,
                            ArrayRef<double> scales) {
  double peak = 0, energy = 0;
  for (auto [c, scale] : llvm::enumerate(scales)) {
    peak = std::max(peak, site.peaks[c] / scale);
    energy +=
        site.energies[c] / (scale * scale) / static_cast<double>(site.rows);
  }
  double error = 0;
  for (const Weights &filter : filters)
    filter.forEachRun(0, [&](size_t, size_t, ArrayRef<float> row) {
      double rowPeak = 0, rowEnergy = 0;
      for (auto [i, weight] : llvm::enumerate(row)) {
        double scaled = weight * scales[i % scales.size()];
        rowPeak = std::max(rowPeak, std::abs(scaled));
        rowEnergy += scaled * scaled;
      }
      // The rounding of each factor, times the other factor.
      size_t taps = row.size() / scales.size();
      error += peak * peak * rowEnergy +
               rowPeak * rowPeak * energy * static_cast<double>(taps);
    });
  return error;
}

/// Tries (peak / median)^p for the channels above the median. None if no p
/// takes a quarter off the error.
static std::vector<double> chooseScales(const Site &site) {
  std::vector<double> sorted = site.peaks;
  llvm::sort(sorted);
  double median = sorted[sorted.size() / 2];
  SmallVector<Weights> filters;
  for (const Factor &factor : site.multiplied)
    filters.push_back(*Weights::get(factor.operand->get()));
  if (!std::isnormal(sorted.back() / median))
    return {};

  std::vector<double> best, scales(site.channels, 1);
  double leastError = 0.75 * estimateError(site, filters, scales);
  for (double power : {0.25, 0.5, 0.75, 1.0}) {
    for (auto [scale, peak] : llvm::zip_equal(scales, site.peaks))
      scale = std::pow(std::max(peak / median, 1.0), power);
    if (double error = estimateError(site, filters, scales);
        error < leastError) {
      leastError = error;
      best = scales;
    }
  }
  return best;
}

static void scaleChannels(const Factor &factor, ArrayRef<double> scales,
                          bool divides) {
  Value old = factor.operand->get();
  Weights weights = *Weights::get(old);
  weights.forEachRun(
      factor.axis, [&](size_t channel, size_t start, ArrayRef<float> run) {
        for (float &x : weights.getValues().slice(start, run.size()))
          x = static_cast<float>(divides ? x / scales[channel]
                                         : x * scales[channel]);
      });
  OpBuilder builder(factor.operand->getOwner());
  factor.operand->set(weights.makeFloat(builder, old.getLoc()));
}

static llvm::MapVector<Value, Site>
findSites(ArrayRef<func::FuncOp> signatures) {
  llvm::MapVector<Value, Site> sites;
  for (func::FuncOp function : signatures)
    for (Value value : accuracy::findComputedTensors(function)) {
      Site site{getSize(value, -1)};
      // The tensor before a reshape is the site for both.
      if (isFloat(value) && site.channels > 1 &&
          !onlyChangesShape(value.getDefiningOp()) && site.addProducer(value) &&
          site.addConsumers(value)) {
        site.peaks.resize(site.channels);
        site.energies.resize(site.channels);
        sites.insert({value, std::move(site)});
      }
    }
  return sites;
}

llvm::Expected<size_t> balanceChannels(ArrayRef<func::FuncOp> signatures,
                                       Observer &observer) {
  llvm::MapVector<Value, Site> sites = findSites(signatures);
  if (sites.empty())
    return 0;
  auto add = [&](Value value, const Array &array) {
    auto *entry = sites.find(value);
    if (entry == sites.end())
      return;
    Site &site = entry->second;
    for (ArrayRef<float> values = accuracy::getFloats(array); !values.empty();
         values = values.drop_front(site.channels), ++site.rows)
      for (auto [x, peak, energy] :
           llvm::zip(values, site.peaks, site.energies)) {
        peak = std::max<double>(peak, std::abs(x));
        energy += x * x;
      }
  };
  if (llvm::Error error = observer.forEachTensor(add))
    return error;

  size_t count = 0;
  for (const Site &site : llvm::make_second_range(sites)) {
    std::vector<double> scales = chooseScales(site);
    if (scales.empty())
      continue;
    ++count;
    for (const Factor &factor : site.divided)
      scaleChannels(factor, scales, /*divides=*/true);
    for (const Factor &factor : site.multiplied)
      scaleChannels(factor, scales, /*divides=*/false);
    for (Operation *op : site.changed)
      op->setLoc(getDerivedLocation(op->getLoc(), "/balanced"));
  }
  if (count != 0)
    for (func::FuncOp function : signatures)
      eraseDeadOps(function);
  return count;
}

} // namespace mlir::tosa_opt::converter
