//===- Contractions.cpp - Convolutions and matrix products ----------------===//
//
// Each step of the inner loop is an outer product: one group of channels of
// each pixel, in all lanes, times one vector of weights for each strip.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Kernels/Instructions.h"
#include "CodeGen/Kernels/Tiles.h"
#include "Support/Constants.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/Endian.h"

#include <cstring>

namespace mlir::tosa_opt::codegen {

/// The tile that fits the registers and takes the fewest cycles, on a core that
/// starts one product and one load a cycle and needs 8 sums in flight.
static Tiling chooseTiling(const Stencil &stencil, const CPU &target) {
  constexpr int64_t kMaxStrips = 8, kMaxPixels = 14;
  constexpr double kSumsInFlight = 8, kLoadCost = 0.25, kExtraCodeCost = 1.01;
  int64_t lanes = getStripLanes(stencil, target);
  // One register holds the input, and one any product that is not fused.
  bool isFused = isa<FloatType>(stencil.getAccumulatorType())
                     ? target.hasFusedMultiplyAdd
                     : target.hasMixedByteDot || !target.triple.isX86();
  int64_t registers = target.vectorRegisters - (isFused ? 1 : 2);

  std::optional<Tiling> best;
  double least = 0;
  for (int64_t strips = 1; strips <= kMaxStrips; ++strips) {
    int64_t limit = std::min(registers / strips - 1, kMaxPixels);
    for (; limit > 0; --limit) {
      int64_t pixels = balancePixels(stencil.x.outputs, limit);
      Tiling tiling(stencil, pixels, strips, lanes);
      auto getStepCost = [&](int64_t count) {
        return std::max<double>(pixels * count, kSumsInFlight) +
               kLoadCost * (pixels + 2 * count);
      };
      double cost = tiling.fullPanels * getStepCost(strips);
      if (int64_t count = tiling.rest.size()) {
        if (count > strips)
          continue;
        cost = (cost + getStepCost(count)) * kExtraCodeCost;
      }
      cost *= llvm::divideCeilSigned(stencil.x.outputs, pixels);
      if (!best || cost < least) {
        best = tiling;
        least = cost;
      }
    }
  }
  return *best;
}

namespace {
/// Constant weights in the order in which the kernel reads them: by panel, by
/// step, by filter, and last the channels of a group. If a run of channels is
/// not a whole number of groups, its last step starts earlier and overlaps the
/// one before. The channels that it reads again have weights of zero.
class Packing {
public:
  Packing(const Stencil &stencil, const Tiling &tiling)
      : stencil(stencil), tiling(tiling), group(stencil.getGroup()),
        run(stencil.getRunLength()),
        stepsPerRun(llvm::divideCeilSigned(run, group)),
        steps(stencil.getDepth() / run * stepsPerRun) {}

  int64_t getStepsPerRow() const { return steps / stencil.y.taps; }
  /// The offset, in filters, of the weights for the first strip.
  Index locate(const Index &panel, ArrayRef<Strip> strips,
               const Index &step) const {
    return panel * (steps * tiling.panelWidth) + step * getPitch(strips);
  }

  /// A tensor with an element for each lane.
  ElementsAttr pack(const ConstantBytes &weights) const;

private:
  /// The filters of a step, rounded up to keep its vectors aligned.
  static int64_t getPitch(ArrayRef<Strip> strips) {
    return strips.empty()
               ? 0
               : llvm::alignTo((strips.size() - 1) * strips.front().lanes +
                                   strips.back().lanes,
                               strips.front().lanes);
  }
  /// Writes the lanes for `count` filters, from weights of (depth, filters).
  void packStrip(const ConstantBytes &weights, int64_t step, int64_t filter,
                 int64_t count, char *to) const;

