// RUN: tosa-opt %s --tfl-to-tosa-pipeline -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: %validate %t -o /dev/null

!qi8 = !quant.uniform<i8:f32, 0.5:-1>
!qi8_b = !quant.uniform<i8:f32, 0.125:3>
!qi8_w = !quant.uniform<i8:f32, 0.25>
!qu8 = !quant.uniform<u8:f32, 0.5:120>
!qu8_b = !quant.uniform<u8:f32, 0.125:10>
!qi16 = !quant.uniform<i16:f32, 0.5>
!qi8_channels = !quant.uniform<i8:f32:0, {0.25, 0.125}>

// SAME pads 8 rows with one after for a stride of 2, and by the dilation on each side otherwise.
// CHECK-LABEL: func @conv_2d(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]: {{[^%]+}}%[[Z:[^:]+]]:
// CHECK-DAG: %[[ZERO:.+]] = "tosa.const"{{.*}} dense<0.000000e+00> : tensor<1xf32>
// CHECK: %[[C:.+]] = tosa.conv2d %[[X]], %[[Y]], %[[Z]], %[[ZERO]], %[[ZERO]]
// CHECK-SAME: dilation = array<i64: 1, 2>, pad = array<i64: 0, 1, 2, 2>, stride = array<i64: 2, 1>
// CHECK: %[[R:.+]] = tosa.clamp %[[C]]
// CHECK: return %[[R]]
func.func @conv_2d(%x: tensor<1x8x8x3xf32>, %y: tensor<4x3x3x3xf32>, %z: tensor<4xf32>)
    -> tensor<1x4x8x4xf32> {
  %0 = "tfl.conv_2d"(%x, %y, %z) {stride_h = 2, dilation_w_factor = 2,
      fused_activation_function = "RELU"}
      : (tensor<1x8x8x3xf32>, tensor<4x3x3x3xf32>, tensor<4xf32>) -> tensor<1x4x8x4xf32>
  return %0 : tensor<1x4x8x4xf32>
}

// CHECK-LABEL: func @valid_crops(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[READ:.+]] = tosa.const_shape {{.*}}dense<[1, 7, 7, 3]>
// CHECK-DAG: %[[BIAS:.+]] = "tosa.const"{{.*}} dense<0.000000e+00> : tensor<4xf32>
// CHECK: %[[CROPPED:.+]] = tosa.slice %[[X]], %{{[^,]+}}, %[[READ]]
// CHECK: %[[R:.+]] = tosa.conv2d %[[CROPPED]], %[[Y]], %[[BIAS]]
// CHECK: return %[[R]]
func.func @valid_crops(%x: tensor<1x8x7x3xf32>, %y: tensor<4x3x3x3xf32>) -> tensor<1x3x3x4xf32> {
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.conv_2d"(%x, %y, %none) {padding = "VALID", stride_h = 2, stride_w = 2}
      : (tensor<1x8x7x3xf32>, tensor<4x3x3x3xf32>, none) -> tensor<1x3x3x4xf32>
  return %0 : tensor<1x3x3x4xf32>
}

