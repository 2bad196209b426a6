// RUN: tosa-opt %s --cse | FileCheck %s

// CHECK-LABEL: func @common_subexpression
// CHECK:       %[[ABS:.+]] = tosa.abs
// CHECK-NEXT:  return %[[ABS]], %[[ABS]]
func.func @common_subexpression(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %0 = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>
  %1 = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32>
  return %0, %1 : tensor<2xf32>, tensor<2xf32>
}
