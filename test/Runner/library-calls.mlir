// Generated code finds the C library's math and the compiler's f16 conversions.
// RUN: tosa-run %s --print --input='dense<[0.5, 2.0]> : tensor<2xf64>' | FileCheck %s

// CHECK:      output0: 2xf16 = [0.5, 2]
// CHECK-NEXT: output1: 2xf64 = [0.70710678118654{{[0-9]+}}, 4]
// CHECK-NEXT: output2: 2xf64 = [0.52049987781304{{[0-9]+}}, 0.99532226501895{{[0-9]+}}]
!doubles = tensor<2xf64>
func.func @main(%x: !doubles) -> (tensor<2xf16>, !doubles, !doubles) {
  %half = tosa.cast %x : (!doubles) -> tensor<2xf16>
  %power = tosa.pow %x, %x : (!doubles, !doubles) -> !doubles
  %erf = tosa.erf %x : (!doubles) -> !doubles
  return %half, %power, %erf : tensor<2xf16>, !doubles, !doubles
}