// The factors are 0.5 * {0.25, 0.125} / 0.125.
// CHECK-LABEL: func @per_channel(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[W:.+]] = "tosa.const"{{.*}} dense<7> : tensor<2x1x1x1xi8>
// CHECK-DAG: %[[B:.+]] = "tosa.const"{{.*}} dense<[5, 6]> : tensor<2xi32>
// CHECK-DAG: %[[XZ:.+]] = "tosa.const"{{.*}} dense<-1> : tensor<1xi8>
// CHECK-DAG: %[[WZ:.+]] = "tosa.const"{{.*}} dense<0> : tensor<1xi8>
// CHECK-DAG: %[[RZ:.+]] = "tosa.const"{{.*}} dense<3> : tensor<1xi8>
// CHECK-DAG: %[[HALVES:.+]] = "tosa.const"{{.*}} dense<1073741824> : tensor<2xi32>
// CHECK-DAG: %[[SHIFTS:.+]] = "tosa.const"{{.*}} dense<[30, 31]> : tensor<2xi8>
// CHECK: %[[C:.+]] = tosa.conv2d %[[X]], %[[W]], %[[B]], %[[XZ]], %[[WZ]] {acc_type = i32
// CHECK: %[[SCALED:.+]] = tosa.rescale %[[C]], %[[HALVES]], %[[SHIFTS]], %{{[^,]+}}, %[[RZ]]{{.*}}per_channel = true
// CHECK: %[[R:.+]] = tosa.clamp %[[SCALED]] {max_val = 51 : i8, min_val = 3 : i8}
// CHECK: return %[[R]]
func.func @per_channel(%x: tensor<1x2x2x1x!qi8>) -> tensor<1x2x2x2x!qi8_b> {
  %w = "tfl.pseudo_qconst"() {qtype = tensor<2x1x1x1x!qi8_channels>,
      value = dense<7> : tensor<2x1x1x1xi8>} : () -> tensor<2x1x1x1x!qi8_channels>
  %b = arith.constant dense<[5, 6]> : tensor<2xi32>
  %0 = "tfl.conv_2d"(%x, %w, %b) {fused_activation_function = "RELU6"}
      : (tensor<1x2x2x1x!qi8>, tensor<2x1x1x1x!qi8_channels>, tensor<2xi32>) -> tensor<1x2x2x2x!qi8_b>
  return %0 : tensor<1x2x2x2x!qi8_b>
}

// CHECK-LABEL: func @uint8(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[W:.+]] = "tosa.const"{{.*}} dense<72> : tensor<1x1x1x1xi8>
// CHECK-DAG: %[[XZ:.+]] = "tosa.const"{{.*}} dense<-8> : tensor<1xi8>
// CHECK-DAG: %[[WZ:.+]] = "tosa.const"{{.*}} dense<-118> : tensor<1xi8>
// CHECK: %[[SIGNED:.+]] = tosa.rescale %[[X]],{{.*}}input_unsigned = true
// CHECK: %[[C:.+]] = tosa.conv2d %[[SIGNED]], %[[W]], %{{[^,]+}}, %[[XZ]], %[[WZ]]
// CHECK: %[[SCALED:.+]] = tosa.rescale %[[C]],{{.*}}DOUBLE_ROUND
// CHECK: %[[R:.+]] = tosa.rescale %[[SCALED]],{{.*}}output_unsigned = true
// CHECK: return %[[R]]
func.func @uint8(%x: tensor<1x2x2x1x!qu8>) -> tensor<1x2x2x1x!qu8> {
  %w = "tfl.pseudo_qconst"() {qtype = tensor<1x1x1x1x!qu8_b>,
      value = dense<200> : tensor<1x1x1x1xui8>} : () -> tensor<1x1x1x1x!qu8_b>
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.conv_2d"(%x, %w, %none)
      : (tensor<1x2x2x1x!qu8>, tensor<1x1x1x1x!qu8_b>, none) -> tensor<1x2x2x1x!qu8>
  return %0 : tensor<1x2x2x1x!qu8>
}

// CHECK-LABEL: func @int16_wide_bias(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[B:.+]] = "tosa.const"{{.*}} dense<5000000000> : tensor<1xi48>
// CHECK-DAG: %[[HALF:.+]] = "tosa.const"{{.*}} dense<16384> : tensor<1xi16>
// CHECK-DAG: %[[SHIFT:.+]] = "tosa.const"{{.*}} dense<16> : tensor<1xi8>
// CHECK: %[[C:.+]] = tosa.conv2d %[[X]], %[[Y]], %[[B]],{{.*}}acc_type = i48
// CHECK: %[[R:.+]] = tosa.rescale %[[C]], %[[HALF]], %[[SHIFT]],{{.*}}SINGLE_ROUND, scale32 = false
// CHECK: return %[[R]]
func.func @int16_wide_bias(%x: tensor<1x2x2x1x!qi16>, %y: tensor<1x1x1x1x!qi8_w>)
    -> tensor<1x2x2x1x!qi16> {
  %b = arith.constant dense<5000000000> : tensor<1xi64>
  %0 = "tfl.conv_2d"(%x, %y, %b)
      : (tensor<1x2x2x1x!qi16>, tensor<1x1x1x1x!qi8_w>, tensor<1xi64>) -> tensor<1x2x2x1x!qi16>
  return %0 : tensor<1x2x2x1x!qi16>
}

