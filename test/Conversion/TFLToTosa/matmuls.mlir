// RUN: tosa-opt %s --tfl-to-tosa-pipeline -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: %validate %t -o /dev/null

!qi8 = !quant.uniform<i8:f32, 0.5:-1>
!qi8_b = !quant.uniform<i8:f32, 0.125:3>
!qi8_w = !quant.uniform<i8:f32, 0.25>
!qi16 = !quant.uniform<i16:f32, 0.5>

// CHECK-LABEL: func @fully_connected(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]: {{[^%]+}}%[[Z:[^:]+]]:
// CHECK-DAG: %[[ROWS:.+]] = tosa.const_shape {{.*}}dense<[6, 1, 1, 4]>
// CHECK-DAG: %[[FILTER:.+]] = tosa.const_shape {{.*}}dense<[5, 1, 1, 4]>
// CHECK-DAG: %[[RESULT:.+]] = tosa.const_shape {{.*}}dense<[2, 3, 5]>
// CHECK: %[[A:.+]] = tosa.reshape %[[X]], %[[ROWS]]
// CHECK: %[[W:.+]] = tosa.reshape %[[Y]], %[[FILTER]]
// CHECK: %[[C:.+]] = tosa.conv2d %[[A]], %[[W]], %[[Z]]
// CHECK: %[[R:.+]] = tosa.reshape %[[C]], %[[RESULT]]
// CHECK: return %[[R]]
func.func @fully_connected(%x: tensor<2x3x4xf32>, %y: tensor<5x4xf32>, %z: tensor<5xf32>)
    -> tensor<2x3x5xf32> {
  %0 = "tfl.fully_connected"(%x, %y, %z) {keep_num_dims = true}
      : (tensor<2x3x4xf32>, tensor<5x4xf32>, tensor<5xf32>) -> tensor<2x3x5xf32>
  return %0 : tensor<2x3x5xf32>
}

// 0.5 * 0.25 / 0.5 = 2^30 / 2^32
// CHECK-LABEL: func @fully_connected_qi8(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[W:.+]] = "tosa.const"{{.*}} dense<{{\[+}}1, 2]]]]> : tensor<1x1x1x2xi8>
// CHECK-DAG: %[[SHIFT:.+]] = "tosa.const"{{.*}} dense<32> : tensor<1xi8>
// CHECK: %[[A:.+]] = tosa.reshape %[[X]],
// CHECK: %[[C:.+]] = tosa.conv2d %[[A]], %[[W]]
// CHECK: %[[SCALED:.+]] = tosa.rescale %[[C]], %{{[^,]+}}, %[[SHIFT]],{{.*}}DOUBLE_ROUND
// CHECK: %[[R:.+]] = tosa.reshape %[[SCALED]],
// CHECK: return %[[R]]
func.func @fully_connected_qi8(%x: tensor<1x2x!qi8>) -> tensor<1x1x!qi8> {
  %w = "tfl.pseudo_qconst"() {qtype = tensor<1x2x!qi8_w>,
      value = dense<[[1, 2]]> : tensor<1x2xi8>} : () -> tensor<1x2x!qi8_w>
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.fully_connected"(%x, %w, %none)
      : (tensor<1x2x!qi8>, tensor<1x2x!qi8_w>, none) -> tensor<1x1x!qi8>
  return %0 : tensor<1x1x!qi8>
}

// CHECK-LABEL: func @int16_with_int32_bias(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[B:.+]] = "tosa.const"{{.*}} dense<9> : tensor<1xi48>
// CHECK: %[[C:.+]] = tosa.conv2d %{{[^,]+}}, %{{[^,]+}}, %[[B]]
// CHECK: %[[NARROW:.+]] = tosa.rescale %[[C]],{{.*}}scale32 = false
// CHECK: tosa.rescale %[[NARROW]],{{.*}}DOUBLE_ROUND, scale32 = true
func.func @int16_with_int32_bias(%x: tensor<1x2x!qi16>, %y: tensor<1x2x!qi8_w>)
    -> tensor<1x1x!qi16> {
  %b = arith.constant dense<9> : tensor<1xi32>
  %0 = "tfl.fully_connected"(%x, %y, %b) {quantized_bias_type = i32}
      : (tensor<1x2x!qi16>, tensor<1x2x!qi8_w>, tensor<1xi32>) -> tensor<1x1x!qi16>
  return %0 : tensor<1x1x!qi16>
}

// CHECK-LABEL: func @adjoint(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[A:.+]] = tosa.transpose %[[X]] {perms = array<i32: 0, 2, 1>}
// CHECK: %[[B:.+]] = tosa.transpose %[[Y]] {perms = array<i32: 0, 2, 1>}
// CHECK: %[[R:.+]] = tosa.matmul %[[A]], %[[B]]
// CHECK: return %[[R]]
func.func @adjoint(%x: tensor<2x4x3xf32>, %y: tensor<2x5x4xf32>) -> tensor<2x3x5xf32> {
  %0 = "tfl.batch_matmul"(%x, %y) {adj_x = true, adj_y = true}
      : (tensor<2x4x3xf32>, tensor<2x5x4xf32>) -> tensor<2x3x5xf32>
  return %0 : tensor<2x3x5xf32>
}

