//===- Passes.td - Passes from TOSA to TOSA ----------------*- tablegen -*-===//

#ifndef TOSA_OPT_TRANSFORMS_PASSES_TD
#define TOSA_OPT_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

def CancelTransposesPass : Pass<"tosa-cancel-transposes"> {
  let summary = "Cancel transposes and reshapes, or move them into weights";
  let description = [{
    Two transposes cancel across elementwise ops, pads and concatenations. One
    before an integer fully-connected layer reorders its weights instead.
  }];
}

def FuseChainsPass : Pass<"tosa-fuse-chains"> {
  let summary = "Make one op of the elementwise ops on one tensor of i8";
  let description = [{
    Evaluates the chain on all 256 inputs. The result is a clamp or one rescale
    if that gives the same, and otherwise a table.
  }];
}

def LowerRanksPass : Pass<"tosa-lower-ranks"> {
  let summary = "Compute in rank 6 at most";
  let description = [{
    TOSA's level 8K has no higher rank. This merges the dimensions of a tensor of
    static shape, and takes several steps where one is not enough.
  }];
}

def SplitWindowsPass : Pass<"tosa-split-windows"> {
  let summary = "Split the convolutions whose windows or strides pass 8,192";
  let description = [{
    Those are the limits of TOSA's level 8K. A convolution of dynamic shape stays,
    and so does one with i48 sums, which TOSA cannot add.
  }];
}

def WarnPastLevelPass : Pass<"tosa-warn-past-level"> {
  let summary = "Warn of what TOSA's level 8K does not allow";
  let description = "Each function gets one warning for each kind of excess.";
}

def LowerPadRanksPass : Pass<"tosa-lower-pad-ranks"> {
  let summary = "Pad in rank 3 at most";
  let description = [{
    MLIR 22's validator rejects a `tosa.pad` of rank 4 or more at level 8K. This
    pads a reshaped tensor in its place. A pad of dynamic shape stays.
  }];
}

def DeduplicatePass : Pass<"tosa-deduplicate"> {
  let summary = "Erase duplicate and unused ops, and put constants first";
  let description = [{
    Also erases the unrealized casts that undo each other. Unlike
    `canonicalize`, it runs none of MLIR's folds of TOSA, some of which change
    results.
  }];
}

def IsolateRegionsPass : Pass<"tosa-isolate-regions"> {
  let summary = "Make each loop and branch self-contained, as TOSA requires";
  let description = [{
    Copies in the constants that a region uses, and passes other values as
    operands. Run it again after `cse` or `canonicalize`, which undo it.
  }];
}

def UnrollLoopsPass : Pass<"tosa-unroll-loops"> {
  let summary = "Write out each loop whose count is known";
  let description = [{
    Also keeps only the side of a branch whose condition is known, and reads and
    writes rows by slices where the index has become a constant. Adding more than
    2<sup>18</sup> ops is an error.
  }];
}

def StateAsArgumentsPass : Pass<"tosa-state-as-arguments", "::mlir::ModuleOp"> {
  let summary = "Make each variable an argument and a result";
  let description = [{
    Each public function gets all variables, after its own arguments and results.
    An argument's `tosa_opt.initial_value` is what to pass in the first call.
  }];
}

def InlineConstantsPass : Pass<"tosa-inline-constants"> {
  let summary = "Copy each dense_resource into a dense attribute, for tools "
                "that need one";
}

#endif // TOSA_OPT_TRANSFORMS_PASSES_TD
