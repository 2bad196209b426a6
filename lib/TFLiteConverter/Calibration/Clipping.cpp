//===- Clipping.cpp - The 8-bit range with the least error ----------------===//

#include "TFLiteConverter/Calibration/Clipping.h"

#include "tosa-opt/Dialect/TFL/IR/TFLOps.h"

#include <array>
#include <numeric>

namespace mlir::tosa_opt::converter {

namespace {
class Histogram {
public:
  explicit Histogram(Interval range) : range(range), counts(kBins) {}

  /// Leaves out zero, which every grid has.
  void add(ArrayRef<float> values) {
    double scale = kBins / (range.high - range.low);
    for (float x : values)
      if (x != 0 && x >= range.low && x <= range.high)
        ++counts[std::min(static_cast<size_t>((x - range.low) * scale),
                          kBins - 1)];
  }

  Interval findBestRange() const;

private:
  static constexpr size_t kBins = 2048;

  double getEdge(size_t bin) const {
    return range.low +
           (range.high - range.low) * static_cast<double>(bin) / kBins;
  }

  Interval range;
  std::vector<int64_t> counts;
};
} // namespace

/// For each number of bins that are cut off from the start of `counts`, the sum
/// of the squared distances from there to the cut, in bins.
template <typename Range>
static std::vector<double> getClippingErrors(Range counts) {
  std::vector<double> errors = {0};
  double count = 0, distance = 0;
  for (double added : counts) {
    // Each distance d becomes d + 1, and the new bin's values are at 1/2.
    errors.push_back(errors.back() + 2 * distance + count + added / 4);
    distance += count + added / 2;
    count += added;
  }
  return errors;
}

Interval Histogram::findBestRange() const {
  std::array<std::vector<double>, 2> errors = {
      getClippingErrors(ArrayRef(counts)),
      getClippingErrors(llvm::reverse(counts))};
  auto zero =
      static_cast<size_t>(-range.low / (range.high - range.low) * kBins);
  std::array<size_t, 2> limits = {zero, kBins - std::min(zero + 1, kBins)},
                        cuts = {0, 0};
  double total = std::accumulate(counts.begin(), counts.end(), 0.0);
  auto getError = [&](std::array<size_t, 2> tried) {
    double step = static_cast<double>(kBins - tried[0] - tried[1]) / 255;
    return errors[0][tried[0]] + errors[1][tried[1]] + total * step * step / 12;
  };
  // The error is convex, so the two ends settle in a few turns.
  for (size_t side : {0, 1, 0, 1, 0, 1})
    for (size_t cut : llvm::seq(limits[side])) {
      std::array<size_t, 2> tried = cuts;
      tried[side] = cut;
      if (total > 0 && getError(tried) < getError(cuts))
        cuts = tried;
    }
  return {getEdge(cuts[0]), getEdge(kBins - cuts[1])};
}

/// Whether the largest values of `value` are the ones that count: a caller or a
/// softmax looks for the maximum.
static bool needsItsPeaks(Value value) {
  return llvm::any_of(value.getUsers(), [](Operation *user) {
    return isa<func::ReturnOp, tfl::ArgMaxOp, tfl::ArgMinOp, tfl::CustomOp,
               tfl::LogisticOp, tfl::SoftmaxOp>(user) ||
           ((tfl::onlyChangesShape(user) || isa<tfl::TransposeOp>(user)) &&
            needsItsPeaks(user->getResult(0)));
  });
}

llvm::Error clipRanges(Observer &observer, Measurements &measurements) {
  DenseMap<Value, Histogram> histograms;
  for (const auto &[value, measurement] : measurements) {
    Interval range = measurement.seen;
    if (measurement.useful.contains(range) &&
        std::isnormal(range.high - range.low) && !needsItsPeaks(value))
      histograms.try_emplace(value, range);
  }
  if (llvm::Error error =
          observer.forEachTensor([&](Value value, const Array &array) {
            if (auto entry = histograms.find(value); entry != histograms.end())
              entry->second.add(accuracy::getFloats(array));
          }))
    return error;
  for (const auto &[value, histogram] : histograms)
    measurements.find(value)->second.narrow = histogram.findBestRange();
  return llvm::Error::success();
}

} // namespace mlir::tosa_opt::converter
