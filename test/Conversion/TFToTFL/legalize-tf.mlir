// RUN: tosa-opt %s --tfl-legalize-tf | FileCheck %s

// EXAMPLE: --tfl-legalize-tf
// CHECK-LABEL: func @main(
// CHECK-SAME:  %[[X:[^:]+]]: {{.*}} -> tensor<4xf32>
// CHECK-NEXT:  %[[Y:.+]] = "tfl.logistic"(%[[X]])
// CHECK-NEXT:  return %[[Y]]
func.func @main(%x: tensor<4xf32>) -> tensor<*xf32> {
  %0 = "tf.Sigmoid"(%x) : (tensor<4xf32>) -> tensor<*xf32>
  %1 = "tf.Identity"(%0) : (tensor<*xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}