// CHECK-LABEL: func @int16_computed_bias(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]: {{[^%]+}}%[[Z:[^:]+]]:
// CHECK-DAG: %[[NONE:.+]] = "tosa.const"{{.*}} dense<0> : tensor<1xi48>
// CHECK: %[[C:.+]] = tosa.conv2d %[[X]], %[[Y]], %[[NONE]]
// CHECK: %[[NARROW:.+]] = tosa.rescale %[[C]],{{.*}}-> tensor<1x2x2x1xi32>
// CHECK: %[[B:.+]] = tosa.reshape %[[Z]],
// CHECK: %[[SUM:.+]] = tosa.add %[[NARROW]], %[[B]]
// CHECK: %[[R:.+]] = tosa.rescale %[[SUM]],{{.*}}DOUBLE_ROUND, scale32 = true
// CHECK: return %[[R]]
func.func @int16_computed_bias(%x: tensor<1x2x2x1x!qi16>, %y: tensor<1x1x1x1x!qi8_w>, %z: tensor<1xi32>)
    -> tensor<1x2x2x1x!qi16> {
  %0 = "tfl.conv_2d"(%x, %y, %z)
      : (tensor<1x2x2x1x!qi16>, tensor<1x1x1x1x!qi8_w>, tensor<1xi32>) -> tensor<1x2x2x1x!qi16>
  return %0 : tensor<1x2x2x1x!qi16>
}

