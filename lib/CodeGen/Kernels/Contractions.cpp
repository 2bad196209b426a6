//===- Contractions.cpp - Convolutions and matrix products ----------------===//
//
// Each step of the inner loop is an outer product: one group of channels of
// each pixel, in all lanes, times one vector of weights for each strip.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Kernels/Packing.h"
#include "CodeGen/Kernels/SmallInstructions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::tosa_opt::codegen {

/// The tile that fits the registers and takes the fewest cycles, on a core that
/// starts one product and one load a cycle and needs 8 sums in flight.
static Tiling chooseTiling(const Stencil &stencil, const CPU &target) {
  constexpr int64_t kMaxStrips = 8, kMaxPixels = 14;
  constexpr double kSumsInFlight = 8, kLoadCost = 0.25, kExtraCodeCost = 1.01;
  int64_t lanes = getStripLanes(stencil, target);
  // Arm has room for four sums in general registers, beside its addresses.
  if (stencil.multipliesWholeVectors())
    return Tiling(stencil, 1, target.getLanes(), lanes);
  if (target.hasScalarDot && stencil.product == Product::Quads)
    return stencil.x.outputs == 1 ? Tiling(stencil, 1, 4, lanes)
                                  : Tiling(stencil, 2, 2, lanes);
  // One register holds the input, and one any product that is not fused.
  bool isFused = isa<FloatType>(stencil.getProductType())
                     ? target.hasFusedMultiplyAdd
                     : target.hasMixedByteDot || !target.triple.isX86();
  int64_t registers = target.vectorRegisters - (isFused ? 1 : 2);
  // Two more hold the constants that unpack a weight.
  if (stencil.substeps > 1)
    registers -= 2;
  int64_t unit = stencil.hasSharedPanels ? kSharedStrips : 1;

  std::optional<Tiling> best;
  double least = 0;
  for (int64_t strips = unit; strips <= kMaxStrips; strips += unit) {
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
/// How the operands of a kernel after its input are laid out.
struct Layouts {
  /// None if the weights are read as they are.
  std::optional<Packing> weights;
  std::optional<Packing> scales, zeros;
};

/// Adds one row of a window to a tile.
struct RowEmitter {
  KernelBuilder &b;
  const Stencil &stencil;
  const Tiling &tiling;
  const Layouts &layouts;
  const TileRow &tile;
  /// For each strip, those of the block at hand, if there are any.
  Values scales = {}, zeros = {};

  Values loadParameters(const std::optional<Packing> &packing, size_t operand,
                        const Index &block) const;
  Value loadWeights(const Index &step, int64_t substep, size_t strip) const;
  Value decode(Value packed, int64_t substep, size_t strip) const;
  Value loadInput(const Index &offset, int64_t repeated) const;
  Value multiply(Value sum, Value input, Value weights) const;
  int64_t getInputZero() const {
    return stencil.keepsInputZero ? 0 : stencil.inputZero;
  }
  Values addStep(const TileRow::Span &span, const Index &offset,
                 const Index &step, Values sums, int64_t repeated = 0) const;
  Values addRun(const TileRow::Span &span, const Index &offset,
                const Index &step, int64_t length, Values sums) const;
  Values addSpans(const Index &block, Values sums) const;
  Values addBlock(const Index &block, Values sums);
};
} // namespace

Values RowEmitter::loadParameters(const std::optional<Packing> &packing,
                                  size_t operand, const Index &block) const {
  Values vectors;
  for (size_t strip = 0; packing && strip < tile.strips.size(); ++strip)
    vectors.push_back(b.toFloat(b.load(tile.buffers[operand],
                                       packing->locate(tile, strip, block),
                                       tile.strips[strip].lanes)));
  return vectors;
}

Value RowEmitter::loadWeights(const Index &step, int64_t substep,
                              size_t strip) const {
  Index offset = tile.batch * (stencil.hasBatchedWeights * stencil.getDepth() *
                               stencil.filters);
  if (const std::optional<Packing> &packing = layouts.weights) {
    int64_t stepsPerRow =
        packing->getSteps() / (stencil.z.taps * stencil.y.taps);
    offset = offset + packing->locate(tile, strip,
                                      tile.row * stepsPerRow + step, substep);
  } else {
    Index row = tile.row * (stencil.x.taps * stencil.channels) + step;
    offset = offset + row * stencil.filters + tile.panel * tiling.panelWidth +
             tile.strips[strip].offset;
  }
  int64_t elements = stencil.multipliesWholeVectors()
                         ? stencil.getProductWidth()
                         : stencil.partials;
  return decode(b.load(tile.buffers[1], offset * elements,
                       tile.strips[strip].lanes * elements),
                substep, strip);
}

/// From the weights in memory to the factors of a product.
Value RowEmitter::decode(Value packed, int64_t substep, size_t strip) const {
  Value weights = packed;
  if (unsigned bits = stencil.packedBits; stencil.constant && bits < 8) {
    bool isWide = stencil.product == Product::Wide;
    weights = b.convert(weights, b.getI32Type(), /*isUnsigned=*/true);
    weights = b.createOrFold<arith::ShRUIOp>(
        weights, b.number(weights.getType(), substep * bits % 8));
    if (!isWide)
      weights = b.bitcast(weights, b.getI8Type());
    weights = b.make<arith::AndIOp>(
        weights, b.number(weights.getType(), (1 << bits) - 1));
    weights =
        b.bitcast(b.make<arith::SubIOp>(
                      weights, b.number(weights.getType(), 1 << (bits - 1))),
                  b.getI32Type());
  } else if (stencil.product == Product::Pairs && bits == 8) {
    weights =
        b.bitcast(b.convert(b.bitcast(weights, b.getI8Type()), b.getI16Type()),
                  b.getI32Type());
  }
  if (stencil.product != Product::Wide)
    return weights;
  if (stencil.constant && stencil.constant->isWidened) {
    weights = b.toFloat(weights);
    if (!zeros.empty())
      weights = b.make<arith::SubFOp>(weights, zeros[strip]);
    return scales.empty() ? weights
                          : b.make<arith::MulFOp>(weights, scales[strip]);
  }
  weights = centre(b, stencil, weights, stencil.weightZero);
  if (!multipliesHalfPairs(stencil, b.target))
    return weights;
  return b.make<arith::AndIOp>(weights, b.number(weights.getType(), 0xffff));
}

/// The channels of one product, for every filter of the first strip. The first
/// `repeated` of them have been added already.
Value RowEmitter::loadInput(const Index &offset, int64_t repeated) const {
  int64_t lanes = tile.strips.front().lanes, size = stencil.getProductWidth();
  if (size == 1)
    return b.splat(centre(b, stencil, b.loadScalar(tile.buffers[0], offset),
                          getInputZero()),
                   lanes);
  Value group = b.load(tile.buffers[0], offset, size);
  if (stencil.multipliesWholeVectors())
    return group;
  if (stencil.product != Product::Wide)
    return b.splat(
        b.make<vector::ExtractOp>(b.bitcast(group, b.getI32Type()), 0), lanes);
  // A weight of zero would not cancel an infinity.
  Value zero = b.constant(group.getType(), b.getF32FloatAttr(0));
  return b.shuffle(group, zero, lanes * size, [&](int64_t i) {
    return i % size < repeated ? size : i % size;
  });
}

Value RowEmitter::multiply(Value sum, Value input, Value weights) const {
  if (stencil.multipliesWholeVectors())
    return addVectorDot(b, sum, input, getInputZero(), weights);
  if (b.target.hasScalarDot && stencil.product == Product::Quads)
    return addWordDot(b, sum, input, getInputZero(), weights);
  Product product =
      multipliesHalfPairs(stencil, b.target) ? Product::Pairs : stencil.product;
  return multiplyAdd(b, product, sum, b.resize(input, countLanes(sum)),
                     weights);
}

Values RowEmitter::addStep(const TileRow::Span &span, const Index &offset,
                           const Index &step, Values sums,
                           int64_t repeated) const {
  size_t strips = tile.strips.size();
  Index first = b.fix(tile.input + offset);
  Values halves(sums.size());
  for (int64_t substep = 0; substep < stencil.substeps; ++substep) {
    Values weights;
    for (size_t strip = 0; strip < strips; ++strip)
      weights.push_back(loadWeights(step, substep, strip));
    for (int64_t pixel = span.firstPixel; pixel < span.endPixel; ++pixel) {
      Value input = loadInput(first + substep * stencil.getProductWidth() +
                                  pixel * stencil.x.stride * stencil.channels,
                              repeated);
      for (size_t strip = 0; strip < strips; ++strip) {
        size_t i = pixel * strips + strip;
        if (stencil.sumsInHalves)
          halves[i] = multiplyAddInHalves(b, halves[i],
                                          b.resize(input, countLanes(sums[i])),
                                          weights[strip]);
        else
          sums[i] = multiply(sums[i], input, weights[strip]);
      }
    }
  }
  for (auto [sum, half] : llvm::zip_equal(sums, halves))
    if (half)
      sum = addHalves(b, sum, half);
  return sums;
}

/// Adds `length` channels that are together in memory.
Values RowEmitter::addRun(const TileRow::Span &span, const Index &offset,
                          const Index &step, int64_t length,
                          Values sums) const {
  int64_t group = stencil.getGroup(), whole = length / group;
  sums = b.loop(0, whole, sums, [&](const Index &i, Values partial) {
    return addStep(span, offset + i * group, step + i, std::move(partial));
  });
  if (length % group == 0)
    return sums;
  return addStep(span, offset + (length - group), step + whole, sums,
                 group - length % group);
}

/// A window of several taps is one block.
Values RowEmitter::addSpans(const Index &block, Values sums) const {
  int64_t length = stencil.channels / stencil.blocks;
  int64_t steps = llvm::divideCeilSigned(length, stencil.getGroup());
  for (const TileRow::Span &span : tile.spans) {
    auto addTaps = [&](const Index &tap, int64_t count, Values partial) {
      return addRun(span, (tap * stencil.x.dilation + block) * length,
                    (tap + block) * steps, count * length, std::move(partial));
    };
    sums = stencil.x.dilation == 1
               ? addTaps(span.firstTap, span.endTap - span.firstTap, sums)
               : b.loop(span.firstTap, span.endTap, sums,
                        [&](const Index &tap, Values partial) {
                          return addTaps(tap, 1, std::move(partial));
                        });
  }
  return sums;
}

Values RowEmitter::addBlock(const Index &block, Values sums) {
  if (!stencil.scalesSums) {
    scales = loadParameters(layouts.scales, 2, block);
    zeros = loadParameters(layouts.zeros, layouts.scales ? 3 : 2, block);
    return addSpans(block, sums);
  }
  Values integers = addSpans(
      block, llvm::map_to_vector(sums, [&](Value sum) {
        return b.number(VectorType::get(countLanes(sum), b.getI32Type()), 0);
      }));
  Values factors = loadParameters(layouts.scales, 2, block);
  for (auto [i, sum] : llvm::enumerate(sums))
    sum = b.make<vector::FMAOp>(b.toFloat(integers[i]),
                                factors[i % factors.size()], sum);
  return sums;
}

/// Gives `kernel` the stencil's constant weights, and what goes with them.
static void packConstants(const CallSite &site, const Stencil &stencil,
                          TiledKernel &kernel, Layouts &layouts) {
  const ConstantTensor &constant = *stencil.constant;
  auto create = [&](ElementsAttr data) -> Value {
    return arith::ConstantOp::create(site.b, cast<TypedAttr>(data));
  };
  int64_t fields =
      stencil.multipliesWholeVectors() ? 1 : stencil.getProductWidth();
  Type element =
      constant.stored.areFloats()
          ? constant.stored.data.getElementType()
          : site.b.getIntegerType(fields * std::max(stencil.packedBits, 8u));
  kernel.weights = create(layouts.weights->pack(
      site.memory.derivations, constant.stored, element,
      stencil.product == Product::Pairs ? stencil.weightZero : 0));

  auto addParameter = [&](const std::optional<Fields> &fields,
                          std::optional<Packing> &packing) {
    if (!fields)
      return;
    Type type = fields->data.getElementType();
    if (!type.isF16() || !site.target.widensHalves)
      type = site.b.getF32Type();
    packing =
        Packing::ofBlocks(stencil, kernel.tiling, type.getIntOrFloatBitWidth());
    kernel.parameters.push_back(create(packing->pack(
        site.memory.derivations, getPerBlock(stencil, *fields), type)));
  };
  addParameter(constant.scale, layouts.scales);
  addParameter(constant.zero, layouts.zeros);

  // Inputs with their zero point in them add `zero * sum(weights)` to each sum.
  if (!stencil.keepsInputZero || stencil.inputZero == 0)
    return;
  for (double sum : readFloats(sumWeights(site.memory.derivations, stencil))) {
    if (stencil.scalesSums)
      kernel.floatCorrections.push_back(-sum *
                                        static_cast<double>(stencil.inputZero));
    else
      kernel.corrections.push_back(-static_cast<int64_t>(sum) *
                                   stencil.inputZero);
  }
}

void launchContraction(const CallSite &site, Layer &layer) {
  Stencil stencil = *layer.stencil;
  stencil.hasSharedPanels |=
      site.memory.sharesWeights && stencil.constant &&
      stencil.filters >= kSharedStrips * getStripLanes(stencil, site.target);
  Tiling tiling = chooseTiling(stencil, site.target);
  bool isMatmul = stencil.getDepth() == stencil.channels;
  TiledKernel kernel{isMatmul ? "matmul" : "conv", tiling,
                     stencil.getWeights()};
  Layouts layouts;
  if (stencil.constant || stencil.hasSharedPanels)
    layouts.weights = Packing::ofWeights(stencil, tiling);
  if (stencil.constant)
    packConstants(site, stencil, kernel, layouts);

  launchTiles(site, layer, kernel,
              [&](KernelBuilder &b, const TileRow &tile, Values &sums) {
                RowEmitter row{b, stencil, tiling, layouts, tile};
                sums = b.loop(0, stencil.blocks, sums,
                              [&](const Index &block, Values partial) {
                                return row.addBlock(block, std::move(partial));
                              });
              });
}

} // namespace mlir::tosa_opt::codegen
