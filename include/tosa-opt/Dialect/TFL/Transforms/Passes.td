//===- Passes.td - Passes on the tfl dialect ---------------*- tablegen -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_TRANSFORMS_PASSES_TD
#define TOSA_OPT_DIALECT_TFL_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

def TFLRefineShapesPass : Pass<"tfl-refine-shapes"> {
  let summary = "Work out shapes, and fold the arithmetic that computes them";
  let description = [{
    Gives each value the most precise shape that follows from the function's
    arguments, through loops, branches and variables. Small tensors are followed
    element by element, so a dynamic batch leaves the other sizes known.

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
    - erases calibration statistics;
    - expands sparse constants;
    - turns a list write that is spelled as slice, slice and concatenate into
      `tfl.dynamic_update_slice`.
  }];
  let dependentDialects = ["::mlir::tosa_opt::tfl::TFLDialect"];
}

#endif // TOSA_OPT_DIALECT_TFL_TRANSFORMS_PASSES_TD
