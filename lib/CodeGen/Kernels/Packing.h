//===- Packing.h - Weights in the order of their use ------------*- C++ -*-===//

#ifndef TOSA_OPT_CODEGEN_KERNELS_PACKING_H
#define TOSA_OPT_CODEGEN_KERNELS_PACKING_H

#include "CodeGen/Kernels/Tiles.h"

namespace mlir::tosa_opt::codegen {

/// The layout of a matrix of (depth, filters) for a kernel: by panel, by step,
/// by vector, by filter, and last the channels of one product. Fields of under
/// 8 bits share their byte with those of the next products, and are stored plus
/// half their range.
///
/// If a run of channels is not a whole number of steps, its last step starts
/// earlier and overlaps the one before. The channels that it reads again have
/// weights of zero.
class Packing {
public:
  /// For the weights of `stencil`, read by tiles of `tiling`.
  static Packing ofWeights(const Stencil &stencil, const Tiling &tiling);
  /// For a float of `bits` bits for each of its blocks and filters.
  static Packing ofBlocks(const Stencil &stencil, const Tiling &tiling,
                          unsigned bits);

  int64_t getSteps() const { return depth / run * getStepsPerRun(); }
  int64_t getFieldsPerByte() const { return std::max<int64_t>(8 / bits, 1); }
  /// The offset, in filters, of the vector that holds product `substep` of a
  /// step.
  Index locate(const TileRow &tile, size_t strip, const Index &step,
               int64_t substep = 0) const;

  /// The packed `fields - zero`, whose access is linear in (depth, filters).
  /// Each filter's part of a vector is one or more of `element`.
  ElementsAttr pack(Derivations &known, const Fields &fields, Type element,
                    int64_t zero = 0) const;

private:
  Packing(const Stencil &stencil, const Tiling &tiling);

  int64_t getStepsPerRun() const {
    return llvm::divideCeilSigned(run, width * substeps);
  }
  int64_t getVectors() const {
    return getSteps() * substeps / getFieldsPerByte();
  }
  Index locate(const Index &panel, size_t strip, const Index &vector) const;
  class Writer;

  Tiling panels;
  /// The panels that one tile reads.
  int64_t panelsPerTile;
  int64_t filters, depth = 1, run = 1, width = 1, substeps = 1;
  unsigned bits = 32;
};

/// For each filter, the sum in f64 of the stencil's weights, each times its
/// block's scale if the stencil scales its sums.
ElementsAttr sumWeights(Derivations &known, const Stencil &stencil);

/// `fields`, which is even in each block, as a matrix of (blocks, filters).
Fields getPerBlock(const Stencil &stencil, const Fields &fields);

} // namespace mlir::tosa_opt::codegen

#endif // TOSA_OPT_CODEGEN_KERNELS_PACKING_H
