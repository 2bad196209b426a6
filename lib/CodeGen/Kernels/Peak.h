//===- Peak.h - Code that keeps the multipliers busy ------------*- C++ -*-===//

#ifndef TOSA_OPT_CODEGEN_KERNELS_PEAK_H
#define TOSA_OPT_CODEGEN_KERNELS_PEAK_H

#include "CodeGen/Kernels/CPU.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::tosa_opt::codegen {

/// Fills the function `function`, which takes a buffer of f32 or i32 and
/// returns nothing, with the target's widest products of f32 or of bytes, all
/// in registers. The buffer must hold `kPeakElements` zeros. Returns how many
/// products a call does.
int64_t buildPeakLoop(func::FuncOp function, const CPU &target);

inline constexpr int64_t kPeakElements = 256;

} // namespace mlir::tosa_opt::codegen

#endif // TOSA_OPT_CODEGEN_KERNELS_PEAK_H
