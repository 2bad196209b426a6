// RUN: tosa-opt %s --tfl-expand-flex-ops | FileCheck %s

// EXAMPLE: --tfl-expand-flex-ops
// CHECK-LABEL: func @supported(
// CHECK-SAME:  %[[X:[^:]+]]:
// CHECK-NEXT:  %[[Y:.+]] = "tf.Erf"(%[[X]])
// CHECK-NEXT:  return %[[Y]]
func.func @supported(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.custom"(%x) {custom_code = "FlexErf",
      custom_option = #tfl<const_bytes : "0x03457266000712034572661A0000020E0A1414042801">} : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @unsupported(
// CHECK-NEXT:  "tfl.custom"
func.func @unsupported(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.custom"(%x) {custom_code = "FlexDigamma", custom_option = #tfl<const_bytes : "0x">}
      : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
