// RUN: tosa-opt %s --tosa-split-windows --tosa-deduplicate -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: %validate %t -o /dev/null

// EXAMPLE: --tosa-split-windows --tosa-deduplicate
// CHECK-LABEL: func @long_kernel(
// CHECK-SAME:  %[[X:[^:]+]]: {{[^%]+}}%[[W:[^:]+]]: {{[^%]+}}%[[BIAS:[^:]+]]:
// CHECK-DAG:   %[[ZERO:.+]] = "tosa.const"{{.*}}dense<0.0
// CHECK:       %[[X0:.+]] = tosa.slice %[[X]], {{.*}} -> tensor<1x1x8192x1xf32>
// CHECK:       %[[W0:.+]] = tosa.slice %[[W]],
// CHECK:       %[[FIRST:.+]] = tosa.conv2d %[[X0]], %[[W0]], %[[BIAS]],
// CHECK:       %[[X1:.+]] = tosa.slice %[[X]], {{.*}} -> tensor<1x1x808x1xf32>
// CHECK:       %[[W1:.+]] = tosa.slice %[[W]],
// CHECK:       %[[SECOND:.+]] = tosa.conv2d %[[X1]], %[[W1]], %[[ZERO]],
// CHECK:       %[[R:.+]] = tosa.add %[[FIRST]], %[[SECOND]]
// CHECK:       return %[[R]]
func.func @long_kernel(%x: tensor<1x1x9000x1xf32>, %w: tensor<1x1x9000x1xf32>, %bias: tensor<1xf32>) -> tensor<1x1x1x1xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.conv2d %x, %w, %bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
      : (tensor<1x1x9000x1xf32>, tensor<1x1x9000x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x1x1xf32>
  return %0 : tensor<1x1x1x1xf32>
}
