// DEFINE: %{lower} = %build/test/Conversion/TosaToLinalg/mixed-lowering
// RUN: tosa-run %s --print > %t.expected
// RUN: %{lower} contractions %s | tosa-opt --canonicalize -o %t.mlir
// RUN: FileCheck %s --check-prefixes=CHECK,THEIRS < %t.mlir
// RUN: tosa-run %t.mlir --print | diff - %t.expected
// RUN: %{lower} all %s | tosa-opt --canonicalize -o %t.mlir
// RUN: FileCheck %s --check-prefixes=CHECK,OURS < %t.mlir
// RUN: tosa-run %t.mlir --print | diff - %t.expected

// Only our maximum starts from infinity.
// CHECK-LABEL: @main
// CHECK-SAME: %[[BIAS:[^:]+]]: tensor<3xf32>
// THEIRS-DAG: arith.constant -3.40282347E+38 : f32
// OURS-DAG: arith.constant 0xFF800000 : f32
// CHECK-DAG: %[[ZERO:.+]] = arith.constant 0.000000e+00 : f32
// CHECK: %[[START:.+]] = linalg.fill ins(%[[ZERO]] : f32)
// CHECK: %[[SUMS:.+]] = linalg.conv_2d_nhwc_hwcf {{.*}} outs(%[[START]]
// CHECK: linalg.generic {{.*}} ins(%[[SUMS]], %[[BIAS]] :
// CHECK: linalg.pooling_nhwc_max
func.func @main(%x: tensor<1x5x5x2xf32>, %filter: tensor<3x2x2x2xf32>, %bias: tensor<3xf32>) -> tensor<1x2x2x3xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %y = tosa.conv2d %x, %filter, %bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x5x5x2xf32>, tensor<3x2x2x2xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x3xf32>
  %z = tosa.max_pool2d %y {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x4x4x3xf32>) -> tensor<1x2x2x3xf32>
  return %z : tensor<1x2x2x3xf32>
}
