//===- Rows.cpp - Sums along the last axis --------------------------------===//
//
// Here a vector runs along the axis that is summed, and its lanes are combined
// at the end.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/Kernels/Kernels.h"
#include "CodeGen/Kernels/Tiles.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::tosa_opt::codegen {

using Kind = vector::CombiningKind;
using Loader = function_ref<Value(const Index &)>;

/// The greatest or the least of `count` vectors of f32, lane by lane. Extremes
/// of the bits as integers give it, and take much less than comparisons that
/// mind NaN and -0.
static Value findExtreme(KernelBuilder &b, bool isMaximum, int64_t count,
                         Loader load) {
  auto loadBits = [&](const Index &i) {
    return b.bitcast(load(i), b.getI32Type());
  };
  Values found = b.loop(1, count, Values(3, loadBits(0)),
                        [&](const Index &i, const Values &old) -> Values {
                          Value bits = loadBits(i);
                          return {b.make<arith::MaxSIOp>(old[0], bits),
                                  b.make<arith::MaxUIOp>(old[1], bits),
                                  b.make<arith::MinUIOp>(old[2], bits)};
                        });
  // They are the positive and the negative number of most magnitude, where
  // there is one, and else the number of least. All three are elements.
  for (Value &bits : found)
    bits = b.bitcast(bits, b.getF32Type());
  auto combine = [&](Value lhs, Value rhs) {
    return vector::makeArithReduction(
        b, b.getLoc(), isMaximum ? Kind::MAXIMUMF : Kind::MINIMUMF, lhs, rhs);
  };
  return combine(combine(found[0], found[1]), found[2]);
}

void launchRowReduction(const CallSite &site, const Layer &layer) {
  const Stencil &stencil = *layer.stencil;
  int64_t length = stencil.channels;
  int64_t lanes = fitLanes(length, site.target.getLanes());
  bool isExtreme =
      llvm::is_contained({Kind::MAXIMUMF, Kind::MINIMUMF}, stencil.combiner) &&
      stencil.getAccumulatorType().isF32() && length > 4 * lanes;

  auto buildTask = [&](KernelBuilder &b, FormulaEmitter &formula,
                       KernelInputs &inputs, const Index &row) {
    auto combine = [&](Value lhs, Value rhs) {
      return vector::makeArithReduction(b, b.getLoc(), stencil.combiner, lhs,
                                        rhs);
    };
    auto load = [&](const Index &offset, int64_t count) {
      return inputs.source->compute({row, offset}, count);
    };
    auto loadVector = [&](const Index &i) { return load(i * lanes, lanes); };
    Value sum =
        isExtreme
            ? findExtreme(b, stencil.combiner == Kind::MAXIMUMF, length / lanes,
                          loadVector)
            : b.loop(1, length / lanes, loadVector(0),
                     [&](const Index &i, const Values &partial) -> Values {
                       return {combine(partial[0], loadVector(i))};
                     })[0];
    // Each step halves the vector, and adds any of the row's remaining elements
    // that fill the new width.
    int64_t done = length / lanes * lanes;
    for (int64_t half = lanes / 2; half > 0; half /= 2) {
      Value upper =
          b.shuffle(sum, sum, half, [&](int64_t i) { return i + half; });
      sum = combine(b.resize(sum, half), upper);
      if (length & half) {
        sum = combine(sum, load(done, half));
        done += half;
      }
    }
    sum = combine(sum, b.constant(sum.getType(), stencil.initial));
    formula.emit(row, 1, sum);
  };
  launch(site, layer, {"reduce_rows", {stencil.batch}, stencil.batch},
         buildTask);
}

/// The vector whose lane `i` is the sum of the lanes of `vectors[i]`. Each
/// round adds neighbours, and joins two vectors while there are two.
static Value addAcross(KernelBuilder &b, Values vectors) {
  int64_t count = vectors.size();
  while (vectors.size() > 1 || countLanes(vectors.front()) > count) {
    bool joins = vectors.size() > 1;
    int64_t lanes = countLanes(vectors.front()) / (joins ? 1 : 2);
    Values sums;
    for (size_t i = 0; i < vectors.size(); i += 2) {
      auto pick = [&](int64_t parity) {
        return b.shuffle(vectors[i], vectors[i + joins], lanes,
                         [&](int64_t lane) { return 2 * lane + parity; });
      };
      Value even = pick(0);
      sums.push_back(b.make<arith::AddFOp>(even, pick(1)));
    }
    vectors = sums;
  }
  return vectors.front();
}

/// Lanes are channels. A task is a few filters for all pixels.
void launchDots(const CallSite &site, const Layer &layer) {
  constexpr int64_t kFilters = 4, kMaxPixels = 3;
  const Stencil &stencil = *layer.stencil;
  int64_t depth = stencil.channels, rows = stencil.x.outputs,
          lanes = site.target.getLanes();
  int64_t pixels = balancePixels(rows, kMaxPixels);
  SmallVector<int64_t> strides =
      *stencil.weightOrder.getStrides({stencil.batch, depth, stencil.filters});
  SmallVector<int64_t> tasks = {
      stencil.batch, llvm::divideCeilSigned(stencil.filters, kFilters)};

  auto buildTask = [&](KernelBuilder &b, FormulaEmitter &formula,
                       KernelInputs &operands, const Index &task) {
    const Values &buffers = operands.buffers;
    SmallVector<Index> at = b.split(task, tasks);
    Index filter = b.min(at[1] * kFilters, stencil.filters - kFilters);
    Index weights = b.fix(at[0] * strides[0] + filter * strides[2] +
                          stencil.weightOrder.getOffset());
    b.loop(0, llvm::divideCeilSigned(rows, pixels), [&](const Index &tile) {
      Index row = b.min(tile * pixels, rows - pixels);
      Index input = b.fix((at[0] * rows + row) * depth);
      Value zero = b.constant(VectorType::get(lanes, b.getF32Type()),
                              b.getF32FloatAttr(0));
      Values sums = b.loop(
          0, depth / lanes, Values(pixels * kFilters, zero),
          [&](const Index &step, Values partial) {
            Values inputs;
            for (int64_t pixel = 0; pixel < pixels; ++pixel)
              inputs.push_back(b.load(
                  buffers[0], input + step * lanes + pixel * depth, lanes));
            for (int64_t i = 0; i < kFilters; ++i) {
              Value factor = b.load(
                  buffers[1], weights + step * lanes + i * strides[2], lanes);
              for (auto [pixel, x] : llvm::enumerate(inputs))
                partial[pixel * kFilters + i] = b.make<vector::FMAOp>(
                    x, factor, partial[pixel * kFilters + i]);
            }
            return partial;
          });
      for (int64_t pixel = 0; pixel < pixels; ++pixel) {
        Value sum = addAcross(
            b, Values(ArrayRef(sums).slice(pixel * kFilters, kFilters)));
        formula.emit({at[0], 0, row + pixel, filter}, kFilters,
                     b.make<arith::AddFOp>(
                         sum, b.constant(sum.getType(), stencil.initial)));
      }
    });
  };
  launch(site, layer,
         {"dots",
          stencil.getShape(),
          ShapedType::getNumElements(tasks),
          {stencil.getInput(), stencil.getWeights()}},
         buildTask);
}

} // namespace mlir::tosa_opt::codegen
