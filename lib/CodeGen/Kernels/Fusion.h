//===- Fusion.h - Which ops share a kernel ----------------------*- C++ -*-===//

#ifndef TOSA_OPT_CODEGEN_KERNELS_FUSION_H
#define TOSA_OPT_CODEGEN_KERNELS_FUSION_H

#include "CodeGen/Kernels/Formula.h"
#include "CodeGen/Kernels/Stencil.h"

namespace mlir::tosa_opt::codegen {

/// The work of one kernel: a stencil, or none, and a formula of its result.
struct Layer {
  Formula formula;
  const Stencil *stencil = nullptr;
  /// For a reduction of rows, the elements that it combines.
  std::optional<Formula> source = std::nullopt;
};

/// Groups the ops of one block. A producer joins its consumer's layer if
/// nothing else reads it, and the consumer reads each element once, in order.
class Fusion {
public:
  /// Replaces each stencil in `block` by a placeholder (see matchStencil).
  Fusion(Block &block, const CPU &target);

  /// Whether the result of `op` can be the output of a layer.
  bool canCompute(Operation *op) const;
  /// The layer that computes the result of `op`.
  Layer compute(Operation *op) const;
  /// The layer that writes `tensor` to `output`, for one of its uses.
  Layer copy(Value tensor, const Access &output) const;

  /// To be called before `op` is erased.
  void forget(Operation *op);

private:
  class Grower;

  Layer grow(Value tensor, const Access &output, bool isRoot) const;

  Block &block;
  DenseMap<Operation *, Stencil> stencils;
  /// For a stencil, its position among them, from 1. For an elementwise op,
  /// that of the last stencil whose epilogue it could be.
  DenseMap<Operation *, unsigned> origins;
};

} // namespace mlir::tosa_opt::codegen

#endif // TOSA_OPT_CODEGEN_KERNELS_FUSION_H
