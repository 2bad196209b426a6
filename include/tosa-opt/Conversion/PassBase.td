//===- PassBase.td - Passes that share their options -------*- tablegen -*-===//

#ifndef TOSA_OPT_CONVERSION_PASSBASE_TD
#define TOSA_OPT_CONVERSION_PASSBASE_TD

include "mlir/Pass/PassBase.td"

// A pass whose options are also those of a pipeline. They are declared in the
// class template `mixin`, which the pipeline's options derive from too.
class PassWithOptions<string argument, string mixin, string root = "">
    : PassBase<argument, "::mlir::tosa_opt::internal::" # mixin #
                         "<::mlir::OperationPass<" # root # ">>">;

class LegalizingPass<string argument, string root = "">
    : PassWithOptions<argument, "WithLegalizeOptions", root> {
  let dependentDialects = ["::mlir::tosa_opt::tfl::TFLDialect",
                           "::mlir::tosa::TosaDialect"];
}

#endif // TOSA_OPT_CONVERSION_PASSBASE_TD
