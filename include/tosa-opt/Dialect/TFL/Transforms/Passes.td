//===- Passes.td - Passes on the tfl dialect ---------------*- tablegen -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_TRANSFORMS_PASSES_TD
#define TOSA_OPT_DIALECT_TFL_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

def TFLRefineShapesPass : Pass<"tfl-refine-shapes"> {
  let summary = "Work out shapes, and fold the arithmetic that computes them";
  let description = [{
    Gives each value the most precise shape that follows from the function's
    arguments, through loops, branches and variables. Small tensors are followed
    element by element, so a dynamic batch leaves the other sizes known, and an
    op that takes that batch from `tfl.shape` is rebuilt to need no such operand.

    Fully known tensors become constants, a branch on a constant is taken, and
    dead ops are erased. Shapes that contradict each other are errors. A
    function's result types are refined too, unless it may have callers.
  }];
  let dependentDialects = ["::mlir::tosa_opt::tfl::TFLDialect"];
}

def TFLPreparePass : Pass<"tfl-prepare"> {
  let summary = "Bring TFL into the form that the conversion to TOSA expects";
  let description = [{
    Does what `tfl-refine-shapes` does, and also:

    - inlines calls and composites, turns `tf.If` and `tf.While` into `tfl.if`
      and `tfl.while`, and drops the private functions that this leaves unused
      (calls stay when the pass runs on a single function);
    - erases calibration statistics and control nodes, and turns `FlexTranspose`
      into `tfl.transpose`;
    - expands sparse constants;
    - turns a list write that is spelled as slice, slice and concatenate into
      `tfl.dynamic_update_slice`.
  }];
  let dependentDialects = ["::mlir::tosa_opt::tfl::TFLDialect"];
}

def ConvertTFLUint8Pass : Pass<"tosa-convert-tfl-uint8"> {
  let summary = "Re-base quantized uint8 to int8 inside each function";
  let description = [{
    Subtracts 128 from stored values and zero points. Signatures stay, with a
    `tfl.quantize` after each argument and before each result. Results stay
    identical too: an op whose uint8 kernel rounds differently from its int8
    one remains in uint8, between `tfl.quantize` ops.

    Weights may end up with a zero point other than 0. That converts to TOSA,
    but LiteRT's int8 kernels do not run it.
  }];
  let dependentDialects = ["::mlir::tosa_opt::tfl::TFLDialect"];
}

def ConvertTFLUintToIntPass : Pass<"tosa-convert-tfl-uint-to-int"> {
  let summary = "Another name for tosa-convert-tfl-uint8";
  let dependentDialects = ["::mlir::tosa_opt::tfl::TFLDialect"];
}

def DequantizeTFLSoftmaxPass : Pass<"tosa-dequantize-tfl-softmax"> {
  let summary = "Run each quantized softmax in float";
  let description = [{
    Puts `tfl.dequantize` before it and `tfl.quantize` after it. Results may
    differ from LiteRT's by one step.
  }];
  let dependentDialects = ["::mlir::tosa_opt::tfl::TFLDialect"];
}

def StripQuantTypesPass : Pass<"tosa-strip-quant-types"> {
  let summary = "Replace each quantized type by its signless storage type";
  let description = [{
    Scales and zero points of arguments and results are kept as `tosa_opt.`
    attributes. An op of the `tfl`, `tf` or `quant` dialects takes its meaning
    from its quantized types, so it keeps them, between `quant.scast` ops.
  }];
  let dependentDialects = ["::mlir::quant::QuantDialect"];
}

def LowerComplexTypesPass : Pass<"tosa-lower-complex-types"> {
  let summary = "Replace complex by float with a last dimension of 2";
  let description = [{
    Changes signatures and calls, and erases the unrealized casts between the
    two forms. An op that computes on complex values keeps them, between such
    casts. The attribute `tosa_opt.element_type` keeps the original type.
  }];
}

def ConvertFunctionMetadataPass
    : Pass<"tosa-tflite-convert-function-metadata"> {
  let summary = "Put the names in tf.entry_function on arguments and results";
  let description = "Each becomes the attribute `ml_program.identifier`.";
}

def StripFunctionMetadataPass : Pass<"tosa-tflite-strip-function-metadata"> {
  let summary = "Drop the tf. and tfl. attributes of each function";
  let description = "Those of its arguments and results go too.";
}

def StripModuleMetadataPass : Pass<"tosa-tflite-strip-module-metadata"> {
  let summary = "Drop the tf. and tfl. attributes of the module";
}

def VerifyFullyConvertedPass : Pass<"tosa-tflite-verify-fully-converted"> {
  let summary = "Fail on each tfl op that is left";
}

def WarnInt64Pass : Pass<"tfl-warn-int64"> {
  let summary = "Warn of int64 arithmetic that may not fit in TOSA's 32 bits";
  let description = [{
    Works out the range of each integer from types and constants. What follows
    from shapes, or is used only as an index, draws no warning.
  }];
}

def RetainCallOnceFuncsPass : Pass<"tflite-retain-call-once-funcs"> {
  let summary = "Keep the functions that tfl.call_once names from symbol DCE";
  let description = [{
    `tfl.call_once` names its function by a string. This adds the symbol
    reference `session_init_function_symbol`.
  }];
}

#endif // TOSA_OPT_DIALECT_TFL_TRANSFORMS_PASSES_TD
