// RUN: tosa-opt %s --tosa-cancel-transposes -o %t
// RUN: FileCheck %s --input-file=%t
// DEFINE: %{run} = bash -c 'for f in across joined weights; do tosa-run $0 --entry=$f --print || exit; done'
// RUN: %{run} %s > %t.before
// RUN: %{run} %t | diff %t.before -

// EXAMPLE: --tosa-cancel-transposes
// CHECK-LABEL: func @around(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-NEXT: %[[R:.+]] = tosa.abs %[[X]]
// CHECK-NEXT: return %[[R]]
func.func @around(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %1 = tosa.abs %0 : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %2 = tosa.transpose %1 {perms = array<i32: 1, 0>} : (tensor<3x2xf32>) -> tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}

// CHECK-LABEL: func @across(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[BIAS:.+]] = "tosa.const"{{.*}} tensor<1x1x4xf32>
// CHECK-DAG: %[[AMOUNTS:.+]] = tosa.const_shape {{.*}}[1, 0, 0, 0, 0, 0]
// CHECK-DAG: %[[SUM:.+]] = tosa.add %[[X]], %[[BIAS]]
// CHECK-DAG: %[[PADDED:.+]] = tosa.pad %[[SUM]], %[[AMOUNTS]]
// CHECK: %[[R:.+]] = tosa.concat %[[PADDED]], %[[X]] {axis = 0
// CHECK-NEXT: return %[[R]]
func.func @across(%x: tensor<2x3x4xf32>) -> tensor<5x3x4xf32> {
  %bias = "tosa.const"() {values = dense<[[[1.0]], [[2.0]], [[3.0]], [[4.0]]]> : tensor<4x1x1xf32>} : () -> tensor<4x1x1xf32>
  %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %amounts = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 0]> : tensor<6xindex>} : () -> !tosa.shape<6>
  %0 = tosa.transpose %x {perms = array<i32: 2, 0, 1>} : (tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
  %1 = tosa.add %0, %bias : (tensor<4x2x3xf32>, tensor<4x1x1xf32>) -> tensor<4x2x3xf32>
  %2 = tosa.pad %1, %amounts, %zero : (tensor<4x2x3xf32>, !tosa.shape<6>, tensor<1xf32>) -> tensor<4x3x3xf32>
  %3 = tosa.concat %2, %0 {axis = 1 : i32} : (tensor<4x3x3xf32>, tensor<4x2x3xf32>) -> tensor<4x5x3xf32>
  %4 = tosa.transpose %3 {perms = array<i32: 1, 2, 0>} : (tensor<4x5x3xf32>) -> tensor<5x3x4xf32>
  return %4 : tensor<5x3x4xf32>
}

// CHECK-LABEL: func @joined(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-NEXT: %[[R:.+]] = tosa.transpose %[[X]] {perms = array<i32: 0, 2, 1>}
// CHECK-NEXT: return %[[R]]
func.func @joined(%x: tensor<2x3x4xi8>) -> tensor<2x4x3xi8> {
  %0 = tosa.transpose %x {perms = array<i32: 2, 0, 1>} : (tensor<2x3x4xi8>) -> tensor<4x2x3xi8>
  %1 = tosa.transpose %0 {perms = array<i32: 1, 0, 2>} : (tensor<4x2x3xi8>) -> tensor<2x4x3xi8>
  return %1 : tensor<2x4x3xi8>
}

// CHECK-LABEL: func @weights(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[WEIGHTS:.+]] = "tosa.const"{{.*}}{{\[}}1, 3, 5, 2, 4, 6]
// CHECK-DAG: %[[ROWS:.+]] = tosa.reshape %[[X]],
// CHECK: tosa.conv2d %[[ROWS]], %[[WEIGHTS]],
func.func @weights(%x: tensor<2x2x3xi8>) -> tensor<2x1x1x1xi32> {
  %w = "tosa.const"() {values = dense<[[[[1, 2, 3, 4, 5, 6]]]]> : tensor<1x1x1x6xi8>} : () -> tensor<1x1x1x6xi8>
  %bias = "tosa.const"() {values = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
  %zero = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %shape = tosa.const_shape {values = dense<[2, 1, 1, 6]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %0 = tosa.transpose %x {perms = array<i32: 0, 2, 1>} : (tensor<2x2x3xi8>) -> tensor<2x3x2xi8>
  %1 = tosa.reshape %0, %shape : (tensor<2x3x2xi8>, !tosa.shape<4>) -> tensor<2x1x1x6xi8>
  %2 = tosa.conv2d %1, %w, %bias, %zero, %zero {acc_type = i32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>}
      : (tensor<2x1x1x6xi8>, tensor<1x1x1x6xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x1x1x1xi32>
  return %2 : tensor<2x1x1x1xi32>
}

// Another op needs the transposed value, so moving the ops would add work.
// CHECK-LABEL: func @shared(
// CHECK-COUNT-2: tosa.transpose
func.func @shared(%x: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<3x2xf32>) {
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %1 = tosa.abs %0 : (tensor<3x2xf32>) -> tensor<3x2xf32>
  %2 = tosa.transpose %1 {perms = array<i32: 1, 0>} : (tensor<3x2xf32>) -> tensor<2x3xf32>
  return %2, %1 : tensor<2x3xf32>, tensor<3x2xf32>
}
