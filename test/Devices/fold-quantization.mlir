// RUN: tosa-opt %s --tfl-fold-quantization | FileCheck %s

!f = tensor<2xf32>
!m = tensor<2x2xf32>
!u8 = tensor<2x!quant.uniform<u8:f32, 0.5:200>>
!columns = tensor<2x2x!quant.uniform<i8:f32:1, {0.5, 2.0:1}>>
!bias = tensor<2x!quant.uniform<i32:f32:0, {0.5, 0.25}>>

// CHECK-LABEL: func @constants(
// CHECK-NEXT: %[[A:.+]] = "tfl.pseudo_const"{{.*}}dense<[2.750000e+01, -1.000000e+02]>
// CHECK-NEXT: %[[B:.+]] = "tfl.pseudo_const"{{.*}}dense<{{\[}}[5.000000e-01, 2.000000e+00], [1.500000e+00, 6.000000e+00]]>
// CHECK-NEXT: %[[C:.+]] = "tfl.pseudo_const"{{.*}}dense<[5.000000e+04, -2.500000e-01]>
// CHECK-NEXT: %[[D:.+]] = "tfl.pseudo_const"{{.*}}dense<1.500000e+00> : tensor<2xf32>
// CHECK-NEXT: return %[[A]], %[[A]], %[[B]], %[[C]], %[[D]]
func.func @constants() -> (!f, !f, !m, !f, !f) {
  %a = "tfl.pseudo_qconst"() {qtype = !u8, value = dense<[-1, 0]> : tensor<2xi8>} : () -> !u8
  %b = "tfl.pseudo_qconst"() {qtype = !columns, value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>} : () -> !columns
  %c = "tfl.pseudo_qconst"() {qtype = !bias, value = dense<[100000, -1]> : tensor<2xi32>} : () -> !bias
  %d = arith.constant dense<1.5> : tensor<2xf16>
  %0 = "tfl.dequantize"(%a) : (!u8) -> !f
  %1 = "tfl.dequantize"(%a) : (!u8) -> !f
  %2 = "tfl.dequantize"(%b) : (!columns) -> !m
  %3 = "tfl.dequantize"(%c) : (!bias) -> !f
  %4 = "tfl.dequantize"(%d) : (tensor<2xf16>) -> !f
  return %0, %1, %2, %3, %4 : !f, !f, !m, !f, !f
}

// CHECK-LABEL: func @clamp(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-NEXT: %[[LOW:.+]] = "tfl.pseudo_const"{{.*}}dense<-1.000000e+02>
// CHECK-NEXT: %[[RAISED:.+]] = "tfl.maximum"(%[[X]], %[[LOW]])
// CHECK-NEXT: %[[HIGH:.+]] = "tfl.pseudo_const"{{.*}}dense<2.750000e+01>
// CHECK-NEXT: %[[R:.+]] = "tfl.minimum"(%[[RAISED]], %[[HIGH]])
// CHECK-NEXT: return %[[R]], %[[R]]
func.func @clamp(%x: !f) -> (!f, !f) {
  %0 = "tfl.quantize"(%x) : (!f) -> !u8
  %1 = "tfl.dequantize"(%0) : (!u8) -> !f
  %2 = "tfl.dequantize"(%0) : (!u8) -> !f
  return %1, %2 : !f, !f
}

!to_six = tensor<2x!quant.uniform<i8:f32, 0.0235284:-128>>
!positive = tensor<2x!quant.uniform<i8:f32, 0.125:-128>>

// CHECK-LABEL: func @dropped_relus(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-NEXT: %[[A:.+]] = "tfl.relu6"(%[[X]])
// CHECK-NEXT: %[[RELU:.+]] = "tfl.relu"(%[[X]])
// CHECK-NEXT: %[[HIGH:.+]] = "tfl.pseudo_const"{{.*}}dense<3.187500e+01>
// CHECK-NEXT: %[[B:.+]] = "tfl.minimum"(%[[RELU]], %[[HIGH]])
// CHECK-NEXT: return %[[A]], %[[B]]
func.func @dropped_relus(%x: !f) -> (!f, !f) {
  %0 = "tfl.quantize"(%x) : (!f) -> !to_six
  %1 = "tfl.dequantize"(%0) : (!to_six) -> !f
  %2 = "tfl.quantize"(%x) : (!f) -> !positive
  %3 = "tfl.dequantize"(%2) : (!positive) -> !f
  return %1, %3 : !f, !f
}

// CHECK-LABEL: func @within_range(
// CHECK-NEXT: %[[SUM:.+]] = tfl.add
// CHECK-NEXT: %[[R:.+]] = "tfl.squeeze"(%[[SUM]])
// CHECK-NEXT: return %[[R]]
func.func @within_range(%x: !f) -> !f {
  %0 = tfl.add %x, %x {fused_activation_function = "RELU6"} : !f
  %1 = "tfl.squeeze"(%0) : (!f) -> !f
  %2 = "tfl.quantize"(%1) : (!f) -> !to_six
  %3 = "tfl.dequantize"(%2) : (!to_six) -> !f
  return %3 : !f
}

// CHECK-LABEL: func @unused(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Q:[^:]+]]:
// CHECK-NEXT: return %[[Q]]
func.func @unused(%x: !f, %q: !u8) -> !u8 {
  %0 = "tfl.quantize"(%x) : (!f) -> !u8
  %1 = "tfl.dequantize"(%q) : (!u8) -> !f
  %2 = "tfl.quantize"(%1) : (!f) -> !u8
  return %2 : !u8
}

// CHECK-LABEL: func @per_channel_stays(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-NEXT: %[[Q:.+]] = "tfl.quantize"(%[[X]])
// CHECK-NEXT: "tfl.dequantize"(%[[Q]])
func.func @per_channel_stays(%x: !m) -> !m {
  %0 = "tfl.quantize"(%x) : (!m) -> !columns
  %1 = "tfl.dequantize"(%0) : (!columns) -> !m
  return %1 : !m
}
