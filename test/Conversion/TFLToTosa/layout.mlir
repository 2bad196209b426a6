// RUN: tosa-opt %s --tfl-to-tosa-pipeline -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: %validate %t -o /dev/null

!qi8 = !quant.uniform<i8:f32, 0.5:-1>
!qi8_b = !quant.uniform<i8:f32, 0.125:3>
!qu8 = !quant.uniform<u8:f32, 0.5:120>
!qu8_b = !quant.uniform<u8:f32, 0.125:10>

// CHECK-LABEL: func @reshape(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[SHAPE:.+]] = tosa.const_shape {{.*}}dense<[3, 2]>
// CHECK: %[[R:.+]] = tosa.reshape %[[X]], %[[SHAPE]]
// CHECK: return %[[R]]
func.func @reshape(%x: tensor<2x3xf32>) -> tensor<*xf32> {
  %shape = arith.constant dense<[-1, 2]> : tensor<2xi32>
  %0 = "tfl.reshape"(%x, %shape) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func @squeeze(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[SHAPE:.+]] = tosa.const_shape {{.*}}dense<[3, 1]>
// CHECK: %[[R:.+]] = tosa.reshape %[[X]], %[[SHAPE]]
// CHECK: return %[[R]]
func.func @squeeze(%x: tensor<1x3x1x!qi8>) -> tensor<3x1x!qi8> {
  %0 = "tfl.squeeze"(%x) {squeeze_dims = [0]} : (tensor<1x3x1x!qi8>) -> tensor<3x1x!qi8>
  return %0 : tensor<3x1x!qi8>
}

// CHECK-LABEL: func @expand_dims(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[SHAPE:.+]] = tosa.const_shape {{.*}}dense<[1, 3, 2]>
// CHECK: %[[R:.+]] = tosa.reshape %[[X]], %[[SHAPE]]
// CHECK: return %[[R]]
func.func @expand_dims(%x: tensor<3xcomplex<f32>>) -> tensor<1x3xcomplex<f32>> {
  %axis = arith.constant dense<0> : tensor<i32>
  %0 = "tfl.expand_dims"(%x, %axis)
      : (tensor<3xcomplex<f32>>, tensor<i32>) -> tensor<1x3xcomplex<f32>>
  return %0 : tensor<1x3xcomplex<f32>>
}

// CHECK-LABEL: func @transpose(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.transpose %[[X]] {perms = array<i32: 2, 0, 1>}
// CHECK: return %[[R]]
func.func @transpose(%x: tensor<2x3x4xf32>) -> tensor<4x2x3xf32> {
  %order = arith.constant dense<[-1, 0, 1]> : tensor<3xi32>
  %0 = "tfl.transpose"(%x, %order) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<4x2x3xf32>
  return %0 : tensor<4x2x3xf32>
}

// CHECK-LABEL: func @transpose_of_ones(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.reshape %[[X]],
// CHECK: return %[[R]]
func.func @transpose_of_ones(%x: tensor<1x3xf32>) -> tensor<3x1xf32> {
  %order = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %order) : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<3x1xf32>
  return %0 : tensor<3x1xf32>
}

