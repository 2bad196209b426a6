// RUN: tosa-opt %s --tfl-to-tosa-pipeline --verify-diagnostics

!qi8 = !quant.uniform<i8:f32, 0.5:-1>
!qu8 = !quant.uniform<u8:f32, 0.5:120>
!qi16 = !quant.uniform<i16:f32, 0.5>
!qu32 = !quant.uniform<u32:f32, 0.5>

// Operands that verify, but that a pattern cannot use.

func.func @unsigned_32(%x: tensor<2x!qu32>) -> tensor<2x!qu32> {
  // expected-error @+1 {{TOSA has no unsigned values of 32 bits}}
  %0 = "tfl.relu"(%x) : (tensor<2x!qu32>) -> tensor<2x!qu32>
  return %0 : tensor<2x!qu32>
}

func.func @dequantize_to_integer(%x: tensor<2x!qi8>) -> tensor<2xi32> {
  // expected-error @+1 {{its result is not float}}
  %0 = "tfl.dequantize"(%x) : (tensor<2x!qi8>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

func.func @any_of_floats(%x: tensor<2xf32>) -> tensor<f32> {
  %axes = arith.constant dense<0> : tensor<i32>
  // expected-error @+1 {{its input is not bool}}
  %0 = "tfl.reduce_any"(%x, %axes) : (tensor<2xf32>, tensor<i32>) -> tensor<f32>
  return %0 : tensor<f32>
}

func.func @negative_radius(%x: tensor<1x1x1x4xf32>) -> tensor<1x1x1x4xf32> {
  // expected-error @+1 {{its radius is negative}}
  %0 = "tfl.local_response_normalization"(%x) {radius = -1}
      : (tensor<1x1x1x4xf32>) -> tensor<1x1x1x4xf32>
  return %0 : tensor<1x1x1x4xf32>
}

func.func @shuffled(%x: tensor<1x16x!qu8>, %y: tensor<4x16x!qu8>) -> tensor<1x4x!qi16> {
  %none = "tfl.no_value"() {value} : () -> none
  // expected-error @+1 {{its weights are shuffled}}
  %0 = "tfl.fully_connected"(%x, %y, %none) {weights_format = "SHUFFLED4x16INT8"}
      : (tensor<1x16x!qu8>, tensor<4x16x!qu8>, none) -> tensor<1x4x!qi16>
  return %0 : tensor<1x4x!qi16>
}

func.func @dynamic_filter_depth(%x: tensor<?x?xf32>, %y: tensor<4x?xf32>) -> tensor<*xf32> {
  %none = "tfl.no_value"() {value} : () -> none
  // expected-error @+1 {{its filter's depth is dynamic}}
  %0 = "tfl.fully_connected"(%x, %y, %none)
      : (tensor<?x?xf32>, tensor<4x?xf32>, none) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

func.func @dynamic_filter(%x: tensor<1x1x1x?xf32>, %y: tensor<1x1x1x?xf32>) -> tensor<*xf32> {
  %none = "tfl.no_value"() {value} : () -> none
  // expected-error @+1 {{the shape of its filter is not static}}
  %0 = "tfl.depthwise_conv_2d"(%x, %y, %none)
      : (tensor<1x1x1x?xf32>, tensor<1x1x1x?xf32>, none) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

func.func @huge_resize(%x: tensor<1x2x2x1xf32>) -> tensor<*xf32> {
  %size = arith.constant dense<[2000000, 2]> : tensor<2xi32>
  // expected-error @+1 {{its result is more than 2^20 pixels wide or high}}
  %0 = "tfl.resize_nearest_neighbor"(%x, %size)
      : (tensor<1x2x2x1xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

func.func @wide_mirror(%x: tensor<2xf32>) -> tensor<4xf32> {
  %padding = arith.constant dense<[[2, 0]]> : tensor<1x2xi32>
  // expected-error @+1 {{its padding is wider than its input}}
  %0 = "tfl.mirror_pad"(%x, %padding) {mode = #tfl<mirror_pad_attr REFLECT>}
      : (tensor<2xf32>, tensor<1x2xi32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

func.func @dynamic_dilation(%x: tensor<?xf32>, %y: tensor<f32>) -> tensor<*xf32> {
  %factors = arith.constant dense<2> : tensor<1xi32>
  // expected-error @+1 {{it dilates a dynamic dimension}}
  %0 = "tfl.dilate"(%x, %factors, %y) : (tensor<?xf32>, tensor<1xi32>, tensor<f32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

func.func @dynamic_begin(%x: tensor<4xf32>, %y: tensor<?xi32>, %z: tensor<?xi32>, %u: tensor<?xi32>)
    -> tensor<2xf32> {
  // expected-error @+1 {{the length of its begin is not static}}
  %0 = "tfl.strided_slice"(%x, %y, %z, %u)
      : (tensor<4xf32>, tensor<?xi32>, tensor<?xi32>, tensor<?xi32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @dynamic_coordinates(%x: tensor<4x4xf32>, %y: tensor<2x?xi32>) -> tensor<2xf32> {
  // expected-error @+1 {{its number of coordinates is dynamic or zero}}
  %0 = "tfl.gather_nd"(%x, %y) : (tensor<4x4xf32>, tensor<2x?xi32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @coordinates_of_dynamic_sizes(%x: tensor<4x?xf32>, %y: tensor<2x2xi32>)
    -> tensor<2xf32> {
  // expected-error @+1 {{it has coordinates along dynamic sizes}}
  %0 = "tfl.gather_nd"(%x, %y) : (tensor<4x?xf32>, tensor<2x2xi32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @float_lengths(%x: tensor<2x3xf32>, %y: tensor<2xf32>) -> tensor<2x3xf32> {
  // expected-error @+1 {{its lengths are not integers}}
  %0 = "tfl.reverse_sequence"(%x, %y) {seq_dim = 1}
      : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

func.func @two_axes(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %axes = arith.constant dense<[0, 1]> : tensor<2xi32>
  // expected-error @+1 {{it has more than one axis}}
  %0 = "tfl.cumsum"(%x, %axes) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

func.func @dynamic_scatter(%x: tensor<2x?xi32>, %y: tensor<2xf32>) -> tensor<4xf32> {
  %shape = arith.constant dense<4> : tensor<1xi32>
  // expected-error @+1 {{its number of coordinates is dynamic, zero or too large}}
  %0 = "tfl.scatter_nd"(%x, %y, %shape)
      : (tensor<2x?xi32>, tensor<2xf32>, tensor<1xi32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

func.func @elided_i64() -> tensor<2xi64> {
  // expected-error @+1 {{its data is not in the file}}
  %0 = arith.constant dense_resource<__elided__> : tensor<2xi64>
  return %0 : tensor<2xi64>
}
