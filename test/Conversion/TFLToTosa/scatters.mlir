// RUN: tosa-opt %s --split-input-file --verify-diagnostics --tfl-to-tosa-pipeline -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: %validate %t --split-input-file -o /dev/null

// The start is clamped from [3, -1] to [2, 0].
// CHECK-LABEL: func @update_at_constant(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[U:[^:]+]]:
// CHECK-DAG: %[[TOP:.+]] = tosa.slice %[[X]],{{.*}}-> tensor<2x5xf32>
// CHECK-DAG: %[[RIGHT:.+]] = tosa.slice {{.*}}-> tensor<2x2xf32>
// CHECK-DAG: %[[BOTTOM:.+]] = tosa.concat %[[U]], %[[RIGHT]] {axis = 1
// CHECK: %[[R:.+]] = tosa.concat %[[TOP]], %[[BOTTOM]] {axis = 0
// CHECK: return %[[R]]
func.func @update_at_constant(%x: tensor<4x5xf32>, %u: tensor<2x3xf32>) -> tensor<4x5xf32> {
  %start = arith.constant dense<[3, -1]> : tensor<2xi32>
  %0 = "tfl.dynamic_update_slice"(%x, %u, %start)
      : (tensor<4x5xf32>, tensor<2x3xf32>, tensor<2xi32>) -> tensor<4x5xf32>
  return %0 : tensor<4x5xf32>
}

// CHECK-LABEL: func @update_rows(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[U:[^:]+]]:
// CHECK-DAG: %[[LAST:.+]] = "tosa.const"{{.*}} dense<7> : tensor<1x1x1xi32>
// CHECK-DAG: %[[START:.+]] = tosa.minimum %{{.+}}, %[[LAST]]
// CHECK-DAG: %[[INDEX:.+]] = tosa.reshape %[[START]],
// CHECK: %[[R:.+]] = tosa.scatter %[[X]], %[[INDEX]], %[[U]]
// CHECK: return %[[R]]
func.func @update_rows(%x: tensor<1x8x4xi8>, %u: tensor<1x1x4xi8>, %start: tensor<3xi32>) -> tensor<1x8x4xi8> {
  %0 = "tfl.dynamic_update_slice"(%x, %u, %start)
      : (tensor<1x8x4xi8>, tensor<1x1x4xi8>, tensor<3xi32>) -> tensor<1x8x4xi8>
  return %0 : tensor<1x8x4xi8>
}