  const Stencil &stencil;
  const Tiling &tiling;
  int64_t group, run, stepsPerRun, steps;
};
} // namespace

void Packing::packStrip(const ConstantBytes &weights, int64_t step,
                        int64_t filter, int64_t count, char *to) const {
  const char *from = weights.getBytes().data();
  size_t bytes = getElementBytes(weights.getType().getElementType());
  int64_t fresh = step % stepsPerRun * group;
  int64_t first = std::min(fresh, run - group);
  for (int64_t k = fresh; k < first + group; ++k) {
    const char *row =
        from +
        ((step / stepsPerRun * run + k) * stencil.filters + filter) * bytes;
    if (group == 1) {
      std::memcpy(to, row, count * bytes);
      continue;
    }
    for (int64_t i = 0, slot = k - first; i < count; ++i, slot += group) {
      if (stencil.product == Product::Pairs)
        llvm::support::endian::write16le(to + 2 * slot,
                                         int8_t(row[i]) - stencil.weightZero);
      else if (stencil.product == Product::Quads)
        to[slot] = row[i];
      else
        std::memcpy(to + slot * bytes, row + i * bytes, bytes);
    }
  }
}

ElementsAttr Packing::pack(const ConstantBytes &weights) const {
  Type element = stencil.product == Product::Wide
                     ? weights.getType().getElementType()
                     : stencil.getAccumulatorType();
  size_t bytes = getElementBytes(element) * stencil.partials;
  int64_t size = locate(tiling.fullPanels, tiling.rest, steps).constant;
  auto fill = [&](MutableArrayRef<char> packed) {
    std::memset(packed.data(), 0, packed.size());
    for (int64_t panel = 0; panel < tiling.getNumPanels(); ++panel) {
      ArrayRef<Strip> strips =
          panel < tiling.fullPanels ? tiling.full : tiling.rest;
      int64_t start = locate(panel, strips, 0).constant;
      for (int64_t step = 0; step < steps; ++step)
        for (auto [i, strip] : llvm::enumerate(strips))
          packStrip(weights, step, panel * tiling.panelWidth + strip.offset,
                    strip.lanes,
                    &packed[(start + step * getPitch(strips) +
                             i * strips.front().lanes) *
                            bytes]);
    }
  };
  return makeConstant(RankedTensorType::get(size * stencil.partials, element),
                      fill);
}

/// The four-byte dot product takes inputs with their zero point still in them,
/// which adds `zero * sum(weights)` to each sum.
static SmallVector<int64_t> getCorrections(const Stencil &stencil,
                                           const ConstantBytes &weights) {
  if (stencil.product != Product::Quads || stencil.inputZero == 0)
    return {};
  SmallVector<int64_t> corrections(stencil.filters);
  const char *weight = weights.getBytes().data();
  for (int64_t k = 0; k < stencil.getDepth(); ++k)
    for (int64_t &correction : corrections)
      correction -= stencil.inputZero * int8_t(*weight++);
  return corrections;
}

namespace {
/// Adds one row of a window to a tile.
struct RowEmitter {
  KernelBuilder &b;
  const Stencil &stencil;
  const Tiling &tiling;
  /// Null if the weights are read as they are.
  const Packing *packing;
  const TileRow &tile;

