// RUN: tosa-opt %s --tfl-to-tosa-pipeline -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: %validate %t -o /dev/null

!qi8 = !quant.uniform<i8:f32, 0.5:-1>

// CHECK-LABEL: func @narrows_i64(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[C:.+]] = "tosa.const"{{.*}} dense<[1, -2]> : tensor<2xi32>
// CHECK: %[[R:.+]] = tosa.add %[[X]], %[[C]]
// CHECK: return %[[R]]
func.func @narrows_i64(%x: tensor<2xi64>) -> tensor<2xi64> {
  %c = arith.constant dense<[1, -2]> : tensor<2xi64>
  %0 = "tfl.add"(%x, %c) : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
  return %0 : tensor<2xi64>
}

// CHECK-LABEL: func @complex(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[C:.+]] = "tosa.const"{{.*}} dense<{{\[}}[1.000000e+00, 2.000000e+00]]>
// CHECK: %[[R:.+]] = tosa.add %[[X]], %[[C]]
// CHECK: return %[[R]]
func.func @complex(%x: tensor<1xcomplex<f32>>) -> tensor<1xcomplex<f32>> {
  %c = arith.constant dense<(1.0, 2.0)> : tensor<1xcomplex<f32>>
  %0 = "tfl.add"(%x, %c)
      : (tensor<1xcomplex<f32>>, tensor<1xcomplex<f32>>) -> tensor<1xcomplex<f32>>
  return %0 : tensor<1xcomplex<f32>>
}

// CHECK-LABEL: func @fill(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[TIMES:.+]] = tosa.const_shape {{.*}}dense<[2, 3]>
// CHECK: %[[ONE:.+]] = tosa.reshape %[[X]],
// CHECK: %[[R:.+]] = tosa.tile %[[ONE]], %[[TIMES]]
// CHECK: return %[[R]]
func.func @fill(%x: tensor<f32>) -> tensor<2x3xf32> {
  %shape = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tfl.fill"(%shape, %x) : (tensor<2xi32>, tensor<f32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @zeros_like(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[R:.+]] = "tosa.const"{{.*}} dense<-1> : tensor<2xi8>
// CHECK: return %[[R]]
func.func @zeros_like(%x: tensor<2x!qi8>) -> tensor<2x!qi8> {
  %0 = "tfl.zeros_like"(%x) : (tensor<2x!qi8>) -> tensor<2x!qi8>
  return %0 : tensor<2x!qi8>
}

// CHECK-LABEL: func @range(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]: {{[^%]+}}%[[Z:[^:]+]]:
// CHECK-DAG: %[[STEPS:.+]] = "tosa.const"{{.*}} dense<[0, 1, 2]>
// CHECK: %[[DELTA:.+]] = tosa.reshape %[[Z]],
// CHECK: %[[OFFSETS:.+]] = tosa.mul %[[STEPS]], %[[DELTA]]
// CHECK: %[[START:.+]] = tosa.reshape %[[X]],
// CHECK: %[[R:.+]] = tosa.add %[[OFFSETS]], %[[START]]
// CHECK: return %[[R]]
func.func @range(%x: tensor<i32>, %y: tensor<i32>, %z: tensor<i32>) -> tensor<3xi32> {
  %0 = "tfl.range"(%x, %y, %z) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK-LABEL: func @stored_in_a_wider_type
// CHECK: %[[C:.+]] = "tosa.const"{{.*}} dense<[-7, 100]> : tensor<2xi8>
// CHECK: return %[[C]]
!narrow = tensor<2x!quant.uniform<i8:f32, 0.5>>
func.func @stored_in_a_wider_type() -> !narrow {
  %0 = "tfl.pseudo_qconst"() {qtype = !narrow, value = dense<[-7, 100]> : tensor<2xi32>} : () -> !narrow
  return %0 : !narrow
}

// CHECK-LABEL: func @broadcast_args(
// CHECK-SAME: %[[A:[^:]+]]: {{[^%]+}}%[[B:[^:]+]]:
// CHECK: %[[ONE:.+]] = "tosa.const"{{.*}} dense<1> : tensor<1xi32>
// CHECK: %[[LONGER:.+]] = tosa.pad %[[B]], %{{.+}}, %[[ONE]]
// CHECK: %[[YIELDS:.+]] = tosa.equal %[[A]], %[[ONE]]
// CHECK: %[[R:.+]] = tosa.select %[[YIELDS]], %[[LONGER]], %[[A]]
// CHECK: return %[[R]]
func.func @broadcast_args(%a: tensor<3xi32>, %b: tensor<2xi32>) -> tensor<3xi32> {
  %0 = "tfl.broadcast_args"(%a, %b) : (tensor<3xi32>, tensor<2xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}
