// Arm's schema reads the file. numbers-match-specification.py has the reference
// model run nearly every operator.
// RUN: rm -rf %t && mkdir %t
// RUN: tosa-translate --export-tosa %s -o %t/model.tosa
// RUN: flatc --json --defaults-json -o %t %tosa_tools/tosa.fbs -- %t/model.tosa
// RUN: tr -d ' \n"' < %t/model.json | FileCheck %s

// What is imported exports to the same operators.
// RUN: tosa-translate --import-tosa %t/model.tosa -o %t/once.mlir
// RUN: tosa-translate --export-tosa %t/once.mlir | tosa-opt --canonicalize > %t/twice.mlir
// RUN: tosa-opt --canonicalize %t/once.mlir | diff - %t/twice.mlir

// CHECK: version:{_major:1,_minor:0,_patch:0,_draft:false},regions:[{name:main,blocks:[{name:main,
// CHECK-SAME: {op:CLAMP,attribute_type:ClampAttribute,attribute:{min_val:[253,0,0,0,0,0,0,0],max_val:[5,0,0,0,0,0,0,0],nan_mode:PROPAGATE},inputs:[input0],outputs:[output0],location:{text:RELU,operator0ofsubgraph0
// CHECK-SAME: {op:IDENTITY,attribute_type:VariableWriteAttribute,attribute:{},inputs:[output0],outputs:[variable0]}
// CHECK-SAME: {op:COND_IF,attribute_type:CondIfAttribute,attribute:{then_graph:cond_if,else_graph:[[ELSE:cond_if_[0-9]+]]},inputs:[input1,input0],outputs:[output3]}
// CHECK-SAME: {op:CUSTOM,attribute_type:CustomAttribute,attribute:{operator_name:Mine,domain_name:here,implementation_attrs:[97,98]},inputs:[input0],
// An argument, or a result that is returned twice, is copied to its own name.
// CHECK-SAME: {op:IDENTITY,attribute_type:IdentityAttribute,attribute:{},inputs:[input0],outputs:[output4]}
// CHECK-SAME: {op:IDENTITY,attribute_type:IdentityAttribute,attribute:{},inputs:[output0],outputs:[output5]}
// CHECK-SAME: {name:variable0,shape:[3],type:INT8,data:[7,7,7,0,0,0,0,0],variable:true,is_unranked:false,variable_name:last,
// CHECK-SAME: {name:output1,shape:[3],type:INT4,data:[225,3,0,0,0,0,0,0],
// CHECK-SAME: {name:output2,shape:[2],type:INT48,data:[1,0,0,0,0,0,254,255,255,255,255,255,0,0,0,0],
// CHECK-SAME: inputs:[input0,input1],outputs:[output0,output1,output2,output3,output4,output5]
// CHECK-SAME: {name:other,
// A constant from outside is repeated in the branch.
// CHECK-SAME: {name:cond_if,operators:[{op:CONST,{{[^[]+}}inputs:[],outputs:[cond_if/output0]}
// CHECK-SAME: {name:[[ELSE]],operators:[{op:IDENTITY,attribute_type:VariableReadAttribute,attribute:{},inputs:[variable0],

tosa.variable @last = dense<7> : tensor<3xi8>

func.func @other(%x: tensor<f32>) -> tensor<f32> {
  return %x : tensor<f32>
}

!t = tensor<3xi8>
func.func @main(%x: !t, %flag: tensor<1xi1>) -> (!t, tensor<3xi4>, tensor<2xi48>, !t, !t, !t) {
  %0 = tosa.clamp %x {max_val = 5 : i8, min_val = -3 : i8} : (!t) -> !t loc(fused<"RELU, operator 0 of subgraph 0">["y"])
  tosa.variable_write @last, %0 : !t
  %1 = "tosa.const"() <{values = dense<[1, -2, 3]> : tensor<3xi4>}> : () -> tensor<3xi4>
  %2 = "tosa.const"() <{values = dense<[1, -2]> : tensor<2xi48>}> : () -> tensor<2xi48>
  %ones = "tosa.const"() <{values = dense<1> : !t}> : () -> !t
  %3 = "tosa.cond_if"(%flag, %x) ({
  ^bb0(%a: !t):
    tosa.yield %ones : !t
  }, {
  ^bb0(%a: !t):
    %read = tosa.variable_read @last : !t
    tosa.yield %read : !t
  }) : (tensor<1xi1>, !t) -> !t
  %4 = tosa.custom %x {domain_name = "here", implementation_attrs = "ab", operator_name = "Mine"} : (!t) -> !t
  return %0, %1, %2, %3, %x, %0 : !t, tensor<3xi4>, tensor<2xi48>, !t, !t, !t
}
