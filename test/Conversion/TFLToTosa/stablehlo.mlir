// RUN: tosa-opt %s --split-input-file --verify-diagnostics --tfl-to-tosa-pipeline -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: %validate %t --split-input-file -o /dev/null

// CHECK-LABEL: func @bitwise(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[AND:.+]] = tosa.bitwise_and %[[X]], %[[Y]]
// CHECK: %[[OR:.+]] = tosa.bitwise_or %[[AND]], %[[Y]]
// CHECK: return %[[OR]]
!bytes = tensor<4xui8>
func.func @bitwise(%x: !bytes, %y: !bytes) -> !bytes {
  %0 = "tfl.stablehlo_and"(%x, %y) : (!bytes, !bytes) -> !bytes
  %1 = "tfl.stablehlo_or"(%0, %y) : (!bytes, !bytes) -> !bytes
  return %1 : !bytes
}

// CHECK-LABEL: func @shift_left(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK-DAG: %[[SEVEN:.+]] = "tosa.const"{{.*}} dense<7>
// CHECK-DAG: %[[ZERO:.+]] = "tosa.const"{{.*}} dense<0>
// CHECK: %[[AMOUNT:.+]] = tosa.bitwise_and %[[Y]], %[[SEVEN]]
// CHECK: %[[SHIFTED:.+]] = tosa.logical_left_shift %[[X]], %[[AMOUNT]]
// CHECK: %[[R:.+]] = tosa.select %{{.+}}, %[[SHIFTED]], %[[ZERO]]
// CHECK: return %[[R]]
func.func @shift_left(%x: !bytes, %y: !bytes) -> !bytes {
  %0 = "tfl.stablehlo_shift_left"(%x, %y) : (!bytes, !bytes) -> !bytes
  return %0 : !bytes
}

// CHECK-LABEL: func @gather(
// CHECK-SAME: %[[X:[^:]+]]:
// CHECK-DAG: %[[LAST:.+]] = "tosa.const"{{.*}} dense<8>
// CHECK-DAG: %[[ROWS:.+]] = tosa.reshape %[[X]],{{.*}}-> tensor<1x9x4xf32>
// CHECK-DAG: %[[STARTS:.+]] = tosa.minimum %{{.+}}, %[[LAST]]
// CHECK-DAG: %[[INDICES:.+]] = tosa.reshape %[[STARTS]],
// CHECK: %[[G:.+]] = tosa.gather %[[ROWS]], %[[INDICES]]
// CHECK: %[[BOXES:.+]] = tosa.reshape %[[G]],
// CHECK: %[[R:.+]] = tosa.transpose %[[BOXES]] {perms = array<i32: 1, 0>}
// CHECK: return %[[R]]
func.func @gather(%x: tensor<9x4xf32>, %at: tensor<3xi32>) -> tensor<4x3xf32> {
  %0 = "tfl.stablehlo_gather"(%x, %at) {offset_dims = array<i64: 0>, collapsed_slice_dims = array<i64: 0>,
      start_index_map = array<i64: 0>, index_vector_dim = 1, slice_sizes = array<i64: 1, 4>}
      : (tensor<9x4xf32>, tensor<3xi32>) -> tensor<4x3xf32>
  return %0 : tensor<4x3xf32>
}

// CHECK-LABEL: func @scatter(
// CHECK: %[[NOWHERE:.+]] = "tosa.const"{{.*}} dense<-1>
// CHECK: %[[INSIDE:.+]] = tosa.logical_and
// CHECK: tosa.select %[[INSIDE]], %{{.+}}, %[[NOWHERE]]
// CHECK: tosa.reduce_min
// CHECK: tosa.minimum
func.func @scatter(%x: tensor<9xf32>, %at: tensor<3x1xi32>, %u: tensor<3xf32>) -> tensor<9xf32> {
  %0 = "tfl.stablehlo_scatter"(%x, %at, %u) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %c = "tfl.stablehlo_minimum"(%a, %b) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    "tfl.yield"(%c) : (tensor<f32>) -> ()
  }) {update_window_dims = array<i64>, inserted_window_dims = array<i64: 0>,
      scatter_dims_to_operand_dims = array<i64: 0>, index_vector_dim = 1}
      : (tensor<9xf32>, tensor<3x1xi32>, tensor<3xf32>) -> tensor<9xf32>
  return %0 : tensor<9xf32>
}

// The second input is the key, and its arguments are swapped: the order is descending.
// CHECK-LABEL: func @sort(
// CHECK-SAME: %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]:
// CHECK: %[[LOOP:[0-9]+]]:3 = tosa.while_loop ({{[^,]+}}, %[[KEY:arg[0-9]+]] = %[[Y]],
// CHECK: } do {
// CHECK: %[[ABOVE:.+]] = tosa.greater %[[KEY]],
// CHECK: tosa.select %{{.+}}, %[[ABOVE]],
// CHECK: tosa.gather %{{.+}}, %[[LOOP]]#2 : (tensor<2x8x1xi32>
// CHECK: tosa.gather %{{.+}}, %[[LOOP]]#2 : (tensor<2x8x1xf32>
func.func @sort(%x: tensor<2x8xi32>, %y: tensor<2x8xf32>) -> (tensor<2x8xi32>, tensor<2x8xf32>) {
  %0:2 = "tfl.stablehlo_sort"(%x, %y) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>, %c: tensor<f32>, %d: tensor<f32>):
    %e = "tfl.stablehlo_compare"(%d, %c) {comparison_direction = "LT"} : (tensor<f32>, tensor<f32>) -> tensor<i1>
    "tfl.yield"(%e) : (tensor<i1>) -> ()
  }) {dimension = -1} : (tensor<2x8xi32>, tensor<2x8xf32>) -> (tensor<2x8xi32>, tensor<2x8xf32>)
  return %0#0, %0#1 : tensor<2x8xi32>, tensor<2x8xf32>
}

// -----

!s = tensor<f32>
!v = tensor<4xf32>
func.func @refused(%x: !v, %s: !s, %at: tensor<3xi32>) -> (!v, !v, !s, !v, tensor<4xi1>) {
  // expected-error @+1 {{it has no form for f32}}
  %0 = "tfl.stablehlo_and"(%x, %x) : (!v, !v) -> !v
  // expected-error @+1 {{its dimension numbers do not fit its tensors}}
  %1 = "tfl.stablehlo_gather"(%x, %at) {offset_dims = array<i64: 5>, collapsed_slice_dims = array<i64>,
      start_index_map = array<i64: 0>, slice_sizes = array<i64: 4>} : (!v, tensor<3xi32>) -> !v
  // expected-error @+1 {{its body is not one add, multiply, minimum, maximum}}
  %2 = "tfl.stablehlo_reduce"(%x, %s) ({
  ^bb0(%a: !s, %b: !s):
    "tfl.yield"(%a) : (!s) -> ()
  }) {dimensions = array<i64: 0>} : (!v, !s) -> !s
  // expected-error @+1 {{its comparator is not one less or greater of an input}}
  %3 = "tfl.stablehlo_sort"(%x) ({
  ^bb0(%a: !s, %b: !s):
    %e = "tfl.stablehlo_compare"(%a, %b) : (!s, !s) -> tensor<i1>
    "tfl.yield"(%e) : (tensor<i1>) -> ()
  }) : (!v) -> !v
  // expected-error @+1 {{TOSA has no total order of floats}}
  %4 = "tfl.stablehlo_compare"(%x, %x) {compare_type = 2} : (!v, !v) -> tensor<4xi1>
  return %0, %1, %2, %3, %4 : !v, !v, !s, !v, tensor<4xi1>
}
