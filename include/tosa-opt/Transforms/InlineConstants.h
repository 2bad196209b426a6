//===- InlineConstants.h - Resources as dense attributes --------*- C++ -*-===//

#ifndef TOSA_OPT_TRANSFORMS_INLINECONSTANTS_H
#define TOSA_OPT_TRANSFORMS_INLINECONSTANTS_H

#include "tosa-opt/Transforms/Passes.h"

namespace mlir::tosa_opt {

/// Registers `tosa-inline-constants` alone.
void registerInlineConstantsPass();

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_TRANSFORMS_INLINECONSTANTS_H
