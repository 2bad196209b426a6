// RUN: tosa-opt %s --tfl-fit-to-target=target=tosa-fp | FileCheck %s
// RUN: not tosa-opt %s --tfl-fit-to-target='target=tosa-fp disable-patterns=TFLTanh' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REFUSED
// RUN: not tosa-opt %s --tfl-fit-to-target='target=tosa-fp disable-patterns=TFLNone' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LABEL --implicit-check-not=error:

// REFUSED: error: target 'tosa-fp' cannot run TANH
// LABEL:   error: no pattern has the label 'TFLNone'

// EXAMPLE: --tfl-fit-to-target=target=tosa-fp
// CHECK-LABEL: func @main(
// CHECK-SAME:  %[[X:[^:]+]]:
// CHECK-NEXT:  %[[REAL:.+]] = "tfl.dequantize"(%[[X]])
// CHECK-NEXT:  %[[TANH:.+]] = "tfl.tanh"(%[[REAL]])
// CHECK-NEXT:  %[[Y:.+]] = "tfl.quantize"(%[[TANH]])
// CHECK-NEXT:  return %[[Y]]
!q = tensor<4x!quant.uniform<i8:f32, 0.5>>
func.func @main(%x: !q) -> !q {
  %0 = "tfl.tanh"(%x) : (!q) -> !q
  return %0 : !q
}
