// RUN: tosa-opt %s --tfl-to-tosa-pipeline=weights=stored | FileCheck %s
// RUN: tosa-opt %s --tfl-to-tosa-pipeline=weights=stored | %validate
// RUN: tosa-opt %s --tfl-to-tosa-pipeline | FileCheck %s --check-prefix=FLOAT
// FLOAT-NOT: tosa.cast

// CHECK-LABEL: @bytes
// CHECK-DAG: %[[STORED:.+]] = "tosa.const"() {{.*}}[1, 2], [3, 4]]> : tensor<2x2xi8>
// CHECK-DAG: %[[SCALE:.+]] = "tosa.const"() <{values = dense<5.000000e-01>
// CHECK: %[[STEPS:.+]] = tosa.cast %[[STORED]] : (tensor<2x2xi8>) -> tensor<2x2xf32>
// CHECK: %[[REAL:.+]] = tosa.mul %[[STEPS]], %[[SCALE]],
// CHECK: return %[[REAL]]
!q = tensor<2x2x!quant.uniform<i8:f32, 0.5>>
func.func @bytes() -> tensor<2x2xf32> {
  %0 = "tfl.pseudo_qconst"() {qtype = !q, value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>} : () -> !q
  %1 = "tfl.dequantize"(%0) : (!q) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: @halves
// CHECK-DAG: %[[STORED:.+]] = "tosa.const"() {{.*}} : tensor<1x2xf16>
// CHECK-DAG: %[[VECTOR:.+]] = "tosa.const"() {{.*}} : tensor<2xf32>
// CHECK: %[[REAL:.+]] = tosa.cast %[[STORED]] : (tensor<1x2xf16>) -> tensor<1x2xf32>
// CHECK: return %[[REAL]], %[[VECTOR]]
func.func @halves() -> (tensor<1x2xf32>, tensor<2xf32>) {
  %0 = "tfl.pseudo_const"() {value = dense<[[1.0, 2.0]]> : tensor<1x2xf16>} : () -> tensor<1x2xf16>
  %1 = "tfl.dequantize"(%0) : (tensor<1x2xf16>) -> tensor<1x2xf32>
  %2 = "tfl.pseudo_const"() {value = dense<[1.0, 2.0]> : tensor<2xf16>} : () -> tensor<2xf16>
  %3 = "tfl.dequantize"(%2) : (tensor<2xf16>) -> tensor<2xf32>
  return %1, %3 : tensor<1x2xf32>, tensor<2xf32>
}

// 1 and -2 are the byte 0xE1, and 3 and 4 are 0x43. The scales fit in f16.
// CHECK-LABEL: @blocks
// CHECK-DAG: %[[STORED:.+]] = "tosa.const"() {{.*}}[-31], [67]]> : tensor<2x1xi8>
// CHECK-DAG: %[[UP:.+]] = "tosa.const"() {{.*}}[4, 0]]> : tensor<1x2xi8>
// CHECK-DAG: %[[DOWN:.+]] = "tosa.const"() <{values = dense<4> : tensor<1x1xi8>
// CHECK-DAG: %[[SCALES:.+]] = "tosa.const"() {{.*}}[5.000000e-01, 2.000000e+00]]> : tensor<1x2xf16>
// CHECK: %[[RAISED:.+]] = tosa.logical_left_shift %[[STORED]], %[[UP]]
// CHECK: tosa.arithmetic_right_shift %[[RAISED]], %[[DOWN]]
// CHECK: tosa.cast %[[SCALES]]
// CHECK: tosa.mul
!blocks = tensor<1x4x!quant.uniform<i4:f32:{0:1, 1:2}, {{0.5, 2.0}}>>
func.func @blocks() -> tensor<1x4xf32> {
  %0 = "tfl.pseudo_qconst"() {qtype = !blocks, value = dense<[[1, -2, 3, 4]]> : tensor<1x4xi4>} : () -> !blocks
  %1 = "tfl.dequantize"(%0) : (!blocks) -> tensor<1x4xf32>
  return %1 : tensor<1x4xf32>
}
