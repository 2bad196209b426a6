// RUN: tosa-opt %s --split-input-file --tosa-lower-to-linalg=keep-apply-scale \
// RUN:   --tosa-cpu-generate-kernels='triple=x86_64 cpu=x86-64-v3' --cse | FileCheck %s

!image = tensor<1x6x6x8xf32>
// Padding is skipped, the residual add is fused, and equal layers share a kernel.
// CHECK-LABEL: func @residual_blocks
// CHECK-NOT:   tensor.pad
// CHECK:       %[[FIRST:.+]] = memref.alloc()
// CHECK-NOT:   memref.alloc
// CHECK:       call @[[KERNEL:depthwise_[0-9]+]]({{.*}}, %[[FIRST]],
// CHECK-NOT:   call
// CHECK:       %[[SECOND:.+]] = memref.alloc()
// CHECK-NOT:   memref.alloc
// CHECK:       call @[[KERNEL]]({{.*}}, %[[SECOND]],
// CHECK-NOT:   call
// CHECK:       func private @[[KERNEL]]
// CHECK-NOT:   func private
func.func @residual_blocks(%x: !image, %w: tensor<3x3x8x1xf32>, %bias: tensor<8xf32>) -> !image {
  %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %0 = tosa.depthwise_conv2d %x, %w, %bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>}
      : (!image, tensor<3x3x8x1xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> !image
  %1 = tosa.add %0, %x : (!image, !image) -> !image
  %2 = tosa.depthwise_conv2d %1, %w, %bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>}
      : (!image, tensor<3x3x8x1xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> !image
  %3 = tosa.add %2, %1 : (!image, !image) -> !image
  return %3 : !image
}

// -----

// A value that one layer reads twice stays in a register. One that is also a
// result is computed once, by a kernel of its own.
// CHECK-LABEL:   func @shared_values
// CHECK-COUNT-2: call @elementwise
// CHECK-NOT:     call
// CHECK:         func private
// CHECK:         %[[X:.+]] = vector.load
// CHECK:         %[[FLOOR:.+]] = math.floor %[[X]]
// CHECK:         %[[CEIL:.+]] = math.ceil %[[FLOOR]]
// CHECK:         %[[SUM:.+]] = arith.addf %[[FLOOR]], %[[CEIL]]
// CHECK:         vector.store %[[SUM]]
// CHECK:         func private
// CHECK:         math.absf
func.func @shared_values(%x: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %abs = tosa.abs %x : (tensor<8xf32>) -> tensor<8xf32>
  %floor = tosa.floor %abs : (tensor<8xf32>) -> tensor<8xf32>
  %ceil = tosa.ceil %floor : (tensor<8xf32>) -> tensor<8xf32>
  %sum = tosa.add %floor, %ceil : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  return %abs, %sum : tensor<8xf32>, tensor<8xf32>
}

// -----

// Each part's producer writes into the whole.
// CHECK-LABEL: func @concat
// CHECK:       %[[WHOLE:.+]] = memref.alloc() : memref<3x16xf32>
// CHECK-NOT:   memref.alloc
// CHECK:       call @elementwise_{{.*}}, %[[WHOLE]],
// CHECK-NOT:   memref.alloc
// CHECK:       call @elementwise_{{.*}}, %[[WHOLE]],
// CHECK-NEXT:  bufferization.to_tensor %[[WHOLE]]
func.func @concat(%x: tensor<3x8xf32>) -> tensor<3x16xf32> {
  %abs = tosa.abs %x : (tensor<3x8xf32>) -> tensor<3x8xf32>
  %whole = tosa.concat %x, %abs {axis = 1 : i32} : (tensor<3x8xf32>, tensor<3x8xf32>) -> tensor<3x16xf32>
  return %whole : tensor<3x16xf32>
}

// -----

// Widening, three clamps and narrowing leave one clamp of the bytes.
// CHECK-LABEL: func @clamps
// CHECK:       func private
// CHECK-DAG:   %[[LOW:.+]] = arith.constant dense<-5> : vector<32xi8>
// CHECK-DAG:   %[[HIGH:.+]] = arith.constant dense<20> : vector<32xi8>
// CHECK:       %[[X:.+]] = vector.load
// CHECK-NEXT:  %[[ABOVE:.+]] = arith.maxsi %[[X]], %[[LOW]]
// CHECK-NEXT:  %[[WITHIN:.+]] = arith.minsi %[[ABOVE]], %[[HIGH]]
// CHECK-NEXT:  vector.store %[[WITHIN]]
func.func @clamps(%x: tensor<32xi8>) -> tensor<32xi8> {
  %0 = tosa.clamp %x {min_val = -5 : i8, max_val = 100 : i8} : (tensor<32xi8>) -> tensor<32xi8>
  %1 = tosa.cast %0 : (tensor<32xi8>) -> tensor<32xi16>
  %2 = tosa.clamp %1 {min_val = -300 : i16, max_val = 20 : i16} : (tensor<32xi16>) -> tensor<32xi16>
  %3 = tosa.cast %2 : (tensor<32xi16>) -> tensor<32xi8>
  %4 = tosa.clamp %3 {min_val = -50 : i8, max_val = 50 : i8} : (tensor<32xi8>) -> tensor<32xi8>
  return %4 : tensor<32xi8>
}

// -----

// Three channels would not fill a vector, so their means are repeated.
// CHECK-LABEL: func @normalize
// CHECK:       arith.constant dense<{{\[}}[1, 2, 3], [1, 2, 3], [1, 2, 3], [1, 2, 3]]>
// CHECK:       func private
// CHECK:       arith.subi {{.*}} : vector<8xi32>
func.func @normalize(%x: tensor<16x3xi32>) -> tensor<16x3xi32> {
  %means = "tosa.const"() {values = dense<[[1, 2, 3]]> : tensor<1x3xi32>} : () -> tensor<1x3xi32>
  %0 = tosa.sub %x, %means : (tensor<16x3xi32>, tensor<1x3xi32>) -> tensor<16x3xi32>
  return %0 : tensor<16x3xi32>
}

// -----

// A block is loaded by rows and turned in registers.
// CHECK-LABEL:   func private @transpose_
// CHECK-NOT:     memref.load
// CHECK-COUNT-8: vector.shuffle
// CHECK-NOT:     memref.load
func.func @turn(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<4x4xf32>) -> tensor<4x4xf32>
  return %0 : tensor<4x4xf32>
}

// -----

// CHECK-LABEL: func @left_for_loops
// CHECK-NOT:   call
// CHECK:       linalg.generic {{.*}} tensor<?xf32>
// CHECK:       linalg.generic {{.*}} tensor<8xf16>
// CHECK-NOT:   call
func.func @left_for_loops(%x: tensor<?xf32>, %y: tensor<8xf16>) -> (tensor<?xf32>, tensor<8xf16>) {
  %0 = tosa.abs %x : (tensor<?xf32>) -> tensor<?xf32>
  %1 = tosa.abs %y : (tensor<8xf16>) -> tensor<8xf16>
  return %0, %1 : tensor<?xf32>, tensor<8xf16>
}
