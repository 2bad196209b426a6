// RUN: tosa-opt %s --tfl-cut-graph='inputs=halves:1,y outputs=sum' | FileCheck %s
// RUN: tosa-opt %s --tfl-cut-graph='outputs=halves,result' | FileCheck %s --check-prefix=OUTPUTS
// RUN: tosa-opt %s --tfl-cut-graph='outputs=inner' | FileCheck %s --check-prefix=CALLED
// RUN: not tosa-opt %s --tfl-cut-graph='inputs=halves' 2>&1 | FileCheck %s --check-prefix=LACKING
// RUN: not tosa-opt %s --tfl-cut-graph='outputs=summ' 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: not tosa-opt %s --tfl-cut-graph='inputs=x,x:0' 2>&1 | FileCheck %s --check-prefix=TWICE

// CHECK:      func @main(%[[HALF:[^:]+]]: tensor<1xf32> {tosa_opt.name = "halves:1"}, %[[Y:[^:]+]]:
// CHECK-SAME:   {inputs = "halves:1,y", outputs = "sum"}
// CHECK-NEXT: %[[SUM:.+]] = "tf.AddV2"(%[[HALF]], %[[Y]])
// CHECK-NEXT: return %[[SUM]]

// OUTPUTS:    %[[HALVES:.+]]:2 = "tf.Split"
// OUTPUTS:    %[[RESULT:.+]] = "tfl.abs"
// OUTPUTS:    return %[[HALVES]]#0, %[[RESULT]]

// CALLED:      %[[SUM:.+]] = "tf.AddV2"
// CALLED-NEXT: %[[INNER:.+]] = "tf.Neg"(%[[SUM]])
// CALLED-NEXT: return %[[INNER]]

// LACKING: the output 'result' depends on the input 'x', which is not among the inputs given
// UNKNOWN: the graph has no tensor named 'summ'; the nearest name is 'sum'
// TWICE: the input 'x:0' is given twice
func.func @main(%x: tensor<2xf32>, %y: tensor<1xf32>) -> tensor<1xf32>
    attributes {tf.entry_function = {inputs = "x,y", outputs = "result"}} {
  %axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %halves:2 = "tf.Split"(%axis, %x) : (tensor<i32>, tensor<2xf32>) -> (tensor<1xf32>, tensor<1xf32>) loc(fused["Split:", "halves"])
  %sum = "tf.AddV2"(%halves#1, %y) : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32> loc("sum")
  %called = call @callee(%sum) : (tensor<1xf32>) -> tensor<1xf32>
  %result = "tfl.abs"(%called) : (tensor<1xf32>) -> tensor<1xf32>
  return %result : tensor<1xf32>
}

func.func private @callee(%x: tensor<1xf32>) -> tensor<1xf32> {
  %inner = "tf.Neg"(%x) : (tensor<1xf32>) -> tensor<1xf32> loc("inner@callee")
  %last = "tf.Exp"(%inner) : (tensor<1xf32>) -> tensor<1xf32>
  return %last : tensor<1xf32>
}