  Value loadWeights(const Index &step, size_t strip) const;
  Value loadInput(const Index &offset, int64_t repeated) const;
  Values addStep(const TileRow::Span &span, const Index &offset,
                 const Index &step, Values sums, int64_t repeated = 0) const;
  Values addRun(const TileRow::Span &span, const Index &tap, int64_t length,
                Values sums) const;
};
} // namespace

Value RowEmitter::loadWeights(const Index &step, size_t strip) const {
  Index offset;
  if (packing) {
    offset = packing->locate(tile.panel, tile.strips,
                             tile.row * packing->getStepsPerRow() + step) +
             strip * tile.strips.front().lanes;
  } else {
    Index row = tile.row * (stencil.x.taps * stencil.channels) + step +
                tile.batch * (stencil.hasBatchedWeights * stencil.getDepth());
    offset = row * stencil.filters + tile.panel * tiling.panelWidth +
             tile.strips[strip].offset;
  }
  Value weights = b.load(tile.buffers[1], offset * stencil.partials,
                         tile.strips[strip].lanes * stencil.partials);
  if (stencil.product != Product::Wide)
    return weights;
  weights = centre(b, stencil, weights, stencil.weightZero);
  if (!multipliesHalfPairs(stencil, b.target))
    return weights;
  return b.make<arith::AndIOp>(weights, b.number(weights.getType(), 0xffff));
}

/// A group of channels, for every filter of the first strip. The group's first
/// `repeated` channels have been added already.
Value RowEmitter::loadInput(const Index &offset, int64_t repeated) const {
  int64_t lanes = tile.strips.front().lanes, size = stencil.getGroup();
  if (size == 1)
    return b.splat(centre(b, stencil, b.loadScalar(tile.buffers[0], offset),
                          stencil.inputZero),
                   lanes);
  Value group = b.load(tile.buffers[0], offset, size);
  if (stencil.product != Product::Wide)
    return b.splat(
        b.make<vector::ExtractOp>(b.bitcast(group, b.getI32Type()), 0), lanes);
  // A weight of zero would not cancel an infinity.
  Value zeros = b.constant(group.getType(), b.getF32FloatAttr(0));
  return b.shuffle(group, zeros, lanes * size, [&](int64_t i) {
    return i % size < repeated ? size : i % size;
  });
}

Values RowEmitter::addStep(const TileRow::Span &span, const Index &offset,
                           const Index &step, Values sums,
                           int64_t repeated) const {
  Product product =
      multipliesHalfPairs(stencil, b.target) ? Product::Pairs : stencil.product;
  size_t strips = tile.strips.size();
  Values weights;
  for (size_t strip = 0; strip < strips; ++strip)
    weights.push_back(loadWeights(step, strip));
  Index first = b.fix(tile.input + offset);
  for (int64_t pixel = span.firstPixel; pixel < span.endPixel; ++pixel) {
    Value input = loadInput(first + pixel * stencil.x.stride * stencil.channels,
                            repeated);
    for (size_t strip = 0; strip < strips; ++strip) {
      Value &sum = sums[pixel * strips + strip];
      sum = multiplyAdd(b, product, sum, b.resize(input, countLanes(sum)),
                        weights[strip]);
    }
  }
  return sums;
}

/// Adds `length` channels that start at `tap` and are together in memory.
Values RowEmitter::addRun(const TileRow::Span &span, const Index &tap,
                          int64_t length, Values sums) const {
  int64_t group = stencil.getGroup(), whole = length / group;
  Index offset = tap * (stencil.x.dilation * stencil.channels);
  Index step = tap * llvm::divideCeilSigned(stencil.channels, group);
  sums = b.loop(0, whole, sums, [&](Index i, Values partial) {
    return addStep(span, offset + i * group, step + i, std::move(partial));
  });
  if (length % group == 0)
    return sums;
  return addStep(span, offset + (length - group), step + whole, sums,
                 group - length % group);
}

void launchContraction(const CallSite &site, Layer &layer) {
  const Stencil &stencil = *layer.stencil;
  Tiling tiling = chooseTiling(stencil, site.target);
  bool isMatmul = stencil.getDepth() == stencil.channels;
  TiledKernel kernel{isMatmul ? "matmul" : "conv", tiling,
                     stencil.getWeights()};
  std::optional<Packing> packing;
  if (ElementsAttr data = getConstantData(kernel.weights);
      data && !stencil.hasBatchedWeights) {
    ConstantBytes weights = *ConstantBytes::get(data);
    kernel.weights = arith::ConstantOp::create(
        site.b,
        cast<TypedAttr>(packing.emplace(stencil, tiling).pack(weights)));
    kernel.corrections = getCorrections(stencil, weights);
  }

  auto buildRow = [&](KernelBuilder &b, const TileRow &tile, Values &sums) {
    RowEmitter row{b, stencil, tiling, packing ? &*packing : nullptr, tile};
    for (const TileRow::Span &span : tile.spans) {
      if (stencil.x.dilation == 1) {
        sums =
            row.addRun(span, span.firstTap,
                       (span.endTap - span.firstTap) * stencil.channels, sums);
        continue;
      }
      sums = b.loop(
          span.firstTap, span.endTap, sums, [&](Index tap, Values partial) {
            return row.addRun(span, tap, stencil.channels, std::move(partial));
          });
    }
  };
  launchTiles(site, layer, kernel, buildRow);
}

} // namespace mlir::tosa_opt::codegen
