// RUN: tosa-opt %s --tfl-to-tosa-pipeline=hybrid=integer | FileCheck %s
// RUN: tosa-opt %s --tfl-to-tosa-pipeline=hybrid=integer | %validate

// The weights' sums are 0.5 * (1 + 2) and 2 * (3 + 4).
// CHECK-LABEL: @dense
// CHECK-SAME: (%[[X:[^:]+]]:
// CHECK-DAG: %[[WEIGHTS:.+]] = "tosa.const"() {{.*}} : tensor<2x1x1x2xi8>
// CHECK-DAG: %[[SCALES:.+]] = "tosa.const"() {{.*}}[5.000000e-01, 2.000000e+00]
// CHECK-DAG: %[[TOTALS:.+]] = "tosa.const"() {{.*}}[1.500000e+00, 1.400000e+01]
// CHECK-DAG: tosa.reduce_min %[[X]] {axis = 1
// CHECK-DAG: tosa.reduce_max %[[X]] {axis = 1
// CHECK: %[[INVERSE:.+]] = tosa.reciprocal %[[SCALE:[^ ]+]]
// CHECK: %[[ZERO:.+]] = tosa.cast {{.*}} (tensor<3x1xi8>) -> tensor<3x1xf32>
// CHECK: %[[SCALED:.+]] = tosa.mul %[[X]], %[[INVERSE]],
// CHECK: %[[MOVED:.+]] = tosa.add %[[SCALED]], %[[ZERO]]
// CHECK: %[[STEPS:.+]] = tosa.cast %[[MOVED]] {{.*}} -> tensor<3x2xi8>
// CHECK: %[[ROWS:.+]] = tosa.reshape %[[STEPS]],
// CHECK: %[[SUMS:.+]] = tosa.conv2d %[[ROWS]], %[[WEIGHTS]], {{.*}} -> tensor<3x1x1x2xi32>
// CHECK: %[[FLOATS:.+]] = tosa.cast %[[SUMS]]
// CHECK: tosa.mul %[[FLOATS]], %[[SCALES]],
// CHECK: %[[OFFSET:.+]] = tosa.mul %[[ZERO]], %[[TOTALS]],
// CHECK: %[[CENTRED:.+]] = tosa.sub %{{.+}}, %[[OFFSET]]
// CHECK: %[[RESULT:.+]] = tosa.mul %[[CENTRED]], %[[SCALE]],
// CHECK: return %[[RESULT]]
!rows = tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 2.0}>>
func.func @dense(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %none = "tfl.no_value"() {value} : () -> none
  %w = "tfl.pseudo_qconst"() {qtype = !rows, value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>} : () -> !rows
  %y = "tfl.fully_connected"(%x, %w, %none) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<3x2xf32>, !rows, none) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// CHECK-LABEL: @blocks
// CHECK-DAG: %[[SCALES:.+]] = "tosa.const"() {{.*}}[5.000000e-01]], {{\[\[}}2.000000e+00]
// CHECK: %[[BLOCKS:.+]] = tosa.transpose {{.*}} -> tensor<2x3x2xi8>
// CHECK: %[[SUMS:.+]] = tosa.matmul %[[BLOCKS]], {{.*}} -> tensor<2x3x1xi32>
// CHECK: %[[FLOATS:.+]] = tosa.cast %[[SUMS]]
// CHECK: %[[SCALED:.+]] = tosa.mul %[[FLOATS]], %[[SCALES]],
// CHECK: tosa.reduce_sum %[[SCALED]] {axis = 0
!blocks = tensor<1x4x!quant.uniform<i4:f32:{0:1, 1:2}, {{0.5, 2.0}}>>
func.func @blocks(%x: tensor<3x4xf32>) -> tensor<3x1xf32> {
  %none = "tfl.no_value"() {value} : () -> none
  %w = "tfl.pseudo_qconst"() {qtype = !blocks, value = dense<[[1, 2, 3, 4]]> : tensor<1x4xi4>} : () -> !blocks
  %y = "tfl.fully_connected"(%x, %w, %none) {fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"} : (tensor<3x4xf32>, !blocks, none) -> tensor<3x1xf32>
  return %y : tensor<3x1xf32>
}

// The padding holds the zero point, which is not a constant.
// CHECK-LABEL: @convolution
// CHECK: %[[MOVED:.+]] = tosa.bitwise_xor %{{.+}}, %[[ZERO:[^ ]+]]
// CHECK: tosa.pad
// CHECK: %[[PADDED:.+]] = tosa.bitwise_xor %{{.+}}, %[[ZERO]]
// CHECK: tosa.conv2d %[[PADDED]], {{.*}}pad = array<i64: 0, 0, 0, 0>
!filter = tensor<1x1x2x1x!quant.uniform<i8:f32, 0.5>>
func.func @convolution(%x: tensor<1x3x3x1xf32>, %bias: tensor<1xf32>) -> tensor<1x3x3x1xf32> {
  %w = "tfl.pseudo_qconst"() {qtype = !filter, value = dense<[[[[1], [2]]]]> : tensor<1x1x2x1xi8>} : () -> !filter
  %y = "tfl.conv_2d"(%x, %w, %bias) {dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x3x3x1xf32>, !filter, tensor<1xf32>) -> tensor<1x3x3x1xf32>
  return %y : tensor<1x3x3x1xf32>
}