// CHECK-LABEL: func @hybrid(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[W:.+]] = "tosa.const"{{.*}} dense<{{\[+}}2.000000e+00]]], {{\[+}}1.000000e+00]]]]>
// CHECK: %[[R:.+]] = tosa.conv2d %[[X]], %[[W]]
// CHECK: return %[[R]]
func.func @hybrid(%x: tensor<1x2x2x1xf32>) -> tensor<1x2x2x2xf32> {
  %w = "tfl.pseudo_qconst"() {qtype = tensor<2x1x1x1x!qi8_channels>,
      value = dense<8> : tensor<2x1x1x1xi8>} : () -> tensor<2x1x1x1x!qi8_channels>
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.conv_2d"(%x, %w, %none)
      : (tensor<1x2x2x1xf32>, tensor<2x1x1x1x!qi8_channels>, none) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func @groups(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[SECOND:.+]] = tosa.const_shape {{.*}}dense<[0, 0, 0, 2]>
// CHECK-DAG: %[[FILTERS:.+]] = tosa.const_shape {{.*}}dense<[3, 0, 0, 0]>
// CHECK: %[[A:.+]] = tosa.conv2d{{.*}}-> tensor<1x2x2x3xf32>
// CHECK: %[[X2:.+]] = tosa.slice %[[X]], %[[SECOND]]
// CHECK: %[[W2:.+]] = tosa.slice %[[Y]], %[[FILTERS]]
// CHECK: %[[B:.+]] = tosa.conv2d %[[X2]], %[[W2]]
// CHECK: %[[R:.+]] = tosa.concat %[[A]], %[[B]] {axis = 3
// CHECK: return %[[R]]
func.func @groups(%x: tensor<1x2x2x4xf32>, %y: tensor<6x1x1x2xf32>) -> tensor<1x2x2x6xf32> {
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.conv_2d"(%x, %y, %none)
      : (tensor<1x2x2x4xf32>, tensor<6x1x1x2xf32>, none) -> tensor<1x2x2x6xf32>
  return %0 : tensor<1x2x2x6xf32>
}

// CHECK-LABEL: func @groups_of_one(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[HWCM:.+]] = tosa.const_shape {{.*}}dense<[3, 3, 2, 3]>
// CHECK: %[[MOVED:.+]] = tosa.transpose %[[Y]] {perms = array<i32: 1, 2, 3, 0>}
// CHECK: %[[W:.+]] = tosa.reshape %[[MOVED]], %[[HWCM]]
// CHECK: %[[R:.+]] = tosa.depthwise_conv2d %[[X]], %[[W]]
// CHECK: return %[[R]]
func.func @groups_of_one(%x: tensor<1x4x4x2xf32>, %y: tensor<6x3x3x1xf32>)
    -> tensor<1x4x4x6xf32> {
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.conv_2d"(%x, %y, %none)
      : (tensor<1x4x4x2xf32>, tensor<6x3x3x1xf32>, none) -> tensor<1x4x4x6xf32>
  return %0 : tensor<1x4x4x6xf32>
}

// CHECK-LABEL: func @depthwise(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]: {{[^%]+}}%[[Z:[^:]+]]:
// CHECK-DAG: %[[HWCM:.+]] = tosa.const_shape {{.*}}dense<[3, 3, 2, 3]>
// CHECK: %[[W:.+]] = tosa.reshape %[[Y]], %[[HWCM]]
// CHECK: %[[R:.+]] = tosa.depthwise_conv2d %[[X]], %[[W]], %[[Z]],{{.*}}pad = array<i64: 1, 1, 1, 1>
// CHECK: return %[[R]]
func.func @depthwise(%x: tensor<1x4x4x2xf32>, %y: tensor<1x3x3x6xf32>, %z: tensor<6xf32>)
    -> tensor<1x4x4x6xf32> {
  %0 = "tfl.depthwise_conv_2d"(%x, %y, %z) {depth_multiplier = 3}
      : (tensor<1x4x4x2xf32>, tensor<1x3x3x6xf32>, tensor<6xf32>) -> tensor<1x4x4x6xf32>
  return %0 : tensor<1x4x4x6xf32>
}

// CHECK-LABEL: func @conv_3d(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]: {{[^%]+}}%[[Z:[^:]+]]:
// CHECK: %[[W:.+]] = tosa.transpose %[[Y]] {perms = array<i32: 4, 0, 1, 2, 3>}
// CHECK: %[[R:.+]] = tosa.conv3d %[[X]], %[[W]], %[[Z]],{{.*}}pad = array<i64: 0, 1, 1, 1, 1, 1>
// CHECK: return %[[R]]
func.func @conv_3d(%x: tensor<1x4x4x4x2xf32>, %y: tensor<2x3x3x2x5xf32>, %z: tensor<5xf32>)
    -> tensor<1x4x4x4x5xf32> {
  %0 = "tfl.conv_3d"(%x, %y, %z)
      : (tensor<1x4x4x4x2xf32>, tensor<2x3x3x2x5xf32>, tensor<5xf32>) -> tensor<1x4x4x4x5xf32>
  return %0 : tensor<1x4x4x4x5xf32>
}

// Four positions of stride 2 spread over 9 elements, of which SAME keeps the first 8.
// CHECK-LABEL: func @transpose_conv(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]: {{[^%]+}}%[[Z:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.transpose_conv2d %[[Y]], %[[X]], %[[Z]],
// CHECK-SAME: out_pad = array<i64: 0, -1, 0, -1>, stride = array<i64: 2, 2>
// CHECK: return %[[R]]
func.func @transpose_conv(%x: tensor<5x3x3x2xf32>, %y: tensor<1x4x4x2xf32>, %z: tensor<5xf32>)
    -> tensor<1x8x8x5xf32> {
  %shape = arith.constant dense<[1, 8, 8, 5]> : tensor<4xi32>
  %0 = "tfl.transpose_conv"(%shape, %x, %y, %z) {stride_h = 2, stride_w = 2}
      : (tensor<4xi32>, tensor<5x3x3x2xf32>, tensor<1x4x4x2xf32>, tensor<5xf32>) -> tensor<1x8x8x5xf32>
  return %0 : tensor<1x8x8x5xf32>
}

// CHECK-LABEL: func @conv_3d_transpose(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: tosa.pad
// CHECK: %[[SPREAD:.+]] = tosa.slice{{.*}}-> tensor<1x3x1x1x1xf32>
// CHECK: %[[W:.+]] = tosa.reverse{{.*}}{axis = 1
// CHECK: %[[R:.+]] = tosa.conv3d %[[SPREAD]], %[[W]],{{.*}}pad = array<i64: 2, 2, 0, 0, 0, 0>
// CHECK: return %[[R]]
func.func @conv_3d_transpose(%x: tensor<3x1x1x1x1xf32>, %y: tensor<1x2x1x1x1xf32>)
    -> tensor<1x5x1x1x1xf32> {
  %shape = arith.constant dense<[1, 5, 1, 1, 1]> : tensor<5xi32>
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.conv_3d_transpose"(%shape, %x, %y, %none) {padding = "VALID", stride_d = 2}
      : (tensor<5xi32>, tensor<3x1x1x1x1xf32>, tensor<1x2x1x1x1xf32>, none) -> tensor<1x5x1x1x1xf32>
  return %0 : tensor<1x5x1x1x1xf32>
}

// A pad with the zero point is the convolution's own padding.
// CHECK-LABEL: func @takes_over_a_pad(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-NOT: tosa.pad
// CHECK: %[[SIGNED:.+]] = tosa.rescale %[[X]],
// CHECK-NEXT: tosa.conv2d %[[SIGNED]],{{.*}}pad = array<i64: 1, 0, 2, 1>
func.func @takes_over_a_pad(%x: tensor<1x4x4x1x!qu8>) -> tensor<*x!qu8> {
  %none = "tfl.no_value"() {value} : () -> none
  %padding = arith.constant dense<[[0, 0], [1, 0], [2, 1], [0, 0]]> : tensor<4x2xi32>
  %w = "tfl.pseudo_qconst"() {qtype = tensor<1x3x3x1x!qu8_b>,
      value = dense<9> : tensor<1x3x3x1xui8>} : () -> tensor<1x3x3x1x!qu8_b>
  %0 = "tfl.pad"(%x, %padding) : (tensor<1x4x4x1x!qu8>, tensor<4x2xi32>) -> tensor<*x!qu8>
  %1 = "tfl.conv_2d"(%0, %w, %none) {padding = "VALID"}
      : (tensor<*x!qu8>, tensor<1x3x3x1x!qu8_b>, none) -> tensor<*x!qu8>
  return %1 : tensor<*x!qu8>
}

// VALID, with a stride of 3 along the width and 2 along the height.
// CHECK-LABEL: func @mediapipe_transposed(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[W:[^:]+]]: {{[^%]+}}%[[B:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.transpose_conv2d %[[X]], %[[W]], %[[B]], {{.*}}out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 3>
// CHECK: return %[[R]] : tensor<1x8x11x7xf32>
func.func @mediapipe_transposed(%x: tensor<1x4x4x5xf32>, %w: tensor<7x2x2x5xf32>, %b: tensor<7xf32>) -> tensor<*xf32> {
  %0 = "tfl.custom"(%x, %w, %b) {custom_code = "Convolution2DTransposeBias",
      custom_option = #tfl<const_bytes : "0x020000000300000002000000">}
      : (tensor<1x4x4x5xf32>, tensor<7x2x2x5xf32>, tensor<7xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
