//===- SmallInstructions.h - Products on 32-bit CPUs ------------*- C++ -*-===//

#ifndef TOSA_OPT_CODEGEN_KERNELS_SMALLINSTRUCTIONS_H
#define TOSA_OPT_CODEGEN_KERNELS_SMALLINSTRUCTIONS_H

#include "CodeGen/Kernels/Instructions.h"

namespace mlir::tosa_opt::codegen {

/// With Arm's DSP extension: adds to `sum` the four products of the bytes of
/// `input`, less `zero`, and those of `weights`. All are vectors of one i32.
Value addWordDot(KernelBuilder &b, Value sum, Value input, int64_t zero,
                 Value weights);

/// With Helium: adds to `sum`, a vector of one i32, all products of
/// `input - zero` and `weights`. They are 8 bytes, or 16 if `zero` is 0.
Value addVectorDot(KernelBuilder &b, Value sum, Value input, int64_t zero,
                   Value weights);

/// `rescale` with no shift of an i64, or null if the facts do not allow that.
Value rescaleInWords(KernelBuilder &b, const RescaleFacts &facts, Value value,
                     Value multiplier, Value shift);

} // namespace mlir::tosa_opt::codegen

#endif // TOSA_OPT_CODEGEN_KERNELS_SMALLINSTRUCTIONS_H
