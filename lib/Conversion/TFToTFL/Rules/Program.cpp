//===- Program.cpp - TF ops that are resolved before the rules ------------===//

#include "Conversion/TFToTFL/Rules/Rules.h"
#include "Dialect/TF/Transforms/Resolve.h"

namespace mlir::tosa_opt::tf {

ArrayRef<Rule> getProgramRules() {
  static constexpr Rule rules[] = {
      {kCopies, 0, nullptr, "Passes on its input."},
      {"IdentityN", 0, nullptr, "Passes on its inputs."},
      {kSideEffects, 0, nullptr, "Dropped."},
      {"LegacyCall PartitionedCall StatefulPartitionedCall", 0, nullptr,
       "Inlined; no recursion."},
      {"Case CaseRegion If IfRegion StatelessCase StatelessIf", 0, nullptr},
      {"StatelessWhile While WhileRegion", 0, nullptr,
       "For TOSA, carried values keep their shapes."},
      {"Placeholder", 0, nullptr, "In a graph with no signature."},
      {"AssignAddVariableOp AssignSubVariableOp AssignVariableOp "
       "ReadVariableOp ResourceGather VarHandleOp VariableShape",
       0, nullptr, "The variable's first value must be in the file."},
      {"Variable VariableV2", 0, nullptr, "Only once frozen."},
  };
  return rules;
}

} // namespace mlir::tosa_opt::tf
