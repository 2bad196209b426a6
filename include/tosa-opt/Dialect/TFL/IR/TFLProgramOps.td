//===- TFLProgramOps.td - Constants, state and control -----*- tablegen -*-===//

#ifndef TOSA_OPT_DIALECT_TFL_IR_TFLPROGRAMOPS_TD
#define TOSA_OPT_DIALECT_TFL_IR_TFLPROGRAMOPS_TD

include "tosa-opt/Dialect/TFL/IR/TFLBase.td"

// A constant marked `tfl.is_variable` is the state of the op that uses it, and
// its value is a placeholder. Two of them must never merge, so a state counts
// as an allocation, and folds to an attribute that only it has.
class TFL_DenseConstOp<string mnemonic> : TFL_Op<mnemonic,
    [ConstantLike, DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let hasFolder = 1;
  let results = (outs AnyTensor:$output);
  let hasVerifier = 1;
}

def TFL_ConstOp : TFL_DenseConstOp<"pseudo_const"> {
  let summary = "A constant, or with `tfl.is_variable` an op's state";
  let arguments = (ins ElementsAttr:$value);
}

def TFL_QConstOp : TFL_DenseConstOp<"pseudo_qconst"> {
  let summary = "A quantized constant, given by its stored integers";
  let arguments = (ins TypeAttr:$qtype, ElementsAttr:$value);
}

class TFL_SparseConstBase<string mnemonic, dag typeAttributes>
    : TFL_Op<mnemonic, [Pure]> {
  let arguments = !con(typeAttributes,
      (ins ElementsAttr:$value, TFL_SparsityParameterAttr:$s_param,
           ElementsAttr:$compressed_data));
  let results = (outs AnyStaticShapeTensor:$output);
}

def TFL_SparseConstOp : TFL_SparseConstBase<"pseudo_sparse_const", (ins)> {
  let summary = "A constant stored as `compressed_data`; `value` is unused";
}

def TFL_SparseQConstOp
    : TFL_SparseConstBase<"pseudo_sparse_qconst", (ins TypeAttr:$qtype)> {
  let summary = "A quantized pseudo_sparse_const";
}

def TFL_DensifyOp : TFL_BuiltinOp<"densify", TFL_Options<99>,
    (ins AnyTensor:$input), "sameAsInput">, Kernel<"f32 f16 i8"> {
  let summary = "The dense form of a sparse constant";
}

def TFL_NoValueOp : TFL_Op<"no_value", [ConstantLike, Pure]> {
  let summary = "An optional operand that is left out";
  let arguments = (ins UnitAttr:$value);
  let results = (outs NoneType:$none_val);
  let hasFolder = 1;
}

def TFL_CustomOp : TFL_Op<"custom"> {
  let summary = "An operator that is not a builtin, known by `custom_code`";
  let arguments = (ins Variadic<TFL_TensorOrNone>:$input, StrAttr:$custom_code,
                       TFL_ConstBytesAttr:$custom_option);
  let results = (outs Variadic<AnyTensor>:$output);
}

def TFL_VarHandleOp : TFL_BuiltinOp<"var_handle",
    TFL_Options<111, [StringOption<"container">, StringOption<"shared_name">]>,
    (ins), "">,
    Kernel<"*", micro = "*"> {
  let summary = "Names a variable, which all functions share";
}

def TFL_ReadVariableOp : TFL_BuiltinOp<"read_variable", TFL_Options<112>,
    (ins AnyTensor:$resource_id), "", [MemoryEffects<[MemRead]>]>,
    Kernel<"*", micro = "*"> {
  let summary = "A variable's value";
}

def TFL_AssignVariableOp : TFL_BuiltinOp<"assign_variable", TFL_Options<113>,
    (ins AnyTensor:$resource_id, AnyTensor:$value), "",
    [MemoryEffects<[MemWrite]>]>,
    Kernel<"*", micro = "*"> {
  let summary = "Sets a variable";
  let results = (outs);
}

def TFL_CallOnceOp : TFL_BuiltinOp<"call_once",
    TFL_Options<103, [TFL_Option<"session_init_function", StrAttr, "Function">]>,
    (ins), "", []>,
    Kernel<"*", micro = "*"> {
  let summary = "Calls a function the first time that it is reached";
  let results = (outs);
  let extraClassDeclaration = [{
    /// MLIR prefers this overload to the generated one. It adds a reference to
    /// the function, which would otherwise look unused and be erased.
    static void populateInherentAttrs(::mlir::MLIRContext *context,
                                      Properties &properties,
                                      ::mlir::NamedAttrList &attributes);
  }];
}

def TFL_YieldOp : TFL_Op<"yield", [Pure, Terminator,
    DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface>]> {
  let summary = "Gives the results of a region";
  let arguments = (ins Variadic<AnyType>:$values);
}

class TFL_RegionOp<string mnemonic, TFL_Options options, dag operands,
                   string shapeRule = "", list<Trait> traits = []>
    : TFL_BuiltinOp<mnemonic, options, operands, shapeRule,
        [RecursiveMemoryEffects, SingleBlockImplicitTerminator<"YieldOp">] #
        traits> {
  let results = (outs Variadic<AnyTensor>:$outputs);
}

class TFL_ControlFlowOp<string mnemonic, int options, dag operands,
                        list<string> methods = []>
    : TFL_RegionOp<mnemonic, TFL_Options<options, [RegionOption, RegionOption]>,
        operands, "",
        [DeclareOpInterfaceMethods<RegionBranchOpInterface, methods>]> {
  let hasRegionVerifier = 1;
  let extraClassDeclaration = [{
    /// Shapes may differ along an edge, and verifyRegions checks the rest.
    bool areTypesCompatible(::mlir::Type, ::mlir::Type) { return true; }
  }];
}

def TFL_IfOp : TFL_ControlFlowOp<"if", 92, (ins AnyTensor:$cond),
    ["getRegionInvocationBounds"]>,
    Kernel<"*", micro = "*"> {
  let summary = "Runs one of two regions, which capture what they use";
  let regions = (region SizedRegion<1>:$then_region,
                        MaxSizedRegion<1>:$else_region);
}

def TFL_WhileOp : TFL_ControlFlowOp<"while", 93,
    (ins Variadic<AnyTensor>:$inputs), ["getEntrySuccessorOperands"]>,
    Kernel<"*", micro = "*"> {
  let summary = "Replaces the inputs by `body` of them while `cond` holds";
  let otherAttributes = (ins OptionalAttr<BoolAttr>:$is_stateless);
  let regions = (region SizedRegion<1>:$cond, SizedRegion<1>:$body);
}

#endif // TOSA_OPT_DIALECT_TFL_IR_TFLPROGRAMOPS_TD
