//===- Instructions.h - Vector steps that vary by CPU -----------*- C++ -*-===//

#ifndef TOSA_OPT_CODEGEN_KERNELS_INSTRUCTIONS_H
#define TOSA_OPT_CODEGEN_KERNELS_INSTRUCTIONS_H

#include "CodeGen/Kernels/KernelBuilder.h"
#include "CodeGen/Kernels/Stencil.h"

namespace mlir::tosa_opt::codegen {

/// `sum + input * weights`. With pairs or quads, each i32 lane of the factors
/// holds that many smaller integers, and no step saturates. The inputs of quads
/// are unsigned if the target's byte product is mixed.
Value multiplyAdd(KernelBuilder &b, Product product, Value sum, Value input,
                  Value weights);

/// On x86: adds the quads of unsigned `input` and of `weights`, in pairs, to
/// the i16 of `halves`, which may be null. The caller must keep them from
/// overflowing.
Value multiplyAddInHalves(KernelBuilder &b, Value halves, Value input,
                          Value weights);
/// Adds both of each lane's `halves` to it.
Value addHalves(KernelBuilder &b, Value sum, Value halves);

/// What is known of the operands of a `tosa.apply_scale`.
struct RescaleFacts {
  int64_t minShift;
  int64_t maxShift;
  bool roundsTwice;
  /// Whether every result below 1 has the same effect.
  bool ignoresNegatives;
  bool hasNegativeMultipliers;
};

/// `tosa.apply_scale` on vectors of i32, with shifts from 1 to 62.
Value rescale(KernelBuilder &b, const RescaleFacts &facts, Value value,
              Value multiplier, Value shift);

/// The elements of the flat buffer `table` at the vector of `indices`.
Value lookUp(KernelBuilder &b, Value table, Value indices);

} // namespace mlir::tosa_opt::codegen

#endif // TOSA_OPT_CODEGEN_KERNELS_INSTRUCTIONS_H
