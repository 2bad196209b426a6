// RUN: tosa-opt %s --tfl-to-tosa-pipeline -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: %validate %t -o /dev/null

!qi8 = !quant.uniform<i8:f32, 0.5:-1>
!qu8 = !quant.uniform<u8:f32, 0.5:120>
!qi16 = !quant.uniform<i16:f32, 0.5>

// Result i samples at (i + 0.5) / 2 - 0.5, which is (2 * i - 1) / 4.
// CHECK-LABEL: func @half_pixel(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[SCALE:.+]] = tosa.const_shape {{.*}}dense<[4, 2, 4, 2]>
// CHECK-DAG: %[[OFFSET:.+]] = tosa.const_shape {{.*}}dense<-1>
// CHECK-DAG: %[[BORDER:.+]] = tosa.const_shape {{.*}}dense<1>
// CHECK: %[[R:.+]] = tosa.resize %[[X]], %[[SCALE]], %[[OFFSET]], %[[BORDER]] {mode = BILINEAR}
// CHECK: return %[[R]]
func.func @half_pixel(%x: tensor<1x4x4x1xf32>) -> tensor<1x8x8x1xf32> {
  %size = arith.constant dense<8> : tensor<2xi32>
  %0 = "tfl.resize_bilinear"(%x, %size) {half_pixel_centers = true}
      : (tensor<1x4x4x1xf32>, tensor<2xi32>) -> tensor<1x8x8x1xf32>
  return %0 : tensor<1x8x8x1xf32>
}

// CHECK-LABEL: func @align_corners(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[SCALE:.+]] = tosa.const_shape {{.*}}dense<[5, 3, 2, 1]>
// CHECK-DAG: %[[NONE:.+]] = tosa.const_shape {{.*}}dense<0>
// CHECK: %[[R:.+]] = tosa.resize %[[X]], %[[SCALE]], %[[NONE]], %[[NONE]] {mode = BILINEAR}
// CHECK: return %[[R]]
func.func @align_corners(%x: tensor<1x4x3x1xf32>) -> tensor<1x6x5x1xf32> {
  %size = arith.constant dense<[6, 5]> : tensor<2xi32>
  %0 = "tfl.resize_bilinear"(%x, %size) {align_corners = true}
      : (tensor<1x4x3x1xf32>, tensor<2xi32>) -> tensor<1x6x5x1xf32>
  return %0 : tensor<1x6x5x1xf32>
}

// TOSA shrinks by less than 16.
// CHECK-LABEL: func @shrink_by_twenty(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[BEFORE:.+]] = "tosa.const"{{.*}} dense<{{\[}}[9, 29]]>
// CHECK-DAG: %[[AFTER:.+]] = "tosa.const"{{.*}} dense<{{\[}}[10, 30]]>
// CHECK-DAG: %[[HALF:.+]] = "tosa.const"{{.*}} dense<5.000000e-01> : tensor<1x2x1x1xf32>
// CHECK-NOT: tosa.resize
// CHECK: tosa.gather %{{[^,]+}}, %[[BEFORE]]
// CHECK: tosa.gather %{{[^,]+}}, %[[AFTER]]
// CHECK: %[[RISE:.+]] = tosa.sub
// CHECK: tosa.mul %[[RISE]], %[[HALF]]
func.func @shrink_by_twenty(%x: tensor<1x40x1x1xf32>) -> tensor<1x2x1x1xf32> {
  %size = arith.constant dense<[2, 1]> : tensor<2xi32>
  %0 = "tfl.resize_bilinear"(%x, %size) {half_pixel_centers = true}
      : (tensor<1x40x1x1xf32>, tensor<2xi32>) -> tensor<1x2x1x1xf32>
  return %0 : tensor<1x2x1x1xf32>
}

// LiteRT rounds 2/3 to 683/1024. The multiplier is just above 2^-20, so ties go away from zero.
// CHECK-LABEL: func @bilinear_qi8(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[SCALE:.+]] = tosa.const_shape {{.*}}dense<[1024, 683, 1024, 683]>
// CHECK-DAG: %[[ABOVE:.+]] = "tosa.const"{{.*}} dense<1073741825>
// CHECK-DAG: %[[SHIFT:.+]] = "tosa.const"{{.*}} dense<50> : tensor<1xi8>
// CHECK: %[[SUMS:.+]] = tosa.resize %[[X]], %[[SCALE]],{{.*}}-> tensor<1x3x3x1xi32>
// CHECK: %[[R:.+]] = tosa.rescale %[[SUMS]], %[[ABOVE]], %[[SHIFT]],{{.*}}SINGLE_ROUND
// CHECK: return %[[R]]
func.func @bilinear_qi8(%x: tensor<1x2x2x1x!qi8>) -> tensor<1x3x3x1x!qi8> {
  %size = arith.constant dense<3> : tensor<2xi32>
  %0 = "tfl.resize_bilinear"(%x, %size)
      : (tensor<1x2x2x1x!qi8>, tensor<2xi32>) -> tensor<1x3x3x1x!qi8>
  return %0 : tensor<1x3x3x1x!qi8>
}

