// RUN: tosa-opt %s --split-input-file --verify-diagnostics --tosa-state-as-arguments | FileCheck %s

// EXAMPLE: --tosa-state-as-arguments
// CHECK-NOT: tosa.variable
// CHECK-LABEL: func @delay(
// CHECK-SAME: %[[X:[^:]+]]: tensor<2xf32>, %[[LAST:[^:]+]]: tensor<2xf32> {tosa_opt.initial_value = dense<1.0{{.*}}, tosa_opt.name = "last"})
// CHECK-NEXT: return %[[LAST]], %[[X]]
tosa.variable @last = dense<1.0> : tensor<2xf32>
func.func @delay(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tosa.variable_read @last : tensor<2xf32>
  tosa.variable_write @last, %x : tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// CHECK-LABEL: func @in_loop(
// CHECK-SAME: %[[X:[^:]+]]: tensor<f32>, %[[FIRST:[^:]+]]: tensor<f32> {tosa_opt.initial_value = dense<0.0
// CHECK: %[[LOOP:.+]]:3 = tosa.while_loop ({{.*}} = %[[X]], %{{.+}} = %[[FIRST]])
// CHECK: ^bb0(%{{.+}}: tensor<i32>, %[[Y:[^:]+]]: tensor<f32>, %[[OLD:[^:]+]]:
// CHECK:   tosa.yield %{{[^,]+}}, %[[OLD]], %[[Y]]
// CHECK: return %[[LOOP]]#1, %[[LOOP]]#2
tosa.variable @last : tensor<f32>
func.func @in_loop(%x: tensor<f32>) -> tensor<f32> {
  %zero = "tosa.const"() {values = dense<0> : tensor<i32>} : () -> tensor<i32>
  %one = "tosa.const"() {values = dense<1> : tensor<i32>} : () -> tensor<i32>
  %count = "tosa.const"() {values = dense<2> : tensor<i32>} : () -> tensor<i32>
  %0:2 = tosa.while_loop (%i = %zero, %y = %x) : (tensor<i32>, tensor<f32>) -> (tensor<i32>, tensor<f32>) {
    %more = tosa.greater %count, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %more : tensor<i1>
  } do {
  ^bb0(%i: tensor<i32>, %y: tensor<f32>):
    %next = tosa.add %i, %one : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %z = tosa.variable_read @last : tensor<f32>
    tosa.variable_write @last, %y : tensor<f32>
    tosa.yield %next, %z : tensor<i32>, tensor<f32>
  }
  return %0#1 : tensor<f32>
}

// -----

tosa.variable @last : tensor<f32>
func.func private @hidden(%x: tensor<f32>) {
  // expected-error @+1 {{it uses a variable in a function that is not inlined}}
  tosa.variable_write @last, %x : tensor<f32>
  return
}
