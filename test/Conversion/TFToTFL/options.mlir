// RUN: tosa-opt %s --tf-to-tfl-pipeline='allow-unconverted keep-fake-quant' | FileCheck %s

// CHECK-LABEL: func @fake_quant
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK:       %[[LEVELS:.+]] = "tf.FakeQuantWithMinMaxArgs"(%{{.+}}) {{.*}} -> tensor<2x3xf32>
// CHECK:       %[[FILTER:.+]] = "tfl.transpose"(%[[LEVELS]],
// CHECK:       "tfl.fully_connected"(%[[X]], %[[FILTER]],
func.func @fake_quant(%x: tensor<1x2xf32>) -> tensor<*xf32> {
  %w = "tf.Const"() {value = dense<0.3> : tensor<2x3xf32>} : () -> tensor<2x3xf32>
  %0 = "tf.FakeQuantWithMinMaxArgs"(%w) {min = -1.0 : f32, max = 1.0 : f32} : (tensor<2x3xf32>) -> tensor<*xf32>
  %1 = "tf.MatMul"(%x, %0) : (tensor<1x2xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// A list stays a list for the op that is kept.
// CHECK-LABEL: func @list
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[N:[^:]+]]:
// CHECK:       %[[ABS:.+]] = "tfl.abs"(%[[X]])
// CHECK:       %[[LIST:.+]] = "tf.TensorListFromTensor"(%[[ABS]], %[[N]]) :
// CHECK:       %[[SPLIT:.+]] = "tf.TensorListResize"(%[[LIST]], %[[N]]) :
// CHECK:       "tf.TensorListStack"(%[[SPLIT]], %[[N]]) :
func.func @list(%x: tensor<3xf32>, %n: tensor<i32>) -> tensor<?xf32> {
  %0 = "tf.Abs"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  %1 = "tf.TensorListFromTensor"(%0, %n) : (tensor<3xf32>, tensor<i32>) -> tensor<!tf_type.variant>
  %2 = "tf.TensorListResize"(%1, %n) : (tensor<!tf_type.variant>, tensor<i32>) -> tensor<!tf_type.variant>
  %3 = "tf.TensorListStack"(%2, %n) : (tensor<!tf_type.variant>, tensor<i32>) -> tensor<?xf32>
  return %3 : tensor<?xf32>
}
