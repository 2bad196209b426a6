// RUN: tosa-opt %s --split-input-file --verify-diagnostics --tfl-to-tosa-pipeline | FileCheck %s

// The NodeDef has ksize = [1, 2, 3, 1], strides = [1, 1, 1, 1] (not packed),
// padding = "VALID" and T = DT_FLOAT; the second one has alpha = 0.25.
// CHECK-LABEL: func @flex
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG:   %[[ALPHA:.+]] = "tosa.const"() <{values = dense<2.500000e-01>
// CHECK-DAG:   %[[POOL:.+]] = tosa.max_pool2d %[[X]] {kernel = array<i64: 2, 3>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
// CHECK-DAG:   %[[ERF:.+]] = tosa.erf %[[POOL]]
// CHECK:       tosa.mul %[[ERF]], %[[ALPHA]]
// CHECK:       return %{{.+}} : tensor<1x3x2x1xf32>
func.func @flex(%x: tensor<1x4x4x1xf32>) -> tensor<*xf32> {
  %0 = "tfl.custom"(%x) {custom_code = "FlexMaxPool", custom_option = #tfl<const_bytes : "0x074D6178506F6F6C005012074D6178506F6F6C2A110A056B73697A6512080A061A04010203012A150A0773747269646573120A0A0818011801180118012A120A0770616464696E671207120556414C49442A070A01541202300100025B531414042801">} : (tensor<1x4x4x1xf32>) -> tensor<*xf32>
  %1 = "tfl.custom"(%0) {custom_code = "FlexErf", custom_option = #tfl<const_bytes : "0x03457266000E12034572662A070A015412023001000215111414042801">} : (tensor<*xf32>) -> tensor<*xf32>
  %2 = "tfl.custom"(%1) {custom_code = "FlexLeakyRelu", custom_option = #tfl<const_bytes : "0x094C65616B7952656C75001B12094C65616B7952656C752A0E0A05616C7068611205250000803E0002281E1414042801">} : (tensor<*xf32>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}

// -----

func.func @truncated_node(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{has malformed options for FlexErf}}
  %0 = "tfl.custom"(%x) {custom_code = "FlexErf", custom_option = #tfl<const_bytes : "0x03457266000D12034572662A070A0154120230000214101414042801">} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @no_flexbuffer(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{has malformed options for FlexErf}}
  %0 = "tfl.custom"(%x) {custom_code = "FlexErf", custom_option = #tfl<const_bytes : "0xFF2801">} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @unknown(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{the custom operator 'FlexDigamma' is not supported}}
  %0 = "tfl.custom"(%x) {custom_code = "FlexDigamma", custom_option = #tfl<const_bytes : "0x">} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
