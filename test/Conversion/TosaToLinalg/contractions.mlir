// RUN: tosa-opt --tosa-lower-to-linalg %s | FileCheck %s --implicit-check-not=tosa. --implicit-check-not=linalg.transpose

// CHECK-DAG: #[[ALL:.+]] = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
// CHECK-DAG: #[[CHANNEL:.+]] = affine_map<(d0, d1, d2, d3) -> (d3)>

// The weight goes from (F, KH, KW, C) to (KH, KW, C, F) at compile time.
// CHECK-LABEL: func @conv2d
// CHECK-SAME:  (%[[X:[^:]+]]: {{[^,]+}}, %[[BIAS:[^:]+]]:
// CHECK-DAG:   %[[ZERO:.+]] = arith.constant 0.000000e+00 : f32
// CHECK-DAG:   %[[W:.+]] = arith.constant dense<{{\[+}}1.000000e+00, 3.000000e+00]], {{\[+}}2.000000e+00, 4.000000e+00]]]]>
// CHECK:       %[[INIT:.+]] = linalg.fill ins(%[[ZERO]] :
// CHECK:       %[[SUM:.+]] = linalg.conv_2d_nhwc_hwcf {dilations = dense<1> : {{[^,]+}}, strides = dense<[1, 2]>
// CHECK-SAME:    ins(%[[X]], %[[W]] : {{.+}}) outs(%[[INIT]] :
// CHECK:       %[[OUT:.+]] = linalg.generic {indexing_maps = [#[[ALL]], #[[CHANNEL]], #[[ALL]]]
// CHECK-SAME:    ins(%[[SUM]], %[[BIAS]] :
// CHECK-NEXT:  ^bb0(%[[S:[^:]+]]: f32, %[[B:[^:]+]]: f32
// CHECK-NEXT:    %[[TOTAL:.+]] = arith.addf %[[S]], %[[B]]
// CHECK-NEXT:    linalg.yield %[[TOTAL]]
// CHECK:       return %[[OUT]]
func.func @conv2d(%x: tensor<1x3x4x1xf32>, %bias: tensor<2xf32>) -> tensor<1x3x2x2xf32> {
  %w = "tosa.const"() <{values = dense<[[[[1.0], [2.0]]], [[[3.0], [4.0]]]]> : tensor<2x1x2x1xf32>}> : () -> tensor<2x1x2x1xf32>
  %zp = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.conv2d %x, %w, %bias, %zp, %zp {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 2>} : (tensor<1x3x4x1xf32>, tensor<2x1x2x1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x2x2xf32>
  return %0 : tensor<1x3x2x2xf32>
}

// CHECK-LABEL: func @conv2d_pads_with_zero_point
// CHECK-SAME:  (%[[X:[^:]+]]: {{[^,]+}}, %[[BIAS:[^:]+]]:
// CHECK-DAG:   %[[PAD:.+]] = arith.constant -7 : i8
// CHECK-DAG:   %[[XZP:.+]] = arith.constant -7 : i32
// CHECK-DAG:   %[[ZERO:.+]] = arith.constant 0 : i32
// CHECK-DAG:   %[[W:.+]] = arith.constant dense<1> : tensor<3x3x1x2xi8>
// CHECK:       %[[PADDED:.+]] = tensor.pad %[[X]] low[0, 1, 0, 0] high[0, 1, 2, 0]
// CHECK:         tensor.yield %[[PAD]]
// CHECK:       %[[INIT:.+]] = linalg.fill ins(%[[ZERO]] :
// CHECK:       %[[SUM:.+]] = linalg.conv_2d_nhwc_hwcf_q {{.+}} ins(%[[PADDED]], %[[W]], %[[XZP]], %[[ZERO]] : {{.+}}) outs(%[[INIT]] :
// CHECK:       %[[OUT:.+]] = linalg.generic {{.+}} ins(%[[SUM]], %[[BIAS]] :
// CHECK:       return %[[OUT]]
func.func @conv2d_pads_with_zero_point(%x: tensor<?x4x4x1xi8>, %bias: tensor<2xi32>) -> tensor<?x4x4x2xi32> {
  %w = "tosa.const"() <{values = dense<1> : tensor<2x3x3x1xi8>}> : () -> tensor<2x3x3x1xi8>
  %xzp = "tosa.const"() <{values = dense<-7> : tensor<1xi8>}> : () -> tensor<1xi8>
  %wzp = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.conv2d %x, %w, %bias, %xzp, %wzp {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 0, 2>, stride = array<i64: 1, 1>} : (tensor<?x4x4x1xi8>, tensor<2x3x3x1xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<?x4x4x2xi32>
  return %0 : tensor<?x4x4x2xi32>
}

// CHECK-LABEL: func @fully_connected
// CHECK-SAME:  (%[[X:[^:]+]]: {{[^,]+}}, %[[BIAS:[^:]+]]:
// CHECK-DAG:   %[[ZP:.+]] = arith.constant 5 : i32
// CHECK-DAG:   %[[W:.+]] = arith.constant dense<{{\[}}[1, 4], [2, 5], [3, 6]]>
// CHECK:       %[[ROWS:.+]] = tensor.collapse_shape %[[X]] {{\[}}[0, 1, 2], [3]]
// CHECK:       %[[INIT:.+]] = linalg.fill
// CHECK:       %[[SUM:.+]] = linalg.quantized_matmul ins(%[[ROWS]], %[[W]], %[[ZP]], %[[ZP]] : {{.+}}) outs(%[[INIT]] :
// CHECK:       %[[BIASED:.+]] = linalg.generic {{.+}} ins(%[[SUM]], %[[BIAS]] :
// CHECK:       %[[OUT:.+]] = tensor.expand_shape %[[BIASED]]
// CHECK:       return %[[OUT]]
func.func @fully_connected(%x: tensor<4x1x1x3xi8>, %bias: tensor<2xi32>) -> tensor<4x1x1x2xi32> {
  %m = "tosa.const"() <{values = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>}> : () -> tensor<2x3xi8>
  %shape = tosa.const_shape {values = dense<[2, 1, 1, 3]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %w = tosa.reshape %m, %shape : (tensor<2x3xi8>, !tosa.shape<4>) -> tensor<2x1x1x3xi8>
  %zp = "tosa.const"() <{values = dense<5> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.conv2d %x, %w, %bias, %zp, %zp {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<4x1x1x3xi8>, tensor<2x1x1x3xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<4x1x1x2xi32>
  return %0 : tensor<4x1x1x2xi32>
}

// CHECK-LABEL: func @conv3d
// CHECK-SAME:  (%[[X:[^:]+]]: {{[^,]+}}, %[[BIAS:[^:]+]]:
// CHECK:       %[[W:.+]] = arith.constant dense<2.000000e+00> : tensor<2x2x2x1x3xf32>
// CHECK:       %[[INIT:.+]] = linalg.fill
// CHECK:       %[[SUM:.+]] = linalg.conv_3d_ndhwc_dhwcf {{.+}} ins(%[[X]], %[[W]] : {{.+}}) outs(%[[INIT]] :
// CHECK:       %[[OUT:.+]] = linalg.generic {{.+}} ins(%[[SUM]], %[[BIAS]] :
// CHECK:       return %[[OUT]]
func.func @conv3d(%x: tensor<1x3x3x3x1xf32>, %bias: tensor<3xf32>, %zp: tensor<1xf32>) -> tensor<1x2x2x2x3xf32> {
  %w = "tosa.const"() <{values = dense<2.0> : tensor<3x2x2x2x1xf32>}> : () -> tensor<3x2x2x2x1xf32>
  %0 = tosa.conv3d %x, %w, %bias, %zp, %zp {acc_type = f32, dilation = array<i64: 1, 1, 1>, pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>} : (tensor<1x3x3x3x1xf32>, tensor<3x2x2x2x1xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x2x3xf32>
  return %0 : tensor<1x2x2x2x3xf32>
}

// CHECK-LABEL: func @depthwise
// CHECK-SAME:  (%[[X:[^:]+]]: {{[^,]+}}, %[[W:[^:]+]]: {{[^,]+}}, %[[BIAS:[^:]+]]:
// CHECK:       %[[TAPS:.+]] = tensor.collapse_shape %[[W]] {{\[}}[0], [1], [2, 3]]
// CHECK:       %[[INIT:.+]] = linalg.fill
// CHECK:       %[[SUM:.+]] = linalg.depthwise_conv_2d_nhwc_hwc {{.+}} ins(%[[X]], %[[TAPS]] : {{.+}}) outs(%[[INIT]] :
// CHECK:       %[[OUT:.+]] = linalg.generic {{.+}} ins(%[[SUM]], %[[BIAS]] :
// CHECK:       return %[[OUT]]
func.func @depthwise(%x: tensor<1x3x3x2xf32>, %w: tensor<2x2x2x1xf32>, %bias: tensor<2xf32>, %zp: tensor<1xf32>) -> tensor<1x2x2x2xf32> {
  %0 = tosa.depthwise_conv2d %x, %w, %bias, %zp, %zp {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x2xf32>, tensor<2x2x2x1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func @depthwise_with_multiplier
// CHECK-SAME:  (%[[X:[^:]+]]: {{[^,]+}}, %[[W:[^:]+]]: {{[^,]+}}, %[[BIAS:[^:]+]]:
// CHECK:       %[[SUM:.+]] = linalg.depthwise_conv_2d_nhwc_hwcm_q {{.+}} ins(%[[X]], %[[W]],
// CHECK:       %[[GRID:.+]] = tensor.expand_shape %[[BIAS]] {{.+}} output_shape [2, 3]
// CHECK:       %[[BIASED:.+]] = linalg.generic {{.+}} ins(%[[SUM]], %[[GRID]] :
// CHECK:       %[[OUT:.+]] = tensor.collapse_shape %[[BIASED]] {{\[}}[0], [1], [2], [3, 4]]
// CHECK:       return %[[OUT]]
func.func @depthwise_with_multiplier(%x: tensor<1x3x3x2xi8>, %w: tensor<2x2x2x3xi8>, %bias: tensor<6xi32>, %zp: tensor<1xi8>) -> tensor<1x2x2x6xi32> {
  %0 = tosa.depthwise_conv2d %x, %w, %bias, %zp, %zp {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x2xi8>, tensor<2x2x2x3xi8>, tensor<6xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2x6xi32>
  return %0 : tensor<1x2x2x6xi32>
}

// The taps [1, 2, 3, 4] at stride 2 are two filters, [3, 1] and [4, 2].
// CHECK-LABEL: func @transpose_conv2d
// CHECK-SAME:  (%[[X:[^:]+]]: {{[^,]+}}, %[[BIAS:[^:]+]]:
// CHECK:       %[[W:.+]] = arith.constant dense<{{\[+}}3, 4]], {{\[+}}1, 2]]]]>
// CHECK:       %[[PADDED:.+]] = tensor.pad %[[X]] low[0, 0, 1, 0] high[0, 0, 1, 0]
// CHECK:       %[[SUM:.+]] = linalg.conv_2d_nhwc_hwcf {{.+}} ins(%[[PADDED]], %[[W]] :
// CHECK:       %[[PHASES:.+]] = tensor.expand_shape %[[SUM]]
// CHECK:       %[[MIXED:.+]] = linalg.transpose ins(%[[PHASES]] : {{.+}} permutation = [0, 1, 3, 2, 4, 5]
// CHECK:       %[[FULL:.+]] = tensor.collapse_shape %[[MIXED]]
// CHECK:       %[[OUT:.+]] = linalg.generic {{.+}} ins(%[[FULL]], %[[BIAS]] :
// CHECK:       return %[[OUT]]
func.func @transpose_conv2d(%x: tensor<1x2x3x1xi8>, %bias: tensor<1xi32>) -> tensor<1x2x8x1xi32> {
  %w = "tosa.const"() <{values = dense<[[[[1], [2], [3], [4]]]]> : tensor<1x1x4x1xi8>}> : () -> tensor<1x1x4x1xi8>
  %zp = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.transpose_conv2d %x, %w, %bias, %zp, %zp {acc_type = i32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 2>} : (tensor<1x2x3x1xi8>, tensor<1x1x4x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x8x1xi32>
  return %0 : tensor<1x2x8x1xi32>
}

// CHECK-LABEL: func @matmul_accumulates_i48_in_i64
// CHECK-SAME:  (%[[A:[^:]+]]: {{[^,]+}}, %[[B:[^:]+]]: {{.+}}) -> tensor<1x2x4xi64>
// CHECK:       %[[ZERO:.+]] = arith.constant 0 : i64
// CHECK:       %[[INIT:.+]] = linalg.fill ins(%[[ZERO]] :
// CHECK:       %[[OUT:.+]] = linalg.batch_matmul ins(%[[A]], %[[B]] : {{.+}}) outs(%[[INIT]] :
// CHECK:       return %[[OUT]]
func.func @matmul_accumulates_i48_in_i64(%a: tensor<1x2x3xi16>, %b: tensor<1x3x4xi16>) -> tensor<1x2x4xi48> {
  %zp = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
  %0 = tosa.matmul %a, %b, %zp, %zp : (tensor<1x2x3xi16>, tensor<1x3x4xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<1x2x4xi48>
  return %0 : tensor<1x2x4xi48>
}
