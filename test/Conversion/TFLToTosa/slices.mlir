// RUN: tosa-opt %s --tfl-to-tosa-pipeline -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: %validate %t -o /dev/null

// CHECK-LABEL: func @slice(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[START:.+]] = tosa.const_shape {{.*}}dense<[1, 2]>
// CHECK-DAG: %[[SIZE:.+]] = tosa.const_shape {{.*}}dense<[2, 3]>
// CHECK: %[[R:.+]] = tosa.slice %[[X]], %[[START]], %[[SIZE]]
// CHECK: return %[[R]]
func.func @slice(%x: tensor<4x5xf32>) -> tensor<2x3xf32> {
  %begin = arith.constant dense<[1, 2]> : tensor<2xi32>
  %size = arith.constant dense<[2, -1]> : tensor<2xi32>
  %0 = "tfl.slice"(%x, %begin, %size)
      : (tensor<4x5xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @computed_begin(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[OFFSETS:.+]] = "tosa.const"{{.*}} dense<[0, 1, 2]>
// CHECK: %[[INDICES:.+]] = tosa.add %[[OFFSETS]], %[[Y]]
// CHECK: %[[ROW:.+]] = tosa.reshape %[[INDICES]],
// CHECK: %[[VALUES:.+]] = tosa.reshape %[[X]],
// CHECK: %[[G:.+]] = tosa.gather %[[VALUES]], %[[ROW]]
// CHECK: %[[R:.+]] = tosa.reshape %[[G]],
// CHECK: return %[[R]]
func.func @computed_begin(%x: tensor<5xf32>, %y: tensor<1xi32>) -> tensor<3xf32> {
  %size = arith.constant dense<3> : tensor<1xi32>
  %0 = "tfl.slice"(%x, %y, %size) : (tensor<5xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// A dimension that is taken whole must begin at 0, or the first gather fails.
// CHECK-LABEL: func @computed_begin_of_whole_rows(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[WHOLE:.+]] = "tosa.const"{{.*}} dense<[0, 1]> : tensor<2xi32>
// CHECK: %[[ZEROS:.+]] = tosa.mul %[[Y]], %[[WHOLE]]
// CHECK: %[[ROW:.+]] = tosa.reshape %[[ZEROS]],
// CHECK: tosa.gather %{{.+}}, %[[ROW]] : (tensor<1x1x1xi32>,
// CHECK: %[[VALUES:.+]] = tosa.reshape %[[X]],
// CHECK: tosa.gather %[[VALUES]],
// CHECK-NOT: tosa.gather
func.func @computed_begin_of_whole_rows(%x: tensor<5x4xf32>, %y: tensor<2xi32>) -> tensor<3x4xf32> {
  %size = arith.constant dense<[3, 4]> : tensor<2xi32>
  %0 = "tfl.slice"(%x, %y, %size) : (tensor<5x4xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<3x4xf32>
  return %0 : tensor<3x4xf32>
}

// x[..., None, 1:-1, 2]
// CHECK-LABEL: func @masks(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[START:.+]] = tosa.const_shape {{.*}}dense<[0, 1, 2]>
// CHECK-DAG: %[[SIZE:.+]] = tosa.const_shape {{.*}}dense<[2, 4, 1]>
// CHECK: %[[A:.+]] = tosa.slice %[[X]], %[[START]], %[[SIZE]]
// CHECK: %[[R:.+]] = tosa.reshape %[[A]],{{.*}}-> tensor<2x1x4xf32>
// CHECK: return %[[R]]
func.func @masks(%x: tensor<2x6x4xf32>) -> tensor<2x1x4xf32> {
  %begin = arith.constant dense<[0, 0, 1, 2]> : tensor<4xi32>
  %end = arith.constant dense<[0, 0, -1, 3]> : tensor<4xi32>
  %strides = arith.constant dense<1> : tensor<4xi32>
  %0 = "tfl.strided_slice"(%x, %begin, %end, %strides) {ellipsis_mask = 1, new_axis_mask = 2,
      shrink_axis_mask = 8}
      : (tensor<2x6x4xf32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) -> tensor<2x1x4xf32>
  return %0 : tensor<2x1x4xf32>
}

// x[5::-2] is the second of each pair, reversed.
// CHECK-LABEL: func @negative_stride(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[PAIRS:.+]] = tosa.const_shape {{.*}}dense<[3, 2, 1]>
// CHECK-DAG: %[[SECOND:.+]] = tosa.const_shape {{.*}}dense<[0, 1, 0]>
// CHECK: %[[A:.+]] = tosa.reshape %[[X]], %[[PAIRS]]
// CHECK: %[[B:.+]] = tosa.slice %[[A]], %[[SECOND]]
// CHECK: %[[C:.+]] = tosa.reshape %[[B]],
// CHECK: %[[R:.+]] = tosa.reverse %[[C]]
// CHECK: return %[[R]]
func.func @negative_stride(%x: tensor<6xf32>) -> tensor<3xf32> {
  %begin = arith.constant dense<5> : tensor<1xi32>
  %end = arith.constant dense<0> : tensor<1xi32>
  %strides = arith.constant dense<-2> : tensor<1xi32>
  %0 = "tfl.strided_slice"(%x, %begin, %end, %strides) {end_mask = 1}
      : (tensor<6xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @stride_past_the_end(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[PADDING:.+]] = tosa.const_shape {{.*}}dense<[0, 1]>
// CHECK: %[[EVEN:.+]] = tosa.pad %[[X]], %[[PADDING]]
// CHECK: tosa.reshape %[[EVEN]],{{.*}}-> tensor<3x2x1xf32>
func.func @stride_past_the_end(%x: tensor<5xf32>) -> tensor<3xf32> {
  %begin = arith.constant dense<0> : tensor<1xi32>
  %end = arith.constant dense<5> : tensor<1xi32>
  %strides = arith.constant dense<2> : tensor<1xi32>
  %0 = "tfl.strided_slice"(%x, %begin, %end, %strides)
      : (tensor<5xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @computed_index(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]: {{[^%]+}}%[[Z:[^:]+]]:
// CHECK-DAG: %[[ZERO:.+]] = "tosa.const"{{.*}} dense<0> : tensor<1xi32>
// CHECK-DAG: %[[LENGTH:.+]] = "tosa.const"{{.*}} dense<5> : tensor<1xi32>
// CHECK: %[[FROM_END:.+]] = tosa.greater %[[ZERO]], %[[Y]]
// CHECK: %[[WRAPPED:.+]] = tosa.add %[[Y]], %[[LENGTH]]
// CHECK: tosa.select %[[FROM_END]], %[[WRAPPED]], %[[Y]]
// CHECK: tosa.gather
func.func @computed_index(%x: tensor<5xf32>, %y: tensor<1xi32>, %z: tensor<1xi32>)
    -> tensor<f32> {
  %strides = arith.constant dense<1> : tensor<1xi32>
  %0 = "tfl.strided_slice"(%x, %y, %z, %strides) {shrink_axis_mask = 1}
      : (tensor<5xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func @split(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[FIRST:.+]] = tosa.const_shape {{.*}}dense<0>
// CHECK-DAG: %[[SECOND:.+]] = tosa.const_shape {{.*}}dense<[0, 3]>
// CHECK: %[[A:.+]] = tosa.slice %[[X]], %[[FIRST]]
// CHECK: %[[B:.+]] = tosa.slice %[[X]], %[[SECOND]]
// CHECK: return %[[A]], %[[B]]
func.func @split(%x: tensor<2x6xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %axis = arith.constant dense<-1> : tensor<i32>
  %0:2 = "tfl.split"(%axis, %x) {num_splits = 2}
      : (tensor<i32>, tensor<2x6xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>)
  return %0#0, %0#1 : tensor<2x3xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: func @split_v(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[ZERO:.+]] = tosa.const_shape {{.*}}dense<0>
// CHECK-DAG: %[[FOUR:.+]] = tosa.const_shape {{.*}}dense<4>
// CHECK-DAG: %[[TWO:.+]] = tosa.const_shape {{.*}}dense<2>
// CHECK: %[[A:.+]] = tosa.slice %[[X]], %[[ZERO]], %[[FOUR]]
// CHECK: %[[B:.+]] = tosa.slice %[[X]], %[[FOUR]], %[[TWO]]
// CHECK: return %[[A]], %[[B]]
func.func @split_v(%x: tensor<6xf32>) -> (tensor<4xf32>, tensor<2xf32>) {
  %sizes = arith.constant dense<[-1, 2]> : tensor<2xi32>
  %axis = arith.constant dense<0> : tensor<i32>
  %0:2 = "tfl.split_v"(%x, %sizes, %axis) {num_splits = 2}
      : (tensor<6xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<4xf32>, tensor<2xf32>)
  return %0#0, %0#1 : tensor<4xf32>, tensor<2xf32>
}

// CHECK-LABEL: func @unpack(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[SECOND:.+]] = tosa.const_shape {{.*}}dense<[0, 1]>
// CHECK: %[[LEFT:.+]] = tosa.slice %[[X]],
// CHECK: %[[A:.+]] = tosa.reshape %[[LEFT]],
// CHECK: %[[RIGHT:.+]] = tosa.slice %[[X]], %[[SECOND]]
// CHECK: %[[B:.+]] = tosa.reshape %[[RIGHT]],
// CHECK: return %[[A]], %[[B]]
func.func @unpack(%x: tensor<3x2xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %0:2 = "tfl.unpack"(%x) {axis = 1, num = 2} : (tensor<3x2xf32>) -> (tensor<3xf32>, tensor<3xf32>)
  return %0#0, %0#1 : tensor<3xf32>, tensor<3xf32>
}
