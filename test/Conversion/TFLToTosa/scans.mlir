// RUN: tosa-opt %s --split-input-file --verify-diagnostics --tfl-to-tosa-pipeline -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: %validate %t --split-input-file -o /dev/null

// CHECK-LABEL: func @cumsum(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[BY_ONE:.+]] = tosa.const_shape {{.*}}dense<[1, 0]>
// CHECK-DAG: %[[BY_TWO:.+]] = tosa.const_shape {{.*}}dense<[2, 0]>
// CHECK: %[[A:.+]] = tosa.pad %{{.+}}, %[[BY_ONE]],
// CHECK: %[[PAIRS:.+]] = tosa.add %[[X]], %[[A]]
// CHECK: %[[B:.+]] = tosa.pad %{{.+}}, %[[BY_TWO]],
// CHECK: %[[R:.+]] = tosa.add %[[PAIRS]], %[[B]]
// CHECK-NEXT: return %[[R]]
func.func @cumsum(%x: tensor<4xf32>) -> tensor<4xf32> {
  %axis = arith.constant dense<-1> : tensor<i32>
  %0 = "tfl.cumsum"(%x, %axis) : (tensor<4xf32>, tensor<i32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @cumsum_of_later_ones(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[ONE:.+]] = tosa.const_shape {{.*}}dense<1> : tensor<1xindex>
// CHECK-DAG: %[[AFTER:.+]] = tosa.const_shape {{.*}}dense<[0, 1]>
// CHECK: %[[REST:.+]] = tosa.slice %[[X]], %[[ONE]],
// CHECK: %[[SHIFTED:.+]] = tosa.pad %[[REST]], %[[AFTER]],
// CHECK: tosa.add %[[SHIFTED]],
func.func @cumsum_of_later_ones(%x: tensor<3xi32>) -> tensor<3xi32> {
  %axis = arith.constant dense<0> : tensor<i32>
  %0 = "tfl.cumsum"(%x, %axis) {exclusive = true, reverse = true} : (tensor<3xi32>, tensor<i32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// The first dimension is only strided, the second is one window, and the third slides.
// CHECK-LABEL: func @reduce_window(
// CHECK: %[[STRIDED:.+]] = tosa.reshape {{.*}}-> tensor<2x3x5xf32>
// CHECK: tosa.reduce_max %[[STRIDED]] {axis = 1
// CHECK: tosa.gather
// CHECK: %[[WINDOWS:.+]] = tosa.reshape {{.*}}-> tensor<2x3x2x1xf32>
// CHECK: %[[MAX:.+]] = tosa.reduce_max %[[WINDOWS]] {axis = 2
// CHECK: %[[ALL:.+]] = tosa.reshape %[[MAX]],
// CHECK: %[[R:.+]] = tosa.maximum %[[ALL]],
// CHECK: return %[[R]]
func.func @reduce_window(%x: tensor<4x3x5xf32>, %start: tensor<f32>) -> tensor<2x1x3xf32> {
  %window = arith.constant dense<[1, 3, 2]> : tensor<3xi64>
  %strides = arith.constant dense<[2, 1, 1]> : tensor<3xi64>
  %dilations = arith.constant dense<[1, 1, 2]> : tensor<3xi64>
  %0 = "tfl.reduce_window"(%x, %start, %window, %strides, %dilations) {reduce_function = "MAXIMUM"}
      : (tensor<4x3x5xf32>, tensor<f32>, tensor<3xi64>, tensor<3xi64>, tensor<3xi64>) -> tensor<2x1x3xf32>
  return %0 : tensor<2x1x3xf32>
}

// SAME, 2x2 windows with strides of 2, and RELU6.
// CHECK-LABEL: func @pool_with_argmax(
// CHECK-DAG: %[[LOWEST:.+]] = "tosa.const"{{.*}} dense<0xFF800000>
// CHECK-DAG: %[[TENTH:.+]] = "tosa.const"{{.*}} dense<1.000000e-01>
// CHECK: tosa.pad %{{.+}}, %{{.+}}, %[[LOWEST]]
// CHECK: tosa.reduce_max %[[WINDOWS:[0-9]+]] {axis = 2 {{.*}}(tensor<1x4x4x3xf32>)
// CHECK: tosa.argmax %[[WINDOWS]] {axis = 2
// CHECK: %[[PLACE:.+]] = tosa.cast
// CHECK-DAG: %[[MAX:.+]] = tosa.clamp {{.*}}max_val = 6.0
// CHECK-DAG: %[[WHERE:.+]] = tosa.add %[[PLACE]], %[[TENTH]]
// CHECK: return %[[MAX]], %[[WHERE]]
!pooled = tensor<1x2x2x3xf32>
func.func @pool_with_argmax(%x: tensor<1x3x4x3xf32>) -> (!pooled, !pooled) {
  %0:2 = "tfl.custom"(%x) {custom_code = "MaxPoolingWithArgmax2D",
      custom_option = #tfl<const_bytes : "0x010000000200000002000000020000000200000003000000">}
      : (tensor<1x3x4x3xf32>) -> (!pooled, !pooled)
  return %0#0, %0#1 : !pooled, !pooled
}

// CHECK-LABEL: func @unpool(
// CHECK-SAME: %[[IN_X:[^:]+]]:
// CHECK: %[[PLACES:.+]] = "tosa.const"{{.*}} : tensor<1x2x1x2x1xf32>
// CHECK: %[[X:.+]] = tosa.reshape %[[IN_X]],
// CHECK: %[[WHERE:.+]] = tosa.floor
// CHECK: %[[HERE:.+]] = tosa.equal %[[WHERE]], %[[PLACES]]
// CHECK: %[[SPREAD:.+]] = tosa.select %[[HERE]], %[[X]],
// CHECK: %[[R:.+]] = tosa.reshape %[[SPREAD]],
// CHECK: return %[[R]]
func.func @unpool(%x: !pooled, %where: !pooled) -> tensor<1x4x4x3xf32> {
  %0 = "tfl.custom"(%x, %where) {custom_code = "MaxUnpooling2D",
      custom_option = #tfl<const_bytes : "0x0100000002000000020000000200000002000000">}
      : (!pooled, !pooled) -> tensor<1x4x4x3xf32>
  return %0 : tensor<1x4x4x3xf32>
}

// A long sum goes on, within each block of 8, from the sum of the blocks before.
// CHECK-LABEL: func @cumsum_in_blocks(
// CHECK: %[[BLOCKS:.+]] = tosa.transpose {{.*}} -> tensor<8x512x1xf32>
// CHECK: %[[FIRST:.+]] = tosa.slice %[[BLOCKS]],
// CHECK: tosa.reduce_sum %[[BLOCKS]] {axis = 0
// CHECK: %[[SUM:.+]] = tosa.add %{{.+}}, %[[FIRST]]
// CHECK: tosa.concat %[[SUM]],
func.func @cumsum_in_blocks(%x: tensor<4096xf32>) -> tensor<4096xf32> {
  %axis = arith.constant dense<0> : tensor<i32>
  %0 = "tfl.cumsum"(%x, %axis) {exclusive = false, reverse = false} : (tensor<4096xf32>, tensor<i32>) -> tensor<4096xf32>
  return %0 : tensor<4096xf32>
}

// -----

!v = tensor<?xf32>
func.func @refused(%x: !v, %n: tensor<1xi32>, %s: tensor<f32>) -> (!v, !v, !v, !v, !v) {
  %zero = arith.constant dense<0> : tensor<i32>
  %two = arith.constant dense<2> : tensor<1xi32>
  // expected-error @+1 {{the size along its axis is not static}}
  %0 = "tfl.cumsum"(%x, %zero) : (!v, tensor<i32>) -> !v
  // expected-error @+1 {{its axis must be a constant of integers}}
  %1 = "tfl.cumsum"(%x, %n) : (!v, tensor<1xi32>) -> !v
  // expected-error @+1 {{its window slides along a dynamic dimension}}
  %2 = "tfl.reduce_window"(%x, %s, %two, %two, %two) : (!v, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> !v
  // expected-error @+1 {{it names no function to reduce with}}
  %3 = "tfl.reduce_window"(%x, %s, %two, %two, %two) {reduce_function = "UNSUPPORTED"}
      : (!v, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> !v
  // expected-error @+1 {{it has no form for f32}}
  %4 = "tfl.reduce_window"(%x, %s, %two, %two, %two) {reduce_function = "ANY"}
      : (!v, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> !v
  return %0, %1, %2, %3, %4 : !v, !v, !v, !v, !v
}

!image = tensor<1x?x?x1xf32>
func.func @refused_pools(%x: tensor<1x2x2x1xf32>, %y: !image) -> (!image, !image, !image) {
  // expected-error @+1 {{its strides are not the size of its window}}
  %0 = "tfl.custom"(%x, %x) {custom_code = "MaxUnpooling2D",
      custom_option = #tfl<const_bytes : "0x0100000001000000010000000200000002000000">}
      : (tensor<1x2x2x1xf32>, tensor<1x2x2x1xf32>) -> !image
  // expected-error @+1 {{its image sizes are not static}}
  %1:2 = "tfl.custom"(%y) {custom_code = "MaxPoolingWithArgmax2D",
      custom_option = #tfl<const_bytes : "0x0100000001000000010000000200000002000000">} : (!image) -> (!image, !image)
  // expected-error @+1 {{its fused activation is unknown}}
  %2:2 = "tfl.custom"(%x) {custom_code = "MaxPoolingWithArgmax2D",
      custom_option = #tfl<const_bytes : "0x010000000100000001000000020000000200000063000000">}
      : (tensor<1x2x2x1xf32>) -> (!image, !image)
  return %0, %1#0, %2#0 : !image, !image, !image
}
