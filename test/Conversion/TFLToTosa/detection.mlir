// RUN: tosa-opt %s --split-input-file --verify-diagnostics --tfl-to-tosa-pipeline -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: %validate %t --split-input-file -o /dev/null

!boxes = tensor<5000x4xf32>
!scores = tensor<5000xf32>
!s = tensor<f32>

// CHECK-LABEL: func @hard(
// CHECK: %[[LOOP:[0-9]+]]:{{[0-9]+}} = tosa.while_loop
// CHECK: tosa.reduce_max
// CHECK: } do {
// CHECK: %[[DROPPED:.+]] = "tosa.const"{{.*}} dense<0xFF800000>
// CHECK: %[[PLACES:.+]] = tosa.select
// CHECK: tosa.reduce_min %[[PLACES]]
// CHECK-NOT: tosa.exp
// CHECK: %[[OVERLAPS:.+]] = tosa.greater_equal
// CHECK: %[[GONE:.+]] = tosa.logical_or %[[OVERLAPS]],
// CHECK: tosa.select %[[GONE]], %[[DROPPED]],
// CHECK: %[[COUNT:.+]] = tosa.reshape %[[LOOP]]#0,
// CHECK: return %[[LOOP]]#1, %[[COUNT]]
func.func @hard(%boxes: !boxes, %scores: !scores, %iou: !s, %least: !s) -> (tensor<10xi32>, tensor<i32>) {
  %n = arith.constant dense<10> : tensor<i32>
  %0:2 = "tfl.non_max_suppression_v4"(%boxes, %scores, %n, %iou, %least)
      : (!boxes, !scores, tensor<i32>, !s, !s) -> (tensor<10xi32>, tensor<i32>)
  return %0#0, %0#1 : tensor<10xi32>, tensor<i32>
}

// CHECK-LABEL: func @soft(
// CHECK: %[[LOOP:[0-9]+]]:{{[0-9]+}} = tosa.while_loop
// CHECK: %[[WEIGHT:.+]] = tosa.exp
// CHECK: tosa.mul %arg{{[0-9]+}}, %[[WEIGHT]],
// CHECK: return %[[LOOP]]#1, %[[LOOP]]#2
func.func @soft(%boxes: !boxes, %scores: !scores, %iou: !s, %least: !s, %sigma: !s) -> (tensor<10xi32>, tensor<10xf32>) {
  %n = arith.constant dense<10> : tensor<i32>
  %0:3 = "tfl.non_max_suppression_v5"(%boxes, %scores, %n, %iou, %least, %sigma)
      : (!boxes, !scores, tensor<i32>, !s, !s, !s) -> (tensor<10xi32>, tensor<10xf32>, tensor<i32>)
  return %0#0, %0#1 : tensor<10xi32>, tensor<10xf32>
}

// CHECK-LABEL: func @sigma_of_zero(
// CHECK-NOT: tosa.exp
// CHECK: return
func.func @sigma_of_zero(%boxes: !boxes, %scores: !scores, %iou: !s, %least: !s) -> tensor<10xf32> {
  %n = arith.constant dense<10> : tensor<i32>
  %sigma = arith.constant dense<0.0> : !s
  %0:3 = "tfl.non_max_suppression_v5"(%boxes, %scores, %n, %iou, %least, %sigma)
      : (!boxes, !scores, tensor<i32>, !s, !s, !s) -> (tensor<10xi32>, tensor<10xf32>, tensor<i32>)
  return %0#1 : tensor<10xf32>
}

// 10 detections, of 90 classes, with box scales of 8 and 4.
#fast = #tfl<const_bytes : "0x6D61785F646574656374696F6E73006D61785F636C61737365735F7065725F646574656374696F6E006E756D5F636C6173736573006E6D735F696F755F7468726573686F6C6400795F7363616C6500785F7363616C6500685F7363616C6500775F7363616C650008115A6A36430E1F2808000000010000000800000000008040010000000A0000000000003F5A0000000000804000000041000000410E06060E060E0E0E282601">
#regular = #tfl<const_bytes : "0x6D61785F646574656374696F6E73006D61785F636C61737365735F7065725F646574656374696F6E006E756D5F636C6173736573006E6D735F696F755F7468726573686F6C6400795F7363616C6500785F7363616C6500685F7363616C6500775F7363616C65007573655F726567756C61725F6E6D730009216A7A4653161F30390000000C000000010000000900000000008040010000000A0000000000003F5A000000010000000000804000000041000000410E06060E066A0E0E0E2D2601">
!u8 = !quant.uniform<u8:f32, 0.00390625>
!any = tensor<*xf32>

