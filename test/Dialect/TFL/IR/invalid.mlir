// RUN: tosa-opt %s --split-input-file --verify-diagnostics

func.func @zero_stride(%x: tensor<1x4x4x1xf32>) {
  // expected-error @+1 {{attribute 'stride_h' failed to satisfy constraint}}
  %y = "tfl.max_pool_2d"(%x) {stride_h = 0 : i32} : (tensor<1x4x4x1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @stride_past_int32(%x: tensor<1x4x4x1xf32>) {
  // expected-error @+1 {{attribute 'stride_h' failed to satisfy constraint}}
  %y = "tfl.max_pool_2d"(%x) {stride_h = 4294967296} : (tensor<1x4x4x1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @unknown_activation(%x: tensor<4xf32>) {
  // expected-error @+1 {{attribute 'fused_activation_function' failed to satisfy constraint}}
  %y = tfl.add %x, %x {fused_activation_function = "RELU7"} : tensor<4xf32>
  return
}

// -----

func.func @result_shape(%x: tensor<1x4x4x1xf32>) {
  // expected-error @+1 {{has a result of shape [1, 4, 4, 1], but its operands give [1, 2, 4, 1]}}
  %y = "tfl.max_pool_2d"(%x) {stride_h = 2 : i32} : (tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
  return
}

// -----

func.func @scale_count(%x: tensor<3x!quant.uniform<i8:f32:0, {0.5, 0.25}>>) {
  // expected-error @+1 {{has 2 scales for dimension 0 of shape [3]}}
  %y = "tfl.dequantize"(%x) : (tensor<3x!quant.uniform<i8:f32:0, {0.5, 0.25}>>) -> tensor<3xf32>
  return
}

// -----

func.func @stored_value_too_wide() {
  // expected-error @+1 {{has a value of type 'tensor<2xi8>' for a result of type}}
  %c = "tfl.pseudo_qconst"() {qtype = tensor<2x!quant.uniform<i4:f32, 0.5>>, value = dense<[0, 8]> : tensor<2xi8>} : () -> tensor<2x!quant.uniform<i4:f32, 0.5>>
  return
}

// -----

func.func @bytes_are_not_hexadecimal() {
  // expected-error @+1 {{expected hexadecimal digits after "0x"}}
  "tfl.custom"() {custom_code = "Mine", custom_option = #tfl<const_bytes : "0xZZ">} : () -> ()
  return
}

// -----

func.func @loop_changes_type(%go: tensor<i1>, %x: tensor<4xf32>) {
  // expected-error @+1 {{has 'tensor<i1>' among its yielded values, but needs 'tensor<4xf32>'}}
  %r = "tfl.while"(%x) ({
  ^bb0(%a: tensor<4xf32>):
    "tfl.yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: tensor<4xf32>):
    "tfl.yield"(%go) : (tensor<i1>) -> ()
  }) : (tensor<4xf32>) -> tensor<4xf32>
  return
}
