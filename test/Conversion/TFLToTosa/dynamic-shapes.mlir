// RUN: tosa-opt %s --tfl-to-tosa-pipeline | FileCheck %s

// CHECK-LABEL: func @conv_2d(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[R:.+]] = tosa.conv2d %[[X]], %[[Y]],{{.*}}pad = array<i64: 1, 1, 1, 1>{{.*}}-> tensor<?x?x?x4xf32>
// CHECK: return %[[R]]
func.func @conv_2d(%x: tensor<?x?x?x3xf32>, %y: tensor<4x3x3x3xf32>) -> tensor<*xf32> {
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.conv_2d"(%x, %y, %none)
      : (tensor<?x?x?x3xf32>, tensor<4x3x3x3xf32>, none) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func @fully_connected(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[ROWS:.+]] = tosa.const_shape {{.*}}dense<[-1, 1, 1, 4]>
// CHECK-DAG: %[[RESULT:.+]] = tosa.const_shape {{.*}}dense<[-1, 5]>
// CHECK: %[[A:.+]] = tosa.reshape %[[X]], %[[ROWS]]
// CHECK: %[[C:.+]] = tosa.conv2d %[[A]],
// CHECK: %[[R:.+]] = tosa.reshape %[[C]], %[[RESULT]]
// CHECK: return %[[R]]
func.func @fully_connected(%x: tensor<?x4xf32>, %y: tensor<5x4xf32>) -> tensor<*xf32> {
  %none = "tfl.no_value"() {value} : () -> none
  %0 = "tfl.fully_connected"(%x, %y, %none)
      : (tensor<?x4xf32>, tensor<5x4xf32>, none) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func @mean_of_unknown_count(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[ONE:.+]] = "tosa.const"{{.*}} dense<1.000000e+00>
// CHECK: %[[SUM:.+]] = tosa.reduce_sum %[[X]]
// CHECK: %[[ONES:.+]] = tosa.select %{{[^,]+}}, %[[X]], %[[ONE]]
// CHECK: %[[COUNT:.+]] = tosa.reduce_sum %[[ONES]]
// CHECK: %[[INVERSE:.+]] = tosa.reciprocal %[[COUNT]]
// CHECK: %[[R:.+]] = tosa.mul %[[SUM]], %[[INVERSE]]
// CHECK: return %[[R]]
func.func @mean_of_unknown_count(%x: tensor<?xf32>) -> tensor<1xf32> {
  %axes = arith.constant dense<0> : tensor<i32>
  %0 = "tfl.mean"(%x, %axes) {keep_dims = true} : (tensor<?xf32>, tensor<i32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}

// CHECK-LABEL: func @shape(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[THREE:.+]] = "tosa.const"{{.*}} dense<3> : tensor<1xi32>
// CHECK: %[[COUNT:.+]] = tosa.reduce_sum
// CHECK: %[[R:.+]] = tosa.concat %[[COUNT]], %[[THREE]]
// CHECK: return %[[R]]
func.func @shape(%x: tensor<?x3xf32>) -> tensor<2xi32> {
  %0 = "tfl.shape"(%x) : (tensor<?x3xf32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: func @gather(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[MOVED:.+]] = tosa.transpose %[[X]] {perms = array<i32: 1, 0>}
// CHECK: %[[VALUES:.+]] = tosa.reshape %[[MOVED]],{{.*}}-> tensor<1x5x?xf32>
// CHECK: tosa.gather %[[VALUES]],
// CHECK: %[[R:.+]] = tosa.transpose{{.*}}-> tensor<?x2xf32>
// CHECK: return %[[R]]
func.func @gather(%x: tensor<?x5xf32>, %y: tensor<2xi32>) -> tensor<*xf32> {
  %0 = "tfl.gather"(%x, %y) {axis = 1} : (tensor<?x5xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func @slice_to_the_end(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[START:.+]] = tosa.const_shape {{.*}}dense<[1, 2]>
// CHECK-DAG: %[[SIZE:.+]] = tosa.const_shape {{.*}}dense<[-1, 3]>
// CHECK: %[[R:.+]] = tosa.slice %[[X]], %[[START]], %[[SIZE]]
// CHECK: return %[[R]]
func.func @slice_to_the_end(%x: tensor<?x5xf32>) -> tensor<*xf32> {
  %begin = arith.constant dense<[1, 2]> : tensor<2xi32>
  %size = arith.constant dense<-1> : tensor<2xi32>
  %0 = "tfl.slice"(%x, %begin, %size)
      : (tensor<?x5xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
