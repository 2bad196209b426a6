// RUN: tosa-opt %s --tfl-to-tosa-pipeline -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: %validate %t -o /dev/null

!qi8 = !quant.uniform<i8:f32, 0.5:-1>
!qu8 = !quant.uniform<u8:f32, 0.5:120>

// CHECK-LABEL: func @average(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.avg_pool2d %[[X]],
// CHECK-SAME: kernel = array<i64: 3, 2>, pad = array<i64: 1, 1, 0, 1>, stride = array<i64: 2, 1>
// CHECK: return %[[R]]
func.func @average(%x: tensor<1x5x5x1xf32>) -> tensor<1x3x5x1xf32> {
  %0 = "tfl.average_pool_2d"(%x) {filter_height = 3, filter_width = 2, stride_h = 2}
      : (tensor<1x5x5x1xf32>) -> tensor<1x3x5x1xf32>
  return %0 : tensor<1x3x5x1xf32>
}

// Ties go away from the stored zero, whatever the zero point.
// CHECK-LABEL: func @average_qi8(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[ZERO:.+]] = "tosa.const"{{.*}} dense<0> : tensor<1xi8>
// CHECK: %[[R:.+]] = tosa.avg_pool2d %[[X]], %[[ZERO]], %[[ZERO]] {acc_type = i32
// CHECK: return %[[R]]
func.func @average_qi8(%x: tensor<1x2x2x1x!qi8>) -> tensor<1x1x1x1x!qi8> {
  %0 = "tfl.average_pool_2d"(%x) {filter_height = 2, filter_width = 2, padding = "VALID"}
      : (tensor<1x2x2x1x!qi8>) -> tensor<1x1x1x1x!qi8>
  return %0 : tensor<1x1x1x1x!qi8>
}

// CHECK-LABEL: func @average_qu8(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[LEAST:.+]] = "tosa.const"{{.*}} dense<-128> : tensor<1xi8>
// CHECK: %[[SIGNED:.+]] = tosa.rescale %[[X]],
// CHECK: %[[MEAN:.+]] = tosa.avg_pool2d %[[SIGNED]], %[[LEAST]], %[[LEAST]]
// CHECK: %[[R:.+]] = tosa.rescale %[[MEAN]],
// CHECK: return %[[R]]
func.func @average_qu8(%x: tensor<1x2x2x1x!qu8>) -> tensor<1x1x1x1x!qu8> {
  %0 = "tfl.average_pool_2d"(%x) {filter_height = 2, filter_width = 2, padding = "VALID"}
      : (tensor<1x2x2x1x!qu8>) -> tensor<1x1x1x1x!qu8>
  return %0 : tensor<1x1x1x1x!qu8>
}

// CHECK-LABEL: func @max(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[READ:.+]] = tosa.const_shape {{.*}}dense<[1, 4, 4, 1]>
// CHECK: %[[CROPPED:.+]] = tosa.slice %[[X]], %{{[^,]+}}, %[[READ]]
// CHECK: %[[M:.+]] = tosa.max_pool2d %[[CROPPED]]
// CHECK: %[[R:.+]] = tosa.clamp %[[M]] {max_val = 127 : i8, min_val = -1 : i8}
// CHECK: return %[[R]]
func.func @max(%x: tensor<1x5x4x1x!qi8>) -> tensor<1x2x2x1x!qi8> {
  %0 = "tfl.max_pool_2d"(%x) {filter_height = 2, filter_width = 2, stride_h = 2, stride_w = 2,
      padding = "VALID", fused_activation_function = "RELU"}
      : (tensor<1x5x4x1x!qi8>) -> tensor<1x2x2x1x!qi8>
  return %0 : tensor<1x2x2x1x!qi8>
}

// CHECK-LABEL: func @l2(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[SQUARE:.+]] = tosa.mul %[[X]], %[[X]]
// CHECK: %[[MEAN:.+]] = tosa.avg_pool2d %[[SQUARE]]
// CHECK: %[[INVERSE:.+]] = tosa.rsqrt %[[MEAN]]
// CHECK: %[[R:.+]] = tosa.reciprocal %[[INVERSE]]
// CHECK: return %[[R]]
func.func @l2(%x: tensor<1x2x2x1xf32>) -> tensor<1x1x1x1xf32> {
  %0 = "tfl.l2_pool_2d"(%x) {filter_height = 2, filter_width = 2, padding = "VALID"}
      : (tensor<1x2x2x1xf32>) -> tensor<1x1x1x1xf32>
  return %0 : tensor<1x1x1x1xf32>
}
