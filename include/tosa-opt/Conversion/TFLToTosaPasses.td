//===- TFLToTosaPasses.td - From TFL to TOSA ---------------*- tablegen -*-===//

#ifndef TOSA_OPT_CONVERSION_TFLTOTOSAPASSES_TD
#define TOSA_OPT_CONVERSION_TFLTOTOSAPASSES_TD

include "tosa-opt/Conversion/PassBase.td"

def LegalizeTFLPass : LegalizingPass<"tosa-legalize-tfl"> {
  let summary = "Convert the TFL ops that TOSA can express, and leave the rest";
  let description = [{
    Does the work of `tfl-prepare`, `tosa-legalize` and `tosa-clean-up`. It leaves
    TF and Flex ops, and `allow-unconverted` is on by default.
  }];
  let constructor = "::mlir::tosa_opt::createLegalizeTFLPass()";
}

def LegalizeTFLStatefulTensorsPass
    : Pass<"tosa-legalize-tfl-stateful-tensors", "::mlir::ModuleOp"> {
  let summary = "Turn variables and call_once into TOSA variables";
  let description = [{
    Where a variable's type in TOSA is not the model's, an unrealized cast joins
    the two until the other ops are converted.
  }];
  let constructor = "::mlir::tosa_opt::createLegalizeTFLStatefulTensorsPass()";
  let dependentDialects = ["::mlir::tosa_opt::tfl::TFLDialect",
                           "::mlir::tosa::TosaDialect"];
}

#endif // TOSA_OPT_CONVERSION_TFLTOTOSAPASSES_TD
