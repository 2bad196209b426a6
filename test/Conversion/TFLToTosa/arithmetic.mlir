// RUN: tosa-opt %s --tfl-to-tosa-pipeline -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: %validate %t -o /dev/null

!qi8 = !quant.uniform<i8:f32, 0.5:-1>
!qi8_b = !quant.uniform<i8:f32, 0.125:3>
!qi16 = !quant.uniform<i16:f32, 0.5>
!qi16_b = !quant.uniform<i16:f32, 0.125>
!qi16_fine = !quant.uniform<i16:f32, 0.03125>

// CHECK-LABEL: func @add_broadcast_relu6(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[ROW:.+]] = tosa.const_shape {{.*}}dense<[1, 3]>
// CHECK: %[[B:.+]] = tosa.reshape %[[Y]], %[[ROW]]
// CHECK: %[[SUM:.+]] = tosa.add %[[X]], %[[B]]
// CHECK: %[[R:.+]] = tosa.clamp %[[SUM]] {max_val = 6.000000e+00 : f32, min_val = 0.000000e+00 : f32}
// CHECK: return %[[R]]
func.func @add_broadcast_relu6(%x: tensor<2x3xf32>, %y: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.add"(%x, %y) {fused_activation_function = "RELU6"}
      : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// TOSA adds and limits integers in i32 only.
// CHECK-LABEL: func @add_i8(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[A:.+]] = tosa.cast %[[X]]
// CHECK: %[[B:.+]] = tosa.cast %[[Y]]
// CHECK: %[[SUM:.+]] = tosa.add %[[A]], %[[B]]{{.*}}-> tensor<4xi32>
// CHECK: %[[R:.+]] = tosa.cast %[[SUM]]
// CHECK: return %[[R]]
func.func @add_i8(%x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %0 = "tfl.add"(%x, %y) : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: func @sub_i32_relu(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[ZERO:.+]] = "tosa.const"{{.*}} dense<0> : tensor<1xi32>
// CHECK: %[[D:.+]] = tosa.sub %[[X]], %[[Y]]
// CHECK: %[[R:.+]] = tosa.maximum %[[D]], %[[ZERO]]
// CHECK: return %[[R]]
func.func @sub_i32_relu(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "tfl.sub"(%x, %y) {fused_activation_function = "RELU"}
      : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// The common scale is 2 * 0.5 / 2^20. So x is multiplied by 2^19 (a shift of 11), y by 2^20 and
// then 1/8 (10 and 33), and the sum by 2^-19 (49).
// CHECK-LABEL: func @add_qi8(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[HALF:.+]] = "tosa.const"{{.*}} dense<1073741824> : tensor<1xi32>
// CHECK-DAG: %[[S11:.+]] = "tosa.const"{{.*}} dense<11> : tensor<1xi8>
// CHECK-DAG: %[[S13:.+]] = "tosa.const"{{.*}} dense<13> : tensor<1xi8>
// CHECK-DAG: %[[S49:.+]] = "tosa.const"{{.*}} dense<49> : tensor<1xi8>
// CHECK-DAG: %[[XZ:.+]] = "tosa.const"{{.*}} dense<-1> : tensor<1xi8>
// CHECK-DAG: %[[YZ:.+]] = "tosa.const"{{.*}} dense<3> : tensor<1xi8>
// CHECK-DAG: %[[ZERO:.+]] = "tosa.const"{{.*}} dense<0> : tensor<1xi32>
// CHECK: %[[A:.+]] = tosa.rescale %[[X]], %[[HALF]], %[[S11]], %[[XZ]], %[[ZERO]]
// CHECK: %[[B:.+]] = tosa.rescale %[[Y]], %[[HALF]], %[[S13]], %[[YZ]], %[[ZERO]]{{.*}}SINGLE_ROUND
// CHECK: %[[SUM:.+]] = tosa.add %[[A]], %[[B]]
// CHECK: %[[R:.+]] = tosa.rescale %[[SUM]], %[[HALF]], %[[S49]], %[[ZERO]], %[[XZ]]{{.*}}DOUBLE_ROUND
// CHECK: return %[[R]]
func.func @add_qi8(%x: tensor<4x!qi8>, %y: tensor<4x!qi8_b>) -> tensor<4x!qi8> {
  %0 = "tfl.add"(%x, %y) : (tensor<4x!qi8>, tensor<4x!qi8_b>) -> tensor<4x!qi8>
  return %0 : tensor<4x!qi8>
}

// Equal scales need no rounding, and 14 bits of headroom do.
// CHECK-LABEL: func @add_equal_scales(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[S16:.+]] = "tosa.const"{{.*}} dense<16> : tensor<1xi8>
// CHECK-DAG: %[[S44:.+]] = "tosa.const"{{.*}} dense<44> : tensor<1xi8>
// CHECK: %[[A:.+]] = tosa.rescale %[[X]], %{{[^,]+}}, %[[S16]]
// CHECK: %[[B:.+]] = tosa.rescale %[[Y]], %{{[^,]+}}, %[[S16]]
// CHECK: %[[SUM:.+]] = tosa.add %[[A]], %[[B]]
// CHECK: tosa.rescale %[[SUM]], %{{[^,]+}}, %[[S44]]
func.func @add_equal_scales(%x: tensor<4x!qi8>, %y: tensor<4x!qi8>) -> tensor<4x!qi8> {
  %0 = tfl.add %x, %y : tensor<4x!qi8>
  return %0 : tensor<4x!qi8>
}

// The result's steps are so fine that each rounding shows.
// CHECK-LABEL: func @add_long_form(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[WIDE:.+]] = tosa.rescale %[[Y]],
// CHECK: %[[B:.+]] = tosa.rescale %[[WIDE]], {{.*}}DOUBLE_ROUND
// CHECK: tosa.add %{{[^,]+}}, %[[B]]
!fine = !quant.uniform<i8:f32, 1.0e-7>
func.func @add_long_form(%x: tensor<4x!qi8>, %y: tensor<4x!quant.uniform<i8:f32, 0.17>>) -> tensor<4x!fine> {
  %0 = "tfl.add"(%x, %y) : (tensor<4x!qi8>, tensor<4x!quant.uniform<i8:f32, 0.17>>) -> tensor<4x!fine>
  return %0 : tensor<4x!fine>
}

// CHECK-LABEL: func @sub_qi16(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[HEADROOM:.+]] = "tosa.const"{{.*}} dense<15> : tensor<1xi32>
// CHECK-DAG: %[[S44:.+]] = "tosa.const"{{.*}} dense<44> : tensor<1xi8>
// CHECK-DAG: %[[S16:.+]] = "tosa.const"{{.*}} dense<16> : tensor<1xi8>
// CHECK: %[[A:.+]] = tosa.rescale %[[X]], %{{[^,]+}}, %[[S16]]
// CHECK: %[[Y32:.+]] = tosa.cast %[[Y]]
// CHECK: %[[YS:.+]] = tosa.logical_left_shift %[[Y32]], %[[HEADROOM]]
// CHECK: %[[B:.+]] = tosa.rescale %[[YS]],
// CHECK: %[[D:.+]] = tosa.sub %[[A]], %[[B]]
// CHECK: %[[R:.+]] = tosa.rescale %[[D]], %{{[^,]+}}, %[[S44]]
// CHECK: return %[[R]]
func.func @sub_qi16(%x: tensor<4x!qi16>, %y: tensor<4x!qi16_b>) -> tensor<4x!qi16> {
  %0 = "tfl.sub"(%x, %y) : (tensor<4x!qi16>, tensor<4x!qi16_b>) -> tensor<4x!qi16>
  return %0 : tensor<4x!qi16>
}

// CHECK-LABEL: func @add_powers_of_two(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[FOUR:.+]] = "tosa.const"{{.*}} dense<4> : tensor<1xi32>
// CHECK-NOT: tosa.rescale
// CHECK: %[[A:.+]] = tosa.cast %[[X]]
// CHECK: %[[B:.+]] = tosa.arithmetic_right_shift %{{[^,]+}}, %[[FOUR]] {round = true}
// CHECK: %[[SUM:.+]] = tosa.add %[[A]], %[[B]]
// CHECK: %[[LOW:.+]] = tosa.maximum %[[SUM]],
// CHECK: %[[HIGH:.+]] = tosa.minimum %[[LOW]],
// CHECK: %[[R:.+]] = tosa.cast %[[HIGH]]
// CHECK: return %[[R]]
func.func @add_powers_of_two(%x: tensor<4x!qi16>, %y: tensor<4x!qi16_fine>) -> tensor<4x!qi16> {
  %0 = "tfl.add"(%x, %y) {pot_scale_int16}
      : (tensor<4x!qi16>, tensor<4x!qi16_fine>) -> tensor<4x!qi16>
  return %0 : tensor<4x!qi16>
}

// CHECK-LABEL: func @add_n(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]: {{[^%]+}}%[[Z:[^:]+]]:
// CHECK: %[[A:.+]] = tosa.add %[[X]], %[[Y]]
// CHECK: %[[R:.+]] = tosa.add %[[A]], %[[Z]]
// CHECK: return %[[R]]
func.func @add_n(%x: tensor<4xf32>, %y: tensor<4xf32>, %z: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.add_n"(%x, %y, %z) : (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// 0.5 * 0.125 / 0.5 = 2^30 / 2^33
// CHECK-LABEL: func @mul_qi8(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[S33:.+]] = "tosa.const"{{.*}} dense<33> : tensor<1xi8>
// CHECK-DAG: %[[XZ:.+]] = "tosa.const"{{.*}} dense<-1> : tensor<1xi8>
// CHECK-DAG: %[[YZ:.+]] = "tosa.const"{{.*}} dense<3> : tensor<1xi8>
// CHECK: %[[A:.+]] = tosa.rescale %[[X]], %{{[^,]+}}, %{{[^,]+}}, %[[XZ]]
// CHECK: %[[B:.+]] = tosa.rescale %[[Y]], %{{[^,]+}}, %{{[^,]+}}, %[[YZ]]
// CHECK: %[[P:.+]] = tosa.mul %[[A]], %[[B]]
// CHECK: %[[R:.+]] = tosa.rescale %[[P]], %{{[^,]+}}, %[[S33]], %{{[^,]+}}, %[[XZ]]
// CHECK: return %[[R]]
func.func @mul_qi8(%x: tensor<4x!qi8>, %y: tensor<4x!qi8_b>) -> tensor<4x!qi8> {
  %0 = "tfl.mul"(%x, %y) : (tensor<4x!qi8>, tensor<4x!qi8_b>) -> tensor<4x!qi8>
  return %0 : tensor<4x!qi8>
}

// CHECK-LABEL: func @mul_complex(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[SIGNS:.+]] = "tosa.const"{{.*}} dense<{{\[}}[-1.000000e+00, 1.000000e+00]]>
// CHECK: %[[SWAPPED:.+]] = tosa.reverse %[[X]] {axis = 1
// CHECK: %[[TURNED:.+]] = tosa.mul %[[SWAPPED]], %[[SIGNS]]
// CHECK: %[[RE:.+]] = tosa.slice %[[Y]],
// CHECK: %[[A:.+]] = tosa.mul %[[X]], %[[RE]]
// CHECK: %[[IM:.+]] = tosa.slice %[[Y]],
// CHECK: %[[B:.+]] = tosa.mul %[[TURNED]], %[[IM]]
// CHECK: %[[R:.+]] = tosa.add %[[A]], %[[B]]
// CHECK: return %[[R]]
func.func @mul_complex(%x: tensor<4xcomplex<f32>>, %y: tensor<4xcomplex<f32>>)
    -> tensor<4xcomplex<f32>> {
  %0 = "tfl.mul"(%x, %y)
      : (tensor<4xcomplex<f32>>, tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>>
  return %0 : tensor<4xcomplex<f32>>
}

// CHECK-LABEL: func @square(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.mul %[[X]], %[[X]]
// CHECK: return %[[R]]
func.func @square(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.square"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @squared_difference(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[SHIFT:.+]] = "tosa.const"{{.*}} dense<0> : tensor<1xi8>
// CHECK: %[[D:.+]] = tosa.sub %[[X]], %[[Y]]
// CHECK: %[[R:.+]] = tosa.mul %[[D]], %[[D]], %[[SHIFT]]
// CHECK: return %[[R]]
func.func @squared_difference(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.squared_difference"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// With 7 bits of headroom x is multiplied by 2^6, and the square by 2^-14 / 0.5.
// CHECK-LABEL: func @squared_difference_qi8(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[S24:.+]] = "tosa.const"{{.*}} dense<24> : tensor<1xi8>
// CHECK-DAG: %[[S43:.+]] = "tosa.const"{{.*}} dense<43> : tensor<1xi8>
// CHECK: %[[A:.+]] = tosa.rescale %[[X]], %{{[^,]+}}, %[[S24]]
// CHECK: %[[B:.+]] = tosa.rescale %[[Y]], %{{[^,]+}}, %[[S24]]
// CHECK: %[[D:.+]] = tosa.sub %[[A]], %[[B]]
// CHECK: %[[P:.+]] = tosa.mul %[[D]], %[[D]]
// CHECK: %[[R:.+]] = tosa.rescale %[[P]], %{{[^,]+}}, %[[S43]]
// CHECK: return %[[R]]
func.func @squared_difference_qi8(%x: tensor<4x!qi8>, %y: tensor<4x!qi8>) -> tensor<4x!qi8> {
  %0 = "tfl.squared_difference"(%x, %y) : (tensor<4x!qi8>, tensor<4x!qi8>) -> tensor<4x!qi8>
  return %0 : tensor<4x!qi8>
}

// CHECK-LABEL: func @bitwise_xor(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.bitwise_xor %[[X]], %[[Y]]
// CHECK: return %[[R]]
func.func @bitwise_xor(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "tfl.bitwise_xor"(%x, %y) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func @right_shift(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[ZERO:.+]] = "tosa.const"{{.*}} dense<0> : tensor<1xi32>
// CHECK-DAG: %[[LAST:.+]] = "tosa.const"{{.*}} dense<31> : tensor<1xi32>
// CHECK: %[[LOW:.+]] = tosa.maximum %[[Y]], %[[ZERO]]
// CHECK: %[[AMOUNT:.+]] = tosa.minimum %[[LOW]], %[[LAST]]
// CHECK: %[[R:.+]] = tosa.arithmetic_right_shift %[[X]], %[[AMOUNT]] {round = false}
// CHECK: return %[[R]]
func.func @right_shift(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "tfl.right_shift"(%x, %y) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: func @right_shift_unsigned(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[LIMITS:.+]] = "tosa.const"{{.*}} dense<"0x{{(07)+}}0001020304050607{{(07)+}}">
// CHECK: %[[AMOUNT:.+]] = tosa.table %[[Y]], %[[LIMITS]]
// CHECK: %[[R:.+]] = tosa.logical_right_shift %[[X]], %[[AMOUNT]]
// CHECK: return %[[R]]
func.func @right_shift_unsigned(%x: tensor<4xui8>, %y: tensor<4xui8>) -> tensor<4xui8> {
  %0 = "tfl.right_shift"(%x, %y) : (tensor<4xui8>, tensor<4xui8>) -> tensor<4xui8>
  return %0 : tensor<4xui8>
}
