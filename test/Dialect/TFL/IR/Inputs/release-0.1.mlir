// One of each op that release 0.1 defines, with a value for each attribute.
// This file and its bytecode must stay readable. Never edit or regenerate them.

!t = tensor<*xf32>

func.func @every_op(%x: !t) {
  "tfl.abs"(%x) : (!t) -> !t
  "tfl.add"(%x, %x) <{fused_activation_function = "RELU6", pot_scale_int16 = unit}> : (!t, !t) -> !t
  "tfl.add_n"(%x) : (!t) -> !t
  "tfl.arg_max"(%x, %x) : (!t, !t) -> !t
  "tfl.arg_min"(%x, %x) : (!t, !t) -> !t
  "tfl.assign_variable"(%x, %x) : (!t, !t) -> ()
  "tfl.atan2"(%x, %x) : (!t, !t) -> !t
  "tfl.average_pool_2d"(%x) <{padding = "VALID", stride_w = 3 : i32, stride_h = 4 : i32, filter_width = 5 : i32, filter_height = 6 : i32, fused_activation_function = "RELU6"}> : (!t) -> !t
  "tfl.basic_lstm"(%x, %x, %x, %x, %x) <{fused_activation_function = "RELU6", cell_clip = 6.5 : f32, proj_clip = 7.5 : f32, kernel_type = #tfl<lstm_kernel_type_attr BASIC>, asymmetric_quantize_inputs = true}> : (!t, !t, !t, !t, !t) -> (!t, !t, !t, !t)
  "tfl.batch_matmul"(%x, %x) <{adj_x = false, adj_y = true, asymmetric_quantize_inputs = false}> : (!t, !t) -> !t
  "tfl.batch_to_space_nd"(%x, %x, %x) : (!t, !t, !t) -> !t
  "tfl.bidirectional_sequence_lstm"(%x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x) <{fused_activation_function = "RELU6", cell_clip = 49.5 : f32, proj_clip = 50.5 : f32, merge_outputs = true, time_major = false, asymmetric_quantize_inputs = true}> : (!t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t) -> !t
  "tfl.bidirectional_sequence_rnn"(%x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x) <{time_major = false, fused_activation_function = "RELU6", merge_outputs = false, asymmetric_quantize_inputs = true}> : (!t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t) -> !t
  "tfl.bitcast"(%x) : (!t) -> !t
  "tfl.bitwise_xor"(%x, %x) : (!t, !t) -> !t
  "tfl.broadcast_args"(%x, %x) : (!t, !t) -> !t
  "tfl.broadcast_to"(%x, %x) : (!t, !t) -> !t
  "tfl.bucketize"(%x) <{boundaries = [0.5 : f32]}> : (!t) -> !t
  "tfl.call_once"() <{session_init_function = "session_init_function"}> : () -> ()
  "tfl.cast"(%x) : (!t) -> !t
  "tfl.ceil"(%x) : (!t) -> !t
  "tfl.complex_abs"(%x) : (!t) -> !t
  "tfl.concatenation"(%x) <{axis = 2 : i32, fused_activation_function = "RELU6"}> : (!t) -> !t
  "tfl.conv_2d"(%x, %x, %x) <{padding = "VALID", stride_w = 5 : i32, stride_h = 6 : i32, fused_activation_function = "RELU6", dilation_w_factor = 8 : i32, dilation_h_factor = 9 : i32, quantized_bias_type = i32}> : (!t, !t, !t) -> !t
  "tfl.conv_3d"(%x, %x, %x) <{padding = "VALID", stride_d = 5 : i32, stride_w = 6 : i32, stride_h = 7 : i32, fused_activation_function = "RELU6", dilation_d_factor = 9 : i32, dilation_w_factor = 10 : i32, dilation_h_factor = 11 : i32}> : (!t, !t, !t) -> !t
  "tfl.conv_3d_transpose"(%x, %x, %x, %x) <{padding = "VALID", stride_d = 6 : i32, stride_w = 7 : i32, stride_h = 8 : i32, fused_activation_function = "RELU6", dilation_d_factor = 10 : i32, dilation_w_factor = 11 : i32, dilation_h_factor = 12 : i32}> : (!t, !t, !t, !t) -> !t
  "tfl.cos"(%x) : (!t) -> !t
  "tfl.cumsum"(%x, %x) <{exclusive = false, reverse = true}> : (!t, !t) -> !t
  "tfl.custom"(%x) <{custom_code = "custom_code", custom_option = #tfl<const_bytes : "0x01FF">}> : (!t) -> !t
  "tfl.densify"(%x) : (!t) -> !t
  "tfl.depth_to_space"(%x) <{block_size = 2 : i32}> : (!t) -> !t
  "tfl.depthwise_conv_2d"(%x, %x, %x) <{padding = "VALID", stride_w = 5 : i32, stride_h = 6 : i32, depth_multiplier = 7 : i32, fused_activation_function = "RELU6", dilation_w_factor = 9 : i32, dilation_h_factor = 10 : i32}> : (!t, !t, !t) -> !t
  "tfl.dequantize"(%x) : (!t) -> !t
  "tfl.dilate"(%x, %x, %x) : (!t, !t, !t) -> !t
  "tfl.div"(%x, %x) <{fused_activation_function = "RELU6"}> : (!t, !t) -> !t
  "tfl.dynamic_update_slice"(%x, %x, %x) : (!t, !t, !t) -> !t
  "tfl.elu"(%x) : (!t) -> !t
  "tfl.embedding_lookup"(%x, %x) : (!t, !t) -> !t
  "tfl.equal"(%x, %x) : (!t, !t) -> !t
  "tfl.exp"(%x) : (!t) -> !t
  "tfl.expand_dims"(%x, %x) : (!t, !t) -> !t
  "tfl.fake_quant"(%x) <{min = 1.5 : f32, max = 2.5 : f32, num_bits = 4 : i32, narrow_range = false}> : (!t) -> !t
  "tfl.fill"(%x, %x) : (!t, !t) -> !t
  "tfl.floor"(%x) : (!t) -> !t
  "tfl.floor_div"(%x, %x) : (!t, !t) -> !t
  "tfl.floor_mod"(%x, %x) : (!t, !t) -> !t
  "tfl.fully_connected"(%x, %x, %x) <{fused_activation_function = "RELU6", weights_format = "SHUFFLED4x16INT8", keep_num_dims = true, asymmetric_quantize_inputs = false, quantized_bias_type = i32}> : (!t, !t, !t) -> !t
  "tfl.gather"(%x, %x) <{axis = 3 : i32, batch_dims = 4 : i32}> : (!t, !t) -> !t
  "tfl.gather_nd"(%x, %x) : (!t, !t) -> !t
  "tfl.gelu"(%x) <{approximate = true}> : (!t) -> !t
  "tfl.greater"(%x, %x) : (!t, !t) -> !t
  "tfl.greater_equal"(%x, %x) : (!t, !t) -> !t
  "tfl.hard_swish"(%x) : (!t) -> !t
  "tfl.if"(%x) ({"tfl.yield"(%x) : (!t) -> ()}, {"tfl.yield"(%x) : (!t) -> ()}) : (!t) -> !t
  "tfl.imag"(%x) : (!t) -> !t
  "tfl.l2_normalization"(%x) <{fused_activation_function = "RELU6"}> : (!t) -> !t
  "tfl.l2_pool_2d"(%x) <{padding = "VALID", stride_w = 3 : i32, stride_h = 4 : i32, filter_width = 5 : i32, filter_height = 6 : i32, fused_activation_function = "RELU6"}> : (!t) -> !t
  "tfl.leaky_relu"(%x) <{alpha = 1.5 : f32}> : (!t) -> !t
  "tfl.less"(%x, %x) : (!t, !t) -> !t
  "tfl.less_equal"(%x, %x) : (!t, !t) -> !t
  "tfl.local_response_normalization"(%x) <{radius = 2 : i32, bias = 2.5 : f32, alpha = 3.5 : f32, beta = 4.5 : f32}> : (!t) -> !t
  "tfl.log"(%x) : (!t) -> !t
  "tfl.log_softmax"(%x) : (!t) -> !t
  "tfl.logical_and"(%x, %x) : (!t, !t) -> !t
  "tfl.logical_not"(%x) : (!t) -> !t
  "tfl.logical_or"(%x, %x) : (!t, !t) -> !t
  "tfl.logistic"(%x) : (!t) -> !t
  "tfl.lstm"(%x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x) <{fused_activation_function = "RELU6", cell_clip = 25.5 : f32, proj_clip = 26.5 : f32, kernel_type = #tfl<lstm_kernel_type_attr FULL>, asymmetric_quantize_inputs = false, input_to_input_intermediate = tensor<2x!quant.uniform<i8:f32, 0.5:1>>, input_to_forget_intermediate = tensor<2x!quant.uniform<i8:f32, 0.5:1>>, input_to_cell_intermediate = tensor<2x!quant.uniform<i8:f32, 0.5:1>>, input_to_output_intermediate = tensor<2x!quant.uniform<i8:f32, 0.5:1>>, effective_hidden_scale_intermediate = tensor<2x!quant.uniform<i8:f32, 0.5:1>>}> ({}) : (!t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t) -> !t
  "tfl.matrix_diag"(%x) : (!t) -> !t
  "tfl.matrix_set_diag"(%x, %x) : (!t, !t) -> !t
  "tfl.max_pool_2d"(%x) <{padding = "VALID", stride_w = 3 : i32, stride_h = 4 : i32, filter_width = 5 : i32, filter_height = 6 : i32, fused_activation_function = "RELU6"}> : (!t) -> !t
  "tfl.maximum"(%x, %x) : (!t, !t) -> !t
  "tfl.mean"(%x, %x) <{keep_dims = false}> : (!t, !t) -> !t
  "tfl.minimum"(%x, %x) : (!t, !t) -> !t
  "tfl.mirror_pad"(%x, %x) <{mode = #tfl<mirror_pad_attr SYMMETRIC>}> : (!t, !t) -> !t
  "tfl.mul"(%x, %x) <{fused_activation_function = "RELU6"}> : (!t, !t) -> !t
  "tfl.neg"(%x) : (!t) -> !t
  "tfl.no_value"() <{value = unit}> : () -> none
  "tfl.non_max_suppression_v4"(%x, %x, %x, %x, %x) : (!t, !t, !t, !t, !t) -> (!t, !t)
  "tfl.non_max_suppression_v5"(%x, %x, %x, %x, %x, %x) : (!t, !t, !t, !t, !t, !t) -> (!t, !t, !t)
  "tfl.not_equal"(%x, %x) : (!t, !t) -> !t
  "tfl.one_hot"(%x, %x, %x, %x) <{axis = 5 : i32}> : (!t, !t, !t, !t) -> !t
  "tfl.pack"(%x) <{values_count = 2 : i32, axis = 3 : i32}> : (!t) -> !t
  "tfl.pad"(%x, %x) : (!t, !t) -> !t
  "tfl.padv2"(%x, %x, %x) : (!t, !t, !t) -> !t
  "tfl.pow"(%x, %x) : (!t, !t) -> !t
  "tfl.prelu"(%x, %x) : (!t, !t) -> !t
  "tfl.pseudo_const"() <{value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  "tfl.pseudo_qconst"() <{qtype = tensor<2x!quant.uniform<i8:f32, 0.5:1>>, value = dense<[1, 2]> : tensor<2xi8>}> : () -> tensor<2x!quant.uniform<i8:f32, 0.5:1>>
  "tfl.pseudo_sparse_const"() <{value = dense<[1.0, 2.0]> : tensor<2xf32>, s_param = #tfl.sparsity_parameter<traversal_order = [0], block_map = [], dim_metadata = <format = SPARSE_CSR, dense_size = 0, segments = [0, 2], indices = [0, 1]>>, compressed_data = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  "tfl.pseudo_sparse_qconst"() <{qtype = tensor<2x!quant.uniform<i8:f32, 0.5:1>>, value = dense<[1, 2]> : tensor<2xi8>, s_param = #tfl.sparsity_parameter<traversal_order = [0], block_map = [], dim_metadata = <format = SPARSE_CSR, dense_size = 0, segments = [0, 2], indices = [0, 1]>>, compressed_data = dense<[1, 2]> : tensor<2xi8>}> : () -> tensor<2x!quant.uniform<i8:f32, 0.5:1>>
  "tfl.quantize"(%x) <{qtype = tensor<2x!quant.uniform<i8:f32, 0.5:1>>}> : (!t) -> !t
  "tfl.range"(%x, %x, %x) : (!t, !t, !t) -> !t
  "tfl.rank"(%x) : (!t) -> !t
  "tfl.read_variable"(%x) : (!t) -> !t
  "tfl.real"(%x) : (!t) -> !t
  "tfl.reduce_all"(%x, %x) <{keep_dims = false}> : (!t, !t) -> !t
  "tfl.reduce_any"(%x, %x) <{keep_dims = false}> : (!t, !t) -> !t
  "tfl.reduce_max"(%x, %x) <{keep_dims = false}> : (!t, !t) -> !t
  "tfl.reduce_min"(%x, %x) <{keep_dims = false}> : (!t, !t) -> !t
  "tfl.reduce_prod"(%x, %x) <{keep_dims = false}> : (!t, !t) -> !t
  "tfl.reduce_window"(%x, %x, %x, %x, %x) <{reduce_function = "MAXIMUM"}> : (!t, !t, !t, !t, !t) -> !t
  "tfl.relu"(%x) : (!t) -> !t
  "tfl.relu6"(%x) : (!t) -> !t
  "tfl.relu_0_to_1"(%x) : (!t) -> !t
  "tfl.relu_n1_to_1"(%x) : (!t) -> !t
  "tfl.reshape"(%x, %x) : (!t, !t) -> !t
  "tfl.resize_bilinear"(%x, %x) <{align_corners = false, half_pixel_centers = true}> : (!t, !t) -> !t
  "tfl.resize_nearest_neighbor"(%x, %x) <{align_corners = false, half_pixel_centers = true}> : (!t, !t) -> !t
  "tfl.reverse_sequence"(%x, %x) <{seq_dim = 3 : i32, batch_dim = 4 : i32}> : (!t, !t) -> !t
  "tfl.reverse_v2"(%x, %x) : (!t, !t) -> !t
  "tfl.rfft2d"(%x, %x) : (!t, !t) -> !t
  "tfl.right_shift"(%x, %x) : (!t, !t) -> !t
  "tfl.rnn"(%x, %x, %x, %x, %x) <{fused_activation_function = "RELU6", asymmetric_quantize_inputs = false}> : (!t, !t, !t, !t, !t) -> !t
  "tfl.round"(%x) : (!t) -> !t
  "tfl.rsqrt"(%x) : (!t) -> !t
  "tfl.scatter_nd"(%x, %x, %x) : (!t, !t, !t) -> !t
  "tfl.segment_sum"(%x, %x) : (!t, !t) -> !t
  "tfl.select"(%x, %x, %x) : (!t, !t, !t) -> !t
  "tfl.select_v2"(%x, %x, %x) : (!t, !t, !t) -> !t
  "tfl.shape"(%x) : (!t) -> !t
  "tfl.sign"(%x) : (!t) -> !t
  "tfl.sin"(%x) : (!t) -> !t
  "tfl.slice"(%x, %x, %x) : (!t, !t, !t) -> !t
  "tfl.softmax"(%x) <{beta = 1.5 : f32}> : (!t) -> !t
  "tfl.space_to_batch_nd"(%x, %x, %x) : (!t, !t, !t) -> !t
  "tfl.space_to_depth"(%x) <{block_size = 2 : i32}> : (!t) -> !t
  "tfl.sparse_to_dense"(%x, %x, %x, %x) : (!t, !t, !t, !t) -> !t
  "tfl.split"(%x, %x) <{num_splits = 3 : i32}> : (!t, !t) -> !t
  "tfl.split_v"(%x, %x, %x) <{num_splits = 4 : i32}> : (!t, !t, !t) -> !t
  "tfl.sqrt"(%x) : (!t) -> !t
  "tfl.square"(%x) : (!t) -> !t
  "tfl.squared_difference"(%x, %x) : (!t, !t) -> !t
  "tfl.squeeze"(%x) <{squeeze_dims = [1]}> : (!t) -> !t
  "tfl.stablehlo_abs"(%x) : (!t) -> !t
  "tfl.stablehlo_add"(%x, %x) : (!t, !t) -> !t
  "tfl.stablehlo_and"(%x, %x) : (!t, !t) -> !t
  "tfl.stablehlo_broadcast_in_dim"(%x) <{broadcast_dimensions = array<i64: 1, 1>}> : (!t) -> !t
  "tfl.stablehlo_cbrt"(%x) : (!t) -> !t
  "tfl.stablehlo_clamp"(%x, %x, %x) : (!t, !t, !t) -> !t
  "tfl.stablehlo_compare"(%x, %x) <{comparison_direction = "GT", compare_type = 4 : i32}> : (!t, !t) -> !t
  "tfl.stablehlo_composite"(%x) <{composite_name = "composite_name", composite_attributes = #tfl<const_bytes : "0x01FF">, version = 4 : i32}> ({^bb0(%a: !t): "tfl.yield"(%a) : (!t) -> ()}) : (!t) -> !t
  "tfl.stablehlo_concatenate"(%x) <{dimension = 2 : i64}> : (!t) -> !t
  "tfl.stablehlo_convert"(%x) : (!t) -> !t
  "tfl.stablehlo_convolution"(%x, %x) <{window_strides = array<i64: 2, 1>, padding = array<i64: 3, 1>, lhs_dilation = array<i64: 4, 1>, rhs_dilation = array<i64: 5, 1>, window_reversal = array<i1: true, false>, input_batch_dimension = 8 : i64, input_feature_dimension = 9 : i64, input_spatial_dimensions = array<i64: 9, 1>, kernel_input_feature_dimension = 11 : i64, kernel_output_feature_dimension = 12 : i64, kernel_spatial_dimensions = array<i64: 12, 1>, output_batch_dimension = 14 : i64, output_feature_dimension = 15 : i64, output_spatial_dimensions = array<i64: 15, 1>, feature_group_count = 17 : i64, batch_group_count = 18 : i64}> : (!t, !t) -> !t
  "tfl.stablehlo_cosine"(%x) : (!t) -> !t
  "tfl.stablehlo_divide"(%x, %x) : (!t, !t) -> !t
  "tfl.stablehlo_dot_general"(%x, %x) <{lhs_batching_dimensions = array<i64: 2, 1>, rhs_batching_dimensions = array<i64: 3, 1>, lhs_contracting_dimensions = array<i64: 4, 1>, rhs_contracting_dimensions = array<i64: 5, 1>}> : (!t, !t) -> !t
  "tfl.stablehlo_dynamic_slice"(%x, %x) <{slice_sizes = array<i64: 2, 1>}> : (!t, !t) -> !t
  "tfl.stablehlo_dynamic_update_slice"(%x, %x, %x) : (!t, !t, !t) -> !t
  "tfl.stablehlo_exponential"(%x) : (!t) -> !t
  "tfl.stablehlo_floor"(%x) : (!t) -> !t
  "tfl.stablehlo_gather"(%x, %x) <{offset_dims = array<i64: 2, 1>, collapsed_slice_dims = array<i64: 3, 1>, start_index_map = array<i64: 4, 1>, index_vector_dim = 6 : i64, slice_sizes = array<i64: 6, 1>, indices_are_sorted = true}> : (!t, !t) -> !t
  "tfl.stablehlo_iota"() <{iota_dimension = 1 : i64}> : () -> !t
  "tfl.stablehlo_log"(%x) : (!t) -> !t
  "tfl.stablehlo_logistic"(%x) : (!t) -> !t
  "tfl.stablehlo_maximum"(%x, %x) : (!t, !t) -> !t
  "tfl.stablehlo_minimum"(%x, %x) : (!t, !t) -> !t
  "tfl.stablehlo_multiply"(%x, %x) : (!t, !t) -> !t
  "tfl.stablehlo_negate"(%x) : (!t) -> !t
  "tfl.stablehlo_or"(%x, %x) : (!t, !t) -> !t
  "tfl.stablehlo_pad"(%x, %x) <{edge_padding_low = array<i64: 2, 1>, edge_padding_high = array<i64: 3, 1>, interior_padding = array<i64: 4, 1>}> : (!t, !t) -> !t
  "tfl.stablehlo_power"(%x, %x) : (!t, !t) -> !t
  "tfl.stablehlo_reduce"(%x) <{dimensions = array<i64: 1, 1>}> ({^bb0(%a: !t): "tfl.yield"(%a) : (!t) -> ()}) : (!t) -> !t
  "tfl.stablehlo_reduce_window"(%x) <{window_dimensions = array<i64: 1, 1>, window_strides = array<i64: 2, 1>, base_dilations = array<i64: 3, 1>, window_dilations = array<i64: 4, 1>, padding = array<i64: 5, 1>}> ({^bb0(%a: !t): "tfl.yield"(%a) : (!t) -> ()}) : (!t) -> !t
  "tfl.stablehlo_remainder"(%x, %x) : (!t, !t) -> !t
  "tfl.stablehlo_reshape"(%x) : (!t) -> !t
  "tfl.stablehlo_rsqrt"(%x) : (!t) -> !t
  "tfl.stablehlo_scatter"(%x) <{indices_are_sorted = true, update_window_dims = array<i64: 2, 1>, inserted_window_dims = array<i64: 3, 1>, scatter_dims_to_operand_dims = array<i64: 4, 1>, index_vector_dim = 6 : i64, unique_indices = false}> ({^bb0(%a: !t): "tfl.yield"(%a) : (!t) -> ()}) : (!t) -> !t
  "tfl.stablehlo_select"(%x, %x, %x) : (!t, !t, !t) -> !t
  "tfl.stablehlo_shift_left"(%x, %x) : (!t, !t) -> !t
  "tfl.stablehlo_slice"(%x) <{start_indices = array<i64: 1, 1>, limit_indices = array<i64: 2, 1>, strides = array<i64: 3, 1>}> : (!t) -> !t
  "tfl.stablehlo_sort"(%x) <{dimension = 2 : i64, is_stable = false}> ({^bb0(%a: !t): "tfl.yield"(%a) : (!t) -> ()}) : (!t) -> !t
  "tfl.stablehlo_subtract"(%x, %x) : (!t, !t) -> !t
  "tfl.stablehlo_tanh"(%x) : (!t) -> !t
  "tfl.stablehlo_transpose"(%x) <{permutation = array<i64: 1, 1>}> : (!t) -> !t
  "tfl.strided_slice"(%x, %x, %x, %x) <{begin_mask = 5 : i32, end_mask = 6 : i32, ellipsis_mask = 7 : i32, new_axis_mask = 8 : i32, shrink_axis_mask = 9 : i32, offset = true}> : (!t, !t, !t, !t) -> !t
  "tfl.sub"(%x, %x) <{fused_activation_function = "RELU6", pot_scale_int16 = unit}> : (!t, !t) -> !t
  "tfl.sum"(%x, %x) <{keep_dims = false}> : (!t, !t) -> !t
  "tfl.svdf"(%x, %x, %x, %x, %x) <{rank = 6 : i32, fused_activation_function = "RELU6", asymmetric_quantize_inputs = true}> : (!t, !t, !t, !t, !t) -> !t
  "tfl.tanh"(%x) : (!t) -> !t
  "tfl.tile"(%x, %x) : (!t, !t) -> !t
  "tfl.topk_v2"(%x, %x) : (!t, !t) -> (!t, !t)
  "tfl.transpose"(%x, %x) : (!t, !t) -> !t
  "tfl.transpose_conv"(%x, %x, %x, %x) <{padding = "VALID", stride_w = 6 : i32, stride_h = 7 : i32, fused_activation_function = "RELU6", quantized_bias_type = i32}> : (!t, !t, !t, !t) -> !t
  "tfl.unidirectional_sequence_lstm"(%x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x, %x) <{fused_activation_function = "RELU6", cell_clip = 25.5 : f32, proj_clip = 26.5 : f32, time_major = true, asymmetric_quantize_inputs = false, diagonal_recurrent_tensors = true, input_to_input_intermediate = tensor<2x!quant.uniform<i8:f32, 0.5:1>>, input_to_forget_intermediate = tensor<2x!quant.uniform<i8:f32, 0.5:1>>, input_to_cell_intermediate = tensor<2x!quant.uniform<i8:f32, 0.5:1>>, input_to_output_intermediate = tensor<2x!quant.uniform<i8:f32, 0.5:1>>, effective_hidden_scale_intermediate = tensor<2x!quant.uniform<i8:f32, 0.5:1>>}> : (!t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t, !t) -> !t
  "tfl.unidirectional_sequence_rnn"(%x, %x, %x, %x, %x) <{time_major = true, fused_activation_function = "RELU6", asymmetric_quantize_inputs = true}> : (!t, !t, !t, !t, !t) -> !t
  "tfl.unique"(%x) : (!t) -> (!t, !t)
  "tfl.unpack"(%x) <{num = 2 : i32, axis = 3 : i32}> : (!t) -> !t
  "tfl.unsorted_segment_max"(%x, %x, %x) : (!t, !t, !t) -> !t
  "tfl.unsorted_segment_min"(%x, %x, %x) : (!t, !t, !t) -> !t
  "tfl.unsorted_segment_prod"(%x, %x, %x) : (!t, !t, !t) -> !t
  "tfl.unsorted_segment_sum"(%x, %x, %x) : (!t, !t, !t) -> !t
  "tfl.var_handle"() <{container = "container", shared_name = "shared_name"}> : () -> !t
  "tfl.where"(%x) : (!t) -> !t
  "tfl.while"(%x) <{is_stateless = true}> ({^bb0(%a: !t): "tfl.yield"(%a) : (!t) -> ()}, {^bb0(%a: !t): "tfl.yield"(%a) : (!t) -> ()}) : (!t) -> !t
  "tfl.zeros_like"(%x) : (!t) -> !t
  return
}
