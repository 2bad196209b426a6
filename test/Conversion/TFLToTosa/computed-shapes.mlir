// RUN: tosa-opt %s --tfl-to-tosa-pipeline=tosa-version=1.1-draft -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: %python %S/Inputs/run_at_sizes.py %s %t.mlir

// CHECK-LABEL: @swap_sizes
// CHECK-SAME: (%[[X:[^:]+]]:
// CHECK-DAG: %[[TWO:.+]] = tosa.const_shape {values = dense<2>
// CHECK-DAG: %[[ROWS:.+]] = tosa.dim %[[X]] {axis = 0
// CHECK-DAG: %[[COLUMNS:.+]] = tosa.dim %[[X]] {axis = 1
// CHECK: %[[REST:.+]] = tosa.div_floor_shape
// CHECK: %[[SHAPE:.+]] = tosa.concat_shape %[[COLUMNS]], %[[TWO]], %[[REST]]
// CHECK: %[[Y:.+]] = tosa.reshape %[[X]], %[[SHAPE]]
// CHECK: return %[[Y]]
func.func @swap_sizes(%x: tensor<?x?x4xf32>) -> tensor<?x2x?xf32> {
  %shape = "tfl.shape"(%x) : (tensor<?x?x4xf32>) -> tensor<3xi32>
  %size:3 = "tfl.unpack"(%shape) {axis = 0 : i32, num = 3 : i32} : (tensor<3xi32>) -> (tensor<i32>, tensor<i32>, tensor<i32>)
  %two = arith.constant dense<2> : tensor<i32>
  %rest = arith.constant dense<-1> : tensor<i32>
  %new = "tfl.pack"(%size#1, %two, %rest) {axis = 0 : i32, values_count = 3 : i32} : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<3xi32>
  %y = "tfl.reshape"(%x, %new) : (tensor<?x?x4xf32>, tensor<3xi32>) -> tensor<?x2x?xf32>
  return %y : tensor<?x2x?xf32>
}

// CHECK-LABEL: @count_down
// CHECK-SAME: (%[[X:[^:]+]]:
// CHECK: %[[SIZE:.+]] = tosa.dim %[[X]] {axis = 0
// CHECK: %[[LIMIT:.+]] = tosa.mul_shape %[[SIZE]],
// CHECK: %[[LENGTH:.+]] = tosa.div_ceil_shape %[[LIMIT]],
// CHECK: %[[STEPS:.+]] = tosa.slice %{{.+}}, %{{.+}}, %[[LENGTH]] : (tensor<?xi32>
// CHECK: %[[WIDE:.+]] = tosa.cast %[[STEPS]] {{.*}} -> tensor<?xi64>
// CHECK: %[[OFFSETS:.+]] = tosa.mul %[[WIDE]],
// CHECK: tosa.add %[[OFFSETS]],
func.func @count_down(%x: tensor<?xi8>) -> tensor<?xi64> {
  %shape = "tfl.shape"(%x) : (tensor<?xi8>) -> tensor<1xi64>
  %factor = arith.constant dense<300000> : tensor<1xi64>
  %many = tfl.mul %shape, %factor {fused_activation_function = "NONE"} : tensor<1xi64>
  %start = "tfl.squeeze"(%many) {squeeze_dims = [0]} : (tensor<1xi64>) -> tensor<i64>
  %zero = arith.constant dense<0> : tensor<i64>
  %step = arith.constant dense<-3> : tensor<i64>
  %y = "tfl.range"(%start, %zero, %step) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
  return %y : tensor<?xi64>
}

// table[:n], table[-n::2] and x[n / 2:], for the length n of x.
// CHECK-LABEL: @slices
// CHECK-SAME: (%[[X:[^:]+]]: {{[^%]+}}%[[TABLE:[^:]+]]:
// CHECK: %[[SIZE:.+]] = tosa.dim %[[X]] {axis = 0
// CHECK: %[[STOP:.+]] = tosa.min_shape
// CHECK: %[[FRONT:.+]] = tosa.slice %[[TABLE]], %{{.+}}, %[[STOP]]
// CHECK: %[[HALF:.+]] = tosa.slice %[[X]],
// CHECK: return %[[FRONT]], %{{.+}}, %[[HALF]]
func.func @slices(%x: tensor<?xf32>, %table: tensor<9xf32>) -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
  %n = "tfl.shape"(%x) : (tensor<?xf32>) -> tensor<1xi32>
  %zero = arith.constant dense<0> : tensor<1xi32>
  %one = arith.constant dense<1> : tensor<1xi32>
  %two = arith.constant dense<2> : tensor<1xi32>
  %all = arith.constant dense<-1> : tensor<1xi32>
  %front = "tfl.strided_slice"(%table, %zero, %n, %one) {begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 0 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32} : (tensor<9xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  %minus = "tfl.neg"(%n) : (tensor<1xi32>) -> tensor<1xi32>
  %back = "tfl.strided_slice"(%table, %minus, %zero, %two) {begin_mask = 0 : i32, ellipsis_mask = 0 : i32, end_mask = 1 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32} : (tensor<9xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  %middle = "tfl.floor_div"(%n, %two) : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  %half = "tfl.slice"(%x, %middle, %all) : (tensor<?xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %front, %back, %half : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
}

// CHECK-LABEL: @repeats
// CHECK-SAME: (%[[X:[^:]+]]: {{[^%]+}}%[[VALUE:[^:]+]]:
// CHECK: %[[TILED:.+]] = tosa.tile %[[X]],
// CHECK: %[[JOINED:.+]] = tosa.concat %{{.+}}, %[[X]], %{{.+}} {axis = 0
// CHECK: %[[PADDED:.+]] = tosa.slice %[[JOINED]],
// CHECK: return %[[TILED]], %{{.+}}, %{{.+}}, %[[PADDED]]
func.func @repeats(%x: tensor<?xi32>, %value: tensor<i32>) -> (tensor<?xi32>, tensor<?xi32>, tensor<?x?xi32>, tensor<?xi32>) {
  %n = "tfl.shape"(%x) : (tensor<?xi32>) -> tensor<1xi32>
  %four = arith.constant dense<4> : tensor<1xi32>
  %tiled = "tfl.tile"(%x, %n) : (tensor<?xi32>, tensor<1xi32>) -> tensor<?xi32>
  %more = tfl.add %n, %four {fused_activation_function = "NONE"} : tensor<1xi32>
  %filled = "tfl.fill"(%more, %value) : (tensor<1xi32>, tensor<i32>) -> tensor<?xi32>
  %shape = "tfl.concatenation"(%more, %n) {axis = 0 : i32, fused_activation_function = "NONE"} : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %rows = "tfl.broadcast_to"(%x, %shape) : (tensor<?xi32>, tensor<2xi32>) -> tensor<?x?xi32>
  %minus = "tfl.neg"(%n) : (tensor<1xi32>) -> tensor<1xi32>
  %missing = "tfl.floor_mod"(%minus, %four) : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  %amounts = "tfl.concatenation"(%n, %missing) {axis = 0 : i32, fused_activation_function = "NONE"} : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %pair = arith.constant dense<[1, 2]> : tensor<2xi32>
  %padding = "tfl.reshape"(%amounts, %pair) : (tensor<2xi32>, tensor<2xi32>) -> tensor<1x2xi32>
  %padded = "tfl.pad"(%x, %padding) : (tensor<?xi32>, tensor<1x2xi32>) -> tensor<?xi32>
  return %tiled, %filled, %rows, %padded : tensor<?xi32>, tensor<?xi32>, tensor<?x?xi32>, tensor<?xi32>
}

// CHECK-LABEL: @gather
// CHECK-SAME: (%[[X:[^:]+]]: {{[^%]+}}%[[INDICES:[^:]+]]:
// CHECK: %[[BATCH:.+]] = tosa.dim %[[X]] {axis = 0
// CHECK: %[[ROW:.+]] = tosa.reshape %[[INDICES]],
// CHECK: %[[MULTIPLES:.+]] = tosa.concat_shape %[[BATCH]],
// CHECK: %[[ROWS:.+]] = tosa.tile %[[ROW]], %[[MULTIPLES]]
// CHECK: %[[PICKED:.+]] = tosa.gather %[[X]], %[[ROWS]]
// CHECK: tosa.reshape %[[PICKED]],
func.func @gather(%x: tensor<?x5x2xf32>, %indices: tensor<?x?xi32>) -> tensor<?x?x?x2xf32> {
  %y = "tfl.gather"(%x, %indices) {axis = 1 : i32} : (tensor<?x5x2xf32>, tensor<?x?xi32>) -> tensor<?x?x?x2xf32>
  return %y : tensor<?x?x?x2xf32>
}

// The most padding is added, and what the windows read is cut out.
// CHECK-LABEL: @same_padding
// CHECK-SAME: (%[[X:[^:]+]]:
// CHECK-DAG: %[[MOST:.+]] = tosa.const_shape {values = dense<[0, 0, 0, 0, 1, 2, 0, 0]>
// CHECK: %[[WIDTH:.+]] = tosa.dim %[[X]] {axis = 2
// CHECK: tosa.div_ceil_shape %[[WIDTH]],
// CHECK: %[[PADDED:.+]] = tosa.pad %[[X]], %[[MOST]],
// CHECK: %[[READ:.+]] = tosa.slice %[[PADDED]],
// CHECK: tosa.max_pool2d %[[READ]] {{.*}}pad = array<i64: 0, 0, 0, 0>
func.func @same_padding(%x: tensor<1x1x?x2xi8>) -> (tensor<1x1x?x2xi8>, tensor<1x1x?x2xi8>) {
  %y = "tfl.max_pool_2d"(%x) {filter_height = 1 : i32, filter_width = 4 : i32, fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 3 : i32} : (tensor<1x1x?x2xi8>) -> tensor<1x1x?x2xi8>
  %z = "tfl.average_pool_2d"(%x) {filter_height = 1 : i32, filter_width = 4 : i32, fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 3 : i32} : (tensor<1x1x?x2xi8>) -> tensor<1x1x?x2xi8>
  return %y, %z : tensor<1x1x?x2xi8>, tensor<1x1x?x2xi8>
}

// CHECK-LABEL: @upsample
// CHECK-SAME: (%[[X:[^:]+]]: {{[^%]+}}%[[FILTER:[^:]+]]:
// CHECK: %[[SUMS:.+]] = tosa.transpose_conv2d %[[X]], %[[FILTER]], {{.*}}out_pad = array<i64: 0, 2, 0, 2>
// CHECK: %[[Y:.+]] = tosa.slice %[[SUMS]],
// CHECK: return %[[Y]]
func.func @upsample(%x: tensor<1x?x?x2xf32>, %filter: tensor<2x5x3x2xf32>) -> tensor<1x?x?x2xf32> {
  %none = "tfl.no_value"() {value} : () -> none
  %shape = "tfl.shape"(%x) : (tensor<1x?x?x2xf32>) -> tensor<4xi32>
  %factors = arith.constant dense<[1, 2, 2, 1]> : tensor<4xi32>
  %new = tfl.mul %shape, %factors {fused_activation_function = "NONE"} : tensor<4xi32>
  %y = "tfl.transpose_conv"(%new, %filter, %x, %none) {fused_activation_function = "NONE", padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32} : (tensor<4xi32>, tensor<2x5x3x2xf32>, tensor<1x?x?x2xf32>, none) -> tensor<1x?x?x2xf32>
  return %y : tensor<1x?x?x2xf32>
}

// CHECK-LABEL: @sequence
// CHECK-SAME: (%[[X:[^:]+]]:
// CHECK: %[[ONES:.+]] = tosa.tile {{.*}} -> tensor<?xi32>
// CHECK: %[[STEPS:.+]] = tosa.reduce_sum %[[ONES]]
// CHECK: tosa.while_loop {{.*}} = %[[STEPS]]
// CHECK: tosa.gather
// CHECK: tosa.scatter {{.*}} -> tensor<1x?x6xf32>
func.func @sequence(%x: tensor<?x2x4xf32>, %weights: tensor<3x4xf32>, %recurrent: tensor<3x3xf32>, %bias: tensor<3xf32>, %state: tensor<2x3xf32>) -> tensor<?x2x3xf32> {
  %y = "tfl.unidirectional_sequence_rnn"(%x, %weights, %recurrent, %bias, %state) {fused_activation_function = "TANH", time_major = true} : (tensor<?x2x4xf32>, tensor<3x4xf32>, tensor<3x3xf32>, tensor<3xf32>, tensor<2x3xf32>) -> tensor<?x2x3xf32>
  return %y : tensor<?x2x3xf32>
}

// CHECK-LABEL: @attention
// CHECK-SAME: (%[[X:[^:]+]]:
// CHECK: %[[LENGTH:.+]] = tosa.dim %[[X]] {axis = 2
// CHECK: %[[SCORES:.+]] = tosa.matmul {{.*}} -> tensor<2x?x?xf32>
// CHECK: %[[SHAPE:.+]] = tosa.concat_shape %{{.+}}, %{{.+}}, %[[LENGTH]],
// CHECK: tosa.reshape %[[SCORES]], %[[SHAPE]]
func.func @attention(%x: tensor<1x2x?x4xf32>) -> tensor<1x2x?x?xf32> {
  %y = "tfl.batch_matmul"(%x, %x) {adj_x = false, adj_y = true} : (tensor<1x2x?x4xf32>, tensor<1x2x?x4xf32>) -> tensor<1x2x?x?xf32>
  return %y : tensor<1x2x?x?xf32>
}
