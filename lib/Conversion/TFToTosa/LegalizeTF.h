//===- LegalizeTF.h - TF on its way to TOSA ---------------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFTOTOSA_LEGALIZETF_H
#define TOSA_OPT_CONVERSION_TFTOTOSA_LEGALIZETF_H

#include "tosa-opt/Conversion/TFLToTosa.h"

#include "llvm/ADT/SetVector.h"

namespace mlir::tosa_opt {

/// Accepts the ops that a conversion is to leave as they are.
using OpFilter = std::function<bool(Operation *)>;

/// The work of `tf-translate`. It leaves the `kept` ops too.
LogicalResult translateForTosa(Operation *root,
                               const LegalizeTFLOptions &options,
                               SetVector<Operation *> kept = {});

/// The work of `tosa-legalize`.
LogicalResult legalizeWithTF(Operation *root, const LegalizeTFLOptions &options,
                             const OpFilter &isExcluded = {});

/// Takes a copy of a model through all steps to TOSA, and tells `onRefusal` of
/// the ops that are left. It reports and fails only on an error in the options
/// or in the IR.
LogicalResult tryConversion(Operation *copy, const LegalizeTFLOptions &options);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFTOTOSA_LEGALIZETF_H