// CHECK-LABEL: func @update_all(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[U:[^:]+]]:
// CHECK-NEXT: return %[[U]]
func.func @update_all(%x: tensor<4xf32>, %u: tensor<4xf32>, %start: tensor<1xi32>) -> tensor<4xf32> {
  %0 = "tfl.dynamic_update_slice"(%x, %u, %start) : (tensor<4xf32>, tensor<4xf32>, tensor<1xi32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @scatter_distinct(
// CHECK-SAME: %[[U:[^:]+]]:
// CHECK-DAG: %[[ZEROS:.+]] = "tosa.const"{{.*}} dense<0.0{{.*}}> : tensor<1x6x1xf32>
// CHECK-DAG: %[[FLAT:.+]] = "tosa.const"{{.*}} dense<{{\[}}[5, 1]]>
// CHECK-DAG: %[[NEW:.+]] = tosa.reshape %[[U]],
// CHECK-DAG: %[[OLD:.+]] = tosa.gather %[[ZEROS]], %[[FLAT]]
// CHECK: %[[SUM:.+]] = tosa.add %[[OLD]], %[[NEW]]
// CHECK: tosa.scatter %[[ZEROS]], %[[FLAT]], %[[SUM]]
func.func @scatter_distinct(%u: tensor<2xf32>) -> tensor<2x3xf32> {
  %at = arith.constant dense<[[1, 2], [0, 1]]> : tensor<2x2xi32>
  %shape = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tfl.scatter_nd"(%at, %u, %shape) : (tensor<2x2xi32>, tensor<2xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @scatter_repeats(
// CHECK-DAG: %[[STRIDES:.+]] = "tosa.const"{{.*}} dense<{{\[\[}}[3, 1]]]>
// CHECK-DAG: %[[ROWS:.+]] = "tosa.const"{{.*}} : tensor<6x1x1xi32>
// CHECK-DAG: %[[ALL:.+]] = "tosa.const"{{.*}} : tensor<1x6x1xi32>
// CHECK: %[[TERMS:.+]] = tosa.mul %{{.+}}, %[[STRIDES]],
// CHECK: %[[FLAT:.+]] = tosa.reduce_sum %[[TERMS]] {axis = 2
// CHECK: %[[INDEX:.+]] = tosa.select %{{.+}}, %[[FLAT]],
// CHECK: %[[ROW:.+]] = tosa.reshape %[[INDEX]],
// CHECK: %[[CHECKED:.+]] = tosa.gather %[[ALL]], %[[ROW]]
// CHECK: %[[OWN:.+]] = tosa.equal %[[CHECKED]], %[[ROWS]]
// CHECK: %[[MASKED:.+]] = tosa.select %[[OWN]],
// CHECK: tosa.reduce_sum %[[MASKED]] {axis = 1
// CHECK-NOT: tosa.scatter
func.func @scatter_repeats(%at: tensor<4x2xi32>, %u: tensor<4xi32>) -> tensor<2x3xi32> {
  %shape = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tfl.scatter_nd"(%at, %u, %shape) : (tensor<4x2xi32>, tensor<4xi32>, tensor<2xi32>) -> tensor<2x3xi32>
  return %0 : tensor<2x3xi32>
}

// CHECK-LABEL: func @scatter_stored_integers(
// CHECK-SAME: %[[AT:[^:]+]]: {{[^%]+}}%[[U:[^:]+]]:
// CHECK-NOT: tosa.rescale
// CHECK: tosa.cast %[[U]] : (tensor<4xi8>) -> tensor<4xi32>
// CHECK: %[[BYTES:.+]] = tosa.cast %{{.+}} -> tensor<1x3x1xi8>
// CHECK: %[[R:.+]] = tosa.reshape %[[BYTES]],
// CHECK-NEXT: return %[[R]]
!qu8 = !quant.uniform<u8:f32, 0.5:3>
func.func @scatter_stored_integers(%at: tensor<4x1xi32>, %u: tensor<4x!qu8>) -> tensor<3x!qu8> {
  %shape = arith.constant dense<3> : tensor<1xi32>
  %0 = "tfl.scatter_nd"(%at, %u, %shape) : (tensor<4x1xi32>, tensor<4x!qu8>, tensor<1xi32>) -> tensor<3x!qu8>
  return %0 : tensor<3x!qu8>
}

// CHECK-LABEL: func @sparse_to_dense(
// CHECK-SAME: %[[AT:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]:
// CHECK-DAG: %[[DEFAULTS:.+]] = tosa.tile {{.*}}-> tensor<1x5x1xf32>
// CHECK-DAG: %[[VALUES:.+]] = tosa.reshape %[[V]],
// CHECK-DAG: %[[PLACES:.+]] = tosa.select
// CHECK-DAG: %[[LAST:.+]] = tosa.reduce_max %[[PLACES]] {axis = 1
// CHECK-DAG: %[[ROW:.+]] = tosa.reshape %[[LAST]],
// CHECK-DAG: %[[BOTH:.+]] = tosa.concat %[[DEFAULTS]], %[[VALUES]] {axis = 1
// CHECK: tosa.gather %[[BOTH]], %[[ROW]]
func.func @sparse_to_dense(%at: tensor<2xi32>, %v: tensor<2xf32>, %default: tensor<f32>) -> tensor<5xf32> {
  %shape = arith.constant dense<5> : tensor<1xi32>
  %0 = "tfl.sparse_to_dense"(%at, %shape, %v, %default)
      : (tensor<2xi32>, tensor<1xi32>, tensor<2xf32>, tensor<f32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

// CHECK-LABEL: func @no_sparse_values(
// CHECK: %[[ALL:.+]] = tosa.tile
// CHECK-NEXT: %[[R:.+]] = tosa.reshape %[[ALL]],
// CHECK-NEXT: return %[[R]]
func.func @no_sparse_values(%v: tensor<f32>, %default: tensor<f32>) -> tensor<5xf32> {
  %at = arith.constant dense<> : tensor<0xi32>
  %shape = arith.constant dense<5> : tensor<1xi32>
  %0 = "tfl.sparse_to_dense"(%at, %shape, %v, %default)
      : (tensor<0xi32>, tensor<1xi32>, tensor<f32>, tensor<f32>) -> tensor<5xf32>
  return %0 : tensor<5xf32>
}

// CHECK-LABEL: func @segment_max(
// CHECK-DAG: %[[EMPTY:.+]] = "tosa.const"{{.*}} dense<-3.40282347E+38> : tensor<1x3x2xf32>
// CHECK-DAG: %[[IDENTITY:.+]] = "tosa.const"{{.*}} dense<0xFF800000>
// CHECK: %[[OWN:.+]] = tosa.select %{{.+}}, %{{.+}}, %[[IDENTITY]]
// CHECK: %[[MAX:.+]] = tosa.reduce_max %[[OWN]] {axis = 1
// CHECK: %[[ROWS:.+]] = tosa.reshape %[[MAX]],
// CHECK: tosa.maximum %[[EMPTY]], %[[ROWS]]
func.func @segment_max(%x: tensor<4x2xf32>, %ids: tensor<4xi32>) -> tensor<3x2xf32> {
  %n = arith.constant dense<3> : tensor<i32>
  %0 = "tfl.unsorted_segment_max"(%x, %ids, %n) : (tensor<4x2xf32>, tensor<4xi32>, tensor<i32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK-LABEL: func @many_segments(
// CHECK: tosa.while_loop
// CHECK: %[[OLD:.+]] = tosa.gather %[[ROWS:arg[0-9]+]], %[[INDEX:[0-9]+]] : (tensor<1x1001x8xf32>
// CHECK: %[[NEW:.+]] = tosa.mul %[[OLD]],
// CHECK: tosa.scatter %[[ROWS]], %[[INDEX]], %[[NEW]]
// CHECK: tosa.slice {{.*}}-> tensor<1x1000x8xf32>
func.func @many_segments(%x: tensor<5000x8xf32>, %ids: tensor<5000xi32>) -> tensor<1000x8xf32> {
  %n = arith.constant dense<1000> : tensor<i32>
  %0 = "tfl.unsorted_segment_prod"(%x, %ids, %n)
      : (tensor<5000x8xf32>, tensor<5000xi32>, tensor<i32>) -> tensor<1000x8xf32>
  return %0 : tensor<1000x8xf32>
}

// -----

func.func @refused(%x: tensor<?xf32>, %u: tensor<2xf32>, %ids: tensor<2xi32>, %one: tensor<1xi32>, %bytes: tensor<2xi8>, %real: tensor<2x1xf32>)
    -> (tensor<?xf32>, tensor<?xf32>, tensor<2xi8>, tensor<2xf32>) {
  %two = arith.constant dense<2> : tensor<1xi32>
  // expected-error @+1 {{it updates a part of a dynamic dimension}}
  %0 = "tfl.dynamic_update_slice"(%x, %u, %one) : (tensor<?xf32>, tensor<2xf32>, tensor<1xi32>) -> tensor<?xf32>
  // expected-error @+1 {{the shape of its result depends on its input's values}}
  %1 = "tfl.segment_sum"(%u, %ids) : (tensor<2xf32>, tensor<2xi32>) -> tensor<?xf32>
  // expected-error @+1 {{it has no form for i8}}
  %2 = "tfl.unsorted_segment_min"(%bytes, %ids, %two) : (tensor<2xi8>, tensor<2xi32>, tensor<1xi32>) -> tensor<2xi8>
  // expected-error @+1 {{its indices are not integers}}
  %3 = "tfl.scatter_nd"(%real, %u, %two) : (tensor<2x1xf32>, tensor<2xf32>, tensor<1xi32>) -> tensor<2xf32>
  return %0, %1, %2, %3 : tensor<?xf32>, tensor<?xf32>, tensor<2xi8>, tensor<2xf32>
}

// -----

func.func @constant_index_out_of_range(%u: tensor<1xf32>) -> tensor<2x3xf32> {
  %at = arith.constant dense<[[0, 3]]> : tensor<1x2xi32>
  %shape = arith.constant dense<[2, 3]> : tensor<2xi32>
  // expected-error @+1 {{an index is out of range}}
  %0 = "tfl.scatter_nd"(%at, %u, %shape) : (tensor<1x2xi32>, tensor<1xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
