// RUN: tosa-opt %s --split-input-file --verify-diagnostics --tfl-prepare | FileCheck %s

!v = tensor<4xf32>
!b = tensor<4xi1>
!s = tensor<f32>

// CHECK-LABEL: func @elementwise(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]: {{[^%]+}}%[[P:[^:]+]]:
// CHECK: %[[A:.+]] = "tfl.exp"(%[[X]])
// CHECK: %[[B:.+]] = tfl.sub %[[A]], %[[Y]]
// CHECK: %[[C:.+]] = tfl.less_equal(%[[B]], %[[X]])
// CHECK: %[[D:.+]] = tfl.logical_or %[[C]], %[[P]]
// CHECK: %[[E:.+]] = "tfl.select_v2"(%[[D]], %[[B]], %[[X]])
// CHECK: %[[F:.+]] = "tfl.maximum"(%[[E]], %[[X]])
// CHECK: %[[G:.+]] = "tfl.minimum"(%[[F]], %[[Y]])
// CHECK: return %[[G]]
func.func @elementwise(%x: !v, %y: !v, %p: !b) -> !v {
  %0 = "tfl.stablehlo_exponential"(%x) : (!v) -> !v
  %1 = "tfl.stablehlo_subtract"(%0, %y) : (!v, !v) -> !v
  %2 = "tfl.stablehlo_compare"(%1, %x) {comparison_direction = "LE"} : (!v, !v) -> !b
  %3 = "tfl.stablehlo_add"(%2, %p) : (!b, !b) -> !b
  %4 = "tfl.stablehlo_select"(%3, %1, %x) : (!b, !v, !v) -> !v
  %5 = "tfl.stablehlo_clamp"(%x, %4, %y) : (!v, !v, !v) -> !v
  return %5 : !v
}

// CHECK-LABEL: func @signed_magnitudes(
// CHECK-SAME: %[[IN_X:[^:]+]]:
// CHECK: %[[X:.+]] = "tfl.abs"(%[[IN_X]])
// CHECK: %[[POWER:.+]] = tfl.pow(%[[X]],
// CHECK: %[[SIGN:.+]] = "tfl.sign"(%[[IN_X]])
// CHECK: %[[ROOT:.+]] = tfl.mul %[[POWER]], %[[SIGN]]
// CHECK: %[[REST:.+]] = "tfl.floor_mod"
// CHECK: %[[SIGN:.+]] = "tfl.sign"(%[[ROOT]])
// CHECK: %[[R:.+]] = tfl.mul %[[REST]], %[[SIGN]]
// CHECK: return %[[R]]
func.func @signed_magnitudes(%x: !v, %y: !v) -> !v {
  %0 = "tfl.stablehlo_cbrt"(%x) : (!v) -> !v
  %1 = "tfl.stablehlo_remainder"(%0, %y) : (!v, !v) -> !v
  return %1 : !v
}

