// RUN: tosa-opt %s --tfl-to-tosa-pipeline=approximate -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: %validate %t -o /dev/null

!a = !quant.uniform<i16:f32, 0.001>
!b = !quant.uniform<i16:f32, 0.0003>
!share = !quant.uniform<i16:f32, 0.000030517578125>
!bytes = !quant.uniform<u8:f32, 1.0>

// CHECK-LABEL: func @add(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[A:.+]] = tosa.rescale %[[X]],
// CHECK: %[[B:.+]] = tosa.rescale %[[Y]],
// CHECK: tosa.add %[[A]], %[[B]]
func.func @add(%x: tensor<4x!a>, %y: tensor<4x!b>) -> tensor<4x!a> {
  %0 = "tfl.add"(%x, %y) : (tensor<4x!a>, tensor<4x!b>) -> tensor<4x!a>
  return %0 : tensor<4x!a>
}

// CHECK-LABEL: func @logistic(
// CHECK: %[[FINE:.+]] = tosa.table
// CHECK-NEXT: %[[ROUNDED:.+]] = tosa.arithmetic_right_shift %[[FINE]], {{.*}}round = true
// CHECK-NEXT: %[[R:.+]] = tosa.cast %[[ROUNDED]]
// CHECK-NEXT: return %[[R]]
func.func @logistic(%x: tensor<4x!a>) -> tensor<4x!share> {
  %0 = "tfl.logistic"(%x) : (tensor<4x!a>) -> tensor<4x!share>
  return %0 : tensor<4x!share>
}

// CHECK-LABEL: func @bilinear(
// CHECK: %[[SUMS:.+]] = tosa.resize {{.*}}xi32>
// CHECK-NEXT: tosa.rescale %[[SUMS]],
// CHECK: %[[WIDE:.+]] = tosa.resize {{.*}}xi48>
// CHECK-NEXT: tosa.rescale %[[WIDE]], {{.*}}xi16>
func.func @bilinear(%x: tensor<1x2x2x1x!bytes>, %y: tensor<1x6x6x1x!a>) -> (tensor<1x12x12x1x!bytes>, tensor<1x12x12x1x!a>) {
  %size = arith.constant dense<12> : tensor<2xi32>
  %0 = "tfl.resize_bilinear"(%x, %size) : (tensor<1x2x2x1x!bytes>, tensor<2xi32>) -> tensor<1x12x12x1x!bytes>
  %1 = "tfl.resize_bilinear"(%y, %size) : (tensor<1x6x6x1x!a>, tensor<2xi32>) -> tensor<1x12x12x1x!a>
  return %0, %1 : tensor<1x12x12x1x!bytes>, tensor<1x12x12x1x!a>
}
