// RUN: tosa-opt %s --tfl-quantized-to-float | FileCheck %s

!x = tensor<1x2x!quant.uniform<i8:f32, 0.5:3>>
!w = tensor<2x2x!quant.uniform<i8:f32:0, {0.25, 0.125}>>
!bias = tensor<2x!quant.uniform<i32:f32:0, {0.125, 0.0625}>>
!x16 = tensor<1x2x!quant.uniform<i16:f32, 0.5>>
!u = tensor<1x2x!quant.uniform<u8:f32, 0.25:128>>

// CHECK-LABEL: func @layer(
// CHECK-SAME: %[[IN:[^:]+]]: tensor<1x2x!quant{{[^%]+}}%[[FILTER:[^:]+]]: {{[^%]+}}%[[BIAS:[^:]+]]:
// CHECK-DAG: %[[X:.+]] = "tfl.dequantize"(%[[IN]])
// CHECK-DAG: %[[W:.+]] = "tfl.dequantize"(%[[FILTER]])
// CHECK-DAG: %[[B:.+]] = "tfl.dequantize"(%[[BIAS]])
// CHECK: %[[Y:.+]] = "tfl.fully_connected"(%[[X]], %[[W]], %[[B]]) {{.*}}"RELU"{{.*}}-> tensor<1x2xf32>
// CHECK: %[[R:.+]] = "tfl.quantize"(%[[Y]])
// CHECK: return %[[R]] : tensor<1x2x!quant
func.func @layer(%x: !x, %w: !w, %bias: !bias) -> !x {
  %0 = "tfl.fully_connected"(%x, %w, %bias) {fused_activation_function = "RELU"} : (!x, !w, !bias) -> !x
  return %0 : !x
}

// Its scales are those of the input times those of the filter.
// CHECK-LABEL: func @bias_without_scale(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[W:[^:]+]]: {{[^%]+}}%[[COMPUTED:[^:]+]]:
// CHECK: %[[B:.+]] = "tfl.pseudo_const"{{.*}}dense<[1.000000e+00, -5.000000e-01]>
// CHECK: "tfl.fully_connected"(%{{.+}}, %[[B]])
// CHECK-NOT: quantized_bias_type
// CHECK-DAG: %[[REAL:.+]] = "tfl.cast"(%[[COMPUTED]])
// CHECK-DAG: %[[SCALES:.+]] = "tfl.pseudo_const"{{.*}}dense<[1.250000e-01, 6.250000e-02]>
// CHECK: %[[B:.+]] = tfl.mul %[[REAL]], %[[SCALES]]
// CHECK: "tfl.fully_connected"(%{{.+}}, %[[B]])
func.func @bias_without_scale(%x: !x16, %w: !w, %computed: tensor<2xi64>) -> !x16 {
  %bias = arith.constant dense<[8, -8]> : tensor<2xi64>
  %0 = "tfl.fully_connected"(%x, %w, %bias) {quantized_bias_type = i64} : (!x16, !w, tensor<2xi64>) -> !x16
  %1 = "tfl.fully_connected"(%0, %w, %computed) : (!x16, !w, tensor<2xi64>) -> !x16
  return %1 : !x16
}

// CHECK-LABEL: func @shared_operand(
// CHECK-SAME: %[[IN_X:[^:]+]]:
// CHECK-NEXT: %[[X:.+]] = "tfl.dequantize"(%[[IN_X]])
// CHECK-NEXT: %[[LESS:.+]] = tfl.less(%[[X]], %[[X]])
// CHECK-NEXT: %[[U:.+]] = "tfl.quantize"(%[[X]])
// CHECK-NEXT: return %[[LESS]], %[[U]]
func.func @shared_operand(%x: !x) -> (tensor<1x2xi1>, !u) {
  %0 = "tfl.less"(%x, %x) : (!x, !x) -> tensor<1x2xi1>
  %1 = "tfl.quantize"(%x) : (!x) -> !u
  return %0, %1 : tensor<1x2xi1>, !u
}

// CHECK-LABEL: func @state(
// CHECK: %[[STATE:.+]] = "tfl.pseudo_const"{{.*}}tfl.is_variable{{.*}}-> tensor<1x2xf32>
// CHECK-NOT: tfl.pseudo_qconst
// CHECK: "tfl.rnn"(%{{.+}}, %[[STATE]])
func.func @state(%x: !x, %w: !w, %bias: !bias) -> !x {
  %state = "tfl.pseudo_qconst"() {qtype = !x, value = dense<0> : tensor<1x2xi8>, tfl.is_variable} : () -> !x
  %0 = "tfl.rnn"(%x, %w, %w, %bias, %state) : (!x, !w, !w, !bias, !x) -> !x
  return %0 : !x
}

// CHECK-LABEL: func @stored_integers(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-NEXT: "tfl.cast"(%[[X]])
// CHECK-NEXT: "tfl.custom"(%[[X]])
func.func @stored_integers(%x: !x) -> (tensor<1x2xf32>, !x) {
  %0 = "tfl.cast"(%x) : (!x) -> tensor<1x2xf32>
  %1 = "tfl.custom"(%x) {custom_code = "Mine", custom_option = #tfl<const_bytes : "0x">} : (!x) -> !x
  return %0, %1 : tensor<1x2xf32>, !x
}

// A result with no scale cannot be quantized again.
// CHECK-LABEL: func @no_scale(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-NEXT: %[[SAME:.+]] = "tfl.quantize"(%[[X]])
// CHECK-NEXT: return %[[SAME]]
func.func @no_scale(%x: !x) -> tensor<1x2xi8> {
  %0 = "tfl.quantize"(%x) : (!x) -> tensor<1x2xi8>
  return %0 : tensor<1x2xi8>
}

// CHECK-LABEL: func @one_bias_for_all_channels(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[W:[^:]+]]: {{[^%]+}}%[[IN_BIAS:[^:]+]]:
// CHECK-DAG: %[[REAL:.+]] = "tfl.cast"(%[[IN_BIAS]])
// CHECK-DAG: %[[SCALES:.+]] = "tfl.pseudo_const"{{.*}} dense<[1.250000e-01, 6.250000e-02]>
// CHECK:     %[[BIAS:.+]] = tfl.mul(%[[REAL]], %[[SCALES]]){{.*}} -> tensor<2xf32>
// CHECK:     "tfl.fully_connected"(%{{.+}}, %{{.+}}, %[[BIAS]])
func.func @one_bias_for_all_channels(%x: !x16, %w: !w, %bias: tensor<i64>) -> !x16 {
  %0 = "tfl.fully_connected"(%x, %w, %bias) : (!x16, !w, tensor<i64>) -> !x16
  return %0 : !x16
}
