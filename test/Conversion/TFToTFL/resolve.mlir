// RUN: tosa-opt %s --split-input-file --verify-diagnostics --tf-resolve | FileCheck %s

// EXAMPLE: --tf-resolve
// CHECK-LABEL: func @main(
// CHECK-SAME:  %[[X:[^:]+]]:
// CHECK-NEXT:  %[[Y:.+]] = "tf.Relu"(%[[X]])
// CHECK-NEXT:  return %[[Y]]
// CHECK-NOT:   func @layer
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.PartitionedCall"(%x) {f = @layer} : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "tf.Identity"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}
func.func private @layer(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.Relu"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

func.func @container_of_another_type() -> tensor<f32> {
  // expected-error @below {{needs a string for its attribute 'container'}}
  %0 = "tf.VarHandleOp"() {container = 3, shared_name = "v"} : () -> tensor<!tf_type.resource>
  %1 = "tf.ReadVariableOp"(%0) : (tensor<!tf_type.resource>) -> tensor<f32>
  return %1 : tensor<f32>
}
