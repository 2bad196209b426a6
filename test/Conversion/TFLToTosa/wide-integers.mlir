// RUN: tosa-opt %s --tfl-to-tosa-pipeline=tosa-version=1.1-draft -o %t.mlir 2>&1 | count 0
// RUN: FileCheck %s < %t.mlir
// RUN: %python %S/Inputs/run_wide_integers.py %t.mlir

// CHECK-LABEL: @hash
// CHECK-SAME: (%[[X:[^:]+]]: tensor<4xi64>) -> tensor<4xi64>
// CHECK-DAG: %[[FACTOR:.+]] = "tosa.const"() {{.*}}dense<5000000029> : tensor<1xi64>
// CHECK: %[[Y:.+]] = tosa.mul %[[X]], %[[FACTOR]],
// CHECK-NOT: tosa_opt.int64
// CHECK: return %[[Y]]
func.func @hash(%x: tensor<4xi64>) -> tensor<4xi64> {
  %factor = arith.constant dense<5000000029> : tensor<1xi64>
  %y = tfl.mul(%x, %factor) {fused_activation_function = "NONE"} : (tensor<4xi64>, tensor<1xi64>) -> tensor<4xi64>
  return %y : tensor<4xi64>
}

// CHECK-LABEL: @to_float
// CHECK-SAME: (%[[X:[^:]+]]:
// CHECK: tosa.clz
// CHECK: %[[KEPT:.+]] = tosa.arithmetic_right_shift %[[X]], %[[SHIFT:[^ ]+]]
// CHECK: %[[BACK:.+]] = tosa.logical_left_shift %[[KEPT]], %[[SHIFT]]
// CHECK: tosa.equal %[[BACK]], %[[X]]
func.func @to_float(%x: tensor<?xi64>) -> tensor<?xf32> {
  %y = "tfl.cast"(%x) : (tensor<?xi64>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// CHECK-LABEL: @from_float
// CHECK-DAG: %[[FORTY:.+]] = "tosa.const"() {{.*}}dense<40> : tensor<1xi64>
// CHECK: %[[HIGH:.+]] = tosa.cast %{{.+}} : (tensor<?xi32>) -> tensor<?xi64>
// CHECK: tosa.logical_left_shift %[[HIGH]], %[[FORTY]]
func.func @from_float(%x: tensor<?xf32>) -> tensor<?xi64> {
  %y = "tfl.cast"(%x) : (tensor<?xf32>) -> tensor<?xi64>
  return %y : tensor<?xi64>
}

// An index past 32 bits stays out of range.
// CHECK-LABEL: @gather
// CHECK-SAME: (%{{[^%]+}}%[[INDEX:[^:]+]]:
// CHECK: %[[ABOVE:.+]] = tosa.maximum %[[INDEX]],
// CHECK: %[[WITHIN:.+]] = tosa.minimum %[[ABOVE]],
// CHECK: tosa.cast %[[WITHIN]]
// CHECK: tosa.gather {{.*}} (tensor<1x4x1xi64>, tensor<1x1xi64>)
func.func @gather(%x: tensor<4xi64>, %index: tensor<1xi64>) -> tensor<1xi64> {
  %y = "tfl.gather"(%x, %index) {axis = 0 : i32} : (tensor<4xi64>, tensor<1xi64>) -> tensor<1xi64>
  return %y : tensor<1xi64>
}

// CHECK-LABEL: @total
// CHECK-COUNT-8: tosa.variable_read
// CHECK-COUNT-8: tosa.variable_write
func.func @total(%x: tensor<4xi64>) -> tensor<4xi64> {
  %handle = "tfl.var_handle"() {container = "", shared_name = "total"} : () -> tensor<*x!tf_type.resource>
  %old = "tfl.read_variable"(%handle) : (tensor<*x!tf_type.resource>) -> tensor<4xi64>
  %new = tfl.add %old, %x {fused_activation_function = "NONE"} : tensor<4xi64>
  "tfl.assign_variable"(%handle, %new) : (tensor<*x!tf_type.resource>, tensor<4xi64>) -> ()
  return %new : tensor<4xi64>
}

// So does one that TensorFlow gives to an op whose TFL form takes int32.
// CHECK-LABEL: @tf_scatter
// CHECK-SAME: (%[[INDEX:[^:]+]]:
// CHECK: %[[ABOVE:.+]] = tosa.maximum %[[INDEX]],
// CHECK: tosa.minimum %[[ABOVE]],
func.func @tf_scatter(%index: tensor<1x1xi64>, %x: tensor<1xi32>) -> tensor<2xi32> {
  %shape = "tf.Const"() {value = dense<2> : tensor<1xi64>} : () -> tensor<1xi64>
  %y = "tf.ScatterNd"(%index, %x, %shape) : (tensor<1x1xi64>, tensor<1xi32>, tensor<1xi64>) -> tensor<2xi32>
  return %y : tensor<2xi32>
}

// CHECK-LABEL: @tf_index
// CHECK: tosa.minimum {{.*}} -> tensor<1xi64>
// CHECK: tosa.gather
func.func @tf_index(%x: tensor<4xi64>, %index: tensor<1xi64>) -> tensor<i64> {
  %one = "tf.Const"() {value = dense<1> : tensor<1xi64>} : () -> tensor<1xi64>
  %end = "tf.AddV2"(%index, %one) : (tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
  %y = "tf.StridedSlice"(%x, %index, %end, %one) {shrink_axis_mask = 1 : i64} : (tensor<4xi64>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<i64>
  return %y : tensor<i64>
}
