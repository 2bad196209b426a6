// RUN: tosa-opt %s -o %t.mlir && FileCheck %s < %t.mlir
// RUN: tosa-opt %t.mlir | diff - %t.mlir
// RUN: tosa-opt %s --mlir-print-op-generic | tosa-opt | diff - %t.mlir
// RUN: tosa-opt %s --emit-bytecode | tosa-opt | diff - %t.mlir

// CHECK-LABEL: func @short_syntax
// CHECK-SAME:  (%[[A:[^:]+]]: {{[^,]+}}, %[[B:[^:]+]]:
// CHECK-NEXT:  %[[SUM:.+]] = tfl.add %[[A]], %[[A]] {fused_activation_function = "RELU"} : tensor<4xf32>
// CHECK-NEXT:  %[[PRODUCT:.+]] = tfl.mul(%[[SUM]], %[[B]]) <{fused_activation_function = "RELU6"}> {note = 1 : i64}
// CHECK-NEXT:  %[[DIFF:.+]] = tfl.sub(%[[PRODUCT]], %[[B]]) <{fused_activation_function = "NONE"}>
// CHECK-NEXT:  %[[MAX:.+]] = "tfl.maximum"(%[[DIFF]], %[[A]])
// CHECK-NEXT:  tfl.less(%[[MAX]], %[[B]])
func.func @short_syntax(%a: tensor<4xf32>, %b: tensor<f32>) -> tensor<*xi1> {
  %sum = tfl.add %a, %a {fused_activation_function = "RELU"} : tensor<4xf32>
  %product = tfl.mul(%sum, %b) {fused_activation_function = "RELU6", note = 1} : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %diff = "tfl.sub"(%product, %b) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %max = tfl.maximum %diff, %a : tensor<4xf32>
  %less = tfl.less(%max, %b) : (tensor<4xf32>, tensor<f32>) -> tensor<*xi1>
  return %less : tensor<*xi1>
}

// CHECK-LABEL: func @attributes_without_types
// CHECK:       "tfl.max_pool_2d"{{.*}}filter_height = 2 : i64{{.*}}padding = "SAME"
// CHECK:       "tfl.softmax"{{.*}}beta = 5.000000e-01 : f64
func.func @attributes_without_types(%x: tensor<1x4x4x1xf32>) -> tensor<1x2x4x1xf32> {
  %pooled = "tfl.max_pool_2d"(%x) {filter_height = 2, stride_h = 2} : (tensor<1x4x4x1xf32>) -> tensor<1x2x4x1xf32>
  %y = "tfl.softmax"(%pooled) {beta = 0.5} : (tensor<1x2x4x1xf32>) -> tensor<1x2x4x1xf32>
  return %y : tensor<1x2x4x1xf32>
}

// CHECK-LABEL: func @dialect_attributes
// CHECK:       mode = #tfl<mirror_pad_attr SYMMETRIC>
// CHECK:       custom_option = #tfl<const_bytes : "0x00FF41">}> {shape = #tf_type.shape<2x?>}
// CHECK:       traversal_order = [0], block_map = [], dim_metadata = <format = {{ *}}SPARSE_CSR, dense_size = 0, segments = [0, 1], indices = [2]>
func.func @dialect_attributes(%x: tensor<4xf32>, %pads: tensor<1x2xi32>) {
  %padded = "tfl.mirror_pad"(%x, %pads) <{mode = #tfl<mirror_pad_attr SYMMETRIC>}> : (tensor<4xf32>, tensor<1x2xi32>) -> tensor<?xf32>
  %none = "tfl.no_value"() {value} : () -> none
  %text = "tfl.custom"(%padded, %none) {custom_code = "Mine", custom_option = #tfl<const_bytes : "0x00ff41">, shape = #tf_type.shape<2x?>} : (tensor<?xf32>, none) -> tensor<!tf_type.string>
  %sparse = "tfl.pseudo_sparse_const"() <{compressed_data = dense_resource<__elided__> : tensor<1xf16>, s_param = #tfl.sparsity_parameter<traversal_order = [0], block_map = [], dim_metadata = <format =  SPARSE_CSR, dense_size = 0, segments = [0, 1], indices = [2]>>, value = dense<0.0> : tensor<4xf16>}> : () -> tensor<4xf16>
  return
}

// CHECK-LABEL: func @loose_constants
// CHECK:       "tfl.pseudo_qconst"{{.*}}dense<[-7, 7]> : tensor<2xi8>
// CHECK:       "tfl.pseudo_qconst"{{.*}}!quant.uniform<i32:f32:3,
func.func @loose_constants() {
  %int4 = "tfl.pseudo_qconst"() {qtype = tensor<2x!quant.uniform<i4:f32, 0.5>>, value = dense<[-7, 7]> : tensor<2xi8>} : () -> tensor<2x!quant.uniform<i4:f32, 0.5>>
  %bias = "tfl.pseudo_qconst"() {qtype = tensor<2x!quant.uniform<i32:f32:3, {0.5, 0.25}>>, value = dense<1> : tensor<2xi32>} : () -> tensor<2x!quant.uniform<i32:f32:3, {0.5, 0.25}>>
  return
}

// CHECK-LABEL: func @wrappers
// CHECK-SAME:  (%[[X:[^:]+]]: tensor<4xf32> {tf_saved_model.index_path = ["x"]})
// CHECK:       %[[STATS:.+]] = "quantfork.stats"(%[[X]])
// CHECK:       %[[FIRST:.+]]:2 = "tfl.control_node"()
// CHECK-NEXT:    %[[NEW:.+]] = "tfl.from_a_later_release"(%[[STATS]])
// CHECK-NEXT:    "tfl.yield"(%[[NEW]])
// CHECK-NEXT:  () -> (tensor<4xf32>, !tfl.control)
// CHECK:       "tfl.control_node"(%[[FIRST]]#1)
// CHECK-NEXT:    "tfl.neg"(%[[FIRST]]#0)
func.func @wrappers(%x: tensor<4xf32> {tf_saved_model.index_path = ["x"]}) -> tensor<4xf32> attributes {tf_saved_model.exported_names = ["serve"]} {
  %stats = "quantfork.stats"(%x) <{layerStats = dense<[0.0, 6.0]> : tensor<2xf32>}> : (tensor<4xf32>) -> tensor<4xf32>
  %first, %token = tfl.control_node controls "tfl.from_a_later_release"(%stats) : (tensor<4xf32>) -> tensor<4xf32>
  %second, %last = tfl.control_node(%token) {
    %neg = "tfl.neg"(%first) : (tensor<4xf32>) -> tensor<4xf32>
    "tfl.yield"(%neg) : (tensor<4xf32>) -> ()
  }
  return %second : tensor<4xf32>
}
