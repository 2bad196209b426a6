// RUN: split-file %s %t && cd %t
// RUN: tosa-opt fits.mlir --tfl-to-tosa-pipeline=target=ethos-u85 | FileCheck fits.mlir --check-prefixes=CHECK,U85
// RUN: tosa-opt fits.mlir --tfl-to-tosa-pipeline=target=ethos-u55 | FileCheck fits.mlir --check-prefixes=CHECK,U55
// RUN: tosa-opt fits.mlir --tfl-to-tosa-pipeline='target=ethos-u65 kernels=litert-1.2' | FileCheck fits.mlir --check-prefix=OLD
// RUN: not tosa-opt lacks.mlir --tfl-to-tosa-pipeline=target=ethos-u55 2>&1 | FileCheck lacks.mlir

//--- fits.mlir
!q = !quant.uniform<i8:f32, 0.5:-1>
!r = !quant.uniform<i8:f32, 8.0:3>
!w = !quant.uniform<i8:f32, 0.01>
!share = !quant.uniform<i8:f32, 0.00390625:-128>
!wide = !quant.uniform<i16:f32, 0.5>

// The kernels are TFLite Micro's, unless the user names others.
// CHECK-LABEL: func @relu6(
// CHECK-NEXT: tosa.clamp {{.*}}max_val = 11 : i8, min_val = -1 : i8
// OLD-LABEL: func @relu6(
// OLD: tosa.clamp {{.*}}max_val = 4 : i8, min_val = 3 : i8
func.func @relu6(%x: tensor<4x!q>) -> tensor<4x!r> {
  %0 = "tfl.relu6"(%x) : (tensor<4x!q>) -> tensor<4x!r>
  return %0 : tensor<4x!r>
}

// CHECK-LABEL: func @mean(
// CHECK-DAG: %[[ROW:.+]] = "tosa.const"{{.*}} dense<1> : tensor<1x50x8x1xi8>
// CHECK-DAG: %[[REST:.+]] = "tosa.const"{{.*}} dense<1> : tensor<2x1x8x1xi8>
// CHECK: %[[ROWS:.+]] = tosa.depthwise_conv2d %{{[^,]+}}, %[[ROW]],
// CHECK: tosa.rescale %[[ROWS]], {{.*}}xi16>
// CHECK: tosa.depthwise_conv2d %{{[^,]+}}, %[[REST]],
// CHECK-NOT: tosa.reduce_sum
func.func @mean(%x: tensor<1x10x10x8x!q>) -> tensor<1x8x!r> {
  %axes = arith.constant dense<[1, 2]> : tensor<2xi32>
  %0 = "tfl.mean"(%x, %axes) : (tensor<1x10x10x8x!q>, tensor<2xi32>) -> tensor<1x8x!r>
  return %0 : tensor<1x8x!r>
}

// CHECK-LABEL: func @transposed(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[EVEN:.+]] = tosa.conv2d %[[X]], {{.*}} -> tensor<1x4x4x6xi32>
// CHECK: %[[A:.+]] = tosa.rescale %[[EVEN]],
// CHECK: %[[ROWS:.+]] = tosa.concat %[[A]], %{{.+}} {axis = 2
// CHECK: %[[R:.+]] = tosa.reshape %[[ROWS]],
// CHECK: return %[[R]]
func.func @transposed(%x: tensor<1x4x4x2x!q>) -> tensor<1x8x8x3x!r> {
  %shape = arith.constant dense<[1, 8, 8, 3]> : tensor<4xi32>
  %w = "tfl.pseudo_qconst"() {qtype = tensor<3x3x3x2x!w>, value = dense<5> : tensor<3x3x3x2xi8>} : () -> tensor<3x3x3x2x!w>
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.transpose_conv"(%shape, %w, %x, %none) {padding = "SAME", stride_h = 2, stride_w = 2}
      : (tensor<4xi32>, tensor<3x3x3x2x!w>, tensor<1x4x4x2x!q>, none) -> tensor<1x8x8x3x!r>
  return %0 : tensor<1x8x8x3x!r>
}

// CHECK-LABEL: func @bilinear(
// U85-DAG: %[[DOUBLED:.+]] = tosa.const_shape {{.*}}[8, 4, 4, 2]
// U85-DAG: %[[SHIFT_ONLY:.+]] = "tosa.const"{{.*}} dense<1073741824>
// U85: %[[SUMS:.+]] = tosa.resize %{{[^,]+}}, %[[DOUBLED]],
// U85: tosa.rescale %[[SUMS]], %[[SHIFT_ONLY]], {{.*}}DOUBLE_ROUND
// U55-DAG: %[[TENT:.+]] = "tosa.const"{{.*}} tensor<3x3x1x1xi8>
// U55: %[[BLOCKS:.+]] = tosa.resize {{.*}}NEAREST_NEIGHBOR
// U55: %[[INNER:.+]] = tosa.slice %[[BLOCKS]],
// U55: tosa.depthwise_conv2d %[[INNER]], %[[TENT]],
func.func @bilinear(%x: tensor<1x4x4x1x!q>) -> tensor<1x8x8x1x!q> {
  %size = arith.constant dense<8> : tensor<2xi32>
  %0 = "tfl.resize_bilinear"(%x, %size) {half_pixel_centers = true} : (tensor<1x4x4x1x!q>, tensor<2xi32>) -> tensor<1x8x8x1x!q>
  return %0 : tensor<1x8x8x1x!q>
}

