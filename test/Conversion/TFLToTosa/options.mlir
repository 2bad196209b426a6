// RUN: tosa-opt %s --tosa-legalize-tfl | FileCheck %s --check-prefixes=CHECK,ALL
// RUN: tosa-opt %s --pass-pipeline='builtin.module(func.func(tosa-legalize-tfl))' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,ALL
// RUN: tosa-opt %s --tfl-to-tosa-pipeline=allow-unconverted \
// RUN:   | FileCheck %s --check-prefixes=CHECK,ALL
// RUN: tosa-opt %s --tosa-legalize-tfl=disable-patterns=TFLFullyConnected \
// RUN:   | FileCheck %s --check-prefixes=CHECK,SOME
// RUN: tosa-opt %s --tosa-legalize-tfl=enable-patterns=TFLRelu,TFLConv2D \
// RUN:   | FileCheck %s --check-prefixes=CHECK,SOME
// RUN: tosa-opt %s --tfl-to-tosa-pipeline='allow-unconverted rounding=single' \
// RUN:   | FileCheck %s --check-prefix=SINGLE --implicit-check-not=DOUBLE_ROUND
// RUN: not tosa-opt %s --tosa-legalize-tfl=disable-patterns=TFLNothing 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LABEL

// LABEL: error: no pattern has the label 'TFLNothing'
// SINGLE: tosa.rescale {{.*}} SINGLE_ROUND

!q = !quant.uniform<u8:f32, 0.25:100>

// The signature is TOSA's, and says what it was.
// CHECK-LABEL: func @main(
// CHECK-SAME:  tensor<1x2xi8> {tosa_opt.element_type = ui8, tosa_opt.scales = array<f32: 2.500000e-01>, tosa_opt.zero_points = array<i64: 100>}

// ALL-NOT:     tfl.fully_connected
// ALL:         tosa.conv2d
// ALL:         tosa.rescale {{.*}} DOUBLE_ROUND

// An op that stays keeps its types and its constants.
// SOME:        %[[W:.+]] = "tfl.pseudo_qconst"{{.*}} dense<-56> : tensor<2x2xi8>
// SOME:        "tfl.fully_connected"(%{{.+}}, %[[W]],

// Nothing moves uint8 back and forth between two converted ops.
// ALL-NOT:     _unsigned = true
// CHECK:       %[[BYTES:.+]] = tosa.table
// CHECK:       %[[IN:.+]] = builtin.unrealized_conversion_cast %[[BYTES]]
// CHECK:       %[[OUT:.+]] = "tfl.custom"(%[[IN]]) <{custom_code = "Sharpen", custom_option = #tfl<const_bytes : "0x2A">}>
// CHECK:       %[[RESULT:.+]] = builtin.unrealized_conversion_cast %[[OUT]]
// CHECK:       return %[[RESULT]]
func.func @main(%x: tensor<1x2x!q>) -> tensor<1x2x!q> {
  %none = "tfl.no_value"() {value} : () -> none
  %w = "tfl.pseudo_qconst"() {qtype = tensor<2x2x!q>, value = dense<200> : tensor<2x2xui8>}
      : () -> tensor<2x2x!q>
  %0 = "tfl.fully_connected"(%x, %w, %none)
      : (tensor<1x2x!q>, tensor<2x2x!q>, none) -> tensor<1x2x!q>
  %1 = "tfl.relu"(%0) : (tensor<1x2x!q>) -> tensor<1x2x!q>
  %2 = "tfl.custom"(%1) {custom_code = "Sharpen", custom_option = #tfl<const_bytes : "0x2A">}
      : (tensor<1x2x!q>) -> tensor<1x2x!q>
  return %2 : tensor<1x2x!q>
}
