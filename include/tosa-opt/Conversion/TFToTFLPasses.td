//===- TFToTFLPasses.td - From TF to TFL -------------------*- tablegen -*-===//

#ifndef TOSA_OPT_CONVERSION_TFTOTFLPASSES_TD
#define TOSA_OPT_CONVERSION_TFTOTFLPASSES_TD

include "tosa-opt/Conversion/PassBase.td"

def ExpandFlexOpsPass : Pass<"tfl-expand-flex-ops"> {
  let summary = "Replace each Flex custom op by the TF op that it holds";
  let description = [{
    A Flex op whose TF operator is not supported stays a custom op.
  }];
  let dependentDialects = ["::mlir::tosa_opt::tfl::TFLDialect"];
}

def ResolveTFPass : Pass<"tf-resolve"> {
  let summary = "Leave only computation among the TF ops";
  let description = [{
    Inlines calls and executor graphs, and removes copies, asserts and dead
    code. Branches and loops become `tfl.if` and `tfl.while`. A variable that is
    never written becomes a constant, and any other a `tfl` variable. Calls and
    variables stay when the pass runs on a single function.
  }];
  let dependentDialects = ["::mlir::tosa_opt::tfl::TFLDialect"];
}

def TFToTFLPass : PassWithOptions<"tfl-legalize-tf", "WithTFToTFLOptions"> {
  let summary = "Replace each TF op by the TFL ops of the same meaning";
  let description = [{
    Does the work of `tf-resolve`, `tf-translate` and `tfl-prepare`, for a model
    that need not go on to TOSA.
  }];
  let constructor = "::mlir::tosa_opt::createTFToTFLPass()";
  let dependentDialects = ["::mlir::tosa_opt::tfl::TFLDialect"];
}

def PrintSupportedTFOpsPass
    : Pass<"tf-print-supported-ops", "::mlir::ModuleOp"> {
  let summary = "Print the supported TF operators as a Markdown table";
}

#endif // TOSA_OPT_CONVERSION_TFTOTFLPASSES_TD