// CHECK-LABEL: func @reverse(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[A:.+]] = tosa.reverse %[[X]] {axis = 0
// CHECK: %[[R:.+]] = tosa.reverse %[[A]] {axis = 1
// CHECK: return %[[R]]
func.func @reverse(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %axes = arith.constant dense<[0, -1]> : tensor<2xi32>
  %0 = "tfl.reverse_v2"(%x, %axes) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @space_to_depth(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[SPLIT:.+]] = tosa.const_shape {{.*}}dense<[1, 2, 2, 3, 2, 3]>
// CHECK: %[[A:.+]] = tosa.reshape %[[X]], %[[SPLIT]]
// CHECK: %[[B:.+]] = tosa.transpose %[[A]] {perms = array<i32: 0, 1, 3, 2, 4, 5>}
// CHECK: %[[R:.+]] = tosa.reshape %[[B]],
// CHECK: return %[[R]]
func.func @space_to_depth(%x: tensor<1x4x6x3xf32>) -> tensor<1x2x3x12xf32> {
  %0 = "tfl.space_to_depth"(%x) {block_size = 2} : (tensor<1x4x6x3xf32>) -> tensor<1x2x3x12xf32>
  return %0 : tensor<1x2x3x12xf32>
}

// CHECK-LABEL: func @depth_to_space(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[SPLIT:.+]] = tosa.const_shape {{.*}}dense<[1, 2, 3, 2, 2, 3]>
// CHECK: %[[A:.+]] = tosa.reshape %[[X]], %[[SPLIT]]
// CHECK: %[[B:.+]] = tosa.transpose %[[A]] {perms = array<i32: 0, 1, 3, 2, 4, 5>}
// CHECK: %[[R:.+]] = tosa.reshape %[[B]],
// CHECK: return %[[R]]
func.func @depth_to_space(%x: tensor<1x2x3x12xf32>) -> tensor<1x4x6x3xf32> {
  %0 = "tfl.depth_to_space"(%x) {block_size = 2} : (tensor<1x2x3x12xf32>) -> tensor<1x4x6x3xf32>
  return %0 : tensor<1x4x6x3xf32>
}

// CHECK-LABEL: func @space_to_batch(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[PADDING:.+]] = tosa.const_shape {{.*}}dense<[0, 0, 1, 0, 0, 0]>
// CHECK-DAG: %[[SPLIT:.+]] = tosa.const_shape {{.*}}dense<[2, 3, 2, 3]>
// CHECK-DAG: %[[ZP:.+]] = "tosa.const"{{.*}} dense<-1> : tensor<1xi8>
// CHECK: %[[PADDED:.+]] = tosa.pad %[[X]], %[[PADDING]], %[[ZP]]
// CHECK: %[[A:.+]] = tosa.reshape %[[PADDED]], %[[SPLIT]]
// CHECK: %[[B:.+]] = tosa.transpose %[[A]] {perms = array<i32: 2, 0, 1, 3>}
// CHECK: %[[R:.+]] = tosa.reshape %[[B]],
// CHECK: return %[[R]]
func.func @space_to_batch(%x: tensor<2x5x3x!qi8>) -> tensor<4x3x3x!qi8> {
  %block = arith.constant dense<2> : tensor<1xi32>
  %padding = arith.constant dense<[[1, 0]]> : tensor<1x2xi32>
  %0 = "tfl.space_to_batch_nd"(%x, %block, %padding)
      : (tensor<2x5x3x!qi8>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<4x3x3x!qi8>
  return %0 : tensor<4x3x3x!qi8>
}

// CHECK-LABEL: func @batch_to_space(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[SPLIT:.+]] = tosa.const_shape {{.*}}dense<[2, 2, 3, 3]>
// CHECK-DAG: %[[START:.+]] = tosa.const_shape {{.*}}dense<[0, 1, 0]>
// CHECK: %[[A:.+]] = tosa.reshape %[[X]], %[[SPLIT]]
// CHECK: %[[B:.+]] = tosa.transpose %[[A]] {perms = array<i32: 1, 2, 0, 3>}
// CHECK: %[[C:.+]] = tosa.reshape %[[B]],
// CHECK: %[[R:.+]] = tosa.slice %[[C]], %[[START]]
// CHECK: return %[[R]]
func.func @batch_to_space(%x: tensor<4x3x3xf32>) -> tensor<2x5x3xf32> {
  %block = arith.constant dense<2> : tensor<1xi32>
  %crops = arith.constant dense<[[1, 0]]> : tensor<1x2xi32>
  %0 = "tfl.batch_to_space_nd"(%x, %block, %crops)
      : (tensor<4x3x3xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<2x5x3xf32>
  return %0 : tensor<2x5x3xf32>
}

// CHECK-LABEL: func @concatenation(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.concat %[[X]], %[[Y]] {axis = 1
// CHECK: return %[[R]]
func.func @concatenation(%x: tensor<2x1xf32>, %y: tensor<2x2xf32>) -> tensor<2x3xf32> {
  %empty = arith.constant dense<[[], []]> : tensor<2x0xf32>
  %0 = "tfl.concatenation"(%x, %empty, %y) {axis = -1}
      : (tensor<2x1xf32>, tensor<2x0xf32>, tensor<2x2xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @concatenation_qi8(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[QUARTER:.+]] = "tosa.const"{{.*}} dense<32> : tensor<1xi8>
// CHECK: %[[B:.+]] = tosa.rescale %[[Y]], %{{[^,]+}}, %[[QUARTER]]
// CHECK: %[[R:.+]] = tosa.concat %[[X]], %[[B]]
// CHECK: return %[[R]]
func.func @concatenation_qi8(%x: tensor<2x!qi8>, %y: tensor<2x!qi8_b>) -> tensor<4x!qi8> {
  %0 = "tfl.concatenation"(%x, %y) {axis = 0} : (tensor<2x!qi8>, tensor<2x!qi8_b>) -> tensor<4x!qi8>
  return %0 : tensor<4x!qi8>
}

// The stored 0, 1, 2, ... of y stand for -2.5, -2.25, -2, ... steps of the result.
// CHECK-LABEL: func @concatenation_qu8(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[TABLE:.+]] = "tosa.const"{{.*}} dense<"0x{{.*}}F5F6F6F6F6F7{{.*}}">
// CHECK: %[[A:.+]] = tosa.rescale %[[X]],
// CHECK: %[[B:.+]] = tosa.table %[[Y]], %[[TABLE]]
// CHECK: tosa.concat %[[A]], %[[B]]
func.func @concatenation_qu8(%x: tensor<2x!qu8>, %y: tensor<2x!qu8_b>) -> tensor<4x!qu8> {
  %0 = "tfl.concatenation"(%x, %y) {axis = 0} : (tensor<2x!qu8>, tensor<2x!qu8_b>) -> tensor<4x!qu8>
  return %0 : tensor<4x!qu8>
}

// CHECK-LABEL: func @pack(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[LAYER:.+]] = tosa.const_shape {{.*}}dense<[3, 1]>
// CHECK: %[[A:.+]] = tosa.reshape %[[X]], %[[LAYER]]
// CHECK: %[[B:.+]] = tosa.reshape %[[Y]], %[[LAYER]]
// CHECK: %[[R:.+]] = tosa.concat %[[A]], %[[B]] {axis = 1
// CHECK: return %[[R]]
func.func @pack(%x: tensor<3xf32>, %y: tensor<3xf32>) -> tensor<3x2xf32> {
  %0 = "tfl.pack"(%x, %y) {axis = 1, values_count = 2}
      : (tensor<3xf32>, tensor<3xf32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK-LABEL: func @tile(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[TIMES:.+]] = tosa.const_shape {{.*}}dense<[2, 1]>
// CHECK: %[[R:.+]] = tosa.tile %[[X]], %[[TIMES]]
// CHECK: return %[[R]]
func.func @tile(%x: tensor<2x3xf32>) -> tensor<4x3xf32> {
  %times = arith.constant dense<[2, 1]> : tensor<2xi64>
  %0 = "tfl.tile"(%x, %times) : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<4x3xf32>
  return %0 : tensor<4x3xf32>
}

// CHECK-LABEL: func @tile_by_result(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[TIMES:.+]] = tosa.const_shape {{.*}}dense<[1, 3]>
// CHECK: %[[R:.+]] = tosa.tile %[[X]], %[[TIMES]]
// CHECK: return %[[R]]
func.func @tile_by_result(%x: tensor<2x3xf32>, %y: tensor<2xi32>) -> tensor<2x9xf32> {
  %0 = "tfl.tile"(%x, %y) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x9xf32>
  return %0 : tensor<2x9xf32>
}

// CHECK-LABEL: func @broadcast_to(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[TIMES:.+]] = tosa.const_shape {{.*}}dense<[2, 1, 4]>
// CHECK: %[[A:.+]] = tosa.reshape %[[X]],
// CHECK: %[[R:.+]] = tosa.tile %[[A]], %[[TIMES]]
// CHECK: return %[[R]]
func.func @broadcast_to(%x: tensor<3x1xf32>) -> tensor<2x3x4xf32> {
  %shape = arith.constant dense<[2, 3, 4]> : tensor<3xi32>
  %0 = "tfl.broadcast_to"(%x, %shape) : (tensor<3x1xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  return %0 : tensor<2x3x4xf32>
}

// The stock validator takes no pad of rank 4, so the channels join the columns.
// CHECK-LABEL: func @pad(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[VIEW:.+]] = tosa.const_shape {{.*}}dense<[2, 4, 12]>
// CHECK-DAG: %[[PADDING:.+]] = tosa.const_shape {{.*}}dense<[0, 0, 1, 2, 0, 3]>
// CHECK-DAG: %[[ZP:.+]] = "tosa.const"{{.*}} dense<-1> : tensor<1xi8>
// CHECK: %[[A:.+]] = tosa.reshape %[[X]], %[[VIEW]]
// CHECK: %[[B:.+]] = tosa.pad %[[A]], %[[PADDING]], %[[ZP]]
// CHECK: %[[R:.+]] = tosa.reshape %[[B]],
// CHECK: return %[[R]]
func.func @pad(%x: tensor<2x4x4x3x!qi8>) -> tensor<2x7x5x3x!qi8> {
  %padding = arith.constant dense<[[0, 0], [1, 2], [0, 1], [0, 0]]> : tensor<4x2xi32>
  %0 = "tfl.pad"(%x, %padding) : (tensor<2x4x4x3x!qi8>, tensor<4x2xi32>) -> tensor<2x7x5x3x!qi8>
  return %0 : tensor<2x7x5x3x!qi8>
}

// CHECK-LABEL: func @pad_every_dimension(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK: %[[A:.+]] = tosa.pad{{.*}}-> tensor<8x4x4xf32>
// CHECK: %[[B:.+]] = tosa.reshape %[[A]],{{.*}}-> tensor<4x32xf32>
// CHECK: %[[C:.+]] = tosa.pad %[[B]],{{.*}}-> tensor<4x64xf32>
// CHECK: %[[R:.+]] = tosa.reshape %[[C]],
// CHECK: return %[[R]]
func.func @pad_every_dimension(%x: tensor<2x2x2x2xf32>) -> tensor<4x4x4x4xf32> {
  %padding = arith.constant dense<1> : tensor<4x2xi32>
  %0 = "tfl.pad"(%x, %padding) : (tensor<2x2x2x2xf32>, tensor<4x2xi32>) -> tensor<4x4x4x4xf32>
  return %0 : tensor<4x4x4x4xf32>
}

// TOSA pads with constants only.
// CHECK-LABEL: func @padv2(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[PADDING:.+]] = tosa.const_shape {{.*}}dense<[1, 2]>
// CHECK-DAG: %[[ALL:.+]] = "tosa.const"{{.*}} dense<true> : tensor<3xi1>
// CHECK: %[[VALUE:.+]] = tosa.reshape %[[Y]],
// CHECK: %[[INSIDE:.+]] = tosa.pad %[[ALL]], %[[PADDING]]
// CHECK: %[[PADDED:.+]] = tosa.pad %[[X]], %[[PADDING]]
// CHECK: %[[R:.+]] = tosa.select %[[INSIDE]], %[[PADDED]], %[[VALUE]]
// CHECK: return %[[R]]
func.func @padv2(%x: tensor<3xf32>, %y: tensor<f32>) -> tensor<6xf32> {
  %padding = arith.constant dense<[[1, 2]]> : tensor<1x2xi32>
  %0 = "tfl.padv2"(%x, %padding, %y)
      : (tensor<3xf32>, tensor<1x2xi32>, tensor<f32>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

// CHECK-LABEL: func @mirror_pad(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[ONE:.+]] = tosa.const_shape {{.*}}dense<1>
// CHECK-DAG: %[[TWO:.+]] = tosa.const_shape {{.*}}dense<2>
// CHECK-DAG: %[[THREE:.+]] = tosa.const_shape {{.*}}dense<3>
// CHECK: %[[HEAD:.+]] = tosa.slice %[[X]], %[[ONE]], %[[TWO]]
// CHECK: %[[BEFORE:.+]] = tosa.reverse %[[HEAD]]
// CHECK: %[[TAIL:.+]] = tosa.slice %[[X]], %[[ONE]], %[[THREE]]
// CHECK: %[[AFTER:.+]] = tosa.reverse %[[TAIL]]
// CHECK: %[[R:.+]] = tosa.concat %[[BEFORE]], %[[X]], %[[AFTER]]
// CHECK: return %[[R]]
func.func @mirror_pad(%x: tensor<5xf32>) -> tensor<10xf32> {
  %padding = arith.constant dense<[[2, 3]]> : tensor<1x2xi32>
  %0 = "tfl.mirror_pad"(%x, %padding) {mode = #tfl<mirror_pad_attr REFLECT>}
      : (tensor<5xf32>, tensor<1x2xi32>) -> tensor<10xf32>
  return %0 : tensor<10xf32>
}

// CHECK-LABEL: func @mirror_pad_symmetric(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[LAST:.+]] = tosa.const_shape {{.*}}dense<4>
// CHECK: %[[AFTER:.+]] = tosa.slice %[[X]], %[[LAST]]
// CHECK: %[[R:.+]] = tosa.concat %[[X]], %[[AFTER]]
// CHECK: return %[[R]]
func.func @mirror_pad_symmetric(%x: tensor<5xf32>) -> tensor<6xf32> {
  %padding = arith.constant dense<[[0, 1]]> : tensor<1x2xi32>
  %0 = "tfl.mirror_pad"(%x, %padding) {mode = #tfl<mirror_pad_attr SYMMETRIC>}
      : (tensor<5xf32>, tensor<1x2xi32>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

// CHECK-LABEL: func @dilate(
// CHECK: %[[FILL:.+]] = "tosa.const"{{.*}} dense<7> : tensor<1xi32>
// CHECK: %[[GAPS:.+]] = tosa.pad %{{.+}}, %{{.+}}, %[[FILL]] {{.*}}-> tensor<4x3x1xi32>
// CHECK: %[[LINE:.+]] = tosa.reshape %[[GAPS]],
// CHECK: %[[R:.+]] = tosa.slice %[[LINE]],
// CHECK: return %[[R]]
func.func @dilate(%x: tensor<4xi32>) -> tensor<10xi32> {
  %factor = arith.constant dense<3> : tensor<1xi32>
  %fill = arith.constant dense<7> : tensor<i32>
  %0 = "tfl.dilate"(%x, %factor, %fill) : (tensor<4xi32>, tensor<1xi32>, tensor<i32>) -> tensor<10xi32>
  return %0 : tensor<10xi32>
}

// CHECK-LABEL: func @dilate_complex(
// CHECK-DAG: %[[REAL:.+]] = "tosa.const"{{.*}} dense<1.0
// CHECK-DAG: %[[IMAG:.+]] = "tosa.const"{{.*}} dense<2.0
// CHECK: tosa.pad %{{.+}}, %{{.+}}, %[[REAL]]
// CHECK: tosa.pad %{{.+}}, %{{.+}}, %[[IMAG]]
// CHECK: tosa.concat {{.*}}-> tensor<3x2xf32>
func.func @dilate_complex(%x: tensor<2xcomplex<f32>>) -> tensor<3xcomplex<f32>> {
  %factor = arith.constant dense<2> : tensor<1xi32>
  %fill = arith.constant dense<(1.0, 2.0)> : tensor<complex<f32>>
  %0 = "tfl.dilate"(%x, %factor, %fill)
      : (tensor<2xcomplex<f32>>, tensor<1xi32>, tensor<complex<f32>>) -> tensor<3xcomplex<f32>>
  return %0 : tensor<3xcomplex<f32>>
}
