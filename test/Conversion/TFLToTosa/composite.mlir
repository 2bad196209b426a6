// RUN: tosa-opt %s --tfl-to-tosa-pipeline | FileCheck %s
// RUN: tosa-opt %s | tosa-run --print --input='dense<[-3.0, 2.0]> : tensor<2xf32>' | FileCheck %s --check-prefix=RESULT
// RESULT: 9{{[.0e+]*}}, 4

// CHECK-LABEL: func @main(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.mul %[[X]], %[[X]],
// CHECK: return %[[R]]
// CHECK-NOT: func
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = stablehlo.composite "my.product" %x, %x {composite_attributes = {fast = true}, decomposition = @product}
      : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
func.func private @product(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %0 = tfl.mul %a, %b : tensor<2xf32>
  return %0 : tensor<2xf32>
}
