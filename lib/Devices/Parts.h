//===- Parts.h - A long model, a stretch at a time --------------*- C++ -*-===//

#ifndef TOSA_OPT_DEVICES_PARTS_H
#define TOSA_OPT_DEVICES_PARTS_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::tosa_opt::devices {

/// Operators that follow each other in one function.
using Part = SmallVector<Operation *, 0>;

/// Divides the live operators of a long model into parts that convert alone as
/// they do in the whole. A part stays in the CPU's caches while it is worked
/// on. Gives none if the model is short, or has state, regions or TF ops.
std::vector<Part> divideIntoParts(ModuleOp module);

/// A module of one function with copies of the operators and their constants.
/// What they take from other parts are its arguments, and what they give to
/// those, its results. `loc` is for all that is no copy.
OwningOpRef<ModuleOp> copyPart(const Part &part, Location loc,
                               IRMapping &mapping);

} // namespace mlir::tosa_opt::devices

#endif // TOSA_OPT_DEVICES_PARTS_H
