// RUN: tosa-opt %s --tosa-lower-complex-types | FileCheck %s
// RUN: tosa-opt %s --pass-pipeline='builtin.module(func.func(tosa-lower-complex-types))' | FileCheck %s

// CHECK-LABEL: func @casts
// CHECK-SAME:  (%[[X:[^:]+]]: tensor<?x4x2xf32> {tosa_opt.element_type = complex<f32>}) -> (tensor<?x4x2xf32> {tosa_opt.element_type = complex<f32>})
// CHECK-NEXT:  %[[Y:.+]] = tosa.abs %[[X]]
// CHECK-NEXT:  return %[[Y]]
func.func @casts(%x: tensor<?x4xcomplex<f32>>) -> tensor<?x4xcomplex<f32>> {
  %parts = builtin.unrealized_conversion_cast %x : tensor<?x4xcomplex<f32>> to tensor<?x4x2xf32>
  %abs = tosa.abs %parts : (tensor<?x4x2xf32>) -> tensor<?x4x2xf32>
  %y = builtin.unrealized_conversion_cast %abs : tensor<?x4x2xf32> to tensor<?x4xcomplex<f32>>
  return %y : tensor<?x4xcomplex<f32>>
}

// CHECK-LABEL: func @mixed
// CHECK-SAME:  (%[[X:[^:]+]]: tensor<*xf32>
// CHECK-NEXT:  %[[COMPLEX:.+]] = builtin.unrealized_conversion_cast %[[X]] : tensor<*xf32> to tensor<*xcomplex<f32>>
// CHECK-NEXT:  "tfl.real"(%[[COMPLEX]])
func.func @mixed(%x: tensor<*xcomplex<f32>>) -> tensor<*xf32> {
  %y = "tfl.real"(%x) : (tensor<*xcomplex<f32>>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}
