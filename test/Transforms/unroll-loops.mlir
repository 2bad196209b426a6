// RUN: tosa-opt %s --tosa-unroll-loops | FileCheck %s
// RUN: sed 's/dense<2>/dense<2000000000>/' %s | not tosa-opt --tosa-unroll-loops 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LIMIT
// LIMIT: error: cannot unroll the loop: unrolling it would pass the limit of 262144 added ops

// EXAMPLE: --tosa-unroll-loops
// CHECK-LABEL: func @twice(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-NEXT: %[[ONCE:.+]] = tosa.exp %[[X]]
// CHECK-NEXT: %[[TWICE:.+]] = tosa.exp %[[ONCE]]
// CHECK-NEXT: return %[[TWICE]]
func.func @twice(%x: tensor<f32>) -> tensor<f32> {
  %zero = "tosa.const"() {values = dense<0> : tensor<i32>} : () -> tensor<i32>
  %one = "tosa.const"() {values = dense<1> : tensor<i32>} : () -> tensor<i32>
  %count = "tosa.const"() {values = dense<2> : tensor<i32>} : () -> tensor<i32>
  %0:2 = tosa.while_loop (%i = %zero, %y = %x) : (tensor<i32>, tensor<f32>) -> (tensor<i32>, tensor<f32>) {
    %more = tosa.greater %count, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %more : tensor<i1>
  } do {
  ^bb0(%i: tensor<i32>, %y: tensor<f32>):
    %next = tosa.add %i, %one : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %z = tosa.exp %y : (tensor<f32>) -> tensor<f32>
    tosa.yield %next, %z : tensor<i32>, tensor<f32>
  }
  return %0#1 : tensor<f32>
}

// CHECK-LABEL: func @unknown(
// CHECK-NOT: tosa.exp
// CHECK: tosa.while_loop
func.func @unknown(%x: tensor<f32>, %count: tensor<i32>) -> tensor<f32> {
  %zero = "tosa.const"() {values = dense<0> : tensor<i32>} : () -> tensor<i32>
  %one = "tosa.const"() {values = dense<1> : tensor<i32>} : () -> tensor<i32>
  %0:2 = tosa.while_loop (%i = %zero, %y = %x) : (tensor<i32>, tensor<f32>) -> (tensor<i32>, tensor<f32>) {
    %more = tosa.greater %count, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %more : tensor<i1>
  } do {
  ^bb0(%i: tensor<i32>, %y: tensor<f32>):
    %next = tosa.add %i, %one : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %z = tosa.exp %y : (tensor<f32>) -> tensor<f32>
    tosa.yield %next, %z : tensor<i32>, tensor<f32>
  }
  return %0#1 : tensor<f32>
}
