// RUN: tosa-opt %s --tf-to-tfl-pipeline | FileCheck %s

// The factors are scale / sqrt(variance + 1) = [2, 3]. The bias is then
// (bias - mean) * factor + offset = [(1 - 3) * 2 + 10, (2 - 1) * 3 + 20].
// CHECK-LABEL: func @batch_norm
// CHECK-SAME:  (%[[X:[^:]+]]:
// CHECK-DAG:   %[[FILTER:.+]] = "tfl.pseudo_const"{{.*}}dense<{{\[+}}2.0{{0*e\+00}}, 6.0{{0*e\+00\]+, \[+}}6.0{{0*e\+00}}, 1.2{{0*e\+01\]+}}> : tensor<2x1x1x2xf32>
// CHECK-DAG:   %[[BIAS:.+]] = "tfl.pseudo_const"{{.*}}dense<[6.000000e+00, 2.300000e+01]>
// CHECK:       %[[Y:.+]] = "tfl.conv_2d"(%[[X]], %[[FILTER]], %[[BIAS]]) {{.*}}"RELU6"
// CHECK-NEXT:  return %[[Y]] : tensor<1x4x4x2xf32>
func.func @batch_norm(%x: tensor<1x4x4x2xf32>) -> tensor<*xf32> {
  %w = "tf.Const"() {value = dense<[[[[1.0, 2.0], [3.0, 4.0]]]]> : tensor<1x1x2x2xf32>} : () -> tensor<1x1x2x2xf32>
  %bias = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %scale = arith.constant dense<[4.0, 6.0]> : tensor<2xf32>
  %offset = arith.constant dense<[10.0, 20.0]> : tensor<2xf32>
  %mean = arith.constant dense<[3.0, 1.0]> : tensor<2xf32>
  %variance = arith.constant dense<3.0> : tensor<2xf32>
  %0 = "tf.Conv2D"(%x, %w) {padding = "SAME", strides = [1, 1, 1, 1]} : (tensor<1x4x4x2xf32>, tensor<1x1x2x2xf32>) -> tensor<*xf32>
  %1 = "tf.BiasAdd"(%0, %bias) : (tensor<*xf32>, tensor<2xf32>) -> tensor<*xf32>
  %2:5 = "tf.FusedBatchNorm"(%1, %scale, %offset, %mean, %variance) {epsilon = 1.0 : f32, is_training = false} : (tensor<*xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>)
  %3 = "tf.Relu6"(%2#0) : (tensor<*xf32>) -> tensor<*xf32>
  return %3 : tensor<*xf32>
}

// Between NCHW layers no transpose is left, and the bias passes through one.
// CHECK-LABEL: func @channels_first
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG:   %[[BIAS:.+]] = "tfl.pseudo_const"{{.*}}dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>
// CHECK-DAG:   %[[IN:.+]] = "tfl.transpose"(%[[X]],
// CHECK:       %[[CONV:.+]] = "tfl.depthwise_conv_2d"(%[[IN]], %{{.+}}, %[[BIAS]])
// CHECK:       %[[POOL:.+]] = "tfl.max_pool_2d"(%[[CONV]])
// CHECK:       %[[OUT:.+]] = "tfl.transpose"(%[[POOL]],
// CHECK:       return %[[OUT]] : tensor<1x2x3x3xf32>
func.func @channels_first(%x: tensor<1x2x4x4xf32>, %w: tensor<1x1x2x1xf32>) -> tensor<*xf32> {
  %bias = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %0 = "tf.DepthwiseConv2dNative"(%x, %w) {data_format = "NCHW", padding = "SAME"} : (tensor<1x2x4x4xf32>, tensor<1x1x2x1xf32>) -> tensor<*xf32>
  %1 = "tf.BiasAdd"(%0, %bias) {data_format = "NCHW"} : (tensor<*xf32>, tensor<2xf32>) -> tensor<*xf32>
  %2 = "tf.MaxPool"(%1) {data_format = "NCHW", ksize = [1, 1, 2, 2], padding = "VALID"} : (tensor<*xf32>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}

// The channels of an Einsum's product are two dimensions of its result.
// CHECK-LABEL: func @einsum_bias
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK:       %[[BIAS:.+]] = "tfl.pseudo_const"{{.*}}dense<[1.000000e+00, 2.000000e+00, 3.000000e+00, 4.000000e+00]>
// CHECK:       %[[Y:.+]] = "tfl.fully_connected"(%[[X]], %{{.+}}, %[[BIAS]])
// CHECK:       %[[OUT:.+]] = "tfl.reshape"(%[[Y]],
// CHECK-NEXT:  return %[[OUT]]
func.func @einsum_bias(%x: tensor<5x3xf32>) -> tensor<5x2x2xf32> {
  %w = arith.constant dense<1.0> : tensor<3x2x2xf32>
  %bias = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %0 = "tf.Einsum"(%x, %w) {equation = "ab,bcd->acd"} : (tensor<5x3xf32>, tensor<3x2x2xf32>) -> tensor<5x2x2xf32>
  %1 = "tf.AddV2"(%bias, %0) : (tensor<2x2xf32>, tensor<5x2x2xf32>) -> tensor<5x2x2xf32>
  return %1 : tensor<5x2x2xf32>
}

// What varies by row, follows an activation, or is not the only use, stays.
// CHECK-LABEL: func @not_fused
// CHECK:       %[[A:.+]] = "tfl.fully_connected"{{.*}}"NONE"{{.*}}none)
// CHECK:       tfl.mul(%[[A]],
// CHECK:       %[[B:.+]] = "tfl.fully_connected"{{.*}}"RELU"{{.*}}none)
// CHECK:       tfl.add(%[[B]],
// CHECK:       %[[C:.+]] = "tfl.fully_connected"{{.*}}"NONE"{{.*}}none)
// CHECK:       %[[SUM:.+]] = tfl.add(%[[C]],
// CHECK:       return %[[C]], %[[SUM]]
func.func @not_fused(%x: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %w = arith.constant dense<1.0> : tensor<2x2xf32>
  %rows = arith.constant dense<[[2.0], [3.0]]> : tensor<2x1xf32>
  %bias = arith.constant dense<[2.0, 3.0]> : tensor<2xf32>
  %0 = "tf.MatMul"(%x, %w) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = "tf.Mul"(%0, %rows) : (tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x2xf32>
  %2 = "tf.MatMul"(%1, %w) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %3 = "tf.Relu"(%2) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %4 = "tf.BiasAdd"(%3, %bias) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %5 = "tf.MatMul"(%4, %w) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %6 = "tf.BiasAdd"(%5, %bias) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return %5, %6 : tensor<2x2xf32>, tensor<2x2xf32>
}

// CHECK-LABEL: func @gelu
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK:       %[[GELU:.+]] = "tfl.gelu"(%[[X]]) <{approximate = false}>
// CHECK:       "tf.Erf"
// CHECK:       %[[OTHER:.+]] = tfl.mul
// CHECK:       return %[[GELU]], %[[OTHER]]
func.func @gelu(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %half = arith.constant dense<0.5> : tensor<f32>
  %root = arith.constant dense<0.707106769> : tensor<f32>
  %neg = "tf.Neg"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %0 = "tf.Mul"(%half, %x) : (tensor<f32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "tf.Mul"(%neg, %root) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %2 = "tf.Erfc"(%1) : (tensor<4xf32>) -> tensor<4xf32>
  %gelu = "tf.Mul"(%0, %2) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %3 = "tf.Erfc"(%neg) : (tensor<4xf32>) -> tensor<4xf32>
  %other = "tf.Mul"(%0, %3) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %gelu, %other : tensor<4xf32>, tensor<4xf32>
}
