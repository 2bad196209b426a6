// RUN: tosa-opt %s --tosa-convert-tfl-uint8 -o %t.mlir && FileCheck %s < %t.mlir
// RUN: tosa-opt %s --pass-pipeline='builtin.module(func.func(tosa-convert-tfl-uint-to-int))' | diff - %t.mlir
// RUN: tosa-opt %t.mlir --tosa-convert-tfl-uint8 | diff - %t.mlir

!a = tensor<2x!quant.uniform<u8:f32, 0.5:3>>
!b = tensor<2x!quant.uniform<u8<1:255>:f32, 0.25:200>>

// CHECK-LABEL: func @add
// CHECK-SAME:  (%[[X:[^:]+]]: tensor<2x!quant.uniform<u8:f32, 5.000000e-01:3>>) -> tensor<2x!quant.uniform<u8:f32, 5.000000e-01:3>>
// CHECK-NEXT:  %[[SIGNED:.+]] = "tfl.quantize"(%[[X]]) {{.*}} -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01:-125>>
// CHECK-NEXT:  %[[C:.+]] = "tfl.pseudo_qconst"() {{.*}}dense<[-127, 127]>{{.*}} -> tensor<2x!quant.uniform<i8<-127:127>:f32, 2.500000e-01:72>>
// CHECK-NEXT:  %[[SUM:.+]] = tfl.add(%[[SIGNED]], %[[C]]) {{.*}} -> tensor<2x!quant.uniform<i8:f32, 5.000000e-01:-125>>
// CHECK-NEXT:  %[[UNSIGNED:.+]] = "tfl.quantize"(%[[SUM]])
// CHECK-NEXT:  return %[[UNSIGNED]]
func.func @add(%x: !a) -> !a {
  %c = "tfl.pseudo_qconst"() {qtype = !b, value = dense<[1, 255]> : tensor<2xui8>} : () -> !b
  %sum = tfl.add(%x, %c) : (!a, !b) -> !a
  return %sum : !a
}

!image = tensor<1x2x2x1x!quant.uniform<u8:f32, 0.1:3>>

// CHECK-LABEL: func @average_pool_stays
// CHECK:       %[[RELU:.+]] = "tfl.relu"{{.*}} -> tensor<1x2x2x1x!quant.uniform<i8
// CHECK-NEXT:  %[[UNSIGNED:.+]] = "tfl.quantize"(%[[RELU]]) {{.*}} -> tensor<1x2x2x1x!quant.uniform<u8
// CHECK-NEXT:  %[[MEAN:.+]] = "tfl.average_pool_2d"(%[[UNSIGNED]])
// CHECK-NEXT:  %[[SIGNED:.+]] = "tfl.quantize"(%[[MEAN]]) {{.*}} -> tensor<1x2x2x1x!quant.uniform<i8
// CHECK-NEXT:  "tfl.max_pool_2d"(%[[SIGNED]])
func.func @average_pool_stays(%x: !image) -> !image {
  %relu = "tfl.relu"(%x) : (!image) -> !image
  %mean = "tfl.average_pool_2d"(%relu) {filter_height = 2 : i32} : (!image) -> !image
  %max = "tfl.max_pool_2d"(%mean) {filter_height = 2 : i32} : (!image) -> !image
  return %max : !image
}

!centered = tensor<1x1x1x1x!quant.uniform<u8:f32, 0.3:128>>
!shifted = tensor<1x1x1x1x!quant.uniform<u8:f32, 0.3:100>>

// With no zero point left, the first would become an int8 convolution, whose
// multiplier differs in the last bits.
// CHECK-LABEL: func @convolutions
// CHECK:       "tfl.conv_2d"{{.*}} -> tensor<1x2x2x1x!quant.uniform<u8
// CHECK:       "tfl.conv_2d"{{.*}} -> tensor<1x2x2x1x!quant.uniform<i8
func.func @convolutions(%x: !image, %centered: !centered, %shifted: !shifted) -> !image {
  %none = "tfl.no_value"() {value} : () -> none
  %a = "tfl.conv_2d"(%x, %centered, %none) : (!image, !centered, none) -> !image
  %b = "tfl.conv_2d"(%a, %shifted, %none) : (!image, !shifted, none) -> !image
  return %b : !image
}

// CHECK-LABEL: func @loop
// CHECK:       "tfl.while"
// CHECK:       ^bb0
// CHECK:       ^bb0(%[[A:[^:]+]]: tensor<2x!quant.uniform<i8
// CHECK-NEXT:    %[[TWICE:.+]] = tfl.add %[[A]], %[[A]]
// CHECK-NEXT:    "tfl.yield"(%[[TWICE]])
func.func @loop(%go: tensor<i1>, %x: !a) -> !a {
  %r = "tfl.while"(%x) ({
  ^bb0(%a: !a):
    "tfl.yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: !a):
    %twice = tfl.add %a, %a : !a
    "tfl.yield"(%twice) : (!a) -> ()
  }) : (!a) -> !a
  return %r : !a
}
