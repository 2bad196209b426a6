//===- Staging.h - The form of a stencil's operands -------------*- C++ -*-===//

#ifndef TOSA_OPT_CODEGEN_KERNELS_STAGING_H
#define TOSA_OPT_CODEGEN_KERNELS_STAGING_H

#include "CodeGen/Kernels/Stencil.h"

namespace mlir::tosa_opt::codegen {

/// A stencil whose op is still in place.
struct Match : Stencil {
  Value input;
  Value weights;
  /// The filters for each channel of a depthwise convolution.
  int64_t multiplier = 1;
};

/// Chooses how the kernel reads its weights, and multiplies by them. It may put
/// a constant or a copy in their place.
void stageWeights(ImplicitLocOpBuilder &b, Match &match, const CPU &target);

/// Chooses `partials`, once the padding is known.
int64_t choosePartials(const Match &match, const CPU &target);

/// Puts the input in the form that the kernel reads best.
void stageInput(ImplicitLocOpBuilder &b, Match &match, const CPU &target,
                bool isSoleReader);

} // namespace mlir::tosa_opt::codegen

#endif // TOSA_OPT_CODEGEN_KERNELS_STAGING_H
