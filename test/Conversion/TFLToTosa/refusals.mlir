// RUN: tosa-opt %s --tfl-to-tosa-pipeline --verify-diagnostics

!qi8 = !quant.uniform<i8:f32, 0.5:-1>
!qi8_w = !quant.uniform<i8:f32, 0.25>
!qi16 = !quant.uniform<i16:f32, 0.5>
!qi8_rows = !quant.uniform<i8:f32:0, {0.5:1, 0.25:2}>
!qi16_offset = !quant.uniform<i16:f32, 0.5:7>
!qi8_tiny = !quant.uniform<i8:f32, 1.0e-40>

// One run reports every operator.

func.func @f64(%x: tensor<2xf64>) -> tensor<2xf64> {
  // expected-error @+1 {{cannot convert 'tfl.abs' to TOSA: TOSA has no elements of type f64}}
  %0 = "tfl.abs"(%x) : (tensor<2xf64>) -> tensor<2xf64>
  return %0 : tensor<2xf64>
}

func.func @unranked(%x: tensor<*xf32>) -> tensor<*xf32> {
  // expected-error @+1 {{a tensor's rank is unknown}}
  %0 = "tfl.abs"(%x) : (tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

func.func @empty(%x: tensor<0xf32>) -> tensor<0xf32> {
  // expected-error @+1 {{TOSA has no tensor without elements}}
  %0 = "tfl.abs"(%x) : (tensor<0xf32>) -> tensor<0xf32>
  return %0 : tensor<0xf32>
}

func.func @tiny_scale(%x: tensor<2x!qi8_tiny>) -> tensor<2x!qi8_tiny> {
  // expected-error @+1 {{is outside the range of f32}}
  %0 = "tfl.relu"(%x) : (tensor<2x!qi8_tiny>) -> tensor<2x!qi8_tiny>
  return %0 : tensor<2x!qi8_tiny>
}

func.func @complex(%x: tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>> {
  // expected-error @+1 {{it has no form for complex<f32>}}
  %0 = "tfl.relu"(%x) : (tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  return %0 : tensor<2xcomplex<f32>>
}

func.func @strings(%x: tensor<1x!tf_type.resource>) -> tensor<1xi64> {
  // expected-error @+1 {{TOSA has no elements of type !tf_type.resource}}
  %0 = "tfl.hashtable_size"(%x) : (tensor<1x!tf_type.resource>) -> tensor<1xi64>
  return %0 : tensor<1xi64>
}

func.func @random(%x: tensor<2xi32>) -> tensor<2x2xf32> {
  // expected-error @+1 {{TOSA has no random numbers}}
  %0 = "tfl.random_uniform"(%x) : (tensor<2xi32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

func.func @where(%x: tensor<4xi1>) -> tensor<?x1xi64> {
  // expected-error @+1 {{the shape of its result depends on its input's values}}
  %0 = "tfl.where"(%x) : (tensor<4xi1>) -> tensor<?x1xi64>
  return %0 : tensor<?x1xi64>
}

func.func @unknown(%x: tensor<4xf32>) -> tensor<4xi32> {
  // expected-error @+1 {{it needs a 64-bit hash of its input's bytes}}
  %0 = "tfl.lsh_projection"(%x) : (tensor<4xf32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

func.func @mixed(%x: tensor<2xf32>, %y: tensor<2x!qi8>) -> tensor<2xf32> {
  // expected-error @+1 {{it mixes f32 and quantized i8}}
  %0 = "tfl.add"(%x, %y) : (tensor<2xf32>, tensor<2x!qi8>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @other_result(%x: tensor<2xf32>) -> tensor<2xf16> {
  // expected-error @+1 {{its operands give tensor<2xf32>, not its result type}}
  %0 = "tfl.exp"(%x) : (tensor<2xf32>) -> tensor<2xf16>
  return %0 : tensor<2xf16>
}

func.func @add_bool(%x: tensor<2xi1>, %y: tensor<2xi1>) -> tensor<2xi1> {
  // expected-error @+1 {{it has no form for i1}}
  %0 = "tfl.add"(%x, %y) : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  return %0 : tensor<2xi1>
}

func.func @per_channel_operand(%x: tensor<2x!qi8_rows>, %y: tensor<2x!qi8>) -> tensor<2x!qi8> {
  // expected-error @+1 {{it needs one scale for a tensor that has one for each channel}}
  %0 = "tfl.add"(%x, %y) : (tensor<2x!qi8_rows>, tensor<2x!qi8>) -> tensor<2x!qi8>
  return %0 : tensor<2x!qi8>
}

func.func @fused_tanh(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{LiteRT does not apply the fused activation TANH}}
  %0 = "tfl.add"(%x, %y) {fused_activation_function = "TANH"}
      : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @xor_float(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{it has no form for f32}}
  %0 = "tfl.bitwise_xor"(%x, %y) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @div_ui32(%x: tensor<2xui32>, %y: tensor<2xui32>) -> tensor<2xui32> {
  // expected-error @+1 {{TOSA has no unsigned 32-bit division}}
  %0 = "tfl.div"(%x, %y) : (tensor<2xui32>, tensor<2xui32>) -> tensor<2xui32>
  return %0 : tensor<2xui32>
}

func.func @floor_div_quantized(%x: tensor<2x!qi8>, %y: tensor<2x!qi8>) -> tensor<2x!qi8> {
  // expected-error @+1 {{it has no form for quantized i8}}
  %0 = "tfl.floor_div"(%x, %y) : (tensor<2x!qi8>, tensor<2x!qi8>) -> tensor<2x!qi8>
  return %0 : tensor<2x!qi8>
}

func.func @pow_quantized(%x: tensor<2x!qi8>, %y: tensor<2x!qi8>) -> tensor<2x!qi8> {
  // expected-error @+1 {{it has no form for quantized i8}}
  %0 = "tfl.pow"(%x, %y) : (tensor<2x!qi8>, tensor<2x!qi8>) -> tensor<2x!qi8>
  return %0 : tensor<2x!qi8>
}

func.func @atan2_integer(%x: tensor<2xi32>, %y: tensor<2xi32>) -> tensor<2xi32> {
  // expected-error @+1 {{it has no form for i32}}
  %0 = "tfl.atan2"(%x, %y) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

func.func @logical_float(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{it has no form for f32}}
  %0 = "tfl.logical_not"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @select_by_float(%x: tensor<2xf32>, %y: tensor<2xf32>, %z: tensor<2xf32>)
    -> tensor<2xf32> {
  // expected-error @+1 {{its condition is not bool}}
  %0 = "tfl.select_v2"(%x, %y, %z) : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @quantize_to_plain(%x: tensor<2xf32>) -> tensor<2xi8> {
  // expected-error @+1 {{its result is not quantized}}
  %0 = "tfl.quantize"(%x) : (tensor<2xf32>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

func.func @dequantize_plain(%x: tensor<2xi8>) -> tensor<2xf32> {
  // expected-error @+1 {{its input has no scale}}
  %0 = "tfl.dequantize"(%x) : (tensor<2xi8>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @fake_quant_bits(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{its num_bits is not between 2 and 16}}
  %0 = "tfl.fake_quant"(%x) {num_bits = 17} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @fake_quant_range(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{its min and max are not a finite range}}
  %0 = "tfl.fake_quant"(%x) {min = 1.0 : f32, max = 1.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @dynamic_same(%x: tensor<1x?x4x1xf32>, %y: tensor<1x3x3x1xf32>) -> tensor<*xf32> {
  %none = "tfl.no_value"() {value} : () -> none
  // expected-error @+1 {{its SAME padding depends on a dynamic size}}
  %0 = "tfl.conv_2d"(%x, %y, %none) {stride_h = 2}
      : (tensor<1x?x4x1xf32>, tensor<1x3x3x1xf32>, none) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

func.func @wide_filter(%x: tensor<1x1x1x1x!qi16>, %y: tensor<1x1x1x1x!qi16>)
    -> tensor<1x1x1x1x!qi16> {
  %none = "tfl.no_value"() {value} : () -> none
  // expected-error @+1 {{TOSA needs a filter of 8 quantized bits or fewer}}
  %0 = "tfl.conv_2d"(%x, %y, %none)
      : (tensor<1x1x1x1x!qi16>, tensor<1x1x1x1x!qi16>, none) -> tensor<1x1x1x1x!qi16>
  return %0 : tensor<1x1x1x1x!qi16>
}

func.func @int16_zero_point(%x: tensor<1x1x1x1x!qi16_offset>, %y: tensor<1x1x1x1x!qi8_w>)
    -> tensor<1x1x1x1x!qi16> {
  %none = "tfl.no_value"() {value} : () -> none
  // expected-error @+1 {{TOSA has no zero point for a 16-bit input}}
  %0 = "tfl.conv_2d"(%x, %y, %none)
      : (tensor<1x1x1x1x!qi16_offset>, tensor<1x1x1x1x!qi8_w>, none) -> tensor<1x1x1x1x!qi16>
  return %0 : tensor<1x1x1x1x!qi16>
}

func.func @filter_zero_points(%x: tensor<1x1x1x1x!qi8>, %y: tensor<2x1x1x1x!quant.uniform<u8:f32:0, {0.5:1, 0.25:2}>>)
    -> tensor<1x1x1x2x!qi8> {
  %none = "tfl.no_value"() {value} : () -> none
  // expected-error @+1 {{TOSA has one zero point for all channels of a filter}}
  %0 = "tfl.conv_2d"(%x, %y, %none)
      : (tensor<1x1x1x1x!qi8>, tensor<2x1x1x1x!quant.uniform<u8:f32:0, {0.5:1, 0.25:2}>>, none) -> tensor<1x1x1x2x!qi8>
  return %0 : tensor<1x1x1x2x!qi8>
}

func.func @float_bias(%x: tensor<1x1x1x1x!qi8>, %y: tensor<1x1x1x1x!qi8_w>, %z: tensor<1xf32>)
    -> tensor<1x1x1x1x!qi8> {
  // expected-error @+1 {{its bias is not an integer}}
  %0 = "tfl.conv_2d"(%x, %y, %z)
      : (tensor<1x1x1x1x!qi8>, tensor<1x1x1x1x!qi8_w>, tensor<1xf32>) -> tensor<1x1x1x1x!qi8>
  return %0 : tensor<1x1x1x1x!qi8>
}

func.func @dynamic_image(%x: tensor<4xi32>, %y: tensor<1x1x1x1xf32>, %z: tensor<1x2x2x1xf32>)
    -> tensor<*xf32> {
  %none = "tfl.no_value"() {value} : () -> none
  // expected-error @+1 {{its image sizes are not static}}
  %0 = "tfl.transpose_conv"(%x, %y, %z, %none)
      : (tensor<4xi32>, tensor<1x1x1x1xf32>, tensor<1x2x2x1xf32>, none) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

func.func @pool_i32(%x: tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xi32> {
  // expected-error @+1 {{it has no form for i32}}
  %0 = "tfl.max_pool_2d"(%x) : (tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xi32>
  return %0 : tensor<1x1x1x1xi32>
}

func.func @computed_axis(%x: tensor<2x3xf32>, %y: tensor<1xi32>) -> tensor<2xf32> {
  // expected-error @+1 {{its axis must be a constant of integers}}
  %0 = "tfl.sum"(%x, %y) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @quantized_dynamic_mean(%x: tensor<?x!qi8>) -> tensor<!qi8> {
  %axes = arith.constant dense<0> : tensor<i32>
  // expected-error @+1 {{its multiplier depends on a dynamic size}}
  %0 = "tfl.mean"(%x, %axes) : (tensor<?x!qi8>, tensor<i32>) -> tensor<!qi8>
  return %0 : tensor<!qi8>
}

func.func @dynamic_product(%x: tensor<?xi32>) -> tensor<i32> {
  %axes = arith.constant dense<0> : tensor<i32>
  // expected-error @+1 {{TOSA has no integer product along a dynamic dimension}}
  %0 = "tfl.reduce_prod"(%x, %axes) : (tensor<?xi32>, tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}

func.func @negative_beta(%x: tensor<2x!qi8>) -> tensor<2x!qi8> {
  // expected-error @+1 {{its beta is negative}}
  %0 = "tfl.softmax"(%x) {beta = -1.0 : f32} : (tensor<2x!qi8>) -> tensor<2x!qi8>
  return %0 : tensor<2x!qi8>
}

func.func @log_softmax_qi16(%x: tensor<2x!qi16>) -> tensor<2x!qi16> {
  // expected-error @+1 {{it has no form for quantized i16}}
  %0 = "tfl.log_softmax"(%x) : (tensor<2x!qi16>) -> tensor<2x!qi16>
  return %0 : tensor<2x!qi16>
}

func.func @dynamic_resize(%x: tensor<1x2x2x1xf32>, %y: tensor<2xi32>) -> tensor<*xf32> {
  // expected-error @+1 {{its image sizes are not static}}
  %0 = "tfl.resize_bilinear"(%x, %y) : (tensor<1x2x2x1xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

func.func @two_dynamic_sizes(%x: tensor<?x?xf32>) -> tensor<*xf32> {
  %axis = arith.constant dense<0> : tensor<i32>
  // expected-error @+1 {{TOSA cannot reshape to more than one dynamic size}}
  %0 = "tfl.expand_dims"(%x, %axis) : (tensor<?x?xf32>, tensor<i32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

func.func @computed_permutation(%x: tensor<2x3xf32>, %y: tensor<2xi32>) -> tensor<3x2xf32> {
  // expected-error @+1 {{its permutation must be a constant of integers}}
  %0 = "tfl.transpose"(%x, %y) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

func.func @computed_padding(%x: tensor<2xf32>, %y: tensor<1x2xi32>) -> tensor<4xf32> {
  // expected-error @+1 {{its padding must be a constant of integers}}
  %0 = "tfl.pad"(%x, %y) : (tensor<2xf32>, tensor<1x2xi32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

func.func @computed_size(%x: tensor<4xf32>, %y: tensor<1xi32>, %z: tensor<1xi32>)
    -> tensor<?xf32> {
  // expected-error @+1 {{the size of its result is not static}}
  %0 = "tfl.slice"(%x, %y, %z) : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

func.func @computed_strides(%x: tensor<4xf32>, %y: tensor<1xi32>, %z: tensor<1xi32>, %u: tensor<1xi32>)
    -> tensor<2xf32> {
  // expected-error @+1 {{its strides must be a constant of integers}}
  %0 = "tfl.strided_slice"(%x, %y, %z, %u)
      : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @dynamic_parts(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %axis = arith.constant dense<0> : tensor<i32>
  // expected-error @+1 {{the sizes of its parts are not static}}
  %0:2 = "tfl.split"(%axis, %x) {num_splits = 2}
      : (tensor<i32>, tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>)
  return %0#0, %0#1 : tensor<?xf32>, tensor<?xf32>
}

func.func @float_indices(%x: tensor<4xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{its indices are not integers}}
  %0 = "tfl.gather"(%x, %y) : (tensor<4xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @computed_depth(%x: tensor<2xi32>, %y: tensor<i32>, %z: tensor<f32>, %u: tensor<f32>)
    -> tensor<2x?xf32> {
  // expected-error @+1 {{its depth must be a constant of integers}}
  %0 = "tfl.one_hot"(%x, %y, %z, %u)
      : (tensor<2xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<2x?xf32>
  return %0 : tensor<2x?xf32>
}

func.func @dynamic_fill(%x: tensor<1xi32>, %y: tensor<f32>) -> tensor<?xf32> {
  // expected-error @+1 {{it needs static shapes}}
  %0 = "tfl.fill"(%x, %y) : (tensor<1xi32>, tensor<f32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

func.func @wide_constant(%x: tensor<i64>) -> tensor<i64> {
  // expected-error @+1 {{its value 5000000000 does not fit in TOSA's i32}}
  %c = arith.constant dense<5000000000> : tensor<i64>
  // expected-warning @+1 {{may not fit in TOSA's 32 bits}}
  %0 = tfl.add %x, %c : tensor<i64>
  return %0 : tensor<i64>
}

func.func @custom(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-error @+1 {{the custom operator 'Sharpen' is not supported}}
  %0 = "tfl.custom"(%x) {custom_code = "Sharpen", custom_option = #tfl<const_bytes : "0x">}
      : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @many_groups(%x: tensor<1x1x1x10000xf32>, %w: tensor<5000x1x1x2xf32>) -> tensor<*xf32> {
  %none = "tfl.no_value"() {value} : () -> none
  // expected-error @+1 {{it has more than 4096 groups}}
  %0 = "tfl.conv_2d"(%x, %w, %none)
      : (tensor<1x1x1x10000xf32>, tensor<5000x1x1x2xf32>, none) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

!any = tensor<?x?xf32>
func.func @dynamic_layouts(%v: tensor<?xf32>, %x: !any, %n: tensor<2xi32>, %s: tensor<f32>) -> (!any, !any, !any) {
  // expected-error @+1 {{the size of its matrices is not static}}
  %0 = "tfl.matrix_diag"(%v) : (tensor<?xf32>) -> !any
  // expected-error @+1 {{the size of its sequence dimension is not static}}
  %1 = "tfl.reverse_sequence"(%x, %n) {seq_dim = 1} : (!any, tensor<2xi32>) -> !any
  // expected-error @+1 {{its dilations must be a constant of integers}}
  %2 = "tfl.dilate"(%x, %n, %s) : (!any, tensor<2xi32>, tensor<f32>) -> !any
  return %0, %1, %2 : !any, !any, !any
}
