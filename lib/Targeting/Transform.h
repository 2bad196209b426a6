//===- Transform.h - Rewrite a model for a target ---------------*- C++ -*-===//

#ifndef TOSA_OPT_TARGETING_TRANSFORM_H
#define TOSA_OPT_TARGETING_TRANSFORM_H

#include "tosa-opt/Targeting/Target.h"

namespace mlir::tosa_opt::targeting {

/// Replaces the operators of `module` that `target` lacks by ones that it has,
/// where its rewrites or a move to float can. Gives the problems that remain.
Target::Problems transformForTarget(ModuleOp module, const Target &target);

} // namespace mlir::tosa_opt::targeting

#endif // TOSA_OPT_TARGETING_TRANSFORM_H
