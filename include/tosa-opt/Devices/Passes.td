//===- Passes.td - Fit a model to a target -----------------*- tablegen -*-===//

#ifndef TOSA_OPT_DEVICES_PASSES_TD
#define TOSA_OPT_DEVICES_PASSES_TD

include "tosa-opt/Conversion/PassBase.td"

def TargetOption : Option<"target", "target", "std::string", "",
    "A built-in or registered name, such as ethos-u55, or a JSON file">;

def CheckTargetPass : Pass<"tfl-check-target", "::mlir::ModuleOp"> {
  let summary = "Fail on each operator that a target cannot run";
  let description = [{
    Also counts the operators and multiply-accumulates on and off the device.
    It leaves the model as it is. See [targets](targets.md).
  }];
  let options = [
    TargetOption,
    Option<"report", "report", "std::string", "",
           "A file to write the report to as JSON, or - for standard output">
  ];
}

def TransformForTargetPass
    : Pass<"tfl-transform-for-target", "::mlir::ModuleOp"> {
  let summary = "Rewrite the operators that a target cannot run";
  let description = [{
    Applies the target's rewrites, or else runs a quantized operator in float.
    An operator that neither helps stays as it is, with a warning.
  }];
  let options = [TargetOption];
}

def PartitionPass : Pass<"tfl-partition", "::mlir::ModuleOp"> {
  let summary = "Outline the largest parts of a model that a target runs";
  let description = [{
    Each becomes a private function with the attribute `tosa_opt.target`. No
    operator changes, so the results stay the same. See
    [a model that does not fit whole](npus.md#a-model-that-does-not-fit-whole).
  }];
  let options = [TargetOption];
}

def FitToTargetPass : LegalizingPass<"tfl-fit-to-target", "::mlir::ModuleOp"> {
  let summary = "Rewrite a model for a target, on the way to TOSA";
  let description = [{
    As `tfl-transform-for-target`, but it asks a TOSA target by converting with
    these options. An operator that the target still cannot run is an error,
    or with `allow-unconverted` a warning.
  }];
  let options = [
    TargetOption,
    Option<"passesState", "state-as-arguments", "bool", "false",
           "Whether tosa-state-as-arguments will follow">,
    Option<"unrollsLoops", "unroll-loops", "bool", "false",
           "Whether tosa-unroll-loops will follow">
  ];
  let constructor = "std::make_unique<FitToTarget>()";
}

def FitTosaToTargetPass : Pass<"tosa-fit-to-target", "::mlir::ModuleOp"> {
  let summary = "Keep TOSA within a target's profile and extensions";
  let description = [{
    Without the `doubleround` extension, each rescale rounds once. In the float
    profile, indices and counters are compared and moved as f32. An Ethos-U
    gets [its own spellings](npus.md#how-ops-are-spelled). For a target
    that is not a TOSA profile, the pass does nothing.
  }];
  let options = [
    TargetOption,
    Option<"validate", "validate", "bool", "true",
           "Fail on each op that still lies outside the target">
  ];
}

def QuantizedToFloatPass : Pass<"tfl-quantized-to-float"> {
  let summary = "Run each quantized operator in float";
  let description = [{
    Dequantizes its operands and quantizes its results. Signatures, variables
    and the values that loops carry keep their types.
  }];
  let dependentDialects = ["::mlir::tosa_opt::tfl::TFLDialect"];
}

def FoldQuantizationPass : Pass<"tfl-fold-quantization"> {
  let summary = "Fold away tfl.quantize and tfl.dequantize";
  let description = [{
    A dequantized constant becomes a float constant. A quantize and the
    dequantize after it become a clamp to the quantized range, or nothing if
    the value is known to lie within it. An unused quantize goes.
  }];
  let dependentDialects = ["::mlir::tosa_opt::tfl::TFLDialect"];
}

#endif // TOSA_OPT_DEVICES_PASSES_TD