// CHECK-LABEL: func @one_right_matrix(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[ROWS:.+]] = tosa.const_shape {{.*}}dense<[1, 6, 4]>
// CHECK-NOT: tosa.tile
// CHECK: %[[A:.+]] = tosa.reshape %[[X]], %[[ROWS]]
// CHECK: %[[B:.+]] = tosa.reshape %[[Y]],
// CHECK: %[[P:.+]] = tosa.matmul %[[A]], %[[B]]
// CHECK: %[[R:.+]] = tosa.reshape %[[P]],
// CHECK: return %[[R]]
func.func @one_right_matrix(%x: tensor<2x3x4xf32>, %y: tensor<4x5xf32>) -> tensor<2x3x5xf32> {
  %0 = "tfl.batch_matmul"(%x, %y) : (tensor<2x3x4xf32>, tensor<4x5xf32>) -> tensor<2x3x5xf32>
  return %0 : tensor<2x3x5xf32>
}

// CHECK-LABEL: func @broadcast(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[TWICE:.+]] = tosa.const_shape {{.*}}dense<[2, 1, 1]>
// CHECK: %[[A:.+]] = tosa.tile %[[X]], %[[TWICE]]
// CHECK: %[[R:.+]] = tosa.matmul %[[A]], %[[Y]]
// CHECK: return %[[R]]
func.func @broadcast(%x: tensor<1x3x4xf32>, %y: tensor<2x4x5xf32>) -> tensor<2x3x5xf32> {
  %0 = "tfl.batch_matmul"(%x, %y) : (tensor<1x3x4xf32>, tensor<2x4x5xf32>) -> tensor<2x3x5xf32>
  return %0 : tensor<2x3x5xf32>
}

// CHECK-LABEL: func @batch_matmul_qi8(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[XZ:.+]] = "tosa.const"{{.*}} dense<-1> : tensor<1xi8>
// CHECK-DAG: %[[YZ:.+]] = "tosa.const"{{.*}} dense<3> : tensor<1xi8>
// CHECK-DAG: %[[SHIFT:.+]] = "tosa.const"{{.*}} dense<33> : tensor<1xi8>
// CHECK: %[[P:.+]] = tosa.matmul %[[X]], %[[Y]], %[[XZ]], %[[YZ]]
// CHECK: %[[R:.+]] = tosa.rescale %[[P]], %{{[^,]+}}, %[[SHIFT]], %{{[^,]+}}, %[[XZ]]
// CHECK: return %[[R]]
func.func @batch_matmul_qi8(%x: tensor<2x3x4x!qi8>, %y: tensor<2x4x5x!qi8_b>)
    -> tensor<2x3x5x!qi8> {
  %0 = "tfl.batch_matmul"(%x, %y) : (tensor<2x3x4x!qi8>, tensor<2x4x5x!qi8_b>) -> tensor<2x3x5x!qi8>
  return %0 : tensor<2x3x5x!qi8>
}

// CHECK-LABEL: func @batch_matmul_qi16(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[P:.+]] = tosa.matmul %[[X]], %[[Y]],{{.*}}-> tensor<2x3x5xi48>
// CHECK: %[[R:.+]] = tosa.rescale %[[P]],{{.*}}scale32 = false
// CHECK: return %[[R]]
func.func @batch_matmul_qi16(%x: tensor<2x3x4x!qi16>, %y: tensor<2x4x5x!qi16>)
    -> tensor<2x3x5x!qi16> {
  %0 = "tfl.batch_matmul"(%x, %y)
      : (tensor<2x3x4x!qi16>, tensor<2x4x5x!qi16>) -> tensor<2x3x5x!qi16>
  return %0 : tensor<2x3x5x!qi16>
}

// CHECK-LABEL: func @batch_matmul_i32(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[A:.+]] = tosa.reshape %[[X]],{{.*}}-> tensor<2x3x4x1xi32>
// CHECK: %[[B:.+]] = tosa.reshape %[[Y]],{{.*}}-> tensor<2x1x4x5xi32>
// CHECK: %[[P:.+]] = tosa.mul %[[A]], %[[B]]
// CHECK: %[[SUM:.+]] = tosa.reduce_sum %[[P]] {axis = 2
// CHECK: %[[R:.+]] = tosa.reshape %[[SUM]],
// CHECK: return %[[R]]
func.func @batch_matmul_i32(%x: tensor<2x3x4xi32>, %y: tensor<2x4x5xi32>) -> tensor<2x3x5xi32> {
  %0 = "tfl.batch_matmul"(%x, %y) : (tensor<2x3x4xi32>, tensor<2x4x5xi32>) -> tensor<2x3x5xi32>
  return %0 : tensor<2x3x5xi32>
}
