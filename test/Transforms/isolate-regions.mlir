// RUN: tosa-opt %s --tosa-isolate-regions | %validate | FileCheck %s

// EXAMPLE: --tosa-isolate-regions
// CHECK-LABEL: func @branch(
// CHECK-SAME:  %[[FLAG:[^:]+]]: tensor<i1>, %[[X:[^:]+]]:
// CHECK-NEXT:  tosa.cond_if %[[FLAG]] (%[[INNER:.+]] = %[[X]])
// CHECK:         %[[ONE:.+]] = "tosa.const"
// CHECK-NEXT:    tosa.add %[[INNER]], %[[ONE]]
// CHECK:       else
// CHECK:         tosa.yield %[[INNER]]
func.func @branch(%flag: tensor<i1>, %x: tensor<4xf32>) -> tensor<4xf32> {
  %one = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.cond_if %flag : tensor<i1> -> tensor<4xf32> {
    %sum = tosa.add %x, %one : (tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
    tosa.yield %sum : tensor<4xf32>
  } else {
    tosa.yield %x : tensor<4xf32>
  }
  return %0 : tensor<4xf32>
}

// A loop carries what it captured.
// CHECK-LABEL: func @loop(
// CHECK-SAME:  %[[X:[^:]+]]: tensor<i32>, %[[LIMIT:[^:]+]]:
// CHECK:       %[[LOOP:.+]]:2 = tosa.while_loop (%[[I:.+]] = %[[X]], %[[BOUND:.+]] = %[[LIMIT]])
// CHECK:         tosa.greater %[[BOUND]], %[[I]]
// CHECK:       ^bb0(%[[J:.+]]: tensor<i32>, %[[SAME:.+]]: tensor<i32>):
// CHECK:         %[[NEXT:.+]] = tosa.add %[[J]], %[[J]]
// CHECK:         tosa.yield %[[NEXT]], %[[SAME]]
// CHECK:       return %[[LOOP]]#0
func.func @loop(%x: tensor<i32>, %limit: tensor<i32>) -> tensor<i32> {
  %0 = tosa.while_loop (%i = %x) : (tensor<i32>) -> tensor<i32> {
    %more = tosa.greater %limit, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %more : tensor<i1>
  } do {
  ^bb0(%i: tensor<i32>):
    %next = tosa.add %i, %i : (tensor<i32>, tensor<i32>) -> tensor<i32>
    tosa.yield %next : tensor<i32>
  }
  return %0 : tensor<i32>
}
