//===- Tiles.h - The loops around a tile of accumulators --------*- C++ -*-===//
//
// A tile is a few neighbouring pixels of one output row, times a panel: a few
// vectors of filters. Its accumulators stay in registers for the whole window,
// and then go through the formula. Padding is never read: rows of the window
// that lie outside are left out of a loop, and tiles at the left and right
// edges have their own code.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_CODEGEN_KERNELS_TILES_H
#define TOSA_OPT_CODEGEN_KERNELS_TILES_H

#include "CodeGen/Kernels/Kernels.h"

namespace mlir::tosa_opt::codegen {

struct Tiling {
  Tiling(const Stencil &stencil, int64_t pixels, int64_t strips, int64_t lanes);

  int64_t pixels;
  /// The filters in a full panel, and the number of those.
  int64_t panelWidth;
  int64_t fullPanels;
  /// The strips of a full panel and of the filters after the last, counted from
  /// the panel's first filter.
  SmallVector<Strip> full, rest;

  int64_t getNumPanels() const { return fullPanels + !rest.empty(); }
};

/// One row of the window of one tile.
struct TileRow {
  /// Neighbouring taps that lie inside the input for the same pixels.
  struct Span {
    int64_t firstTap, endTap;
    int64_t firstPixel, endPixel;
  };

  /// The kernel's flat input and, if it has them, weights and parameters.
  Values buffers;
  Index batch;
  Index panel;
  /// The row of the window, counted through all its planes.
  Index row;
  /// The input's offset for the first pixel, tap and channel.
  Index input;
  ArrayRef<Strip> strips;
  SmallVector<Span> spans;
};

/// Adds a row to the accumulators, of which `pixel * strips + strip` is each.
using RowBuilder =
    function_ref<void(KernelBuilder &, const TileRow &, Values &)>;

struct TiledKernel {
  StringRef name;
  Tiling tiling;
  /// Null if there are none.
  Value weights;
  /// For an integer sum, what to add for each filter, if anything.
  SmallVector<int64_t> corrections = {};
  /// The same for a sum of floats.
  SmallVector<double> floatCorrections = {};
  /// More tensors for the rows to read, after the weights.
  Values parameters = {};
};

void launchTiles(const CallSite &site, Layer &layer, TiledKernel kernel,
                 RowBuilder buildRow);

/// The filters whose sums fill a register.
int64_t getStripLanes(const Stencil &stencil, const CPU &target);

/// The fewest pixels for as few tiles in a row of `outputs` as `limit` gives.
int64_t balancePixels(int64_t outputs, int64_t limit);

/// `value - zero` in the accumulator's type, for a scalar or a vector.
Value centre(KernelBuilder &b, const Stencil &stencil, Value value,
             int64_t zero, bool isUnsigned = false);

/// Whether products of the stencil's centred bytes are best done as pairs of
/// i16, of which the weights' second is zero.
bool multipliesHalfPairs(const Stencil &stencil, const CPU &target);

} // namespace mlir::tosa_opt::codegen

#endif // TOSA_OPT_CODEGEN_KERNELS_TILES_H
