// RUN: tosa-opt %s --tfl-to-tosa-pipeline | FileCheck %s
// A file keeps the difference.
// RUN: tosa-translate --export-tflite %s | tosa-opt | FileCheck %s --check-prefix=FILE

!x = tensor<1x1x1x1x!quant.uniform<i16:f32, 0.001>>
!w = tensor<1x1x1x1x!quant.uniform<i8:f32, 0.01>>
!b = tensor<1x!quant.uniform<i32:f32, 0.00001>>

// CHECK-LABEL: func @main
// CHECK:       %[[WIDE:.+]] = tosa.conv2d
// CHECK-NEXT:  tosa.rescale %[[WIDE]], {{.*}}scale32 = false{{.*}} -> tensor<1x1x1x1xi16>
// CHECK:       %[[NARROW:.+]] = tosa.conv2d
// CHECK-NEXT:  %[[SUMS:.+]] = tosa.rescale %[[NARROW]], {{.*}} -> tensor<1x1x1x1xi32>
// CHECK-NEXT:  tosa.rescale %[[SUMS]], {{.*}}DOUBLE_ROUND
// FILE:        "tfl.conv_2d"{{.*}}tensor<1xi64>) ->
// FILE:        "tfl.conv_2d"{{.*}}quantized_bias_type = i32
func.func @main(%x: !x) -> !x {
  %w = "tfl.pseudo_qconst"() {qtype = !w, value = dense<3> : tensor<1x1x1x1xi8>} : () -> !w
  %b = "tfl.pseudo_qconst"() {qtype = !b, value = dense<70000> : tensor<1xi32>} : () -> !b
  %wide = "tfl.conv_2d"(%x, %w, %b) : (!x, !w, !b) -> !x
  %narrow = "tfl.conv_2d"(%wide, %w, %b) {quantized_bias_type = i32} : (!x, !w, !b) -> !x
  return %narrow : !x
}