// CHECK-LABEL: func @fast(
// CHECK-DAG: %[[CENTERS:.+]] = "tosa.const"{{.*}} dense<1.250000e-01> : tensor<1x2xf32>
// CHECK-DAG: %[[SIZES:.+]] = "tosa.const"{{.*}} dense<2.500000e-01> : tensor<1x2xf32>
// CHECK: tosa.mul %{{.+}}, %[[CENTERS]],
// CHECK: %[[LOG:.+]] = tosa.mul %{{.+}}, %[[SIZES]],
// CHECK: tosa.exp %[[LOG]]
// CHECK: %[[SCORES:.+]] = tosa.slice {{.*}}-> tensor<5000x90xf32>
// CHECK: tosa.reduce_max %[[SCORES]] {axis = 1
// CHECK: %[[LOOP:[0-9]+]]:{{[0-9]+}} = tosa.while_loop
// CHECK-NOT: x90x
// CHECK: } do {
// CHECK: tosa.yield
// CHECK: tosa.argmax {{.*}}(tensor<10x90xf32>)
// CHECK: %[[COUNT:.+]] = tosa.cast %[[LOOP]]#0
// CHECK: return %{{.+}}, %[[COUNT]] : tensor<1x10x4xf32>, tensor<1x10xf32>, tensor<1x10xf32>, tensor<1xf32>
func.func @fast(%boxes: tensor<1x5000x4x!u8>, %scores: tensor<1x5000x91x!u8>, %anchors: !boxes) -> (!any, !any, !any, !any) {
  %0:4 = "tfl.custom"(%boxes, %scores, %anchors) {custom_code = "TFLite_Detection_PostProcess", custom_option = #fast}
      : (tensor<1x5000x4x!u8>, tensor<1x5000x91x!u8>, !boxes) -> (!any, !any, !any, !any)
  return %0#0, %0#1, %0#2, %0#3 : !any, !any, !any, !any
}

// A turn reads and writes the scores of one class.
// CHECK-LABEL: func @regular(
// CHECK: %[[LOOP:[0-9]+]]:{{[0-9]+}} = tosa.while_loop
// CHECK: tosa.reduce_min {{.*}}(tensor<90xi32>)
// CHECK: tosa.gather %[[ALL:arg[0-9]+]], %[[CLASS:[0-9]+]] : (tensor<1x90x5000xf32>
// CHECK: tosa.reduce_min {{.*}}(tensor<5000xi32>)
// CHECK: tosa.scatter %[[ALL]], %[[CLASS]],
// CHECK-NOT: tosa.while_loop
// CHECK: tosa.intdiv %[[LOOP]]#1,
func.func @regular(%boxes: tensor<1x5000x4xf32>, %scores: tensor<1x5000x90xf32>, %anchors: !boxes) -> (!any, !any, !any, !any) {
  %0:4 = "tfl.custom"(%boxes, %scores, %anchors) {custom_code = "TFLite_Detection_PostProcess", custom_option = #regular}
      : (tensor<1x5000x4xf32>, tensor<1x5000x90xf32>, !boxes) -> (!any, !any, !any, !any)
  return %0#0, %0#1, %0#2, %0#3 : !any, !any, !any, !any
}

// -----

!s = tensor<f32>
!i = tensor<?xi32>
func.func @refused(%boxes: tensor<3x4xf32>, %some: tensor<?x4xf32>, %scores: tensor<3xf32>, %bytes: tensor<3xi8>, %n: tensor<i32>, %s: !s) -> (!i, !i, !i) {
  %two = arith.constant dense<2> : tensor<i32>
  // expected-error @+1 {{its max_output_size must be a constant of integers}}
  %0:2 = "tfl.non_max_suppression_v4"(%boxes, %scores, %n, %s, %s) : (tensor<3x4xf32>, tensor<3xf32>, tensor<i32>, !s, !s) -> (!i, tensor<i32>)
  // expected-error @+1 {{the shape of its boxes is not static}}
  %1:2 = "tfl.non_max_suppression_v4"(%some, %scores, %two, %s, %s) : (tensor<?x4xf32>, tensor<3xf32>, tensor<i32>, !s, !s) -> (!i, tensor<i32>)
  // expected-error @+1 {{it has no form for i8}}
  %2:2 = "tfl.non_max_suppression_v4"(%boxes, %bytes, %two, %s, %s) : (tensor<3x4xf32>, tensor<3xi8>, tensor<i32>, !s, !s) -> (!i, tensor<i32>)
  return %0#0, %1#0, %2#0 : !i, !i, !i
}

#fast = #tfl<const_bytes : "0x6D61785F646574656374696F6E73006D61785F636C61737365735F7065725F646574656374696F6E006E756D5F636C6173736573006E6D735F696F755F7468726573686F6C6400795F7363616C6500785F7363616C6500685F7363616C6500775F7363616C650008115A6A36430E1F2808000000010000000800000000008040010000000A0000000000003F5A0000000000804000000041000000410E06060E060E0E0E282601">
#no_threshold = #tfl<const_bytes : "0x6D61785F646574656374696F6E73006D61785F636C61737365735F7065725F646574656374696F6E006E756D5F636C6173736573000327370F030103010A5A040404062401">
!any = tensor<*xf32>
!b = tensor<1x3x4xf32>
func.func @refused_detection(%boxes: !b, %scores: tensor<1x3x90xf32>, %anchors: tensor<3x4xf32>) -> (!any, !any, !any) {
  // expected-error @+1 {{it has 4 scores for each box and 90 classes}}
  %0:4 = "tfl.custom"(%boxes, %boxes, %anchors) {custom_code = "TFLite_Detection_PostProcess", custom_option = #fast}
      : (!b, !b, tensor<3x4xf32>) -> (!any, !any, !any, !any)
  // expected-error @+1 {{and anchors of [N, 4]}}
  %1:4 = "tfl.custom"(%boxes, %scores, %boxes) {custom_code = "TFLite_Detection_PostProcess", custom_option = #fast}
      : (!b, tensor<1x3x90xf32>, !b) -> (!any, !any, !any, !any)
  // expected-error @+1 {{its nms_iou_threshold is not in (0, 1]}}
  %2:4 = "tfl.custom"(%boxes, %scores, %anchors) {custom_code = "TFLite_Detection_PostProcess", custom_option = #no_threshold}
      : (!b, tensor<1x3x90xf32>, tensor<3x4xf32>) -> (!any, !any, !any, !any)
  return %0#0, %1#0, %2#0 : !any, !any, !any
}