// CHECK-LABEL: func @nearest(
// U55-DAG: %[[SCALE:.+]] = tosa.const_shape {{.*}}[4, 2, 4, 2]
// U55-DAG: %[[OFFSET:.+]] = tosa.const_shape {{.*}}dense<-1>
// U55: tosa.resize %{{[^,]+}}, %[[SCALE]], %[[OFFSET]],
func.func @nearest(%x: tensor<1x4x4x1x!q>) -> tensor<1x8x8x1x!q> {
  %size = arith.constant dense<8> : tensor<2xi32>
  %0 = "tfl.resize_nearest_neighbor"(%x, %size) : (tensor<1x4x4x1x!q>, tensor<2xi32>) -> tensor<1x8x8x1x!q>
  return %0 : tensor<1x8x8x1x!q>
}

// CHECK-LABEL: func @every_other(
// CHECK: %[[R:.+]] = tosa.max_pool2d {{.*}}kernel = array<i64: 1, 1>, {{.*}}stride = array<i64: 2, 2>
// CHECK: return %[[R]]
func.func @every_other(%x: tensor<1x8x8x3x!q>) -> tensor<1x4x4x3x!q> {
  %begin = arith.constant dense<[0, 1, 0, 0]> : tensor<4xi32>
  %end = arith.constant dense<[1, 8, 8, 3]> : tensor<4xi32>
  %strides = arith.constant dense<[1, 2, 2, 1]> : tensor<4xi32>
  %0 = "tfl.strided_slice"(%x, %begin, %end, %strides) : (tensor<1x8x8x3x!q>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) -> tensor<1x4x4x3x!q>
  return %0 : tensor<1x4x4x3x!q>
}

// CHECK-LABEL: func @softmax(
// U85: %[[COLUMNS:.+]] = tosa.transpose
// U85: tosa.reduce_max %[[COLUMNS]] {axis = 1
// CHECK-COUNT-2: tosa.table {{.*}}tensor<513xi16>
// CHECK-NOT: tosa.table
func.func @softmax(%x: tensor<32x10x!q>) -> tensor<32x10x!share> {
  %0 = "tfl.softmax"(%x) : (tensor<32x10x!q>) -> tensor<32x10x!share>
  return %0 : tensor<32x10x!share>
}

// CHECK-LABEL: func @maximum(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[A:.+]] = tosa.rescale %[[X]],
// CHECK: %[[B:.+]] = tosa.rescale %[[Y]],
// CHECK: %[[LARGER:.+]] = tosa.maximum %[[A]], %[[B]]
// CHECK: %[[R:.+]] = tosa.rescale %[[LARGER]],
// CHECK: return %[[R]]
func.func @maximum(%x: tensor<4x!wide>, %y: tensor<4x!wide>) -> tensor<4x!wide> {
  %0 = "tfl.maximum"(%x, %y) : (tensor<4x!wide>, tensor<4x!wide>) -> tensor<4x!wide>
  return %0 : tensor<4x!wide>
}

// CHECK-LABEL: func @choose(
// U85: tosa.select
// U55-NOT: xi1>
// U55: return
func.func @choose(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xi32> {
  %0 = "tfl.less"(%x, %y) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
  %1 = "tfl.select"(%0, %y, %x) : (tensor<4xi1>, tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %1 : tensor<4xi32>
}

//--- lacks.mlir
func.func @main(%x: tensor<200xi8>, %i: tensor<4xi32>, %f: tensor<4xf32>)
    -> (tensor<4xi8>, tensor<i32>, tensor<4xi32>, tensor<4xi1>, tensor<4xf32>) {
  %axis = arith.constant dense<0> : tensor<i32>
  // CHECK: cannot run GATHER: it needs indices that are not constants
  %0 = "tfl.gather"(%x, %i) {axis = 0} : (tensor<200xi8>, tensor<4xi32>) -> tensor<4xi8>
  // CHECK: cannot run ARG_MAX: the NPU finds the index of a maximum only among 127 channels
  %1 = "tfl.arg_max"(%x, %axis) : (tensor<200xi8>, tensor<i32>) -> tensor<i32>
  // CHECK: cannot run DIV: it needs a division
  %2 = tfl.div %i, %i : tensor<4xi32>
  // CHECK: cannot run LESS: it gives an output of bool
  %3 = "tfl.less"(%i, %2) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
  // CHECK: cannot run ADD: it has a tensor of float32
  %4 = tfl.add %f, %f : tensor<4xf32>
  return %0, %1, %2, %3, %4 : tensor<4xi8>, tensor<i32>, tensor<4xi32>, tensor<4xi1>, tensor<4xf32>
}
