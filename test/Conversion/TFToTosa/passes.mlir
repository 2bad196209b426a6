// RUN: tosa-opt %s --tosa-fuse-bias-tf | FileCheck %s --check-prefixes=CHECK,FUSE
// RUN: tosa-opt %s --pass-pipeline='builtin.module(func.func(tosa-legalize-tf))' | FileCheck %s --check-prefixes=CHECK,TF
// RUN: tosa-opt %s --tosa-legalize-tf-tfl | FileCheck %s --check-prefixes=CHECK,BOTH
// RUN: tosa-opt %s --tf-tfl-to-tosa-pipeline=allow-unconverted | FileCheck %s --check-prefixes=CHECK,BOTH

// CHECK-LABEL: func @scope
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[W:[^:]+]]: {{[^%]+}}%[[BIAS:[^:]+]]:
// CHECK:       %[[CONV:.+]] = tosa.conv2d %[[X]], %{{.+}}, %[[BIAS]],
// FUSE:        %[[EXP:.+]] = "tf.Exp"(%[[CONV]]) :
// TF:          %[[EXP:.+]] = tosa.exp %[[CONV]]
// BOTH:        %[[EXP:.+]] = tosa.exp %[[CONV]]
// FUSE:        %[[ABS:.+]] = "tfl.abs"(%[[EXP]])
// TF:          %[[ABS:.+]] = "tfl.abs"(%[[EXP]])
// BOTH:        %[[ABS:.+]] = tosa.abs %[[EXP]]
// CHECK:       %[[LAST:.+]] = "tf.Digamma"(%[[ABS]]) :
// CHECK:       return %[[LAST]]
!x = tensor<1x4x4x2xf32>
func.func @scope(%x: !x, %w: tensor<1x1x2x2xf32>, %bias: tensor<2xf32>) -> !x {
  %0 = "tf.Conv2D"(%x, %w) {padding = "SAME", strides = [1, 1, 1, 1]} : (!x, tensor<1x1x2x2xf32>) -> !x
  %1 = "tf.BiasAdd"(%0, %bias) : (!x, tensor<2xf32>) -> !x
  %2 = "tf.Exp"(%1) : (!x) -> !x
  %3 = "tfl.abs"(%2) : (!x) -> !x
  %4 = "tf.Digamma"(%3) : (!x) -> !x
  return %4 : !x
}

// What has a tfl op but no TOSA stays the TF op that it was.
// CHECK-LABEL: func @stays_tf
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-NEXT:  %[[Y:.+]] = "tf.Softplus"(%[[X]]) : (tensor<2xf64>)
// CHECK-NEXT:  return %[[Y]]
func.func @stays_tf(%x: tensor<2xf64>) -> tensor<2xf64> {
  %0 = "tf.Softplus"(%x) : (tensor<2xf64>) -> tensor<2xf64>
  return %0 : tensor<2xf64>
}
