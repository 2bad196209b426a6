//===- Windows.cpp - Depthwise convolutions and pooling -------------------===//
//
// Lanes are channels. Each input of a row is loaded once, and goes to all
// pixels of the tile whose windows hold it.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Kernels/Instructions.h"
#include "CodeGen/Kernels/Tiles.h"
#include "Support/Constants.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

#include <map>

namespace mlir::tosa_opt::codegen {

/// A wider window's taps go through a loop.
static constexpr int64_t kMaxUnrolledTaps = 9;

static Tiling chooseTiling(const Stencil &stencil, const CPU &target) {
  constexpr int64_t kMaxPixels = 14, kSumsInFlight = 8, kTemporaries = 3;
  int64_t lanes = getStripLanes(stencil, target);
  int64_t weights = stencil.x.taps > kMaxUnrolledTaps ? 1 : stencil.x.taps;
  int64_t pixels = balancePixels(
      stencil.x.outputs,
      std::clamp<int64_t>(target.vectorRegisters - kTemporaries - weights, 1,
                          kMaxPixels));
  // The panel's width must divide the channels, so that no code is needed for a
  // remainder.
  int64_t strips =
      target.isSmall() ? 1 : std::max<int64_t>(kSumsInFlight / pixels, 1);
  while (stencil.filters / lanes % strips != 0)
    --strips;
  return Tiling(stencil, pixels, strips, lanes);
}

namespace {
/// Adds one row of a window to one strip of a tile.
struct RowEmitter {
  KernelBuilder &b;
  const Stencil &stencil;
  /// Whether the weights have been through `prepareWeight`.
  bool areWeightsPrepared;
  const TileRow &tile;
  size_t strip;
  Index channel;

  Value loadWeights(const Index &tap) const;
  Value loadInput(const Index &column) const;
  void add(Values &sums, int64_t pixel, Value input, Value weights) const;
  void addUnrolled(Values &sums) const;
  void addInLoops(Values &sums) const;
};
} // namespace

static int64_t getWeightMask(const Stencil &stencil, const CPU &target) {
  return multipliesHalfPairs(stencil, target) ? 0xffff : -1;
}

Value RowEmitter::loadWeights(const Index &tap) const {
  if (!stencil.getWeights())
    return nullptr;
  Value weights =
      b.load(tile.buffers[1],
             (tile.row * stencil.x.taps + tap) * stencil.channels + channel,
             tile.strips[strip].lanes);
  if (areWeightsPrepared)
    return weights;
  weights = centre(b, stencil, weights, stencil.weightZero);
  return b.createOrFold<arith::AndIOp>(
      weights, b.number(weights.getType(), getWeightMask(stencil, b.target)));
}

Value RowEmitter::loadInput(const Index &column) const {
  Value input =
      b.load(tile.buffers[0], tile.input + channel + column * stencil.channels,
             tile.strips[strip].lanes);
  return centre(b, stencil, input, stencil.inputZero, stencil.isInputUnsigned);
}

void RowEmitter::add(Values &sums, int64_t pixel, Value input,
                     Value weights) const {
  Value &sum = sums[pixel * tile.strips.size() + strip];
  if (!weights)
    sum =
        vector::makeArithReduction(b, b.getLoc(), stencil.combiner, sum, input);
  else
    sum = multiplyAdd(b,
                      multipliesHalfPairs(stencil, b.target) ? Product::Pairs
                                                             : Product::Wide,
                      sum, input, weights);
}

void RowEmitter::addUnrolled(Values &sums) const {
  const Axis &x = stencil.x;
  Values weights(x.taps);
  std::map<int64_t, SmallVector<std::pair<int64_t, int64_t>>> readers;
  for (const TileRow::Span &span : tile.spans) {
    for (int64_t tap = span.firstTap; tap < span.endTap; ++tap) {
      weights[tap] = loadWeights(tap);
      for (int64_t pixel = span.firstPixel; pixel < span.endPixel; ++pixel)
        readers[pixel * x.stride + tap * x.dilation].emplace_back(pixel, tap);
    }
  }
  for (const auto &[column, pairs] : readers) {
    Value input = loadInput(column);
    for (auto [pixel, tap] : pairs)
      add(sums, pixel, input, weights[tap]);
  }
}

void RowEmitter::addInLoops(Values &sums) const {
  const Axis &x = stencil.x;
  for (const TileRow::Span &span : tile.spans)
    sums = b.loop(
        span.firstTap, span.endTap, sums, [&](Index tap, Values partial) {
          Value weights = loadWeights(tap);
          for (int64_t pixel = span.firstPixel; pixel < span.endPixel; ++pixel)
            add(partial, pixel, loadInput(tap * x.dilation + pixel * x.stride),
                weights);
          return partial;
        });
}

void launchWindow(const CallSite &site, Layer &layer) {
  const Stencil &stencil = *layer.stencil;
  Value weights = stencil.getWeights();
  TiledKernel kernel{weights ? "depthwise" : "pool",
                     chooseTiling(stencil, site.target), weights};
  Type accumulator = stencil.getAccumulatorType();
  bool areWeightsPrepared = isa<FloatType>(accumulator);
  // A small CPU widens bytes as it loads them, and has no room for wider ones.
  if (weights && !areWeightsPrepared && getConstantData(weights) &&
      !site.target.isSmall()) {
    ConstantBytes data = *ConstantBytes::get(getConstantData(weights));
    int64_t mask = getWeightMask(stencil, site.target);
    ElementsAttr prepared = makeIntConstant(
        RankedTensorType::get(data.size(), accumulator), [&](int64_t i) {
          return (data.getInt(i) - stencil.weightZero) & mask;
        });
    kernel.weights =
        arith::ConstantOp::create(site.b, cast<TypedAttr>(prepared));
    areWeightsPrepared = true;
  }

  auto buildRow = [&](KernelBuilder &b, const TileRow &tile, Values &sums) {
    for (size_t strip = 0; strip < tile.strips.size(); ++strip) {
      Index channel =
          tile.panel * kernel.tiling.panelWidth + tile.strips[strip].offset;
      RowEmitter row{b, stencil, areWeightsPrepared, tile, strip, channel};
      if (stencil.x.taps <= kMaxUnrolledTaps)
        row.addUnrolled(sums);
      else
        row.addInLoops(sums);
    }
  };
  launchTiles(site, layer, kernel, buildRow);
}

} // namespace mlir::tosa_opt::codegen