// CHECK-LABEL: func @integer_remainder(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[Q:.+]] = tfl.div %[[X]], %[[Y]]
// CHECK: %[[P:.+]] = tfl.mul %[[Q]], %[[Y]]
// CHECK: tfl.sub %[[X]], %[[P]]
func.func @integer_remainder(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "tfl.stablehlo_remainder"(%x, %y) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func @broadcast(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[T:.+]] = "tfl.transpose"(%[[X]], {{.*}}-> tensor<3x2xf32>
// CHECK: %[[S:.+]] = "tfl.reshape"(%[[T]], {{.*}}-> tensor<3x1x2xf32>
// CHECK: "tfl.broadcast_to"(%[[S]], {{.*}}-> tensor<3x5x2xf32>
func.func @broadcast(%x: tensor<2x3xf32>) -> tensor<3x5x2xf32> {
  %0 = "tfl.stablehlo_broadcast_in_dim"(%x) {broadcast_dimensions = array<i64: 2, 0>} : (tensor<2x3xf32>) -> tensor<3x5x2xf32>
  return %0 : tensor<3x5x2xf32>
}

// CHECK-LABEL: func @iota(
// CHECK: dense<{{\[}}[0, 0], [1, 1], [2, 2]]>
func.func @iota() -> tensor<3x2xi32> {
  %0 = "tfl.stablehlo_iota"() {iota_dimension = 0} : () -> tensor<3x2xi32>
  return %0 : tensor<3x2xi32>
}

// CHECK-LABEL: func @pad(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[S:[^:]+]]:
// CHECK: %[[D:.+]] = "tfl.dilate"(%[[X]], %{{.+}}, %[[S]]) {{.*}}-> tensor<7xf32>
// CHECK: %[[P:.+]] = "tfl.padv2"(%[[D]], %{{.+}}, %[[S]]) {{.*}}-> tensor<9xf32>
// CHECK: %[[BEGIN:.+]] = "tfl.pseudo_const"{{.*}}dense<1>
// CHECK: "tfl.slice"(%[[P]], %[[BEGIN]], {{.*}}-> tensor<8xf32>
func.func @pad(%x: !v, %s: !s) -> tensor<8xf32> {
  %0 = "tfl.stablehlo_pad"(%x, %s) {edge_padding_low = array<i64: -1>, edge_padding_high = array<i64: 2>,
      interior_padding = array<i64: 1>} : (!v, !s) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func @computed_starts(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[LAST:.+]] = "tfl.pseudo_const"{{.*}}dense<1> : tensor<1xi32>
// CHECK: %[[BEGIN:.+]] = "tfl.minimum"(%{{.+}}, %[[LAST]])
// CHECK: %[[PART:.+]] = "tfl.slice"(%[[X]], %[[BEGIN]],
// CHECK: "tfl.dynamic_update_slice"(%[[X]], %[[PART]],
func.func @computed_starts(%x: !v, %i: tensor<i32>) -> !v {
  %0 = "tfl.stablehlo_dynamic_slice"(%x, %i) {slice_sizes = array<i64: 3>} : (!v, tensor<i32>) -> tensor<3xf32>
  %1 = "tfl.stablehlo_dynamic_update_slice"(%x, %0, %i) : (!v, tensor<3xf32>, tensor<i32>) -> !v
  return %1 : !v
}

// CHECK-LABEL: func @dot(
// CHECK-SAME: %[[IN_X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[X:.+]] = "tfl.transpose"(%[[IN_X]], {{.*}}-> tensor<2x3x4xf32>
// CHECK: %[[R:.+]] = "tfl.batch_matmul"(%[[X]], %[[Y]])
// CHECK: return %[[R]]
func.func @dot(%x: tensor<4x2x3xf32>, %y: tensor<2x4x5xf32>) -> tensor<2x3x5xf32> {
  %0 = "tfl.stablehlo_dot_general"(%x, %y) {
      lhs_batching_dimensions = array<i64: 1>, rhs_batching_dimensions = array<i64: 0>,
      lhs_contracting_dimensions = array<i64: 0>, rhs_contracting_dimensions = array<i64: 1>}
      : (tensor<4x2x3xf32>, tensor<2x4x5xf32>) -> tensor<2x3x5xf32>
  return %0 : tensor<2x3x5xf32>
}

// CHECK-LABEL: func @convolution(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[W:[^:]+]]:
// CHECK: "tfl.dilate"(%[[X]], {{.*}}-> tensor<1x9x2xf32>
// CHECK: "tfl.padv2"({{.*}}-> tensor<1x11x2xf32>
// CHECK: "tfl.reverse_v2"(%[[W]],
// CHECK: "tfl.conv_2d"({{.*}}padding = "VALID", stride_h = 1 : i32, stride_w = 2 {{.*}}-> tensor<1x1x5x4xf32>
// CHECK: "tfl.transpose"({{.*}}-> tensor<1x4x5xf32>
func.func @convolution(%x: tensor<1x5x2xf32>, %w: tensor<4x3x2xf32>) -> tensor<1x4x5xf32> {
  %0 = "tfl.stablehlo_convolution"(%x, %w) {window_strides = array<i64: 2>, padding = array<i64: 1, 1>,
      lhs_dilation = array<i64: 2>, rhs_dilation = array<i64>, window_reversal = array<i1: true>,
      input_batch_dimension = 0, input_spatial_dimensions = array<i64: 1>, input_feature_dimension = 2,
      kernel_output_feature_dimension = 0, kernel_spatial_dimensions = array<i64: 1>, kernel_input_feature_dimension = 2,
      output_batch_dimension = 0, output_feature_dimension = 1, output_spatial_dimensions = array<i64: 2>}
      : (tensor<1x5x2xf32>, tensor<4x3x2xf32>) -> tensor<1x4x5xf32>
  return %0 : tensor<1x4x5xf32>
}

// CHECK-LABEL: func @reduce(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[S:[^:]+]]:
// CHECK: %[[WINDOW:.+]] = "tfl.pseudo_const"{{.*}}dense<[1, 3]>
// CHECK: %[[P:.+]] = "tfl.reduce_window"(%[[X]], %[[S]], %[[WINDOW]], {{.*}}reduce_function = "MUL"
// CHECK: "tfl.reshape"(%[[P]],
func.func @reduce(%x: tensor<4x3xf32>, %s: !s) -> !v {
  %0 = "tfl.stablehlo_reduce"(%x, %s) ({
  ^bb0(%a: !s, %b: !s):
    %c = "tfl.stablehlo_multiply"(%b, %a) : (!s, !s) -> !s
    "tfl.yield"(%c) : (!s) -> ()
  }) {dimensions = array<i64: 1>} : (tensor<4x3xf32>, !s) -> !v
  return %0 : !v
}

// -----

func.func @wrong_result(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  // expected-error @+1 {{but its operands give tensor<3x2xf32>}}
  %0 = "tfl.stablehlo_transpose"(%x) {permutation = array<i64: 1, 0>} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// -----

func.func @wrong_axis() -> tensor<3xi32> {
  // expected-error @+1 {{has the dimensions [1], which repeat or are out of range}}
  %0 = "tfl.stablehlo_iota"() {iota_dimension = 1} : () -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// -----

func.func @wrong_list(%x: tensor<4xf32>, %i: tensor<i32>) -> tensor<3xf32> {
  // expected-error @+1 {{needs 1 values of 32 bits in place of [3, 1]}}
  %0 = "tfl.stablehlo_dynamic_slice"(%x, %i) {slice_sizes = array<i64: 3, 1>} : (tensor<4xf32>, tensor<i32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