// CHECK-LABEL: func @bilinear_qu8(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[SCALE:.+]] = tosa.const_shape {{.*}}dense<[3, 2, 3, 2]>
// CHECK-DAG: %[[NINTH:.+]] = "tosa.const"{{.*}} dense<1908874354>
// CHECK: %[[SIGNED:.+]] = tosa.rescale %[[X]],
// CHECK: %[[SUMS:.+]] = tosa.resize %[[SIGNED]], %[[SCALE]]
// CHECK: tosa.rescale %[[SUMS]], %[[NINTH]], {{.*}}SINGLE_ROUND
func.func @bilinear_qu8(%x: tensor<1x2x2x1x!qu8>) -> tensor<1x3x3x1x!qu8> {
  %size = arith.constant dense<3> : tensor<2xi32>
  %0 = "tfl.resize_bilinear"(%x, %size)
      : (tensor<1x2x2x1x!qu8>, tensor<2xi32>) -> tensor<1x3x3x1x!qu8>
  return %0 : tensor<1x3x3x1x!qu8>
}

// CHECK-LABEL: func @bilinear_qi16(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[SUMS:.+]] = tosa.resize %[[X]],{{.*}}-> tensor<1x4x4x1xi48>
// CHECK: %[[NARROW:.+]] = tosa.rescale %[[SUMS]],
// CHECK: %[[R:.+]] = tosa.rescale %[[NARROW]],
// CHECK: return %[[R]]
func.func @bilinear_qi16(%x: tensor<1x2x2x1x!qi16>) -> tensor<1x4x4x1x!qi16> {
  %size = arith.constant dense<4> : tensor<2xi32>
  %0 = "tfl.resize_bilinear"(%x, %size)
      : (tensor<1x2x2x1x!qi16>, tensor<2xi32>) -> tensor<1x4x4x1x!qi16>
  return %0 : tensor<1x4x4x1x!qi16>
}

// CHECK-LABEL: func @bilinear_qi16_in_halves(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[TEN:.+]] = "tosa.const"{{.*}} dense<10> : tensor<1x1x1x1xi32>
// CHECK-DAG: %[[MASK:.+]] = "tosa.const"{{.*}} dense<1023>
// CHECK-NOT: tosa.resize
// CHECK: tosa.arithmetic_right_shift %[[PARTIAL:.+]], %[[TEN]] {round = false}
// CHECK: tosa.bitwise_and %[[PARTIAL]], %[[MASK]]
// CHECK: %[[ROUNDED:.+]] = tosa.arithmetic_right_shift %{{[^,]+}}, %[[TEN]] {round = true}
// CHECK: %[[R:.+]] = tosa.cast %[[ROUNDED]]
// CHECK: return %[[R]]
func.func @bilinear_qi16_in_halves(%x: tensor<1x2x2x1x!qi16>) -> tensor<1x3x3x1x!qi16> {
  %size = arith.constant dense<3> : tensor<2xi32>
  %0 = "tfl.resize_bilinear"(%x, %size)
      : (tensor<1x2x2x1x!qi16>, tensor<2xi32>) -> tensor<1x3x3x1x!qi16>
  return %0 : tensor<1x3x3x1x!qi16>
}

// TOSA picks the nearest element, and LiteRT the one before: half an element earlier.
// CHECK-LABEL: func @nearest(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[SCALE:.+]] = tosa.const_shape {{.*}}dense<[2, 1, 2, 1]>
// CHECK-DAG: %[[OFFSET:.+]] = tosa.const_shape {{.*}}dense<-1>
// CHECK: %[[R:.+]] = tosa.resize %[[X]], %[[SCALE]], %[[OFFSET]],{{.*}}{mode = NEAREST_NEIGHBOR}
// CHECK: return %[[R]]
func.func @nearest(%x: tensor<1x2x2x1x!qi8>) -> tensor<1x4x4x1x!qi8> {
  %size = arith.constant dense<4> : tensor<2xi32>
  %0 = "tfl.resize_nearest_neighbor"(%x, %size)
      : (tensor<1x2x2x1x!qi8>, tensor<2xi32>) -> tensor<1x4x4x1x!qi8>
  return %0 : tensor<1x4x4x1x!qi8>
}

// CHECK-LABEL: func @nearest_i32(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[ROWS:.+]] = "tosa.const"{{.*}} dense<{{\[}}[0, 0, 1]]>
// CHECK: %[[VALUES:.+]] = tosa.reshape %[[X]],
// CHECK: tosa.gather %[[VALUES]], %[[ROWS]]
func.func @nearest_i32(%x: tensor<1x2x1x1xi32>) -> tensor<1x3x1x1xi32> {
  %size = arith.constant dense<[3, 1]> : tensor<2xi32>
  %0 = "tfl.resize_nearest_neighbor"(%x, %size)
      : (tensor<1x2x1x1xi32>, tensor<2xi32>) -> tensor<1x3x1x1xi32>
  return %0 : tensor<1x3x1x1xi32>
}
