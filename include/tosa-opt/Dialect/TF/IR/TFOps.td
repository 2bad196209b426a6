//===- TFOps.td - The TF ops in TFL text -------------------*- tablegen -*-===//
//
// TF ops are unregistered, except for these. MLIR does not see the symbols
// in the properties of an unregistered op, so its inliner would erase the
// functions that they call.
//
//===----------------------------------------------------------------------===//

#ifndef TOSA_OPT_DIALECT_TF_IR_TFOPS_TD
#define TOSA_OPT_DIALECT_TF_IR_TFOPS_TD

include "mlir/IR/OpBase.td"

def TF_Dialect : Dialect {
  let name = "tf";
  let cppNamespace = "::mlir::tosa_opt::tf";
}

class TF_ControlFlowOp<string mnemonic, dag attributes>
    : Op<TF_Dialect, mnemonic> {
  let arguments = !con((ins Variadic<AnyType>:$inputs), attributes,
                       (ins OptionalAttr<BoolAttr>:$is_stateless));
  let results = (outs Variadic<AnyType>:$outputs);
}

def TF_IfOp : TF_ControlFlowOp<"If",
    (ins OptionalAttr<FlatSymbolRefAttr>:$then_branch,
         OptionalAttr<FlatSymbolRefAttr>:$else_branch)>;

def TF_WhileOp : TF_ControlFlowOp<"While",
    (ins OptionalAttr<FlatSymbolRefAttr>:$cond,
         OptionalAttr<FlatSymbolRefAttr>:$body,
         OptionalAttr<AnyAttr>:$parallel_iterations,
         OptionalAttr<AnyAttr>:$shape_invariant)>;

class TF_CallOp<string mnemonic> : Op<TF_Dialect, mnemonic> {
  let arguments = (ins Variadic<AnyType>:$inputs,
                       OptionalAttr<SymbolRefAttr>:$f,
                       OptionalAttr<AnyAttr>:$config,
                       OptionalAttr<AnyAttr>:$config_proto,
                       OptionalAttr<AnyAttr>:$executor_type);
  let results = (outs Variadic<AnyType>:$outputs);
}

def TF_PartitionedCallOp : TF_CallOp<"PartitionedCall">;
def TF_StatefulPartitionedCallOp : TF_CallOp<"StatefulPartitionedCall">;

#endif // TOSA_OPT_DIALECT_TF_IR_TFOPS_TD
