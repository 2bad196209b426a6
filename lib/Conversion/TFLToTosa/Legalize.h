//===- Legalize.h - Runs the conversion to TOSA -----------------*- C++ -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSA_LEGALIZE_H
#define TOSA_OPT_CONVERSION_TFLTOTOSA_LEGALIZE_H

#include "Conversion/TFLToTosa/PatternList.h"

namespace mlir::tosa_opt {

/// Converts the prepared module or function `root` with the patterns that
/// `populate` adds, and drops the ops that this leaves unused. Gives the reason
/// for each op that remains and is not TOSA, in order.
FailureOr<llvm::MapVector<Operation *, std::string>>
convertToTosa(Operation *root, const LegalizeTFLOptions &options,
              function_ref<void(PatternList &)> populate = populateAllFamilies);

/// Runs convertToTosa and tidies up. Unless the options allow it, reports every
/// op that remains as an error.
LogicalResult legalizeToTosa(
    Operation *root, const LegalizeTFLOptions &options,
    function_ref<void(PatternList &)> populate = populateAllFamilies);

} // namespace mlir::tosa_opt

#endif // TOSA_OPT_CONVERSION_TFLTOTOSA_LEGALIZE_H
