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
